"""In strict mode, prose that no rule could decide and whose `risk` is high.

The score rests on how many of the sentence's words and word pairs the sources lack. It is a guess,
so the rule never runs by default.
"""

from __future__ import annotations

from collections.abc import Iterator

from .risk import risk_of, strict_threshold
from .rule import Case, Example, Flag, Rule


def check(case: Case) -> Iterator[Flag]:
    if risk_of(case) >= strict_threshold(case):
        yield Flag(
            (0, len(case.statement.text)),
            "Much of this is not in the sources. Reread it against them.",
        )


RULE = Rule(
    "high_risk",
    "risk",
    "inferred-relationship",
    __doc__,
    (
        Example(
            "The trial enrolled adults with chronic heart failure.",
            "A wealthy donor secretly financed lavish holidays for several prominent regulators.",
            "Adults with chronic heart failure were enrolled in the trial.",
        ),
    ),
    check,
)
