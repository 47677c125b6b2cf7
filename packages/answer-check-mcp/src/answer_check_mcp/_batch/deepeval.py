"""DeepEval's exports join passages with a bare "|", and pack each one's source into its text."""

from __future__ import annotations

import re

_PACKED = re.compile(r"deepeval_source=(.*?),deepeval_context=(.*)", re.DOTALL)
_TABLE = re.compile(r"^[ \t]*\|.*\|[ \t\r]*$|\|[ \t]*:?--", re.MULTILINE)
_BEFORE_PACKED = r"\|(?=deepeval_source=)"
# Not "Pricing | Docs", nor "a || b".
_JOIN = re.compile(rf"{_BEFORE_PACKED}|(?<![ |])\|(?!\|)|(?<!\|)\|(?![ |])")
# Beside a table, only the bar that touches the table's own edge.
_JOIN_AT_TABLE = re.compile(rf"{_BEFORE_PACKED}|(?<= \|)\|(?=[^ |]|\| )|(?<=[^ |])\|(?=\| )")


def split(cell: str) -> list[str]:
    return (_JOIN_AT_TABLE if _TABLE.search(cell) else _JOIN).split(cell)


def unpack(passage: object) -> object:
    packed = _PACKED.fullmatch(passage) if isinstance(passage, str) else None
    return {"text": packed[2], "title": packed[1] or None} if packed else passage
