"""The sources give another value for the same thing.

The figure, date or time is nowhere in the sources, and a passage about the same thing gives a
different one. Rounding, hedges and exact unit conversions are not differences.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._evidence.matches import Outcome
from .restyling import described, fix_from_fact
from .rule import Case, Example, Flag, Rule


def check(case: Case) -> Iterator[Flag]:
    for match in case.with_outcome(Outcome.CONTRADICTED):
        assert match.rival
        detail = f"The source says {described(match.rival)}, not {match.written}."
        fix = fix_from_fact(match, match.rival) if match.rival_is_sure else None
        span = (match.claim.start, match.claim.end)
        yield Flag.against(match.rival, span, detail, fix, match.rival_score >= 1.2)


RULE = Rule(
    "wrong_value",
    "conflict",
    "quantity-distortion",
    __doc__,
    (
        Example(
            "The Pro plan costs $20 a month.",
            "Pro costs $25 a month.",
            "Pro costs twenty dollars a month.",
            "$20",
        ),
        Example(
            "Revenue was 1,446.7 million.",
            "Revenue was about 1.9 billion.",
            "Revenue was about 1.45 billion.",
        ),
    ),
    check,
)
