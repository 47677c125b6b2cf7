"""A figure is put in another year or quarter than the source's.

The source gives that very figure for the same thing in one period only, and the sentence names a
different one. Where the source has a figure for the named period, that is `wrong_binding`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._document.words import listed_terms
from .._evidence.binding import in_other_period
from .._evidence.matches import Match, Outcome
from .._values.moments import Date, period_axis
from .._values.quantity import Quantity
from .moment_style import restyled_date
from .rule import Case, Example, Flag, Rule

_ANOTHER_PHRASE = re.compile(r"\b(?:than|compared|versus)\b|, and | to [a-z]+ (?:in|by) $")


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    dates = [value for value in statement.reading.values if isinstance(value, Date)]
    if len(dates) != 1 or dates[0].day:
        return
    date = dates[0]
    for match in case.with_outcome(Outcome.OPEN):
        between = statement.text[match.claim.end : date.start]
        if _ANOTHER_PHRASE.search(between):
            continue
        if _is_of_same_thing(match) and (theirs := _other_period(match, date)):
            fact, written = match.backings[0], statement.text[date.start : date.end]
            fix = restyled_date(date, written, theirs)
            detail = f"The source gives {fact.written} for {fix}, not {written}."
            yield Flag.against(fact, (date.start, date.end), detail, fix, False)
            return


def _is_of_same_thing(match: Match) -> bool:
    claim = match.claim
    if not match.backings or match.working or match.is_operand or not isinstance(claim, Quantity):
        return False
    own = {term for term, weight in match.weights.items() if weight >= 0.8 and term[0].isalpha()}
    own -= listed_terms("filler")
    shared = len(own & match.backings[0].weights.keys())
    is_telling = claim.significant_digits > 1 and not claim.is_small_count
    return is_telling and shared * 2 >= len(own) > 0


def _other_period(match: Match, date: Date) -> Date | None:
    named = {term: match.weights.get(term, 0) for term in date.terms()}
    for axis in ("year", "@quarter"):
        if all(in_other_period(named, fact, axis) for fact in match.backings):
            weights = match.backings[0].weights
            year, quarter, *_ = match.backings[0].when or (0, 0)
            is_sole = sum(period_axis(term) == axis for term in weights) == 1
            if is_sole and (year or quarter):
                return Date(0, 0, year, quarter=quarter or date.quarter, month=date.month)
    return None


RULE = Rule(
    "wrong_period",
    "conflict",
    "temporal-state-error",
    __doc__,
    (
        Example(
            "Exports reached 4,120 tonnes in 2023. The port was enlarged in 2024.",
            "Exports reached 4,120 tonnes in 2024.",
            "In 2023, exports were 4,120 tonnes.",
            "2023",
        ),
    ),
    check,
)
