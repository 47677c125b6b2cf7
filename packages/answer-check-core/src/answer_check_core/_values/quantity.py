"""A figure with all that belongs to it, and the test of whether a source's figure backs it."""

from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from typing import Literal

from .._document.mapped import Span
from .units import COUNT, DEGREES, POUNDS, UNITS, Period, Unit

Bound = Literal["", "min", "max"]

_POUND_WEIGHT = UNITS["lb"]
_USUAL_SCALES = (3, 6, 9)
_HALF, _HUNDREDTH = Decimal("0.5"), Decimal("0.01")
_OTHER_MEANINGS = {("", 3): ("kelvin", "KB"), ("", 6): ("MB",), ("m", 0): ("minutes", "MB")}


class Agreement(IntEnum):
    NO = 0
    LOOSE = 1
    """Could be a fair way to put it: no alarm, and no confirmation."""
    YES = 2


@dataclass(slots=True, eq=False)
class Quantity:
    start: int
    end: int
    """From the sign or currency to the unit. Bound and period lie outside."""
    digits: Span
    written: Decimal
    """The number before any "million"."""
    step: Decimal
    """One in the last place written."""
    scale: int = 0
    unit: Unit = COUNT
    period: Period | None = None
    period_span: Span | None = None
    per: str = ""
    """Of a rate that is not by time: the dimension or the thing that it is for each of."""
    bound: Bound = ""
    bound_span: Span | None = None
    hedged: bool = False
    spelled: bool = False
    ordinal: bool = False
    noun: str = ""
    """The word that follows, which is usually the thing counted."""
    range_end: Bound = ""
    table_scale: int | None = 0
    """From a caption such as "in millions". None in a table that names no scale."""

    @property
    def kind(self) -> str:
        return self.unit.dimension

    @property
    def amount(self) -> Decimal:
        return self.written.scaleb(self.scale) if self.scale else self.written

    @property
    def full_amount(self) -> Decimal:
        return self.written.scaleb(self.scale or self.table_scale or 0)

    @property
    def base(self) -> Decimal:
        return self.unit.to_base(self.full_amount)

    @property
    def significant_digits(self) -> int:
        return len("".join(map(str, self.written.as_tuple().digits)).strip("0")) or 1

    @property
    def is_small_count(self) -> bool:
        """Such numbers are often the writer's own counting, and agree by chance."""
        small = abs(self.written) <= 12 and self.step == 1
        return small and self.unit is COUNT and not self.scale


def agreement(claim: Quantity, fact: Quantity) -> Agreement:
    """Whether the sizes agree. Signs, periods and bounds are judged apart."""
    if claim.unit is fact.unit and fact.table_scale == 0 == fact.scale:
        return closeness(claim, fact.written)
    best = Agreement.NO
    for amount, ceiling in readings(claim, fact):
        if fit := closeness(claim, amount):
            best = max(best, min(ceiling, fit))
    if claim.unit is fact.unit or claim.kind != fact.kind or claim.kind == "money":
        return best
    return _after_conversion(claim, fact, best)


def _after_conversion(claim: Quantity, fact: Quantity, as_rounded: Agreement) -> Agreement:
    if DEGREES in (claim.unit, fact.unit):
        return as_rounded
    gap, size = abs(claim.base - fact.base), abs(fact.base)
    if claim.kind == "time" and claim.step == 1 and not claim.hedged:
        # Thirty days are not quite a month, and a deadline may turn on it.
        as_rounded = as_rounded if gap * 1000 <= size else min(as_rounded, Agreement.LOOSE)
        return as_rounded or (Agreement.LOOSE if gap * 50 <= size else Agreement.NO)
    # Writers round what they convert, though not by tens, and a gigabyte may be 1,024 megabytes.
    leeway = size / (10 if claim.kind == "data" else 40)
    if claim.kind == "temperature":
        in_fives = claim.written % 5 == fact.written % 5 == 0
        leeway = max(Decimal("1.5"), size / 20) if in_fives else Decimal("0.85") * claim.step
    elif claim.kind != "data" and not (claim.unit.size / fact.unit.size).log10() % 1:
        leeway = Decimal(0)
    return as_rounded or (Agreement.LOOSE if gap <= leeway else Agreement.NO)


