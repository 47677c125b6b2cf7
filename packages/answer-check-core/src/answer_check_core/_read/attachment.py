"""Which words of a sentence each of its values is said of."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from operator import itemgetter

from .._data import settings
from .._document.lazy import lazy, regex
from .._document.words import term_set
from .._values.moments import Date, period_axis
from .._values.quantity import Quantity
from .reading import Reading, Value

Weights = dict[str, float]
"""How surely each term belongs to a value, from 0 to 1."""

OWN, SHARED, DISTANT = 1.0, 0.5, 0.25

_SEPARATORS = [
    regex(pattern)
    for pattern in (
        r";|, (?=(?:but|while|whereas)\b)|\b(?:but|while|whereas|(?:al|even )though|despite)\b",
        r", (?=(?:and|or|with|plus|then|so)\b)",
        r"\b(?:compared|versus|vs|against|(?:up|down) from)\b",
        r"\b(?:and|or|plus)\b",
        r",|—| - ",
        r"\b(?:from|to|than|with|of which|including)\b",
    )
]
_COMPARISON = regex(r"[, (]*(?:compared|versus|vs|against|(?:up |down )?from|than)\b")
_LIST_GAP = regex(r",? (?:and|or) |, ")
_BARE_LINK = regex(r" (?:and|or) ")
_LETTER_A = regex(r"(?<=\w )A\b")
PARTICLE = regex(r"(?<=[a-z]{3})-(in|out|on|off|up|down)\b(?!-)")
"""All that tells check-in from check-out."""
_FRONTED = regex(r"(?:For|With|At|In|On|After|Over|Under|If|When|Of|Given)\b[^,;]*,")
_GOING_ON = (" or ", " and ", " but ", " while ", " up ", " down ", " compared ")
_REFERS_BACK = regex(r"\W*(?:\w+ ){0,2}(?:it|they)\b")
_SPELLED_OUT = {
    short: sorted(term_set(words)) for short, words in settings("words")["short_forms"].items()
}
_SHORT_FORM = regex(rf"\b(?:{'|'.join(_SPELLED_OUT)})\b", re.IGNORECASE | re.ASCII)
_WINDOW = 45


@dataclass
class Attachment:
    """Divides a sentence among its values, as in "A costs $5 and B $6"."""

    reading: Reading

    @lazy
    def placed(self) -> list[tuple[int, str, Value | None]]:
        """Every term in order: its position, and the value it stands for, if any."""
        reading = self.reading
        terms = list(reading.free_terms)
        for figure in reading.figures:
            # "A month" after a figure belongs to it, and says nothing of what it is for.
            if figure.period_span and figure.period_span[0] >= figure.end:
                first, last = map(reading.word_at, figure.period_span)
                terms[first:last] = [""] * (last - first)
        placed: list[tuple[int, str, Value | None]] = [
            (span[0], term, None) for span, term in zip(reading.spans, terms, strict=True) if term
        ]
        for exact in reading.exacts:
            parts = reading.terms[reading.word_at(exact.start) : reading.word_at(exact.end)]
            placed += [(exact.start, term, None) for term in (exact.key, *parts[:4]) if term]
        if "a" in reading.words[1:]:
            placed += [(letter.start(), "=a", None) for letter in _LETTER_A.finditer(reading.text)]
        if "-" in reading.text:
            placed += [(m.start(), f"={m[1]}", None) for m in PARTICLE.finditer(reading.rest)]
        if "&" in reading.text or not _SPELLED_OUT.keys().isdisjoint(reading.words):
            for short in _SHORT_FORM.finditer(reading.text):
                placed += [(short.start(), term, None) for term in _SPELLED_OUT[short[0].lower()]]
        for value in reading.values:
            placed += [(value.start, term, value) for term in value_terms(value)]
        return sorted(placed, key=itemgetter(0))

    @lazy
    def _among_figures(self) -> _Territories:
        """A date next to a figure says when, and claims no words for itself."""
        return _Territories(self, [v for v in self.reading.values if not isinstance(v, Date)])

    @lazy
    def _among_dates(self) -> _Territories:
        return _Territories(self, [v for v in self.reading.values if isinstance(v, Date)])

    def weights(self, value: Value) -> Weights:
        territories = self._among_dates if isinstance(value, Date) else self._among_figures
        return territories.weights(value)


class _Territories:
    def __init__(self, attachment: Attachment, rivals: list[Value]) -> None:
        self.text = attachment.reading.rest
        self.placed = attachment.placed
        self.starts = [item[0] for item in self.placed]
        self.cuts = [0]
        self.values, self.first_values = rivals, rivals[:1]
        for before, after in pairwise(rivals):
            if getattr(after, "range_end", "") != "max" and (cut := self._cut(before, after)):
                self.cuts.append(cut)
                self.first_values.append(after)

    def _cut(self, before: Value, after: Value) -> int:
        end = after.start
        if isinstance(after, Quantity) and after.bound_span:
            end = min(end, after.bound_span[0])
        gap = _LIST_GAP if isinstance(after, Date) else _BARE_LINK
        if gap.fullmatch(self.text, before.end, after.start):
            return 0
        fronted = _FRONTED.match(self.text)
        goes_on = fronted and self.text.startswith(_GOING_ON, fronted.end())
        if fronted and not goes_on and before.end < fronted.end() <= end:
            # "For 8 users, the price is $232": the opening phrase describes what follows.
            return fronted.end() - 1 if before.kind == after.kind else 0
        for separator in _SEPARATORS if before.kind == after.kind else _SEPARATORS[:5]:
            if marks := list(separator.finditer(self.text, before.end, end)):
                return marks[-1].start()
        return 0

    def _lead(self, territory: int) -> range:
        """The terms of a territory that come before its first value."""
        start, end = self.cuts[territory], self.first_values[territory].start
        return range(bisect_right(self.starts, start - 1), bisect_right(self.starts, end - 1))

    def _has_own_lead(self, territory: int) -> bool:
        terms = (self.placed[i][1] for i in self._lead(territory))
        return any(not period_axis(term) and term != "compar" for term in terms)

    def weights(self, value: Value) -> Weights:
        middle = bisect_right(self.starts, value.start)
        nearby = range(max(0, middle - _WINDOW), min(len(self.placed), middle + _WINDOW))
        if len(self.cuts) == 1:
            return {self.placed[i][1]: OWN for i in nearby if self._counts(i, value)}
        territory = bisect_right(self.cuts, value.start) - 1
        start = self.cuts[territory]
        end = self.cuts[territory + 1] if territory + 1 < len(self.cuts) else len(self.text)
        leader = territory
        while leader and territory - leader < 8 and not self._has_own_lead(leader):
            leader -= 1
        subject, borrowed = self._lead(0), self._lead(leader)
        alone = all(start <= v.start < end for v in self.values if v.kind == value.kind)
        own_axes = {period_axis(self.placed[i][1]) for i in nearby if start <= self.starts[i] < end}
        has_tail = middle < len(self.starts) and self.starts[middle] < end
        compared = self._is_compared(value.start)
        refers_back = _REFERS_BACK.match(self.text, start) is not None
        # What comes before a lone colon is said of everything after it.
        colon = self.text.find(": ") if self.text.count(": ") == 1 else -1
        weights: Weights = {}
        for i in nearby:
            position, term, _ = self.placed[i]
            if not self._counts(i, value):
                continue
            if start <= position < end:
                weight = OWN
            elif axis := period_axis(term):
                taken = axis in own_axes or compared or self._is_compared(position)
                leads = i in subject or (not has_tail and position > value.start)
                weight = 0.0 if taken else 0.8 if leads or alone else SHARED
            elif i in borrowed or (i in subject and (refers_back or position < colon)):
                weight = OWN
            elif i in subject:
                weight = 0.8 if alone else SHARED
            elif not has_tail and position > self.first_values[-1].start:
                weight = SHARED
            else:
                weight = DISTANT
            if weight > weights.get(term, 0):
                weights[term] = weight
        return weights

    def _is_compared(self, position: int) -> bool:
        territory = bisect_right(self.cuts, position) - 1
        return territory > 0 and _COMPARISON.match(self.text, self.cuts[territory]) is not None

    def _counts(self, index: int, value: Value) -> bool:
        other = self.placed[index][2]
        return other is None or other.kind != value.kind


def value_terms(value: Value) -> list[str]:
    """A value also identifies its neighbours: the price for 10 users, the sales of 2024."""
    if isinstance(value, Date):
        return value.terms()
    if isinstance(value, Quantity):
        if value.spelled and value.ordinal:
            return [f"{value.written}th"] if value.noun else []
        is_idiom = value.spelled and value.written == 1 and not value.kind
        return [] if is_idiom else [f"#{value.amount.normalize()}"]
    return [f"#{value.minutes}m"]


def overlay(outer: Weights, inner: Weights) -> Weights:
    """Both sets of terms. An inner year or month replaces an outer one."""
    if not outer:
        return dict(inner)
    merged = outer.copy()
    if dated := [term for term in inner if term[0] in "12@"]:
        axes = set(map(period_axis, dated)) - {""}
        if "@month" in axes:
            axes.add("@day")
        for term in outer:
            if term[0] in "12@" and period_axis(term) in axes:
                del merged[term]
    for term, weight in inner.items():
        if weight >= merged.get(term, 0):
            merged[term] = weight
    return merged
