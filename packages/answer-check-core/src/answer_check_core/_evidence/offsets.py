"""Works out dates, times and durations from those that the text points to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from itertools import combinations, product

from .._read.reading import Value
from .._values.moments import Clock, Date, clock_agreement, date_agreement
from .._values.quantity import Agreement, Quantity, agreement
from .._values.units import DAYS, UNITS

Known = tuple[Value, str]
"""A value and how it is written."""

_COUNTED = (DAYS, UNITS["month"])
"""A stretch of these may be counted with both of its ends."""
_LONGEST_DAYS = 200 * 366


@dataclass(slots=True)
class Offset:
    value: Value
    working: str
    fit: Agreement = Agreement.NO


def derive_offset(claim: Value, known: Sequence[Known]) -> Offset | None:
    """The calculation that gives the claim, or else the only one that comes near it."""
    near = []
    for offset in _offsets(claim, known):
        value = offset.value
        if isinstance(claim, Date) and isinstance(value, Date):
            offset.fit = date_agreement(claim, value)
            ours, theirs = (
                claim.calendar_day(value.year or 2001),
                value.calendar_day(claim.year or 2001),
            )
            gap = abs((ours - theirs).days) if ours and theirs else _LONGEST_DAYS
            # A period may be counted from its first day or from the day after.
            offset.fit = offset.fit or (Agreement.LOOSE if gap <= 1 else Agreement.NO)
            near += [offset] if gap <= 62 else []
        elif isinstance(claim, Clock) and isinstance(value, Clock):
            offset.fit = clock_agreement(claim, value)
        elif isinstance(claim, Quantity) and isinstance(value, Quantity):
            inclusive = claim.unit is value.unit in _COUNTED and claim.amount == value.amount + 1
            offset.fit = Agreement.LOOSE if inclusive else agreement(claim, value)
        if offset.fit:
            return offset
    return near[0] if len(near) == 1 else None


def _offsets(claim: Value, known: Sequence[Known]) -> Iterator[Offset]:
    if isinstance(claim, Quantity):
        for (a, a_text), (b, b_text) in combinations(known, 2):
            if length := between(a, b):
                yield Offset(length, f"from {a_text} to {b_text}")
                if isinstance(a, Clock) and isinstance(b, Clock) and b.minutes < a.minutes - 720:
                    overnight = replace(length, written=1440 - length.written)
                    yield Offset(overnight, f"from {a_text} to {b_text}")
        return
    starts = [item for item in known if item[0].kind == claim.kind]
    lengths = [
        (v, text) for v, text in known if isinstance(v, Quantity) and v.kind in ("time", "workdays")
    ]
    for (start, start_text), (length, length_text), sign in product(starts, lengths, (1, -1)):
        if end := moved(start, length, sign):
            yield Offset(end, f"{start_text} {'+' if sign > 0 else '−'} {length_text}")


def between(a: Value, b: Value) -> Quantity | None:
    size, unit = 0, DAYS
    if isinstance(a, Clock) and isinstance(b, Clock):
        size, unit = abs(a.minutes - b.minutes), UNITS["minute"]
    elif isinstance(a, Date) and isinstance(b, Date):
        first, second = a.calendar_day(b.year or 2001), b.calendar_day(a.year or 2001)
        if first and second:
            size = abs((second - first).days)
        elif a.year and b.year and a.month and b.month:
            size, unit = abs(12 * (a.year - b.year) + a.month - b.month), UNITS["month"]
        elif a.year and b.year:
            size, unit = abs(a.year - b.year), UNITS["year"]
    return Quantity(0, 0, (0, 0), Decimal(size), Decimal(0), unit=unit) if size else None


def moved(start: Value, length: Quantity, sign: int) -> Value | None:
    days = length.amount if length.kind == "workdays" else length.base / DAYS.size
    if not 0 < days < _LONGEST_DAYS:
        return None
    if isinstance(start, Clock):
        return (
            Clock(
                0,
                0,
                (start.minutes + sign * int(days * 1440 + Decimal("0.5"))) % 1440,
                start.either_half,
            )
            if days < 1
            else None
        )
    if not isinstance(start, Date) or days < 1:
        return None
    if length.unit.size >= UNITS["month"].size:
        months = (
            12 * (start.year or 2001)
            + max(start.month, 1)
            - 1
            + sign * int(length.base / UNITS["month"].size)
        )
        return Date(
            0,
            0,
            months // 12 if start.year else 0,
            months % 12 + 1 if start.month else 0,
            start.day,
        )
    if not (day := start.calendar_day()):
        return None
    day = (
        _after_workdays(day, int(days), sign)
        if length.kind == "workdays"
        else day + timedelta(sign * int(days))
    )
    return Date(0, 0, day.year if start.year else 0, day.month, day.day)


def _after_workdays(day: date, count: int, sign: int) -> date:
    weeks, rest = divmod(count - 1, 5)
    day += timedelta(sign * 7 * weeks)
    for _ in range(rest + 1):
        day += timedelta(sign)
        while day.weekday() > 4:
            day += timedelta(sign)
    return day
