"""Finds the figures that a sentence or question points to. Only these may be calculated with."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import combinations, pairwise

from .._document.lazy import lazy
from .._document.words import listed_terms, term_set
from .._passages.passage import Fact, Line, Passage
from .._read.attachment import OWN, Weights
from .._values.moments import period_axis
from .._values.quantity import Quantity
from .binding import affinity, coverage, is_baseline
from .index import SourceIndex

_MOST_GROUPS = 6
_MOST_IN_GROUP = 6
_MOST_PAIRS = 24
_MOST_ROWS = 5
_LONGEST_SERIES = 400
_DATING = frozenset({"year", "end", "fiscal"})
_TOGETHER = term_set("together combined")
_BEST, _GOOD = 0.12, 2.2


@dataclass(slots=True, eq=False)
class Operand:
    figure: Quantity
    size: float
    """In its dimension's base unit."""
    text: str
    fact: Fact | None = None
    kind: str = field(init=False)

    def __post_init__(self) -> None:
        self.kind = self.figure.kind

    @classmethod
    def of(cls, figure: Quantity, text: str, fact: Fact | None = None) -> Operand:
        return cls(figure, float(figure.base), text[figure.start : figure.end], fact)

    @property
    def when(self) -> tuple[int, ...]:
        return self.fact.when if self.fact else ()

    @property
    def is_cell(self) -> bool:
        return self.fact is not None and self.fact.passage.cell is not None


