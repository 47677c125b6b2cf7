"""What the server and the commands are configured with: limits, a statute index and a judge."""

from __future__ import annotations

import argparse
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from answer_check_core import Checker, Limits

from . import judge_options, limit_options, uk_options

if TYPE_CHECKING:
    from answer_check_uk import UkResolver


@dataclass(frozen=True, slots=True)
class Setup:
    limits: Limits
    judge: judge_options.JudgeSetup | None = None
    resolver: UkResolver | None = None

    def checker(self, sources: Any) -> Checker:
        return Checker(sources, limits=self.limits, law_resolver=self.resolver)


def add_setup_options(
    parser: argparse.ArgumentParser, limits: Limits | None = None, *, reads_pdfs: bool = False
) -> None:
    uk_options.add_arguments(parser)
    judge_options.add_arguments(parser)
    limit_options.add_arguments(parser, limits or Limits(), reads_pdfs=reads_pdfs)


def read_setup(args: argparse.Namespace) -> Setup:
    return Setup(
        limit_options.from_arguments(args),
        judge_options.from_arguments(args),
        uk_options.from_arguments(args),
    )
