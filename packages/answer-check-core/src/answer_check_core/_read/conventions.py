"""How a document writes its numbers and dates, as far as it shows."""

from itertools import chain
from typing import NamedTuple

from .._data import settings
from .._document.lazy import regex
from .._document.words import FUNCTION_WORDS

_COMMA_DECIMAL = regex(
    r",(?:(?<=\d\.\d{3},)\d|(?<=\d,)\d\d?(?: ?[€%]| EUR| k?g\b)"
    r"|(?:(?<=€\d,)|(?<=€\d\d,)|(?<=€ \d,)|(?<=€ \d\d,)|(?<=\d \d{3},))\d\d(?!\d))"
)
_POINT_DECIMAL = regex(r"\d\.\d\d?(?![\d.])|\d,\d{3}\.\d")
_TELLTALES = frozenset(settings("units")["abroad"]["telltales"].split())
_AMBIGUOUS = regex(r"[.,/-](?<=\d.)\d(?:\d\d|\d?[/-])")
_SAMPLE = 600
_FIRST_NUMBER = regex(r"(?<![\w/-])\d\d?$")
_DASHED_DATE = regex(r"-(?<=\d-)(\d\d?)-[12]\d{3}(?!\d)")
_SLASHED_DATE = regex(r"/(?<=\d/)(\d\d?)/\d{2,4}")


class Conventions(NamedTuple):
    decimal_comma: bool = False
    day_first: bool | None = None


PLAIN = Conventions()


def conventions_of(text: str) -> Conventions:
    day_first = month_first = False
    for match in chain(_SLASHED_DATE.finditer(text), _DASHED_DATE.finditer(text)):
        if before := _FIRST_NUMBER.search(text, max(0, match.start() - 2), match.start()):
            day_first |= int(before.group()) > 12
            month_first |= int(match.group(1)) > 12
    words = text[:_SAMPLE].lower().split() if _AMBIGUOUS.search(text) else []
    abroad = sum(map(_TELLTALES.__contains__, words))
    is_abroad = abroad > 1 and abroad > sum(map(FUNCTION_WORDS.__contains__, words))
    has_commas = is_abroad or bool(_COMMA_DECIMAL.search(text))
    return Conventions(
        decimal_comma=has_commas and not _POINT_DECIMAL.search(text),
        day_first=(is_abroad or None) if day_first == month_first else day_first,
    )
