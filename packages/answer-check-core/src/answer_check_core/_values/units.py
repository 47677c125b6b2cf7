"""Units, currencies and periods, under every spelling that the tables list."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import Context, Decimal
from typing import NamedTuple

from .._data import phrases, settings

ARITHMETIC = Context(prec=50, traps=[])
"""Checks run in this context, whatever the caller has done to their own."""

_TABLES = settings("units")
_DOLLARS = frozenset({"$", "USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "TWD"})
_YEN_SIGN = frozenset({"JPY", "CNY"})


@dataclass(frozen=True, slots=True)
class Unit:
    dimension: str
    name: str
    size: Decimal = Decimal(1)
    offset: Decimal = Decimal(0)
    currency: str = ""

    def to_base(self, amount: Decimal) -> Decimal:
        return (amount + self.offset) * self.size

    def from_base(self, amount: Decimal) -> Decimal:
        return amount / self.size - self.offset

    def same_currency(self, other: Unit) -> bool:
        pair = {self.currency, other.currency}
        if len(pair) == 1 or "" in pair or pair == _YEN_SIGN:
            return True
        # A bare $ may be any dollar, and cents may be a euro's.
        in_cents = any(unit.currency == "$" and unit.size < 1 for unit in (self, other))
        return "$" in pair and (pair <= _DOLLARS or (in_cents and "EUR" in pair))


class Period(NamedTuple):
    name: str
    seconds: Decimal


def _size(written: str) -> Decimal:
    top, _, bottom = written.partition("/")
    return ARITHMETIC.divide(Decimal(top), Decimal(bottom or 1))


COUNT = Unit("", "")
DEGREES = Unit("temperature", "degrees")
FREQUENCY = Unit("frequency", "times")
MULTIPLE = Unit("multiple", "times")
MINOR_MONEY = Unit("money", "cents", Decimal("0.01"))
MINOR_UNITS = {
    **dict.fromkeys(("cents", "minor", "smallest"), MINOR_MONEY),
    "milliunits": Unit("money", "milliunits", Decimal("0.001")),
    "micros": Unit("money", "micros", Decimal("0.000001")),
}
"""Parts of a currency that is named elsewhere, if at all."""

UNITS: dict[str, Unit] = dict.fromkeys(("degree", "degrees", "°"), DEGREES)
for _dimension, _members in _TABLES["units"].items():
    for _name, (_factor, _spellings, *_offset) in _members.items():
        _unit = Unit(_dimension, _name, _size(_factor), Decimal(_offset[0] if _offset else 0))
        UNITS.update(dict.fromkeys(phrases(_spellings), _unit))

DIMENSIONS = frozenset({*_TABLES["units"], "money"}) - {"percent", "points"}

CURRENCY_SIGNS: dict[str, Unit] = {}
for _code, (_signs, _words, _hundredths) in _TABLES["currencies"].items():
    _unit = Unit("money", _signs.split()[0] if _code in ("GBP", "EUR") else _code, currency=_code)
    CURRENCY_SIGNS.update(dict.fromkeys([*phrases(_signs), _code], _unit))
    UNITS.update(dict.fromkeys([*phrases(_words), *phrases(_signs), _code.lower()], _unit))
    for _word in phrases(_hundredths):
        UNITS[_word] = Unit("money", _word, Decimal("0.01"), currency=_code)

_ABROAD = _TABLES["abroad"]
for _name, _spellings in _ABROAD["units"].items():
    UNITS.update(dict.fromkeys(phrases(_spellings), UNITS[_name]))

POUNDS = replace(UNITS["£"])
"""The word, which unlike the sign may be a weight. Told apart by identity."""
UNITS.update(pound=POUNDS, pounds=POUNDS)

PERIODS: dict[str, Period] = {}
PERIOD_ADVERBS: dict[str, Period] = {}
for _name, (_seconds, _nouns, _adverbs) in _TABLES["periods"].items():
    _period = Period(_name, Decimal(_seconds))
    PERIODS.update(dict.fromkeys(phrases(f"{_nouns} {_ABROAD['rates'].get(_name, '')}"), _period))
    _adverbs += f" {_ABROAD['adverbs'].get(_name, '')}"
    PERIOD_ADVERBS.update(dict.fromkeys(phrases(_adverbs), _period))

SCALES: dict[str, int] = _TABLES["scales"]
SHORT_SCALES: dict[str, int] = _TABLES["short_scales"]
SCALES_ABROAD = {
    word: int(power) for power, words in _ABROAD["scales"].items() for word in phrases(words)
}
PERCENT = UNITS["%"]
DAYS = UNITS["day"]


def unit_named(spelling: str) -> Unit | None:
    return UNITS.get(spelling) or UNITS.get(spelling.lower())
