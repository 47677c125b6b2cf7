"""Reads dates, quarters, half years and fiscal years."""

import re
from collections.abc import Iterable

from .._data import settings
from .._document.lazy import regex
from .._document.words import fold
from .._values.moments import MONTHS, WEEKDAYS, Date
from .._values.units import CURRENCY_SIGNS, SCALES
from .measures import MEASURE_WORDS, unit_at
from .number_words import CARDINALS, ORDINALS
from .scanning import counts_things, listed, word_after, word_before, word_starts

_MONTH_NUMBERS = {
    spelling: number for number, name in enumerate(MONTHS, 1) for spelling in (name, name[:3])
} | {"sept": 9}
TRIGGER_WORDS = frozenset(_MONTH_NUMBERS)
MONTHS_ABROAD = {
    fold(name): number
    for number, names in enumerate(settings("units")["abroad"]["months"], 1)
    for name in names.split()
    if name not in MONTHS
}

_YEAR = r"(?:1[5-9]|2[01])\d\d"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
_SPELLED_DAY = (
    rf"(?:twenty[ -]|thirty[ -])?(?:{'|'.join(w for w, n in ORDINALS.items() if n < 31)})"
)
_NOT_MORE = r"(?!\w|[.,:]\d|%)"
_TO = r"(?: ?[-–] ?| (?:to|and|or|through) )"
_LETTERS = regex(r"[A-Za-z]+")
_DAY_BEFORE = regex(
    rf"(?<![\w$£€.,:])(?:(?P<first>{_DAY}){_TO})?(?P<day>{_DAY}|the {_SPELLED_DAY}(?= of | day ))"
    r"(?: (?:day )?of |[ /-]|\. )?$",
    re.IGNORECASE,
)
_DAY_AFTER = regex(
    rf"\.? ?(?:the )?(?P<day>{_DAY})(?:{_NOT_MORE}|(?=,{_YEAR}))"
    rf"(?:{_TO}(?P<last>{_DAY}){_NOT_MORE}(?! ?(?:[ap]\.?m|[A-Z][a-z][a-z])))?"
)
_YEAR_AFTER = regex(
    rf"\.?(?:(?:, ?| of | ,? ?|[/-])?(?P<year>{_YEAR})|(?:[/-]| ?')(?P<short>\d\d)){_NOT_MORE}"
)
_DATE_ABROAD = regex(
    rf"(?<![\w.,])(?:(?P<day>{_DAY})(?P<mark>\.|er|º|°)? (?:de )?)?(?P<month>[^\W\d_]{{3,10}})\b"
    rf"(?: (?:del? )?(?P<year>{_YEAR}){_NOT_MORE})?"
)
_NUMERIC = regex(
    rf"(?:(?<![\w.,/$£€-])|(?<=-\d\d/))(?:(?P<iso>{_YEAR})(?P<mark>[-/.])(?P<m>\d\d?)(?P=mark)(?P<d>\d\d?)(?!\d)"
    rf"|(?P<a>\d\d?)(?P<sep>[-/.])(?P<b>\d\d?)(?P=sep)(?P<y>{_YEAR}|(?<=/)\d\d){_NOT_MORE}"
    rf"|(?P<ym>{_YEAR})-(?P<mm>0[1-9]|1[0-2])(?![\w-])|(?P<m2>0[1-9]|1[0-2])/(?P<y2>{_YEAR})\b)"
)
_FISCAL = r"(?:FYE?|F(?=[12]\d\b)|CY|[Ff]iscal(?: [Yy]ear)?|[Ff]inancial [Yy]ear) ?'?"
_PART_OF_YEAR = regex(
    rf"\b(?:(?:(?P<lead>{_YEAR})|FY ?(?P<fiscal>{_YEAR}|\d\d))[ -]?)?"
    r"(?:(?:[QqH]|[Qq]uarter )(?P<number>[1-4])|(?P<early>[1-4])[QH](?=\d\d|\b|F)"
    r"|(?P<word>(?i:first|second|third|fourth|1st|2nd|3rd|4th))[ -](?:fiscal )?"
    r"(?:[Qq]uarter|[Hh]alf)\b)"
    rf"(?:(?:,? | of |[-/])?(?:{_FISCAL}|')?(?P<year>{_YEAR}|(?<=[Y'QH])\d\d){_NOT_MORE})?(?!\w)"
)
_UNTIL = rf"(?:[-/–](?P<until>\d\d){_NOT_MORE})?"
_FISCAL_YEAR = regex(
    rf"\b{_FISCAL}(?P<year>{_YEAR}|(?<=[YEF'])\d\d|(?<=Y )\d\d){_UNTIL}{_NOT_MORE}"
)
_PLAIN_YEAR = regex(
    rf"(?P<year>[12](?<![\w$£€¥₹#].)(?<!\d[.,].)\d{{3}}){_UNTIL}(?:(?P<decade>'?s\b)|{_NOT_MORE})"
)
_SIGNS = ("= ", "+ ", "× ")
_OPERATOR = regex(r" ?[+×*÷] ?\(?\d| [-/] \(?(?!(?:19|20)\d\d\b)\d[^=]{0,40}=")
_LEADS_TO_SHORT_MONTH, _LEADS_TO_YEAR = listed("before_a_month"), listed("before_a_year")
_LEADS_TO_MAY = _LEADS_TO_SHORT_MONTH | listed("before_may")
_LEADS_TO_EITHER = _LEADS_TO_YEAR | {"the", "its", "their"}
_FOLLOWS_A_NAME = listed("after_a_name")

