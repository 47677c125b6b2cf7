"""Applies the sure fixes, and keeps only those whose sentence then passes."""

from collections.abc import Callable, Sequence

from .._decide.verdicts import Verdict
from .._document.lazy import regex
from .._document.mapped import Span
from .sentences import by_sentence

_Edits = list[tuple[Span, str]]
"""All those to one sentence."""

_EMPHASIS = regex(r"\*+|(?<!\w)_+|_+(?!\w)")


def corrected_answer(
    answer: str, verdicts: Sequence[Verdict], recheck: Callable[[str, list[int]], Sequence[Verdict]]
) -> str | None:
    """`recheck` gives the verdicts on those sentences of a text that lie at some positions."""
    repairs = [edits for each in by_sentence(verdicts) if (edits := _repair(answer, each))]
    corrected, places = _apply(answer, repairs)
    again = recheck(corrected, places) if repairs else ()
    failing = [range(*each.case.statement.piece.text.origin()) for each in again if each.faults]
    kept = [r for r, at in zip(repairs, places, strict=True) if not any(at in f for f in failing)]
    return _apply(answer, kept)[0] if kept else None


def _repair(answer: str, verdicts: list[Verdict]) -> _Edits:
    edits = []
    for verdict in verdicts:
        for fault in verdict.faults:
            span = verdict.case.statement.passage.text.origin(*fault.span)
            splits_emphasis = len(_EMPHASIS.findall(answer[slice(*span)])) % 2
            if not fault.is_sure or not fault.fix or splits_emphasis:
                return []
            edits.append((span, fault.fix))
    return sorted(edits)


def _apply(answer: str, repairs: list[_Edits]) -> tuple[str, list[int]]:
    """The corrected text, and where in it each repair's first edit lies."""
    pieces, places, read, written = [], [], 0, 0
    for repair in repairs:
        places.append(written + repair[0][0][0] - read)
        for (start, end), fix in repair:
            pieces += [answer[read:start], fix]
            written += start - read + len(fix)
            read = end
    return "".join(pieces) + answer[read:], places
