"""How a document writes its numbers and dates, as far as it shows."""

from __future__ import annotations

import re
from dataclasses import dataclass

_COMMA_DECIMAL = re.compile(r",(?:(?<=\d\.\d{3},)\d|(?<=\d,)\d\d?(?: ?[€%]| EUR| k?g\b))")
_POINT_DECIMAL = re.compile(r"\d\.\d\d?(?![\d.])|\d,\d{3}\.\d")
_NUMERIC_DATE = re.compile(r"/(?<=\d/)(\d\d?)/\d{2,4}")


@dataclass(frozen=True, slots=True)
class Conventions:
    decimal_comma: bool = False
    day_first: bool | None = None


PLAIN = Conventions()


def conventions_of(text: str) -> Conventions:
    day_first = month_first = False
    for match in _NUMERIC_DATE.finditer(text):
        before = re.search(r"(?<!\d)\d\d?$", text[max(0, match.start() - 3) : match.start()])
        if before:
            day_first |= int(before.group()) > 12
            month_first |= int(match.group(1)) > 12
    return Conventions(
        decimal_comma=bool(_COMMA_DECIMAL.search(text)) and not _POINT_DECIMAL.search(text),
        day_first=None if day_first == month_first else day_first,
    )
