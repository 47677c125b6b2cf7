"""Reads dates, quarters, fiscal years and times of day."""

from __future__ import annotations

import re
from calendar import monthrange

from .._values.moments import MONTHS, Clock, Date
from .numbers import ORDINALS
from .quantities import unit_at

_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTHS, 1)}
TRIGGER_WORDS = frozenset({*MONTHS, *_MONTH_NUMBERS, "sept"})
CLOCK_WORDS = frozenset({"noon", "midday", "midnight"})

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
_YEAR = r"(?:1[5-9]|2[01])\d\d"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_NOT_MORE = r"(?!\w|[.,:]\d|%)"
_NAMED = re.compile(
    rf"(?<![\w$£€.,:])(?:(?:(?P<first>{_DAY})(?: ?[-–] ?| (?:to|and) ))?"
    rf"(?P<before>{_DAY}|the (?:{'|'.join(ORDINALS)}))(?: (?:day )?of |[ -]?))?(?P<month>{_MONTH})"
    rf"(?(before)|(?:\.? (?:the )?(?P<after>{_DAY}){_NOT_MORE}"
    rf"(?:(?: ?[-–] ?| (?:to|and) )(?P<last>{_DAY}){_NOT_MORE}(?! ?(?:[ap]\.?m|{_MONTH})))?)?)"
    rf"(?:\.?(?:, ?| of | ,? ?|-)(?P<year>{_YEAR}){_NOT_MORE}|(?:-| ')(?P<short>\d\d){_NOT_MORE})?",
    re.IGNORECASE,
)
_NUMERIC = re.compile(
    rf"(?<![\w.,/$£€-])(?:(?P<iso>{_YEAR})(?P<mark>[-/.])(?P<m>\d\d?)(?P=mark)(?P<d>\d\d?)(?!\d)"
    rf"|(?P<a>\d\d?)(?P<sep>[-/.])(?P<b>\d\d?)(?P=sep)(?P<y>{_YEAR}|(?<=/)\d\d){_NOT_MORE}"
    rf"|(?P<ym>{_YEAR})-(?P<mm>0[1-9]|1[0-2])(?![\w-])|(?P<m2>0[1-9]|1[0-2])/(?P<y2>{_YEAR})\b)"
)
_FISCAL = r"(?:FY|F(?=\d\d\b)|CY|[Ff]iscal(?: [Yy]ear)?) ?'?"
_QUARTER = re.compile(
    rf"\b(?:(?P<lead>{_YEAR})[ -]?)?(?:[Qq](?P<q>[1-4])|(?P<q2>[1-4])Q(?=\d\d|\b)"
    rf"|(?P<word>(?i:first|second|third|fourth|1st|2nd|3rd|4th))[ -](?:fiscal )?[Qq]uarter\b)"
    rf"(?:(?:,? | of |[-/])?(?:{_FISCAL}|')?(?P<year>{_YEAR}|(?<=[Y'Q])\d\d){_NOT_MORE})?(?!\w)"
)
_YEARS = re.compile(
    rf"(?<![\w$£€¥₹#])(?<!\d[.,])(?:{_FISCAL}(?P<fiscal>{_YEAR}|(?<=[YF'])\d\d)|(?P<year>{_YEAR}))"
    rf"(?:[-/–](?P<until>\d\d){_NOT_MORE})?(?:'?s\b|{_NOT_MORE})"
)
_MERIDIEM = r"(?: ?(?P<half>[apAP])(?:\.[mM]\b\.?|[mM]\b))"
_CLOCK = re.compile(
    rf"(?<![\d:.,$£€])(?<![A-SU-Za-z])(?P<hour>[012]?\d)(?:(?P<colon>:|\.(?=\d\d ?[ap]\.?m))"
    rf"(?P<minute>[0-5]\d|0)(?::\d\d?(?:\.\d{{1,9}})?)?(?!\d)(?:Z|\+\d\d:?\d\d)?)?{_MERIDIEM}?"
    r"(?P<oclock> o'clock)?|(?P<word>\b(?i:noon|midday|midnight)\b)"
)
_CLOCK_HINT = re.compile(r"\d(?::\d| ?[apAP]\.?[mM]\b| o'clock)")
_CLOCK_LINK = re.compile(r" ?[-–—] ?| (?:to|until|till|and|through) ")
_LEADS_TO_MONTH = re.compile(
    r"\b(?:in|of|since|until|by|from|to|for|during|last|next|early|late|mid|and|through)[ -]$", re.I
)
_COUNTED = re.compile(r" (?:people|[a-z]{3,}s)\b")
_LEADS_TO_YEAR = re.compile(r"(?i:\b(?:in|since|the|its|their|for|from|and|to|year|until|by)|'s) $")


