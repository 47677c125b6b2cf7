"""Writes a date or a time in the form of the one that it replaces."""

import re

from .._document.lazy import regex
from .._values.moments import MONTHS, Clock, Date
from .figure_style import ordinal_ending

_QUARTER_WORDS = ("first", "second", "third", "fourth")
_PART = regex(r"\d+(?:st|nd|rd|th)?|[A-Za-z]+")
_YEAR = regex(r"\d{4}|\d\d(?!\d)")
_PART_NUMBER = regex(
    r"(?i:first|second|third|fourth)|[1-4](?:st|nd|rd|th)"
    r"|(?:(?<=[QqH])|(?<=uarter ))[1-4]|[1-4](?=[QH])"
)
_HALF_OF_DAY = regex(r"( ?)([ap])(\.?m\.?)$", re.IGNORECASE)


def restyled_date(claim: Date, written: str, value: Date) -> str:
    year = value.year or claim.year
    if claim.quarter or claim.half:
        number = value.half or claim.half if claim.half else value.quarter or (value.month + 2) // 3
        return _with_year(_PART_NUMBER.sub(lambda old: _nth(old.group(), number), written, 1), year)
    if claim.is_year:
        return _with_year(written, year)
    if not value.month or (claim.day and not value.day):
        month = MONTHS[value.month - 1].title() if value.month else ""
        return f"{month} {year or ''}".strip() or written
    parts = _PART.findall(written)
    if len(parts) > 1 and all(part.isdigit() for part in parts) and " " not in written:
        return _numeric(claim, written, parts, value, year)
    has_month = any(_month_of(part) for part in parts)
    if written.startswith("the ") or not (has_month or value.month == claim.month):
        return f"{value.day} {MONTHS[value.month - 1].title()}" + f" {year}" * bool(claim.year)
    return _named(claim, written, value, year)


def _with_year(written: str, year: int) -> str:
    return _YEAR.sub(lambda old: str(year)[-len(old.group()) :], written, count=1)


def _nth(old: str, number: int) -> str:
    if old.isalpha():
        word = _QUARTER_WORDS[number - 1]
        return word.title() if old[0].isupper() else word
    return str(number) if old.isdigit() else f"{number}{ordinal_ending(number)}"


def _month_of(word: str) -> bool:
    return len(word) > 2 and any(month.startswith(word.lower()) for month in MONTHS)


def _numeric(claim: Date, written: str, parts: list[str], value: Date, year: int) -> str:
    mark = written[len(parts[0])]
    width = 1 if any(len(part) == 1 for part in parts) else 2
    fields = [f"{number:0{width}}" for number in (value.month, value.day)[: len(parts) - 1]]
    if len(parts[0]) == 4:
        return mark.join([str(year), *fields])
    if claim.day and int(parts[0]) == claim.day != claim.month:
        fields.reverse()
    return mark.join([*fields, str(year)[-len(parts[-1]) :]])


def _named(claim: Date, written: str, value: Date, year: int) -> str:
    days = [value.day] if claim.day else []

    def replaced(part: re.Match[str]) -> str:
        old = part.group()
        if _month_of(old):
            name = MONTHS[value.month - 1]
            name = name if old.lower() in MONTHS else name[:3]
            return name.upper() if old.isupper() else name.title()
        if old[0].isdigit() and days:
            day = days.pop()
            return f"{day:02}" if old[0] == "0" and old.isdigit() else _nth(old, day)
        return str(year)[-len(old) :] if old.isdigit() else old

    return _PART.sub(replaced, written).replace("May.", "May")


def restyled_clock(written: str, value: Clock) -> str:
    hour, minute = divmod(value.minutes, 60)
    half = _HALF_OF_DAY.search(written)
    if not half:
        is_padded = not re.match(r"\d:", written)
        return f"{hour:0{1 + is_padded}}:{minute:02}"
    mark = "." if re.match(r"\d+\.\d", written) else ":"
    minutes = f"{mark}{minute:02}" if minute or re.match(r"\d+[:.]\d", written) else ""
    letter = half[2] if value.either_half else "p" if hour >= 12 else "a"
    letter = letter.upper() if half[2].isupper() else letter
    return f"{hour % 12 or 12}{minutes}{half[1]}{letter}{half[3]}"
