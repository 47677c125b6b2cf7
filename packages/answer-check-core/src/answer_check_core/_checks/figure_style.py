"""Writes an amount with the signs, scale, unit and spelling of the figure that it replaces."""

from __future__ import annotations

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from .._read.number_words import CARDINALS, ORDINALS
from .._read.quantities import GROWTHS
from .._read.scanning import word_after
from .._values.quantity import Quantity, readings
from .._values.units import COUNT, DEGREES, SCALES, UNITS, Unit

SCALE_WORDS = {power: word for word, power in SCALES.items()}
_SCALE_LETTERS = {3: "k", 6: "m", 9: "bn", 12: "tn"}
_NUMBER_WORDS = {value: word for word, value in CARDINALS.items()}
_ORDINAL_WORDS = {value: word for word, value in ORDINALS.items()}
_TIMES = {1: "once", 2: "twice"}
_GROWTHS = {times: verb for verb, times in GROWTHS.items()}
_TIME_UNITS = [UNITS[name] for name in ("day", "hour", "minute", "second")]
_THOUSANDFOLD = [
    [UNITS[name] for name in family.split()]
    for family in ("twh gwh mwh kwh wh", "gw mw kw W", "tb gb mb kb")
]
_SCALE_WRITTEN = re.compile(r"([ -]?)([A-Za-z]+)")
_ECHO = re.compile(r" \((?:[\d.,]+%?|[a-z -]+)\)")
_IN = re.compile(r"[ -]in[ -](?:every )?")
_TWO_PARTS = re.compile(r"\d(?:'| ?[a-z]{1,7},? ?(?:and )?)\d")
_CENT = Decimal("0.01")


def ordinal_ending(number: int) -> str:
    return "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


