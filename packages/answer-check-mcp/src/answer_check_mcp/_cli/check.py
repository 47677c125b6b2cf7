"""answer-check check: one answer against files."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from answer_check_core import InputError, Report

from .._config.setup import add_setup_options
from .._config.shell_checker import ShellChecker
from .._io.files.documents import STDIN, Document, read_answer, read_sources
from .._io.terminal import escape, warn
from .options import Subparsers, add_command, add_disable, add_strict
from .output import add_output_options, describe, print_json, write_page

_DESCRIPTION = """\
Check an answer against its sources. Sources may be text, Markdown, HTML, CSV,
TSV, JSON or PDF files, or folders of them, in UTF-8, UTF-16 or Windows-1252.

  answer-check check reply.md --source pricing.pdf policies/
  my-agent | answer-check check - --source prices.csv --fix > reply.md

Exit code: 0 if the answer as given passes, 1 if it does not, 2 on bad use."""


def add_parser(subparsers: Subparsers) -> None:
    usage = "ANSWER_FILE --source FILE... [options]"
    parser = add_command(subparsers, "check", "check one answer against files", _DESCRIPTION, usage)
    parser.add_argument("answer", metavar="ANSWER_FILE", help="the answer; - is standard input")
    parser.add_argument(
        "-s",
        "--source",
        "--sources",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help='files or folders; - is standard input. "[2]" in the answer means the second file',
    )
    add_output_options(parser)
    parser.add_argument(
        "--fix",
        action="store_true",
        help="print the answer with the sure fixes applied; diagnostics go to standard error",
    )
    parser.add_argument("--question", metavar="TEXT", help="the answer may repeat its figures")
    parser.add_argument(
        "--expected-fact",
        action="append",
        default=[],
        metavar="TEXT",
        help="a fact that the answer must state; repeatable",
    )
    parser.add_argument(
        "--allowed-new-number",
        action="append",
        default=[],
        metavar="NUMBER",
        help="a number that needs no source; repeatable",
    )
    parser.add_argument(
        "--must-abstain", action="store_true", help="the answer must decline; sources are optional"
    )
    add_strict(parser)
    add_disable(parser)
    add_setup_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    _refuse_bad_use(args)
    answer = read_answer(args.answer)
    sources = read_sources(args.source, answer_path=args.answer, warn=warn)
    if not args.must_abstain and not any(source.text.strip() for source in sources):
        raise InputError("None of the sources holds any text.")
    if args.html and any(_same_file(args.html, document.name) for document in (answer, *sources)):
        raise InputError(f"--html would overwrite {args.html}, which this check reads.")
    report = ShellChecker(args).check(
        answer.text,
        [source.as_source() for source in sources],
        question=args.question,
        expected_facts=args.expected_fact,
        allowed_new_numbers=args.allowed_new_number,
        must_abstain=args.must_abstain,
    )
    if args.html:
        write_page(args.html, report, answer, sources, args.question)
    if args.json:
        print_json(report)
    else:
        print(describe(report, answer, sources), file=sys.stderr if args.fix else sys.stdout)
    if args.fix:
        _print_corrected(report, answer)
    return 0 if report.passed else 1


def _refuse_bad_use(args: argparse.Namespace) -> None:
    if not args.source and not args.must_abstain:
        raise InputError("Name what the answer is based on: --source FILE...")
    if [args.answer, *args.source].count(STDIN) > 1:
        raise InputError("Standard input can be read once: give - for the answer or one source.")
    if args.fix and args.json:
        raise InputError("Give --fix or --json, not both. The JSON holds corrected_answer.")


def _same_file(one: str, other: str) -> bool:
    try:
        return Path(one).samefile(other)
    except OSError:
        return False


def _print_corrected(report: Report, answer: Document) -> None:
    text = answer.text if report.corrected_answer is None else report.corrected_answer
    if sys.stdout.isatty():
        print(escape(text).rstrip("\n"))
    else:
        sys.stdout.buffer.write(text.encode("utf-8", "replace"))
    if report.corrected_answer is None and not report.passed:
        warn("No fix is sure, so the answer is printed unchanged.")
