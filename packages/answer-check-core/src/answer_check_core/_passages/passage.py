"""A passage is one sentence, cell or field."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from operator import attrgetter
from typing import Literal, NamedTuple

from .._data import word_set
from .._document.lazy import lazy
from .._document.mapped import Mapped, Span
from .._document.margins import Change
from .._document.words import terms_of, words_of
from .._read.attachment import DISTANT, OWN, Attachment, Weights, overlay
from .._read.clauses import NEGATIONS, Clause, Obligation, read_clauses, read_obligations
from .._read.conventions import Conventions
from .._read.names import Name, read_names
from .._read.reading import VALUE_WORDS, Reading, has_digit, read_into
from .._values.moments import Clock, Date
from .._values.quantity import Quantity
from .._values.units import COUNT
from .labels import Label, Measure
from .mentions import Mention, is_category, name_mentions, value_mentions

Truth = Literal["yes", "no", "unknown", ""]

_TRUTHS: dict[str, Truth] = {
    **dict.fromkeys(word_set("yes_values"), "yes"),
    **dict.fromkeys(word_set("no_values"), "no"),
    **dict.fromkeys(word_set("null_values"), "unknown"),
}
_LABEL_WEIGHTS = {"title": 0.6, "heading": 0.9, "lead": 0.8, "section": 0.8}
_YEAR_KEYS = frozenset({"year", "date", "founded", "since", "fy"})
_TERMS = attrgetter("terms")
_MOST_MENTIONS = 40
PRONOUNS = frozenset({"it", "its", "it's", "they", "their", "this", "that", "these", "those"})
PRONOUNS |= {"he", "she", "his", "her"}


@dataclass(eq=False)
class Line:
    """A table's row or column, a record's object, or one key across like objects."""

    cells: list[Passage] = field(default_factory=list)

    @lazy
    def keys(self) -> frozenset[str]:
        return frozenset([m.key for cell in self.cells[:_MOST_MENTIONS] for m in cell.values])


@dataclass(slots=True, eq=False)
class Cell:
    row: Line
    column: Line
    key: Label | None
    measure: Measure
    shown: Mapped
    """The row or the field, to quote."""
    in_table: bool = False
    is_length: bool = False
    """The number of items in an array, which no text states."""


class Origin(NamedTuple):
    """What the passages of one document, or of one table in it, have in common."""

    source: int
    conventions: Conventions
    scale: int = 0
    """The document's "in thousands", which figures in its prose may follow."""
    is_answer: bool = False


