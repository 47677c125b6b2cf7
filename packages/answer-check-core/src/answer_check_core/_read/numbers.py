"""Reads a number written in digits, in any of the usual groupings."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from .._document.lazy import regex

VULGAR_FRACTIONS = "¼½¾⅓⅔⅛⅜⅝⅞⅕"
ONE = Decimal(1)
HUNDREDTH = Decimal("0.01")

_LONGEST_NUMBER = 32
_STEPS = [Decimal(f"1e-{places}") for places in range(_LONGEST_NUMBER)]
_DIGITS = regex(
    r"(?<![\d\"] )[1-9]\d{0,2}(?:[ ']\d{3}(?!\d)){1,6}+(?:[.,]\d{1,9}+)?+(?! \d\d?\b| \d{4})"
    r"(?! ?(?:mg|mcg|m[lL]) [a-z]+s\b)"  # "2 500 mg tablets" are two tablets.
    r"|\d{1,3}(?:_\d{3}){1,6}+(?![\d_])|\d{1,33}+(?:[.,]\d{1,33}+){0,16}+|\.\d{1,33}+"
)
_WITHOUT_GAPS = str.maketrans("", "", " '_")
_GROUPED = regex(r"\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?")
_POINT_GROUPED = regex(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?")
_ENDING = regex(
    rf" ?(?P<sign>[{VULGAR_FRACTIONS}])|(?:[ -]| and )(?P<top>\d\d?)/(?P<bottom>\d\d?)(?![\d/])"
    r"|/(?P<under>[23468]|16)(?![/.,]?\d)"
)
_EXPONENT = regex(r"[eE]([-+]?\d{1,2})(?!\w)| ?[x×·*] ?10\^\{?(-?\d{1,2})\}?(?!\d)")
_POWER = regex(r"\^\{?(-?\d{1,2})\}?(?![\d.]\d)")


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
        return Number(_vulgar(text[start]), HUNDREDTH, start + 1, fraction=True)
    written, end = match.group(), match.end()
    if not written.isdigit():
        in_list = text[start - 1 : start] == "," and text[start - 2 : start - 1].isdigit()
        in_list = in_list or (text[start - 1 : start] == "[" and not _GROUPED.fullmatch(written))
        plain = None if in_list and "," in written else _plain_digits(written, decimal_comma)
        if plain is None:
            # The first of a list such as 1,2,3.
            plain = written.partition(",")[0]
            end = start + len(plain)
            if plain.count(".") > 1:
                return None
        written = plain
    if len(written) > _LONGEST_NUMBER:
        return None
    value = Decimal(written)
    if "." in written:
        step = _STEPS[len(written) - written.index(".") - 1]
    else:
        step = ONE
        ending = _ENDING.match(text, end)
        # The 1/3 of a root is working, and no share of anything.
        if ending and not text.endswith(("^(", "^{"), 0, start):
            return _with_fraction(value, ending) or Number(value, step, end)
    if written == "10" and (power := _POWER.match(text, end)):
        return Number(ONE.scaleb(int(power[1])), ONE.scaleb(int(power[1])), power.end())
    may_have_power = text[end : end + 1] in ("e", "E") or "^" in text[end : end + 6]
    if may_have_power and (power := _EXPONENT.match(text, end)):
        shift = int(power[1] or power[2])
        return Number(value.scaleb(shift), step.scaleb(shift), power.end())
    return Number(value, step, end)


def _vulgar(sign: str) -> Decimal:
    return Decimal(str(unicodedata.numeric(sign)))


def _with_fraction(whole: Decimal, ending: re.Match[str]) -> Number | None:
    if ending["sign"]:
        return Number(whole + _vulgar(ending["sign"]), HUNDREDTH, ending.end())
    if ending["under"]:
        under = int(ending["under"])
        is_proper = 0 < whole < under
        return Number(whole / under, HUNDREDTH, ending.end(), fraction=True) if is_proper else None
    top, bottom = int(ending["top"]), int(ending["bottom"])
    if 0 < top < bottom <= 16:
        return Number(whole + Decimal(top) / bottom, HUNDREDTH, ending.end())
    return None


def _plain_digits(written: str, decimal_comma: bool) -> str | None:
    if (joined := written.translate(_WITHOUT_GAPS)) != written:
        return joined.replace(",", ".")
    commas, points = written.count(","), written.count(".")
    if not commas and points == 1:
        is_grouped = decimal_comma and _POINT_GROUPED.fullmatch(written)
        return written.replace(".", "") if is_grouped else written
    if commas == 1 and not points:
        whole, _, rest = written.partition(",")
        if decimal_comma or whole == "0" or len(rest) < 3:
            return f"{whole}.{rest}"
    if _GROUPED.fullmatch(written):
        return written.replace(",", "")
    if _POINT_GROUPED.fullmatch(written):
        return written.replace(".", "").replace(",", ".")
    return None
