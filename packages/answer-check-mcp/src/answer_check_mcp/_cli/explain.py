"""answer-check explain: what a rule catches."""

from __future__ import annotations

import argparse

from answer_check_core.extend import RULES

from .options import Subparsers, add_command, rule_code


def add_parser(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "explain",
        "describe a rule, or list them all",
        "Describe a rule, with examples.",
    )
    parser.add_argument(
        "code",
        nargs="?",
        type=rule_code,
        metavar="CODE",
        help="a rule code from a diagnostic; leave it out to list them all",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if args.code:
        print(RULES[args.code].explain().rstrip())
        return 0
    width = max(map(len, RULES))
    for code in sorted(RULES):
        print(f"{code:<{width}}  {RULES[code].summary}")
    return 0