class FigureStyle:
    def __init__(self, claim: Quantity, text: str) -> None:
        self.claim = claim
        self.before = text[claim.start : claim.digits[0]]
        self.digits = text[slice(*claim.digits)]
        self.after = text[claim.digits[1] : claim.end].replace(" and a half", "")
        self.next_word = word_after(text, claim.end)

    def stated(self, fact: Quantity) -> str:
        """A source's figure, exactly."""
        claim = self.claim
        if claim.kind in ("frequency", "multiple") and self.digits.isalpha():
            return self._times(fact.amount)
        if claim.kind == fact.kind == "money":
            if not claim.unit.same_currency(fact.unit) or claim.unit.size < fact.unit.size:
                return self._in_currency_of(fact)
        elif not self._keeps_unit(fact):
            return self._in_unit(*self._plainest(fact))
        amounts = [amount for amount, _ in readings(claim, fact)] or [fact.full_amount]
        if claim.kind == "percent" and len(amounts) > 1 and abs(fact.written) <= 1:
            return self._scaled(fact.written * 100, 0)
        amount = amounts[0] if claim.written == fact.written else self._nearest(amounts)
        return self._scaled(amount, self._scale_for(amount, fact), fact.step)

    def calculated(self, result: Quantity) -> str:
        """A result, rounded as the claim was unless that would mislead."""
        claim = self.claim
        amounts = [amount for amount, _ in readings(claim, result)] or [result.amount]
        amount = self._nearest(amounts)
        scale = self._scale_for(amount, result) if claim.scale else 0
        digits = amount.scaleb(-scale)
        step = Decimal(1).scaleb(min(0, claim.step.adjusted()))
        finer = _CENT if claim.kind == "money" and not scale else Decimal("0.1")
        if finer < step and _rounded(digits, finer) == digits != _rounded(digits, step):
            step = finer
        for _ in range(6):
            if abs(_rounded(digits, step) - digits) * 25 > abs(digits):
                step /= 10
        if claim.kind == "multiple" and self.digits.isalpha():
            return self._times(_rounded(digits, step))
        return self._scaled(_rounded(digits, step).scaleb(scale), scale, step, pads=True)

    def _nearest(self, amounts: list[Decimal]) -> Decimal:
        return min(amounts, key=lambda each: abs(abs(each) - abs(self.claim.amount)))

    def _keeps_unit(self, fact: Quantity) -> bool:
        ours, theirs = self.claim.unit, fact.unit
        if (
            COUNT not in (ours, theirs)
            and not self.claim.spelled
            and _TWO_PARTS.search(self.digits)
        ):
            return False  # The digits of "1 hour 30 minutes" hold a unit of their own.
        return COUNT in (ours, theirs) or theirs is DEGREES or ours.name == theirs.name

    def _times(self, times: Decimal) -> str:
        if self.digits.endswith("ed"):
            return _GROWTHS.get(times, f"grew {times:f}-fold")
        if self.after and (times > 2 or "fold" in self.after):
            return self._number(times) + self.after
        if self.digits.endswith("fold"):
            return f"{self._number(times)}-fold"
        word = _TIMES.get(int(times)) if times in (1, 2) else None
        return self._in_case(word) if word else f"{self._number(times)} times"

    def _in_currency_of(self, fact: Quantity) -> str:
        amount = fact.full_amount * fact.unit.size
        currency = fact.unit.currency or self.claim.unit.currency
        sign = {"GBP": "£", "EUR": "€", "USD": "$", "$": "$"}.get(currency, f"{currency} ")
        if not self.before or self.claim.unit.size < 1:
            scale = _SCALE_WRITTEN.match(self.after) if self.claim.scale else None
            self.after = scale.group() if scale else ""
        self.before = "-" * (self.claim.written < 0 and "-" in self.before) + sign
        self.after = self.after.replace(")", "")
        return self._scaled(amount, self._scale_for(amount, fact), fact.step)

    def _plainest(self, fact: Quantity) -> tuple[Decimal, Unit]:
        """42,000 ms as 42 seconds, and 27,300 kWh as 27.3 MWh if the claim has those digits."""
        if fact.kind == "time" and fact.unit.size <= 1:
            for unit in (self.claim.unit, *_TIME_UNITS):
                amount = unit.from_base(fact.base)
                if (
                    unit.dimension == "time"
                    and amount >= 1
                    and _rounded(amount * 2, 1) == amount * 2
                ):
                    return amount.normalize(), unit
        for family in _THOUSANDFOLD:
            for unit in family if fact.unit in family else ():
                if unit.from_base(fact.base) == self.claim.amount:
                    return self.claim.amount, unit
        return fact.full_amount, fact.unit

    def _in_unit(self, amount: Decimal, unit: Unit) -> str:
        is_adjective = self.after.startswith("-")
        name = unit.name
        is_plural_word = len(name) > 3 and name.endswith("s") and name.islower()
        if is_plural_word and (abs(amount) == 1 or is_adjective):
            name = {"inches": "inch", "centuries": "century"}.get(name, name[:-1])
        if is_adjective and name[0].isalpha():
            name = "-" + name.replace(" ", "-")
        elif name not in ("%", "°C", "°F"):
            is_joined = self.after[:1].isalpha() and len(name) <= 3
            name = name if is_joined else f" {name}"
        return "-" * (amount < 0) + self._number(abs(amount)) + name

    def _scale_for(self, amount: Decimal, fact: Quantity) -> int:
        """The claim's own scale, unless the amount would read oddly in it."""
        scale = self.claim.scale
        if not scale:
            return fact.scale if amount == fact.amount else 0
        digits = abs(amount.scaleb(-scale))
        written = abs(self.claim.written)
        if (Decimal("0.1") if written < 1 else 1) <= digits < (10_000 if written < 1000 else 10**7):
            return scale
        natural = min(12, amount.adjusted() // 3 * 3)
        in_letters = len(self.after.strip()) < 4
        return natural if natural > 3 or (natural == 3 and in_letters) else 0

    def _scaled(
        self, amount: Decimal, scale: int, step: Decimal = Decimal(1), *, pads: bool = False
    ) -> str:
        claim, before, after = self.claim, self.before, self.after
        digits = abs(amount.scaleb(-scale)).normalize()
        if claim.kind == "money" and not scale and _rounded(digits, _CENT) == digits:
            has_cents = _rounded(digits, 1) != digits or (claim.step == _CENT and not claim.scale)
            digits = _rounded(digits, _CENT) if has_cents else digits
        elif step < 1 and (pads or claim.step < 1) and _rounded(digits, step) == digits:
            digits = _rounded(digits, step)
        if claim.written < 0 <= amount:
            before = re.sub(r"[-–(]|minus |negative ", "", before)
            after = after.replace(")", "")
        elif amount < 0 <= claim.written and claim.kind == "temperature":
            before = f"-{before}"
        if claim.ordinal:
            return self._ordinal(int(digits))
        if claim.kind == "percent" and claim.spelled and not after:
            return self._share(digits)
        after = _ECHO.sub(lambda echo: self._echo(echo.group(), digits), after)
        return before + self._number(digits) + self._inflected(self._rescaled(after, scale), digits)

    def _share(self, percent: Decimal) -> str:
        """In place of "half the staff" or "one in five staff"."""
        link = _IN.search(self.digits)
        ratio = Fraction(percent / 100).limit_denominator(10)
        if link and 0 < ratio < 1 and abs(ratio * 100 - Fraction(percent)) < Fraction(1, 2):
            write = str if self.digits[0].isdigit() else _NUMBER_WORDS.__getitem__
            return self._in_case(write(ratio.numerator) + link.group() + write(ratio.denominator))
        needs_of = self.next_word == "the" or (link and self.next_word not in ("", "of"))
        return f"{percent:f}%{' of' if needs_of else ''}"

    def _echo(self, old: str, digits: Decimal) -> str:
        """The "(45)" of "forty-five (45)"."""
        if not self.claim.spelled or not _in_words(digits) or self.claim.kind == "percent":
            return "%" * (old.endswith("%)") and "cent" not in self.after)
        return f" ({digits:f})"

    def _rescaled(self, after: str, scale: int) -> str:
        if scale == self.claim.scale:
            return after
        old = _SCALE_WRITTEN.search(after) if self.claim.scale else None
        word = f" {SCALE_WORDS[scale]}" if scale in SCALE_WORDS else ""
        if not old:
            # A range's first end, as in "$3 to $5 million", shows no scale of its own.
            return word + after
        if scale in _SCALE_LETTERS and len(old[2]) < 4:
            letters = _SCALE_LETTERS[scale]
            word = old[1] + (letters[0].upper() if old[2].isupper() else letters)
        return after[: old.start()] + word + after[old.end() :]

    def _inflected(self, after: str, digits: Decimal) -> str:
        if self.claim.kind == "percent" and not after:
            return "%"
        head, space, last = after.rpartition(" ")
        singular = last.removesuffix("s")
        is_word = len(singular) > 2 and singular in UNITS and f"{singular}s" in UNITS
        if space and is_word and self.claim.kind != "money" and not self.claim.scale:
            return f"{head} {singular}{'s' * (digits != 1)}"
        return after

    def _ordinal(self, number: int) -> str:
        if self.claim.spelled and number in _ORDINAL_WORDS:
            return self._in_case(_ORDINAL_WORDS[number])
        has_ending = self.claim.spelled or self.after
        return f"{number}{ordinal_ending(number) if has_ending else ''}"

    def _number(self, amount: Decimal) -> str:
        claim, old = self.claim, self.digits
        is_share = claim.kind == "percent" and "cent" not in self.after
        if claim.spelled and not is_share and (words := _in_words(amount)):
            return self._in_case(words)
        if old.isdigit() and len(old) > 3:
            return f"{amount:f}"
        digits = f"{amount:,f}"
        has_point_groups = "." in old and claim.step == 1
        if re.search(r",\d\d?$", old) or has_point_groups:
            digits = digits.translate(str.maketrans(",.", ".,"))
            return digits.replace(".", " ") if " " in old else digits
        return digits.replace(",", " ") if re.fullmatch(r"\d+( \d{3})+", old) else digits

    def _in_case(self, words: str) -> str:
        return words.capitalize() if self.digits[0].isupper() else words


def _in_words(amount: Decimal) -> str:
    if not 0 <= amount < 100 or _rounded(amount, 1) != amount:
        return ""
    number = int(amount)
    if number in _NUMBER_WORDS:
        return _NUMBER_WORDS[number]
    return f"{_NUMBER_WORDS[number - number % 10]}-{_NUMBER_WORDS[number % 10]}"


def _rounded(amount: Decimal, step: Decimal | int) -> Decimal:
    """An amount too long to round is left as it is."""
    rounded = amount.quantize(Decimal(step), ROUND_HALF_UP)
    return rounded if rounded.is_finite() else amount
