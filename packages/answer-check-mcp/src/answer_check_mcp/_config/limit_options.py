"""Flags and variables that raise the limits, the same for the server and the command."""

from __future__ import annotations

import argparse
import os
from dataclasses import replace

from answer_check_core import InputError, Limits

from .._io.files.documents import PDF_PAGES

_COUNTED = {
    "answer_chars": "characters in an answer",
    "sources": "sources",
    "source_chars": "characters in all the sources",
    "question_chars": "characters in a question",
    "list_items": "expected facts, or allowed numbers",
    "item_chars": "characters in a title, citation or expected fact",
}
_CORE_DEFAULTS = Limits()


def positive_int(text: str) -> int:
    digits = text.strip().replace(",", "").replace("_", "")
    if not digits.isdecimal() or int(digits) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not {text!r}")
    return int(digits)


def add_arguments(
    parser: argparse.ArgumentParser, defaults: Limits = _CORE_DEFAULTS, *, reads_pdfs: bool = False
) -> None:
    group = parser.add_argument_group(
        "limits", "Larger input is refused. Each has a variable, such as ANSWER_CHECK_MAX_SOURCES."
    )
    for limit, counted in _COUNTED.items():
        add_limit(group, limit, counted, getattr(defaults, limit))
    if reads_pdfs:
        add_pdf_pages(group)


def add_pdf_pages(group: argparse._ArgumentGroup) -> None:
    add_limit(group, "pdf_pages", "pages in one PDF", PDF_PAGES)


def add_limit(group: argparse._ArgumentGroup, limit: str, counted: str, default: int) -> None:
    group.add_argument(
        _flag(limit),
        type=positive_int,
        default=os.environ.get(f"ANSWER_CHECK_MAX_{limit.upper()}") or default,
        metavar="N",
        help=f"{counted} (default {default:,})",
    )


def from_arguments(args: argparse.Namespace) -> Limits:
    return replace(_CORE_DEFAULTS, **{limit: getattr(args, f"max_{limit}") for limit in _COUNTED})


def explain(error: InputError, *, of: str = "") -> str:
    """The error's message, with the flag that raises the limit it names."""
    if error.limit not in (*_COUNTED, "pdf_pages"):
        return str(error)
    return f"{error} The {of}flag is {_flag(error.limit)}."


def _flag(limit: str) -> str:
    return f"--max-{limit.replace('_', '-')}"
