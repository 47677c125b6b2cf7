"""Works out a figure that no source states, from operands that the text points to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations, pairwise, product
from math import inf, isfinite, log10
from statistics import fmean

from .._data import word_set
from .._text.words import terms_of
from .._values.quantity import Agreement, Quantity, agreement, closeness, readings
from .._values.units import COUNT, PERCENT, PERIODS, POINTS, Unit
from .operands import Operand, Pointed

_CUES = {
    name: word_set(f"{name}_cues")
    for name in ("sum", "difference", "mean", "ratio", "faint", "growth")
}
_ALL_OPERATIONS = frozenset({"sum", "difference", "mean", "ratio"})
_PAIRS_BY_DIGITS = {1: 4, 2: 6}
_MONEY_OR_BARE = {"", "money"}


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
        listed = " + ".join(texts) if len(texts) <= 8 else f"the sum of {len(texts)} figures"
        return self.pattern.format(*texts, all=listed, count=len(texts))


@dataclass(slots=True)
class Derivation:
    fit: Agreement
    result: Result | None
    """What gives the claim; or, when nothing does, what it was most likely meant to be."""
    is_sole: bool = False


def cued_operations(words: list[str], claim: Quantity) -> frozenset[str]:
    cued = {name for name, cues in _CUES.items() if not cues.isdisjoint(words)}
    is_telling = claim.significant_digits > 2 or claim.kind == "percent"
    moves = not {"increas", "decreas"}.isdisjoint(terms_of(words))
    if moves or claim.kind == "points" or ("faint" in cued and is_telling):
        cued.add("difference")
    return frozenset(cued - {"faint"})


def derive(
    claim: Quantity,
    cues: frozenset[str],
    stated: list[Operand],
    earlier: list[Operand],
    pointed: Pointed,
) -> Derivation:
    """`stated` are the sentence's and question's figures, `earlier` the rest of the answer's."""
    precise = claim.significant_digits > 2
    allowed = cues or (_ALL_OPERATIONS if precise else frozenset())
    if claim.kind == "percent" and cues & {"ratio", "sum"}:
        allowed |= {"ratio"}
    meant: list[Result] = []
    loose: Result | None = None
    target = _leading_digits(float(claim.written))
    for result in _results(claim, allowed, stated, earlier, pointed):
        if not isfinite(result.size) or not result.size:
            continue
        fit = _fit(claim, target, result)
        if fit is Agreement.YES and result.is_best:
            return Derivation(fit, result)
        if fit:
            loose = loose or result
        elif result.is_best and (result.operation in cues or result.operation == "product"):
            meant.append(result)
    if loose:
        return Derivation(Agreement.LOOSE, loose)
    near = sorted((distance(claim, result.figure), n) for n, result in enumerate(meant))
    near = [(gap, n) for gap, n in near if gap < 0.3]
    sizes = {round(gap, 6) for gap, _ in near}
    return Derivation(Agreement.NO, meant[near[0][1]] if near else None, len(sizes) == 1)


def distance(claim: Quantity, other: Quantity) -> float:
    """How far apart two figures are, in powers of ten."""
    stated = abs(float(claim.amount))
    sizes = (abs(float(amount)) for amount, _ in readings(claim, other))
    return min((abs(log10(size / stated)) for size in sizes if size and stated), default=inf)


def _leading_digits(size: float) -> float:
    return log10(abs(size)) % 1 if size else 0.0


def _fit(claim: Quantity, target: float, result: Result) -> Agreement:
    if claim.unit.size == 1 or claim.kind in ("money", "points"):
        gap = abs(
            _leading_digits(
                result.size
                / float(result.like.unit.size if not claim.kind and not result.unit else 1)
            )
            - target
        )
        if 0.14 < gap < 0.86:
            return Agreement.NO
    figure = result.figure
    if (
        figure.table_scale is None
        and claim.scale
        and not figure.scale
        and closeness(claim, figure.written.scaleb(claim.scale))
    ):
        figure = replace(figure, table_scale=claim.scale)
    if claim.kind == "percent" and figure.unit is COUNT and result.unit is None:
        figure = replace(figure, step=Decimal(1))
    if claim.kind == "points" and figure.kind in ("percent", ""):
        figure = replace(figure, unit=POINTS)
    fit = agreement(claim, figure)
    # Among many candidates one will be roughly right, so only an honest rounding counts.
    return fit if fit is Agreement.YES or (claim.hedged and result.is_best) else Agreement.NO


