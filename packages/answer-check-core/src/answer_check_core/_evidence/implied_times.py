"""Days and lengths of time that a range, a deadline or a timetable implies, and does not state."""

from __future__ import annotations

from itertools import pairwise

from .._document.words import term_set
from .._values.moments import WEEKDAYS, Date
from .._values.quantity import Quantity
from .._values.units import DAYS
from .index import SourceIndex
from .matches import Match

_LAST_DAY = ("until ", "through ", "till ", "to ", "by ")
_BEGINNING = ("from ", "on ", "starting ", "so ")
_ENDS = term_set("start end finish open close due")
_DAY_WORDS = frozenset({*WEEKDAYS, *(day[:3] for day in WEEKDAYS[:5])})


def is_implied_day(match: Match, claim: Date) -> bool:
    """It is the day after a last day, or is given as one day of a range."""
    statement = match.statement
    is_a_start = statement.text.endswith(_BEGINNING, 0, claim.start)
    is_an_end = len(statement.reading.values) > 1 or not _ENDS.isdisjoint(statement.terms)
    for passage in statement.nearest[:3]:
        dates = [each for each in passage.reading.values[:12] if isinstance(each, Date)]
        gaps = [_days_after(each, claim) for each in dates]
        for date, gap in zip(dates, gaps, strict=True):
            if gap == 1 and is_a_start and passage.text.text.endswith(_LAST_DAY, 0, date.start):
                return True
        for (first, after), (last, before) in pairwise(zip(dates, gaps, strict=True)):
            is_range = passage.text.text[first.end : last.start].strip() in ("-", "–", "to")
            if is_range and after > 0 > before and not is_an_end:
                return True
    return False


def _days_after(date: Date, claim: Date) -> int:
    year = date.year or claim.year or 2001
    theirs, ours = date.calendar_day(year), claim.calendar_day(year)
    return (ours - theirs).days if ours and theirs else 0


def sums_up_a_timetable(claim: Quantity, index: SourceIndex) -> bool:
    """ "Five days a week", where the sources name the days."""
    is_weekly = claim.period is not None and claim.period.name == "week"
    counts_days = claim.unit is DAYS and claim.spelled and claim.amount < 7 and not claim.bound
    return (is_weekly or counts_days) and len(_DAY_WORDS & index.words) > 1
