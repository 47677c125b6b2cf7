"""Dates and times: what lies a period after another, and how long lies between two."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import combinations
from typing import NamedTuple

from .._passages.mentions import Mention
from .._values.moments import Clock, Date, date_agreement
from .._values.quantity import Quantity
from .._values.units import Unit
from .operands import Pool
from .terms import Term

_DAY = 24 * 60
_DAYS_IN = {"days": 1, "weeks": 7, "fortnights": 14}
_MONTHS_IN = {"months": 1, "quarters": 3, "years": 12, "decades": 120}
_MOST_MOMENTS = 7
_MOST_PERIODS = 8
_LONGEST_WORKING_SPAN = 400
_LEAP_YEAR = 2000


class _Offset(NamedTuple):
    weight: float
    shown: str
    days: int = 0
    months: int = 0
    minutes: int = 0
    working_days: int = 0
    mentions: tuple[Mention, ...] = ()


# Steps that writers take without a word: the next day, week, month or year.
_UNSTATED = (
    _Offset(0.3, "1 day", days=1),
    _Offset(0.06, "1 week", days=7),
    _Offset(0.15, "1 month", months=1),
    _Offset(0.15, "1 year", months=12),
    *(_Offset(0.03, f"{days} days", days=days) for days in range(2, 7)),
)


_Result = tuple[Term, Date | Clock]


def moments_from(claim: Date | Clock, pool: Pool) -> list[_Result]:
    """Each date or time that lies some period from another, likeliest first."""
    results = list(_dates(claim, pool) if isinstance(claim, Date) else _clocks(claim, pool))
    total = sum(term.weight for term, _ in results) + 0.5
    for term, _ in results:
        term.weight /= total
    return sorted(results, key=lambda each: -each[0].weight)


def _step(start: Mention, weight: float, offset: _Offset, name: str, template: str) -> Term:
    parts = (
        Term(0, start.family, 1, start.written, mentions=(start,)),
        Term(0, "time", 1, offset.shown, mentions=offset.mentions),
    )
    return Term(0, start.family, weight * offset.weight, template, parts, name)


def _likeliest(pool: Pool, kind: type[Date | Clock]) -> list[tuple[Mention, float]]:
    found: dict[str, tuple[Mention, float]] = {}
    for mention in sorted(pool, key=pool.__getitem__, reverse=True):
        if isinstance(mention.value, kind) and len(found) < _MOST_MOMENTS:
            key = f"{mention.key} {getattr(mention.value, 'year', 0)}"
            found.setdefault(key, (mention, pool[mention]))
    return list(found.values())


def _offsets(pool: Pool, *, in_minutes: bool) -> list[_Offset]:
    offsets: dict[tuple[int, ...], _Offset] = {}
    for mention in sorted(pool, key=pool.__getitem__, reverse=True):
        figure = mention.figure
        if not figure or not 0 < figure.amount < 5000:
            continue
        offset = _period(float(figure.amount), figure.unit, in_minutes=in_minutes)
        offset = offset._replace(weight=pool[mention], shown=mention.written, mentions=(mention,))
        if any(size := offset[2:6]) and len(offsets) < _MOST_PERIODS:
            offsets.setdefault(size, offset)
    return list(offsets.values())


def _period(count: float, unit: Unit, *, in_minutes: bool = False) -> _Offset:
    hours = count * float(unit.size) / 3600 if unit.dimension == "time" else 0
    if in_minutes:
        return _Offset(0, "", minutes=round(hours * 60) if hours < 48 else 0)
    if unit.name in _MONTHS_IN:
        return _Offset(0, "", months=round(count * _MONTHS_IN[unit.name]))
    if unit.name == "working days":
        return _Offset(0, "", working_days=min(round(count), _LONGEST_WORKING_SPAN))
    return _Offset(0, "", days=int(hours // 24))


def day_after(start: Date, count: float, unit: Unit) -> date | None:
    day = _day_of(start, _LEAP_YEAR)
    if not day or not 1000 < day.year < 9000 or abs(count) > _LONGEST_WORKING_SPAN * 100:
        return None
    return _moved(day, _period(abs(count), unit), 1 if count > 0 else -1)


def _day_of(value: Date, year: int) -> date | None:
    month = value.month or 3 * value.quarter or 1
    return Date(0, 0, value.year, month, value.day or 1).calendar_day(year)


def _year_among(pool: Pool) -> int:
    years = (each.value.year for each, _ in _likeliest(pool, Date) if isinstance(each.value, Date))
    return next(filter(None, years), _LEAP_YEAR)


def _dates(claim: Date, pool: Pool) -> Iterator[_Result]:
    offsets, year = [*_offsets(pool, in_minutes=False), *_UNSTATED], claim.year or _year_among(pool)
    for mention, weight in _likeliest(pool, Date):
        assert isinstance(mention.value, Date)
        start = _day_of(mention.value, year)
        if not start or not 1000 < start.year < 9000 or (claim.day and not mention.value.day):
            continue
        for offset in offsets if not date_agreement(claim, mention.value) else ():
            for sign, way, prior in ((1, "+", 1.0), (-1, "−", 0.5)):
                end = _moved(start, offset, sign)
                # A period may count its first day, or end on the eve of its anniversary.
                slips = ((0, 1.0), (-sign, 0.25), (sign, 0.08)) if offset.mentions else ((0, 1.0),)
                for slip, share in slips if claim.day else slips[:1]:
                    day = end + timedelta(slip)
                    template = f"{{}} {way} {{}}{('', ' + 1 day', ' − 1 day')[slip]}"
                    name = "inclusive" if slip else "later" if sign > 0 else "earlier"
                    term = _step(mention, weight * prior * share, offset, name, template)
                    yield term, Date(0, 0, day.year, day.month, day.day)


def _moved(day: date, offset: _Offset, sign: int) -> date:
    if offset.months:
        year, month = divmod(day.year * 12 + day.month - 1 + sign * min(offset.months, 9000), 12)
        following = date(year + (month == 11), (month + 1) % 12 + 1, 1)
        return date(year, month + 1, min(day.day, (following - timedelta(1)).day))
    left = offset.working_days
    while left:
        day += timedelta(sign)
        left -= day.weekday() < 5
    return day + timedelta(sign * min(offset.days, 99_999))


def _clocks(claim: Clock, pool: Pool) -> Iterator[_Result]:
    offsets = _offsets(pool, in_minutes=True)
    for a, b in combinations(offsets[:4], 2):
        weight, shown = a.weight * b.weight / 2, f"({a.shown} + {b.shown})"
        minutes, used = a.minutes + b.minutes, a.mentions + b.mentions
        offsets.append(_Offset(weight, shown, minutes=minutes, mentions=used))
    for mention, weight in _likeliest(pool, Clock):
        start = mention.value
        assert isinstance(start, Clock)
        for sign, name, template in ((1, "later", "{} + {}"), (-1, "earlier", "{} − {}")):
            for offset in offsets:
                value = Clock(
                    0, 0, (start.minutes + sign * offset.minutes) % _DAY, start.either_half
                )
                yield _step(mention, weight, offset, name, template), value


def spans(claim: Quantity, pool: Pool) -> Iterator[Term]:
    """The time between two moments: in the claim's unit, or else in those that rates are in."""
    is_time = claim.kind == "time"
    share, year = 1.0 if is_time or claim.noun in ("nights", "night") else 0.2, _year_among(pool)
    for kind in (Date, Clock):
        for (a, a_weight), (b, b_weight) in combinations(_likeliest(pool, kind)[:5], 2):
            weight = share * a_weight * b_weight * (2 if a.passage is b.passage else 1)
            for amount, unit, prior in _between(a, b, year, claim):
                shown = f"{unit} between {a.written} and {b.written}"
                term_kind = unit if is_time else "*"
                yield Term(amount, term_kind, weight * prior, shown, (), "span", (a, b))


