import io

import pytest

from answer_check_core import InputError
from answer_check_mcp._io.files.decoding import SAMPLE_BYTES, decode
from answer_check_mcp._io.lines import lines_of, text_blocks

TEXT = "Café “Pro” costs £20 – or €23…\r\nIt has 5 seats.\n"


def both_ways(data):
    warnings = []
    whole = decode(data, "f", encoding=None, warn=warnings.append)
    assert "".join(lines_of(text_blocks(io.BytesIO(data), "f", None, print), 10**6)) == whole
    return whole, warnings


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        *(TEXT.encode(name) for name in ("utf-16-le", "utf-16-be")),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        TEXT.encode() + b"\x1a",
    ],
)
def test_every_utf_gives_the_same_text_and_no_warning(data):
    assert both_ways(data) == (TEXT, [])


@pytest.mark.parametrize(
    "text",
    ["It costs $20.", f"Plans\x00\n{TEXT}", "\x1b[31m5 failed\x1b[0m", "a" + "€" * SAMPLE_BYTES],
    ids=["ASCII", "a stray NUL", "a coloured log", "a character across the sample's end"],
)
def test_utf8_stays_as_it_is(text):
    assert both_ways(text.encode()) == (text, [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_file_may_show_its_encoding_late(encoding):
    text = "plain\n" * SAMPLE_BYTES + TEXT
    assert both_ways(text.encode(encoding))[0] == text


@pytest.mark.parametrize(
    ("text", "encoding"), [(TEXT, "Windows-1252"), ("Стоимость 20 рублей", "Windows-1251")]
)
def test_any_other_encoding_is_named(text, encoding):
    read, [warning] = both_ways(text.encode(encoding))
    assert read == text
    assert f"read as {encoding}" in warning


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n", "image/png.*OCR"),
        (b"\x1f\x8b\x08\x00", "gzip"),
        (b"{\\rtf1 hello}", "RTF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Office file"),
        (b"\x7fELF\x02\x01\x01" + bytes(40) + b"\x03", "not text"),
        (TEXT.encode("utf-16")[:-1], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_named(data, cause):
    with pytest.raises(InputError, match=f"^report .*{cause}"):
        decode(data, "report", encoding=None, warn=print)


@pytest.mark.parametrize(
    ("sample", "answer"),
    [
        ("declared-charset.xml", "The manager is Jiří Dvořák."),
        ("windows-1254.txt", "The office is in Eskişehir."),
    ],
)
def test_names_in_other_code_pages_pass(check, text_of, sample, answer):
    assert answer.split()[-1][:-1] in text_of(sample)
    assert check(answer, sample).code == 0


def test_chinese_is_read_as_chinese(check, text_of):
    assert text_of("gbk.csv").split() == ["商品,价格", "水壶,2400", "烤箱,3900"]
    assert "read as GB18030" in check("Hello.", "gbk.csv").err


def test_encoding_settles_what_cannot_be_detected(check):
    unsure = check("The deposit is $100.", "latin-9.txt")
    assert (unsure.code, "--encoding iso-8859-15" in unsure.err) == (2, True)
    given = ("latin-9.txt", "--encoding", "iso-8859-15")
    assert "The source says €100." in check("The deposit is $100.", *given).out
    in_utf8 = check("The deposit is €100.", *given)
    assert (in_utf8.code, in_utf8.err) == (0, "")
    assert "no text encoding 'hex'" in check("Hello.", "latin-9.txt", "--encoding", "hex").err
