"""What a heading, a lead-in, a key or a table's edge says of the text under it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal

from .._readers.attachment import value_terms
from .._readers.dates import TRIGGER_WORDS as MONTH_WORDS
from .._readers.reading import has_digit, read
from .._text.words import WORD, fold, split_key, terms_of
from .._values.quantity import Quantity
from .._values.references import Exact
from .._values.units import (
    CURRENCY_SIGNS,
    MINOR_MONEY,
    PERCENT,
    PERIOD_ADVERBS,
    PERIODS,
    SCALES,
    SHORT_SCALES,
    Period,
    Unit,
    unit_named,
)

Role = Literal["title", "heading", "lead", "section", "row", "column"]

_SCALE = re.compile(
    r"(?:\bin |[($£€] ?|^|[A-Z]{3} )(?:[$£€] ?)?(thousand|million|billion|lakh|crore)s?\b"
    r"|(?:[$£€]|[A-Z]{3} ?)'?(m|mn|bn|k|000)s?\b|[('](000)s?\b",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"[(\[]([^()\[\]]{1,40})[)\]]")
_FOOTNOTE = re.compile(r"(?<=[A-Za-z)]) ?\((?:\d|[a-z])\)")
_CURRENCY = re.compile(r"[$£€¥₹]|\b(?:USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|dollars|euros|pounds)\b")
_RATE = re.compile(r"(?:\bper |/ ?)([a-z]+)")
_UNSCALED = re.compile(
    r"per (?:\w+ ){0,2}(?:share|unit)|per-share|\bEPS\b|%|percent|\bratio\b", re.I
)
_NOT_UNIT_SUFFIXES = frozenset(
    {"day", "month", "year", "week", "night", "in", "bar", "second", "p", "hour"}
)


@dataclass(slots=True)
class Measure:
    """How a label says that the numbers under it are to be read."""

    unit: Unit | None = None
    scale: int = 0
    period: Period | None = None
    unscaled: bool = False


@dataclass(slots=True, eq=False)
class Label:
    text: str
    role: Role
    terms: frozenset[str]
    words: list[str]
    measure: Measure
    figures: list[Quantity] = field(default_factory=list)
    exacts: list[tuple[str, Exact]] = field(default_factory=list)


def make_label(text: str, role: Role, *, is_key: bool = False) -> Label:
    spaced = split_key(text) if is_key else text
    if "(" in spaced:
        spaced = _FOOTNOTE.sub("", spaced)
    measure = Measure()
    if role in ("row", "column", "section"):
        measure, spaced = _read_measure(spaced, is_key)
    words = WORD.findall(fold(spaced))
    if not has_digit(spaced) and MONTH_WORDS.isdisjoint(words):
        terms = frozenset(filter(None, terms_of(words)))
        return Label(text, role, terms | _letter_terms(spaced, words), words, measure)
    reading = read(spaced if not is_key else text.replace("_", " "))
    named = [term for value in reading.values for term in value_terms(value)]
    named += [exact.key for exact in reading.exacts]
    terms = frozenset(filter(None, [*reading.free_terms, *named]))
    exacts = [(reading.text[each.start : each.end], each) for each in reading.exacts]
    terms |= frozenset(filter(None, terms_of([w for _, e in exacts for w in WORD.findall(e.key)])))
    return Label(text, role, terms, words, measure, reading.figures, exacts)


def _letter_terms(text: str, words: list[str]) -> frozenset[str]:
    """A label such as "Other" or "US" is all function words, and still names its row."""
    if words and words[0] in ("other", "others", "us", "it") and text[0].isupper():
        return frozenset({words[0].removesuffix("s") if len(words[0]) > 2 else words[0]})
    return frozenset()


def scale_named(text: str) -> int:
    """The power of ten in a caption such as "(in millions)" or "£'000"."""
    match = _SCALE.search(text)
    if not match:
        return 0
    word = next(filter(None, match.groups())).lower()
    return SCALES.get(word) or SHORT_SCALES.get(word, 3)


def currency_named(text: str) -> Unit | None:
    match = _CURRENCY.search(text)
    return (CURRENCY_SIGNS.get(match.group()) or unit_named(match.group())) if match else None


def _read_measure(text: str, is_key: bool) -> tuple[Measure, str]:
    """The measure, and the label without the words that gave it."""
    measure = Measure(scale=scale_named(text), unscaled=_UNSCALED.search(text) is not None)
    lowered = text.lower()
    if rate := _RATE.search(lowered):
        measure.period = PERIODS.get(rate.group(1))
    for word in lowered.split():
        measure.period = measure.period or PERIOD_ADVERBS.get(word)
    for bracket in _BRACKETED.finditer(text):
        inside = bracket.group(1).removeprefix("in ").strip()
        unit = unit_named(inside) or unit_named(re.split(r"/| per ", inside)[0].strip())
        if unit or scale_named(bracket.group()) or currency_named(inside):
            measure.unit = unit or currency_named(inside)
            return measure, text.replace(bracket.group(), " ")
    words = text.split()
    if "%" in text:
        measure.unit = PERCENT
    elif is_key or len(words) > 1:
        for position in range(len(words) - 1, max(0, len(words) - 4) - (len(words) == 1), -1):
            word = words[position].lower()
            is_last = position == len(words) - 1 or words[position + 1].lower() == "per"
            if word in _NOT_UNIT_SUFFIXES or words[position - 1].lower() == "per":
                continue
            unit = MINOR_MONEY if word in ("cents", "minor") else unit_named(words[position])
            if word in ("c", "f") and position:
                unit = unit_named(word.upper())
            if unit and (is_last or unit.dimension == "money"):
                measure.unit = unit
                return measure, " ".join(words[:position] + words[position + 1 :]) or text
    measure.unit = measure.unit or currency_named(text)
    return measure, text
