"""Tables whose cells are parted by tabs, semicolons or commas."""

from ..lazy import regex
from .model import EMPTY, FIGURE, LIST_MARK, SENTENCE_END, Lines, Row, Table

_FIELDS = {
    mark: regex(rf' *+(?:"((?:[^"]++|"")*+)" *+(?![^{mark}\n])|([^{mark}\n]*+))({mark}?)')
    for mark in "\t;,"
}
_TIGHT = {mark: regex(rf"{mark}(?![ \])]|[\"'](?: |$)|\d{{3}}\b|$)") for mark in ";,"}
_GROUPED_DIGITS = regex(r"\d,\d{3}(?!\d)")
_ONE_AMOUNT = regex(r"[ $(]*\d{1,3}(?:,\d{3})+\)? *")
_MOST_HEADER_WORDS = 8
_LONGEST_SPACED_LINE = 200


def delimited_table(lines: Lines, first: int) -> Table | None:
    line, following = lines.texts[first], lines.get(first + 1)
    is_broken = line.count('"') % 2 or following[:1] == '"'  # A quoted cell holds a line break.
    for mark in _FIELDS:
        goes_on = mark in following or mark == "\t" or is_broken
        if mark in line and goes_on and _opens(lines, first, mark):
            table = _read_rows(lines, first, mark)
            if len(table.rows) > 1 and not _ONE_AMOUNT.fullmatch(following):
                return table
    return None


def _opens(lines: Lines, first: int, mark: str) -> bool:
    line = lines.texts[first]
    if LIST_MARK.match(line) or line.lstrip().startswith(("#", "{", "[")):
        return False
    if mark == "\t":
        cells = [cell for cell in line.split("\t") if cell.strip()]
        return len(cells) > 1 and not SENTENCE_END.search(cells[1])
    if not _TIGHT[mark].search(line):
        return _is_spaced_table([lines.get(first + n) for n in range(3)], mark)
    if SENTENCE_END.search(line) or (mark == "," and _GROUPED_DIGITS.search(line)):
        return False
    cells = [lines.cut(span) for span in _read_row(lines, first, mark)[0]]
    is_brief = all(cell.count(" ") < min(_MOST_HEADER_WORDS, 2 * len(cells)) for cell in cells)
    is_one_bracket = cells[0].count("(") > cells[0].count(")")
    return is_brief and not is_one_bracket and sum(map(bool, cells)) > 1


def _is_spaced_table(top: list[str], mark: str) -> bool:
    """With a space after each mark, only a column of figures under a name tells it from prose."""
    if max(map(len, top)) > _LONGEST_SPACED_LINE:
        return False
    rows = [line.split(f"{mark} ") for line in top]
    if len({len(row) for row in rows}) > 1 or len(rows[0]) < 2:
        return False
    if any(cell.count(" ") > 2 or cell.endswith((".", ":", mark)) for cell in rows[0]):
        return False
    return any(
        not FIGURE.fullmatch(name) and all(map(FIGURE.fullmatch, cells))
        for name, *cells in zip(*rows, strict=True)
    )


def _read_rows(lines: Lines, first: int, mark: str) -> Table:
    header, number = _read_row(lines, first, mark)
    rows = [header]
    end = number
    while number < len(lines.texts):
        line = lines.texts[number]
        row, after = _read_row(lines, number, mark)
        if mark == "\t" and len(rows) == 1 and len(row) == len(header) + 1:
            header.insert(0, EMPTY)
        if len(row) == 1:
            if not _is_interlude(line, lines.get(after), len(header), mark):
                break
        elif not _fits(line, len(row), len(header), mark, is_first=len(rows) == 1):
            break
        if line.strip(f" {mark}"):
            rows.append(row)
            end = after
        number = after
    return Table(rows, first, end, None if mark == "\t" else True, decimal_comma=mark == ";")


def _fits(line: str, cells: int, width: int, mark: str, *, is_first: bool) -> bool:
    if mark == "\t":
        return bool(line.strip("\t")[:1]) and (cells == width or "\t" in line.strip())
    is_sentence = not _TIGHT[mark].search(line) and SENTENCE_END.search(line)
    return not is_sentence and (cells == width or (not is_first and width - 2 <= cells < width))


def _is_interlude(line: str, following: str, width: int, mark: str) -> bool:
    """An empty row or a section's title, with more rows of figures after it."""
    if len(line) > 80 or (line.strip() and (mark != "\t" or SENTENCE_END.search(line))):
        return False
    cells = [cell.strip() for cell in following.split(mark)]
    return len(cells) == width and any(FIGURE.fullmatch(cell) for cell in cells[1:])


def _read_row(lines: Lines, number: int, mark: str) -> tuple[Row, int]:
    """A row, and the line after it. A quoted cell may hold line breaks."""
    if '"' not in lines.texts[number]:
        return lines.cells(number, lines.texts[number].split(mark)), number + 1
    row, position = [], lines.starts[number]
    while field := _FIELDS[mark].match(lines.text, position):
        group = 2 if field.group(1) is None else 1
        end = field.start(group) + len(field.group(group).rstrip())
        row.append((end - len(field.group(group).strip()), end))
        position = field.end()
        if not field.group(3):
            break
    return row, number + 1 + lines.text.count("\n", lines.starts[number], position)
