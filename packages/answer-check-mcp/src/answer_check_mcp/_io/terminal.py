"""Output that is safe to show, whatever the user's text and terminal."""

from __future__ import annotations

import io
import re
import sys

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def escape(text: str) -> str:
    """Spell out the characters that a terminal would obey. Line ends and tabs stay."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def warn(message: str) -> None:
    print(f"warning: {escape(message)}", file=sys.stderr)


def fail(message: str) -> None:
    print(f"error: {escape(message)}", file=sys.stderr)


def use_utf8() -> None:
    """A pipe otherwise gets the locale's encoding, which may lack the answer's characters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