@dataclass
class Pointed:
    """Each result says whether it is the best reading of the pointer, or only a fair one."""

    pointer: Weights
    index: SourceIndex
    wanted: str = ""
    """The kind of the result."""
    is_stated: bool = False
    """Whether the sources give the result's value somewhere."""

    @lazy
    def _groups(self) -> list[list[tuple[float, Operand]]]:
        """The rows and sentences that the pointer names best, each with its scored figures."""
        groups: dict[Line | Passage, list[Passage]] = {}
        for passage in self.index.search(self.pointer, 16):
            cell = passage.cell
            groups.setdefault(cell.row if cell else passage, [])
            mates = cell.row.cells if cell and 0 < len(cell.row.cells) <= 16 else [passage]
            known = groups[cell.row if cell else passage]
            known += [mate for mate in mates if mate not in known]
        scored = []
        for passages in groups.values():
            ranked = [
                (affinity(self.pointer, each.fact), each)
                for each in operands_in(passages)
                if each.fact
            ]
            ranked.sort(
                key=lambda item: (
                    -item[0] - 5 * (self.wanted == "points" and item[1].figure.kind == "percent")
                )
            )
            if ranked and ranked[0][0] > 0.2:
                scored.append(ranked[:_MOST_IN_GROUP])
        scored.sort(key=lambda group: -group[0][0])
        in_cells = [group for group in scored if _passage(group[0][1]).cell]
        in_prose = [group for group in scored if not _passage(group[0][1]).cell]
        return sorted(in_cells[:_MOST_GROUPS] + in_prose[:4], key=lambda group: -group[0][0])

    @lazy
    def singles(self) -> list[Operand]:
        ranked = sorted(
            (item for group in self._groups for item in group), key=lambda item: -item[0]
        )
        return [operand for score, operand in ranked[:6] if score >= 0.3 * ranked[0][0]]

    def mates_of(self, operand: Operand) -> list[Operand]:
        """The other figures of its row or sentence."""
        groups = ([each for _, each in group] for group in self._groups)
        return next(
            ([e for e in group if e is not operand] for group in groups if operand in group), []
        )

    def _cover(self, operands: list[Operand]) -> float:
        """How much of the pointer the operands account for between them."""
        named: set[str] = set()
        wholeness = 0.0
        for operand in operands:
            terms, whole = self._named[operand]
            named |= terms
            wholeness += whole
        return sum(sorted(map(self.pointer.__getitem__, named))) + wholeness / len(operands)

    @lazy
    def _named(self) -> dict[Operand, tuple[frozenset[str], float]]:
        table = {}
        topic = self.pointer.keys() - listed_terms("weak")
        for group in self._groups:
            for _, operand in group:
                assert operand.fact
                weights = operand.fact.weights
                terms = frozenset(term for term in topic & weights.keys() if weights[term] >= 0.5)
                axes = [
                    label for label in _passage(operand).labels if label.role in ("row", "column")
                ]
                whole = sum(coverage(self.pointer, label.terms) for label in axes if label.terms)
                table[operand] = (terms, 0.6 * whole if axes else 0.5)
        return table

    @lazy
    def pairs(self) -> list[tuple[Operand, Operand, bool]]:
        operands = list(self._named)
        scored = [
            (self._cover([a, b]) - _distance(a, b), a, b)
            for a, b in combinations(operands, 2)
            if _related(a, b)
        ]
        scored.sort(key=lambda item: -item[0])
        top = scored[0][0] if scored else 0
        if scored and self._are_named_outright(*scored[0][1:]):
            scored = [each for each in scored if self._are_named_outright(*each[1:])]
        return [
            (a, b, score >= top - _BEST)
            for score, a, b in scored[:_MOST_PAIRS]
            if score >= top - _GOOD and self._is_pointed_at(a, b)
        ]

    @lazy
    def steps_in_rows(self) -> list[tuple[Operand, Operand]]:
        """Neighbouring periods of the best rows. A statement has many rows with like names."""
        rows = [cell.row for group in self._groups if (cell := _passage(group[0][1]).cell)]
        return [
            (a, b)
            for row in rows[:_MOST_ROWS]
            for a, b in pairwise(operands_in(row.cells[:12]))
            if a.when and b.when and a.when != b.when
        ]

    @lazy
    def named_parts(self) -> list[tuple[Operand, Operand]]:
        """In a named row, a named column's figure with each larger one, as returns with orders."""
        pairs = []
        for group in self._groups[:3]:
            part = group[0][1]
            axes = [each for each in _passage(part).labels if each.role in ("row", "column")]
            named = {each.role for each in axes if not each.terms.isdisjoint(self.pointer)}
            if len(named) == 2 and (cell := _passage(part).cell) and cell.key:
                is_dated = any(map(period_axis, cell.key.terms))
                pairs += [(part, b) for _, b in group if b.size > part.size > 0 and not is_dated]
        return pairs

    @lazy
    def with_baselines(self) -> list[tuple[Operand, Operand]]:
        """A figure of the best sentences, with the one that they compare it to."""
        pairs = []
        for group in self._groups[:3]:
            ordered = sorted((each for _, each in group), key=lambda each: each.figure.start)
            for old in (each for each in ordered if each.fact and is_baseline(each.fact)):
                before = [new for new in ordered[: ordered.index(old)] if new.kind == old.kind]
                pairs += [(old, new) for new in before[-1:]]
        return pairs

    @lazy
    def _names_a_pair(self) -> bool:
        is_a_sum = not _TOGETHER.isdisjoint(self.pointer)
        return is_a_sum and len(self.pairs) == 1 and self._are_named_outright(*self.pairs[0][:2])

    def _are_named_outright(self, one: Operand, other: Operand) -> bool:
        """As in "hosting and support together": a sum of two lines, each given its whole name."""
        names = [_short_name(one), _short_name(other)]
        is_a_sum = any(self.pointer.get(term) == OWN for term in _TOGETHER)
        are_named = all(each and coverage(self.pointer, each) == 1 for each in names)
        return is_a_sum and are_named and names[0] != names[1] and one.when == other.when

    def _is_pointed_at(self, one: Operand, other: Operand) -> bool:
        """A period alone points at a whole column, so a word must single the pair out."""
        named = self._named[one][0] | self._named[other][0]
        return not all(map(period_axis, named)) or all(map(period_axis, self._named_anywhere))

    @lazy
    def _named_anywhere(self) -> frozenset[str]:
        return frozenset().union(*(terms for terms, _ in self._named.values()))

    @lazy
    def unlike_pairs(self) -> list[tuple[Operand, Operand]]:
        """Figures of different kinds in the best row or sentences, such as revenue and orders."""
        groups = [[operand for _, operand in group] for group in self._groups[:2]]
        return [
            (a, b)
            for group in groups
            for a, b in combinations(group, 2)
            if a.figure.kind != b.figure.kind
        ]

    @lazy
    def series(self) -> list[tuple[list[Operand], bool]]:
        """Runs to add up or average: along a row, down a column, or through a sentence."""
        found: list[tuple[list[Operand], bool]] = []
        for group in self._groups[:4]:
            score, best = group[0]
            is_top = score >= self._groups[0][0][0] - _BEST and not self._names_a_pair
            passage = _passage(best)
            lines = (
                [passage.cell.row.cells, passage.cell.column.cells] if passage.cell else [[passage]]
            )
            for line in lines:
                if len(line) <= _LONGEST_SERIES:
                    alike = [each for each in operands_in(line) if _alike(each, best)]
                    found += [
                        (run, is_top and i == 0)
                        for i, run in enumerate(self._narrowings(alike, best))
                    ]
        named = [group[0][1] for group in self._groups if self._is_named_whole(group[0][1])]
        found += [(named[:length], False) for length in range(3, len(named) + 1)]
        distinct: dict[tuple[int, ...], tuple[list[Operand], bool]] = {}
        for run, is_best in found:
            distinct.setdefault(tuple(id(each.figure) for each in run), (run, is_best))
        return [item for item in distinct.values() if len(item[0]) > 1]

    def _is_named_whole(self, operand: Operand) -> bool:
        rows = [label for label in _passage(operand).labels if label.role == "row" and label.terms]
        return not rows or coverage(self.pointer, rows[0].terms) > 0.5

    def _narrowings(self, line: list[Operand], best: Operand) -> list[list[Operand]]:
        """The line cut down to what the pointer names, narrowest first."""
        assert best.fact
        parts = [each for each in line if not _is_total(each)]
        line = parts if len(parts) > 1 else line
        wanted = {t for t in self.pointer.keys() & best.fact.weights.keys() if not period_axis(t)}
        runs = [line]
        for label in _passage(best).labels:
            if label.role == "section" or not wanted.isdisjoint(label.terms):
                kept = [each for each in runs[0] if label in _passage(each).labels]
                if 1 < len(kept) < len(runs[0]):
                    runs.insert(0, kept)
        dated = [each for each in runs[0] if each.when]
        named = [each for each in dated if self._names_period_of(each, dated)]
        if len(named) > 1:
            first, last = min(each.when for each in named), max(each.when for each in named)
            runs = [[each for each in dated if first <= each.when <= last], named, *runs]
        return runs[:4]

    def _names_period_of(self, operand: Operand, among: list[Operand]) -> bool:
        assert operand.fact and among[0].fact and among[-1].fact
        common = among[0].fact.weights.keys() & among[-1].fact.weights.keys()
        own = {term for term in operand.fact.weights.keys() - common if period_axis(term)}
        quarter = f"@quarter {(operand.when[2] + 2) // 3}"
        return not own.isdisjoint(self.pointer) or quarter in self.pointer


