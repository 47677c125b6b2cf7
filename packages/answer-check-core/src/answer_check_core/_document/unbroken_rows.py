"""Gives its lines back to a table whose line breaks were collapsed into spaces."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .mapped import Mapped, Span
from .words import FUNCTION_WORDS

_FIGURE = r"(?:[$£€] ?)?(?:\( ?)?-?\d[\d,.]{0,20}+(?<![,.])(?: ?%)?(?: ?\))?%?|—"
_TWO_FIGURES = re.compile(r"\d(?: ?[)%])? [$£€(]? ?\(?\d[\d,.]{0,20}+(?: ?[)%])? [A-Z]")
_FIGURES = re.compile(rf"(?<!\S)(?:{_FIGURE})(?: (?:{_FIGURE})){{1,15}}+(?= [A-Z(]|$)", re.M)
_NO_LABEL = re.compile(r"\n|[|\t]|  |[a-z]{3}\. [A-Z]")
_NEXT_TITLE = re.compile(r"(?:\b([a-z]{2,20})|[):]|\b[A-Z]{6,20}) (?=[A-Z][a-z])")
_HEADER_BREAK = re.compile(
    r"[):.] (?=[A-Z(])|[A-Za-z] (?=\(|(?:19|20)\d\d (?:19|20)\d\d)|, (?=(?:19|20)\d\d (?:19|20))"
    r"|\b(?:19|20)\d\d (?!Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Q\d|FY)(?=[A-Z])"
)
_LONGEST_LABEL = 200
_FEWEST_ROWS = 3


def break_into_rows(text: Mapped) -> Mapped:
    if not _TWO_FIGURES.search(text.text):
        return text
    spaces = {space for rows in _tables(text.text) for space in _line_ends(text.text, rows)}
    return text.edited((space, space + 1, "\n") for space in sorted(spaces))


def _tables(text: str) -> Iterator[list[Span]]:
    """Runs of figures with nothing but a label between one and the next."""
    rows: list[Span] = []
    for figures in _FIGURES.finditer(text):
        start = figures.start()
        if rows and (
            start - rows[-1][1] > _LONGEST_LABEL or _NO_LABEL.search(text, rows[-1][1], start)
        ):
            if len(rows) >= _FEWEST_ROWS:
                yield rows
            rows = []
        rows.append(figures.span())
    if len(rows) >= _FEWEST_ROWS:
        yield rows


def _line_ends(text: str, rows: list[Span]) -> Iterator[int]:
    top = max(0, rows[0][0] - _LONGEST_LABEL)
    yield from (mark.end() - 1 for mark in _HEADER_BREAK.finditer(text, top, rows[0][1]))
    for (_, end), following in zip(rows, [*rows[1:], None], strict=True):
        if text.startswith(" ", end):
            yield end
        for mark in _NEXT_TITLE.finditer(text, end + 1, following[0]) if following else ():
            if mark[1] not in FUNCTION_WORDS:
                yield mark.end() - 1
