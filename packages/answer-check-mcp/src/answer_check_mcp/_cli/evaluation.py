"""The options of `answer-check eval`."""

from __future__ import annotations

import argparse
from pathlib import Path

from answer_check_core import Limits

from .._config import judge_options, limit_options
from .options import Subparsers, add_encoding, share

_DESCRIPTION = """\
Measure the rules, or a judge, on labelled answers. With no PATH it uses the
built-in suite, which is model-written and model-labelled.

A labelled file is JSON Lines. Each line is one object (shown wrapped):
  {"id": "a1", "question": null, "sources": ["Returns take 7 days."],
   "answer": "Returns take 9 days.", "label": "unsupported",
   "spans": [{"start": 13, "end": 19, "kind": "quantity-distortion"}]}
`label` is supported or unsupported. `spans` marks the wrong text: [] for a
clean answer, or null to label only the answer as a whole. RAGTruth's
response.jsonl and source_info.jsonl are read as they are."""

_EPILOG = """\
examples:
  answer-check eval --smoke --mistakes
  answer-check eval mine.jsonl --min-recall 60% --max-false-alarms 2%
  answer-check eval --judge-url http://localhost:8000 --judge-model NAME --save judge.json
  answer-check eval --compare rules.json judge.json

exit status: 0 measured, 1 a gate failed or the judge is unavailable, 2 bad input"""


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "eval",
        help="measure the rules or a judge on labelled answers",
        description=_DESCRIPTION,
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="labelled files, or folders of them"
    )
    parser.add_argument(
        "--split", choices=["test", "train", "all"], help="the part of RAGTruth (default test)"
    )
    parser.add_argument("--smoke", action="store_true", help="use 20 varied cases, always the same")
    add_encoding(parser)
    _add_measuring(parser.add_argument_group("what to measure"))
    _add_results(parser.add_argument_group("results"))
    judge_options.add_arguments(parser)
    limit_options.add_arguments(parser, Limits.large())
    parser.set_defaults(run=_run)


def _add_measuring(group: argparse._ArgumentGroup) -> None:
    group.add_argument(
        "--tool",
        choices=["check_answer", "verify"],
        help="the tool whose verdicts are scored (default check_answer)",
    )
    group.add_argument("--strict", action="store_true", help="run check_answer in strict mode")
    group.add_argument(
        "--runs",
        type=limit_options.positive_int,
        default=1,
        metavar="N",
        help="judge every case N times, and show how the figures vary",
    )
    group.add_argument(
        "--consistency",
        type=limit_options.positive_int,
        metavar="N",
        help="verify's votes for each answer; implies --tool verify",
    )
    group.add_argument(
        "--match",
        choices=["place", "judge"],
        help="pair verify's claims with labels by their place in the answer (default), "
        "or by asking the judge if they mean the same; implies --tool verify",
    )


def _add_results(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--mistakes", action="store_true", help="list each miss and false alarm")
    for option, text in (
        ("--max-blocked", "more than this share of the right answers fails, as 0.05 or 5%%"),
        ("--max-harmed", "more than this share of the right answers is rewritten"),
        ("--min-recall", "less than this share of the wrong units is flagged"),
        ("--max-false-alarms", "more than this share of the right units is flagged"),
    ):
        group.add_argument(option, type=share, metavar="SHARE", help=f"exit 1 if {text}")
    group.add_argument("--save", type=Path, metavar="FILE", help="write the result as JSON")
    group.add_argument(
        "--compare",
        nargs="+",
        action="extend",
        default=[],
        type=Path,
        metavar="FILE",
        help="set saved results side by side; given only one, measure now and compare with it",
    )


def _run(args: argparse.Namespace) -> int:
    from .._evaluation.evaluate import evaluate

    return evaluate(args)
