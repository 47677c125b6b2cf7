"""Tables whose columns are lined up with spaces."""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise

from ..lazy import regex
from ..line_shapes import STAMP
from .model import EMPTY, FIGURE, LIST_MARK, RULER, SENTENCE_END, YEAR, Lines, Row, Table

_CELL = regex(r"(?:[$£€] ++)?\S++(?: (?![$£€] )\S++)*+")
_DIGIT = regex(r"\d")
_WORD = regex(r"Mounted on|\S+")
_COMMAND_COLUMNS = frozenset({"Use%", "IUse%", "%CPU", "swpd", "ncalls"})
_LONGEST_LINE = 400
_LONGEST_TITLE = 80


def aligned_table(lines: Lines, first: int) -> tuple[Table | None, int]:
    """The table that starts here, if any, and the line before which no other can start."""
    if table := _command_output(lines, first):
        return table, table.next_line
    found = _run_of_rows(lines, first)
    if not found:
        return None, first
    end = max(found) + 1
    columns = _columns([row for number, row in found.items() if len(row) > 1 or number == first])
    if not columns:
        # Pasting leaves two spaces between cells, and lines nothing up.
        is_even = min(len(found), len(found[first])) > 2 and len(set(map(len, found.values()))) < 2
        rows = [_moved(row, lines.starts[number]) for number, row in found.items()]
        return Table(rows, first, end) if is_even else None, end
    rows = []
    for number, row in found.items():
        placed = _placed(row, columns, is_header=number == first)
        rows.append(_moved(placed, lines.starts[number]))
    return Table(rows, first, end, bool(RULER.match(lines.get(first + 1))) or None), end


def _moved(row: Row, offset: int) -> Row:
    return [(offset + start, offset + stop) for start, stop in row]


def _command_output(lines: Lines, first: int) -> Table | None:
    """`df`, `ps` and the like give each column one word, and the last whatever is left."""
    names = lines.texts[first].split()
    if len(names) < 5 or _COMMAND_COLUMNS.isdisjoint(names):
        return None
    rows: list[Row] = []
    for number in range(first, len(lines.texts)):
        row = [word.span() for word in _WORD.finditer(lines.texts[number])]
        width = len(rows[0] if rows else row)
        line = lines.texts[number]
        if len(row) < width or (rows and not _DIGIT.search(line, row[1][0], row[3][1])):
            break
        row[width - 1 :] = [(row[width - 1][0], row[-1][1])]
        rows.append(_moved(row, lines.starts[number]))
    return Table(rows, first, first + len(rows), True) if len(rows) > 1 else None


def _run_of_rows(lines: Lines, first: int) -> dict[int, Row]:
    """Cells by line, as offsets in the line. Titles and blanks count if figures follow them."""
    rows: dict[int, Row] = {}
    waiting: dict[int, Row] = {}
    last = number = first
    while number < len(lines.texts) and number <= last + 4:
        line = lines.texts[number]
        if len(line) > _LONGEST_LINE or "|" in line:
            break
        cells = [] if RULER.match(line) else [cell.span() for cell in _CELL.finditer(line)]
        if len(cells) > 1:
            interrupted = waiting or (rows and not lines.texts[number - 1].strip())
            resumes = _ends_in_figure(line, cells) and len(cells) >= min(3, len(rows.get(last, ())))
            if not _is_row(line, cells) or (interrupted and not resumes):
                break
            rows |= waiting
            rows[number], waiting, last = cells, {}, number
        elif number == first and line[0] == " " and lines.get(number + 1).endswith("  "):
            rows[number] = cells  # One column's name, over that of a data frame's index.
        elif not rows or len(line.strip()) > _LONGEST_TITLE or SENTENCE_END.search(line):
            break
        elif cells:
            waiting[number] = cells
        number += 1
    return rows


def _is_row(line: str, cells: Row) -> bool:
    """Not a list item, a log entry, a padded pair, or sentences with two spaces between them."""
    opening = line[cells[0][0] : cells[0][1]]
    is_pair = len(cells) == 2 and (opening.endswith(":") or line[cells[1][0]] in "=:#")
    is_item = LIST_MARK.fullmatch(f"{opening} ") and not FIGURE.fullmatch(line, *cells[1])
    is_log = STAMP.match(line) and (len(cells) == 2 or STAMP.match(line, cells[1][0]))
    return not (is_pair or is_item or is_log or SENTENCE_END.search(opening) or opening[0] == '"')


def _ends_in_figure(line: str, cells: Row) -> bool:
    return bool(FIGURE.fullmatch(line, *cells[-1])) and not YEAR.fullmatch(line, *cells[-1])


def _columns(rows: list[Row]) -> Row:
    """The extent of each column, if the full rows line up."""
    counts = Counter(map(len, rows))
    width = max([len(rows[0]), *(size for size in counts if counts[size] * 6 >= len(rows))])
    full = [row for row in rows if len(row) == width]
    if len(rows) < (3 if width == 2 else 2) or max(counts) > width + 1:
        return []
    columns = [
        (min(start for start, _ in cells), max(end for _, end in cells))
        for cells in zip(*full, strict=True)
    ]
    if any(left[1] >= right[0] for left, right in pairwise(columns)):
        return []
    lined_up = [row for row in rows if _lines_up(row[-1], full[-1])]
    is_padded = len(rows[0]) == width - 1 and rows[0][0][0] > columns[0][1]
    is_padded = is_padded or any(b[0] - a[1] > 2 for row in rows for a, b in pairwise(row))
    # Justified prose lines up at its right edge alone.
    inner = [row for row in rows if _lines_up(row[:2][-1], full[-1], starts_only=len(row) == 2)]
    enough = max(2, len(rows) // 2)
    is_table = is_padded and len(lined_up) >= enough and len(inner) >= enough
    return columns if is_table else []


def _lines_up(cell: tuple[int, int], model: Row, *, starts_only: bool = False) -> bool:
    return any(cell[0] == a or (abs(cell[1] - b) <= 1 and not starts_only) for a, b in model[1:])


def _placed(cells: Row, columns: Row, *, is_header: bool) -> Row:
    """Each cell in the column that it lies under. Cells that share one are joined."""
    if len(cells) == len(columns):
        return cells
    borders = [(left[1] + right[0]) / 2 for left, right in pairwise(columns)]
    row = [EMPTY] * len(columns)
    for start, end in cells:
        at_margin = start <= columns[0][0] + 4 and not (is_header and start >= columns[0][1])
        column = 0 if at_margin else bisect_left(borders, (start + end) / 2)
        row[column] = (start if row[column] == EMPTY else row[column][0], end)
    return row
