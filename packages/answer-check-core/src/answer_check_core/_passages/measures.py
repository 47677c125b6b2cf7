"""The unit, scale and period that a caption, a header or a key gives the numbers under it."""

from __future__ import annotations

import re
from typing import NamedTuple

from .._data import word_set
from .._document.lazy import regex
from .._document.words import listed_terms, terms_of
from .._values.units import (
    CURRENCY_SIGNS,
    MINOR_UNITS,
    PERCENT,
    PERIOD_ADVERBS,
    PERIODS,
    SCALES,
    SHORT_SCALES,
    UNITS,
    Period,
    Unit,
    unit_named,
)

_CODES = "|".join(code.lower() for code in CURRENCY_SIGNS if code.isalpha() and len(code) == 3)
_SCALE = regex(
    rf"(?:\bin |[($£€¥₹] ?|^|\b(?:{_CODES}) )(thousand|million|billion|lakh|crore)s?\b"
    rf"|(?:[$£€¥₹]|\b(?:{_CODES})) ?'?(m|mn|mm|bn|k|000)s?\b|(?:[(']|\(1,)(000)s?(?![\w,.])"
    r"| (thousand|million|billion)s$"
)
_SCALE_HINT = regex(rf"[$£€¥₹0]|illion|thousand|lakh|crore|\b(?:{_CODES})")
_CAPTION = regex(
    r"in (?<!\win )(?:[$£€] ?)?(?:thousands|millions|billions)\b"
    rf"(?! of (?!(?:\S+ )?(?:dollars|euros|pounds|francs|yen|shares|{_CODES})\b))"
)
_SHORT_CAPTION = regex(
    rf"(?:[$£€¥₹(]|\b(?:{_CODES})) ?(?:in )?(?:'000|(?:million|billion|thousand|lakh|crore)s?\b)"
)
_EXCEPTION = regex(r"except(?<=[s,] except)[^().]{0,120}")
_SCALE_OF_SHARES = regex(
    r"shares?(?<!per share)(?<!per-share)(?<!\$ and share)(?<!\$ and shares)(?<!rs and share)"
    r"(?<!rs and shares)(?: (?:data|amounts|counts?|outstanding))?,?(?: which)?(?: are)?"
    r"(?: [a-z]+ed)? in (thousand|million)s"
)
_BRACKETED = regex(r"[(\[]([^()\[\]]{1,160})[)\]]")
_CURRENCY = regex(
    r"(?:\b[A-Z]{1,2})?\$|[£€¥₹]|\b(?:USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|[Dd]ollars|[Ee]uros)\b"
)
_PERCENT_SIGN = regex(r"%(?<!\d%)")
_RATE = regex(r"(?:\bper |/ ?)([a-z]+)")
_UNSCALED = regex(
    r"per (?:\w+ ){0,2}(?:share|unit)|per-share|\beps\b|%(?<!\d%)|percent|\bratio\b"
    r"|^(?:\w+ )?(?:employees|headcount|staff)$|number of (?!.{0,30}(?:shares|options|units))"
)
_NAMES_A_PERIOD = regex(r"\d|\b(?:end(?:ed|ing)|than|prior|previous|future|fiscal|all)\b")
_NOT_UNIT_SUFFIXES = frozenset(
    {"day", "month", "year", "week", "night", "in", "bar", "second", "p", "hour"}
    | {"tag", "k", "jahr", "monat", "woche", "jour", "mois", "année", "día", "mes", "año", "anno"}
)
_TELLING_WORDS = frozenset(
    {*UNITS, *PERIOD_ADVERBS, *MINOR_UNITS, *map(str.lower, UNITS), "per", "eps", "ratio"}
    | {"percentage", "employees", "headcount", "staff", "number", "c", "f"}
    | {scale + ending for scale in SCALES for ending in ("", "s")}
    | {code + scale for code in _CODES.split("|") for scale in ("m", "mn", "bn", "k")}
)
_TELLING_MARK = regex(r"[^\w ,.:&-]|000|-share")


class Measure(NamedTuple):
    """How a label says that the numbers under it are to be read."""

    unit: Unit | None = None
    scale: int = 0
    period: Period | None = None
    unscaled: bool = False

    def refined(self, inner: Measure) -> Measure:
        """What a nearer label says comes first."""
        if inner is NO_MEASURE:
            return self
        return Measure(
            inner.unit or self.unit,
            inner.scale or self.scale,
            inner.period or self.period,
            inner.unscaled or (self.unscaled and not inner.scale),
        )

    def with_unit(self, unit: Unit | None) -> Measure:
        return self if unit is self.unit else self._replace(unit=unit)


NO_MEASURE = Measure()


def scale_named(text: str) -> int:
    """The power of ten in a caption such as "(in millions)" or "£'000"."""
    lowered = _without_shares(text.lower())
    match = _SCALE.search(lowered) if _SCALE_HINT.search(lowered) else None
    if not match:
        return 0
    word = match[match.lastindex or 0]
    return SCALES.get(word) or SHORT_SCALES.get(word, 6 if word == "mm" else 3)


