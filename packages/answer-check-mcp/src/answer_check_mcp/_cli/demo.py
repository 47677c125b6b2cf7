"""answer-check demo: a real check of a bundled example."""

from __future__ import annotations

import argparse
import textwrap

from answer_check_core import check

from .._io.files.documents import Document
from .options import Subparsers, add_command
from .output import add_output_options, describe, page_file, print_json, write_review

_SOURCE = Document(
    "pricing.md",
    "The Pro plan costs $20 a month and includes 5 seats.\n"
    "Customers must request a refund within 30 days of purchase.\n",
)
_DRAFT = Document(
    "draft.md",
    "The Pro plan costs $25 a month.\n"
    "It includes 5 seats.\n"
    "Support is friendly.\n"
    "Customers may request a refund within 30 days.\n",
)


def add_parser(subparsers: Subparsers) -> None:
    summary = "check a bundled example"
    parser = add_command(subparsers, "demo", summary, "Check a short draft with two mistakes.")
    add_output_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    report = check(_DRAFT.text, [_SOURCE.as_source()])
    if page := page_file(args):
        write_review(page, report, _DRAFT, [_SOURCE], full_sources=args.html_full_sources)
    if args.json:
        print_json(report)
        return 0
    print(f"The source, {_SOURCE.name}:\n{textwrap.indent(_SOURCE.text, '  ')}")
    print(f"The draft, {_DRAFT.name}:")
    for sentence in report.sentences:
        print(f"  {sentence.status:<12} {sentence.text}")
    print(f"\n{describe(report, _DRAFT, [_SOURCE])}\n")
    if report.corrected_answer:
        print(f"Corrected:\n{textwrap.indent(report.corrected_answer, '  ')}")
    print("Try your own: answer-check check ANSWER_FILE --source FILE...")
    return 0
