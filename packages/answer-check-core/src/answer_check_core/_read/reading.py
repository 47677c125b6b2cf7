"""Runs the readers over one sentence, cell or field, most exact first."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from operator import attrgetter
from typing import TypeAlias, TypeVar

from .._document.lazy import lazy
from .._document.mapped import Span
from .._document.words import terms_of, word_spans, words_of
from .._values.moments import Clock, Date
from .._values.quantity import Quantity
from .._values.references import Exact, Instrument, Marker, Provision
from . import clocks, dates, identifiers, legal, markers, quantities
from .conventions import PLAIN, Conventions
from .numbers import ONE, VULGAR_FRACTIONS, read_digits
from .scanning import shape_of

Value: TypeAlias = Quantity | Date | Clock
_Found = TypeVar("_Found", bound=Quantity | Date | Clock | Exact | Instrument | Marker | Provision)

TAKEN = "\0"
VALUE_WORDS = quantities.TRIGGER_WORDS | dates.TRIGGER_WORDS | clocks.TRIGGER_WORDS
_TRIGGER_WORDS = VALUE_WORDS | legal.TRIGGER_WORDS | markers.TRIGGER_WORDS | dates.OTHER_TRIGGERS
_WORDS_WITHOUT_DIGITS = VALUE_WORDS | legal.WORDS_WITHOUT_DIGITS | markers.WORDS_WITHOUT_DIGITS
_START = attrgetter("start")
_TAKEN_RUN = re.compile(f"{TAKEN}{TAKEN}*")

_DIGIT = re.compile(rf"[\d{VULGAR_FRACTIONS}]")
_PLAIN_FIGURE = re.compile(r"[-$£€(]{0,2}\d{1,3}(?:,\d{3}){0,4}(?:\.\d{1,6})?%?\)?")
_PLAIN_WHOLE = re.compile(r"(?![12][0-9]{3}$)[1-9][0-9]{0,8}")
"""Neither a year nor a padded identifier."""
_NUMERIC_DATE_SHAPE = re.compile(r"0(?:[-/.]0+[-/.]0|000-00(?!0)|0/0000)")
_PART_OF_YEAR_HINT = re.compile(r"[QqH](?:[1-4]|(?<=[1-4].))")


@dataclass
class Reading:
    """What one piece of text says. Positions are into `text`."""

    text: str
    words: list[str]
    """Folded."""
    terms: list[str]
    rest: str
    """The text with every value and reference blanked out."""
    values: list[Value] = field(default_factory=list)
    exacts: list[Exact] = field(default_factory=list)
    provisions: list[Provision] = field(default_factory=list)
    instruments: list[Instrument] = field(default_factory=list)
    markers: list[Marker] = field(default_factory=list)

    @lazy
    def spans(self) -> list[Span]:
        return word_spans(self.text)

    @lazy
    def free_terms(self) -> list[str]:
        """As `terms`, but empty for a word inside a value or a reference."""
        if self.rest is self.text:
            return self.terms
        terms, spans = self.terms.copy(), self.spans
        for taken in _TAKEN_RUN.finditer(self.rest):
            first, last = bisect_left(spans, (taken.start(),)), bisect_left(spans, (taken.end(),))
            terms[first:last] = [""] * (last - first)
        return terms

    @property
    def figures(self) -> list[Quantity]:
        values = self.values
        return [value for value in values if isinstance(value, Quantity)] if values else []

    def word_at(self, position: int) -> int:
        """The index of the first word that starts at or after `position`."""
        return bisect_left(self.spans, (position, 0))

    def take(self, found: Sequence[_Found]) -> Sequence[_Found]:
        if len(found) == 1:
            start, end = found[0].start, found[0].end
            self.rest = self.rest[:start] + TAKEN * (end - start) + self.rest[end:]
        elif found:
            self.blank([(item.start, item.end) for item in found])
        return found

    def blank(self, spans: list[Span]) -> None:
        if not spans:
            return
        rest, position = self.rest, 0
        pieces: list[str] = []
        for start, end in sorted(spans):
            if end > position:
                start = max(start, position)
                pieces += (rest[position:start], TAKEN * (end - start))
                position = end
        self.rest = "".join(pieces) + rest[position:]


def has_digit(text: str) -> bool:
    return _DIGIT.search(text) is not None


def read(text: str, conventions: Conventions = PLAIN, *, is_answer: bool = False) -> Reading:
    words = words_of(text)
    return read_into(Reading(text, words, terms_of(words), text), conventions, is_answer)


def read_into(reading: Reading, conventions: Conventions, is_answer: bool) -> Reading:
    """Fill in a reading that has only its words."""
    text = reading.text
    if text.isdigit() and _PLAIN_WHOLE.fullmatch(text):
        reading.values.append(Quantity(0, len(text), (0, len(text)), Decimal(text), ONE))
        reading.rest = TAKEN * len(text)
        return reading
    if len(text) < 24 and _PLAIN_FIGURE.fullmatch(text):
        _read_cell(reading, conventions)
        return reading
    is_only_words = text.replace(" ", "").isalpha() or text == "#DIV/0!"
    if is_only_words and _WORDS_WITHOUT_DIGITS.isdisjoint(reading.words):
        return reading
    shape = shape_of(text)
    if is_answer and ("[" in text or "(" in text or "【" in text):
        reading.markers += reading.take(markers.read_citations(text))
    if identifiers.may_hold_address(shape):
        reading.exacts += reading.take(identifiers.read_addresses(reading.rest))
    digits = "0" in shape or (not text.isascii() and has_digit(text))
    if not digits and _WORDS_WITHOUT_DIGITS.isdisjoint(reading.words):
        return reading
    triggers = _TRIGGER_WORDS.intersection(reading.words)
    if is_answer:
        reading.markers += reading.take(markers.read_markers(reading.rest, triggers))
        reading.markers.sort(key=_START)
        reading.blank(markers.layout_numbers(reading.rest, triggers))
    if instruments := legal.read_instruments(reading.rest, shape, triggers):
        reading.instruments += reading.take(instruments)
    if provisions := legal.read_provisions(reading.rest, shape, triggers):
        reading.provisions += reading.take(provisions)
    _read_moments(reading, conventions, shape, triggers)
    if digits:
        _read_identifiers_and_years(reading, shape)
    number_words = triggers & quantities.TRIGGER_WORDS
    if digits or number_words:
        _read_quantities(reading, conventions, number_words)
    if len(reading.values) > 1:
        reading.values.sort(key=_START)
    return reading


def _read_cell(reading: Reading, conventions: Conventions) -> None:
    """Tables hold little but bare figures, which need no other reader."""
    text = reading.text
    is_bare = text[0].isdigit() and text[-1].isdigit()
    number = read_digits(text, 0, conventions.decimal_comma) if is_bare else None
    if number and number.end == len(text):
        reading.values.append(Quantity(0, number.end, (0, number.end), number.value, number.step))
        reading.rest = TAKEN * len(text)
    else:
        _read_quantities(reading, conventions, frozenset())


def _read_moments(
    reading: Reading, conventions: Conventions, shape: str, triggers: frozenset[str]
) -> None:
    values, digits = reading.values, "0" in shape
    may_be_dated = "0-0" in shape or "0/0" in shape or shape.count(".0") > 1
    if may_be_dated and _NUMERIC_DATE_SHAPE.search(shape):
        values += reading.take(dates.read_numeric_dates(reading.rest, conventions.day_first))
    clock_words = not triggers.isdisjoint(clocks.TRIGGER_WORDS)
    if clock_words or "0:0" in shape or (digits and clocks.may_name_a_half(reading.text)):
        values += reading.take(clocks.read_clocks(reading.rest, clock_words))
    months = triggers & dates.TRIGGER_WORDS
    if "0Aaa0" in shape or "0AAA0" in shape:
        months = dates.TRIGGER_WORDS  # 31DEC2019 is one word.
    if digits and not triggers.isdisjoint(dates.MONTHS_ABROAD):
        values += reading.take(dates.read_dates_abroad(reading.rest))
    if months:
        values += reading.take(dates.read_named_dates(reading.rest, months))
    for value in () if triggers.isdisjoint(dates.WORDS_BESIDE) else values:
        if isinstance(value, Date) and value.day:
            dates.read_beside(reading.rest, value)
    joined = digits and ("A0" in shape or "0A" in shape or "a0" in shape)
    if (
        "quarter" in triggers
        or "half" in triggers
        or (joined and _PART_OF_YEAR_HINT.search(reading.rest))
    ):
        values += reading.take(dates.read_parts_of_years(reading.rest))


def _read_identifiers_and_years(reading: Reading, shape: str) -> None:
    rest = reading.rest
    if "00" in shape and ("iscal" in rest or "ncial " in rest or "Y" in rest or "A00" in shape):
        reading.values += reading.take(dates.read_fiscal_years(rest))
    if reading.rest is not reading.text:
        shape = shape_of(reading.rest)
    if numbered := identifiers.read_numbered(reading.rest, shape):
        reading.exacts += reading.take(numbered)
    if "0000" in shape:
        years, decades = dates.read_years(reading.rest)
        reading.values += reading.take(years)
        reading.blank(decades)


def _read_quantities(reading: Reading, conventions: Conventions, triggers: frozenset[str]) -> None:
    found = quantities.read_quantities(reading.rest, conventions.decimal_comma, triggers)
    for item in reading.take(found):
        if isinstance(item, Exact):
            reading.exacts.append(item)
        else:
            reading.values.append(item)
