"""Threads share one interpreter, so large calls take turns and leave room for small ones."""

from __future__ import annotations

from collections.abc import Mapping

from anyio import CapacityLimiter

from answer_check_core import Source

_LARGE_CHARS = 30_000
_ANSWER_WEIGHT = 10


class Turns:
    """One queue for the large calls of every tool."""

    def __init__(self) -> None:
        self._large = CapacityLimiter(2)
        self.reading_files = CapacityLimiter(2)

    def limiter_for(self, answer: object, sources: object) -> CapacityLimiter | None:
        is_large = _chars(answer) * _ANSWER_WEIGHT + _chars(sources) > _LARGE_CHARS
        return self._large if is_large else None


def _chars(value: object) -> int:
    """The size of an argument that has not been validated yet, however it is nested."""
    total, waiting = 0, [value]
    while waiting and total <= _LARGE_CHARS:
        item = waiting.pop()
        total += len(item) if isinstance(item, str) else 1
        if isinstance(item, Source):
            waiting.append(item.text)
        elif isinstance(item, Mapping):
            waiting += item.values()
        elif isinstance(item, list | tuple):
            waiting += item
    return total