class Passage:
    truth: Truth = ""
    """What a yes-or-no cell says, or the box beside an item."""
    is_heading = False
    number = 0
    """Its place in the index."""
    change: Change = ""
    """What a diff does to its line."""
    line = 0
    """Where a diff, a search, a traceback or a numbered listing says that it starts."""
    page = 0

    def __init__(
        self,
        text: Mapped,
        labels: tuple[Label, ...],
        origin: Origin,
        provision: tuple[str, ...] = (),
        previous: Passage | None = None,
        cell: Cell | None = None,
    ) -> None:
        """`previous` is the sentence before, in the same paragraph."""
        self.text, self.labels, self.origin = text, labels, origin
        self.provision, self.previous, self.cell = provision, previous, cell
        self.words = words_of(text.text)
        self.word_terms = terms_of(self.words)
        self.terms = self.all_terms = frozenset(filter(None, self.word_terms))
        self.may_deny = not NEGATIONS.isdisjoint(self.words)
        if labels:
            self.all_terms = self.terms.union(*map(_TERMS, labels))
        if cell:
            self.truth = _truth_of(text.text, self.words)

    @property
    def source(self) -> int:
        return self.origin.source

    def put_under(self, label: Label) -> None:
        self.labels += (label,)
        self.all_terms |= label.terms

    @property
    def implied_terms(self) -> frozenset[str]:
        """With those of what an opening pronoun stands for."""
        if not self.previous or PRONOUNS.isdisjoint(self.words[:2]):
            return self.all_terms
        return self._with_antecedent

    @lazy
    def _with_antecedent(self) -> frozenset[str]:
        return self.all_terms.union(term for term, weight in self.setting.items() if weight > 0.5)

    @property
    def may_hold_values(self) -> bool:
        return has_digit(self.text.text) or not VALUE_WORDS.isdisjoint(self.words)

    @lazy
    def reading(self) -> Reading:
        text, origin = self.text.text, self.origin
        reading = Reading(text, self.words, self.word_terms, text)
        read_into(reading, origin.conventions, origin.is_answer)
        if self.cell:
            _apply_measure(reading, self.cell, origin.scale)
        elif origin.scale:
            for figure in reading.figures:
                figure.table_scale = None if figure.kind in ("", "money") else 0
        return reading

    @lazy
    def attachment(self) -> Attachment:
        return Attachment(self.reading)

    @lazy
    def clauses(self) -> list[Clause]:
        return read_clauses(self.reading)

    @lazy
    def obligations(self) -> list[Obligation]:
        return read_obligations(self.reading)

    @lazy
    def names(self) -> list[Name]:
        return read_names(self.reading)

    @lazy
    def values(self) -> list[Mention]:
        return value_mentions(self)

    @lazy
    def named(self) -> list[Mention]:
        """Its names and identifiers. A short cell of words names a thing or a state."""
        if is_category(self) and not self.reading.exacts:
            return [Mention(self, 0, len(self.text.text), "name", " ".join(self.words))]
        return name_mentions(self)[:_MOST_MENTIONS]

    @lazy
    def keys(self) -> frozenset[str]:
        """Those of the values in a sentence, or in a cell's whole row."""
        return self.cell.row.keys if self.cell else frozenset([each.key for each in self.values])

    @lazy
    def zoned_time(self) -> Clock | None:
        clocks = (each for each in self.reading.values if isinstance(each, Clock))
        return next((each for each in clocks if each.zone is not None), None)

    @lazy
    def setting(self) -> Weights:
        """The terms that come from outside its own words."""
        weights: Weights = {}
        if self.previous and not self.origin.is_answer:
            weights = dict.fromkeys(self.previous.terms, DISTANT)
            antecedent = self.previous
            for _ in range(0 if PRONOUNS.isdisjoint(self.words[:2]) else 4):
                weights.update(dict.fromkeys(filter(None, antecedent.word_terms[:5]), 0.8))
                if not antecedent.previous or PRONOUNS.isdisjoint(antecedent.words[:2]):
                    break
                antecedent = antecedent.previous
        for label in self.labels:
            weight = _LABEL_WEIGHTS.get(label.role, OWN)
            weights = overlay(weights, dict.fromkeys(label.terms, weight))
        return weights

    @property
    def shown(self) -> Mapped:
        """The sentence, or a cell's whole row or field."""
        return self.cell.shown if self.cell else self.text

    def quote_span(self) -> Span:
        return self.shown.origin()


def _truth_of(text: str, words: list[str]) -> Truth:
    """A remark may follow, as in "No (foot passengers only)"."""
    if len(words) > 1 and words[0] in ("yes", "no") and text.startswith(" (", len(words[0])):
        return _TRUTHS[words[0]]
    return _TRUTHS.get(text.lower(), "")


def _apply_measure(reading: Reading, cell: Cell, noted_scale: int) -> None:
    measure = cell.measure
    values = reading.values
    key_words = cell.key.words if cell.key else []
    is_like_year = len(values) == 1 and isinstance(values[0], Date) and reading.text.isdigit()
    if is_like_year and (measure.unit or _YEAR_KEYS.isdisjoint(key_words)):
        # Four digits in a cell may be a year or an amount, so it stands as both.
        span = (0, len(reading.text))
        values.append(Quantity(*span, span, Decimal(reading.text), Decimal(1)))
    if len(reading.words) > 6:
        return
    for figure in values:
        if not isinstance(figure, Quantity) or figure.ordinal:
            continue
        if figure.unit is COUNT and measure.unit and not figure.noun:
            figure.unit = measure.unit
        figure.period = figure.period or measure.period
        if figure.kind in ("", "money") and not measure.unscaled:
            figure.table_scale = measure.scale or (None if cell.in_table or noted_scale else 0)
