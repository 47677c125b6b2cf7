"""A table, and the lines that it is found in."""

from dataclasses import dataclass, field
from itertools import accumulate

from ..lazy import regex
from ..mapped import Span

Row = list[Span]

EMPTY: Span = (0, 0)
RULER = regex(r"[\s|:+]*+[-=_][\s|:+=_-]*+$")
SENTENCE_END = regex(r"[.!?](?<=[a-z]{2}.)(?: +[A-Z]|\s*$)")
LIST_MARK = regex(r"\s*+(?:[-*+•–—]|\(?(?:[a-z]|[ivx]{2,4}|\d{1,3})[.)]|\d\d?\.[\d.]+)\s")
YEAR = regex(r"(?:19|20)\d\d")
FIGURE = regex(r"[$£€]?\s*+[-+(]?[$£€]?\d[\d,.]*+\s*+%?\)?%?|[—–-]{1,2}")


@dataclass(slots=True)
class Table:
    rows: list[Row]
    """Cell spans. An empty span is an empty cell."""
    first_line: int
    next_line: int
    has_header: bool | None = None
    """None when the layout does not show it."""
    decimal_comma: bool = False
    """Whether the layout suggests it."""
    flattened: bool = False
    column_names: list[str] = field(default_factory=list)
    """For the first row, when a flattened header had to be pieced together."""
    preamble: Span = EMPTY
    """The lines that it was pieced together from."""


class Lines:
    def __init__(self, text: str) -> None:
        self.text = text
        self.texts = text.split("\n")
        self.starts = [0, *accumulate([len(line) + 1 for line in self.texts])]

    def get(self, number: int) -> str:
        return self.texts[number] if number < len(self.texts) else ""

    def end(self, number: int) -> int:
        return self.starts[number + 1] - 1

    def cut(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def cells(self, number: int, parts: list[str]) -> Row:
        """The trimmed spans of a line's parts, which single characters separate."""
        row, position = [], self.starts[number]
        for part in parts:
            end = position + len(part.rstrip())
            row.append((end - len(part.strip()), end))
            position += len(part) + 1
        return row