def _without_shares(caption: str) -> str:
    """A row that is itself "Shares in thousands" keeps its scale."""
    is_note = "$" in caption or "usd" in caption or "dollars" in caption or "except" in caption
    is_note = is_note or caption.count("in ") > 1
    return _SCALE_OF_SHARES.sub("", caption) if is_note and "share" in caption else caption


def captioned_scales(text: str) -> list[int]:
    """Each scale that running text announces for its figures, in order."""
    lowered = _without_shares(text.lower())
    if "except" in lowered:
        lowered = _EXCEPTION.sub("", lowered)
    found = [*_CAPTION.finditer(lowered)] if "ions" in lowered or "ands" in lowered else []
    if any(hint in lowered for hint in ("illion", "'000", "thousand", "lakh", "crore")):
        found += _SHORT_CAPTION.finditer(lowered)
    return [scale_named(match.group()) for match in sorted(found, key=re.Match.start)]


def caption_scale(text: str) -> int:
    """The scale that the words just above a table give it."""
    for bracket in reversed(list(_BRACKETED.finditer(text))):
        if scale := scale_named(bracket.group()):
            return scale
    return (captioned_scales(text) or [0])[-1]


def scale_of_shares(caption: str) -> int:
    """From "shares in thousands". Without it a caption's scale may or may not be theirs."""
    own = _SCALE_OF_SHARES.search(caption.lower())
    return SCALES[own[1]] if own else 0


def holds_money(words: list[str]) -> bool:
    if not word_set("not_money_keys").isdisjoint(words[-1:]):
        return False
    is_charge = not word_set("charge_keys").isdisjoint(words)
    return is_charge or not listed_terms("money_keys").isdisjoint(terms_of(words))


def currency_named(text: str) -> Unit | None:
    match = _CURRENCY.search(text)
    if not match:
        return None
    sign = match.group()
    return CURRENCY_SIGNS.get(sign) or unit_named(sign) or CURRENCY_SIGNS.get(sign[-1])


def read_measure(text: str, *, is_key: bool, names_row: bool) -> tuple[Measure, str]:
    """The measure, and the label without the words that gave it."""
    lowered = text.lower()
    words = lowered.replace(",", " ").replace(":", " ").split()
    if _TELLING_WORDS.isdisjoint(words) and not _TELLING_MARK.search(lowered):
        return NO_MEASURE, text
    rate = _RATE.search(lowered)
    period = PERIODS.get(rate.group(1)) if rate else None
    period = period or next(filter(None, map(PERIOD_ADVERBS.get, words)), None)
    unscaled = _UNSCALED.search(lowered.partition("except")[0]) is not None
    unit, rest = _bracketed_unit(text) or _written_unit(text, is_key)
    is_code = unit and unit.currency.isalpha() and unit.currency in text.upper()
    if is_code and names_row and not (is_key or "in" in words or holds_money(words)):
        unit, rest = None, text  # As in "Region EUR" and "EUR/USD".
    return Measure(unit, scale_named(text), period, unscaled), rest


def _bracketed_unit(text: str) -> tuple[Unit | None, str] | None:
    for bracket in _BRACKETED.finditer(text):
        inside = bracket.group(1).removeprefix("in ").strip()
        unit = unit_named(inside) or unit_named(re.split(r"/| per ", inside)[0].strip())
        unit = unit or currency_named(inside)
        if unit or scale_named(bracket.group()):
            return unit, text.replace(bracket.group(), " ")
    return None


def _written_unit(text: str, is_key: bool) -> tuple[Unit | None, str]:
    """A unit ends its label, as in `size_kw`, or comes before a rate. A currency may be earlier."""
    if _PERCENT_SIGN.search(text):
        return PERCENT, text
    words = text.split()
    opening = unit_named(words[0]) if is_key and len(words) > 1 and words[0].endswith("s") else None
    if opening and opening.dimension == "time" and len(words[0]) > 3 and "per" not in words:
        return opening, " ".join(words[1:])  # As in `days_overdue`.
    earliest = 0 if is_key and len(words) == 1 else max(1, len(words) - 3)
    for position in reversed(range(earliest, len(words))):
        word = words[position].lower()
        is_ranged = len(words) == 1 or not word_set("ranged_keys").isdisjoint(text.lower().split())
        is_least = word == "min" and is_ranged
        if is_least or word in _NOT_UNIT_SUFFIXES or words[position - 1].lower() == "per":
            continue
        unit = unit_named(f"{words[position - 1]} {word}") if position else None
        unit = unit or MINOR_UNITS.get(word) or unit_named(words[position])
        if word in ("micros", "smallest") and not holds_money(text.lower().split()):
            unit = unit_named("µs") if word == "micros" else None
        if word in ("c", "f") and position and is_key:
            unit = unit_named(word.upper())
        elif len(word) == 1 and words[position].isupper() and not (is_key and position):
            continue
        elif len(word) > 3 and words[position].istitle() and not (is_key or word.endswith("s")):
            unit = unit if unit and unit.dimension in ("money", "percent") else None  # Long Acre
        if not unit or (unit.dimension == "time" and _NAMES_A_PERIOD.search(text.lower())):
            continue
        is_last = position == len(words) - 1 or words[position + 1].lower() == "per"
        if is_last or unit.dimension == "money":
            return unit, " ".join(words[:position] + words[position + 1 :]) or text
    return currency_named(text), text
