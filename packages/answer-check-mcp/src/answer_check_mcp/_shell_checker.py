"""The whole check as a command runs it: the rules, the statute index, then any judge."""

from __future__ import annotations

import argparse
from typing import Any

from answer_check_core import Checker, Report

from . import _setup


class ShellChecker:
    def __init__(self, args: argparse.Namespace) -> None:
        self._setup = _setup.from_arguments(args)
        self._options = {"strict": args.strict, "disable": args.disable}

    def check(self, answer: str, sources: Any, **options: Any) -> Report:
        checker = Checker(sources, limits=self._setup.limits, law_resolver=self._setup.resolver)
        return checker.check(answer, **options, **self._options)