def _between(
    a: Mention, b: Mention, year: int, claim: Quantity
) -> Iterator[tuple[float, str, float]]:
    unit = claim.unit.name if claim.kind == "time" else ""
    if isinstance(a.value, Clock) and isinstance(b.value, Clock):
        minutes = abs(a.value.minutes - b.value.minutes)
        size = float(claim.unit.size) / 60 if unit else 60
        if size < _DAY:
            yield minutes / size, unit or "hours", 1.0
            yield (_DAY - minutes) / size, unit or "hours", 0.15
        return
    assert isinstance(a.value, Date) and isinstance(b.value, Date)
    first, last = _day_of(a.value, b.value.year or year), _day_of(b.value, a.value.year or year)
    if not first or not last:
        return
    first, last = sorted((first, last))
    days = (last - first).days
    months = (last.year - first.year) * 12 + last.month - first.month - (last.day < first.day)
    if unit.startswith(("working", "business", "days")) and days < _LONGEST_WORKING_SPAN:
        working = sum((first + timedelta(n + 1)).weekday() < 5 for n in range(days))
        prior = 0.1 if unit == "days" else 0.7
        yield from ((working + extra, unit, prior) for extra in (0, 1))
    if a.value.day and b.value.day and unit in ("", *_DAYS_IN):
        size = _DAYS_IN.get(unit, 1)
        yield days / size, unit or "days", 1.0
        yield (days + 1) // size, unit or "days", 0.4
    if unit in _MONTHS_IN or not unit:
        unit = unit or ("years" if a.value.is_year or months > 36 else "months")
        yield months // _MONTHS_IN[unit], unit, 0.7
        yield days / 30.44 / _MONTHS_IN[unit], unit, 0.5
