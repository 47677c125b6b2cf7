"""The parts of a source that a page may hold. People send the page to others."""

from __future__ import annotations

import re
from collections.abc import Iterable

_MARGIN = 160
_LINE_END = re.compile(r"[\r\n\f]")
_SPACE = re.compile(r"\s")


def excerpts(text: str, spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Each span with its neighbours on the same line, in order, joined where they meet."""
    joined: list[tuple[int, int]] = []
    for first, last in sorted(set(spans)):
        start = first - _reach(text[max(0, first - _MARGIN - 1) : first][::-1])
        end = last + _reach(text[last : last + _MARGIN + 1])
        if joined and not text[joined[-1][1] : start].strip():
            earlier_start, earlier_end = joined.pop()
            start, end = min(start, earlier_start), max(end, earlier_end)
        joined.append((start, end))
    return joined


def _reach(beside: str) -> int:
    """How much of the text beside a span to show. A figure is never cut in two."""
    if line_end := _LINE_END.search(beside):
        return line_end.start()
    if len(beside) <= _MARGIN:
        return len(beside)
    return max((space.start() for space in _SPACE.finditer(beside)), default=0)
