"""Finds tables in lines of text: piped, delimited, aligned with spaces, or flattened from a PDF."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .mapped import Span

Row = list[Span]

_RULER = re.compile(r"[\s|:+=-]*+$")
_PIPE = re.compile(r"(?<!\\)\|")
_GAP = re.compile(r" {2,}")
_FIELDS = {
    delimiter: re.compile(rf'[ ]*+(?:"((?:[^"]|"")*+)"[ ]*+|([^{delimiter}\n]*+))({delimiter}?)')
    for delimiter in "\t;,"
}
_FIGURE = r"(?:[$£€] *+)?(?:\(? ?[$£€]?[-+]?\d[\d,.]{0,20}+ ?%?\)?(?: ?%)?|[—–-]{1,2}|n/a|N/A)"
_ONE_FIGURE = re.compile(rf"(?<!\S){_FIGURE}(?!\S)")
_SIGN_ALONE = re.compile(r"\s*+[$£€%)]?\s*+$")
_PERIOD = re.compile(
    r"(?:(?:Q[1-4]|H[12]|FY|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
    r"(?: \d\d?,)?)\s?)?(?<![\d,.])(?:19|20)\d\d(?![\d%]|[,.]\d)|FY\d\d\b|Q[1-4]\b"
)
_SENTENCE_END = re.compile(r"[a-z]{2}[.!?](?: [A-Z]|$)")
_LONGEST_LABEL = 140
_HEADER_LINES = 14


@dataclass(slots=True)
class Table:
    rows: list[Row]
    """Cell spans. An empty span is an empty cell."""
    first_line: int
    next_line: int
    decimal_comma: bool = False
    flattened: bool = False


class TableFinder:
    """Asked line by line, in order."""

    def __init__(self, text: str, lines: list[Span], *, pipes_only: bool) -> None:
        self.text, self.lines, self.pipes_only = text, lines, pipes_only
        self.not_flat_before = 0

    def table_at(self, number: int) -> Table | None:
        line = self._line(number)
        if "|" in line and (table := self._piped(number)):
            return table
        if self.pipes_only or number + 1 == len(self.lines):
            return None
        following = self._line(number + 1)
        for delimiter in _FIELDS:
            in_both = delimiter in line and delimiter in following
            if in_both and (table := self._delimited(number, delimiter)):
                return table
        if "  " in line.strip() and (table := self._aligned(number)):
            return table
        if number >= self.not_flat_before and len(line) < 2 * _LONGEST_LABEL:
            return self._flattened(number)
        return None

    def _line(self, number: int) -> str:
        start, end = self.lines[number]
        return self.text[start:end]

    def _trim(self, start: int, end: int) -> Span:
        cell = self.text[start:end]
        start += len(cell) - len(cell.lstrip())
        return start, start + len(cell.strip())

    def _split(self, number: int, separator: re.Pattern[str]) -> Row:
        start, end = self._trim(*self.lines[number])
        cells = []
        for mark in separator.finditer(self.text, start, end):
            cells.append(self._trim(start, mark.start()))
            start = mark.end()
        return [*cells, self._trim(start, end)]

    def _piped(self, first: int) -> Table | None:
        rows, number, ruled = [], first, False
        while number < len(self.lines) and "|" in (line := self._line(number).strip()):
            if "-" in line and _RULER.match(line):
                ruled = True
            else:
                cells = self._split(number, _PIPE)
                rows.append(cells[line.startswith("|") : -1 if line.endswith("|") else None])
            number += 1
            if number == first + 2 and not ruled and len(rows[0]) != len(rows[1]):
                if not line.startswith("|"):
                    return None
        rows = [row for row in rows if row]
        return Table(rows, first, number) if rows and number - first > 1 else None

    def _fields(self, position: int, delimiter: str) -> tuple[Row, int]:
        row = []
        while True:
            field = _FIELDS[delimiter].match(self.text, position)
            assert field
            row.append(self._trim(*field.span(1 if field.group(1) is not None else 2)))
            position = field.end()
            if not field.group(3):
                return row, position

    def _delimited(self, first: int, delimiter: str) -> Table | None:
        header = self._line(first)
        if delimiter != "\t" and (_SENTENCE_END.search(header) or header.endswith((":", "—"))):
            return None
        rows: list[Row] = []
        number = first
        while number < len(self.lines):
            line = self._line(number)
            if not line.strip(f" {delimiter}"):
                # Spreadsheets leave empty rows inside a table.
                if number + 1 < len(self.lines) and len(rows) > 1:
                    if self._line(number + 1).count(delimiter) == len(rows[0]) - 1 or line:
                        number += 1
                        continue
                break
            row, end = self._fields(self.lines[number][0], delimiter)
            if len(row) < 2 or (rows and not -2 <= len(row) - len(rows[0]) <= 0):
                break
            if not rows and not self._is_header(row, header, delimiter):
                return None
            rows.append(row)
            while number < len(self.lines) and self.lines[number][0] <= end:
                number += 1
        if len(rows) < 2 or len(rows[1]) != len(rows[0]):
            return None
        if delimiter != "\t" and f"{delimiter} " in header and len(rows) < 3:
            return None
        return Table(rows, first, number, decimal_comma=delimiter == ";")

    def _is_header(self, row: Row, line: str, delimiter: str) -> bool:
        cells = [self.text[start:end] for start, end in row]
        if sum(map(bool, cells)) < 2 or re.match(r"[-*•(]|\d+[.)]", line):
            return False
        if delimiter == "\t":
            return True
        spaced = line.count(f"{delimiter} ") == len(row) - 1
        splits_number = delimiter == "," and re.search(r"\d,\d{3}(?!\d)", line)
        most_words = 2 if spaced else 8
        return not splits_number and all(len(cell.split()) <= most_words for cell in cells)

    def _aligned(self, first: int) -> Table | None:
        rows, number = [self._split(first, _GAP)], first + 1
        width = len(rows[0])
        while number < len(self.lines) and (line := self._line(number)).strip():
            if not _RULER.match(line):
                if len(row := self._split(number, _GAP)) != width or _SENTENCE_END.search(line):
                    break
                rows.append(row)
            number += 1
        header = self._line(first)
        if len(rows) < 3 or width < 3 or _SENTENCE_END.search(header) or re.search(r"\d", header):
            return None
        return Table(rows, first, number)

    def _flat_row(self, number: int) -> Row:
        """A line as its label, then the figures that end it."""
        start, end = self._trim(*self.lines[number])
        figures: Row = []
        if end > start and (self.text[end - 1] in "0123456789)%—–-aA"):
            for figure in reversed(list(_ONE_FIGURE.finditer(self.text, start, end))):
                if not _SIGN_ALONE.match(self.text, figure.end(), end):
                    break
                figures.append(figure.span())
                end = figure.start()
        label = self.text[start:end].rstrip(" .$£€")
        return [(start, start + len(label)), *reversed(figures)]

    def _flattened(self, first: int) -> Table | None:
        """Rows of a label and figures. A PDF may put each figure on a line of its own."""
        rows: list[Row] = []
        row_lines: list[int] = []
        number = next_line = first
        idle = 0
        while number < len(self.lines) and idle < (_HEADER_LINES if next_line == first else 4):
            line = self._line(number)
            if len(line) > 2 * _LONGEST_LABEL or "|" in line or line.startswith("#"):
                break
            if not _SIGN_ALONE.match(line):
                label, *figures = row = self._flat_row(number)
                label_text = self.text[slice(*label)]
                if len(label_text) > _LONGEST_LABEL or (not figures and _SENTENCE_END.search(line)):
                    break
                if not label_text and rows:
                    rows[-1] += figures
                else:
                    rows.append(row)
                    row_lines.append(number)
                if figures and len(rows[-1]) > 2:
                    next_line, idle = number + 1, 0
                else:
                    idle += 1
            number += 1
        rows = [row for row, line in zip(rows, row_lines, strict=True) if line < next_line]
        full = [i for i, row in enumerate(rows) if len(row) > 2 and not self._is_periods(row[1:])]
        if len(full) < 2:
            self.not_flat_before = max(next_line, number - idle + 1)
            return None
        widths = [len(rows[i]) for i in full]
        width = max(sorted(set(widths)), key=widths.count)
        return self._with_header(rows, row_lines, full[0], width, first, next_line)

    def _is_periods(self, cells: Row) -> bool:
        texts = [self.text[start:end] for start, end in cells]
        return bool(_PERIOD.fullmatch(texts[-1])) and all(
            _PERIOD.fullmatch(text) or text.endswith(",") for text in texts
        )

    def _with_header(
        self, rows: list[Row], row_lines: list[int], body: int, width: int, first: int, end: int
    ) -> Table | None:
        """The periods, or else the words, above the first full row name the columns."""
        header: Row = []
        top = body
        while top and len(header) < width - 1:
            top -= 1
            above = _PERIOD.finditer(self.text, rows[top][0][0], rows[top][-1][1])
            header = [period.span() for period in above] + header
        if len(header) < width - 1:
            top = max(0, body - 1)
            header = self._split(row_lines[top], _GAP) if body else []
            if body and len(header) < width - 1:
                header = self._split(row_lines[top], re.compile(" +"))
                header = header if len(header) <= width else []
        if row_lines[top] > first:
            self.not_flat_before = row_lines[top]
            return None
        header = header[1 - width :] if len(header) >= width - 1 else []
        corner = self._trim(rows[top][0][0], header[0][0]) if header else (0, 0)
        sections = [row for row in rows[top + 1 : body] if not _PERIOD.search(self._row_text(row))]
        rows = [[corner, *header], *sections, *rows[body:]] if header else [[corner], *rows]
        return Table(rows, first, end, flattened=True)

    def _row_text(self, row: Row) -> str:
        return self.text[row[0][0] : row[-1][1]]
