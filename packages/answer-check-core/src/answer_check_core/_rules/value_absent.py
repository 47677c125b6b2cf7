"""A figure, date or time is in no source, and does not follow from them.

Figures in the question, the expected facts and the allowed list count as present. Small counts
such as "three reasons" are left alone, since writers count for themselves.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._evidence.matches import Outcome
from .rule import Case, Example, Flag, Rule


def check(case: Case) -> Iterator[Flag]:
    for match in case.with_outcome(Outcome.ABSENT):
        yield Flag((match.claim.start, match.claim.end), f"{match.written} is not in the sources.")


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
