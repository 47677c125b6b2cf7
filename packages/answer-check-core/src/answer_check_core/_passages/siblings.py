"""What the key and the other fields of a record or row say about one value."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

from .._data import word_set
from .._document.lazy import regex
from .._document.mapped import Mapped
from .._values.units import CURRENCY_SIGNS, MINOR_UNITS, Unit, unit_named
from .labels import Label
from .measures import Measure, holds_money

_IDENTITY_KEYS = word_set("identity_keys")
_ONE_LETTER_UNIT = regex(r"(\d[\d.]{0,8})([A-Za-z])")
_SIZES = {"B": "bytes", "K": "KB", "M": "MB", "G": "GB", "T": "TB"}
_TIMES = {"m": "minutes", "d": "days", "y": "years"}
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_EPOCH_STAMP = regex(r"([12][0-9]{9})(?:[0-9]{3}){0,3}(?:\.[0-9]+)?")
_DAY = regex(r"(2[0-9]{3})-([01][0-9])-([0-3][0-9])(?:[T ]00:00(?::00)?Z?)?")
_MONEY_NOTE = regex(
    r"\b(?:amounts?|prices?|money|monetary|costs?|balances?|totals?|figures|values)\b[^.\n]{0,50}?"
    r"(?<!share)(?<!share\)) in (?:the |whole |integer |(?P<code>[A-Z]{2,3}|euro) )?"
    r"(?P<part>cents|pence|micros|milliunits|minor(?= (?:currency )?units)|smallest(?= currency))\b"
    r"(?! per )",
    re.IGNORECASE,
)


def is_identity(key: Label) -> bool:
    """Whether a key's value tells one record from another."""
    return bool(key.words) and key.words[-1] in _IDENTITY_KEYS


def names_unit(key: Label) -> bool:
    return len(key.words) < 3 and " ".join(key.words) in word_set("unit_keys")


def stated_unit(value: str) -> Unit | None:
    unit = CURRENCY_SIGNS.get(value.upper()) or MINOR_UNITS.get(value) or unit_named(value)
    return unit or unit_named(value.partition("/")[0])


def noted_money(text: str) -> Unit | None:
    """The unit of a note such as "All amounts are in cents"."""
    may_be_noted = "cents" in text or "pence" in text or "micros" in text or "unit" in text
    note = _MONEY_NOTE.search(text) if may_be_noted else None
    return (MINOR_UNITS.get(note["part"].lower()) or unit_named("pence")) if note else None


def with_sibling_unit(measure: Measure, key: Label, unit: Unit) -> Measure:
    """A `currency` field covers the keys that hold money, and a `unit` field the reading."""
    last = key.words[-1] if key.words else ""
    if unit.dimension != "money":
        applies = last in word_set("measured_keys")
    elif (own := measure.unit) and own.dimension == "money" and not own.currency:
        return measure.with_unit(replace(own, currency=unit.currency))
    else:
        applies = last == "value" or holds_money(key.words)
    return measure.with_unit(unit) if applies and not measure.unit else measure


def spelled_out(cell: Mapped, key: Label | None, *, among_sizes: bool) -> Mapped:
    """A terminal's "59M" under Size, or "12d" under Age, with its unit in full."""
    if short := _ONE_LETTER_UNIT.fullmatch(cell.text):
        words = key.words if key else []
        is_size = among_sizes or not word_set("size_keys").isdisjoint(words)
        is_age = not word_set("age_keys").isdisjoint(words)
        if unit := (is_size and _SIZES.get(short[2])) or (is_age and _TIMES.get(short[2])):
            return cell.edited([(*short.span(2), f" {unit}")])
    return cell


def other_meaning(value: str, labels: tuple[Label, ...]) -> tuple[str, str] | None:
    """What else a cell stands for, and the key to give that if it is not the cell's own."""
    words = [word for label in labels[-2:] if label.role != "row" for word in label.words]
    if stamp := _EPOCH_STAMP.fullmatch(value):
        is_moment = any(word in word_set("moment_keys") or word.endswith("ed") for word in words)
        if is_moment and words[-1] not in ("id", "bytes", "size", "count", "number", "phone"):
            return f"{_EPOCH + timedelta(seconds=int(stamp[1])):%Y-%m-%dT%H:%M:%SZ}", ""
    elif "cpu" in words and value[-1] == "m" and value[:-1].isdecimal():
        return f"{Decimal(value[:-1]) / 1000:f} cores", ""
    elif "exclusive" in words and (day := _DAY.fullmatch(value)):
        with suppress(ValueError):
            return str(date(*map(int, day.groups())) - timedelta(days=1)), "last day, end"
    return None


def in_noted_money(measure: Measure, key: Label, noted: Unit) -> Measure:
    """A note that money is in cents outweighs a `currency` field, but not a key's own unit."""
    if key.measure.unit or not holds_money(key.words):
        return measure
    currency = measure.unit.currency if measure.unit else noted.currency
    return measure.with_unit(replace(noted, currency=currency))
