"""Counts, totals, averages and extremes: of a table's rows, of a list, and of a sentence."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence, Set
from functools import cache, lru_cache
from math import fsum
from statistics import median
from typing import NamedTuple

from .._align.claims import Claim
from .._align.index import SourceIndex
from .._align.statements import Statement
from .._align.tables import Column, Rows, Table, Tables
from .._document.lazy import regex
from .._passages.mentions import Mention
from .._passages.passage import Passage
from .._read.attachment import Weights
from .operands import Pool
from .terms import ANY, COUNT, Term, amount_of, fits, kind_of

_ENUMERATION = regex(r"(?:[^,;:()]{1,50}[,;] ){1,20}[^,;:()]{0,50}?\b(?:and|or) ")
_JOINT = regex(r"[,;]? (?:and|or) $|[,;] ")
_MOST_TABLES = 2
_MOST_SELECTIONS = 10
_MOST_COLUMNS = 4
_MOST_CELLS = 60_000
"""Added up for one claim."""
_LONGEST_LIST, _SHORTEST_LOG = 40, 12
_MOST_KEPT = 64


class _Group(NamedTuple):
    """Figures of one kind."""

    kind: str
    first_few: tuple[Mention, ...]
    total: float
    ascending: list[float]


def _by_kind(mentions: Mapping[int, Mention]) -> dict[str, dict[int, float]]:
    by_kind: dict[str, dict[int, float]] = {}
    for place, mention in mentions.items():
        if figure := mention.figure:
            amount = amount_of(figure) * (-1 if figure.written < 0 else 1)
            by_kind.setdefault(kind_of(mention, figure), {})[place] = amount
    return by_kind


def _grouped(
    mentions: Mapping[int, Mention], by_kind: Mapping[str, dict[int, float]], rows: Set[int]
) -> list[_Group]:
    groups = {}
    for kind, every in by_kind.items():
        if len(places := sorted(every.keys() & rows)) > 1:
            amounts = sorted(map(every.__getitem__, places))
            first_few = tuple(map(mentions.__getitem__, places[:_LONGEST_LIST]))
            groups[places[0]] = _Group(kind, first_few, fsum(amounts), amounts)
    return [groups[place] for place in sorted(groups)]


def _column_groups(_: SourceIndex) -> Callable[[Column, Rows], list[_Group]]:
    """Amounts and totals are kept, or each claim would add up a long table again."""
    by_kind = cache(lambda column: _by_kind(column.figures))
    return lru_cache(_MOST_KEPT)(lambda c, rows: _grouped(c.figures, by_kind(c), rows))


class Summaries:
    """Those that one claim may be, or may have been worked out from."""

    def __init__(self, claim: Claim, kind: str, cues: Container[str]) -> None:
        self.claim, self.kind, self.cues = claim, kind, cues
        self.counting = 1.0 if kind in (COUNT, ANY) else 0.2
        self.pointer: Weights = {t: w / 2 for t, w in claim.statement.pointer.items()}
        self.pointer.update((t, w) for t, w in claim.subject.own.items() if w > 0.5)

    def of_sources(self, pointed: Pool) -> Iterator[Term]:
        statement, index = self.claim.statement, self.claim.statement.index
        passages = list(dict.fromkeys(fact.passage for fact in pointed))
        tables = index.view(Tables).near([*statement.nearest, *passages[:8]], _MOST_TABLES)
        for rank, table in enumerate(tables):
            yield from self._of_table(table, 0.5**rank)
        for rank, passage in enumerate(dict.fromkeys([*statement.nearest[:2], *passages[:2]])):
            weight = 0.4 / (1 + rank)
            mates = passage.cell.row.cells[:_LONGEST_LIST] if passage.cell else [passage]
            values = [value for mate in mates for value in mate.values]
            yield from self._of_figures(values, "the row" if passage.cell else "", weight)
            if passage.cell:
                years = set(filter(str.isdigit, statement.pointer))
                dated = [each for each in values if each.weights.keys() & years]
                yield from self._of_figures(dated, "", 2 * weight)
            elif self.counting == 1 and (named := _ENUMERATION.search(passage.text.text, 0, 600)):
                yield self._count(len(_JOINT.split(named.group())), "the things named", weight)
        for passage in statement.nearest[:1] if self.counting == 1 else ():
            length = index.sources[passage.source].text.count("\n", 0, -1) + 1
            if length > _SHORTEST_LOG:
                yield self._count(length, "the entries", 0.1)
        near = self.claim.mention.near
        for term in sorted(near, key=near.__getitem__, reverse=True)[:2]:
            lines = {each.quote_span() for each in index.holding([term]) if not each.cell}
            if len(lines) > 1:
                yield self._count(len(lines), "the lines that match", 0.1)

    def _of_table(self, table: Table, weight: float) -> Iterator[Term]:
        others = self.claim.statement.reading.figures
        limits = [each for each in others if each.bound and each is not self.claim.mention.value]
        selections = table.selections(self.pointer, limits[:2])
        selections = sorted(selections, key=lambda each: -each.weight)[:_MOST_SELECTIONS]
        named = {column: column.named_by(self.pointer) for column in table.columns}
        numeric = sorted((c for c in table.columns if c.figures), key=lambda c: -named[c])
        numeric = numeric[: min(_MOST_COLUMNS, _MOST_CELLS // (len(table.rows) or 1))]
        groups_of = self.claim.statement.index.view(_column_groups)
        for selection in selections:
            chosen = f" with {selection.described}" if selection.described else ""
            rows = f"the {'matching ' * bool(chosen)}rows{chosen}"
            yield self._count(len(selection.rows), rows, weight * selection.weight)
            for column in numeric:
                share = weight * selection.weight * (0.25 + 0.75 * named[column])
                groups = groups_of(column, selection.rows)
                yield from self._of_groups(groups, f"{column.name}{chosen}", share)

    def of_answer(
        self, statements: Sequence[Statement], said: Mapping[Mention, int]
    ) -> Iterator[Term]:
        """`statements` are those around the claim's own."""
        own, cell = self.claim.statement, self.claim.mention.passage.cell
        by_passage: dict[Passage, list[Mention]] = {}
        for mention in said:
            by_passage.setdefault(mention.passage, []).append(mention)
        here = [each for each, distance in said.items() if not distance]
        yield from self._of_figures(here, "", 0.6)
        if self.counting == 1 and (named := _ENUMERATION.search(own.text, self.claim.mention.end)):
            yield self._count(len(_JOINT.split(named.group())), "the examples given", 0.4)
        place = statements.index(own)
        for other in statements[max(0, place - 1) : place + 2]:
            if other.piece is not own.piece and not other.passage.cell:
                yield from self._of_figures(by_passage.get(other.passage, []), "", 0.25)
        if cell:
            above = [each for p in cell.column.cells for each in by_passage.get(p, ())]
            yield from self._of_figures(above, "", 0.8)
        for run in (_run_from(statements[place + 1 :]), _run_from(statements[:place][::-1])):
            items = {id(each.piece if each.passage.cell else each.piece.block) for each in run}
            if len(items) > 1:
                yield self._count(len(items), "the items listed", 0.6)
            groups: dict[object, dict[int, list[Mention]]] = {}
            for each in run:
                column = each.passage.cell.column if each.passage.cell else None
                item = id(each.piece if column else each.piece.block)
                like = self._like(by_passage.get(each.passage, []))
                groups.setdefault(column, {}).setdefault(item, []).extend(like)
            for group in groups.values():
                for end in (0, -1):
                    yield from self._of_figures([g[end] for g in group.values() if g], "", 0.5)

    def _like(self, mentions: Sequence[Mention]) -> list[Mention]:
        """The figures that the claim could be a total of."""
        return [m for m in mentions if m.figure and fits(kind_of(m, m.figure), self.kind)]

    def _of_figures(self, mentions: Sequence[Mention], name: str, weight: float) -> Iterator[Term]:
        placed = dict(enumerate(mentions))
        return self._of_groups(_grouped(placed, _by_kind(placed), placed.keys()), name, weight)

    def _of_groups(self, groups: list[_Group], name: str, weight: float) -> Iterator[Term]:
        for kind, used, total, amounts in groups:
            listed = ", ".join(mention.written for mention in used) if len(used) < 7 else ""
            results = [("sum", total, 1.0 if "sum" in self.cues else 0.5)]
            if "mean" in self.cues:
                results.append(("mean", total / len(amounts), 2.0))
            if "mean" in self.cues and len(amounts) > 2:
                results.append(("median", median(amounts), 0.3))
            if "extreme" in self.cues and len(amounts) > 2:
                results += [("max", amounts[-1], 0.4), ("min", amounts[0], 0.3)]
            first = used[0].passage
            place = "answer" if first.origin.is_answer else "cells" if first.cell else "prose"
            for function, amount, prior in results:
                shown = f"{function}({listed or name or f'{len(amounts)} figures'})"
                share = weight * prior * (1 if fits(kind, self.kind) else 0.3)
                yield Term(abs(amount), kind, share, shown, (), f"{function}_of_{place}", used)

    def _count(self, number: int, name: str, weight: float) -> Term:
        counted = f"count_of_{name.split()[1]}"
        return Term(number, COUNT, weight * self.counting, f"count({name})", (), counted)


def _run_from(statements: Sequence[Statement]) -> list[Statement]:
    """The list or table that comes first among them, if it is close."""
    run: list[Statement] = []
    for skipped, each in enumerate(statements):
        is_listed = each.piece.block.kind in ("item", "table")
        if is_listed and (each.passage.cell or each.piece.block.kind == "item"):
            run.append(each)
        elif not is_listed and (run or skipped > 1):
            break
    return run
