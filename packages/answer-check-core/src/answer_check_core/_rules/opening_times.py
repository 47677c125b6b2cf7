"""One end of the opening hours, as in "it closes at 6 on Fridays"."""

from __future__ import annotations

import re

from .._evidence.matches import Match, Outcome
from .._passages.passage import Passage
from .._read.schedules import hour_ranges, read_days
from .._values.moments import Clock, clock_agreement
from .moment_style import restyled_clock
from .rule import Case, Flag

_END = re.compile(
    r"\b(?:(?P<opens>opens? (?:at|from))|(?:closes?|shuts?) at|open (?:un)?till?) $", re.IGNORECASE
)

_Range = tuple[Passage, tuple[Clock, Clock]]


def at_the_wrong_end(case: Case, match: Match) -> Flag | None:
    claim, text = match.claim, case.statement.text
    end = _END.search(text, max(0, claim.start - 16), claim.start)
    if not end or not isinstance(claim, Clock) or claim.range_end or len(case.matches) > 1:
        return None
    side = int(not end["opens"])
    ranges = _of_the_named_day(case) or _around_its_sources(match)
    if not ranges or case.statement.passage.may_deny or match.outcome is Outcome.IDLE:
        return None
    if any(clock_agreement(claim, hours[side]) for _, hours in ranges):
        return None
    source, hours = ranges[0]
    fix = restyled_clock(match.written, hours[side])
    stated = source.text.text[hours[0].start : hours[1].end]
    return Flag((claim.start, claim.end), f"The source has {stated}.", source, None, fix)


def _of_the_named_day(case: Case) -> list[_Range]:
    named = read_days(case.statement.text) or read_days(case.setting.question[:300])
    if len(named) != 1 or len(named[0].days) != 1:
        return []
    given = case.library.timetable.days.get(min(named[0].days), [])
    return [(each.passage, hours) for each in given for hours in each.ranges]


def _around_its_sources(match: Match) -> list[_Range]:
    """The ranges that hold the time, if the sources have it nowhere else."""
    found = [
        (fact.passage, hours)
        for fact in match.backings
        for hours in hour_ranges(fact.passage.reading)
        if fact.value in hours
    ]
    return found if len(found) == len(match.backings) else []
