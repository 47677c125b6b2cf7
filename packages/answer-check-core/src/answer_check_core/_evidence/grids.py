"""Turns a table into cells that know their row and column."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .._text.cleaning import strip_inline_markup
from .._text.mapped import Mapped
from .._text.tables import Table
from .._values.units import CURRENCY_SIGNS
from .labels import Label, Measure, make_label
from .passages import Cell, Line

_AMOUNT = re.compile(r"(?:up to |[~<>≤≥] ?|[A-Z]{3} )?[-+(\s$£€¥₹]{0,6}\.?\d[\d,. ]*+(?![-/:]\d)")
_YEAR = re.compile(r"(?:19|20)\d\d(?!\d|[,.]\d)")
_DAY_AND_MONTH = re.compile(
    r"\d\d?(?:st|nd|rd|th)? ?[A-Z][a-z]{2}|\d\d?\.\d\d?\.\d{4}|\d+ (?i:weeks|months)"
)
_MOST_HEADER_ROWS = 4
_MOST_ROW_LABELS = 5
_LONGEST_LABEL = 160


@dataclass(slots=True)
class GridCell:
    text: Mapped
    labels: tuple[Label, ...]
    cell: Cell | None
    """None in a header or a section's title."""


def _is_amount(text: str) -> bool:
    return bool(_AMOUNT.match(text)) and not _YEAR.match(text) and not _DAY_AND_MONTH.match(text)


class Grid:
    def __init__(self, document: Mapped, table: Table, caption: Measure) -> None:
        self.document, self.table, self.caption = document, table, caption
        self.cells = [
            [strip_inline_markup(document.slice(*at)) for at in row] for row in table.rows
        ]
        self.texts = [[cell.text.strip() for cell in row] for row in self.cells]
        self.width = max(map(len, self.texts))
        self.labels: dict[tuple[str, str], Label] = {}
        self.header_rows = self._count_header_rows()
        self.column_labels = self._column_labels()
        self.label_columns = self._label_columns()
        self.columns = [Line() for _ in range(self.width)]

    def rows(self) -> Iterator[tuple[Mapped, list[GridCell]]]:
        """Each row's text, with its cells."""
        section: tuple[Label, ...] = ()
        for number, (spans, texts) in enumerate(zip(self.table.rows, self.texts, strict=True)):
            filled = [i for i, text in enumerate(texts) if text]
            if not filled:
                continue
            shown = self.document.slice(spans[filled[0]][0], spans[filled[-1]][1])
            if number < self.header_rows or (filled == [0] and self.width > 1):
                if number >= self.header_rows:
                    section = (self._label(texts[0], "section"),)
                yield shown, [GridCell(self.cells[number][i], (), None) for i in filled]
            elif self._repeats_header(texts):
                for i in filled:
                    self.column_labels[i] = (self._label(texts[i], "column"),)
                yield shown, [GridCell(self.cells[number][i], (), None) for i in filled]
            else:
                yield shown, self._body_row(number, filled, section, shown)

    def _label(self, text: str, role: str) -> Label:
        if (text, role) not in self.labels:
            is_key = role == "column" and " " not in text
            self.labels[text, role] = make_label(text[:_LONGEST_LABEL], role, is_key=is_key)  # type: ignore[arg-type]
        return self.labels[text, role]

    def _count_header_rows(self) -> int:
        """A header goes on while its corner is empty or its cells are periods and units."""
        if sum(map(_is_amount, self.texts[0][1:])) * 2 > self.width and self.table.flattened:
            return 0
        count = 1
        for row in self.texts[1:_MOST_HEADER_ROWS]:
            rest = [text for text in row[1:] if text]
            periods = any(_YEAR.search(text) for text in rest) and not all(self.texts[0][1:])
            units = bool(self._label(row[0], "column").measure.scale)
            if any(map(_is_amount, rest)) or not (units or (rest and (periods or not row[0]))):
                break
            count += 1
        return count if count < len(self.texts) else 1

    def _repeats_header(self, texts: list[str]) -> bool:
        rest = [text for text in texts[1:] if text]
        return not texts[0] and len(rest) > 1 and all(_YEAR.fullmatch(text) for text in rest)

    def _column_labels(self) -> list[tuple[Label, ...]]:
        columns: list[list[Label]] = [[] for _ in range(self.width)]
        for number, row in enumerate(self.texts[: self.header_rows]):
            row = row + [""] * (self.width - len(row))
            filled = [i for i in range(1, self.width) if row[i]]
            spans = self.header_rows > 1 and 0 < len(filled) < self.width - 1
            spans = spans and (number < self.header_rows - 1 or len(filled) == 1)
            for i, text in enumerate(row):
                if i and spans:
                    text = row[self._spanning(i, filled)]
                if text:
                    label = self._label(text, "column")
                    columns[i].append(label)
                    if label.measure.scale and (i == 0 or len(filled) == 1):
                        self.caption = label.measure
        return [tuple(labels) for labels in columns]

    def _spanning(self, column: int, filled: list[int]) -> int:
        """The header cell that covers a column, whether it sits first or centred in its group."""
        group, extra = divmod(self.width - 1, len(filled))
        if not extra and all((i - 1) // group == n for n, i in enumerate(filled)):
            return filled[(column - 1) // group]
        return max((i for i in filled if i <= column), default=filled[0])

    def _label_columns(self) -> list[int]:
        """Columns that say what a row is: the first, and any of words or dates."""
        body = self.texts[self.header_rows :][:200]
        if self.table.flattened or not self.column_labels[0] or self._columns_are_things(body):
            return [0]
        chosen = [0]
        for i in range(1, self.width):
            texts = [row[i] for row in body if i < len(row) and row[i]]
            if texts and sum(map(_is_amount, texts)) * 2 < len(texts):
                chosen.append(i)
        return chosen[:_MOST_ROW_LABELS]

    def _columns_are_things(self, body: list[list[str]]) -> bool:
        """As in a comparison of plans, where a column mixes amounts and words."""
        second = [row[1] for row in body if len(row) > 1 and row[1]]
        return 0 < sum(map(_is_amount, second)) < len(second)

    def _body_row(
        self, number: int, filled: list[int], section: tuple[Label, ...], shown: Mapped
    ) -> list[GridCell]:
        texts, line = self.texts[number], Line()
        named = {i: self._label(texts[i], "row") for i in self.label_columns if i in filled}
        currency = next((CURRENCY_SIGNS[text] for text in texts if text in CURRENCY_SIGNS), None)
        cells = []
        for i in filled:
            above = self.column_labels[i]
            beside = [label for column, label in named.items() if column != i]
            measure = Measure(currency, self.caption.scale)
            for label in (*section, *beside[:1], *above):
                own = label.measure
                measure.unit, measure.period = (
                    own.unit or measure.unit,
                    own.period or measure.period,
                )
                measure.scale = own.scale or measure.scale
                measure.unscaled = own.unscaled or (measure.unscaled and not own.scale)
            key = above[-1] if above else None
            cell = Cell(line, self.columns[i], key, measure, shown, in_table=True)
            cells.append(GridCell(self.cells[number][i], (*section, *beside, *above), cell))
        return cells
