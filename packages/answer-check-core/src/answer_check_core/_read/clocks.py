"""Reads times of day."""

import re

from .._data import phrases, settings
from .._document.lazy import regex
from .._values.moments import Clock
from .number_words import CARDINALS
from .scanning import word_before

_NOON = 12 * 60
_NAMED = {"noon": _NOON, "midday": _NOON, "midnight": 0}
TRIGGER_WORDS = frozenset(
    {*_NAMED, "o'clock", "uhr", "am", "pm", "morning", "afternoon", "evening"}
)

_HALF = (
    r"(?: ?(?P<half>[apAP])(?:\.[mM]\b\.?|[mM]\b)| (?P<named>noon|midnight)\b"
    r"|(?P<oclock> o'clock| Uhr\b)?(?: in the (?P<part>morning|afternoon|evening))?)"
)
_IN_DIGITS = (
    r"(?P<hour>\d(?:(?<![\d:.,$£€A-SU-Za-z].)|(?<=/\d{4}:.))\d?+)"
    r"(?:(?P<colon>:|\.(?=\d\d ?[apAP]\.?[mM]))(?P<minute>[0-5]\d|0)"
    r"(?::\d\d?(?:\.\d{1,9}|,\d{3})?(?P<west>-\d\d:?[03]0(?![:\d]))?)?(?!\d))?"
)
_HOURS = "|".join(word for word, value in CARDINALS.items() if 0 < value <= 12)
_CLOCK = regex(_IN_DIGITS + _HALF)
_ANY_CLOCK = regex(
    rf"(?:{_IN_DIGITS}|\b(?i:(?P<spelled>{_HOURS})|(?P<word>{'|'.join(_NAMED)}))\b){_HALF}"
)
_RATIO = regex(r"\bratio (?:of |is )?\d|\d (?:ratio|scale|dilution|split)\b")
_HALF_HINT = regex(r"m(?:(?<=\d[ap]m)|(?<=[ap]\.m))")
_LINK = regex(r" ?[-–—] ?| (?:to|until|till|and|through) ")

_ZONES = {
    name: (int(minutes), table != "zones")
    for table in ("zones", "seasonal_zones")
    for minutes, names in settings("units")[table].items()
    for name in phrases(names)
}
_ZONE = regex(
    r"(?: ?(?P<open>\()?(?:(?:UTC|GMT) ?(?P<shift>[-+]\d\d?(?::?[034][05])?)"
    rf"|(?P<name>{'|'.join(sorted(_ZONES, reverse=True))}))"
    r"|(?P<offset>\+\d\d:?\d\d| [-+][01]\d[034][05]| \+[01]\d:[034][05]|\+\d\d))"
    r"(?![\w:]| [A-Z][a-z]{3}(?<!Time))(?(open)\))"
)


def may_name_a_half(text: str) -> bool:
    """Whether it may hold "9am" or "9 a.m.", neither of which is a trigger word."""
    return _HALF_HINT.search(text.lower()) is not None


def read_clocks(text: str, has_words: bool) -> list[Clock]:
    clocks: list[Clock] = []
    previous: re.Match[str] | None = None
    for match in (_ANY_CLOCK if has_words else _CLOCK).finditer(text):
        if clocks and match.start() < clocks[-1].end:
            continue
        if clock := _clock(match):
            _read_zone(clock, match)
            if previous and _LINK.fullmatch(text, previous.end(), match.start()):
                _open_range(clocks, previous, clock, bool(match["half"]))
            clocks.append(clock)
        previous = match
    return clocks


def _clock(match: re.Match[str]) -> Clock | None:
    parts, text = match.groupdict(), match.string
    if word := parts.get("word") or (parts["hour"] == "12" and parts["named"]):
        return Clock(*match.span(), _NAMED.get(word.lower(), 0))
    hour = int(parts["hour"] or CARDINALS.get(parts["spelled"].lower(), 99))
    half = (parts["half"] or "").lower()
    lead = word_before(text, match.start())
    if parts["part"] and (parts["oclock"] or lead == "at"):
        half = "a" if parts["part"] == "morning" else "p"
    is_ratio = _RATIO.search(text, max(0, match.start() - 10), match.end() + 9)
    if hour > 24 or not (half or (parts["colon"] and not is_ratio) or parts["oclock"]):
        return None
    either_half = not half and 0 < hour <= 12 and not match.group().startswith("0")
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    # The full stop of a closing "p.m." also ends the sentence, and must outlive a fix.
    end = match.end() - (match.group().endswith(".") and match.end() == len(text))
    return Clock(match.start(), end, hour % 24 * 60 + int(parts["minute"] or 0), either_half)


def _read_zone(clock: Clock, match: re.Match[str]) -> None:
    offset = match["west"]
    if not offset and (zone := _ZONE.match(match.string, match.end())):
        clock.end, offset = zone.end(), zone["shift"] or zone["offset"]
        if zone["name"]:
            clock.zone, clock.either_season = _ZONES[zone["name"]]
    if offset:
        digits = offset.strip(" +-").replace(":", "")
        hours, minutes = divmod(int(digits), 100) if len(digits) > 2 else (int(digits), 0)
        clock.zone = (hours * 60 + minutes) * (-1 if "-" in offset else 1)


def _open_range(clocks: list[Clock], first: re.Match[str], closing: Clock, has_half: bool) -> None:
    """In "9-5pm" the 9 is a time, and in "9:00-17:00" it is the morning."""
    if not clocks or clocks[-1].start != first.start():
        if not has_half or not 0 < int(first["hour"] or 0) <= 12:
            return
        clocks.append(Clock(*first.span(), int(first["hour"]) * 60, either_half=True))
    elif not has_half and not closing.either_half:
        clocks[-1].either_half = False
    clocks[-1].range_end, closing.range_end = "min", "max"
    if clocks[-1].zone is None:
        clocks[-1].zone, clocks[-1].either_season = closing.zone, closing.either_season
