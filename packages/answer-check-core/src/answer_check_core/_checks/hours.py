"""What a statement says of a week's opening hours, against the sources' hours day by day."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .._align.index import SourceIndex
from .._passages.passage import Passage
from .._read.schedules import DAY_WORDS, Opening, hour_ranges, read_days, read_openings
from .._values.moments import WEEKDAYS, Clock, moment_agreement
from .signal import Case, Kind, Signal

_HOURS = Kind("hours", "wrong_hours", "reference")
_OPEN_WORDS = frozenset({"open", "opens", "operates", "operating", "hours", "operation"})


class _Hours(NamedTuple):
    passage: Passage
    ranges: list[tuple[Clock, Clock]]
    """Empty when closed."""


def check_hours(case: Case) -> Iterator[Signal]:
    statement = case.statement
    openings = read_openings(statement.reading)
    if not openings or not (days := statement.index.view(_timetable)):
        return
    words = statement.reading.words
    for opening in openings:
        before = words[: statement.reading.word_at(opening.span[0])][-5:]
        if not (opening.hours or opening.closed or _OPEN_WORDS.intersection(before)):
            continue
        named = sorted(opening.days - ({4} if opening.vague else set()))
        wrong = [day for day in named if not _holds(opening, days.get(day, []))]
        if not wrong:
            continue
        given = days.get(wrong[0], [])
        source = (given or days[min(days)])[0]
        features = {
            "wrong_days": len(wrong),
            "named_days": len(named),
            "known_days": len(days),
            "we_deny": statement.passage.may_deny,
            "source_is_cell": bool(source.passage.cell),
            "alike_fields": len(given),
        }
        day = WEEKDAYS[wrong[0]].title()
        detail = f"The source gives no hours for {day}."
        if given and source.ranges:
            hours = source.passage.text.text[source.ranges[0][0].start : source.ranges[0][1].end]
            detail = f"On {day} the source has {hours}."
        spans = [(opens.start, closes.end) for opens, closes in opening.hours]
        yield _HOURS.at([*spans, opening.span][0], detail, features, source.passage)


def _holds(opening: Opening, given: list[_Hours]) -> bool:
    ranges = [(a, b) for each in given for a, b in each.ranges]
    if opening.closed:
        return all(a.minutes == b.minutes for a, b in ranges)
    return any(
        not opening.hours
        or any(moment_agreement(a, c) and moment_agreement(b, d) for c, d in opening.hours)
        for a, b in ranges
    )


def _timetable(index: SourceIndex) -> dict[int, list[_Hours]]:
    """Empty unless the sources hold a week's hours. Fields outrank prose."""
    in_cells: dict[int, list[_Hours]] = {}
    in_prose: dict[int, list[_Hours]] = {}
    for passage in index.passages:
        labels = [each for each in passage.labels if not DAY_WORDS.isdisjoint(each.words)]
        if passage.cell and labels and (named := read_days(_with_capital_days(labels[-1].text))):
            ranges = hour_ranges(passage.reading)
            for day in named[0].days if ranges or passage.words == ["closed"] else ():
                in_cells.setdefault(day, []).append(_Hours(passage, ranges))
        elif not DAY_WORDS.isdisjoint(passage.words):
            for opening in read_openings(passage.reading):
                for day in opening.days if opening.hours or opening.closed else ():
                    in_prose.setdefault(day, []).append(_Hours(passage, opening.hours))
    days = in_cells or in_prose
    return days if len(days) >= (2 if in_cells else 3) else {}


def _with_capital_days(label: str) -> str:
    """Keys are often in lower case, where "sat" and "sun" would be read as plain words."""
    return re.sub(r"[a-z]+", lambda m: m[0].title() if m[0] in DAY_WORDS else m[0], label.lower())
