"""Once all else is settled: whether a figure follows from others that the answer has established.

Writers put their working in words, in any order and over several sentences. This confirms nothing,
and only withholds an alarm.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, permutations, product, zip_longest

from .._values.quantity import Quantity
from .calculation import follows_from
from .effort import Effort
from .matches import IN_QUESTION, USABLE, Match, Outcome

_SHARES = ("percent", "points")
_DAYS_IN_A_YEAR = 365
_MOST_BEFORE, _MOST_AFTER, _MOST_LATER = 8, 3, 40


def look_again(matches: list[Match], effort: Effort) -> None:
    for position, match in enumerate(matches[:_MOST_BEFORE]):
        is_open = match.outcome in IN_QUESTION and not match.is_operand
        if is_open and _is_worked_out_later(match, matches[position + 1 :][:_MOST_LATER], effort):
            match.outcome, match.working = Outcome.OPEN, ""
    for position, match in enumerate(matches):
        if effort.calculations <= 0:
            return
        if match.outcome not in IN_QUESTION or not isinstance(match.claim, Quantity):
            continue
        if not _is_plainly_wrong(match, matches[max(0, position - 2) : position + 3]):
            figures = _figures_around(position, matches)
            effort.calculations -= len(figures) ** 2
            if _follows_from_own(match.claim, figures):
                match.outcome, match.working, match.is_usable = Outcome.OPEN, "", True


def _is_worked_out_later(match: Match, later: list[Match], effort: Effort) -> bool:
    """An opening figure may follow from results that the answer only then works out."""
    later = [each for each in later if each.outcome in USABLE]
    results = [each for each in later if each.working]
    if len(results) == 1:
        # One result may be set against a figure that is only looked up.
        results += [m for m in later if isinstance(m.claim, Quantity) and not m.working][:2]
    return follows_from(match, results, effort)


def _is_plainly_wrong(match: Match, near: list[Match]) -> bool:
    """A source contradicts it in the same words, or its own sentence has what it comes from."""
    if not match.working:
        return match.rival_is_sure and match.rival_score >= 6
    own = [each.backings[0] for each in near if each.statement is match.statement and each.backings]
    is_a_change = match.claim.kind == "percent" and "−" in match.working
    return match.is_shown or (is_a_change and sum(fact in own for fact in match.operands) == 2)


def _figures_around(position: int, matches: list[Match]) -> list[Quantity]:
    before = matches[max(0, position - _MOST_BEFORE) : position][::-1]
    after = matches[position + 1 : position + 1 + _MOST_AFTER]
    near = (each for pair in zip_longest(before, after) for each in pair if each)
    # An operand is never explained by the result that it gives.
    usable = (each for each in near if each.can_be_built_on and each is not matches[position].feeds)
    return [each.claim for each in usable if isinstance(each.claim, Quantity)]


def _follows_from_own(claim: Quantity, figures: list[Quantity]) -> bool:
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
