"""The one reader of rows, on files that are large, damaged or cut at awkward places."""

import io
import json
import random

import pytest

from answer_check_core import Limits
from answer_check_mcp._batch.columns import Columns
from answer_check_mcp._io import records
from answer_check_mcp._io.files.decoding import SAMPLE_BYTES
from answer_check_mcp._io.lines import text_blocks

ROW = {"answer": "The café charges £20 a month.", "sources": "The café’s fee is £20 a month."}
LINE = json.dumps(ROW, ensure_ascii=False) + "\n"
PLAIN = '{"answer": "a", "sources": "b"}\n'
SMALL = Limits(answer_chars=10, source_chars=10, question_chars=10)


def from_blocks(blocks, limits=SMALL):
    return records.read_records(iter(blocks), "f", Columns.named(), limits)


def read(data):
    return list(from_blocks(text_blocks(io.BytesIO(data), "f", None, print)))


def bad_lines(rows):
    return [row.line for row in rows if row.error]


@pytest.mark.parametrize("before", [0, 2, SAMPLE_BYTES // 20])
@pytest.mark.parametrize("damage", [b"\xe9", b"\xff\xfe\x00\x81\x01\x02" * 40])
def test_an_undecodable_line_is_one_bad_row_and_garbles_no_other(before, damage):
    broken = b'{"answer": "caf' + damage + b'", "sources": "b"}\n'
    rows = read(PLAIN.encode() * before + broken + LINE.encode())
    assert bad_lines(rows) == [before + 1]
    assert "cannot be decoded" in rows[before].error
    assert rows[-1].fields == ROW


def test_and_so_in_utf16_a_table_and_an_array():
    utf16 = LINE.encode("utf-16") + b"\x00\xd8" + (LINE * 2).encode("utf-16-le")
    assert (bad_lines(read(utf16)), read(utf16)[2].fields) == ([2], ROW)
    table = "answer,sources\n£1,£1\n".encode() + b'"a\n\xa3",b\n' + "£2,£2\n".encode()
    assert (bad_lines(read(table)), read(table)[2].fields["answer"]) == ([3], "£2")
    array = b"[" + LINE.encode() + b',{"answer": "\xa3"},\n' + LINE.encode() + b"]"
    assert (bad_lines(read(array)), read(array)[2].fields) == ([2], ROW)


def test_an_encoding_that_shows_only_late_in_a_pipe():
    rows = read(PLAIN.encode() * (SAMPLE_BYTES // 10) + LINE.encode("cp1252") * 3)
    assert (bad_lines(rows), rows[-1].fields) == ([], ROW)


@pytest.mark.parametrize(
    "text",
    [
        (LINE * 9).replace("\n", "\r\n"),
        json.dumps([ROW] * 9),
        json.dumps([ROW] * 9, indent=2),
        f"{json.dumps(ROW, indent=2)}\n" * 9,
        "answer,sources\r\n" + f'"{ROW["answer"]}",{ROW["sources"]}\r\n' * 9,
    ],
)
def test_where_the_blocks_are_cut_changes_nothing(text):
    whole = list(from_blocks([text]))
    assert [row.fields for row in whole] == [ROW] * 9
    for seed in range(50):
        cuts = sorted(random.Random(seed).sample(range(20, len(text)), 40))
        blocks = [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
        assert list(from_blocks(blocks)) == whole


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "broken",
    [
        '{"answer": "a "b" c", "sources": [{"text": "x"}, {"text": "y"}]}',
        '{"answer": "a", "sources": "no end}',
        '{"answer": "a", "sources": "b"',
        '{"answer": "a", "sources": ["b"',
        '{"id": 1 "outputs": {"answer": "a", "sources": "b"}}',
        "{'answer': 'a'}",
        "None",
    ],
)
def test_an_array_goes_on_after_broken_syntax(broken, indent):
    good = json.dumps(ROW, indent=indent)
    text = "[" + (",\n" if indent else ", ").join([good, broken, good, good]) + "]"
    whole = list(from_blocks([text]))
    assert [row.fields for row in whole] == [ROW, {}, ROW, ROW]
    assert [row.line for row in whole] == ([1, 5, 6, 10] if indent else [1] * 4)
    assert whole[1].may_be_several
    for cut in range(20, len(text)):
        assert list(from_blocks([text[:cut], text[cut:]])) == whole


@pytest.mark.parametrize("end", ["", ",", ', {"answer": "a'])
def test_an_array_that_is_cut_short_has_a_bad_row(end):
    assert [bool(row.error) for row in from_blocks([f"[{PLAIN}{end}"])] == [False, True]


@pytest.mark.parametrize(
    ("start", "end", "after"),
    [
        ('{"sources": "', f'"}}\n{PLAIN}', [2]),
        ("answer,sources\na,", "\na,b\n", [3]),
        ('[{"sources": "', f'"}},\n{PLAIN}]', [2]),
    ],
)
def test_a_row_past_the_limits_is_refused_before_it_is_read(monkeypatch, start, end, after):
    monkeypatch.setattr(records, "_OTHER_COLUMNS_CHARS", 1_000)
    blocks = iter([start, *["x" * 100] * 1_000, end])
    rows = from_blocks(blocks)
    assert "--max-source-chars" in next(rows).error
    assert blocks.__length_hint__() > 950
    assert [row.line for row in rows if not row.error] == after


def test_an_array_on_one_long_line_is_streamed(monkeypatch):
    monkeypatch.setattr(records, "_OTHER_COLUMNS_CHARS", 1_000)
    blocks = iter([f"[{PLAIN.strip()}", *[f",{PLAIN.strip()}"] * 999, "]"])
    rows = from_blocks(blocks)
    assert next(rows).error is None
    assert blocks.__length_hint__() > 950
    assert [row.error for row in rows] == [None] * 999
