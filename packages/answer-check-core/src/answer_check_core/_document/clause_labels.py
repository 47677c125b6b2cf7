"""Tells the number of a clause or list item from a figure that happens to open a line."""

from dataclasses import dataclass

from .lazy import regex
from .line_shapes import is_title

_LABEL = regex(
    r"[*_]{0,2}(?:(?P<dotted>\d{1,3}(?:\.\d{1,3}){1,4})\.?(?=[*_]{0,2}\s+[*\"(]*[A-Z])"
    r"|(?P<listed>\d{1,3}[A-Z]{0,2})[.)]"
    r"|(?P<bracketed>\((?:\d{1,3}[A-Z]{0,3}|[a-z]{1,2}|[ivx]{1,5}|[A-Z])\))"
    r"|(?P<lettered>[a-z]|[ivx]{2,4})(?:\)|(?<![pvsc])\.)"
    r"|(?P<bare>\d{1,3}[A-Z]?)(?=[ \t]+[A-Z](?:[a-z]{2}|[A-Z]{3})))[*_]{0,2}\s++"
)
_NAMED = regex(
    r"[*_]{0,2}(?:(?i:section|article|clause|regulation|rule) |§ ?)"
    r"(\d{1,4}[A-Z]?(?:\.\d{1,3}){0,3})[*_]{0,2}(?:\.?$|(?:[.:]| ?[-–—])?[*_]{0,2}\s++[*(]*[A-Z])"
)
_UNIT = regex(r"(?:[A-Z]{2,3}|[B-HJ-Z]|[A-Z]{1,2}(?:Hz|Wh|i?B|b|bps)|[MBT]r?illion)\b")
_RELEASE = regex(
    r"\d+\.\d+\.0\b|[\d.]+[*_]{0,2} (?:[-–] )?\(?"
    r"(?:(?:\d\d? )?[A-Z][a-z]{2,8}\.? (?:\d\d?,? )?\d{4}\b|\d{4}-\d\d-\d\d)"
)
"""A version, which a date follows or a nought ends."""
_FIRST_NUMBERS = frozenset({"1", "a", "i", "A"})


@dataclass(slots=True)
class ClauseLabel:
    number: str
    end: int
    """Where the line's own words start."""
    is_expected: bool
    """Whether it starts a count or carries one on."""


class ClauseLabels:
    """Remembers the numbers so far."""

    def __init__(self, *, is_answer: bool) -> None:
        self.is_answer = is_answer
        self.seen: set[str] = set()

    def read(self, line: str, position: int) -> ClauseLabel | None:
        match = _LABEL.match(line, position)
        if not match:
            named = None if self.is_answer else _NAMED.match(line, position)
            return named and ClauseLabel(named.group(1), position, self._follows(named.group(1)))
        kind = match.lastgroup or 0
        label = ClauseLabel(match.group(kind), match.end(), self._follows(match.group(kind)))
        is_a_figure = _UNIT.match(line, label.end) and (self.is_answer or not label.is_expected)
        if kind == "dotted" and (is_a_figure or _RELEASE.match(line, match.start(kind))):
            return None
        # "12 Notices" heads a clause, and "12 Seats" in a list does not.
        is_listed = (
            self.is_answer or (position and line[0] != "#") or not is_title(line[label.end :])
        )
        is_likely = label.is_expected or line.isupper() or self.seen
        return None if kind == "bare" and (is_listed or not is_likely) else label

    def accept(self, label: ClauseLabel) -> None:
        self.seen.add(label.number.strip("()"))

    def _follows(self, number: str) -> bool:
        number = number.strip("()")
        parent, dot, last = number.rpartition(".")
        if last.isdecimal() and (dot or last != "1"):
            return (parent if last == "1" else f"{parent}{dot}{int(last) - 1}") in self.seen
        if number in _FIRST_NUMBERS or number[:-1] in self.seen or number in ("iv", "v"):
            return True
        return number[:-1] + chr(ord(number[-1]) - 1) in self.seen
