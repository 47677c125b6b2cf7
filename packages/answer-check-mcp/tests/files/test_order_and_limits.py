import io
import json

import pypdfium2
import pytest

from answer_check_core import InputError, Limits
from answer_check_mcp._io.files import pdf
from answer_check_mcp._io.files.documents import PDF_PAGES, Reader
from answer_check_mcp._io.files.folders import read_sources

RIGHT = "The Pro plan costs $20 a month."
DRAFT = "Pro costs $20 a month."


def test_a_folder_is_in_natural_order(tmp_path):
    names = ["1.md", "2.md", "10.md", "a.md", "B.md", "v9/z.md", "v10/a.md"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    found = read_sources([str(tmp_path)], Reader(Limits(), print), answer_path="", leave_out=print)
    assert [document.text for document in found] == names


def test_a_file_named_twice_does_not_renumber_the_rest(cli):
    files = {"a.md": "Returns are free.", "b.md": RIGHT, "draft.md": f"{RIGHT[:-1]} [3]."}
    report = json.loads(
        cli("check", "draft.md", "-s", "a.md", "a.md", "b.md", "--json", files=files).out
    )
    assert report["passed"]
    assert report["sentences"][0]["evidence"][0]["source"] == 2


def test_the_command_takes_more_than_a_tool_call_does(cli):
    files = {f"docs/{number}.md": RIGHT + " " * 4_000 for number in range(60)}
    assert cli("check", "-", "-s", "docs", files=files, stdin=DRAFT).code == 0
    for flag, most in (("--max-sources", "59"), ("--max-source-chars", "200000")):
        refused = cli("check", "-", "-s", "docs", flag, most, stdin=DRAFT)
        assert (refused.code, flag in refused.err) == (2, True)


class Endless(io.RawIOBase):
    def read(self, size):
        return b"a" * size


def test_an_endless_pipe_is_refused():
    with pytest.raises(InputError, match="limit source_chars"):
        Reader(Limits.large(), print).read(Endless(), "<stdin>", None)


@pytest.mark.parametrize(
    "sample", ["terms.pdf", "terms.docx", "plans.xlsx", "deck.pptx", "deck.md"]
)
def test_reading_stops_at_the_limit(check, sample):
    result = check(RIGHT, sample, "--max-source-chars", "50")
    assert f"{sample} has too many characters" in result.err
    assert "--max-source-chars" in result.err


def test_a_large_picture_in_a_folder_is_only_left_out(cli):
    files = {"docs/a.md": RIGHT, "docs/b.png": b"\x89PNG\r\n\x1a\n" + bytes(1000)}
    result = cli("check", "-", "-s", "docs", "--max-source-chars", "50", files=files, stdin=DRAFT)
    assert (result.code, "Left out: docs/b.png" in result.err) == (0, True)


def test_a_pdf_past_the_limit_is_refused_before_a_page_is_laid_out(check, monkeypatch):
    monkeypatch.setattr(pdf, "_page_text", None)
    assert "too many characters" in check(RIGHT, "terms.pdf", "--max-source-chars", "50").err


def test_a_pdf_of_too_many_pages_is_refused_before_any_is_read(cli, samples, monkeypatch):
    long = pypdfium2.PdfDocument(samples / "terms.pdf")
    while len(long) <= PDF_PAGES:
        long.new_page(612, 792)
    long.save(saved := io.BytesIO())
    long.close()
    words = ("check", "-", "-s", "docs")
    with monkeypatch.context() as patch:
        patch.setattr(pypdfium2.PdfDocument, "get_page", None)
        refused = cli(*words, files={"docs/long.pdf": saved.getvalue()}, stdin=DRAFT)
    assert refused.code == 2
    assert "3,001 pages" in refused.err and "--max-pdf-pages" in refused.err
    assert cli(*words, "--max-pdf-pages", "3,001", stdin=DRAFT).code != 2


def test_a_file_past_the_limit_is_refused_unread():
    class Watched(io.BytesIO):
        taken = 0

        def read(self, size=-1):
            self.taken += len(block := super().read(size))
            return block

    file = Watched(b"a" * 5_000_000)
    with pytest.raises(InputError, match="limit source_chars"):
        Reader(Limits(), print).read(file, "big.txt", None)
    assert file.taken < 500_000
