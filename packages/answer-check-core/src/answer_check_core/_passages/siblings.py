"""What the other fields of a record or row say about one value."""

from __future__ import annotations

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from .._data import word_set
from .._document.mapped import Mapped
from .._document.words import listed_terms
from .._values.units import CURRENCY_SIGNS, MINOR_MONEY, Unit, unit_named
from .labels import Label
from .measures import Measure

_IDENTITY_KEYS = word_set("identity_keys")
_UNIT_KEYS = frozenset({"unit", "units", "uom", "currency", "currency code", "ccy"})
_MEASURED_KEYS = frozenset(
    {"value", "amount", "result", "quantity", "qty", "range", "min", "max", "reading", "dose"}
    | {"temperature", "temp", "weight", "height", "length", "width", "distance", "speed"}
)
_MONEY_KEYS = frozenset({"cost", "costs", "fee", "fees", "charge"})
_MOMENT_KEYS = frozenset(
    {"at", "time", "timestamp", "ts", "date", "epoch", "unix", "created", "updated", "modified"}
    | {"expires", "expiry", "exp", "iat", "start", "end", "since", "until"}
)
_ONE_LETTER_UNIT = re.compile(r"(\d[\d.]{0,8})([A-Za-z])")
_UNITS_BY_KEY = (
    (word_set("size_keys"), {"K": "KB", "M": "MB", "G": "GB", "T": "TB"}),
    (word_set("age_keys"), {"m": "minutes", "d": "days", "y": "years"}),
)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def is_identity(key: Label) -> bool:
    """Whether a key's value tells one record from another."""
    return bool(key.words) and key.words[-1] in _IDENTITY_KEYS


def names_unit(key: Label) -> bool:
    return len(key.words) < 3 and " ".join(key.words) in _UNIT_KEYS


def stated_unit(value: str) -> Unit | None:
    return (
        CURRENCY_SIGNS.get(value.upper())
        or unit_named(value)
        or unit_named(value.partition("/")[0])
    )


def with_sibling_unit(measure: Measure, key: Label, unit: Unit) -> Measure:
    """A `currency` field covers the keys that hold money, and a `unit` field the reading."""
    is_money = unit.dimension == "money"
    if measure.unit is MINOR_MONEY and is_money:
        return measure.with_unit(replace(MINOR_MONEY, currency=unit.currency))
    holds_money = not (
        key.terms.isdisjoint(listed_terms("money_keys")) and _MONEY_KEYS.isdisjoint(key.words)
    )
    last = key.words[-1] if key.words else ""
    applies = (holds_money or last == "value") if is_money else last in _MEASURED_KEYS
    return measure.with_unit(unit) if applies and not measure.unit else measure


def spelled_out(cell: Mapped, key: Label) -> Mapped:
    """A terminal's "59G" under Size, or "12d" under Age, with its unit in full."""
    if short := _ONE_LETTER_UNIT.fullmatch(cell.text):
        for keys, units in _UNITS_BY_KEY:
            if short[2] in units and not keys.isdisjoint(key.words):
                return cell.edited([(*short.span(2), f" {units[short[2]]}")])
    return cell


def moment_of(value: str, key: Label) -> str:
    """Seconds or milliseconds since 1970 under a key that names a time, as an ISO timestamp."""
    whole = value.partition(".")[0]
    is_epoch = len(whole) in (10, 13) and whole.isascii() and whole.isdigit() and whole[0] in "12"
    if not is_epoch or _MOMENT_KEYS.isdisjoint(key.words):
        return ""
    return f"{_EPOCH + timedelta(seconds=int(whole[:10])):%Y-%m-%dT%H:%M:%SZ}"