_WEEKDAY = rf"\b((?i:{'|'.join(WEEKDAYS)})|Mon|Tues?|Weds?|Thu(?:rs?)?|Fri|Sat|Sun)\b"
_WEEKDAY_BEFORE = regex(rf"{_WEEKDAY}\.?,? (?:the |\()?$")
_WEEKDAY_AFTER = regex(
    rf"(?: \((?:a )?|(?:,|,? (?:which )?(?:is|was|will be|falls on|fell on)) a |,? ){_WEEKDAY}"
    r"(?!\.?,? (?:the )?\0| ?[-–] ?[A-Z]| to | [A-Z])"
)
_WEEKDAY_NUMBERS = {name[:3]: number for number, name in enumerate(WEEKDAYS)}
WORDS_BESIDE = frozenset(day[:length] for day in WEEKDAYS for length in (3, 4, 5, 9))
OTHER_TRIGGERS = WORDS_BESIDE | {*MONTHS_ABROAD}


def read_beside(text: str, date: Date) -> None:
    """A day's weekday. In `text` the dates are blanked out."""
    match = _WEEKDAY_BEFORE.search(text, max(0, date.start - 16), date.start)
    if match := match or _WEEKDAY_AFTER.match(text, date.end):
        date.weekday, date.weekday_span = _WEEKDAY_NUMBERS.get(match[1][:3].lower()), match.span(1)


def read_named_dates(text: str, months: Iterable[str]) -> list[Date]:
    """`months` are the text's words among `TRIGGER_WORDS`."""
    dates: list[Date] = []
    floor = 0
    for start in word_starts(text, months):
        name = _LETTERS.match(text, start)
        if name and start >= floor and name.group().lower() in _MONTH_NUMBERS:
            dates += _dates_around(text, name, floor)
            floor = dates[-1].end if dates else 0
    return dates


def _dates_around(text: str, name: re.Match[str], floor: int) -> list[Date]:
    """One date, or the two ends of "3-5 May"."""
    start, end = name.span()
    before = _DAY_BEFORE.search(text, max(floor, start - 32), start)
    after = _DAY_AFTER.match(text, end)
    if before and after and not _YEAR_AFTER.match(text, after.end()):
        after = None
    if after and counts_things(text, after.end()) and word_before(text, start) == "in":
        after = None  # As in "in March 20 people left".
    before = None if after else before
    tail = _YEAR_AFTER.match(text, after.end() if after else end)
    year = _year(tail["year"] or tail["short"]) if tail else 0
    day = before or after
    if not (day or year) and not _is_bare_month(text, name):
        return []
    if name.group() == "may" and not year and (not day or day["day"].isdigit()):
        return []
    month = _MONTH_NUMBERS[name.group().lower()]
    end = (tail or after or name).end()
    if before:
        date = Date(before.start("day"), end, year, month, _day(before["day"]))
        if before["first"] and _day(before["first"]) < date.day:
            return [Date(*before.span("first"), year, month, _day(before["first"])), date]
        return [date]
    date = Date(start, end, year, month, _day(after["day"]) if after else 0)
    if after and after["last"]:
        date.end = after.end("day")
        if _day(after["last"]) > date.day:
            return [date, Date(after.start("last"), end, year, month, _day(after["last"]))]
    return [date]


