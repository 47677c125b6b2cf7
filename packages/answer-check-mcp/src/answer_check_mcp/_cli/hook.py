"""answer-check hook: a Claude Code Stop hook."""

from __future__ import annotations

import argparse
import json
import sys
from dataclasses import replace

from answer_check_core import InputError, Limits

from .._config import limit_options
from .._hook.decision import reason_to_block
from .._io.terminal import escape, warn
from .options import Subparsers, add_command, add_disable

_DESCRIPTION = """\
A Claude Code Stop hook. It checks the final reply against the conversation's
prompts and tool results, and sends it back once, with the fixes, when it
conflicts with one. If the hook itself fails, the reply goes through and you
are told.

Add this to .claude/settings.json:

  {"hooks": {"Stop": [{"hooks": [
    {"type": "command", "command": "answer-check hook", "timeout": 120}]}]}}"""

# A conversation holds far more than the few passages of one tool call.
_LIMITS = replace(Limits.large(), answer_chars=100_000)
_CAUSES_SHOWN = 5


def add_parser(subparsers: Subparsers) -> None:
    parser = add_command(subparsers, "hook", "check every Claude Code reply", _DESCRIPTION)
    parser.add_argument(
        "--block-on",
        choices=("conflicts", "unsupported"),
        default="conflicts",
        help="conflicts (the default): a source says otherwise; unsupported: also claims that"
        " no source mentions",
    )
    add_disable(parser)
    limit_options.add_arguments(parser, _LIMITS, reads_pdfs=True)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    left_out: list[str] = []
    try:
        reason = reason_to_block(
            _read_event(),
            conflicts_only=args.block_on == "conflicts",
            disable=args.disable,
            limits=limit_options.from_arguments(args),
            pdf_pages=args.max_pdf_pages,
            tell_user=left_out.append,
        )
    except InputError as error:
        return let_through(limit_options.explain(error))
    except Exception as error:  # No fault of the checker's may hold a reply back.
        return let_through(f"{type(error).__name__}: {error}")
    output = {"decision": "block", "reason": escape(reason)} if reason else {}
    if left_out:
        more = f" And {len(left_out) - _CAUSES_SHOWN:,} more." * (len(left_out) > _CAUSES_SHOWN)
        causes = " ".join(left_out[-_CAUSES_SHOWN:]) + more
        output |= _telling(f"answer-check checked the reply without some of its sources. {causes}")
    if output:
        print(json.dumps(output))
    return 0


def let_through(cause: str) -> int:
    print(json.dumps(_telling(f"answer-check hook let the reply through unchecked. {cause}")))
    return 0


def _telling(message: str) -> dict[str, str]:
    """Claude Code shows the user no standard error of a hook that exits 0."""
    warn(message)
    return {"systemMessage": escape(message)}


def _read_event() -> dict[str, object]:
    try:
        event = None if sys.stdin.isatty() else json.loads(sys.stdin.buffer.read())
    except ValueError:
        event = None
    if not isinstance(event, dict):
        raise InputError("It expects Claude Code's Stop event, a JSON object, on standard input.")
    return event
