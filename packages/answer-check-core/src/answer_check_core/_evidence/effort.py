"""Bounds the work of one check. It is counted, not timed, so that the result never varies."""

from __future__ import annotations

from dataclasses import dataclass

_USUAL_LIMIT = 20_000


@dataclass(slots=True)
class Effort:
    """What is left. Prose with figures in every sentence uses about two thirds."""

    comparisons: int
    calculations: int

    @classmethod
    def for_answer(cls, answer: str) -> Effort:
        size = max(len(answer), _USUAL_LIMIT)
        return cls(comparisons=3 * size // 2, calculations=3 * size // 2)
