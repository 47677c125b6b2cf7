"""Tables that a PDF has flattened to a label and its figures, on one line or one to a line."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ..._data import phrases, settings
from ..lazy import regex
from ..mapped import Span
from ..words import FUNCTION_WORDS
from .flat_header import Header, names_periods, read_header
from .model import EMPTY, SENTENCE_END, YEAR, Lines, Row, Table

_UNITS = frozenset(
    spelling
    for members in settings("units")["units"].values()
    for _, spellings, *_ in members.values()
    for spelling in phrases(spellings)
    if spelling.lstrip("°").replace("/", "").isalpha() and spelling not in FUNCTION_WORDS
)
_NUMBER = r"(?!0\d)\d(?:[\d,.]{0,20}\d)?"
_FIGURE = regex(
    rf"(?<![^\s.])(?<!\d\.)(?:[$£€] {{0,20}}+)?"
    rf"(?:(?:\( ?)?[$£€]?[-+]?{_NUMBER}(?:[-–]{_NUMBER}(?= [^\d\s$£€(]))?"
    r"(?: ?%)?(?: ?\))?(?: ?%)?|[—–-]{1,2}|n/[am]|N/?[AM])(?=[$£€]?(?!\S))"
)
_FIGURE_ENDINGS = frozenset("0123456789)%—–-aAmM$£€")
_FORMATTED = regex(r"[$£€%(]|\d[,.]\d")
_DIALLING_CODE = regex(r" (?:\(?0\d{2,4}\)?|\+\d{1,3})$")
_OPENING_SIGNS = ("$", "£", "€")
_CLOSING_SIGNS = (")", "%", ")%", "%)")
_LONGEST_LINE = 280
_WIDEST = 40
_MOST_TITLES = 3
"""How many lines without figures may lie between two rows of one table."""


@dataclass(slots=True)
class _Entry:
    """A label with its figures."""

    label: Span
    figures: Row
    inline: int
    """How many of the figures are on the label's own line."""
    first_line: int
    next_line: int


def flattened_tables(lines: Lines, first: int, end: int) -> Iterator[Table]:
    if sum(map(_may_end_in_figure, lines.texts[first:end])) < 2:
        return
    for entries in _stretches(lines, first, end):
        floor = 0
        for start, stop in _bodies(lines, entries):
            if table := _table(lines, entries[floor:start], entries[start:stop]):
                yield table
            floor = stop


def _may_end_in_figure(line: str) -> bool:
    before, _, word = line[-40:].rstrip().rpartition(" ")
    return word[-1:] in _FIGURE_ENDINGS or _is_unit(word, before.rpartition(" ")[2])


def _is_unit(word: str, figure: str) -> bool:
    """A unit, or the one word that says what a price or a share is for."""
    if figure[-1:].isdigit() and (word in _UNITS or word.lower() in _UNITS):
        return True
    is_noun = word.isalpha() and word.islower() and word not in FUNCTION_WORDS
    return is_noun and (figure.startswith(_OPENING_SIGNS) or figure.endswith("%"))


def _stretches(lines: Lines, first: int, end: int) -> Iterator[list[_Entry]]:
    """The entries between one piece of prose and the next."""
    entries: list[_Entry] = []
    sign = None
    for number in range(first, end):
        line = lines.texts[number].strip()
        start = lines.starts[number] + lines.texts[number].find(line[:1])
        last = entries[-1] if entries else None
        if line in _OPENING_SIGNS:
            sign = start
        elif line in _CLOSING_SIGNS and last and last.figures:
            last.figures[-1], last.next_line = (last.figures[-1][0], start + len(line)), number + 1
        elif line.strip("-=_ ") or 0 < len(line) < 3:
            entry = _entry(lines, number, start, line)
            if entry is None:
                yield entries
                entries = []
            elif not (last and _absorb(lines, last, entry, sign)):
                entries.append(entry)
            sign = None
    yield entries


def _entry(lines: Lines, number: int, start: int, line: str) -> _Entry | None:
    if len(line) > _LONGEST_LINE or "|" in line or line.startswith(("#", "- ", "* ", "•")):
        return None
    figures: Row = []
    end = len(line)
    if _may_end_in_figure(line):
        for figure in reversed(list(_FIGURE.finditer(line))):
            after = line[figure.end() : end].rstrip(" $£€")
            if after and not _is_unit(after.lstrip(), figure.group()):
                break
            figures.append((start + figure.start(), start + figure.end() + len(after)))
            end = figure.start()
    if len(figures) < 2 and SENTENCE_END.search(line):
        return None
    figures.reverse()
    label = (start, start + len(line[:end].rstrip(" .$£€")))
    return _Entry(label, figures, len(figures), number, number + 1)