def _results(
    claim: Quantity,
    allowed: frozenset[str],
    stated: list[Operand],
    earlier: list[Operand],
    pointed: Pointed,
) -> Iterator[Result]:
    for a, b in combinations(stated, 2):
        yield from _of_pair(claim, a, b, _ALL_OPERATIONS - ({"mean"} - allowed))
        yield from _products(claim, a, b)
    alike = [each for each in stated if each.figure.kind == claim.kind]
    if len(alike) > 2:
        yield from _of_series(claim, alike, allowed | {"sum"})
    yield from _from_stated_and_sources(claim, allowed, stated, earlier, pointed)
    yield from _in_proportion(claim, stated, pointed)
    for a, b in (
        pointed.unlike_pairs
        if allowed & {"mean", "ratio", "sum"} or claim.significant_digits > 2
        else ()
    ):
        for result in _products(claim, a, b):
            wanted = allowed & ({"sum"} if "×" in result.pattern else {"mean", "ratio"})
            is_one_row = a.fact is not None and a.fact.passage.cell is not None
            result.is_best = claim.significant_digits > 2 or (is_one_row and bool(wanted))
            result.operation = min(wanted, default="steps") if is_one_row else "steps"
            yield result
    if not allowed:
        return
    for a, b in product(earlier[:2], pointed.singles[:3]):
        yield from _ranked(_of_pair(claim, a, b, allowed), claim.significant_digits > 2)
    # The fewer digits a claim has, the likelier some pair fits it by chance.
    for a, b, is_best in pointed.pairs[: _PAIRS_BY_DIGITS.get(claim.significant_digits)]:
        yield from _ranked(_of_pair(claim, a, b, allowed), is_best)
        if a.fact and b.fact and a.figure.kind != b.figure.kind:
            yield from _ranked(_products(claim, a, b), False)
    for run, is_best in pointed.series:
        yield from _ranked(_of_series(claim, run, allowed), is_best)
    yield from _ranked(_across_series(claim, [run for run, _ in pointed.series], allowed), False)
    for a, b in (*combinations(earlier, 2), *product(stated, earlier)):
        yield from _ranked(
            _of_pair(claim, a, b, allowed), claim.significant_digits > 2 and len(earlier) < 3
        )
    alike = [each for each in earlier if each.figure.kind == claim.kind]
    for length in range(3, len(alike) + 1):
        yield from _ranked(_of_series(claim, alike[:length], allowed), False)


def _ranked(results: Iterator[Result], is_best: bool) -> Iterator[Result]:
    for result in results:
        result.is_best = result.is_best and is_best
        yield result


def _from_stated_and_sources(
    claim: Quantity,
    allowed: frozenset[str],
    stated: list[Operand],
    earlier: list[Operand],
    pointed: Pointed,
) -> Iterator[Result]:
    """A quantity at a source's rate, and that with one more figure added or taken away."""
    known = [*pointed.singles, *earlier[:3]]
    steps: list[Result] = []
    for operand in (*stated, *known[:3], *earlier[:1]):
        steps += _over_period(claim, operand)
        if claim.kind == operand.figure.kind == "percent" and "difference" in allowed:
            yield Result(
                100 - operand.size,
                "difference",
                "100% − {}",
                [operand],
                operand.figure,
                is_best=False,
            )
    for a, b in product(stated, known):
        steps += _ranked(_products(claim, a, b), b in known[:2])
        yield from _ranked(
            _of_pair(claim, a, b, allowed), b is known[0] and claim.significant_digits > 1
        )
    for a, b in combinations(known[:4] + earlier[:2], 2):
        kinds = (a.figure.kind, b.figure.kind)
        if "percent" in kinds or ("frequency" in kinds and claim.period):
            steps += _ranked(_products(claim, a, b), "frequency" in kinds)
    for a, b in combinations(stated, 2):
        steps += _products(claim, a, b)
    yield from steps
    if claim.significant_digits < 2:
        return
    for step in steps[:12]:
        first = Operand(step.figure, step.size, f"({step.working})")
        others = [each for each in (*stated, *known) if _addable(first, each)]
        for other in others[:6]:
            for result in _of_pair(claim, first, other, frozenset({"sum", "difference"})):
                result.is_best, result.operation = claim.significant_digits > 2, "steps"
                yield result
        for count in stated:
            if count not in step.operands:
                yield from _ranked(_products(claim, first, count), False)


