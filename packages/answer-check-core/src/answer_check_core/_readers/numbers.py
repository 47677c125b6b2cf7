"""The number grammar that every kind of figure shares: digits, words and fractions."""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from .._values.units import SCALES

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_SMALL += " fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ORDINALS += (
    " thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)

CARDINALS = {word: value for value, word in enumerate(_SMALL.split())}
CARDINALS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
_PARTS = {"half": 2, "quarter": 4} | {w: n for w, n in ORDINALS.items() if 2 < n <= 10}
_PARTS |= {f"{word}s": n for word, n in _PARTS.items()}
VULGAR_FRACTIONS = "¼½¾⅓⅔⅛⅜⅝⅞⅕"
OPENING_WORDS = frozenset({*CARDINALS, *ORDINALS, "half", "quarter", "dozen", *SCALES})

_DIGITS = re.compile(r"\d{1,3}(?:[ ']\d{3}(?!\d))++(?:[.,]\d++)?|\d++(?:[.,]\d++)*+|\.\d++")
_GROUPED = re.compile(r"\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?")
_POINT_GROUPED = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?")
_FRACTION = re.compile(rf" ?([{VULGAR_FRACTIONS}])|(?:[ -]| and )(\d\d?)/(\d\d?)(?![\d/])")
_DENOMINATOR = re.compile(r"/([23458]|16|10)(?![\d/.,]\d|\d)")
_EXPONENT = re.compile(r"[eE]([-+]?\d{1,2})(?!\w)")
_NEXT_WORD = re.compile(r"[ -]([A-Za-z]{1,12})\b")
_FIRST_WORD = re.compile(r"[A-Za-z]{1,12}\b")
_AND_A_PART = re.compile(r"[ -]and[ -](?:a|one)[ -](half|quarter)\b", re.IGNORECASE)
_OF_A = re.compile(r"(?: of)? an?(?= (?:hundred|thousand|million|billion|dozen))", re.IGNORECASE)
_LONGEST_NUMBER = 32
_LONGEST_IN_WORDS = 24
_ONE = Decimal(1)


class Number(NamedTuple):
    value: Decimal
    step: Decimal
    end: int
    ordinal: bool = False
    fraction: bool = False
    """A share with no whole part, such as "two thirds"."""


def read_digits(text: str, start: int, decimal_comma: bool) -> Number | None:
    """None for a run of digits that is not one number, such as a version."""
    match = _DIGITS.match(text, start)
    if not match:
        part = Decimal(str(unicodedata.numeric(text[start], 0)))
        return Number(part, Decimal("0.01"), start + 1, fraction=True) if part else None
    written, end = match.group(), match.end()
    if len(written) > _LONGEST_NUMBER:
        return None
    if not written.isdigit():
        if (plain := _plain_digits(written, decimal_comma)) is None:
            if written.count(".") > 1:
                return None
            plain = re.split("[ ',]", written)[0]
            end = start + len(plain)
        written = plain
    value = Decimal(written)
    if "." in written:
        step = _ONE.scaleb(written.index(".") + 1 - len(written))
    elif fraction := _FRACTION.match(text, end):
        sign, top, bottom = fraction.groups()
        if sign or 0 < int(top) < int(bottom) <= 16:
            part = Decimal(str(unicodedata.numeric(sign))) if sign else Decimal(top) / int(bottom)
            return Number(value + part, Decimal("0.01"), fraction.end())
        step = _ONE
    elif (under := _DENOMINATOR.match(text, end)) and 0 < value < int(under.group(1)) not in (
        5,
        10,
    ):
        return Number(value / int(under.group(1)), Decimal("0.01"), under.end(), fraction=True)
    else:
        step = _ONE
    if text[end : end + 1] in ("e", "E") and (power := _EXPONENT.match(text, end)):
        shift = int(power.group(1))
        return Number(value.scaleb(shift), step.scaleb(shift), power.end())
    return Number(value, step, end)


def _plain_digits(written: str, decimal_comma: bool) -> str | None:
    if " " in written or "'" in written:
        return written.replace(" ", "").replace("'", "").replace(",", ".")
    commas, points = written.count(","), written.count(".")
    if not commas and points == 1:
        is_grouped = decimal_comma and _POINT_GROUPED.fullmatch(written)
        return written.replace(".", "") if is_grouped else written
    one_comma = commas == 1 and not points
    if _GROUPED.fullmatch(written) and not (one_comma and (decimal_comma or written[0] == "0")):
        return written.replace(",", "")
    if _POINT_GROUPED.fullmatch(written):
        return written.replace(".", "").replace(",", ".")
    if one_comma and (decimal_comma or written[0] == "0" or len(written.partition(",")[2]) < 3):
        return written.replace(",", ".")
    return None


def read_words(text: str, start: int) -> Number | None:
    """A closing "million" is left unread, so that it is a scale as it is after digits."""
    first = _FIRST_WORD.match(text, start)
    if not first:
        return None
    word, end = first.group().lower(), first.end()
    if word in ("a", "an"):
        return _after_one(text, end)
    if word == "half":
        scaled = _OF_A.match(text, end)
        return Number(Decimal("0.5"), Decimal("0.1"), (scaled or first).end(), fraction=not scaled)
    if word in ORDINALS:
        return Number(Decimal(ORDINALS[word]), _ONE, end, ordinal=True)
    if word not in CARDINALS:
        return None
    return _compound(text, CARDINALS[word], end)


def _after_one(text: str, end: int) -> Number | None:
    following = _NEXT_WORD.match(text, end)
    word = following.group(1).lower() if following else ""
    return _compound(text, 1, end) if word in SCALES or word in _PARTS or word == "dozen" else None


def _compound(text: str, group: int, end: int) -> Number:
    total, open_to, last_scale, before_scale = 0, 10 if group >= 20 else 0, 99, (0, 0, 0)
    position = end
    for _ in range(_LONGEST_IN_WORDS):
        if part := _AND_A_PART.match(text, end):
            whole = Decimal(total + group) + _ONE / _PARTS[part.group(1).lower()]
            return Number(whole, Decimal("0.1"), part.end())
        if not (following := _NEXT_WORD.match(text, position)):
            break
        word, position = following.group(1).lower(), following.end()
        if word == "and" and open_to >= 100:
            continue
        if CARDINALS.get(word, open_to) < open_to:
            group += CARDINALS[word]
            open_to = 10 if CARDINALS[word] >= 20 else 0
        elif word == "hundred" and 0 < group < 100:
            group, open_to = group * 100, 100
        elif word == "dozen" and group:
            group, open_to = group * 12, 0
        elif 2 < SCALES.get(word, 0) < last_scale and group:
            before_scale = (total, group, end)
            last_scale = SCALES[word]
            total, group, open_to = total + group * 10**last_scale, 0, 100
        elif word in _PARTS and not total and 0 < group < _PARTS[word]:
            scaled = _OF_A.match(text, position)
            share = Decimal(group) / _PARTS[word]
            return Number(share, Decimal("0.01"), (scaled or following).end(), fraction=not scaled)
        elif ORDINALS.get(word, open_to) < open_to == 10 and word != "second":
            return Number(Decimal(total + group + ORDINALS[word]), _ONE, position, ordinal=True)
        else:
            break
        end = position
    if total and not group and not before_scale[0]:
        return Number(Decimal(before_scale[1]), _ONE, before_scale[2])
    return Number(Decimal(total + group), _ONE, end)
