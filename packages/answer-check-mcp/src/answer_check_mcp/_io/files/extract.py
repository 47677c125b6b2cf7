"""The text of a file that is not plain text, with the place that each part came from."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

_SUPERSCRIPT = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
_ORDINAL = re.compile(r"st|nd|rd|th")
_BASE_OF_A_POWER = re.compile(r"(?<![\d.,$£€¥])10\Z")


class TooLongError(Exception):
    """Reading stopped at the limit."""


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    place: str
    continues: bool = False
    """It is merged with the cell on its left."""


@dataclass
class Extract:
    most_chars: int
    places: list[tuple[int, str]] = field(default_factory=list)
    """Where each part starts in the text, and its name, such as "page 2"."""
    unread: list[str] = field(default_factory=list)
    """What to warn of, each to follow the file's name."""
    _parts: list[str] = field(default_factory=list)
    _size: int = 0

    @property
    def text(self) -> str:
        return "".join(self._parts)

    def add(self, text: str, place: str, after: str = "\n\n") -> None:
        self.places.append((self._size, place))
        self._parts += [text, after]
        self._size += len(text) + len(after)
        if self._size - len(after) > self.most_chars:
            raise TooLongError

    def add_table(self, rows: Sequence[Sequence[Cell]]) -> None:
        """As Markdown. A header that groups the columns of the next row is joined with it."""
        rows = [row for row in rows if any(cell.text.strip() for cell in row)]
        while rows and all(cell.continues for cell in rows[0][1:]):  # A title across the table.
            title = rows.pop(0)[0]
            self.add(title.text, title.place)
        if len(rows) > 2 and _groups(rows[0], rows[1]):
            rows[:2] = [list(map(_joined, rows[0], rows[1]))]
        for number, row in enumerate(rows):
            for cell in row:
                text = " ".join(cell.text.split()).replace("|", r"\|")
                self.add(f"| {text}", cell.place, " ")
            rule = "|---" * len(row) + "|\n" if number == 0 else ""
            self.add("|", row[0].place, "\n" + rule + "\n" * (number == len(rows) - 1))


def superscript(before: str, mark: str) -> str:
    """Raised text, kept apart from a number before it unless it is a power of ten."""
    if not mark.strip() or _ORDINAL.fullmatch(mark.strip()):
        return mark
    is_apart = before[-1:].isdecimal() and not _BASE_OF_A_POWER.search(before[-3:])
    return " " * is_apart + mark.translate(_SUPERSCRIPT)


def _groups(top: Sequence[Cell], below: Sequence[Cell]) -> bool:
    """Merged cells are split in the next row, which gives no other column a second name."""
    if len(top) != len(below) or any(is_figure(cell.text) for cell in below):
        return False
    merged = {i - step for i, cell in enumerate(top) if cell.continues for step in (0, 1)}
    names = ({top[i].text, below[i].text} - {""} for i in range(len(top)) if i not in merged)
    is_split = any(top[i].continues and not below[i].continues for i in merged)
    return is_split and all(len(each) < 2 for each in names)


def is_figure(text: str) -> bool:
    """A number that is not a year, which may as well head a column."""
    is_number = re.fullmatch(r"[^\w]{0,4}\d[\d\W]*", text) is not None
    return is_number and not re.fullmatch(r"(?:19|20)\d\d", text)


def _joined(top: Cell, below: Cell) -> Cell:
    return Cell(" ".join(dict.fromkeys((top.text, below.text))), below.place)
