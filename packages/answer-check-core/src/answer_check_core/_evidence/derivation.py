"""Works out a figure that no source states, from operands that the text points to."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations, pairwise, permutations, product
from math import inf, isfinite, log10

from .._data import word_set
from .._document.words import terms_of
from .._values.quantity import Agreement, Quantity, agreement, closeness, readings
from .._values.units import COUNT, POINTS
from .effort import Effort
from .formulas import Result, addable, in_proportion, of_pair, of_series, over_period, products
from .named_lines import of_named_lines
from .operands import Operand, Pointed, operands_in, with_period_before

_CUES = {
    name: word_set(f"{name}_cues")
    for name in ("sum", "difference", "mean", "ratio", "faint", "growth", "remainder")
}
_IN_ALL = re.compile(r"^all (?:in|told)\b|\b(?:in all|all in|all told)$")
_ALL_OPERATIONS = frozenset({"sum", "difference", "mean", "ratio"})
_ADDING = frozenset({"sum", "difference"})
# The fewer digits a claim has, the likelier some pair fits it by chance.
_PAIRS_BY_DIGITS = {1: 4, 2: 6}
_ROUNDED_ON_THE_WAY = 0.004
"""In powers of ten: about one per cent."""
_FARTHEST_SLIP = 0.3
"""In powers of ten: a wrong result is taken for a slip only within a factor of two."""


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
    if "all" in words and _IN_ALL.search(" ".join(words)):
        cued.add("sum")
    return frozenset(cued - {"faint"})


def derive(
    claim: Quantity,
    cues: frozenset[str],
    stated: list[Operand],
    earlier: list[Operand],
    pointed: Pointed,
    effort: Effort,
) -> Derivation:
    """`stated` are the sentence's and question's figures, `earlier` the rest of the answer's."""
    meant: list[Result] = []
    loose: Result | None = None
    written = abs(float(claim.written))
    target = log10(written) if written else inf
    is_plain = claim.unit.size == 1 and not claim.unit.offset
    reach = 0.14 if claim.hedged else min(0.14, float(claim.step) / (written or 1) + 0.001)
    for result in _Search(claim, cues, stated, earlier, pointed).results():
        effort.calculations -= 1
        if not result.size or not isfinite(result.size):
            continue
        # Leading digits that differ rule a result out, whatever its scale.
        gap = (log10(abs(result.size)) - target) % 1
        may_fit = not reach < gap < 1 - reach or not is_plain or result.like.unit.size != 1
        fit = _fit(claim, result) if may_fit else Agreement.NO
        if fit is Agreement.YES and result.is_best:
            return Derivation(fit, result)
        if fit:
            loose = loose or result
        elif result.is_best and (result.operation in cues or result.operation == "product"):
            meant.append(result)
    if loose:
        return Derivation(Agreement.LOOSE, loose)
    gaps = sorted((round(distance(claim, each.figure), 6), n) for n, each in enumerate(meant[:40]))
    near = [(gap, n) for gap, n in gaps if gap < _FARTHEST_SLIP]
    return Derivation(
        Agreement.NO, meant[near[0][1]] if near else None, len({g for g, _ in near}) == 1
    )


def distance(claim: Quantity, other: Quantity) -> float:
    """How far apart two figures are, in powers of ten."""
    stated = abs(float(claim.amount))
    sizes = (abs(float(amount)) for amount, _ in readings(claim, other))
    return min((abs(log10(size / stated)) for size in sizes if size and stated), default=inf)


