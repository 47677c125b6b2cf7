"""The answer-check-mcp entry point."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from answer_check_core import InputError

from .._config import limit_options
from .._config.setup import Setup, add_setup_options, read_setup
from .._io.terminal import fail
from . import http, roots
from .fitting import DEFAULT_RESULT_BYTES, SMALLEST_RESULT_BYTES
from .sources import DEFAULT_CACHE_BYTES, SourceStore

TOOLS = ("check_answer", "check_grounding", "verify", "resolve_uk_citation")


def main(argv: Sequence[str] | None = None) -> int:
    return serve(_parser().parse_args(argv))


def serve(args: argparse.Namespace) -> int:
    try:
        listening = http.from_arguments(args)
        setup = read_setup(args)
        store = (
            SourceStore(roots.from_arguments(args), args.max_cache_bytes)
            if "root" in args
            else None
        )
        tools = _chosen_tools(args.tools, has_index=setup.resolver is not None)

        if problem := _judge_problem(setup):
            fail(problem)
            return 1

        from .build import build_server

        server = build_server(setup, tools, args.max_result_bytes, store)
        # While a large check holds the interpreter, every other call waits this long at each step.
        sys.setswitchinterval(0.0005)
        if listening:
            http.serve(server, listening, setup.limits)
            return 0
        if sys.stdin.isatty():
            print("Waiting for an MCP client on stdin. Try `answer-check demo`.", file=sys.stderr)
        server.run()
    except InputError as error:
        fail(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _judge_problem(setup: Setup) -> str | None:
    if setup.judge is not None:
        from answer_check_judge import JudgeError

        try:
            setup.judge.check_endpoint()
        except JudgeError as error:
            return str(error)
    return None


def new_parser(program: str, description: str) -> argparse.ArgumentParser:
    """The options that every server takes, whatever its tools."""
    parser = argparse.ArgumentParser(prog=program, description=description)
    parser.add_argument("--version", action="version", version=version("answer-check-mcp"))
    parser.set_defaults(max_result_bytes=DEFAULT_RESULT_BYTES)
    add_setup_options(parser)
    http.add_arguments(parser)
    return parser


def _parser() -> argparse.ArgumentParser:
    parser = new_parser(
        "answer-check-mcp",
        "An MCP server with which an agent checks its draft against its sources."
        " It speaks over stdio, and uses no network unless you give --http or set up a judge.",
    )
    parser.add_argument(
        "--tools",
        nargs="+",
        action="extend",
        metavar="NAME",
        help=f"offer only these (or set ANSWER_CHECK_TOOLS): {', '.join(TOOLS)}."
        " The last needs --uk-index",
    )
    parser.add_argument(
        "--max-result-bytes",
        type=_result_bytes,
        default=os.environ.get("ANSWER_CHECK_MAX_RESULT_BYTES") or DEFAULT_RESULT_BYTES,
        metavar="N",
        help=f"shorten a check_answer report to this size (default {DEFAULT_RESULT_BYTES:,})",
    )
    parser.add_argument(
        "--max-cache-bytes",
        type=lambda text: 0 if text.strip() == "0" else limit_options.positive_int(text),
        default=os.environ.get("ANSWER_CHECK_MAX_CACHE_BYTES") or DEFAULT_CACHE_BYTES,
        metavar="N",
        help=f"memory for the sources behind each sources_id (default {DEFAULT_CACHE_BYTES:,});"
        " 0 keeps none",
    )
    roots.add_arguments(parser)
    return parser


def _result_bytes(text: str) -> int:
    if (size := limit_options.positive_int(text)) < SMALLEST_RESULT_BYTES:
        raise argparse.ArgumentTypeError(f"a report needs at least {SMALLEST_RESULT_BYTES:,}")
    return size


def _chosen_tools(given: list[str] | None, *, has_index: bool) -> list[str]:
    available = [name for name in TOOLS if has_index or name != "resolve_uk_citation"]
    listed = " ".join(given) if given else os.environ.get("ANSWER_CHECK_TOOLS", "")
    names = listed.replace(",", " ").split()
    if given and not names:
        raise InputError(f"--tools names no tool. Choose from {', '.join(TOOLS)}.")
    for name in names:
        if name not in TOOLS:
            raise InputError(f"There is no tool {name!r}. Choose from {', '.join(TOOLS)}.")
        if name not in available:
            raise InputError(f"The tool {name} needs --uk-index DIR.")
    return [name for name in available if not names or name in names]
