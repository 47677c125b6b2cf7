"""A figure, date or time is in no source, and does not follow from them.

Figures in the question, the expected facts and the allowed list count as present. Small counts
such as "three reasons" are left alone, since writers count for themselves.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._evidence.matches import Match, Outcome
from .._values.moments import Date, period_axis
from .rule import Case, Example, Flag, Rule


def check(case: Case) -> Iterator[Flag]:
    for match in case.with_outcome(Outcome.ABSENT):
        yield Flag((match.claim.start, match.claim.end), f"{match.written} is not in the sources.")
    for match in case.with_outcome(Outcome.BACKED):
        if _adds_a_year(case, match):
            detail = f"The sources give this date, but never the year of {match.written}."
            yield Flag.against(
                match.backings[0], (match.claim.start, match.claim.end), detail, None, False
            )


def _adds_a_year(case: Case, match: Match) -> bool:
    """A date that has no year backs one in any year that the sources or the question know of."""
    claim = match.claim
    if not isinstance(claim, Date) or not claim.year or not match.backings or match.working:
        return False
    if any(getattr(fact.value, "year", 0) for fact in match.backings):
        return False
    words = case.index.words | case.setting.given_words
    years = [word for word in words if period_axis(word) == "year"]
    return bool(years) and str(claim.year) not in years


RULE = Rule(
    "value_absent",
    "absent",
    "quantity-fabrication",
    __doc__,
    (
        Example(
            "The clinic opened in 2019.", "It has treated 40,000 patients.", "It opened in 2019."
        ),
    ),
    check,
)
