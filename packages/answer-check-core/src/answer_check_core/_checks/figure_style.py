"""Writes an amount with the signs, scale, unit and spelling of the figure that it replaces."""

import re
from decimal import ROUND_HALF_UP, Decimal

from .._document.lazy import regex
from .._read.number_words import CARDINALS, ORDINALS
from .._read.quantities import GROWTHS
from .._read.scanning import word_after
from .._values.quantity import Quantity, readings
from .._values.units import COUNT, DEGREES, SCALES, UNITS, Unit

SCALE_WORDS = {power: word for word, power in SCALES.items()}
_SCALE_LETTERS = {3: "k", 6: "m", 9: "bn", 12: "tn"}
_NUMBER_WORDS = {value: word for word, value in CARDINALS.items()}
_ORDINAL_WORDS = {value: word for word, value in ORDINALS.items()}
_SCALE_WRITTEN = regex(r"([ -]?)([A-Za-z]+)")
_ECHO = regex(r" \((?:[\d.,]+|[a-z -]+)(%?)\)")
_TWO_PARTS = regex(r"\d(?:'| ?[a-z]{1,7},? ?(?:and )?)\d")
_CENT = Decimal("0.01")


def ordinal_ending(number: int) -> str:
    return "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


class FigureStyle:
    def __init__(self, claim: Quantity, text: str) -> None:
        self.claim = claim
        self.before = text[claim.start : claim.digits[0]]
        self.digits = text[slice(*claim.digits)]
        self.after = _ECHO.sub(r"\1", text[claim.digits[1] : claim.end]).replace(" and a half", "")
        # The words of "twice", "one in five" and "1 hour 30 minutes" hold a unit of their own.
        is_one_word = claim.spelled and claim.kind != "money" and not self.after
        self._is_a_phrase = bool(claim.kind and (is_one_word or _TWO_PARTS.search(self.digits)))
        following = word_after(text, claim.end)
        self._needs_of = following == "the" or (
            " in " in self.digits and following not in ("", "of")
        )

    def stated(self, fact: Quantity) -> str:
        """A source's figure, exactly."""
        claim = self.claim
        if self._is_a_phrase:
            return self._in_unit(fact.full_amount, fact.unit if fact.kind else claim.unit)
        if claim.kind == fact.kind == "money":
            if not claim.unit.same_currency(fact.unit) or claim.unit.size < fact.unit.size:
                return self._in_currency_of(fact)
        elif not self._keeps_unit(fact) or (fact.kind == "frequency" and fact.amount < 3):
            return self._in_unit(fact.full_amount, fact.unit)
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
        if self._is_a_phrase:
            return self._in_unit(_rounded(digits, step), claim.unit)
        return self._scaled(_rounded(digits, step).scaleb(scale), scale, step, pads=True)

    def _nearest(self, amounts: list[Decimal]) -> Decimal:
        return min(amounts, key=lambda each: abs(abs(each) - abs(self.claim.amount)))

    def _keeps_unit(self, fact: Quantity) -> bool:
        ours, theirs = self.claim.unit, fact.unit
        return COUNT in (ours, theirs) or theirs is DEGREES or ours.name == theirs.name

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

    def _in_unit(self, amount: Decimal, unit: Unit) -> str:
        if self.digits.endswith("ed"):
            verbs = [verb for verb, times in GROWTHS.items() if times == amount]
            return verbs[0] if verbs else f"grew {amount:f}-fold"
        if unit.name == "times" and amount in (1, 2) and self.claim.spelled:
            return self._in_case("once" if amount == 1 else "twice")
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
        name += " of" * (name == "%" and self._needs_of)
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
        return before + self._number(digits) + self._inflected(self._rescaled(after, scale), digits)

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
        has_commas = re.search(r",\d\d?$", old) or ("." in old and claim.step == 1)
        return digits.translate(str.maketrans(",.", ".,")) if has_commas else digits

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