def _addable(a: Operand, b: Operand) -> bool:
    kinds = {a.figure.kind, b.figure.kind}
    bare = a if not a.figure.kind else b
    in_cell = bare.fact is not None and bare.fact.passage.cell is not None
    if len(kinds) == 1:
        return a.figure.unit.same_currency(b.figure.unit)
    return "" in kinds and (
        in_cell
        or (kinds == _MONEY_OR_BARE and not bare.figure.noun and not bare.figure.is_small_count)
    )


def _of_pair(claim: Quantity, a: Operand, b: Operand, allowed: frozenset[str]) -> Iterator[Result]:
    if not _addable(a, b):
        return
    if a.when > b.when > ():
        a, b = b, a
    like = a.figure if a.figure.kind else b.figure
    pair, signs_differ = (a, b), a.size * b.size < 0
    x, y = _on_one_scale(a, b)
    is_share = claim.kind in ("percent", "points")
    if not is_share or like.kind == "percent" or (not like.kind and like.table_scale != 0):
        sure = not is_share or like.kind == "percent"
        for operation, pattern, size in (
            ("difference", "{1} − {0}", b.size - a.size),
            ("sum", "{0} + {1}", a.size + b.size),
            ("mean", "({0} + {1}) / 2", (a.size + b.size) / 2),
        ):
            if operation in allowed:
                yield Result(size, operation, pattern, pair, like, is_best=sure)
        if signs_differ and "difference" in allowed:
            yield Result(
                abs(b.size) - abs(a.size), "difference", "|{1}| − |{0}|", pair, like, is_best=False
            )
    if claim.kind == "points" and not like.kind and max(abs(x), abs(y)) <= 1:
        yield Result(100 * (y - x), "difference", "{1} − {0}", pair, like, POINTS)
    if claim.kind not in ("percent", "multiple", "") or claim.scale or not (x and y):
        return
    unit, times = (PERCENT, 100) if claim.kind == "percent" else (claim.unit, 1)
    dated = a.when < b.when and bool(a.when)
    if "difference" in allowed and claim.kind != "multiple":
        yield Result(
            times * (y - x) / abs(x), "difference", "({1} − {0}) / {0}", pair, like, unit, times > 1
        )
        yield Result(
            times * (x - y) / abs(y),
            "difference",
            "({0} − {1}) / {1}",
            pair,
            like,
            unit,
            not dated and times > 1,
        )
    years = b.when[0] - a.when[0] if dated else 0
    if "growth" in allowed and years > 1 and y / x > 0 and (times > 1 or abs(claim.written) < 1):
        pattern = f"({{1}} / {{0}})^(1/{years}) − 1"
        yield Result(times * ((y / x) ** (1 / years) - 1), "growth", pattern, pair, like, unit)
    if (
        "ratio" in allowed
        or claim.kind == "multiple"
        or (times > 1 and "difference" not in allowed)
    ):
        yield Result(times * x / y, "ratio", "{0} / {1}", pair, like, unit)
        yield Result(times * y / x, "ratio", "{1} / {0}", pair, like, unit)


def _on_one_scale(a: Operand, b: Operand) -> tuple[float, float]:
    """A table that names no scale is taken to share that of the figure beside it."""
    if (a.figure.table_scale is None) != (b.figure.table_scale is None) and (
        a.figure.scale or b.figure.scale
    ):
        return float(a.figure.written), float(b.figure.written)
    return a.size, b.size


def _products(claim: Quantity, a: Operand, b: Operand) -> Iterator[Result]:
    for amount, factor in ((a, b), (b, a)):
        like, by = amount.figure, factor.figure
        if like.kind != claim.kind and (
            like.kind or not (amount.fact and amount.fact.passage.cell)
        ):
            continue
        if amount.size == 1 and not like.kind:
            continue
        pair = (amount, factor)
        if by.kind == "percent" != like.kind:
            yield Result(amount.size * factor.size / 100, "product", "{1} of {0}", pair, like)
            yield Result(amount.size * (1 + factor.size / 100), "product", "{0} + {1}", pair, like)
            yield Result(amount.size * (1 - factor.size / 100), "product", "{0} − {1}", pair, like)
        elif by.kind == "time" and like.period:
            periods = factor.size / float(like.period.seconds)
            yield Result(amount.size * periods, "product", "{0} × {1}", pair, like)
        elif (
            (by.kind != like.kind or not by.kind) and by.kind != "money" and by.amount not in (0, 1)
        ):
            times = float(by.full_amount)
            yield Result(amount.size * times, "product", "{0} × {1}", pair, like)
            shared = claim.per or claim.period
            yield Result(
                amount.size / times, "product" if shared else "ratio", "{0} / {1}", pair, like
            )


