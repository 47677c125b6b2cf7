"""Finds the passages that may hold a value, without reading every passage's values."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import log10

from .._document.lazy import lazy, regex
from .._passages.mentions import Mention, value_key
from .._passages.passage import Passage
from .._read import quantities
from .._read.reading import VALUE_WORDS, Value
from .._values.moments import Clock, Date
from .._values.quantity import Quantity
from .._values.units import UNITS

_DIGIT_RUN = regex(r"\d[\d.,]{0,24}")
# A figure written like this is not the digits of any one word.
_COMPOUND = regex(r"\d(?: \d{3}\b|/\d|'\d| ?(?:h|hrs?|hours?|ft|feet|lbs?) (?:and )?\d)|[¼-¾⅐-⅞]")
_MOMENT = regex(
    r"\d(?:[-/.]\d+[-/.]|[-/:]\d\d|:\d| ?[ap]\.?m|st|nd|rd|th|Q| o')|[12]\d{3}|[QHF]Y?\d|\d{10}",
    re.I,
)
_MOMENT_WORDS = VALUE_WORDS - quantities.TRIGGER_WORDS | {"quarter"}
_CONVERTIBLE = {
    kind: list(dict.fromkeys(unit for unit in UNITS.values() if unit.dimension == kind))
    for kind in {unit.dimension for unit in UNITS.values()} - {"money"}
}
_NUMBER_WORDS = quantities.NUMBER_WORDS | {"dozen", "half", "quarter", "third"}
_GRAIN = 2.0**-32
_NUDGE = _GRAIN / 2
_MOST_NEAR = 6
_MOST_EQUAL = 30
_CROWD = 12


@dataclass
class ValueLookup:
    passages: Sequence[Passage]

    def like(self, value: Value) -> list[Mention]:
        """Values anywhere in the sources that might agree with this one."""
        return [each for p in self.holding(value) for each in thinned(p.values, value_key(value))]

    def holding(self, value: Value) -> list[Passage]:
        if not isinstance(value, Quantity):
            held = (
                p for key in _wanted_keys(value) for p in self._moments.get(key, ())[:_MOST_EQUAL]
            )
            return list(dict.fromkeys(held))
        keys, numbers = self._by_digits
        precision = float(value.step / (abs(value.written) or 1))
        reach = 0.1 if value.hedged or value.bound else min(0.025, max(0.005, precision))
        found: set[int] = set()
        for position, key in enumerate(_spellings(value)):
            most = _MOST_NEAR if position == 0 else 3
            # The keys go round like a clock, so 9.99 is next to 1.00.
            for centre in (key, key + 1 if key < 0.5 else key - 1):
                middle = bisect_left(keys, centre - 1e-9)
                low = max(bisect_left(keys, centre - reach), middle - most)
                equal = min(bisect_left(keys, centre + 1e-9), middle + _MOST_EQUAL)
                found.update(numbers[low : min(bisect_left(keys, centre + reach), equal + most)])
        return [self.passages[number] for number in sorted(found)]

    @lazy
    def _by_digits(self) -> tuple[list[float], list[int]]:
        """Passages ordered by the leading digits of each figure, whatever its scale or unit."""
        keyed: set[tuple[float, int]] = set()
        for number, passage in enumerate(self.passages):
            text = passage.text.text
            runs = _DIGIT_RUN.findall(text)
            for run in runs:
                size = float(run.replace(",", "").replace(".", ""))
                keyed.add((leading_digits(size), number))
            if not quantities.AFTER_ARTICLE_WORDS.isdisjoint(passage.words):
                keyed.add((leading_digits(1), number))
            is_compound = len(runs) != 1 and _COMPOUND.search(text)
            if is_compound or not _NUMBER_WORDS.isdisjoint(passage.words):
                figures = passage.reading.figures
                keyed.update((leading_digits(float(each.written)), number) for each in figures)
        ordered = sorted(keyed)
        return [key for key, _ in ordered], [number for _, number in ordered]

    @lazy
    def _moments(self) -> dict[str, list[Passage]]:
        table: dict[str, list[Passage]] = defaultdict(list)
        for passage in self.passages:
            if passage.text.text.isdigit() and len(passage.text.text) != 4:
                continue
            if not _MOMENT_WORDS.isdisjoint(passage.words) or _MOMENT.search(passage.text.text):
                moments = [
                    each for each in passage.reading.values if isinstance(each, Date | Clock)
                ]
                for key in {key for each in moments for key in _moment_keys(each)}:
                    table[key].append(passage)
        return dict(table)


def thinned(mentions: list[Mention], key: str) -> list[Mention]:
    """Of a crowded sentence, the first few and any with the claim's own key."""
    if len(mentions) <= _CROWD:
        return mentions
    return mentions[:_CROWD] + [each for each in mentions[_CROWD:] if each.key == key][:3]


def leading_digits(size: float) -> float:
    """The same for 1.5, 15 and 0.015."""
    return (log10(abs(size)) + _NUDGE) % 1 // _GRAIN * _GRAIN if size else 0.0


def _spellings(figure: Quantity) -> list[float]:
    """The leading digits that the figure has in its own unit, then in each other one."""
    units = _CONVERTIBLE.get(figure.kind, ())
    sizes = [figure.written, *(unit.from_base(figure.base) for unit in units)]
    return list(dict.fromkeys(leading_digits(float(size)) for size in sizes))


def _moment_keys(value: Date | Clock) -> list[str]:
    if isinstance(value, Clock):
        return [f"{value.minutes % 720}m"]
    quarter = value.quarter or (value.month + 2) // 3
    return [*value.terms(), *([f"quarter {quarter}"] if quarter else [])]


def _wanted_keys(value: Date | Clock) -> list[str]:
    """The keys of its finest part."""
    keys = _moment_keys(value)
    if isinstance(value, Clock) or value.is_year:
        return keys
    return [key for key in keys if key.startswith("@day" if value.day else ("@", "q"))]
