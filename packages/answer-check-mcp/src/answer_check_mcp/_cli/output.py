"""A report as diagnostics, as JSON or as a page."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from answer_check_core import InputError, Report
from answer_check_core.extend import diagnostics

from .._io.files.documents import Document, is_review_page
from .._io.json_text import to_json
from .._io.saving import OutputFile
from .._io.terminal import escape


def add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the whole report as JSON")
    parser.add_argument("--html", metavar="FILE", help="also write a review page to FILE")
    parser.add_argument(
        "--html-full-sources",
        action="store_true",
        help="put the whole text of every source in the page, not only the evidence",
    )


def describe(report: Report, answer: Document, sources: Sequence[Document]) -> str:
    text = diagnostics(
        report,
        answer.text,
        [source.as_source() for source in sources],
        answer_name=answer.name,
        locate_claim=answer.locate if answer.places else None,
        locate=lambda source, offset: sources[source].locate(offset),
    )
    return escape(text).rstrip()


def print_json(report: Report) -> None:
    print(to_json(report.model_dump(), indent=2))


def page_file(args: argparse.Namespace) -> OutputFile | None:
    """Where --html writes. A file that it may not replace is refused before any work."""
    if not args.html:
        if args.html_full_sources:
            raise InputError("--html-full-sources needs --html FILE.")
        return None
    return html_file(args.html)


def html_file(path: str) -> OutputFile:
    file = OutputFile(Path(path), "--html", "an earlier review page", _holds_review_page)
    file.require_writable()
    return file


def write_review(
    file: OutputFile,
    report: Report,
    answer: Document,
    sources: Sequence[Document],
    *,
    question: str | None = None,
    full_sources: bool,
) -> None:
    from .._page.render import render

    write_page(file, render(report, answer, sources, question, full_sources=full_sources))


def write_page(file: OutputFile, page: str) -> None:
    file.write(page)
    print(f"Wrote {escape(str(file.path))}", file=sys.stderr)


def _holds_review_page(path: Path) -> bool:
    with path.open(encoding="utf-8", errors="replace") as stream:
        return is_review_page(stream.read(1000))
