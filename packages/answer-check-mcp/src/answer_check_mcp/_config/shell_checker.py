"""The whole check as a command runs it: the rules, the statute index, then any judge."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from answer_check_core import Checker, InputError, Report

from .setup import read_setup


class ShellChecker:
    def __init__(self, args: argparse.Namespace) -> None:
        self.setup = read_setup(args)
        self.options = {"strict": args.strict, "disable": args.disable}
        self._client = None
        if self.setup.judge is not None:
            with _judge_errors():
                self._client = self.setup.judge.shell_client()

    def check(self, checker: Checker, answer: str, **options: Any) -> Report:
        report = checker.check(answer, **self.options | options)
        if self._client is None:
            return report
        from answer_check_judge import judge_report

        with _judge_errors():
            return judge_report(
                self._client,
                report,
                answer,
                checker,
                question=options["question"],
                allowed_new_numbers=options["allowed_new_numbers"],
            )


def is_undecided(report: Report) -> bool:
    """The judge did not finish, and no sentence failed: the answer may be right or wrong."""
    return report.judge is not None and report.judge.unjudged > 0 and not report.unsupported


@contextmanager
def _judge_errors() -> Iterator[None]:
    """A judge that fails must not look like an answer that fails, so it exits as bad use does."""
    from answer_check_judge import JudgeError

    try:
        yield
    except JudgeError as error:
        raise InputError(str(error)) from error