def _fit(claim: Quantity, result: Result) -> Agreement:
    figure = result.figure
    scale_is_open = figure.table_scale is None and claim.scale and not figure.scale
    if scale_is_open and closeness(claim, figure.written.scaleb(claim.scale)):
        figure.table_scale = claim.scale
    if claim.kind == "percent" and figure.unit is COUNT and result.unit is None:
        figure.step = Decimal(1)
    if claim.kind == "points" and figure.kind in ("percent", ""):
        figure = replace(figure, unit=POINTS)
    if claim.kind == "temperature" and result.operation == "difference":
        figure.written = figure.written.copy_sign(claim.written)
    fit = agreement(claim, figure)
    # Among many candidates one will be roughly right, so only an honest rounding counts.
    is_exact = claim.hedged and claim.significant_digits > 2 and claim.step < 1
    if is_exact and distance(claim, figure) > _ROUNDED_ON_THE_WAY:
        return Agreement.NO  # "About 21.8%" is too exact to be a rough 22.7%.
    return fit if fit is Agreement.YES or (claim.hedged and result.is_best) else Agreement.NO


def _ranked(results: Iterable[Result], is_best: bool) -> Iterator[Result]:
    for result in results:
        result.is_best = result.is_best and is_best
        yield result


def _with_label_figures(operands: list[Operand]) -> Iterator[tuple[Operand, Operand]]:
    """As in "In each 5 ml: 80 mg"."""
    for operand in operands:
        for label in operand.fact.passage.labels[-2:] if operand.fact else ():
            for figure in label.figures[:2]:
                text = f"{figure.amount:f} {figure.unit.name}".strip()
                yield operand, Operand(figure, float(figure.base), text)


