"""Follows a document's numbering, so that "(ii)" is known to be clause 5.1(b)(ii)."""

from .._document.blocks import Block
from .._document.lazy import regex
from .._read.legal import number_path

Path = tuple[str, ...]

_ROMAN = regex(r"[ivx]+")
_CLAUSE, _SUBSECTION, _PARAGRAPH, _SUBPARAGRAPH, _CAPITAL = range(5)


class ClausePath:
    def __init__(self, base: Path) -> None:
        self.base = self.path = base
        """`base` is the provision that the source's citation names."""
        self.open: list[tuple[int, Path]] = []
        self.heading_level = 0
        """Of the heading that the outermost number belongs to, if it belongs to one."""

    @property
    def depth(self) -> int:
        """Grows from "5" to "5.1" to "(a)"."""
        return sum(len(parts) for _, parts in self.open)

    def enter(self, block: Block) -> None:
        is_heading = block.kind == "heading"
        if block.label:
            parts = number_path(block.label)
            rank = self._rank(block.label, parts)
            self.open = [*(each for each in self.open if each[0] < rank), (rank, parts)]
            if len(self.open) == 1 and len(parts) == 1:
                self.heading_level = block.level if is_heading else 0
        elif is_heading and (not self.heading_level or block.level <= self.heading_level):
            self.open = []
        else:
            return
        path = tuple(part for _, parts in self.open for part in parts)
        restates_base = self.open and self.open[0][0] == _CLAUSE and path[0] in self.base[:1]
        starts_at_base = len(self.base) > 1 and path[:1] == self.base[-1:]
        self.path = path if restates_base else self.base + path[starts_at_base:]

    def _rank(self, label: str, parts: Path) -> int:
        number = parts[0]
        if number[0].isdigit():
            is_inside_base = self.base and len(parts) == 1 and (self.open or parts != self.base[:1])
            return _SUBSECTION if label[0] == "(" or is_inside_base else _CLAUSE
        if label.isupper():
            return _CAPITAL
        letter_before = (_PARAGRAPH, (chr(ord(number[0]) - 1),))
        is_next_letter = len(number) == 1 and self.open[-1:] == [letter_before]
        return _SUBPARAGRAPH if _ROMAN.fullmatch(number) and not is_next_letter else _PARAGRAPH