def read_named_dates(text: str) -> list[Date]:
    dates = []
    for match in _NAMED.finditer(text):
        parts = match.groupdict()
        written, day = parts["month"], parts["before"] or parts["after"]
        year = _year(parts["year"] or parts["short"])
        if not (day or year) and not _is_bare_month(text, match):
            continue
        if written == "may" and not year and not re.search(r"\d[a-z]{2}", day or ""):
            continue
        month = _MONTH_NUMBERS[written[:3].lower()]
        start, end = match.span()
        days = [(day, start, end)]
        if parts["first"]:
            days = [(parts["first"], *match.span("first")), (day, match.start("before"), end)]
        elif parts["last"]:
            days = [(day, start, match.end("after")), (parts["last"], match.start("last"), end)]
        dates += [Date(first, last, year, month, _day(each)) for each, first, last in days]
    return [date for date in dates if date.day <= 31]


def _is_bare_month(text: str, match: re.Match[str]) -> bool:
    word = match.group("month")
    if len(text) <= len(word) + 1:
        return word[0].isupper()
    if word.islower() or text[match.end() : match.end() + 2].strip().isupper():
        return False
    if word.lower() in MONTHS and word not in ("May", "MAY", "March", "April", "June", "August"):
        return True
    follows_lead = _LEADS_TO_MONTH.search(text[max(0, match.start() - 9) : match.start()])
    return bool(follows_lead) or (word.lower() in MONTHS and word.lower() != "may")


def read_numeric_dates(text: str, day_first: bool | None) -> list[Date]:
    dates = []
    for match in _NUMERIC.finditer(text):
        date = Date(*match.span())
        if match["iso"]:
            date.year, date.month, date.day = int(match["iso"]), int(match["m"]), int(match["d"])
        elif match["a"]:
            first, second = int(match["a"]), int(match["b"])
            leads = first > 12 or (second <= 12 and (day_first or match["sep"] == "."))
            date.year = _year(match["y"])
            date.day, date.month = (first, second) if leads else (second, first)
            date.either_order = day_first is None and not leads and first != second <= 12
        else:
            date.year, date.month = int(match["ym"] or match["y2"]), int(match["mm"] or match["m2"])
        if 1 <= date.month <= 12 and date.day <= monthrange(date.year, date.month)[1]:
            dates.append(date)
    return dates


def read_quarters(text: str) -> list[Date]:
    return [
        Date(
            *match.span(),
            year=_year(match["year"] or match["lead"]),
            quarter=int(match["q"] or match["q2"] or _day(match["word"])),
        )
        for match in _QUARTER.finditer(text)
    ]


def read_years(text: str) -> list[Date]:
    """Four digits are a year unless they measure or count something."""
    dates = []
    for match in _YEARS.finditer(text):
        start, end = match.span()
        if match["year"] and not _LEADS_TO_YEAR.search(text[max(0, start - 7) : start]):
            round_count = match["year"].endswith("00") and _COUNTED.match(text, end)
            if round_count or not 1800 <= int(match["year"]) < 2100:
                continue
        if (
            match["year"]
            and (unit := unit_at(text, end))
            and not text[unit[1] :][:2].strip().isdigit()
        ):
            if unit[0].name not in ("years", "$") and not text[end:].startswith(" second"):
                continue
        year = _year(match["fiscal"] or match["year"])
        if match["until"]:
            dates.append(Date(start, match.start("until") - 1, year))
            start, year = match.start("until"), year - year % 100 + int(match["until"])
        dates.append(Date(start, end, year))
    return dates


def read_clocks(text: str, has_words: bool) -> list[Clock]:
    if not has_words and not _CLOCK_HINT.search(text):
        return []
    clocks: list[Clock] = []
    previous: re.Match[str] | None = None
    for match in _CLOCK.finditer(text):
        if clock := _clock(match):
            if previous and _CLOCK_LINK.fullmatch(text, previous.end(), match.start()):
                _open_range(clocks, previous, clock, bool(match["half"]))
            clocks.append(clock)
        previous = match
    return clocks


def _clock(match: re.Match[str]) -> Clock | None:
    if word := match["word"]:
        return Clock(*match.span(), 0 if word.lower() == "midnight" else 12 * 60)
    hour, half = int(match["hour"]), (match["half"] or "").lower()
    if hour > 24 or not (half or match["colon"] or match["oclock"]):
        return None
    either_half = not half and 0 < hour <= 12 and match["hour"][0] != "0"
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    end = match.end() - (match.group().endswith(".") and match.end() == len(match.string))
    return Clock(match.start(), end, hour % 24 * 60 + int(match["minute"] or 0), either_half)


def _open_range(clocks: list[Clock], first: re.Match[str], closing: Clock, has_half: bool) -> None:
    """In "9-5pm" the 9 is a time, and in "9:00-17:00" it is the morning."""
    if not clocks or clocks[-1].start != first.start():
        if not has_half or int(first["hour"]) > 12:
            return
        clocks.append(Clock(*first.span(), int(first["hour"]) * 60, either_half=True))
    elif not has_half and not closing.either_half:
        clocks[-1].either_half = False
    clocks[-1].range_end, closing.range_end = "min", "max"


def _year(written: str | None) -> int:
    year = int(written or 0)
    return year + (2000 if year < 70 else 1900) if written and len(written) == 2 else year


def _day(written: str | None) -> int:
    word = (written or "0").lower().removeprefix("the ")
    return ORDINALS.get(word) or int(word.rstrip("stndrh"))
