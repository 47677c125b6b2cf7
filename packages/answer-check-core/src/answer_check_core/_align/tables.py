"""Tables and lists of like records as rows and columns, and the rows that a claim picks out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from .._document.lazy import lazy
from .._document.words import listed_terms
from .._passages.mentions import Mention, is_category
from .._passages.passage import Line, Passage
from .._read.attachment import Weights
from .._values.moments import Date
from .._values.quantity import Quantity
from .index import SourceIndex

Rows = frozenset[int]

_MOST_COLUMNS = 30
_MOST_FILTERS = 6
_TOTAL_WORDS = frozenset({"total", "totals", "subtotal", "all", "overall", "sum", "average"})


@dataclass(eq=False)
class Column:
    cells: dict[int, Passage]
    """By row."""

    @lazy
    def name(self) -> str:
        cell = next(iter(self.cells.values())).cell
        return cell.key.text if cell and cell.key else ""

    @lazy
    def terms(self) -> frozenset[str]:
        labels = next(iter(self.cells.values())).labels
        return frozenset().union(*[label.terms for label in labels if label.role == "column"])

    @lazy
    def figures(self) -> dict[int, Mention]:
        """Empty unless most of its cells are figures."""
        held = {row: cell.values for row, cell in self.cells.items()}
        found = {row: m[-1] for row, m in held.items() if m and m[-1].figure and m[-1].start < 3}
        return found if len(found) * 2 > len(held) else {}

    @lazy
    def amounts(self) -> list[tuple[int, str, Decimal]]:
        """Each figure's row, kind and amount."""
        return [(row, f.kind, f.full_amount) for row, m in self.figures.items() if (f := m.figure)]

    @lazy
    def groups(self) -> dict[str, list[tuple[frozenset[str], str, Rows]]]:
        """The rows that share each word, month or "yes", under one of the terms that name it."""
        rows: dict[tuple[frozenset[str], str], set[int]] = defaultdict(set)
        for row, cell in self.cells.items():
            if cell.truth in ("yes", "no"):
                rows[self.terms, cell.text.text].add(row)
            elif is_category(cell):
                rows[cell.terms, cell.text.text].add(row)
            elif not self.figures:
                for date in cell.reading.values[:1]:
                    for term in date.terms() if isinstance(date, Date) else ():
                        rows[frozenset({term}), term.lstrip("@")].add(row)
        groups = defaultdict(list)
        for (terms, text), numbers in rows.items():
            if terms:
                groups[min(terms)].append((terms, text, frozenset(numbers)))
        return dict(groups)

    def named_by(self, pointer: Weights) -> float:
        return sum(pointer.get(term, 0) for term in sorted(self.terms)) / (len(self.terms) or 1)


class Selection(NamedTuple):
    rows: Rows
    weight: float
    """How firmly the claim's words pick these rows."""
    described: str


@dataclass(eq=False)
class Table:
    columns: list[Column]
    rows: Rows
    """Without those that hold totals."""

    def selections(self, pointer: Weights, limits: Sequence[Quantity] = ()) -> list[Selection]:
        """Every row; those with a value that is named or within a limit; and two such at once."""
        every = self._filters(pointer, limits)
        filters = sorted(every, key=lambda f: (-f[1].weight, f[1].described))[:_MOST_FILTERS]
        firmest = filters[0][1].weight if filters else 0.0
        found = [Selection(self.rows, 1 - 0.7 * firmest, "")]
        for _, each in filters:
            rest = Selection(self.rows - each.rows, each.weight / 8, f"not {each.described}")
            found += [each, rest]
        for (column, a), (other, b) in combinations(filters, 2):
            rows, link = (a.rows | b.rows, "or") if column is other else (a.rows & b.rows, "and")
            weight = a.weight * b.weight * (0.5 if column is other else 1.2)
            found.append(Selection(rows, weight, f"{a.described} {link} {b.described}"))
        return [each for each in found if each.rows]

    def _filters(
        self, pointer: Weights, limits: Sequence[Quantity]
    ) -> Iterator[tuple[Column, Selection]]:
        for column in self.columns:
            for first in pointer:
                for terms, text, rows in column.groups.get(first, ())[:_MOST_COLUMNS]:
                    weight = min(pointer.get(term, 0) for term in terms)
                    if weight and rows & self.rows != self.rows:
                        yield column, Selection(rows & self.rows, weight, f"{column.name} {text}")
            for limit in limits if column.figures else ():
                is_over, edge, kinds = limit.bound == "min", limit.full_amount, ("", limit.kind)
                alike = [each for each in column.amounts if each[1] in kinds]
                weight = 0.4 + 0.6 * column.named_by(pointer)
                at = self.rows & {row for row, _, size in alike if size == edge}
                beyond = (
                    self.rows & {row for row, _, size in alike if (size > edge) == is_over} - at
                )
                described = f"{column.name} {'over' if is_over else 'under'} {limit.amount}"
                for rows in dict.fromkeys((beyond, beyond | at)):
                    if rows and rows != self.rows:
                        yield column, Selection(rows, weight, described)


@dataclass
class Tables:
    index: SourceIndex
    _built: dict[Line, Table] = field(default_factory=dict)

    def of(self, passage: Passage) -> Table | None:
        """The table that a cell is in, if it has several rows."""
        cell = passage.cell
        if not cell or len(cell.column.cells) < 2:
            return None
        if cell.column not in self._built:
            # Built from its longest column, so that it is the same whichever cell asks first.
            lines = [each.cell.column for each in cell.column.cells[0].cell.row.cells if each.cell]  # type: ignore[union-attr]
            longest = max(lines or [cell.column], key=lambda line: len(line.cells))
            table = self._built.get(longest) or self._build(longest)
            self._built.setdefault(cell.column, self._built.setdefault(longest, table))
        return self._built[cell.column]

    def _build(self, spine: Line) -> Table:
        rows = list(dict.fromkeys(each.cell.row for each in spine.cells if each.cell))
        columns: dict[Line, dict[int, Passage]] = defaultdict(dict)
        for number, row in enumerate(rows):
            for passage in row.cells[:_MOST_COLUMNS]:
                if passage.cell:
                    columns[passage.cell.column].setdefault(number, passage)
        body = [n for n, row in enumerate(rows) if not _is_total(row.cells[0])]
        return Table([Column(cells) for cells in columns.values()], frozenset(body))

    def near(self, passages: Sequence[Passage], most: int) -> list[Table]:
        return list(dict.fromkeys(filter(None, map(self.of, passages))))[:most]


def _is_total(name: Passage) -> bool:
    words = name.words
    is_named_so = bool(words) and (words[0] in _TOTAL_WORDS or words[-1] == "total")
    return is_named_so and len(name.terms - listed_terms("filler")) < 4
