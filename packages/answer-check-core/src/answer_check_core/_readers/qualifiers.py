"""The hedges and bounds that wrap a figure."""

from __future__ import annotations

import re

from .._data import phrases, settings
from .._values.quantity import Bound, Quantity


def word_set(name: str) -> frozenset[str]:
    return frozenset(phrases(settings("qualifiers")[name]))


_BEFORE: dict[str, Bound] = {
    **dict.fromkeys(word_set("lower_bounds"), "min"),
    **dict.fromkeys(word_set("upper_bounds"), "max"),
    **dict.fromkeys(word_set("hedges"), ""),
}
_AFTER: dict[str, Bound] = {
    **dict.fromkeys(word_set("lower_bounds_after"), "min"),
    **dict.fromkeys(word_set("upper_bounds_after"), "max"),
}
_LAST_WORDS = frozenset(phrase.rpartition(" ")[2] for phrase in _BEFORE)
_PADDING = frozenset({"a", "an", "the", "of", "age", "aged", "by", "is", "about", "around"})
_NEGATED = re.compile(r"(?:\bno|not|n't|never)(?: (?:be|to|go|take|last))? $")
_FOLLOWING = re.compile(
    rf"\+(?![\d ]*\d)|(?: [a-z]{{2,12}}){{0,2}}?,? ({'|'.join(sorted(_AFTER, reverse=True))})\b"
    r"(?! (?:than|of|[$£€]?\d))|( or so\b)"
)
_SIGNS = re.compile(r"[<>]=?$|[~≈≤≥]$")
OPPOSITE: dict[Bound, Bound] = {"min": "max", "max": "min", "": ""}
_REACH = 48


def read_qualifiers(text: str, figure: Quantity, floor: int, after: int) -> None:
    """Set the figure's hedge and bound from the words in `text[floor:]` around it."""
    start = max(floor, figure.start - _REACH)
    before = text[start : figure.start].lower().rstrip()
    for _ in range(3):
        phrase = _phrase_ending(before)
        if phrase is None:
            before, _, last = before.rpartition(" ")
            if last not in _PADDING:
                break
            continue
        end, before = start + len(before), before[: -len(phrase)]
        if not _BEFORE[phrase]:
            figure.hedged = True
            before = before.rstrip()
            continue
        negation = _NEGATED.search(before[-16:])
        figure.bound = OPPOSITE[_BEFORE[phrase]] if negation else _BEFORE[phrase]
        lead = len(negation.group()) if negation else 0
        figure.bound_span = (start + len(before) - lead, end)
        return
    if not (match := _FOLLOWING.match(text, after)):
        return
    if match.group(2):
        figure.hedged = True
    elif match.group(1):
        figure.bound, figure.bound_span = _AFTER[match.group(1)], match.span(1)
    else:
        figure.bound, figure.bound_span = "min", match.span()


def _phrase_ending(before: str) -> str | None:
    if before[-1:] in "<>=~≈≤≥":
        sign = _SIGNS.search(before[-2:])
        return sign.group() if sign and not before.endswith(("->", "=>")) else None
    if before.rpartition(" ")[2].lstrip("(") not in _LAST_WORDS:
        return None
    words = before.replace("(", " ").split(" ")
    endings = (" ".join(words[-length:]) for length in (3, 2, 1))
    return next((phrase for phrase in endings if phrase in _BEFORE), None)
