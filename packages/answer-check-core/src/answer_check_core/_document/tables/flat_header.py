"""Pieces a flattened table's column names together from the lines above its figures."""

import re
from dataclasses import dataclass

from ..lazy import regex
from ..mapped import Span

_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]{0,6}\.?"
_YEAR = r"(?<![\d,.])(?:19|20)\d\d(?:/\d\d)?(?![\d%]|[,.]\d)"
_PERIOD = regex(rf"(?:\b(?:Q[1-4]|H[12]|FY|{_MONTH}) ?)?{_YEAR}|\bFY ?\d\d\b|\bQ[1-4]\b")
_DAY = regex(rf"\b(?:{_MONTH}\s{{1,4}}\d\d?\b,?|\d\d?(?= {_MONTH})(?: {_MONTH}(?! ?\d))?)")
_LENGTH = regex(
    r"\b(?:(?:three|six|nine|twelve|\d\d?) (?:months|weeks)|years?|quarters?)\s+end(?:ed|ing)",
    re.IGNORECASE,
)
_UNITS = regex(r"\([^()]{0,80}\)|[$£€]'?(?:m|bn|k|000)\b|\s")
_PARTS_OF_DATES = regex(rf"(?:asof|asat|at|for|the|fiscal|{_MONTH}|\d\d?,){{0,6}}")
_WORDINGS = tuple(map(regex, (r"\S+(?: \S+)*", r"\S+", r"\S+(?: (?![A-Z])\S+)*")))
_MOST_LINES = 16
_MOST_SECTIONS = 3
_LONGEST = 400


@dataclass(slots=True)
class Header:
    cells: list[Span]
    names: list[str]
    start: int
    end: int
    """The range of the lines above that it takes up."""
    is_dated: bool = False


def read_header(text: str, above: list[Span], width: int, *, one_to_a_line: bool) -> Header | None:
    return _dated(text, above, width) or _worded(text, above, width, one_to_a_line)


def names_periods(text: str, line: Span) -> bool:
    """It holds several periods, and nothing but dates."""
    words = text[slice(*line)]
    return len(_PERIOD.findall(words)) > 1 and not words.strip("0123456789/-. ")


def _dated(text: str, above: list[Span], width: int) -> Header | None:
    periods: list[re.Match[str]] = []
    start = end = len(above)
    for number in reversed(range(max(0, len(above) - _MOST_LINES), len(above))):
        found = list(_PERIOD.finditer(text, *above[number]))
        is_far = start - number > (2 if periods else _MOST_SECTIONS + 1)
        if len(periods) >= width or is_far or (len(periods) > 1 and len(found) > 1):
            break
        if found:
            periods, start, end = found + periods, number, end if periods else number + 1
    periods = periods[-width:]
    if len(periods) < 2:
        return None
    while start and end - start < _MOST_LINES and _only_dates(text[slice(*above[start - 1])]):
        start -= 1
    names = [period.group() for period in periods]
    for pattern in (_DAY, _LENGTH):
        parts = pattern.findall(text, above[start][0], periods[-1].end())
        if parts and len(names) % len(parts) == 0:
            names = [f"{parts[i * len(parts) // len(names)]} {n}" for i, n in enumerate(names)]
    cells = [period.span() for period in periods]
    rest = (periods[-1].end(), next(stop for _, stop in above[start:] if stop >= periods[-1].end()))
    if len(cells) < width and _UNITS.sub("", text[slice(*rest)]):
        # Columns after the periods, such as a change, share the words that follow them.
        names += [text[slice(*rest)].strip()] * (width - len(cells))
        cells += [rest] * (width - len(cells))
    elif width % len(cells) == 0:
        spread = [i * len(cells) // width for i in range(width)]
        names, cells = [names[i] for i in spread], [cells[i] for i in spread]
    elif len(cells) < width - 1 or "note" not in text[above[start][0] : rest[0]].lower():
        return None
    return Header(cells, [" ".join(name.split()) for name in names], start, end, is_dated=True)


def _only_dates(line: str) -> bool:
    rest = _UNITS.sub("", _LENGTH.sub("", _DAY.sub("", line))).lower()
    return _PARTS_OF_DATES.fullmatch(rest) is not None


def _worded(text: str, above: list[Span], width: int, one_to_a_line: bool) -> Header | None:
    """One name for each column, and perhaps one for the labels."""
    if not above or text[above[-1][1] - 1] == ":" or above[-1][1] - above[-1][0] > _LONGEST:
        return None
    if one_to_a_line:
        if len(above) not in (width, width + 1):
            return None
        cells = above[-width:]
        return Header(cells, [text[slice(*at)] for at in cells], len(above) - width, len(above))
    for wording in _WORDINGS:
        found = list(wording.finditer(text, *above[-1]))
        if len(found) in (width, width + 1) and len({m.group()[0].islower() for m in found}) == 1:
            cells, names = [m.span() for m in found], [m.group() for m in found]
            return Header(cells[-width:], names[-width:], len(above) - 1, len(above))
    return None
