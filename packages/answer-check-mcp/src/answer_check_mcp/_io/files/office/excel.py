"""A workbook as Markdown: a heading for each sheet, then its tables and notes."""

from __future__ import annotations

import io
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter, range_boundaries

from ..extract import Cell, Extract, TooLongError, is_figure
from .number_formats import shown

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_NO_SAVED_VALUE = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[ >][^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_UNNAMED = re.compile(r"(?i:sheet|tabelle|feuil|hoja) ?\d*")

_Row = dict[int, Cell]
"""The cells that hold something, by column."""


def read_excel(data: bytes, extract: Extract) -> None:
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        # A streamed sheet tells of neither merged cells nor formulas.
        with sheet._get_source() as part:
            xml = part.read()
        if empty := _NO_SAVED_VALUE.search(xml):
            extract.unread.append(
                f"has formulas with no saved value, such as {sheet.title}!{empty[1].decode()}."
                " Open it in a spreadsheet program and save it"
            )
        rows = _rows(sheet, extract.most_chars)
        _spread_merged(rows, _MERGED.findall(xml), extract.most_chars)
        if rows:
            title = "Sheet" if _UNNAMED.fullmatch(sheet.title) else sheet.title
            extract.add(f"# {title}", f"sheet {sheet.title}")
        for block in _blocks(rows):
            columns = sorted({column for row in block for column in row})
            if len(columns) * len(block) > extract.most_chars:
                raise TooLongError
            blank = Cell("", f"sheet {sheet.title}")
            extract.add_table([[row.get(column, blank) for column in columns] for row in block])
    book.close()


def _rows(sheet: Any, room: int) -> dict[int, _Row]:
    rows: dict[int, _Row] = {}
    sheet.reset_dimensions()  # Some programs save a wrong size, and the rest would be cut.
    for cells in sheet.iter_rows():
        for cell in cells:
            if cell.value is not None and (text := shown(cell.value, cell.number_format)):
                place = f"{sheet.title}!{get_column_letter(cell.column)}{cell.row}"
                rows.setdefault(cell.row, {})[cell.column] = Cell(text, place)
                room -= len(text) + len("|  ")
        if room < 0:
            raise TooLongError
    return rows


def _spread_merged(rows: dict[int, _Row], ranges: list[bytes], room: int) -> None:
    """A merged cell speaks for each row and column that it covers."""
    numbers, columns = sorted(rows), sorted({column for row in rows.values() for column in row})
    for cells in ranges:
        left, top, right, bottom = range_boundaries(cells.decode())
        if not (first := rows.get(top, {}).get(left)):
            continue
        for number in numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]:
            for column in columns[bisect_left(columns, left) : bisect_right(columns, right)]:
                rows[number][column] = Cell(first.text, first.place, column > left)
                room -= 1
            if room < 0:
                raise TooLongError


def _blocks(rows: dict[int, _Row]) -> Iterator[list[_Row]]:
    """Tables, and lone cells that stand outside any. A gap ends a table only before a header."""
    table: list[_Row] = []
    lone: list[_Row] = []
    for number, row in sorted(rows.items()):
        own = {column: cell for column, cell in row.items() if not cell.continues}
        is_grouping = len(row) > len(own) and min(row) > min(rows.get(number + 1, row))
        if len(own) == 1 and not is_grouping:
            lone.append(own)
            continue
        follows_a_gap = lone or number - 1 not in rows
        if not table or (follows_a_gap and _is_new_header(row, table)):
            yield from filter(None, [table, *([each] for each in lone)])
            table, lone = [], []
        table += [*lone, row]
        lone = []
    yield from filter(None, [table, *([each] for each in lone)])


def _is_new_header(row: _Row, table: list[_Row]) -> bool:
    def has_figures(row: _Row) -> bool:
        return any(is_figure(cell.text) for cell in row.values())

    is_wider = not row.keys() <= table[0].keys() | table[-1].keys() | {min(row)}
    return is_wider or (not has_figures(row) and has_figures(table[-1]))
