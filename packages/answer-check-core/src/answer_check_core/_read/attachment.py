"""Which words of a sentence each of its values is said of."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter, itemgetter

from .._data import settings
from .._document.lazy import lazy
from .._document.line_shapes import is_a_breakdown
from .._document.words import term_set
from .._values.moments import Date, period_axis
from .._values.quantity import Quantity
from .limbs import paragraphs_over
from .reading import Reading, Value

Weights = dict[str, float]
"""How surely each term belongs to a value, from 0 to 1."""

OWN, SHARED, DISTANT = 1.0, 0.5, 0.25

_SEPARATORS = [
    re.compile(pattern)
    for pattern in (
        r";|, (?=(?:but|while|whereas)\b)|\b(?:but|while|whereas|(?:al|even )though|despite)\b",
        r", (?=(?:and|or|with|plus|then|so)\b)",
        r"\b(?:compared|versus|vs|against|(?:up|down) from)\b",
        r"\b(?:and|or|plus)\b",
        r",|—| - ",
        r"\b(?:from|to|than|with|of which|including)\b",
    )
]
_COMPARISON = re.compile(r"[, (]*(?:compared|versus|vs|against|(?:up |down )?from|than)\b")
_EXCLUDING = frozenset({"outside", "except", "excluding", "apart", "non"})
_LIST_GAP = re.compile(r",? (?:and|or) |, ")
_BARE_LINK = re.compile(r" (?:and|or) ")
_LETTER_A = re.compile(r"(?<=\w )A\b")
PARTICLE = re.compile(r"(?<=[a-z]{3})-(in|out|on|off|up|down)\b(?!-)")
"""All that tells check-in from check-out."""
_FRONTED = re.compile(r"(?:For|With|At|In|On|After|Over|Under|If|When|Of|Given)\b[^,;]*,")
_FRONTED_SIZE = re.compile(r"(?:(?:In|Across|From) [^,;]{0,40} of|Of(?: the)?|Among(?: the)?) $")
_GOING_ON = (" or ", " and ", " but ", " while ", " up ", " down ", " compared ")
_REFERS_BACK = re.compile(r"\W*(?:\w+ ){0,2}(?:it|they)\b")
_SPELLED_OUT = {
    short: sorted(term_set(words)) for short, words in settings("words")["short_forms"].items()
}
_SHORT_FORM = re.compile(rf"\b(?:{'|'.join(_SPELLED_OUT)})\b", re.IGNORECASE | re.ASCII)
_WINDOW = 45
_LONGEST_KEY = 30
_NEAR = 14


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
        if not _EXCLUDING.isdisjoint(reading.words):
            terms = _with_exclusions(reading.words, terms)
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
        weights = territories.weights(value)
        if len(self.placed) > _NEAR:
            self._fade(value, weights)
        self._keep_to_opening_phrase(value, weights)
        if "respectively" in self.reading.words:
            self._pair_respectively(value, weights)
        return weights

    def _keep_to_opening_phrase(self, value: Value, weights: Weights) -> None:
        """In "In a trial of 360 patients, 55% recovered", the 360 did not recover."""
        fronted = _FRONTED_SIZE.match(self.reading.text, 0, value.start)
        comma = self.reading.text.find(", ", value.end) if fronted else -1
        if comma > 0 and any(other.start > comma for other in self.reading.figures):
            inside = {term for position, term, _ in self.placed if position < comma}
            weights.update(dict.fromkeys(weights.keys() - inside, DISTANT))

    def _fade(self, value: Value, weights: Weights) -> None:
        """In a long sentence far words count for less.

        In a list of lettered paragraphs the lead-in is said of each, and the others are not.
        """
        *leads, (start, end) = paragraphs_over(self.reading.text, value.start)
        middle = bisect_right(self.placed, value.start, key=itemgetter(0))
        faded: Weights = {}
        is_list = bool(leads) and len(self.placed) < 4 * _WINDOW
        first = 0 if is_list else max(0, middle - _WINDOW)
        for i, (position, term, other) in enumerate(self.placed[first : middle + _WINDOW], first):
            is_leading = any(first <= position < last for first, last in leads)
            if is_leading and (other is None or (other.kind == "date" != value.kind)):
                weight = 0.9
            elif not start <= position < end:
                weight = min(DISTANT, weights.get(term, 0))
            else:
                is_near = abs(i - middle) <= _NEAR or period_axis(term)
                weight = min(OWN if is_near else 0.7, weights.get(term, 0))
            if weight > faded.get(term, 0):
                faded[term] = weight
        weights.clear()
        weights.update(faded)

    def _pair_respectively(self, value: Value, weights: Weights) -> None:
        """In "$5 and $6 in 2019 and 2018, respectively", order decides."""
        listed = [run for run in self._runs if value in run]
        if not listed:
            return
        run = listed[0]
        for _, term, _ in self.placed:
            if not period_axis(term) and term in weights:
                weights[term] = OWN
        partners = [other for other in self._runs if len(other) == len(run) and other is not run]
        partners = [other for other in partners if isinstance(other[0], Date)]
        if partners:
            dates = min(partners, key=lambda other: abs(other[0].start - value.start))
            for date in dates:
                for term in value_terms(date):
                    weights.pop(term, None)
            weights.update(dict.fromkeys(value_terms(dates[run.index(value)]), OWN))

    @lazy
    def _runs(self) -> list[list[Value]]:
        values = self.reading.values
        runs = [values[:1]]
        for before, after in pairwise(values):
            listed = _LIST_GAP.fullmatch(self.reading.text, before.end, after.start)
            if listed and isinstance(before, Date) == isinstance(after, Date):
                runs[-1].append(after)
            else:
                runs.append([after])
        return [run for run in runs if len(run) > 1]


class _Territories:
    def __init__(self, attachment: Attachment, rivals: list[Value]) -> None:
        self.text = attachment.reading.rest
        self.placed = attachment.placed
        self.starts = [item[0] for item in self.placed]
        self.is_a_breakdown = is_a_breakdown(attachment.reading.text)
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
        if self.is_a_breakdown and (colon := self.text.find(": ", before.end, end)) > 0:
            return colon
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
        alone = not any(
            other.kind == value.kind and not start <= other.start < end
            for other in self._near(value)
        )
        own_axes = {period_axis(self.placed[i][1]) for i in nearby if start <= self.starts[i] < end}
        has_tail = middle < len(self.starts) and self.starts[middle] < end
        compared = territory > 0 and _COMPARISON.match(self.text, start) is not None
        refers_back = _REFERS_BACK.match(self.text, start) is not None
        # What comes before a lone colon is said of everything after it.
        is_keyed = self.text.count(": ") == 1 and not self.is_a_breakdown
        colon = self.text.find(": ") if is_keyed else -1
        # A short key counts whole, even where it holds a figure, as "One-Year Fixed" does.
        key_end = colon if colon < _LONGEST_KEY else -1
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
            elif (
                i in borrowed
                or position < key_end
                or (i in subject and (refers_back or position < colon))
            ):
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

    def _near(self, value: Value) -> list[Value]:
        position = bisect_right(self.values, value.start, key=attrgetter("start"))
        return self.values[max(0, position - 9) : position + 8]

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


def _with_exclusions(words: list[str], terms: list[str]) -> list[str]:
    """ "Outside London" is said of everywhere else."""
    terms = list(terms)
    for i, word in enumerate(words):
        if word in _EXCLUDING:
            excluded = next((j for j in range(i + 1, min(i + 4, len(words))) if terms[j]), None)
            if excluded is not None:
                terms[i], terms[excluded] = "elsewher", f"!{terms[excluded]}"
    return terms
