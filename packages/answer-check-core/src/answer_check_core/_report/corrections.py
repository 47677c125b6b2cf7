"""Applies the sure fixes, and keeps only those whose sentence then passes."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .._decide.verdicts import Verdict
from .._document.mapped import Span
from .sentences import by_sentence

_MOST_PASSES = 3
_EMPHASIS = re.compile(r"\*+|(?<!\w)_+|_+(?!\w)")


@dataclass(slots=True)
class _Repair:
    """All the edits to one sentence."""

    edits: list[tuple[Span, str]]


def corrected_answer(
    answer: str, verdicts: Sequence[Verdict], recheck: Callable[[str], Sequence[Verdict]]
) -> str | None:
    repairs = [repair for each in by_sentence(verdicts) if (repair := _repair(answer, each))]
    for _ in range(_MOST_PASSES):
        if not repairs:
            break
        corrected, places = _apply(answer, repairs)
        failing = [v.case.statement.piece.text.origin() for v in recheck(corrected) if v.faults]
        failed = {position for start, end in failing for position in range(start, end + 1)}
        kept = [
            repair for repair, place in zip(repairs, places, strict=True) if place not in failed
        ]
        if len(kept) == len(repairs):
            return corrected
        repairs = kept
    return None


def _repair(answer: str, verdicts: list[Verdict]) -> _Repair | None:
    edits = []
    for verdict in verdicts:
        for fault in verdict.faults:
            span = verdict.case.statement.passage.text.origin(*fault.span)
            splits_emphasis = len(_EMPHASIS.findall(answer[slice(*span)])) % 2
            if not fault.is_sure or not fault.fix or splits_emphasis:
                return None
            edits.append((span, fault.fix))
    return _Repair(sorted(edits)) if edits else None


def _apply(answer: str, repairs: list[_Repair]) -> tuple[str, list[int]]:
    """The corrected text, and where in it each repair's first edit lies."""
    pieces, places, read, written = [], [], 0, 0
    for repair in repairs:
        places.append(written + repair.edits[0][0][0] - read)
        for (start, end), fix in repair.edits:
            pieces += [answer[read:start], fix]
            written += start - read + len(fix)
            read = end
    return "".join(pieces) + answer[read:], places
