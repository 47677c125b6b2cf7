"""Turns a table into cells that know their row and column."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .._document.cleaning import strip_inline_markup
from .._document.lazy import lazy, regex
from .._document.mapped import Mapped
from .._document.tables import Table
from .grid_shape import count_header_rows, holds_names, spread
from .labels import Label, Labels
from .measures import NO_MEASURE, Measure, scale_of_shares
from .passage import Cell, Line
from .siblings import is_identity, names_unit, spelled_out, stated_unit, with_sibling_unit

_UNTIDY = regex(r"[*_\\\n\t\f|;`]|  |\]\(|[$£€],|[, ][%)]|\( ")
_SIGN_GAP = regex(r"(?<=[$£€¥(])[\s|;,]++(?=[\d(—–-])|(?<=[\d%)])[\s|;,]++(?=[%)]+$)")
_COMMA_DECIMAL = regex(r"^[-($€ ]{0,3}\d[\d. ]*+,\d\d?\b(?!,)", re.MULTILINE)
_POINT_DECIMAL = regex(r"^[-($€ ]{0,3}\d[\d,]*+\.\d\d?\b(?!\.)", re.MULTILINE)
_COMMA_OR_THOUSANDS = regex(r"\d,\d|^[1-9]\d{0,2}\.\d\d0$", re.MULTILINE)
_SIZE = regex(r"[\d.]+(?:[KMG]i|(?<=[\d.]\d)G)|0B")
_RESULT = regex(r"(?i:(?:operating |net )?\(?(?:income|profit|loss|earnings)\b(?! tax))")
_MOST_ROW_LABELS = 5
_MOST_COLUMNS_TRIED = 40
_LONGEST_ROW_NAME = 160


class GridCell(NamedTuple):
    text: Mapped
    labels: tuple[Label, ...]
    cell: Cell | None
    """None in a header or a section's title."""


