"""Cuts an answer into the units that are scored, and gives each its label and verdict.

The cut is not the checker's own: every version and judge must be scored on the same units.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .cases import Case

UNTYPED = "(untyped)"

_LINE = re.compile(r"[^\r\n]+")
_STOP = re.compile(r"[.!?][\"'”’)\]*_]{0,4}(?: ?\[\d{1,3}\]){0,8}(?=\s)|[。！？]")
_NOT_AN_END = re.compile(
    r"""(?: \b(?:Mr|Mrs|Ms|Dr|Prof|St|Jr|Sr|Inc|Ltd|Corp|Co|Gen|Gov|Sen|Rep|Lt|v|vs|approx|etc)
          | \b[A-Za-z]\.[A-Za-z]      # U.S., e.g.
          | (?<!\d\ )(?<!\S)[A-Z]     # an initial, but not the unit in "1.7 L."
        )\.\Z""",
    re.VERBOSE,
)
_BEFORE_A_NUMBER = re.compile(
    r"(?i)\b(?:no|s|ss|p|pp|art|para|fig|jan|feb|aug|sept?|oct|nov|dec)\.\Z"
)
_NUMBER_NEXT = re.compile(r"\s\d")
_LIST_MARKER = re.compile(r"[\s*#>]*(?:\d{1,3}|[a-z])\.\**")
_CODE_FENCE = re.compile(r"(?:```|~~~)\w*")
_LONGEST_ABBREVIATION = 12


@dataclass(frozen=True, slots=True)
class Unit:
    """A sentence, or a whole answer where only answers are labelled."""

    start: int
    end: int
    error_types: tuple[str, ...]
    """Empty when the unit is right."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the checker said of a stretch of the answer."""

    start: int
    end: int
    status: str
    rules: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    unproven: bool = False


@dataclass(frozen=True, slots=True)
class Checked:
    """What the checker made of one answer."""

    verdicts: Sequence[Verdict]
    passed: bool
    rewritten: bool = False


def units_of(case: Case) -> list[Unit]:
    if case.spans is None:
        return [Unit(0, len(case.answer), (UNTYPED,) if case.label == "unsupported" else ())]
    units = []
    for start, end in _sentences(case.answer):
        kinds = {
            span.kind or UNTYPED for span in case.spans if span.start < end and start < span.end
        }
        text = case.answer[start:end]
        if kinds or (any(map(str.isalnum, text)) and not _CODE_FENCE.fullmatch(text)):
            units.append(Unit(start, end, tuple(sorted(kinds))))
    return units


def verdict_on(unit: Unit, verdicts: Sequence[Verdict]) -> Verdict:
    """One flag condemns a unit. Support has to cover more than half of it."""
    size = unit.end - unit.start
    flags, supported, unproven = [], 0, False
    for verdict in verdicts:
        shared = max(0, min(unit.end, verdict.end) - max(unit.start, verdict.start))
        # A flag that only grazes the unit belongs to its neighbour.
        is_its_own = shared > min(size, verdict.end - verdict.start) / 2
        unproven |= verdict.unproven and is_its_own
        if verdict.status == "supported":
            supported += shared
        elif verdict.status == "unsupported" and is_its_own:
            flags.append(verdict)
    if not flags:
        status = "supported" if supported > size / 2 else "unchecked"
        return Verdict(unit.start, unit.end, status, unproven=unproven)
    rules = tuple(sorted({rule for flag in flags for rule in flag.rules}))
    details = tuple(detail for flag in flags for detail in flag.details)
    return Verdict(unit.start, unit.end, "unsupported", rules, details)


def _sentences(answer: str) -> Iterator[tuple[int, int]]:
    for line in _LINE.finditer(answer):
        start = line.start()
        stops = _STOP.finditer(answer, *line.span())
        ends = [stop.end() for stop in stops if _ends_sentence(answer, line.start(), stop.end())]
        for end in [*ends, line.end()]:
            text = answer[start:end]
            if text.strip():
                yield end - len(text.lstrip()), start + len(text.rstrip())
            start = end


def _ends_sentence(answer: str, line_start: int, end: int) -> bool:
    near = max(line_start, end - _LONGEST_ABBREVIATION)
    return not (
        (near == line_start and _LIST_MARKER.fullmatch(answer, near, end))
        or _NOT_AN_END.search(answer, near, end)
        or (_BEFORE_A_NUMBER.search(answer, near, end) and _NUMBER_NEXT.match(answer, end))
    )