def _is_bare_month(text: str, name: re.Match[str]) -> bool:
    """With no day or year, "May" and "June" are often a verb or a person."""
    word, end = name.group(), name.end()
    if word.islower() or (text[end : end + 1] == " " and text[end + 1 : end + 2].isupper()):
        return False
    if text == word or text[end + 1 : end + 4].lower() in _MONTH_NUMBERS:
        return True
    if word.lower() == "may":
        return word_before(text, name.start()) in _LEADS_TO_MAY
    if word.lower() not in MONTHS:
        return word_before(text, name.start()) in _LEADS_TO_SHORT_MONTH
    return word_after(text, end) not in _FOLLOWS_A_NAME


def read_dates_abroad(text: str) -> list[Date]:
    """Several of these months are also names, so one counts only beside a day or a year."""
    return [
        Date(*match.span(), _year(match["year"]), month, _day(match["day"] or "0"))
        for match in _DATE_ABROAD.finditer(text)
        if (month := MONTHS_ABROAD.get(fold(match["month"])))
        and (match["day"] or match["year"])
        and (match["month"].islower() or match["mark"] or match["month"] not in ("Mars", "Mayo"))
    ]


def read_numeric_dates(text: str, day_first: bool | None) -> list[Date]:
    """31/02/2025 is read too: a day that no calendar has is still a claim."""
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
            date.either_order = day_first is None and not leads and 0 < second <= 12
            date.either_order &= first != second
        else:
            date.year, date.month = int(match["ym"] or match["y2"]), int(match["mm"] or match["m2"])
        is_two_years = match["ym"] and date.month == (date.year + 1) % 100
        if 1 <= date.month <= 12 and date.day <= 31 and not is_two_years:
            dates.append(date)
    return dates


def read_parts_of_years(text: str) -> list[Date]:
    dates = []
    for match in _PART_OF_YEAR.finditer(text):
        year = _year(match["year"] or match["lead"] or match["fiscal"])
        number = int(match["number"] or match["early"] or _day(match["word"]))
        if "q" in match.group().lower():
            dates.append(Date(*match.span(), year, quarter=number))
        elif year and number <= 2:
            dates.append(Date(*match.span(), year, half=number))
    return dates


def read_fiscal_years(text: str) -> list[Date]:
    return [date for match in _FISCAL_YEAR.finditer(text) for date in _years(match)]


def read_years(text: str) -> tuple[list[Date], list[tuple[int, int]]]:
    """Years, and the spans of decades such as "1990s", which are too loose to test."""
    dates, decades = [], []
    for match in _PLAIN_YEAR.finditer(text):
        if match["decade"] and match["year"].endswith("0"):
            decades.append(match.span())
        elif _is_year(text, match):
            dates += _years(match)
    return dates, decades


def _is_year(text: str, match: re.Match[str]) -> bool:
    """Four digits are a year unless they measure or count something."""
    start, end = match.span()
    following, lead = word_after(text, end), word_before(text, start)
    if _OPERATOR.match(text, end) or (not following and text.endswith(_SIGNS, 0, start)):
        return False
    if following in SCALES or lead.upper() in CURRENCY_SIGNS:
        return False
    if (not following or following in MEASURE_WORDS) and _measures(text, end):
        return False
    counts = counts_things(text, end)
    if not 1800 <= int(match["year"]) < 2100:
        return match["year"] < "2200" and not counts and lead in _LEADS_TO_YEAR
    return not (counts and match["year"].endswith("00")) or lead in _LEADS_TO_EITHER


def _measures(text: str, end: int) -> bool:
    """Not as "2019 $m" heads a column, nor as in "the 2019 year"."""
    found = unit_at(text, end)
    spelling = text[end : found[1]].strip() if found else ""
    is_a_name = len(spelling) > 3 and spelling.istitle()
    is_a_period = spelling.startswith(("calendar", "full")) or spelling in ("year", "second", "day")
    return spelling[:1].isalpha() and not (is_a_name or is_a_period or spelling == "dollars")


def _years(match: re.Match[str]) -> list[Date]:
    """One year, or the two of "2023/24"."""
    year = _year(match["year"])
    if not match["until"]:
        return [Date(*match.span(), year)]
    first = Date(match.start(), match.end("year"), year)
    years_on = (int(match["until"]) - year) % 100
    return [first, Date(*match.span("until"), year + years_on)] if years_on < 50 else [first]


def _year(written: str | None) -> int:
    year = int(written or 0)
    return year + (2000 if year < 70 else 1900) if written and len(written) == 2 else year


def _day(written: str) -> int:
    if written[0].isdigit():
        return int(written[:2] if written[:2].isdigit() else written[0])
    words = written.casefold().replace("-", " ").split()
    return sum(ORDINALS.get(word) or CARDINALS.get(word, 0) for word in words)
