"""The answer-check entry point."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from answer_check_core import InputError

from .._config import limit_options
from .._io.terminal import fail, use_utf8
from . import batch, check, demo, evaluation, explain, hook, uk


def main(argv: Sequence[str] | None = None) -> int:
    use_utf8()
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        args = _parser().parse_args(words)
    except SystemExit as stop:
        # Exit code 2 from a Stop hook blocks the reply, and would do so on every turn.
        if stop.code and words[:1] == ["hook"]:
            return hook.let_through("Its options are wrong.")
        raise
    try:
        code: int = args.run(args)
        sys.stdout.flush()
    except InputError as error:
        fail(limit_options.explain(error) if "max_sources" in args else str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has gone. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return code


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="answer-check",
        description="Check an AI agent's answer against its sources.",
        epilog="Start with `answer-check demo`. Each command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=version("answer-check-mcp"))
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in (demo, check, batch, explain, hook, evaluation, uk):
        command.add_parser(subparsers)
    return parser