def readings(claim: Quantity, fact: Quantity) -> list[tuple[Decimal, Agreement]]:
    """The fact in the claim's unit, each way it can be meant, with how sure that way is."""
    amounts = [(fact.full_amount, Agreement.YES)]
    if not fact.scale and fact.table_scale != 0:
        if not claim.scale:
            # Without the scale that its table names, a figure may be copied or may be misread.
            is_dropped = fact.table_scale and claim.table_scale == 0 and (claim.kind or claim.noun)
            amounts.append((fact.written, Agreement.LOOSE if is_dropped else Agreement.YES))
        if fact.table_scale and claim.table_scale and not claim.scale:
            amounts.append((fact.full_amount.scaleb(-claim.table_scale), Agreement.YES))
        if fact.table_scale is None and (claim.scale or claim.amount > 99_999):
            sure = Agreement.YES if claim.significant_digits > 2 else Agreement.LOOSE
            amounts += [(fact.written.scaleb(s), sure) for s in (*_USUAL_SCALES, claim.scale)]
    elif fact.scale and not claim.scale and claim.written == fact.written and not claim.kind:
        amounts.append((fact.written, Agreement.LOOSE))
    ours, theirs = claim.unit, fact.unit
    if ours is theirs:
        return amounts
    ours, theirs = _weighed(ours, theirs), _weighed(theirs, ours)
    if ours.dimension == theirs.dimension and ours is not DEGREES and theirs is not DEGREES:
        if not ours.same_currency(theirs):
            return []
        return [(ours.from_base(theirs.to_base(amount)), sure) for amount, sure in amounts]
    if _is_short_for(claim, fact) or _is_short_for(fact, claim):
        return [(fact.written.scaleb(claim.scale), Agreement.YES)]
    if theirs is COUNT:
        if ours.dimension == "percent" and abs(fact.written) <= 10 and fact.step < 1:
            amounts.append((fact.written * 100, Agreement.YES))
        return amounts
    if ours is COUNT:
        if theirs.dimension == "percent" and claim.step < 1:
            amounts.append((fact.written / 100, Agreement.YES))
        return amounts
    pair = {ours.dimension, theirs.dimension}
    if pair == {"percent", "points"} and ours.size != theirs.size:
        # Basis points are hundredths of a per cent as much as of a point.
        return [(ours.from_base(theirs.to_base(amount)), sure) for amount, sure in amounts]
    return amounts if pair == {"temperature"} else []


def _weighed(unit: Unit, other: Unit) -> Unit:
    """ "Pounds" beside a weight are a weight."""
    return _POUND_WEIGHT if unit is POUNDS and other.dimension == "mass" else unit


def closeness(claim: Quantity, actual: Decimal) -> Agreement:
    """Whether the claim is `actual`, rounded or hedged as a careful writer might."""
    stated = claim.amount
    if claim.kind != "temperature":
        stated, actual = abs(stated), abs(actual)
    gap = abs(stated - actual)
    if not gap:
        return Agreement.YES
    if not actual or not actual.is_finite() or claim.ordinal:
        return Agreement.NO
    if claim.kind == "temperature" and gap <= claim.step * _HALF:
        return Agreement.YES  # Zero is no special point on these scales.
    share = gap / abs(actual)
    if share > _HALF:
        return Agreement.NO
    step = claim.step.scaleb(claim.scale)
    if gap > step and share > _HUNDREDTH and not claim.hedged:
        return Agreement.NO
    round_step = step if claim.step < 1 else Decimal(1).scaleb(_trailing_zeros(stated))
    if claim.hedged:
        if (gap <= round_step * _HALF and share <= Decimal("0.12")) or share <= Decimal("0.02"):
            return Agreement.YES
        rough = gap <= round_step and share <= Decimal("0.26")
        return Agreement.LOOSE if rough or share <= Decimal("0.05") else Agreement.NO
    if gap <= step * _HALF:
        if share <= Decimal("0.05"):
            return Agreement.YES
        coarse = claim.kind in ("percent", "points") or claim.step < 1
        return Agreement.LOOSE if coarse and share <= Decimal("0.2") else Agreement.NO
    cut_short = stated < actual and gap < step and share <= _HUNDREDTH
    rounded = gap <= round_step * _HALF and share <= _HUNDREDTH
    return Agreement.LOOSE if cut_short or rounded else Agreement.NO


def within_bound(claim: Quantity, fact: Quantity) -> Agreement:
    """ "More than 2,400" is a fair account of 2,418, and true but distant of 9,000."""
    best = Agreement.NO
    for actual, sure in readings(claim, fact) if claim.bound else ():
        stated, actual = abs(claim.amount), abs(actual)
        if actual > stated if claim.bound == "min" else actual < stated:
            step = max(claim.step.scaleb(claim.scale), Decimal(1).scaleb(_trailing_zeros(stated)))
            near = abs(actual - stated) <= min(step, stated * _HALF)
            best = max(best, sure if near else Agreement.LOOSE)
    return best


def _trailing_zeros(number: Decimal) -> int:
    exponent = number.normalize().as_tuple().exponent
    return exponent if isinstance(exponent, int) else 0


def _is_short_for(one: Quantity, other: Quantity) -> bool:
    """Whether the letter of "77K", "641M" or "5m" may be the other figure's unit."""
    meanings = _OTHER_MEANINGS.get((one.unit.name, one.scale), ())
    return other.unit.name in meanings and one.end == one.digits[1] + 1 and not other.scale
