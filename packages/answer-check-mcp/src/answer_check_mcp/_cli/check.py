"""answer-check check: one answer against files."""

from __future__ import annotations

import argparse
import json
import sys

from answer_check_core import InputError, Limits, Report
from answer_check_core.extend import explain

from .._config import limit_options
from .._config.setup import add_setup_options
from .._config.shell_checker import ShellChecker, is_undecided
from .._io.files.documents import STDIN, Document, Reader, is_review_page
from .._io.files.folders import read_sources, without_copies
from .._io.terminal import count, escape, warn
from .options import Subparsers, add_command, add_disable, add_encoding, add_strict
from .output import add_output_options, describe, page_file, print_json, write_review

_DESCRIPTION = """\
Check an answer against its sources. Sources may be text, Markdown, HTML, CSV,
TSV, JSON, XML, PDF, Word, Excel or PowerPoint files, or folders of them. The
answer is text or a Word file.

  answer-check check reply.md --source pricing.pdf policies/
  my-agent | answer-check check - --source prices.csv --fix > reply.md

Exit code: 0 if the answer as given passes, 1 if it does not, 2 if the check
could not be made or a judge did not finish."""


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
    parser.add_argument(
        "--proofs", metavar="FILE", help="a JSON list of {claim, working} or {claim, quote}"
    )
    parser.add_argument(
        "--explain",
        action="store_true",
        help="also show the signals and weights behind each verdict",
    )
    add_strict(parser)
    add_disable(parser)
    add_encoding(parser)
    add_setup_options(parser, Limits.large(), reads_pdfs=True)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    _refuse_bad_use(args)
    page = page_file(args)
    reader = Reader(limit_options.from_arguments(args), warn, args.encoding, args.max_pdf_pages)
    answer = reader.answer(args.answer)
    if page and is_review_page(answer.text):
        raise InputError(f"{answer.name} is a review page, not an answer.")
    left_out: list[str] = []

    def leave_out(cause: str) -> None:
        left_out.append(cause)
        warn(f"Left out: {cause}")

    sources = read_sources(args.source, reader, answer_path=args.answer, leave_out=leave_out)
    # One file that is held against one other may rightly quote it whole.
    if len(sources) > 1 or args.answer == STDIN:
        sources = without_copies(sources, answer.text, leave_out)
    if not args.must_abstain and not any(source.text.strip() for source in sources):
        raise InputError(f"None of the {'other ' * bool(left_out)}sources holds any text.")
    options = {
        "question": args.question,
        "expected_facts": args.expected_fact,
        "allowed_new_numbers": args.allowed_new_number,
        "must_abstain": args.must_abstain,
        "proofs": _read_proofs(args.proofs, reader) if args.proofs else (),
    }
    shell = ShellChecker(args)
    checker = shell.setup.checker([source.as_source() for source in sources])
    report = shell.check(checker, answer.text, **options)
    if args.explain:
        explained = explain(checker, answer.text, **shell.options | options)
        print(
            escape(explained), end="\n\n", file=sys.stderr if args.fix or args.json else sys.stdout
        )
    if page:
        full = args.html_full_sources
        write_review(page, report, answer, sources, question=args.question, full_sources=full)
    if args.json:
        print_json(report)
    else:
        text = describe(report, answer, sources)
        if left_out:
            text += f" Left out of the sources: {count(len(left_out), 'file')}."
        print(text, file=sys.stderr if args.fix else sys.stdout)
    if args.fix:
        _print_corrected(report, answer)
    return 0 if report.passed else 2 if is_undecided(report) else 1


def _refuse_bad_use(args: argparse.Namespace) -> None:
    if not args.source and not args.must_abstain:
        raise InputError("Name what the answer is based on: --source FILE...")
    if [args.answer, args.proofs, *args.source].count(STDIN) > 1:
        raise InputError("Standard input can be read once: give - for the answer or one source.")
    if args.fix and args.json:
        raise InputError("Give --fix or --json, not both. The JSON holds corrected_answer.")


def _read_proofs(path: str, reader: Reader) -> list[object]:
    file = reader.source(path)
    try:
        proofs = json.loads(file.text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file.name} is not JSON: {error}.") from None
    return proofs if isinstance(proofs, list) else [proofs]


def _print_corrected(report: Report, answer: Document) -> None:
    text = answer.text if report.corrected_answer is None else report.corrected_answer
    if sys.stdout.isatty():
        print(escape(text).rstrip("\n"))
    else:
        sys.stdout.buffer.write(text.encode("utf-8", "replace"))
    if report.corrected_answer is None and not report.passed:
        warn("No fix is sure, so the answer is printed unchanged.")
