"""The answer-check entry point."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from answer_check_core import InputError

from .._config import limit_options
from .._io.terminal import fail, use_utf8

# Each command and its module. Only the one that is run is imported.
_COMMANDS = {
    "demo": "demo",
    "check": "check",
    "batch": "batch",
    "explain": "explain",
    "hook": "hook",
    "eval": "evaluation",
    "uk": "uk",
}


def main(argv: Sequence[str] | None = None) -> int:
    use_utf8()
    words = list(sys.argv[1:] if argv is None else argv)
    # Exit code 2 from a Stop hook blocks the reply, and would do so on every turn.
    is_hook = words[:1] == ["hook"]
    try:
        code = _run(words)
        sys.stdout.flush()
    except SystemExit as stop:
        if stop.code and is_hook:
            return _let_through("Its options are wrong.")
        raise
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader, such as `head`, has gone.
        code = 141
    except Exception as error:  # Python would exit 1, which says that the answer failed.
        code = 0 if is_hook else 2
        with suppress(OSError):
            (_let_through if is_hook else fail)(_cause(error))
    _drop_unwritable_output()
    return code


def _let_through(cause: str) -> int:
    from .hook import let_through

    return let_through(cause)


def _run(words: list[str]) -> int:
    args = _parser(words[0] if words else "").parse_args(words)
    try:
        return int(args.run(args))
    except InputError as error:
        fail(limit_options.explain(error) if "max_sources" in args else str(error))
        return 2


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    elif isinstance(error, MemoryError):
        cause = "Out of memory"
    else:
        cause = f"Unexpected {type(error).__name__}: {error}"
    return f"{' '.join(cause.split()).rstrip('.')}. The command did not finish."


def _drop_unwritable_output() -> None:
    """Python would try again as it exits, complain, and change the exit code."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _parser(first_word: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="answer-check",
        description="Check an AI agent's answer against its sources.",
        epilog="Start with `answer-check demo`. Each command has its own --help.",
    )
    is_command = first_word in _COMMANDS
    if not is_command:
        from importlib.metadata import version

        parser.add_argument("--version", action="version", version=version("answer-check-mcp"))
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in [first_word] if is_command else _COMMANDS:
        import_module(f".{_COMMANDS[command]}", __package__).add_parser(subparsers)
    return parser
