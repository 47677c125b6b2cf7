import io

import pytest

from answer_check_core import InputError
from answer_check_mcp._io.files.decoding import decode, decode_lines

TEXT = "Café “Pro” costs £20 – or €23…\r\nIt has 5 seats.\n"


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32")),
        *(TEXT.encode(name) for name in ("utf-16-le", "utf-16-be")),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        TEXT.encode() + b"\x1a",
        TEXT[:12].encode("cp1252") + TEXT[12:].encode(),
    ],
)
def test_every_encoding_gives_the_same_text(data):
    assert decode(data, "f") == TEXT
    assert "".join(decode_lines(io.BytesIO(data), "f")) == TEXT


def test_a_stray_nul_does_not_make_a_file_binary():
    assert decode(f"Plans\x00\n{TEXT}".encode(), "f").endswith(TEXT)


def test_a_stream_may_show_its_encoding_late():
    text = "plain\n" * 5000 + TEXT
    assert "".join(decode_lines(io.BytesIO(text.encode("cp1252")), "f")) == text


def test_windows_characters_that_happen_to_form_utf8_stay_apart():
    text = "“CAFÉ” costs £20, “Pro” £30 and “Team” £40"
    assert decode(text.encode("cp1252"), "f") == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04rest", ".xlsx"),
        (b"\x89PNG\r\n", "PNG image"),
        (b"{\\rtf1 hello}", "RTF"),
        (b"\x7fELF\x02\x01\x01" + bytes(40) + b"\x03", "binary file"),
        (b"text " * 5000 + TEXT.encode("utf-16-le"), "mixes UTF-16"),
        (TEXT.encode("utf-16")[:-1], "cut short"),
        ("Стоимость 20 рублей".encode("cp1251"), "Save it as UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_named(data, cause):
    with pytest.raises(InputError, match=f"^report .*{cause}"):
        decode(data, "report")
