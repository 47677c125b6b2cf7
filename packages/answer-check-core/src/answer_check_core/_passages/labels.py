"""What a heading, a lead-in, a key or a table's edge says of the text under it."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from .._document.lazy import regex
from .._document.words import WORD, split_key, terms_named, words_of
from .._read.attachment import PARTICLE, value_terms
from .._read.dates import TRIGGER_WORDS as MONTH_WORDS
from .._read.reading import has_digit, read
from .._values.moments import WEEKDAYS
from .._values.quantity import Quantity
from .measures import NO_MEASURE, read_measure
from .measures import Measure as Measure

Role = Literal["title", "heading", "lead", "section", "row", "column"]

_FOOTNOTE = regex(r"(?<=[A-Za-z)]) ?\((?:\d|[a-z])\)|(?<=[A-Za-z]{3})[¹²³⁴⁵]")
_LETTER_NAME = regex(r"[a-z](?: ([AI])|[-_]([aiAI]))(?![\w'-])")
_NAMING_FUNCTION_WORDS = {"other": "other", "others": "other", "us": "us", "it": "it"}
_SERIAL = regex(r"(?![12]\d{3}$)[1-9][0-9]{0,8}")
_SHORT_MONTH = regex(r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b")
_SHORT_DAYS = {day[:length]: day.title() for day in WEEKDAYS for length in (3, 4, 5)}
_ONE = Decimal(1)
_LONGEST = 300


@dataclass(slots=True, eq=False)
class Label:
    text: str
    role: Role
    terms: frozenset[str]
    words: list[str]
    measure: Measure


class Labels(dict[tuple[str, Role, bool], Label]):
    """One label for each text, role and whether it is a key, made when first asked for."""

    def __missing__(self, wanted: tuple[str, Role, bool]) -> Label:
        text, role, is_key = wanted
        label = self[wanted] = make_label(text[:_LONGEST], role, is_key=is_key)
        return label


def make_label(text: str, role: Role, *, is_key: bool = False) -> Label:
    if text.isdecimal() and _SERIAL.fullmatch(text):
        # A large table may have one of these for each row.
        number = Quantity(0, len(text), (0, len(text)), Decimal(text), _ONE)
        return Label(text, role, frozenset(value_terms(number)), [text], NO_MEASURE)
    spaced = text
    if is_key:
        spaced = text.replace("_", " ") if text.islower() else split_key(text)
    if "(" in spaced or not spaced.isascii():
        spaced = _FOOTNOTE.sub("", spaced)
    spaced = _SHORT_DAYS.get(spaced.lower(), spaced)
    measure = NO_MEASURE
    if role in ("row", "column", "section"):
        measure, spaced = read_measure(spaced, is_key=is_key, names_row=role == "row")
    words = words_of(spaced)
    if not has_digit(spaced) and MONTH_WORDS.isdisjoint(words):
        return Label(text, role, terms_named(words) | _short_names(text, words), words, measure)
    reading = read(text.replace("_", " ") if is_key else spaced)
    named = [term for value in reading.values for term in value_terms(value)]
    if role == "column" and not named:
        named += _month_named(spaced.title() if is_key else spaced)
    named += [exact.key for exact in reading.exacts]
    named += terms_named(word for each in reading.exacts for word in WORD.findall(each.key))
    return Label(text, role, frozenset(filter(None, [*reading.free_terms, *named])), words, measure)


def _month_named(text: str) -> list[str]:
    """A header's "Aug" is a month, though too short to be taken for one in prose."""
    short = _SHORT_MONTH.search(text)
    dates = read(f"in {short.group()}").values if short else []
    return [term for date in dates for term in value_terms(date)]


def _short_names(text: str, words: list[str]) -> set[str]:
    """ "Other", "US" and the letter of "Plan A" are function words, and still name a row."""
    terms = set()
    if words and words[0] in _NAMING_FUNCTION_WORDS and text[0].isupper():
        terms.add(_NAMING_FUNCTION_WORDS[words[0]])
    if words[-1:] in (["a"], ["i"]) and _LETTER_NAME.search(text):
        terms.add(f"={words[-1]}")
    if "-" in text:
        terms.update(f"={particle}" for particle in PARTICLE.findall(text))
    return terms
