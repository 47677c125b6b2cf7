"""Reads weekly hours: which days go with which opening and closing times."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import groupby, pairwise

from .._text.mapped import Span
from .._values.moments import WEEKDAYS, Clock
from .reading import Reading

_DAY = r"(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs?)?|Fri|Sat(?:ur)?|Sun)(?:days?)?\b|(?:mon|tues|wednes|thurs|fri|satur|sun)days?\b"
_DAYS = re.compile(
    rf"\b(?:(?P<first>{_DAY})(?:(?: ?[-–] ?| (?:to|through|thru|until) )(?P<last>{_DAY}))?"
    r"|(?P<weekdays>[Ww]eekdays?)|(?P<weekend>[Ww]eekends?)"
    r"|(?P<all>[Dd]aily|[Ee]very ?day|(?:[Ss]even|7) days (?:a|per|of the) week))"
)
_CLOSED = re.compile(r"\b[Cc]losed\b")
_EXCEPT = re.compile(r"\b(?:except|excluding|apart from|other than)\b")
_NUMBERS = {name[:3]: number for number, name in enumerate(WEEKDAYS)}
DAY_WORDS = frozenset(
    {*WEEKDAYS, *(f"{day}s" for day in WEEKDAYS), *_NUMBERS, "daily", "everyday", "every", "week"}
    | {"weekday", "weekdays", "weekend", "weekends"}
)


@dataclass(slots=True)
class Opening:
    days: set[int]
    span: Span
    """Where the days are named."""
    hours: list[tuple[Clock, Clock]]
    closed: bool = False
    vague: bool = False
    """ "Weekdays" and "weekends" may or may not take in Friday."""


def read_days(text: str) -> list[Opening]:
    found = []
    for match in _DAYS.finditer(text):
        if match["first"]:
            first = _NUMBERS[match["first"][:3].lower()]
            length = (_NUMBERS[(match["last"] or match["first"])[:3].lower()] - first) % 7
            days = {(first + step) % 7 for step in range(length + 1)}
        else:
            days = set(range(5) if match["weekdays"] else (5, 6) if match["weekend"] else range(7))
        found.append(Opening(days, match.span(), [], vague=bool(match["weekdays"])))
    return found


def hour_ranges(reading: Reading) -> list[tuple[Clock, Clock]]:
    clocks = [value for value in reading.values if isinstance(value, Clock)]
    return [(a, b) for a, b in pairwise(clocks) if (a.range_end, b.range_end) == ("min", "max")]


def read_openings(reading: Reading) -> list[Opening]:
    """Days and hours alternate, in either order. Days named later override earlier ones."""
    if DAY_WORDS.isdisjoint(reading.words):
        return []
    text = reading.text
    named = read_days(text)
    events: list[tuple[int, Opening | tuple[Clock, Clock] | None]] = [(d.span[0], d) for d in named]
    events += [(hours[0].start, hours) for hours in hour_ranges(reading)]
    events += [(closed.start(), None) for closed in _CLOSED.finditer(text)]
    events.sort(key=lambda event: event[0])
    groups = [list(run) for _, run in groupby(events, lambda event: isinstance(event[1], Opening))]
    if len(groups) % 2 and groups and isinstance(groups[0][0][1], Opening):
        if len(groups) > 1 and groups[0][-1][1] and len(groups[0][-1][1].days) == 7:  # type: ignore[union-attr]
            groups = groups[1:]
    for one, other in zip(groups[::2], groups[1::2], strict=False):
        days, times = (one, other) if isinstance(one[0][1], Opening) else (other, one)
        openings = [event for _, event in days if isinstance(event, Opening)]
        if len(openings) > 1 and len(openings[0].days) == 7:
            openings = openings[1:]
        for opening in openings:
            opening.hours = [event for _, event in times if isinstance(event, tuple)]
            opening.closed = not opening.hours
    for earlier, later in ((a, b) for i, a in enumerate(named) for b in named[i + 1 : i + 8]):
        excepted = _EXCEPT.search(text, earlier.span[1], later.span[0])
        if later.days < earlier.days and (excepted or earlier.hours or later.closed):
            if excepted and later.hours == earlier.hours:
                later.hours = []
            earlier.days -= later.days
    return named
