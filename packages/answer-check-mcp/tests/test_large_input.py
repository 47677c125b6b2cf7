"""Input far past the limits is refused without being held in memory."""

import io
import json
import sys
import tracemalloc
from pathlib import Path

import pypdfium2
import pytest

from answer_check_mcp._cli.main import main

RIGHT = "The Pro plan costs $20 a month."
SIZE = 64_000_000
LIMIT = ("--max-source-chars", "1000")


@pytest.fixture
def refusal(cli, capsys, monkeypatch):
    """Runs a command with `large`, one row of SIZE bytes, also on standard input."""
    row = json.dumps({"answer": RIGHT, "sources": [RIGHT]})
    # These load what the commands import late, which would count as their memory.
    cli("check", "draft.md", "-s", "row", files={"draft.md": RIGHT, "row": row})
    cli("batch", "row")
    large = Path("large")
    large.write_text(json.dumps({"answer": RIGHT, "sources": [RIGHT * (SIZE // len(RIGHT))]}))

    def run(*words):
        with io.TextIOWrapper(large.open("rb")) as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            tracemalloc.start()
            try:
                return main(words), capsys.readouterr().err, tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()

    yield run
    large.unlink()


@pytest.mark.parametrize("name", ["large", "-"])
@pytest.mark.parametrize("words", [("check", "draft.md", "-s"), ("batch",)], ids=["check", "batch"])
def test_a_large_source_or_row_is_never_held_whole(refusal, words, name):
    code, error, peak = refusal(*words, name, *LIMIT)
    assert peak < SIZE
    assert code == 2 and "--max-source-chars" in error


def test_no_page_of_a_very_long_pdf_is_opened(cli, monkeypatch):
    with pypdfium2.PdfDocument(Path(__file__).parent / "files/samples/terms.pdf") as long:
        while len(long) < 5_000:
            long.new_page(612, 792).close()
        long.save(saved := io.BytesIO())
    opened, get_page = [], pypdfium2.PdfDocument.get_page

    def watched(document, index):
        opened.append(index)
        return get_page(document, index)

    monkeypatch.setattr(pypdfium2.PdfDocument, "get_page", watched)
    result = cli("check", "-", "-s", "long.pdf", files={"long.pdf": saved.getvalue()}, stdin=RIGHT)
    assert (len(opened), result.code) == (0, 2)