class Grid:
    def __init__(self, document: Mapped, table: Table, caption: str, scale: int, labels: Labels):
        self.document, self.table, self.labels = document, table, labels
        self.cells = [[self._cell_text(start, end) for start, end in row] for row in table.rows]
        for i, name in enumerate(table.column_names):
            self.cells[0][i] = self.cells[0][i].standing_for(name) if name else self.cells[0][i]
        self.texts = [[cell.text for cell in row] for row in self.cells]
        self.width = max(map(len, self.texts))
        self.caption = Measure(scale=scale)
        self.header_rows = count_header_rows(table, self.texts) if self.width else 0
        self.shares = Measure(scale=scale_of_shares(" ".join([caption, *self.texts[0]])))
        self.column_labels = self._column_labels()
        self.keys = [
            next((label for label in reversed(above) if label.words), above[-1] if above else None)
            for above in self.column_labels
        ]
        units = [i for i, above in enumerate(self.column_labels) if above and names_unit(above[-1])]
        self.unit_column = min(units, default=0)
        self.label_columns = self._label_columns()
        self.columns = [Line() for _ in range(self.width)]

    @lazy
    def lists_sizes(self) -> bool:
        """As `du` and `free` do, where "13M" is no count of millions."""
        cells = [text for row in self.texts[:200] for text in row]
        is_of_files = not self.header_rows and any("/" in text for text in cells)
        return is_of_files or any(map(_SIZE.fullmatch, cells))

    @property
    def has_decimal_commas(self) -> bool:
        cells = "\n".join(map("\n".join, self.texts[:200]))
        if not ("," in cells or self.table.decimal_comma) or _POINT_DECIMAL.search(cells):
            return False
        is_likely = self.table.decimal_comma and _COMMA_OR_THOUSANDS.search(cells)
        return bool(is_likely or _COMMA_DECIMAL.search(cells))

    def rows(self) -> Iterator[tuple[Mapped, list[GridCell]]]:
        """Each row's text, with its cells."""
        section: tuple[Label, ...] = ()
        for number, (spans, texts) in enumerate(zip(self.table.rows, self.texts, strict=True)):
            filled = [i for i, text in enumerate(texts) if text]
            if not filled:
                continue
            first, last = spans[filled[0]], spans[filled[-1]]
            shown = self.document.slice(first[0], max(first[1], last[1]))
            if number < self.header_rows:
                pass
            elif filled == [0] and self.width > 1:
                section = (self.labels[texts[0], "section", False],)
            else:
                if section and _is_past(texts[0], section[0]):
                    section = ()
                yield shown, self._body_row(number, filled, section, shown)
                if section and _is_total_of(texts[0], section[0]):
                    section = ()
                continue
            yield shown, [GridCell(self.cells[number][i], (), None) for i in filled]

    def _cell_text(self, start: int, end: int) -> Mapped:
        cell = self.document.slice(start, end)
        if not _UNTIDY.search(cell.text):
            return cell
        cell = strip_inline_markup(cell.rewrite(_SIGN_GAP, lambda _: ""))
        return cell.slice(len(cell.text) - len(cell.text.lstrip()), len(cell.text.rstrip()))

    def _column_label(self, text: str) -> Label:
        return self.labels[text, "column", " " not in text]

    def _column_labels(self) -> list[tuple[Label, ...]]:
        columns: list[list[Label]] = [[] for _ in range(self.width)]
        for number, row in enumerate(self.texts[: self.header_rows]):
            is_alone = sum(map(bool, row[1:])) == 1
            if self.header_rows > 1 and (number < self.header_rows - 1 or is_alone):
                row = spread(row, self.width)
            for i, text in enumerate(row):
                if text:
                    label = self._column_label(text)
                    columns[i].append(label)
                    if label.measure.scale and (i == 0 or is_alone):
                        self.caption = Measure(scale=label.measure.scale)
        return [tuple(labels) for labels in columns]

    def _label_columns(self) -> list[int]:
        """Columns that say what a row is: the first, and any of words, dates or identifiers."""
        body = self.texts[self.header_rows :]
        if self.table.flattened or not self.width:
            return [0]
        if not self.column_labels[0] and holds_names(body, 0):
            return [0]
        others = [
            i
            for i, above in enumerate(self.column_labels[:_MOST_COLUMNS_TRIED])
            if i not in (0, self.unit_column)
            and (holds_names(body, i) or (above and above[-1].words[-1:] == ["id"]))
        ]
        others.sort(key=lambda i: not any(map(is_identity, self.column_labels[i])))
        return [0, *sorted(others[: _MOST_ROW_LABELS - 1])]

    def _body_row(
        self, number: int, filled: list[int], section: tuple[Label, ...], shown: Mapped
    ) -> list[GridCell]:
        texts, row, line = self.texts[number], self.cells[number], Line()
        named = {
            i: self.labels[texts[i][:_LONGEST_ROW_NAME], "row", "_" in texts[i]]
            for i in self.label_columns
            if i < len(texts) and texts[i]
        }
        names = tuple(named.values())
        outer = self.shares if any("shares" in each.words for each in names) else self.caption
        outer = outer.refined(section[0].measure) if section else outer
        of_row = outer.refined(named[0].measure if 0 in named else NO_MEASURE)
        unit = stated_unit(texts[self.unit_column]) if 0 < self.unit_column < len(texts) else None
        cells = []
        for i in filled:
            above, beside, measure = self.column_labels[i], names, of_row
            if i in named:
                beside = tuple([label for column, label in named.items() if column != i])
                measure = of_row if i else outer
            for label in above:
                measure = measure.refined(label.measure)
            key = self.keys[i] or (beside[0] if beside and self.width == 2 else None)
            if unit and key:
                measure = with_sibling_unit(measure, key, unit)
            cell = Cell(line, self.columns[i], key, measure, shown, True)
            text = row[i]
            if texts[i][-1].isalpha() and texts[i][0].isdigit():
                text = spelled_out(text, key, among_sizes=self.lists_sizes)
            cells.append(GridCell(text, section + beside + above, cell))
        return cells


def _is_total_of(name: str, section: Label) -> bool:
    """A section ends at its own total, though not at a subtotal inside it."""
    total, _, rest = name.lower().partition(" ")
    if total == "net" and len(section.words) > 2:
        return rest.split()[-2:] == section.words[-2:]
    return total == "total" and set(rest.split()) <= set(section.words)


def _is_past(name: str, section: Label) -> bool:
    """A profit is none of the expenses above it, and a number of shares no amount per share."""
    if section.words[-2:] == ["per", "share"]:
        return "shares" in name.lower()
    return section.words[-1:] in (["expenses"], ["costs"]) and _RESULT.match(name) is not None
