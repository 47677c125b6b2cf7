"""Weekly hours do not hold on every day that the answer names.

Each day of "Monday to Saturday" or "daily" is compared with that day's own hours. An opening or
closing time is compared with that end of them.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._document.words import terms_of
from .._evidence.matches import Outcome
from .._evidence.timetable import Hours
from .._read.schedules import Opening, read_openings
from .._values.moments import WEEKDAYS, Clock, clock_agreement
from .opening_times import at_the_wrong_end
from .rule import Case, Example, Flag, Rule

_OPEN_WORDS = frozenset({"open", "opens", "operates", "operating", "hours", "operation"})


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    if case.matches and (flag := at_the_wrong_end(case, case.matches[0])):
        yield flag
        return
    openings = read_openings(statement.reading)
    if not openings or not (days := case.library.timetable.days):
        return
    varies = {"vary", "varying", "varies", "except", "most", "extended", "different"} & set(
        statement.reading.words
    )
    for opening in openings:
        before = statement.reading.words[: statement.reading.word_at(opening.span[0])][-5:]
        if opening.closed and len(opening.days) == 7:
            continue
        if not (opening.hours or opening.closed or _OPEN_WORDS.intersection(before)):
            continue
        if statement.passage.has_negation and not opening.hours:
            continue
        for day in sorted(opening.days - ({4} if opening.vague else set())):
            given = days.get(day, [])
            if not opening.closed and not any(each.ranges for each in given):
                is_unnamed = given or (len(days) >= 4 and not _is_mentioned(case, day))
                if is_unnamed and not {"except", "closed", "only"} & set(statement.reading.words):
                    passage = (given or days[min(days)])[0].passage
                    yield Flag(
                        opening.span,
                        f"The source gives no hours for {WEEKDAYS[day].title()}.",
                        passage,
                    )
                    return
            elif given and not any(_agrees(opening, each) for each in given):
                case.in_doubt = True
                if varies and len(opening.days) > 4:
                    continue
                span = (
                    (opening.hours[0][0].start, opening.hours[0][1].end)
                    if opening.hours
                    else opening.span
                )
                source = given[0].passage
                hours = source.text.text[given[0].ranges[0][0].start : given[0].ranges[0][1].end]
                yield Flag(span, f"On {WEEKDAYS[day].title()} the source has {hours}.", source)
                return
            elif given and opening.hours:
                case.confirmations.append(given[0].passage)
                case.accounted_for.update(terms_of([*_OPEN_WORDS, "close", WEEKDAYS[day]]))
                _settle(case, opening)


def _is_mentioned(case: Case, day: int) -> bool:
    """As in "late opening until 9 pm on Thursdays", which gives only one end of its hours."""
    holders = case.index.holding(terms_of([WEEKDAYS[day]]))[:8]
    return any(
        isinstance(value, Clock) and not value.range_end
        for each in holders
        for value in each.reading.values
    )


def _agrees(opening: Opening, given: Hours) -> bool:
    if opening.closed:
        return not given.ranges or given.ranges[0][0].minutes == given.ranges[0][1].minutes
    return not opening.hours or any(
        _same(ours, theirs) for ours in opening.hours for theirs in given.ranges
    )


def _same(ours: tuple[Clock, Clock], theirs: tuple[Clock, Clock]) -> bool:
    return all(clock_agreement(a, b) for a, b in zip(ours, theirs, strict=True))


def _settle(case: Case, opening: Opening) -> None:
    """Times that hold day by day need no other binding."""
    clocks = [clock for hours in opening.hours for clock in hours]
    for match in case.matches:
        if match.claim in clocks and match.backings:
            match.outcome = Outcome.BACKED


RULE = Rule(
    "wrong_hours",
    "conflict",
    "scope-inflation",
    __doc__,
    (
        Example(
            "Monday to Friday: 9:00-17:00\nSaturday: 9:00-13:00",
            "It is open from 9 am to 5 pm, Monday to Saturday.",
            "It is open from 9 am to 5 pm on weekdays.",
        ),
    ),
    check,
)
