"""A report as diagnostics, as JSON or as a page."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from answer_check_core import InputError, Report
from answer_check_core.extend import diagnostics

from .._io.files.documents import Document
from .._io.json_text import to_json
from .._io.terminal import escape
from .._page.render import render


def add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the whole report as JSON")
    parser.add_argument("--html", metavar="FILE", help="also write a review page to FILE")


def describe(report: Report, answer: Document, sources: Sequence[Document]) -> str:
    text = diagnostics(
        report,
        answer.text,
        [source.as_source() for source in sources],
        answer_name=answer.name,
        locate=lambda source, offset: sources[source].locate(offset),
    )
    return escape(text).rstrip()


def print_json(report: Report) -> None:
    print(to_json(report.model_dump(), indent=2))


def write_page(
    path: str,
    report: Report,
    answer: Document,
    sources: Sequence[Document],
    question: str | None = None,
) -> None:
    try:
        Path(path).write_text(render(report, answer, sources, question), "utf-8", newline="")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    print(f"Wrote {escape(path)}", file=sys.stderr)
