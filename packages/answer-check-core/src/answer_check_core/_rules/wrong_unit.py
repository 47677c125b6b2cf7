"""The number is right, but its unit, currency, scale or period is not.

5 g is not 5 mg, $750 is not €750, per month is not per year, and working days are not days.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._evidence.binding import agrees
from .._evidence.matches import Outcome
from .._values.quantity import Quantity
from .._values.units import PERIOD_ADVERBS, SCALES
from .restyling import described, fix_from_fact
from .rule import Case, Example, Flag, Rule

_ADVERBS = {period.name: adverb for adverb, period in reversed(PERIOD_ADVERBS.items())}


def check(case: Case) -> Iterator[Flag]:
    text = case.statement.text
    for match in case.with_outcome(Outcome.MISMEASURED):
        claim, fact = match.claim, match.rival
        assert fact and isinstance(claim, Quantity) and isinstance(fact.value, Quantity)
        span, fix, period = (claim.start, claim.end), fix_from_fact(match, fact), fact.value.period
        stated = match.written
        if agrees(claim, fact.value) and claim.period_span and period:
            span, stated = (
                claim.period_span,
                text[min(claim.start, claim.period_span[0]) : max(claim.end, claim.period_span[1])],
            )
            link, space, last = text[slice(*span)].rpartition(" ")
            if last.startswith("/"):
                fix = f"/{period.name}"
            elif not space:
                fix = _ADVERBS.get(period.name, f"per {period.name}")
            else:
                article = "an" if period.name == "hour" else "a"
                fix = f"{article if link in ('a', 'an') else link} {period.name}"
        elif agrees(claim, fact.value) and claim.per:
            found = re.compile(re.escape(claim.per), re.IGNORECASE).search(text, claim.end)
            per = fact.value.per or (period.name if period else "")
            span, fix = (found.span(), per) if found else (span, "")
            stated += f" per {claim.per}"
        yield Flag.against(
            fact, span, f"The source says {described(fact)}, not {stated}.", fix, True
        )
    yield from _scale_left_off(case)


def _scale_left_off(case: Case) -> Iterator[Flag]:
    """A cell "in thousands" given as plain dollars, in an answer that never mentions a scale."""
    for match in case.with_outcome(Outcome.BACKED):
        claim, fact = match.claim, match.backings[0]
        theirs = fact.value
        if not isinstance(claim, Quantity) or not isinstance(theirs, Quantity) or match.is_operand:
            continue
        is_unscaled = (
            claim.kind == "money" and not claim.scale and abs(claim.written) == abs(theirs.written)
        )
        if (
            is_unscaled
            and theirs.table_scale
            and not theirs.scale
            and claim.step == 1
            and not case.setting.names_a_scale
        ):
            scale = next(word for word, power in SCALES.items() if power == theirs.table_scale)
            detail = f"The source says {described(fact)}, not {match.written}."
            yield Flag.against(
                fact, (claim.start, claim.end), detail, f"{match.written} {scale}", False
            )


RULE = Rule(
    "wrong_unit",
    "conflict",
    "unit-confusion",
    __doc__,
    (
        Example(
            "The starting dose is 5 mg.",
            "The starting dose is 5 g.",
            "The starting dose is 0.005 g.",
            "5 mg",
        ),
        Example(
            "Overdue sums bear interest at 1.5% per month.",
            "Interest on overdue sums is 1.5% per year.",
            "Interest on overdue sums is 1.5% a month.",
            "per month",
        ),
    ),
    check,
)
