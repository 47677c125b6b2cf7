"""Writes a source's value the way the answer wrote its own, so that it drops in."""

from __future__ import annotations

import re
from decimal import ROUND_HALF_UP, Decimal

from .._data import settings
from .._evidence.matching import Match
from .._evidence.passages import Fact
from .._readers.number_words import CARDINALS
from .._readers.reading import Value
from .._values.moments import MONTHS, Clock, Date
from .._values.quantity import Quantity, readings
from .._values.units import COUNT, SCALES, UNITS, Unit

_NUMBER_WORDS = {value: word for word, value in CARDINALS.items()}
_SCALE_WORDS = {power: word for word, power in SCALES.items()}
_TIME_UNITS = [UNITS[name] for name in ("day", "hour", "minute", "second")]
_TIMES = {1: "once", 2: "twice"}
_PAIRS = [pair.replace("_", " ").split(":") for pair in settings("words")["reversals"].split()]
_REVERSALS = {b: a for a, b in reversed(_PAIRS)} | {a: b for a, b in _PAIRS}
_PLAIN_DIGITS = re.compile(r"[\d,]*\.?\d+")


def reversed_word(word: str) -> str | None:
    opposite = _REVERSALS.get(word.lower())
    return in_case_of(word, opposite) if opposite else None


def in_case_of(model: str, text: str) -> str:
    return text[:1].upper() + text[1:] if model[:1].isupper() else text


def fix_from_fact(match: Match, fact: Fact) -> str:
    theirs, claim = fact.value, match.claim
    if isinstance(claim, Quantity) and isinstance(theirs, Quantity):
        return _figure(claim, match.statement.text, theirs, fact.written)
    return fix_from_value(match, theirs)


def fix_from_value(match: Match, value: Value) -> str:
    claim, text = match.claim, match.statement.text
    if isinstance(claim, Quantity) and isinstance(value, Quantity):
        amounts = [amount for amount, _ in readings(claim, value)] or [value.amount]
        amount = min(amounts, key=lambda each: abs(abs(each) - abs(claim.amount))).scaleb(
            -claim.scale
        )
        step = (
            min(claim.step, Decimal("0.01"))
            if claim.kind == "money" and not claim.scale
            else claim.step
        )
        if abs(amount) < 20 * step or abs(amount.quantize(step) - amount) * 100 > abs(amount):
            step /= 10
        rounded = amount.quantize(step, ROUND_HALF_UP)
        if step < claim.step and rounded == rounded.quantize(claim.step):
            rounded = rounded.quantize(claim.step)
        return _with_number(claim, text, rounded if claim.written < 0 else abs(rounded))
    if isinstance(claim, Date) and isinstance(value, Date):
        return _date(claim, match.written, value)
    assert isinstance(value, Clock)
    return _clock(match.written, value)


def described(fact: Fact) -> str:
    """The fact as a reader of the source would put it."""
    value = fact.value
    if not isinstance(value, Quantity):
        return fact.written
    words = [fact.written]
    if value.table_scale and not value.scale:
        words.append(_SCALE_WORDS[value.table_scale])
    if value.unit is not COUNT and _PLAIN_DIGITS.fullmatch(fact.written):
        words.append(value.unit.name)
    return " ".join(words) + (f" per {value.period.name}" if value.period else "")


def _figure(claim: Quantity, text: str, fact: Quantity, fact_text: str) -> str:
    if claim.kind == "frequency" and fact.written in _TIMES:
        return _TIMES[int(fact.written)]
    if claim.kind == "frequency" and claim.end == claim.digits[1]:
        return f"{_NUMBER_WORDS.get(int(fact.written), fact.written)} times"
    other_currency = claim.kind == fact.kind == "money" and not claim.unit.same_currency(fact.unit)
    if other_currency and claim.start < claim.digits[0]:
        sign = fact.unit.name if len(fact.unit.name) == 1 else f"{fact.unit.currency} "
        converted = Quantity(
            claim.digits[0], claim.end, claim.digits, claim.written, claim.step, claim.scale
        )
        return sign + _scaled(converted, text, fact, fact.full_amount * fact.unit.size)
    if (
        fact.unit is COUNT
        or claim.unit is COUNT
        or fact.unit.name == claim.unit.name
        or (claim.kind == "money" and not other_currency)
    ):
        amounts = [amount for amount, _ in readings(claim, fact)] or [fact.full_amount]
        if claim.kind == "percent" and len(amounts) > 1 and abs(fact.written) <= 1:
            amounts = [fact.written * 100]
        if claim.written == fact.written:
            amounts = amounts[:1]
        return _scaled(
            claim, text, fact, min(amounts, key=lambda each: abs(abs(each) - abs(claim.amount)))
        )
    if (
        not _PLAIN_DIGITS.fullmatch(fact_text)
        and not fact.spelled
        and "-" not in fact_text + text[claim.start : claim.end]
    ):
        return fact_text
    amount, unit = _plainest(fact, claim)
    name = (
        unit.name.removesuffix("s")
        if amount == 1 or "-" in text[claim.digits[1] : claim.end]
        else unit.name
    )
    joint = (
        "-"
        if "-" in text[claim.digits[1] : claim.end]
        else ""
        if name in ("%", "°C", "°F")
        else " "
    )
    return f"{_number(claim, text, amount)}{joint}{name}"