def _absorb(lines: Lines, last: _Entry, entry: _Entry, sign: int | None) -> bool:
    """Add a line to the entry before, if it is more of its figures or the rest of its label."""
    label, before = lines.cut(entry.label), lines.cut(last.label)[-20:]
    if not label:
        if last.inline > 1 or (len(entry.figures) > 1 and len(last.figures) > 1):
            return False
        if sign is not None and entry.figures:
            entry.figures[0] = (sign, entry.figures[0][1])
        last.figures += entry.figures
    else:
        dangles = before.endswith(",") or before.rpartition(" ")[2] in FUNCTION_WORDS
        is_wrapped = (label[0].islower() and before[-1:] != ":") or (dangles and label[0].isalpha())
        if last.figures or not is_wrapped or entry.first_line - last.first_line > 2:
            return False
        if label[0].islower() and not dangles and last.label[1] - last.label[0] < 30:
            return False
        last.label, last.figures = (last.label[0], entry.label[1]), entry.figures
        last.inline = entry.inline
    last.next_line = entry.next_line
    return True


def _year_count(lines: Lines, figures: Row) -> int:
    return sum(YEAR.fullmatch(lines.text, *figure) is not None for figure in figures)


def _bodies(lines: Lines, entries: list[_Entry]) -> Iterator[Span]:
    """Runs of entries from one full row to another. A line of years starts a new table."""
    start, stop = None, 0
    for position, entry in enumerate(entries):
        years = _year_count(lines, entry.figures)
        is_header = years > 1 and years * 2 >= len(entry.figures)
        is_header = is_header or (not entry.figures and names_periods(lines.text, entry.label))
        if start is not None and (is_header or position - stop > _MOST_TITLES):
            yield start, stop
            start = None
        if len(entry.figures) > 1 and not is_header and not _reads_on(lines, entry):
            start, stop = position if start is None else start, position + 1
        elif start is not None and position == stop and entry.figures and not years:
            stop += entry.label[0] < entry.label[1]
    if start is not None:
        yield start, stop


def _reads_on(lines: Lines, entry: _Entry) -> bool:
    """Whether the figures carry on the words before them, as in "rose by 5 - 10"."""
    label, first = lines.cut(entry.label), lines.cut(entry.figures[0])
    dangles = label.rpartition(" ")[2] in FUNCTION_WORDS and " " in label
    return bool(_DIALLING_CODE.search(label)) or (dangles and not _FORMATTED.search(first))


def _table(lines: Lines, above: list[_Entry], body: list[_Entry]) -> Table | None:
    full = [entry for entry in body if len(entry.figures) > 1]
    sizes = Counter(len(entry.figures) for entry in full)
    width = max(sizes, key=lambda size: (sizes[size], -size))
    if width > _WIDEST:
        return None
    spans = [(each.label[0], max([each.label, *each.figures[-1:]])[1]) for each in above]
    header = read_header(lines.text, spans, width, one_to_a_line=full[0].inline < 2)
    if not _is_table(lines, full, header):
        return None
    if header is None:
        rows = [row for entry in body for row in _rows(lines, entry, width)]
        return Table(rows, body[0].first_line, body[-1].next_line, False, flattened=True)
    width = len(header.cells)
    rows = [row for entry in (*above[header.end :], *body) for row in _rows(lines, entry, width)]
    first, last = above[header.start].first_line, body[-1].next_line
    table = Table([[EMPTY, *header.cells], *rows], first, last, has_header=True, flattened=True)
    table.column_names = ["", *header.names]
    table.preamble = spans[header.start][0], spans[header.end - 1][1]
    return table


def _is_table(lines: Lines, full: list[_Entry], header: Header | None) -> bool:
    """The less a header shows, the more rows it takes. Ranges and phone numbers make no table."""
    texts = [[lines.cut(figure) for figure in entry.figures] for entry in full[:20]]
    are_ranges = all(len(row) == 3 and row[1] in ("-", "–", "—") for row in texts)
    if are_ranges or all(lines.cut(entry.label).endswith(":") for entry in full):
        return header is not None and header.is_dated
    if header:
        return header.is_dated or len(full) > 1
    named = sum(lines.cut(entry.label)[:1].isupper() for entry in full)
    return named > 2 and any(_FORMATTED.search(text) for row in texts for text in row)


def _rows(lines: Lines, entry: _Entry, width: int) -> Iterator[Row]:
    label, figures = entry.label, entry.figures
    # Spare figures on the label's line are part of it, as a year or a note's number is.
    spare = min(entry.inline, len(figures) - width)
    if spare > 0:
        label, figures = (label[0], figures[spare - 1][1]), figures[spare:]
    # With too few or too many, which column a figure is in cannot be told, so it goes under none.
    yield [label, *[EMPTY] * (0 if len(figures) == width else width), *figures]
