"""The mcp-verify entry point: `verify` alone, with its model picked as that server picks it."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence

from answer_check_core import InputError

from .._io.terminal import fail
from .main import new_parser, serve

_DESCRIPTION = (
    "An MCP server with one tool, verify. The draft and its source go to Anthropic's API when"
    " ANTHROPIC_API_KEY is set, and otherwise to the host's model. MCP_VERIFY_MODE=api, sampling"
    " or claims overrides that, and so does a judge that you name."
)


def main(argv: Sequence[str] | None = None) -> int:
    parser = new_parser("mcp-verify", _DESCRIPTION)
    parser.set_defaults(tools=["verify"])
    args = parser.parse_args(argv)
    try:
        _pick_judge(args)
    except InputError as error:
        fail(str(error))
        return 2
    return serve(args)


def _pick_judge(args: argparse.Namespace) -> None:
    from answer_check_judge import Settings
    from answer_check_judge.extend import forced_verify_mode

    has_key = bool(os.environ.get("ANTHROPIC_API_KEY", "").strip())
    forced = forced_verify_mode()
    args.judge_provider = Settings.from_environment(
        fallback_provider="anthropic"
        if forced == "api" or (has_key and not forced)
        else "sampling",
        provider=args.judge_provider,
        url=args.judge_url,
    ).provider
    if args.judge_provider == "anthropic":
        args.judge_skip_model_check = True  # Nothing is sent until the tool is called.
    elif args.judge_provider == "sampling" and not forced:
        # Its users expect a model's reading, so the rules alone must not stand in unasked.
        os.environ["MCP_VERIFY_MODE"] = "sampling"
