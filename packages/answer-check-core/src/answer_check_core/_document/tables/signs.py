"""Filings give "$", ")" and "%" cells of their own. This puts them back with their figures."""

import re

from ..lazy import regex
from .model import EMPTY, FIGURE, Row, Table

_BEFORE = frozenset({"$", "£", "€", "¥", "US$", "(", "$("})
_AFTER = frozenset({")", "%", ")%", "%)"})
_LONE_SIGN = regex(r"[$£€¥(%)](?<![^\s|;,S].)[(%)]? *+(?:[|\t;,]|$)", re.MULTILINE)
_WIDEST = 120


def join_signs(table: Table, text: str) -> None:
    """A joined cell's span takes in the separators between its parts."""
    width = max(map(len, table.rows))
    ends = [end for row in (table.rows[0], table.rows[-1]) for _, end in row if end]
    if not ends or width > _WIDEST or not _LONE_SIGN.search(text, min(ends), max(ends) + 1):
        return
    if width * len(table.rows) > 8 * sum(map(len, table.rows)):
        return
    padded = [row + [EMPTY] * (width - len(row)) for row in table.rows]
    columns = [[(a, b) if a < b else EMPTY for a, b in each] for each in zip(*padded, strict=True)]
    joined = columns[:1]
    for column in columns[1:]:
        if column.count(EMPTY) == len(column):
            continue
        if len(joined) > 1 and _belong_together(joined[-1], column, text):
            joined[-1] = [
                (left[0], right[1]) if EMPTY not in (left, right) else max(left, right)
                for left, right in zip(joined[-1], column, strict=True)
            ]
        else:
            joined.append(column)
    table.rows = [list(row) for row in zip(*joined, strict=True)]


def _belong_together(left: Row, right: Row, text: str) -> bool:
    """Wherever both columns are filled, one cell is the other's sign."""
    pairs = [pair for pair in zip(left, right, strict=True) if EMPTY not in pair]
    both = [(text[slice(*one)], text[slice(*other)]) for one, other in pairs]
    return bool(both) and all(
        (first in _BEFORE and FIGURE.fullmatch(second))
        or (second in _AFTER and first[-1].isdigit())
        for first, second in both
    )