def _passage(operand: Operand) -> Passage:
    assert operand.fact
    return operand.fact.passage


def _short_name(operand: Operand) -> frozenset[str]:
    """Of its row, or else of its field."""
    labels = _passage(operand).labels if operand.is_cell else ()
    rows = [label for label in labels if label.role == "row"]
    return (rows or labels)[-1].terms if labels else frozenset()


def operands_in(passages: list[Passage]) -> list[Operand]:
    return [
        Operand.of(fact.value, passage.text.text, fact)
        for passage in passages
        if not passage.is_heading or len(passage.words) > 3
        for fact in passage.facts[:24]
        if isinstance(fact.value, Quantity) and not fact.value.ordinal
    ]


def _alike(one: Operand, other: Operand) -> bool:
    kinds = {one.figure.kind, other.figure.kind}
    return len(kinds) == 1 or (kinds == {"", "money"} and _passage(one).cell is not None)


def _is_total(operand: Operand) -> bool:
    return any(
        "total" in label.words[:2]
        for label in _passage(operand).labels
        if label.role in ("row", "column")
    )


def _related(one: Operand, other: Operand) -> bool:
    ours, theirs = _passage(one).cell, _passage(other).cell
    if ours and theirs and ours.in_table and theirs.in_table:
        same_period = bool(one.when) and one.when == other.when
        return ours.row is theirs.row or ours.column is theirs.column or same_period
    return True


def _distance(one: Operand, other: Operand) -> float:
    """Figures that are compared usually stand together: in one table, or in one sentence."""
    ours, theirs = _passage(one), _passage(other)
    if one.figure.range_end != other.figure.range_end and "" in (
        one.figure.range_end,
        other.figure.range_end,
    ):
        return 1.5
    if ours.cell and one.fact and other.fact and is_same_series(one.fact, other.fact):
        return -0.5
    if (ours.cell and theirs.cell) or ours is theirs:
        is_repeated = ours is theirs and one.figure.kind != other.figure.kind
        return 0.0 if _alike(one, other) else 1.5 if is_repeated else 0.5
    return 1.0 if ours.cell or theirs.cell else 0.4


def is_same_series(one: Fact, other: Fact) -> bool:
    """One thing at two times."""
    differing = one.weights.keys() ^ other.weights.keys()
    return any(map(period_axis, differing)) and all(
        period_axis(term) or term in _DATING for term in differing
    )


def with_period_before(stated: Operand) -> tuple[Operand, Operand] | None:
    """The cell behind a stated figure, after its row's cell for the period before."""
    fact = stated.fact
    if not fact or not fact.when or not fact.passage.cell:
        return None
    row = operands_in(fact.passage.cell.row.cells[:16])
    own = next((each for each in row if each.fact is fact), None)
    earlier = [
        each
        for each in row
        if each.fact and () < each.when < fact.when and is_same_series(each.fact, fact)
    ]
    # With both a quarter and a year before it, either may be meant.
    if not own or len({each.when[1:] for each in earlier}) != 1:
        return None
    return max(earlier, key=lambda each: each.when), own
