"""Searches for up to three operations that give a figure, and for the likeliest that misses it."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from math import inf
from operator import attrgetter

from .._document.lazy import lazy
from .._values.quantity import Quantity
from .terms import (
    ANY,
    MONEY,
    OPERATIONS,
    PERCENT,
    Operation,
    Term,
    amount_of,
    fits,
    result_kind,
)

_AMOUNT, _WEIGHT = attrgetter("amount"), attrgetter("weight")
_MOST_PAIRED = 10
_MOST_CHAINED = 16
_MOST_MATCHES = 3
_MOST_KEPT = 5
_STANDS_OUT = 0.1
"""A fit's weight, times the number of figures that might as well have been written."""
_TOGETHER = 3.0
_CUED = 4.0
_FURTHER_STEP = 2.0
"""A chain's terms are few of very many, which their weights alone would punish too much."""
_MISS_REACH = 1.7


@dataclass(frozen=True, slots=True)
class Target:
    """The amounts that a figure may have been rounded from."""

    low: float
    high: float
    kind: str
    slots: float
    """How many figures as round as this one lie near it."""
    factor: float = 1.0
    """What the figure was multiplied by, to be in the operands' scale."""

    @classmethod
    def of(cls, figure: Quantity, kind: str) -> Target:
        amount = amount_of(figure)
        step = amount * float(figure.step / abs(figure.written))
        digits = abs(figure.written).normalize().as_tuple()
        round_step = max(
            step, amount / int("".join(map(str, digits.digits))) if figure.step >= 1 else 0
        )
        below = above = step * 0.5001
        if figure.hedged or figure.bound:
            below = above = max(below, min(round_step / 2, amount * 0.06), amount * 0.01)
            below, above = (
                below * (1 + (figure.bound == "max")),
                above * (1 + (figure.bound == "min")),
            )
        elif kind == MONEY and step * 100 > amount and not figure.scale:
            below = above = min(below, amount * 0.02)
        return cls(
            amount - below, amount + above, kind, amount / max(below + above, round_step / 2)
        )

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def scaled(self, power: int) -> Target:
        factor = 10.0**power
        return replace(self, low=self.low * factor, high=self.high * factor, factor=factor)


class Search:
    """Over one claim's operands, whose weights sum to 1."""

    def __init__(self, terms: Sequence[Term], cues: Mapping[str, float]) -> None:
        self.by_weight = sorted(terms, key=_WEIGHT, reverse=True)
        self.singles = sorted(terms, key=_AMOUNT)
        self.priors = {op: op.prior * (_CUED if op.cue in cues else 1) for op in OPERATIONS}
        halfway = OPERATIONS[2]
        self.priors[halfway] = 1.0 if halfway.cue in cues else 0.0
        if all(term.kind != PERCENT for term in terms):
            self.priors |= {op: 0.0 for op in OPERATIONS if op.family == "percentage"}

    @lazy
    def pairs(self) -> list[Term]:
        """Every operation on two of the likeliest operands, in order of amount."""
        stated = [term for term in self.by_weight if not term.name][:_MOST_PAIRED]
        likely, found = stated + [term for term in self.by_weight if term.name][:2], []
        for i, a in enumerate(likely):
            for j, b in enumerate(likely):
                for op in _operations_on(a.kind, b.kind) if i != j else ():
                    if (op.left or i < j) and (term := self._joined(op, a, b)):
                        found.append(term)
        return sorted(found, key=_AMOUNT)

    def _joined(self, op: Operation, a: Term, b: Term) -> Term | None:
        amount, prior = op.apply(a.amount, b.amount), self.priors[op]
        if not prior or not 1e-9 < amount < 1e18 or amount == a.amount or amount == b.amount:
            return None
        if (kind := result_kind(op.family, a.kind, b.kind)) is None:
            return None
        weight = prior * a.weight * b.weight * (1 if op.left else 2)
        if a.parts or b.parts:
            weight *= _FURTHER_STEP
        elif not a.lines.isdisjoint(b.lines):
            weight *= _TOGETHER
        return Term(amount, kind, weight, op.template, (a, b), name=op.name)

    def fits(self, target: Target, most_steps: int) -> list[Term]:
        """The likeliest few. Longer chains are tried only while no shorter one stands out."""
        found = [
            term
            for term in self.singles
            if term.name
            and target.low <= term.amount <= target.high
            and fits(term.kind, target.kind)
        ]
        found += self._solved(target, self.by_weight, self.singles, both_ways=False)
        found = _likeliest(found, _MOST_KEPT)
        for steps in range(2, most_steps + 1):
            if found and found[0].weight * target.slots >= _STANDS_OUT:
                break
            known = _likeliest(self.by_weight if steps == 2 else self.pairs, _MOST_CHAINED)
            found += _likeliest(
                self._solved(target, known, self.pairs, both_ways=True), _MOST_KEPT - steps
            )
            found.sort(key=_WEIGHT, reverse=True)
        return found

    def _solved(
        self, target: Target, known: Sequence[Term], unknown: list[Term], *, both_ways: bool
    ) -> list[Term]:
        """For each known operand and operation, looks up the other operand that it would need."""
        amounts, found = [*map(_AMOUNT, unknown), inf], []
        low, high = max(target.low, 1e-12), target.high
        for op in filter(self.priors.get, _operations_giving(target.kind)):
            ways = [op.right, op.left] if both_ways and op.left else [op.right]
            for is_left, solve in enumerate(ways):
                for term in known:
                    first, last = solve(low, term.amount), solve(high, term.amount)
                    if first > last:
                        first, last = last, first
                    if first <= 0 or amounts[at := bisect_left(amounts, first)] > last:
                        continue
                    matches = unknown[at : bisect_right(amounts, last)]
                    for other in _likeliest(matches, _MOST_MATCHES):
                        is_undone = op.family == "like" and term in other.parts
                        if other is not term and not is_undone:
                            joined = self._joined(
                                op, *((other, term) if is_left else (term, other))
                            )
                            if joined and fits(joined.kind, target.kind):
                                found.append(joined)
        return found

    def misses(self, target: Target, taken: Sequence[float]) -> list[Term]:
        """The likeliest few results near the target, other than the amounts that are `taken`."""
        low, high = target.low / _MISS_REACH, target.high * _MISS_REACH
        near = [
            term
            for term in [*(each for each in self.singles if each.name), *self.pairs]
            if low < term.amount < high and not target.low <= term.amount <= target.high
            if fits(term.kind, target.kind)
        ]
        likely = _likeliest(near, 3 * _MOST_KEPT)
        return [t for t in likely if all(abs(t.amount - a) > a / 500 for a in taken)][
            : _MOST_KEPT + 3
        ]


def _likeliest(terms: Sequence[Term], most: int) -> list[Term]:
    return sorted(terms, key=_WEIGHT, reverse=True)[:most]


def result_of(term: Term, claim: Quantity, target: Target) -> Quantity:
    """In the claim's own unit."""
    size = claim.unit.size if claim.kind in (MONEY, "points") else 1
    amount = Decimal(f"{term.amount / target.factor:.10g}") / size
    scale = 0 if claim.scale else claim.table_scale or 0
    return replace(claim, written=amount.scaleb(-scale).copy_sign(claim.written), scale=0)


@lru_cache(1024)
def _operations_on(left: str, right: str) -> list[Operation]:
    return [op for op in OPERATIONS if result_kind(op.family, left, right) is not None]


@lru_cache(256)
def _operations_giving(kind: str) -> list[Operation]:
    return [op for op in OPERATIONS if op.family != "share" or kind in (PERCENT, ANY)]