def _in_proportion(claim: Quantity, stated: list[Operand], pointed: Pointed) -> Iterator[Result]:
    """If 5 ml holds 100 mg, 10 ml holds 200 mg."""
    given = [operand for operand in stated if operand.figure.kind != claim.kind]
    if not given:
        return
    captions = (
        [Operand.of(f, each.text) for f in each.figures[:4]] for each in pointed.index.captions[:50]
    )
    pairs = [
        *pointed.unlike_pairs[:12],
        *(pair for operands in captions for pair in pairwise(operands)),
    ]
    for first, second in pairs:
        for (amount, base), wanted in product(((first, second), (second, first)), given):
            if (
                amount.figure.kind == claim.kind
                and base.figure.kind == wanted.figure.kind
                and base.size not in (0, wanted.size)
            ):
                size = amount.size * wanted.size / base.size
                yield Result(
                    size,
                    "steps",
                    "{0} × {1} / {2}",
                    (amount, wanted, base),
                    amount.figure,
                    is_best=False,
                )


def _over_period(claim: Quantity, rate: Operand) -> Iterator[Result]:
    """A monthly rate as a yearly one, and the like."""
    given = rate.figure.period
    if not given or rate.figure.kind != claim.kind:
        return
    wanted = claim.period or PERIODS["year"]
    times = float(wanted.seconds / given.seconds)
    times = round(times) if times > 1 else 1 / round(1 / times)
    if times != 1:
        pattern = f"{{0}} × {times:g}" if times > 1 else f"{{0}} / {1 / times:g}"
        yield Result(
            rate.size * times, "product" if claim.period else "rate", pattern, [rate], rate.figure
        )


def _of_series(claim: Quantity, run: list[Operand], allowed: frozenset[str]) -> Iterator[Result]:
    like, total = run[0].figure, sum(operand.size for operand in run)
    if claim.kind != "percent" or like.kind in ("percent", ""):
        if "sum" in allowed:
            yield Result(total, "sum", "{all}", run, like)
        if "mean" in allowed:
            yield Result(total / len(run), "mean", "({all}) / {count}", run, like)
    elif "ratio" in allowed and total:
        for part in run[:8]:
            yield Result(
                100 * part.size / total,
                "ratio",
                f"{part.text} / ({{all}})",
                run,
                like,
                PERCENT,
                False,
            )
    if (
        {"mean", "difference"} <= allowed
        and len(run) > 2
        and all(each.when and each.size for each in run)
    ):
        ordered = sorted(run, key=lambda operand: operand.when)
        steps = list(pairwise(each.size for each in ordered))
        pattern = "the mean change across {count} periods"
        if claim.kind == "percent":
            yield Result(
                100 * fmean((b - a) / abs(a) for a, b in steps),
                "mean",
                pattern,
                ordered,
                like,
                PERCENT,
            )
        yield Result(fmean(b - a for a, b in steps), "mean", pattern, ordered, like)


def _across_series(
    claim: Quantity, runs: list[list[Operand]], allowed: frozenset[str]
) -> Iterator[Result]:
    """Two rows, each added up or averaged over the same periods, and then compared."""
    if not allowed & {"sum", "mean"}:
        return
    for first, second in combinations([run for run in runs if len(run) <= 3][:5], 2):
        if len(first) == len(second) and first[0].figure is not second[0].figure:
            divisor = len(first) if "mean" in allowed else 1
            a, b = (
                Operand(
                    run[0].figure,
                    sum(each.size for each in run) / divisor,
                    f"({' + '.join(each.text for each in run)}){f' / {divisor}' * (divisor > 1)}",
                )
                for run in (first, second)
            )
            yield from _of_pair(claim, a, b, allowed)
