"""A calculated figure does not follow from its operands.

Working that the answer shows is recomputed. Where none is shown, sums, differences, products,
ratios, averages, percent changes and date offsets are tried on the figures that the sentence or
the question points to, and on no others.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._evidence.matches import Outcome
from .restyling import fix_from_value
from .rule import Case, Example, Flag, Rule


def check(case: Case) -> Iterator[Flag]:
    for match in case.with_outcome(Outcome.MISCALCULATED):
        assert match.expected
        fix = fix_from_value(match, match.expected)
        detail = f"{match.working} gives {fix}, not {match.written}."
        passage = match.operands[0].passage if match.operands else None
        yield Flag(
            (match.claim.start, match.claim.end), detail, passage, None, fix, match.rival_is_sure
        )


RULE = Rule(
    "wrong_arithmetic",
    "conflict",
    "quantity-distortion",
    __doc__,
    (
        Example(
            "Filters cost $7.99 each. The order has 3 filters.",
            "Filters: 3 × $7.99 = $24.97",
            "Filters: 3 × $7.99 = $23.97",
            "$23.97",
        ),
        Example(
            "| | 2024 | 2023 |\n|---|---|---|\n| Sales | 500 | 400 |\n| Costs | 310 | 290 |",
            "Sales grew 31% from 2023 to 2024.",
            "Sales grew 25% from 2023 to 2024.",
            "25%",
        ),
    ),
    check,
)
