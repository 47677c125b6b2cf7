"""The calculations that answers make, each giving the results that could be a claim's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise
from statistics import fmean

from .._values.quantity import Quantity
from .._values.units import PERCENT, PERIODS, POINTS, Unit
from .operands import Operand

_MOST_SHOWN = 8


@dataclass(slots=True)
class Result:
    size: float
    """In the base unit of `like`, or of `unit` if that is given."""
    operation: str
    pattern: str
    operands: Sequence[Operand]
    like: Quantity
    unit: Unit | None = None
    is_best: bool = True
    """Its operands are the ones most plainly meant."""

    @property
    def figure(self) -> Quantity:
        size, like = Decimal(f"{self.size:.12g}"), self.like
        if self.unit:
            return Quantity(0, 0, (0, 0), size, Decimal(0), unit=self.unit)
        written = like.unit.from_base(size).scaleb(-(like.scale or like.table_scale or 0))
        return replace(like, written=written, step=Decimal(0), bound="")

    @property
    def working(self) -> str:
        texts = [operand.text for operand in self.operands]
        is_short = len(texts) <= _MOST_SHOWN
        listed = " + ".join(texts) if is_short else f"the sum of {len(texts)} figures"
        return self.pattern.format(*texts, all=listed, count=len(texts))

    def as_operand(self) -> Operand:
        return Operand(self.like, self.size, f"({self.working})")


def addable(a: Operand, b: Operand) -> bool:
    if a.kind == b.kind:
        return a.figure.unit.same_currency(b.figure.unit)
    if a.kind and b.kind:
        return False
    bare, other = (b, a) if a.kind else (a, b)
    may_be_money = other.kind == "money" and not (bare.figure.noun or bare.figure.is_small_count)
    return bare.is_cell or may_be_money


def of_pair(claim: Quantity, a: Operand, b: Operand, allowed: frozenset[str]) -> Iterator[Result]:
    if not allowed or not a.size or not b.size or not addable(a, b):
        return
    if a.when > b.when > ():
        a, b = b, a
    like = a.figure if a.kind else b.figure
    is_share = claim.kind in ("percent", "points")
    # A table's bare numbers may be percentages.
    if not is_share or like.kind == "percent" or (not like.kind and like.table_scale != 0):
        yield from _sums(a, b, like, allowed, is_best=not is_share or like.kind == "percent")
    if claim.kind == "points" and not like.kind and max(abs(a.size), abs(b.size)) <= 1:
        yield Result(100 * (b.size - a.size), "difference", "{1} − {0}", (a, b), like, POINTS)
    if claim.kind in ("percent", "multiple", "") and not claim.scale:
        yield from _quotients(claim, a, b, like, allowed)


def _sums(
    a: Operand, b: Operand, like: Quantity, allowed: frozenset[str], *, is_best: bool
) -> Iterator[Result]:
    pair = (a, b)
    if "difference" in allowed:
        yield Result(b.size - a.size, "difference", "{1} − {0}", pair, like, None, is_best)
        if a.size * b.size < 0:
            yield Result(
                abs(b.size) - abs(a.size), "difference", "|{1}| − |{0}|", pair, like, None, False
            )
    if "sum" in allowed:
        yield Result(a.size + b.size, "sum", "{0} + {1}", pair, like, None, is_best)
    if "mean" in allowed:
        yield Result((a.size + b.size) / 2, "mean", "({0} + {1}) / 2", pair, like, None, is_best)


def _quotients(
    claim: Quantity, a: Operand, b: Operand, like: Quantity, allowed: frozenset[str]
) -> Iterator[Result]:
    pair, (x, y) = (a, b), _on_one_scale(a, b)
    is_percent = claim.kind == "percent"
    unit, times = (PERCENT, 100) if is_percent else (claim.unit, 1)
    is_dated = () < a.when < b.when
    if not x or not y:
        return
    is_a_count = not claim.kind and claim.step >= 1
    if "difference" in allowed and claim.kind != "multiple" and not is_a_count:
        forwards, backwards = times * (y - x) / abs(x), times * (x - y) / abs(y)
        said = ("rise" in allowed) - ("fall" in allowed) if x > 0 < y and not is_dated else 0
        if said * forwards >= 0:
            yield Result(forwards, "difference", "({1} − {0}) / {0}", pair, like, unit, is_percent)
        # Dividing by the later figure is a common slip, unless the earlier one is being described.
        if (not is_dated or "either way" in allowed) and said * backwards >= 0:
            is_best = is_percent and not is_dated
            yield Result(backwards, "difference", "({0} − {1}) / {1}", pair, like, unit, is_best)
    years = b.when[0] - a.when[0] if is_dated else 0
    if "growth" in allowed and years > 1 and y / x > 0 and (is_percent or abs(claim.written) < 1):
        pattern = f"({{1}} / {{0}})^(1/{years}) − 1"
        yield Result(times * ((y / x) ** (1 / years) - 1), "growth", pattern, pair, like, unit)
    if "ratio" in allowed or (is_percent and "difference" not in allowed):
        yield Result(times * x / y, "ratio", "{0} / {1}", pair, like, unit)
        yield Result(times * y / x, "ratio", "{1} / {0}", pair, like, unit)
        if is_percent and not is_dated and x > 0 < y and x != y and not (a.is_cell or b.is_cell):
            yield Result(100 * x / (x + y), "ratio", "{0} / ({0} + {1})", pair, like, unit, False)
            yield Result(100 * y / (x + y), "ratio", "{1} / ({0} + {1})", pair, like, unit, False)


def _on_one_scale(a: Operand, b: Operand) -> tuple[float, float]:
    """A table that names no scale is taken to share that of the figure beside it."""
    one_is_unknown = (a.figure.table_scale is None) != (b.figure.table_scale is None)
    if one_is_unknown and (a.figure.scale or b.figure.scale):
        return float(a.figure.written), float(b.figure.written)
    return a.size, b.size


def products(claim: Quantity, a: Operand, b: Operand) -> Iterator[Result]:
    for amount, factor in ((a, b), (b, a)):
        is_right_kind = amount.kind == claim.kind or (not amount.kind and amount.is_cell)
        if not is_right_kind or not factor.size or (amount.size == 1 and not amount.kind):
            continue
        like, pair = amount.figure, (amount, factor)
        if factor.kind == "percent" != amount.kind:
            part = amount.size * factor.size / 100
            yield Result(part, "product", "{1} of {0}", pair, like)
            yield Result(amount.size + part, "product", "{0} + {1}", pair, like)
            yield Result(amount.size - part, "product", "{0} − {1}", pair, like)
        elif like.per and like.per == factor.figure.unit.name and factor.kind == amount.kind:
            size = amount.size * float(factor.figure.full_amount)  # 5 mg/kg at 32 kg
            yield Result(size, "product", "{0} × {1}", pair, like)
        elif factor.kind == "time" and like.period:
            periods = factor.size / float(like.period.seconds)
            yield Result(amount.size * periods, "product", "{0} × {1}", pair, like)
        elif factor.kind not in ("money", amount.kind or "money"):
            times = float(factor.figure.full_amount)
            if times not in (0, 1):
                sharing = "product" if claim.per or claim.period else "ratio"
                yield Result(amount.size * times, "product", "{0} × {1}", pair, like)
                yield Result(amount.size / times, sharing, "{0} / {1}", pair, like)


def in_proportion(claim: Quantity, a: Operand, b: Operand, wanted: Operand) -> Iterator[Result]:
    """If 5 ml holds 100 mg, 10 ml holds 200 mg."""
    for amount, base in ((a, b), (b, a)):
        if (
            amount.kind == claim.kind
            and base.kind == wanted.kind
            and base.size not in (0, wanted.size)
        ):
            size, operands = amount.size * wanted.size / base.size, (amount, wanted, base)
            yield Result(size, "steps", "{0} × {1} / {2}", operands, amount.figure, None, False)


def over_period(claim: Quantity, rate: Operand) -> Iterator[Result]:
    """A monthly rate as a yearly one, and the like."""
    given, wanted = rate.figure.period, claim.period or PERIODS["year"]
    if not given or rate.kind != claim.kind or given == wanted:
        return
    times = float(wanted.seconds / given.seconds)
    whole = round(times if times > 1 else 1 / times)
    size, pattern = (rate.size * whole, "×") if times > 1 else (rate.size / whole, "/")
    operation = "product" if claim.period else "rate"
    yield Result(size, operation, f"{{0}} {pattern} {whole}", [rate], rate.figure)


def of_series(claim: Quantity, run: list[Operand], allowed: frozenset[str]) -> Iterator[Result]:
    like, total = run[0].figure, sum(operand.size for operand in run)
    if claim.kind != "percent" or like.kind in ("percent", ""):
        if "sum" in allowed:
            yield Result(total, "sum", "{all}", run, like)
        if "mean" in allowed:
            yield Result(total / len(run), "mean", "({all}) / {count}", run, like)
    elif "ratio" in allowed and total:
        for position, part in enumerate(run[:_MOST_SHOWN]):
            pattern = f"{{{position}}} / ({{all}})"
            yield Result(100 * part.size / total, "ratio", pattern, run, like, PERCENT, False)
    if {"mean", "difference"} <= allowed and len(run) > 2 and all(x.when and x.size for x in run):
        ordered = sorted(run, key=lambda operand: operand.when)
        steps = list(pairwise(each.size for each in ordered))
        pattern = "the mean change across {count} periods"
        if claim.kind == "percent":
            change = 100 * fmean((b - a) / abs(a) for a, b in steps)
            yield Result(change, "mean", pattern, ordered, like, PERCENT)
        yield Result(fmean(b - a for a, b in steps), "mean", pattern, ordered, like)
