"""A mention is a value, name or identifier in a passage, with what it is said of.

The answer and the sources are read into mentions in the same way, so that they can be compared.
"""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from .._data import word_set
from .._document.lazy import lazy
from .._document.mapped import Span
from .._read.attachment import OWN, Weights, overlay
from .._read.names import bare
from .._read.reading import Value
from .._values.moments import Clock, Date, period_axis
from .._values.quantity import Quantity

if TYPE_CHECKING:
    from .passage import Passage

Family = Literal["figure", "date", "clock", "name", "identifier"]

_NEARNESS = (1.0, 0.7, 0.5, 0.35, 0.25)
_PAST_A_LIKE_VALUE = 0.5
_BOUND_TERMS = {"min": "minimum", "max": "maximum"}
_FAMILIES: dict[type, Family] = {Quantity: "figure", Date: "date", Clock: "clock"}
_MOST_NAME_WORDS = 5
_SIDE = 4
_AXES = ("year", "@quarter", "@month", "@day")
_BASELINES = frozenset({"from", "versus", "vs", "against", "with", "than"})


@dataclass(eq=False)
class Mention:
    passage: Passage
    start: int
    end: int
    family: Family
    key: str
    """Mentions with one key are the same thing, whatever their units."""
    value: Value | None = None
    between: tuple[str, str] = ("", "")
    """The keys of the values before and after it."""

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def written(self) -> str:
        return self.passage.text.text[self.start : self.end]

    @lazy
    def figure(self) -> Quantity | None:
        return self.value if isinstance(self.value, Quantity) else None

    @property
    def _fills_a_cell(self) -> bool:
        passage = self.passage
        return bool(passage.cell) and self.end - self.start == len(passage.text.text)

    @lazy
    def own(self) -> Weights:
        """What its own sentence says it is of."""
        if self._fills_a_cell:
            return {}
        if self.value is None:
            placed = self.passage.attachment.placed
            middle = bisect_left(placed, (self.start,))
            near = placed[max(0, middle - 20) : middle + 20]
            return {term: OWN for at, term, _ in near if not self.start <= at < self.end}
        weights = self.passage.attachment.weights(self.value)
        if bound := getattr(self.value, "bound", ""):
            weights[_BOUND_TERMS[bound]] = OWN
        return weights

    @lazy
    def weights(self) -> Weights:
        """With what its headings, row and column say."""
        setting = self.passage.setting
        return overlay(setting, self.own) if self.own else setting

    @lazy
    def near(self) -> Weights:
        """The terms closest to it, the closest counting most."""
        near: Weights = {}
        if self.passage.cell:
            for label in self.passage.labels:
                if label.role in ("row", "column"):
                    near.update(dict.fromkeys(sorted(label.terms), 1.0))
        if self._fills_a_cell:
            return near
        placed, kind = self.passage.attachment.placed, getattr(self.value, "kind", None)
        first, last = bisect_left(placed, (self.start,)), bisect_left(placed, (self.end,))
        reach = len(_NEARNESS)
        for side in (placed[max(0, first - reach) : first][::-1], placed[last : last + reach]):
            fade = 1.0
            for nearness, (_, term, value) in zip(_NEARNESS, side, strict=False):
                if value is not None and value.kind == kind:
                    fade = _PAST_A_LIKE_VALUE
                elif nearness * fade > near.get(term, 0):
                    near[term] = nearness * fade
        return near

    @lazy
    def sides(self) -> tuple[list[str], list[str]]:
        """The words before and after it, nearest first, each as its term if it has one."""
        if self._fills_a_cell or self.start == self.end:
            return [], []
        reading = self.passage.reading
        first, last = reading.word_at(self.start), reading.word_at(self.end)
        before, after = (
            [reading.terms[i] or reading.words[i] for i in side]
            for side in (range(first)[: -_SIDE - 1 : -1], range(len(reading.words))[last:][:_SIDE])
        )
        return before, after

    @lazy
    def sizes(self) -> tuple[float, ...]:
        """A figure's, as written and in base units."""
        figure = self.figure
        return (abs(float(figure.written)), abs(float(figure.base))) if figure else ()

    @lazy
    def shape(self) -> tuple[bool, ...]:
        name = self.written.strip("`")
        has_digit = any(map(str.isdigit, name))
        return name[:1].isupper(), name.isupper(), has_digit, *[mark in name for mark in "._-"]

    @property
    def word_before(self) -> str:
        return "".join(self.sides[0][:1])

    @lazy
    def stage(self) -> int:
        """-1 if the words before it say that it held once, and 1 if that it holds now."""
        words = self.passage.words[: self.passage.reading.word_at(self.start)] if self.value else []
        if words[-1:] == ["to"] and self.between[0]:
            return 1
        if not word_set("latest").isdisjoint(words[-4:]) and words[-1] != "from":
            return 1
        return -(not word_set("former").isdisjoint(words[-5:]))

    @lazy
    def periods(self) -> dict[str, set[str]]:
        return periods_in(self.weights, 0.7)

    @property
    def when(self) -> tuple[int, ...]:
        """A key that sorts facts by the period they are said of. Empty if there is none."""
        order = tuple(
            int(min(terms).rpartition(" ")[2].rpartition("-")[2]) if len(terms) == 1 else 0
            for terms in (self.periods.get(axis, ()) for axis in _AXES)
        )
        return order if any(order) else ()

    def comes_before(self, other: Mention) -> bool:
        """In a change: by "from" and "to", or else by their periods."""
        if self.passage is other.passage and _BASELINES & {self.word_before, other.word_before}:
            return other.word_before not in _BASELINES
        return bool(self.when) and self.when < other.when

    def source_span(self) -> Span:
        passage = self.passage
        if self.start == self.end or (passage.cell and passage.cell.is_length):
            return passage.quote_span()
        return passage.text.origin(self.start, self.end)


def value_mentions(passage: Passage) -> list[Mention]:
    values = passage.reading.values if passage.may_hold_values else ()
    keys = ["", *map(value_key, values), ""]
    return [
        Mention(passage, v.start, v.end, _FAMILIES[type(v)], keys[i + 1], v, (keys[i], keys[i + 2]))
        for i, v in enumerate(values)
    ]


def name_mentions(passage: Passage) -> list[Mention]:
    words = passage.words
    return [
        Mention(passage, name.start, name.end, "name", " ".join(bare(words[i]) for i in name.words))
        for name in passage.names
    ] + [Mention(passage, e.start, e.end, "identifier", e.key) for e in passage.reading.exacts]


def is_category(passage: Passage) -> bool:
    cell, text = passage.cell, passage.text.text
    if not cell or cell.is_length or not 0 < len(passage.words) <= _MOST_NAME_WORDS:
        return False
    return text[0].isalpha() and not passage.truth and bool(passage.terms)


def periods_in(weights: Weights, floor: float) -> dict[str, set[str]]:
    periods: dict[str, set[str]] = {}
    for term in weights:
        if term[0] in "12@" and weights[term] >= floor and (axis := period_axis(term)):
            periods.setdefault(axis, set()).add(term)
    return periods


def value_key(value: Value) -> str:
    if isinstance(value, Quantity):
        return f"{abs(float(value.written)):.12g}"
    if isinstance(value, Clock):
        return f"{value.minutes % 720}m"
    return f"{value.month}-{value.day}" if value.day else "/".join(value.terms())
