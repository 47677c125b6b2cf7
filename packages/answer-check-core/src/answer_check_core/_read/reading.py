"""Runs the readers over one sentence, cell or field, most exact first."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TypeAlias, TypeVar

from .._document.lazy import lazy, regex
from .._document.mapped import Span
from .._document.words import terms_of, word_spans, words_of
from .._values.moments import Clock, Date
from .._values.quantity import Quantity
from .._values.references import Exact, Instrument, Marker, Provision
from . import clocks, dates, identifiers, legal, markers, quantities
from .conventions import PLAIN, Conventions
from .numbers import VULGAR_FRACTIONS, read_digits
from .scanning import shape_of

Value: TypeAlias = Quantity | Date | Clock
_Found = TypeVar("_Found", bound=Quantity | Date | Clock | Exact | Instrument | Marker | Provision)

TAKEN = "\0"
VALUE_WORDS = quantities.TRIGGER_WORDS | dates.TRIGGER_WORDS | clocks.TRIGGER_WORDS
_TRIGGER_WORDS = VALUE_WORDS | legal.TRIGGER_WORDS | markers.TRIGGER_WORDS | dates.OTHER_TRIGGERS
_WORDS_WITHOUT_DIGITS = VALUE_WORDS | legal.WORDS_WITHOUT_DIGITS | {"passage"}
_START = attrgetter("start")
_TAKEN_RUN = regex(f"{TAKEN}{TAKEN}*")

_DIGIT = regex(rf"[\d{VULGAR_FRACTIONS}]")
_PLAIN_FIGURE = regex(r"(?![12][0-9]{3}$)[1-9][0-9]{0,8}|[0-9]{1,3}(?:,[0-9]{3})?\.[0-9]{1,6}")
"""Neither a year nor a padded identifier."""
_NUMERIC_DATE_SHAPE = regex(r"0(?:[-/.]0+[-/.]0|000-00(?!0)|0/0000)")
_PART_OF_YEAR_HINT = regex(r"[QqH](?:[1-4]|(?<=[1-4].))")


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
    # Tables hold little but bare figures, which need no other reader.
    if number := _PLAIN_FIGURE.fullmatch(text) and read_digits(text, 0, conventions.decimal_comma):
        reading.values.append(Quantity(0, number.end, (0, number.end), number.value, number.step))
        reading.rest = TAKEN * len(text)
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
    reading.instruments += reading.take(legal.read_instruments(reading.rest, shape, triggers))
    reading.provisions += reading.take(legal.read_provisions(reading.rest, shape, triggers))
    _read_moments(reading, conventions, shape, triggers)
    if digits:
        _read_identifiers_and_years(reading, shape)
    number_words = triggers & quantities.TRIGGER_WORDS
    if digits or number_words:
        found = quantities.read_quantities(reading.rest, conventions.decimal_comma, number_words)
        reading.values += [each for each in reading.take(found) if isinstance(each, Quantity)]
        reading.exacts += [each for each in found if isinstance(each, Exact)]
    reading.values.sort(key=_START)
    return reading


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
    if triggers & {"quarter", "half"} or (digits and _PART_OF_YEAR_HINT.search(reading.rest)):
        values += reading.take(dates.read_parts_of_years(reading.rest))


def _read_identifiers_and_years(reading: Reading, shape: str) -> None:
    rest = reading.rest
    if "00" in shape and ("iscal" in rest or "ncial " in rest or "Y" in rest or "A00" in shape):
        reading.values += reading.take(dates.read_fiscal_years(rest))
    if reading.rest is not reading.text:
        shape = shape_of(reading.rest)
    reading.exacts += reading.take(identifiers.read_numbered(reading.rest, shape))
    if "0000" in shape:
        years, decades = dates.read_years(reading.rest)
        reading.values += reading.take(years)
        reading.blank(decades)
