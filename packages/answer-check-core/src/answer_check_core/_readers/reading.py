"""Runs the readers over one sentence, cell or field, most exact first."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TypeAlias, TypeVar

from .._text.lazy import lazy
from .._text.mapped import Span
from .._text.words import WORD, fold, terms_of
from .._values.moments import Clock, Date
from .._values.quantity import Quantity
from .._values.references import Exact, Instrument, Marker, Provision
from . import dates, identifiers, legal, markers, quantities
from .conventions import PLAIN, Conventions

Value: TypeAlias = Quantity | Date | Clock
_Found = TypeVar("_Found", bound=Quantity | Date | Clock | Exact | Instrument | Marker | Provision)

TAKEN = "\0"
_DIGIT = re.compile(r"[\d¼½¾⅓⅔⅛⅜⅝⅞⅕]")
_NUMERIC_DATE_HINT = re.compile(r"\d[-/.]\d+[-/.]\d|\d{4}-\d|\d/\d{4}")
_YEAR_HINT = re.compile(r"[12]\d{3}|[FC]Y? ?'?\d\d")
_QUARTER_HINT = re.compile(r"[Qq](?:[1-4]|uarter)|[1-4]Q")
_PLAIN_FIGURE = re.compile(r"[-$£€(]{0,2}\d{1,3}(?:,\d{3}){0,4}(?:\.\d{1,6})?%?\)?")
_SHORT_SECTION = re.compile(r"\bs\d|§")
VALUE_WORDS = quantities.TRIGGER_WORDS | dates.TRIGGER_WORDS | dates.CLOCK_WORDS


@dataclass
class Reading:
    """What one piece of text says. Positions are into `text`."""

    text: str
    words: list[str]
    """Folded."""
    rest: str
    """The text with every value and reference blanked out."""
    values: list[Value] = field(default_factory=list)
    exacts: list[Exact] = field(default_factory=list)
    provisions: list[Provision] = field(default_factory=list)
    instruments: list[Instrument] = field(default_factory=list)
    markers: list[Marker] = field(default_factory=list)

    @lazy
    def spans(self) -> list[Span]:
        return [match.span() for match in WORD.finditer(self.text)]

    @lazy
    def terms(self) -> list[str]:
        return terms_of(self.words)

    @lazy
    def free_terms(self) -> list[str]:
        """As `terms`, but empty for a word inside a value or a reference."""
        if self.rest is self.text:
            return self.terms
        rest = self.rest
        pairs = zip(self.terms, self.spans, strict=True)
        return [term if rest[start] != TAKEN else "" for term, (start, _) in pairs]

    @property
    def figures(self) -> list[Quantity]:
        return [value for value in self.values if isinstance(value, Quantity)]

    def word_at(self, position: int) -> int:
        """The index of the first word that starts at or after `position`."""
        return bisect_left(self.spans, (position, 0))

    def take(self, found: Sequence[_Found]) -> Sequence[_Found]:
        if found:
            self.blank([(item.start, item.end) for item in found])
        return found

    def blank(self, spans: list[Span]) -> None:
        pieces, position = [], 0
        for start, end in sorted(spans):
            start = max(start, position)
            pieces += (self.rest[position:start], TAKEN * (end - start))
            position = max(position, end)
        self.rest = "".join(pieces) + self.rest[position:]


def has_digit(text: str) -> bool:
    return _DIGIT.search(text) is not None


def read(text: str, conventions: Conventions = PLAIN, *, is_answer: bool = False) -> Reading:
    words = WORD.findall(text.lower()) if text.isascii() else list(map(fold, WORD.findall(text)))
    reading = Reading(text, words, text)
    if len(text) < 24 and _PLAIN_FIGURE.fullmatch(text):
        _read_quantities(reading, conventions, has_words=False)
        return reading
    present = frozenset(words)
    digits = has_digit(text)
    reading.exacts += reading.take(identifiers.read_addresses(text))
    if digits and is_answer:
        _read_layout(reading, present)
    if not present.isdisjoint(legal.TRIGGER_WORDS) or (digits and ("[" in text or "A " in text)):
        reading.instruments += reading.take(legal.read_instruments(reading.rest))
    if digits and (not present.isdisjoint(legal.TRIGGER_WORDS) or _SHORT_SECTION.search(text)):
        reading.provisions += reading.take(legal.read_provisions(reading.rest))
    _read_moments(reading, present, conventions, digits)
    has_words = not present.isdisjoint(quantities.TRIGGER_WORDS)
    if has_words or (digits and has_digit(reading.rest)):
        _read_quantities(reading, conventions, has_words=has_words)
    reading.values.sort(key=attrgetter("start"))
    return reading


def _read_layout(reading: Reading, present: frozenset[str]) -> None:
    text = reading.text
    named = not present.isdisjoint(markers.TRIGGER_WORDS)
    if named or "[" in text or "【" in text:
        reading.markers += reading.take(markers.read_markers(reading.rest))
    if named or ")" in text or text[0].isdigit():
        reading.blank(markers.layout_numbers(reading.rest))
    if not present.isdisjoint(markers.ANNOUNCING_WORDS):
        reading.blank(markers.announced_counts(reading.rest))


def _read_moments(
    reading: Reading, present: frozenset[str], conventions: Conventions, digits: bool
) -> None:
    values, text = reading.values, reading.text
    if digits and _NUMERIC_DATE_HINT.search(text):
        values += reading.take(dates.read_numeric_dates(reading.rest, conventions.day_first))
    clock_words = not present.isdisjoint(dates.CLOCK_WORDS)
    if digits or clock_words:
        values += reading.take(dates.read_clocks(reading.rest, clock_words))
    if not present.isdisjoint(dates.TRIGGER_WORDS):
        values += reading.take(dates.read_named_dates(reading.rest))
    if ("Q" in text or "quarter" in present or digits) and _QUARTER_HINT.search(text):
        values += reading.take(dates.read_quarters(reading.rest))
    if digits:
        numbered = identifiers.read_numbered(reading.rest)
        reading.exacts += reading.take([each for each in numbered if not _is_fiscal_year(each)])
        if _YEAR_HINT.search(reading.rest):
            values += reading.take(dates.read_years(reading.rest))


def _is_fiscal_year(exact: Exact) -> bool:
    return re.fullmatch(r"(?:[fc]y(?:19|20)?\d\d|f[12]\d)(?:[-/]\d{2,4})?", exact.key) is not None


def _read_quantities(reading: Reading, conventions: Conventions, *, has_words: bool) -> None:
    found = quantities.read_quantities(reading.rest, conventions.decimal_comma, has_words)
    for item in reading.take(found):
        if isinstance(item, Exact):
            reading.exacts.append(item)
        else:
            reading.values.append(item)
