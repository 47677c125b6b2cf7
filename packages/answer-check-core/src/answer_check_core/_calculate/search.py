"""Searches for up to three operations that give a figure, and for the likeliest that misses it."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from itertools import permutations
from math import inf
from operator import attrgetter
from typing import NamedTuple

from .._document.lazy import lazy
from .._values.quantity import Quantity
from .terms import ANY, MONEY, OPERATIONS, PERCENT, Operation, Term, amount_of, fits, result_kind

_AMOUNT, _WEIGHT = attrgetter("amount"), attrgetter("weight")
_MOST_PAIRED = 10
_MOST_CHAINED = 12
_MOST_MATCHES = 3
_MOST_KEPT = 4
_STANDS_OUT = 0.1
"""A fit's weight, times the number of figures that might as well have been written."""
_TOGETHER = 3.0
_CUED = 4.0
_FURTHER_STEP = 2.0
"""A chain's terms are few of very many, which their weights alone would punish too much."""
_MISS_REACH = 1.7
_NEGLIGIBLE = 1e-4


class Target(NamedTuple):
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
        digits = int("".join(map(str, figure.written.normalize().as_tuple().digits)))
        round_step = max(step, amount / digits if figure.step >= 1 else 0)
        leeway = step * 0.5001
        if figure.hedged or figure.bound:
            leeway = max(leeway, min(round_step / 2, amount * 0.06), amount * 0.01)
        elif kind == MONEY and step * 100 > amount and not figure.scale:
            leeway = min(leeway, amount * 0.02)
        below, above = (leeway * (1 + (figure.bound == side)) for side in ("max", "min"))
        slots = amount / max(below + above, round_step / 2)
        return cls(amount - below, amount + above, kind, slots)

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def scaled(self, power: int) -> Target:
        factor = 10.0**power
        return self._replace(low=self.low * factor, high=self.high * factor, factor=factor)


class Search:
    """Over one claim's operands, whose weights sum to 1."""

    def __init__(self, terms: Sequence[Term], cues: Mapping[str, float]) -> None:
        self.by_weight = sorted(terms, key=_WEIGHT, reverse=True)
        self.singles = sorted(terms, key=_AMOUNT)
        self.priors = {
            op: op.prior * (1 if op.left else 2) * (_CUED if op.cue in cues else 1)
            for op in OPERATIONS
            if (op.name != "halfway" or op.cue in cues)
            and (op.family != "percentage" or any(term.kind == PERCENT for term in terms))
        }

    @lazy
    def pairs(self) -> list[Term]:
        """Every operation on two of the likeliest operands, in order of amount."""
        stated = [term for term in self.by_weight if not term.name][:_MOST_PAIRED]
        likely, priors = stated + [term for term in self.by_weight if term.name][:2], self.priors
        found = [
            Term(amount, kind, weight * priors[op], op.template, (a, b), op.name)
            for (i, a), (j, b) in permutations(enumerate(likely), 2)
            if (weight := _weight_of(a, b)) > _NEGLIGIBLE
            for op, kind in _operations_on(a.kind, b.kind)
            if op in priors and (op.left or i < j)
            if 1e-9 < (amount := op.apply(a.amount, b.amount)) < 1e18
            if a.amount != amount != b.amount
        ]
        return sorted(found, key=_AMOUNT)

    def _joined(self, op: Operation, a: Term, b: Term) -> Term | None:
        kind, amount = result_kind(op.family, a.kind, b.kind), op.apply(a.amount, b.amount)
        if kind is None or amount < 1e-9 or amount in (a.amount, b.amount):
            return None
        return Term(amount, kind, self.priors[op] * _weight_of(a, b), op.template, (a, b), op.name)

    def fits(self, target: Target, most_steps: int) -> list[Term]:
        """The likeliest few. Longer chains are tried only while no shorter one stands out."""
        results = [term for term in self.singles if term.name and fits(term.kind, target.kind)]
        found = [term for term in results if target.low <= term.amount <= target.high]
        found += self._solved(target, self.by_weight[: 2 * _MOST_CHAINED], self.singles)
        found = _likeliest(found, _MOST_KEPT)
        for steps in range(2, most_steps + 1):
            if found and found[0].weight * target.slots >= _STANDS_OUT:
                break
            known = _likeliest(self.by_weight if steps == 2 else self.pairs, _MOST_CHAINED)
            found += _likeliest(self._solved(target, known, self.pairs), _MOST_KEPT + 1 - steps)
            found.sort(key=_WEIGHT, reverse=True)
        return found

    def _solved(self, target: Target, known: Sequence[Term], unknown: list[Term]) -> list[Term]:
        """For each known operand and operation, looks up the other operand that it would need."""
        amounts, found = [*map(_AMOUNT, unknown), inf], []
        low, high, both_ways = max(target.low, 1e-12), target.high, unknown is not self.singles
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
                        is_undone |= bool(term.parts) and set(term.parts) == set(other.parts)
                        joined = self._joined(op, *((other, term) if is_left else (term, other)))
                        if joined and fits(joined.kind, target.kind) and other is not term:
                            found += [joined] * (not is_undone)
        return found

    def misses(self, target: Target, taken: Sequence[float], most_steps: int) -> list[Term]:
        """The likeliest few results near the target, other than the amounts that are `taken`."""
        low, high = target.low / _MISS_REACH, target.high * _MISS_REACH
        results = [each for each in self.singles if each.name]
        near = [
            term
            for term in (results + self.pairs if most_steps > 1 else results)
            if low < term.amount < high and not target.low <= term.amount <= target.high
            if fits(term.kind, target.kind)
        ]
        likely = _likeliest(near, 3 * _MOST_KEPT)
        free = [t for t in likely if all(abs(t.amount - a) > a / 500 for a in taken)]
        return free[: _MOST_KEPT + 1]


def _weight_of(a: Term, b: Term) -> float:
    if a.parts or b.parts:
        return a.weight * b.weight * _FURTHER_STEP
    return a.weight * b.weight * (1 if a.lines.isdisjoint(b.lines) else _TOGETHER)


def _likeliest(terms: Sequence[Term], most: int) -> list[Term]:
    return sorted(terms, key=_WEIGHT, reverse=True)[:most]


def result_of(term: Term, claim: Quantity, target: Target) -> Quantity:
    """In the claim's own unit."""
    size = claim.unit.size if claim.kind in (MONEY, "points") else 1
    amount = Decimal(f"{term.amount / target.factor:.10g}") / size
    scale = 0 if claim.scale else claim.table_scale or 0
    return replace(claim, written=amount.scaleb(-scale).copy_sign(claim.written), scale=0)


@lru_cache(1024)
def _operations_on(left: str, right: str) -> list[tuple[Operation, str]]:
    kinds = ((op, result_kind(op.family, left, right)) for op in OPERATIONS)
    return [(op, kind) for op, kind in kinds if kind is not None]


@lru_cache(256)
def _operations_giving(kind: str) -> list[Operation]:
    return [op for op in OPERATIONS if op.family != "share" or kind in (PERCENT, ANY)]