def _plainest(fact: Quantity, claim: Quantity) -> tuple[Decimal, Unit]:
    """42,000 ms as 42 seconds."""
    if fact.kind == "time" and fact.unit.size <= 1:
        for unit in (claim.unit, *_TIME_UNITS):
            amount = unit.from_base(fact.base)
            if amount >= 1 and amount * 2 % 1 == 0:
                return amount.normalize(), unit
    return fact.amount, fact.unit


def _scaled(claim: Quantity, text: str, fact: Quantity, amount: Decimal) -> str:
    power = fact.scale or fact.table_scale or 0
    in_claims_scale = amount.scaleb(-claim.scale)
    if (claim.scale and not Decimal("0.1") <= abs(in_claims_scale) < 10_000) or (
        fact.scale and amount != fact.written and not claim.scale
    ):
        digits = _number(claim, text, abs(amount.scaleb(-power)))
        return (
            text[claim.start : claim.digits[0]]
            + digits
            + (f" {_SCALE_WORDS[power]}" if power else "")
        )
    if claim.kind == "money" and not claim.scale and (in_claims_scale % 1 or claim.step < 1):
        if in_claims_scale == in_claims_scale.quantize(Decimal("0.01")):
            in_claims_scale = in_claims_scale.quantize(Decimal("0.01"))
    elif in_claims_scale != fact.written:
        in_claims_scale = in_claims_scale.normalize()
    return _with_number(claim, text, in_claims_scale if claim.written < 0 else abs(in_claims_scale))


def _with_number(claim: Quantity, text: str, amount: Decimal) -> str:
    before, after = text[claim.start : claim.digits[0]], text[claim.digits[1] : claim.end]
    if claim.written < 0 <= amount:
        before, after = before.replace("-", "").replace("(", ""), after.replace(")", "")
    if claim.spelled:
        after = re.sub(r" \([\d.,%]+\)| and a half", "", after)
    if claim.ordinal:
        number = int(amount)
        return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
    if claim.kind == "percent" and not after:
        after = "%"
    if claim.kind == "time" and after.startswith(" ") and after[1:] in UNITS and len(after) > 3:
        after = after.removesuffix("s") + "s" * (abs(amount) != 1)
    return before + _number(claim, text, abs(amount)) + after


def _number(claim: Quantity, text: str, amount: Decimal) -> str:
    written = text[slice(*claim.digits)]
    if claim.spelled and amount in _NUMBER_WORDS and claim.kind != "percent":
        return in_case_of(written, _NUMBER_WORDS[int(amount)])
    ungrouped = written.isdigit() and len(written) > 3
    digits = f"{amount:f}" if ungrouped else f"{amount:,f}"
    if re.search(r",\d\d?$", written):
        return digits.translate(str.maketrans(",.", ".,"))
    return digits


def _date(claim: Date, written: str, value: Date) -> str:
    year = str(value.year or claim.year)
    if claim.is_year:
        return re.sub(r"\d{4}|\d\d", lambda old: year[-len(old.group()) :], written, count=1)
    if claim.quarter:
        return f"Q{value.quarter}" + (f" {year}" if claim.year else "")
    if re.fullmatch(r"\d{4}-[\d-]+", written):
        return f"{year}-{value.month:02}" + (f"-{value.day:02}" if claim.day else "")
    if written.isdigit() and value.month == claim.month:
        return str(value.day)
    month = MONTHS[value.month - 1].title()
    spelled = re.search(r"[A-Za-z]{3,}", written)
    if spelled and len(spelled.group()) == 3 and spelled.group() != "May":
        month = month[:3]
    if not claim.day:
        return f"{month} {year}" if claim.year else month
    if written[0].isalpha() and not written.lower().startswith("the"):
        return f"{month} {value.day}" + (f", {year}" if claim.year else "")
    return f"{value.day} {month}" + (f" {year}" if claim.year else "")


def _clock(written: str, value: Clock) -> str:
    hour, minute = divmod(value.minutes, 60)
    half = re.search(r"( ?)([ap])(\.?m\.?)$", written, re.IGNORECASE)
    if not half:
        return f"{hour:02}:{minute:02}"
    letter = "p" if hour >= 12 else "a"
    minutes = f":{minute:02}" if minute or ":" in written else ""
    return f"{hour % 12 or 12}{minutes}{half[1]}{letter.upper() if half[2].isupper() else letter}{half[3]}"