class _Search:
    """Every calculation that the text gives a reason to try, likeliest first."""

    def __init__(
        self,
        claim: Quantity,
        cues: frozenset[str],
        stated: list[Operand],
        earlier: list[Operand],
        pointed: Pointed,
    ) -> None:
        self.claim, self.stated, self.earlier, self.pointed = claim, stated, earlier, pointed
        self.cues = cues
        self.digits = claim.significant_digits
        self.is_precise = self.digits > 2
        self.allowed = cues or (_ALL_OPERATIONS if self.is_precise else frozenset())
        if claim.kind == "percent" and "sum" in cues:
            self.allowed |= {"ratio"}

    def results(self) -> Iterator[Result]:
        yield from self._within_the_sentence()
        yield from self._along_a_stated_row()
        if self.claim.kind in ("percent", "money") and not self.pointed.is_stated:
            yield from of_named_lines(self.claim, self.cues, self.pointed)
        steps = list(self._at_a_rate())
        yield from steps
        for a, b in product(self.stated, self.pointed.singles[:4]):
            is_best = b is self.pointed.singles[0] and self.digits > 1
            yield from _ranked(of_pair(self.claim, a, b, self.allowed), is_best)
        yield from self._within_a_row()
        yield from self._within_the_sources()
        if "remainder" in self.cues:
            yield from self._remainder()
        if self.digits > 1:
            yield from self._in_two_steps(steps)
        if self.allowed:
            yield from self._with_earlier_figures()

    def _within_the_sentence(self) -> Iterator[Result]:
        claim, allowed = self.claim, _ALL_OPERATIONS - ({"mean"} - self.allowed) | self.allowed
        for a, b in combinations(self.stated, 2):
            yield from of_pair(claim, a, b, allowed)
        alike = [each for each in self.stated if each.kind == claim.kind]
        if len(alike) > 2:
            yield from of_series(claim, alike, self.allowed | {"sum"})
        if "ratio" in self.allowed and self.is_precise:
            # As in a quick ratio: one figure less another, over a third.
            for a, b, c in permutations(self.stated[:3], 3):
                for part in of_pair(a.figure, a, b, _ADDING):
                    ratios = of_pair(claim, part.as_operand(), c, frozenset({"ratio"}))
                    yield from _ranked(ratios, False)

    def _along_a_stated_row(self) -> Iterator[Result]:
        """ "Up 9% to $38.6 billion" is the change since the figure before that one in its row."""
        allowed = self.allowed & {"difference"}
        for position, stated in enumerate(self.stated[:2] if allowed else ()):
            if pair := with_period_before(stated):
                is_best = not position and self.claim.kind == "percent"
                yield from _ranked(of_pair(self.claim, *pair, allowed), is_best)

    def _at_a_rate(self) -> Iterator[Result]:
        """A quantity at a price, a share of an amount, or a rate over another period."""
        claim, stated = self.claim, self.stated
        known = [*self.pointed.singles, *self.earlier[:3]]
        for a, b in combinations(stated, 2):
            yield from products(claim, a, b)
        for operand in (*stated, *known[:3], *self.earlier[:1]):
            yield from over_period(claim, operand)
            if claim.kind == operand.kind == "percent" and "difference" in self.allowed:
                rest = 100 - operand.size
                yield Result(
                    rest, "difference", "100% − {0}", [operand], operand.figure, None, False
                )
        for a, b, _ in self.pointed.pairs[:2] if "difference" in self.allowed else ():
            if a.kind == b.kind and (rate := a.figure if a.figure.period else b.figure).period:
                change = Operand(rate, b.size - a.size, f"({b.text} − {a.text})")
                yield from _ranked(over_period(claim, change), False)
        for a, b in product(stated, known):
            yield from _ranked(products(claim, a, b), b in known[:2])
        for a, b in combinations(self.earlier[:2], 2) if self.digits > 1 or stated else ():
            yield from _ranked(products(claim, a, b), False)
        for a, b in combinations(known[:4] + self.earlier[:2], 2):
            is_dosing = "frequency" in (a.kind, b.kind) and claim.period is not None
            if is_dosing or "percent" in (a.kind, b.kind):
                yield from _ranked(products(claim, a, b), is_dosing)

    def _within_a_row(self) -> Iterator[Result]:
        claim, pairs = self.claim, self.pointed.unlike_pairs
        for a, b in pairs if self.is_precise or self.allowed & {"mean", "ratio", "sum"} else ():
            for result in products(claim, a, b):
                wanted = self.allowed & ({"sum"} if "×" in result.pattern else {"mean", "ratio"})
                result.is_best = self.is_precise or (a.is_cell and bool(wanted))
                result.operation = min(wanted) if wanted and a.is_cell else "steps"
                yield result
        for a, b in self.pointed.named_parts if claim.kind == "percent" else ():
            yield from _ranked(of_pair(claim, a, b, frozenset({"ratio"})), False)
        if wanted_amounts := [each for each in self.stated if each.kind != claim.kind]:
            captions = self.pointed.index.captions[:50]
            named = ([Operand.of(f, each.text) for f in each.figures[:4]] for each in captions)
            pairs = [
                *pairs[:12],
                *_with_label_figures(self.pointed.singles[:3]),
                *(pair for operands in named for pair in pairwise(operands)),
            ]
            for (a, b), amount in product(pairs, wanted_amounts):
                yield from in_proportion(claim, a, b, amount)

    def _within_the_sources(self) -> Iterator[Result]:
        claim, allowed = self.claim, self.allowed
        for a, b in self.pointed.with_baselines:
            yield from _ranked(of_pair(claim, a, b, allowed & {"difference"}), False)
        if not allowed:
            # With no word of a calculation, only the plainest pairs are tried, and confirm nothing.
            for a, b, _ in self.pointed.pairs[: 3 * (self.digits - 1)]:
                yield from _ranked(of_pair(claim, a, b, _ADDING | {"ratio"}), False)
            return
        most = _PAIRS_BY_DIGITS.get(self.digits)
        if most and claim.step < 1 and claim.kind == "percent":
            most *= 2
        for a, b, is_best in self.pointed.pairs[:most]:
            yield from _ranked(of_pair(claim, a, b, allowed), is_best)
            if a.kind != b.kind:
                yield from _ranked(products(claim, a, b), False)
        for a, b in self.pointed.steps_in_rows if self.digits > 1 or claim.step < 1 else ():
            yield from _ranked(of_pair(claim, a, b, allowed & {"difference"}), False)
        if allowed.isdisjoint(("sum", "mean", "ratio")):
            return
        for run, is_best in self.pointed.series:
            yield from _ranked(of_series(claim, run, allowed), is_best)
        yield from _ranked(self._across_series(), False)

    def _across_series(self) -> Iterator[Result]:
        """Two rows, each added up or averaged over the same periods, and then compared."""
        kinds = frozenset({"mean"} & self.allowed or {"sum"} & self.allowed)
        runs = [run for run, _ in self.pointed.series if len(run) <= 3][:5]
        for first, second in combinations(runs if kinds else (), 2):
            if len(first) == len(second) and first[0].figure is not second[0].figure:
                a, b = (next(of_series(run[0].figure, run, kinds)) for run in (first, second))
                yield from of_pair(self.claim, a.as_operand(), b.as_operand(), self.allowed)

    def _in_two_steps(self, steps: list[Result]) -> Iterator[Result]:
        """An amount at a rate, with one more figure added or taken away, or counted again."""
        claim, stated = self.claim, self.stated
        grounded = [
            s for s in steps if len(s.operands) == 1 or any(x in stated for x in s.operands)
        ]
        for step in grounded[:10]:
            first = step.as_operand()
            beside = [mate for each in step.operands for mate in self.pointed.mates_of(each)]
            others = [
                each
                for each in (*stated, *beside, *self.pointed.singles, *self.earlier[:2])
                if addable(first, each)
            ]
            for other in others[:6]:
                for result in of_pair(claim, first, other, _ADDING):
                    result.is_best, result.operation = self.is_precise, "steps"
                    yield result
            for count in (each for each in stated if each not in step.operands):
                yield from _ranked(products(claim, first, count), False)

    def _with_earlier_figures(self) -> Iterator[Result]:
        claim, earlier, allowed = self.claim, self.earlier, self.allowed
        if self.digits > 3:
            allowed |= _ADDING
        for a, b in product(earlier[:3], self.pointed.singles[:3]):
            is_best = self.is_precise and a in earlier[:2]
            yield from _ranked(of_pair(claim, a, b, allowed), is_best)
        is_plain = self.is_precise and len(earlier) < 3
        for a, b in (*combinations(earlier, 2), *product(self.stated, earlier)):
            yield from _ranked(of_pair(claim, a, b, allowed), is_plain)
        alike = [each for each in earlier if each.kind == claim.kind]
        yield from self._running_total([each for each in alike if not each.fact])
        for start, end in combinations(range(len(alike) + 1), 2):
            if end - start > 2 and (not start or self.digits > 3):
                yield from _ranked(of_series(claim, alike[start:end], allowed), False)

    def _running_total(self, results: list[Operand]) -> Iterator[Result]:
        """The results just worked out, and the one further amount that the sentence names."""
        named = [each for each in self.pointed.singles[:2] if each.kind == self.claim.kind]
        for length, last in product((2, 3), named if "sum" in self.cues else ()):
            if len(results) >= length:
                run = [*reversed(results[:length]), last]
                yield from _ranked(of_series(self.claim, run, frozenset({"sum"})), False)

    def _remainder(self) -> Iterator[Result]:
        """What is left of a whole, once the parts that one sentence lists are taken."""
        parts = [each for each in self.pointed.singles[:1] if each.kind == self.claim.kind]
        parts += [mate for each in parts for mate in self.pointed.mates_of(each)]
        parts = [each for each in parts if each.kind == self.claim.kind]
        if 1 < len(parts) < 5 and parts[0].fact and not parts[0].is_cell:
            passages = self.pointed.index.passages
            number = parts[0].fact.passage.number
            for whole in operands_in(passages[max(0, number - 2) : number]):
                size = whole.size - sum(each.size for each in parts)
                if whole.kind == self.claim.kind and size > 0:
                    pattern = " − ".join(f"{{{i}}}" for i in range(len(parts) + 1))
                    run = [whole, *parts]
                    yield Result(size, "difference", pattern, run, whole.figure, None, False)
