"""answer-check batch: many answers from one file."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from answer_check_core import InputError, Limits

from .._batch.checking import Outcome, check_rows
from .._batch.columns import ANSWER, QUESTION, SOURCES, Columns
from .._batch.summary import Summary
from .._config import limit_options
from .._config.setup import add_setup_options
from .._io.files.documents import STDIN, display_name, unreadable
from .._io.json_text import to_json
from .._io.lines import text_blocks
from .._io.records import read_records
from .._io.terminal import escape, fail, warn
from .options import Subparsers, add_command, add_disable, add_encoding, add_strict, share
from .output import html_file, write_page

if TYPE_CHECKING:
    from .._page.queue import ReviewQueue

FORMAT_VERSION = 1
_DESCRIPTION = f"""\
Check every row of a JSON Lines, JSON or CSV file. Our own columns are found by
name, and so are those of ragas, DeepEval and LangSmith (outputs.answer):

  answer    {", ".join(ANSWER)}
  sources   {", ".join(SOURCES[:4])},
            {", ".join(SOURCES[4:])}
  question  {", ".join(QUESTION)}
  messages  a conversation, in place of those three
  optional  id, expected_facts, allowed_new_numbers, must_abstain, proofs

  answer-check batch runs.jsonl --jobs 4 --min-pass-rate 95%

Results go to standard output in input order, and the summary to standard error.
With --min-pass-rate the exit code is 1 below that rate, else 0. Without it, 0
when every row could be checked. Otherwise, and on bad use, it is 2."""


def add_parser(subparsers: Subparsers) -> None:
    summary = "check every row of a JSON Lines or CSV file"
    parser = add_command(subparsers, "batch", summary, _DESCRIPTION, "FILE [options]")
    parser.add_argument("file", metavar="FILE", help="the rows; - is standard input")
    parser.add_argument(
        "--json", action="store_true", help="print each row's report as a JSON line"
    )
    parser.add_argument("--html", metavar="FILE", help="also write a review queue to FILE")
    parser.add_argument(
        "-j",
        "--jobs",
        type=limit_options.positive_int,
        default=1,
        metavar="N",
        help="processes to check with (default 1)",
    )
    parser.add_argument(
        "--min-pass-rate",
        type=share,
        metavar="RATE",
        help="exit 1 unless this share of rows passes, as 0.95 or 95%%; a bad row does not pass",
    )
    for role in ("answer", "sources", "question", "messages"):
        parser.add_argument(
            f"--{role}-column", metavar="NAME", help=f"where the {role} can be found, such as a.b"
        )
    add_strict(parser)
    add_disable(parser)
    add_encoding(parser)
    add_setup_options(parser, Limits.large())
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    name = display_name(args.file)
    columns = Columns.named(
        args.answer_column, args.sources_column, args.question_column, args.messages_column
    )
    page, queue = html_file(args.html) if args.html else None, None
    if page:
        from .._page.queue import ReviewQueue

        queue = ReviewQueue()
    summary = Summary()
    with ExitStack() as stack:
        stream = sys.stdin.buffer if args.file == STDIN else stack.enter_context(_open(args.file))
        advance = stack.enter_context(_progress_bar(stream))
        blocks = text_blocks(stream, name, args.encoding, warn)
        rows = read_records(blocks, name, columns, limit_options.from_arguments(args))
        for outcome in stack.enter_context(closing(check_rows(rows, args, columns))):
            summary.add(outcome)
            _print(outcome, name, as_json=args.json)
            if queue:
                _enqueue(queue, outcome)
            advance(summary.rows)
    if not summary.rows:
        raise InputError(f"{name} has no rows.")
    sys.stdout.flush()
    print(summary, file=sys.stderr)
    if page and queue:
        write_page(page, queue.render(name, summary))
    if args.min_pass_rate is None:
        return 2 if summary.bad else 0
    if summary.pass_rate < args.min_pass_rate:
        fail(f"{summary.passed:,} of {summary.rows:,} is below {args.min_pass_rate * 100:g}%.")
        return 1
    if not summary.is_every_row_counted:
        raise InputError(f"Broken syntax may hide rows of {name}, so its pass rate is not known.")
    return 0


def _open(path: str) -> BinaryIO:
    try:
        return Path(path).open("rb")
    except OSError as error:
        raise unreadable(path, error) from error


@contextmanager
def _progress_bar(stream: BinaryIO) -> Iterator[Callable[[int], None]]:
    """Measured in bytes read, since counting the rows would mean reading the file twice."""
    if not sys.stderr.isatty():
        yield lambda rows: None
        return
    from rich.console import Console
    from rich.progress import Progress

    size = None
    if stream.seekable():
        start = stream.tell()
        size = stream.seek(0, 2)
        stream.seek(start)
    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        task = progress.add_task("0 rows", total=size)
        yield lambda rows: progress.update(
            task, description=f"{rows:,} rows", completed=stream.tell() if size else rows
        )


def _place(outcome: Outcome) -> str:
    return f"{outcome.line}" + ("" if outcome.id is None else f" (id {outcome.id})")


def _enqueue(queue: ReviewQueue, outcome: Outcome) -> None:
    from .._page.queue import QueueRow

    label = f"Line {_place(outcome)}"
    if outcome.report is None:
        queue.add_bad(label, outcome.error or "")
    else:
        queue.add(QueueRow(label, outcome.report, outcome.answer, outcome.question, outcome.titles))


def _print(outcome: Outcome, name: str, *, as_json: bool) -> None:
    place = f"{name}:{_place(outcome)}"
    report = outcome.report
    if report is None:
        fail(_one_line(f"{place}: {outcome.error}"))
    if as_json:
        row = {"format_version": FORMAT_VERSION, "line": outcome.line, "id": outcome.id}
        dumped = None if report is None else report.model_dump()
        print(to_json(row | {"error": outcome.error, "report": dumped}))
    elif report is not None:
        for sentence in report.sentences:
            for finding, detail in zip(sentence.findings, sentence.details, strict=False):
                print(_one_line(f"{place}: {finding.rule} {detail}"))
            if sentence.unproven:
                print(_one_line(f"{place}: unproven {', '.join(sentence.unproven)}"))
            if sentence.findings or sentence.unproven:
                print(f"  | {_one_line(sentence.text)}")
        for issue in report.issues:
            print(_one_line(f"{place}: {issue}"))


def _one_line(text: str) -> str:
    return escape(" ".join(text.split()))
