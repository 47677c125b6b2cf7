"""Carries out `answer-check eval`: measure, save, show, then apply the gates."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from answer_check_core import InputError
from answer_check_judge import JudgeError

from .._config import judge_options, limit_options
from .._io.json_text import to_json
from .._io.saving import OutputFile
from .._io.terminal import fail
from .cases import smoke_sample
from .comparison import comparison
from .corpus import load_corpus
from .result import Result, Settings, load_result
from .running import Runner
from .scoring import score
from .summary import mistakes, summary
from .tables import sections

_GATES = (
    ("--max-blocked", "blocked", "right answers blocked are"),
    ("--max-harmed", "harmed", "right answers harmed are"),
    ("--min-recall", "recall", "recall is"),
    ("--max-false-alarms", "false_alarms", "false alarms are"),
)
_MEASURING_OPTIONS = ("split", "smoke", "tool", "strict", "consistency", "match", "save")


def evaluate(args: argparse.Namespace) -> int:
    compared = [(str(path), load_result(path)) for path in args.compare]
    if len(compared) > 1:
        _refuse_measuring_options(args)
        result = compared[-1][1]
        text = comparison(compared)
    else:
        try:
            result = _measure(args)
        except JudgeError as error:
            fail(str(error))
            return 1
        text = summary(result)
        if compared:
            text = sections(text, comparison([*compared, ("this run", result)]))
    try:
        if args.save:
            _result_file(args.save).write(f"{to_json(result.model_dump(), indent=2)}\n")
    finally:
        # A full disk must not lose the figures, nor a closed pipe the file.
        print(sections(text, mistakes(result) if args.mistakes else ""), flush=True)
    failed = list(_failed_gates(result, args))
    for gate in failed:
        print(f"Gate failed: {gate}.", file=sys.stderr)
    return 1 if failed else 0


def _measure(args: argparse.Namespace) -> Result:
    setup = judge_options.from_arguments(args)
    settings = _settings(args, has_judge=setup is not None)
    limits = limit_options.from_arguments(args)
    corpus = load_corpus(args.paths, args.split, limits=limits, encoding=args.encoding)
    if args.save:
        _result_file(args.save).require_writable()
    cases = smoke_sample(corpus.cases) if args.smoke else corpus.cases
    client = setup.shell_client() if setup else None
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        passes = 1 + args.runs if client else 1
        task = progress.add_task("Measuring", total=len(cases) * passes)
        runner = Runner(settings, limits, partial(progress.advance, task))
        if client is None:
            return score(corpus.name, cases, [runner.by_rules(cases)], settings, None)
        runs, judge = runner.by_judge(client, cases, args.runs)
        return score(corpus.name, cases, runs, settings, judge)


def _settings(args: argparse.Namespace, *, has_judge: bool) -> Settings:
    needing_a_judge = {
        "--runs": args.runs > 1,
        "--consistency": (args.consistency or 1) > 1,
        "--match judge": args.match == "judge",
    }
    for option, used in needing_a_judge.items():
        if used and not has_judge:
            raise InputError(f"{option} needs a judge. Name one, for example with --judge-url.")
    if args.tool == "verify" or args.match or args.consistency:
        if args.tool == "check_answer" or args.strict:
            raise InputError(
                "--tool verify, --match and --consistency measure verify, "
                "so they do not go with --strict or --tool check_answer."
            )
        match, consistency = args.match or "place", args.consistency or 1
        return Settings(tool="verify", smoke=args.smoke, match=match, consistency=consistency)
    return Settings(strict=args.strict, smoke=args.smoke)


def _refuse_measuring_options(args: argparse.Namespace) -> None:
    given = {"PATH": args.paths, "--runs": args.runs > 1}
    given |= {f"--{name}": getattr(args, name) for name in _MEASURING_OPTIONS}
    if option := next((name for name, value in given.items() if value), None):
        raise InputError(
            f"--compare with several files measures nothing, so {option} has no effect. "
            "Give it one file to measure now and compare."
        )


def _result_file(path: Path) -> OutputFile:
    return OutputFile(path, "--save", "an earlier result", _holds_result)


def _holds_result(path: Path) -> bool:
    try:
        load_result(path)
    except InputError:
        return False
    return True


def _failed_gates(result: Result, args: argparse.Namespace) -> Iterator[str]:
    for option, metric, subject in _GATES:
        bound, share = getattr(args, option[2:].replace("-", "_")), getattr(result.metrics, metric)
        if bound is None:
            continue
        is_least = option.startswith("--min")
        if result.judge and result.judge.incomplete_answers:
            yield f"{option} cannot be tested, as the judge did not finish every answer"
        elif share is None:
            yield f"{option} cannot be tested, as this result has no such figure"
        elif share < bound if is_least else share > bound:
            side = "below" if is_least else "above"
            yield f"{subject} {share:.2%}, {side} {option} {bound:.2%}"
