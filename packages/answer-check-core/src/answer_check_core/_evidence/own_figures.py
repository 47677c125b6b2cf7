"""Whether a figure follows from others that the answer has established around it.

Writers put their working in words, in any order and over several sentences. This confirms nothing,
and only withholds an alarm.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, permutations, product

from .._values.quantity import Quantity

_SHARES = ("percent", "points")
_DAYS_IN_A_YEAR = 365


def follows_from_own(claim: Quantity, figures: list[Quantity]) -> bool:
    """The figures are those nearest to the claim, nearest first."""
    stated, tolerance = abs(float(claim.written)), float(claim.step) / 2
    digits = len(claim.written.as_tuple().digits) if claim.step < 1 else claim.significant_digits
    if digits < 2 or claim.spelled:
        return False
    # The fewer digits it has, the sooner some calculation fits it by chance.
    figures = figures[: 2 * min(digits, 4)]
    if claim.kind in ("money", "") and digits > 2:
        sums = (abs(each) for each in _sums(claim, figures))
        if any(abs(each - stated) <= 2 * tolerance * (claim.step < 1) + 1e-9 for each in sums):
            return True
    return any(abs(abs(each) - stated) <= tolerance * 1.001 for each in _ratios(claim, figures))


def _sums(claim: Quantity, figures: list[Quantity]) -> Iterator[float]:
    sizes = [
        float(each.amount.scaleb(-claim.scale) if each.scale else each.written)
        for each in figures
        if each.kind in ("money", "") and not each.is_small_count
    ]
    for count in (2, 3):
        for first, *rest in combinations(sizes, count):
            for signs in product((1, -1), repeat=count - 1):
                yield first + sum(sign * size for sign, size in zip(signs, rest, strict=True))


def _ratios(claim: Quantity, figures: list[Quantity]) -> Iterator[float]:
    amounts = [each for each in figures if each.kind not in _SHARES and each.written]
    if claim.kind in _SHARES or claim.noun.startswith("point"):
        shares = [float(each.base) for each in figures if each.kind == "percent"]
        size = float(claim.unit.size)
        yield from ((a - b) / size for a, b in combinations(shares, 2))
    if claim.unit.name == "days":
        yield from (_DAYS_IN_A_YEAR / float(each.written) for each in amounts)
    if claim.scale or (claim.step >= 1 and claim.kind not in _SHARES):
        return
    whole = 100 if claim.kind in _SHARES or claim.unit.size < 1 else 1
    for a, b in permutations(amounts, 2):
        quotient = float(a.amount / b.amount if a.scale and b.scale else a.written / b.written)
        yield whole * quotient
        if claim.kind == "percent":
            yield whole * (quotient - 1)
