"""How well one fact fits a claim: in its value, in what it is said of, and in its period."""

from __future__ import annotations

import re
from decimal import Decimal
from math import fsum

from .._document.words import listed_terms
from .._passages.passage import Fact
from .._read.attachment import Weights
from .._read.reading import Value
from .._values.moments import Clock, Date, clock_agreement, date_agreement, period_axis
from .._values.quantity import Agreement, Quantity, agreement, within_bound
from .._values.units import COUNT

_COMPARING = re.compile(
    r"(?:from(?: the)?|compare[ds] (?:to|with)|versus|vs\.|from an? (?:\w+ ){1,2}of) $"
)
_ITEM_NUMBER = re.compile(r"(?:Item|Step|Point) \d\d?: ")
AXES = ("row", "column")


def agrees(claim: Value, fact: Value) -> Agreement:
    if isinstance(claim, Quantity):
        if not isinstance(fact, Quantity):
            return Agreement.NO
        verdict = agreement(claim, fact)
        is_open_ended = claim.bound and not fact.bound and claim.kind == fact.kind
        if is_open_ended and claim.bound == "min" and _falls_short(claim, fact):
            return Agreement.NO
        if (
            is_open_ended
            and verdict is not Agreement.YES
            and within_bound(claim, fact) is Agreement.YES
        ):
            return Agreement.YES if claim.significant_digits > 1 else Agreement.LOOSE
        return verdict
    if isinstance(claim, Date):
        return date_agreement(claim, fact) if isinstance(fact, Date) else Agreement.NO
    return clock_agreement(claim, fact) if isinstance(fact, Clock) else Agreement.NO


def _falls_short(claim: Quantity, fact: Quantity) -> bool:
    """ "Over $50" is no rounding of $49.95."""
    is_comparable = claim.unit is fact.unit and fact.table_scale == 0 and claim.scale == fact.scale
    return is_comparable and not claim.hedged and 0 < fact.written < claim.written


def could_replace(claim: Value, fact: Fact) -> bool:
    """Whether a fact is the same sort of thing as the claim."""
    theirs, cell = fact.value, fact.passage.cell
    if isinstance(claim, Date) and isinstance(theirs, Date):
        finest = next(part for part in ("day", "month", "quarter", "year") if getattr(claim, part))
        return bool(getattr(theirs, finest))
    if not isinstance(claim, Quantity) or not isinstance(theirs, Quantity):
        return claim.kind == theirs.kind
    if claim.ordinal != theirs.ordinal or (
        theirs.spelled and theirs.hedged and theirs.kind == "percent" and not claim.spelled
    ):
        return False
    if (
        not claim.kind
        and claim.noun
        and claim.step == 1 > theirs.step
        and not (theirs.scale or claim.scale)
        and (not cell or (claim.noun.endswith("s") and _is_priced(fact)))
    ):
        return False
    if claim.kind == theirs.kind:
        if claim.noun.isalpha() and claim.noun != "old" and _is_an_aside(fact):
            return False
        if theirs.start < 10 and not cell and _ITEM_NUMBER.match(fact.passage.text.text):
            return False
        if theirs.spelled and theirs.written == 1 and not (theirs.kind or theirs.noun):
            return False  # "One at the gates" counts nothing.
        return (
            bool(cell or claim.kind)
            or not theirs.is_small_count
            or theirs.start > 0
            or theirs.spelled
            or (claim.noun == theirs.noun != "" and not claim.is_small_count)
        )
    if {claim.kind, theirs.kind} == {"time", "workdays"}:
        return True
    if not cell or cell.is_length or claim.kind == "multiple":
        return False
    if theirs.unit is COUNT:
        if theirs.table_scale and claim.kind in ("time", "points"):
            return False
        is_share = theirs.step < 1 and abs(theirs.written) <= 1
        return not theirs.noun and (claim.kind != "percent" or is_share)
    return (
        claim.unit is COUNT
        and not claim.noun
        and not claim.spelled
        and theirs.kind not in ("percent", "frequency")
    )


def _is_priced(fact: Fact) -> bool:
    return "cost" in fact.weights and getattr(fact.value, "step", 1) < Decimal("0.1")


def _is_an_aside(fact: Fact) -> bool:
    """The age in "Ann Lee, 52, said" counts nothing."""
    text, value = fact.passage.text.text, fact.value
    is_enclosed = text.endswith(", ", 0, value.start) and text.startswith(", ", value.end)
    return is_enclosed and any(name.end + 2 == value.start for name in fact.passage.names[:12])


def affinity(claim: Weights, fact: Fact) -> float:
    """How much of what the claim is said of, the fact is said of too."""
    weights, weak = fact.weights, listed_terms("weak")
    shared = claim.keys() & weights.keys()
    score = fsum([claim[term] * weights[term] * (0.2 if term in weak else 1.0) for term in shared])
    for label in fact.passage.labels if fact.passage.cell else ():
        if label.role in AXES and not shared.isdisjoint(label.terms):
            # Of two rows that share a word, the one that is named whole is meant.
            score += 0.5 * coverage(claim, label.terms) ** 2
    return round(score, 3)


def coverage(claim: Weights, terms: frozenset[str]) -> float:
    named = [min(1.0, 1.5 * claim[term]) for term in terms if term in claim]
    return fsum(named) / len(terms) if named else 0.0


def in_other_period(claim: Weights, fact: Fact, axis: str) -> bool:
    ours = {term for term, weight in claim.items() if weight >= 0.5 and period_axis(term) == axis}
    theirs = {t for t, weight in fact.weights.items() if weight >= 0.8 and period_axis(t) == axis}
    if axis == "year" and _ends_early_in_the_year(fact):
        theirs |= {str(int(year) - 1) for year in theirs}
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _ends_early_in_the_year(fact: Fact) -> bool:
    """A fiscal year that ends in January or February is often named for the year before."""
    cell, weights = fact.passage.cell, fact.weights
    is_early = "@month 1" in weights or "@month 2" in weights
    return (
        is_early
        and cell is not None
        and cell.key is not None
        and any(term.startswith("@day") for term in cell.key.terms)
    )


def may_be_in_fiscal_year(claim: Weights, fact: Fact) -> bool:
    """The claim gives no day that would settle which year is meant."""
    if not _ends_early_in_the_year(fact) or any(
        t.startswith("@day") and w > 0.5 for t, w in claim.items()
    ):
        return False
    return not in_other_period(claim, fact, "year")


def is_of_another_period(claim: Weights, fact: Fact) -> bool:
    axes = {period_axis(term) for term in claim if term[0] in "12@"} - {"", "@day"}
    return any(in_other_period(claim, fact, axis) for axis in axes)


def is_compared(text: str, value: Value) -> bool:
    return _COMPARING.search(text, max(0, value.start - 40), value.start) is not None


def is_baseline(fact: Fact) -> bool:
    """As in "up from $4": it shares the words of the figure that it is compared with."""
    passage = fact.passage
    return len(passage.facts) > 1 and is_compared(passage.text.text, fact.value)


def are_both_ceilings(claim: Quantity, fact: Fact) -> bool:
    """The claim is an upper limit, and prose gives the fact as a maximum."""
    return claim.bound == "max" and not fact.passage.cell and fact.weights.get("maximum", 0) >= 0.8


def are_aligned(one: Fact, other: Fact) -> bool:
    """Two cells of one row, or of one column."""
    ours, theirs = one.passage.cell, other.passage.cell
    return bool(ours and theirs and (ours.row is theirs.row or ours.column is theirs.column))
