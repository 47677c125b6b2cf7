"""Options that several commands share."""

from __future__ import annotations

import argparse
from difflib import get_close_matches
from typing import TypeAlias

from answer_check_core.extend import RULES

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    subparsers: Subparsers, name: str, summary: str, description: str, usage: str | None = None
) -> argparse.ArgumentParser:
    return subparsers.add_parser(
        name,
        help=summary,
        description=description,
        usage=usage and f"%(prog)s {usage}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def add_disable(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--disable",
        type=lambda codes: [rule_code(code) for code in codes.split(",")],
        action="extend",
        default=[],
        metavar="CODE,...",
        help="turn these rules off; `answer-check explain` lists them",
    )


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        type=_text_encoding,
        metavar="NAME",
        help="of the text files that are in no UTF, such as iso-8859-15 (default: detected)",
    )


def _text_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"there is no text encoding {name!r}") from None
    return name


def add_strict(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="also fail whatever is unproven")


def rule_code(text: str) -> str:
    code = text.strip().lower().replace("-", "_")
    if code in RULES:
        return code
    close = get_close_matches(code, RULES, 3)
    hint = f"did you mean {' or '.join(close)}?" if close else "`answer-check explain` lists them"
    raise argparse.ArgumentTypeError(f"there is no rule {text!r}; {hint}")


def share(text: str) -> float:
    number = text.strip()
    try:
        # Shifting the exponent is exact, where dividing by 100 could tip a gate at its edge.
        value = float(f"{number[:-1].strip()}e-2" if number.endswith("%") else number)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise argparse.ArgumentTypeError(f"expected a share such as 0.6 or 60%, not {text!r}")
    return value
