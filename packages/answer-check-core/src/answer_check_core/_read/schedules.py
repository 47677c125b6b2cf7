"""Reads weekly hours: which days go with which opening and closing times."""

from bisect import bisect
from dataclasses import dataclass
from itertools import combinations, groupby, pairwise
from operator import itemgetter

from .._document.lazy import regex
from .._document.mapped import Span
from .._values.moments import WEEKDAYS, Clock
from .reading import Reading

_DAY = (
    r"(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs?)?|Fri|Sat(?:ur)?|Sun)(?:days?)?\b|(?:mon|tues"
    r"|wednes|thurs|fri|satur|sun)days?\b"
)
_DAYS = regex(
    rf"\b(?:(?P<first>{_DAY})(?:(?: ?[-–] ?| (?:to|through|thru|until) )(?P<last>{_DAY}))?"
    r"|(?P<weekdays>[Ww]eekdays?)|(?P<weekend>[Ww]eekends?)"
    r"|(?P<all>[Dd]aily|[Ee]very ?day|(?:[Ss]even|7) days (?:a|per|of the) week))"
)
_CLOSED = regex(r"\b[Cc]losed\b(?! (?:(?:at|by|after|before) \d|for lunch))")
_TURN = regex(
    r"\b(?:except|excluding|apart from|other than|with|but|while|extend\w*)\b|[;(]|(?:and"
    r"|,)(?: \w+)? (?:until|till) "
)
_MOST_OPENINGS = 14
_Times = tuple[int, tuple[Clock, Clock] | None]
_NUMBERS = {name[:3]: number for number, name in enumerate(WEEKDAYS)}
_DAY_NAMES = {day + plural for day in (*WEEKDAYS, "weekday", "weekend") for plural in ("", "s")}
DAY_WORDS = frozenset({*_DAY_NAMES, *_NUMBERS, "daily", "everyday", "every", "week"})


@dataclass(slots=True)
class Opening:
    days: set[int]
    span: Span
    """Where the days are named."""
    hours: list[tuple[Clock, Clock]]
    closed: bool = False
    vague: bool = False
    """ "Weekdays" and "weekends" may or may not take in Friday."""


def read_days(text: str) -> list[Opening]:
    found = []
    for match in _DAYS.finditer(text):
        if match["first"]:
            first = _NUMBERS[match["first"][:3].lower()]
            length = (_NUMBERS[(match["last"] or match["first"])[:3].lower()] - first) % 7
            days = {(first + step) % 7 for step in range(length + 1)}
        else:
            days = set(range(5) if match["weekdays"] else (5, 6) if match["weekend"] else range(7))
        found.append(Opening(days, match.span(), [], vague=bool(match["weekdays"])))
    return found


def hour_ranges(reading: Reading) -> list[tuple[Clock, Clock]]:
    clocks = [value for value in reading.values if isinstance(value, Clock)]
    return [(a, b) for a, b in pairwise(clocks) if (a.range_end, b.range_end) == ("min", "max")]


def read_openings(reading: Reading) -> list[Opening]:
    """Days named later override earlier ones, as in "daily, but until 10 on Fridays"."""
    if DAY_WORDS.isdisjoint(reading.words):
        return []
    text = reading.text
    named = read_days(text)[:_MOST_OPENINGS]
    ranges = hour_ranges(reading)
    cuts = [0, *(turn.start() for turn in _TURN.finditer(text)), len(text)]
    for start, end in pairwise(cuts):
        times: list[_Times] = [(a.start, (a, b)) for a, b in ranges if start <= a.start < end]
        times += [(closed.start(), None) for closed in _CLOSED.finditer(text, start, end)]
        days = [each for each in named if start <= each.span[0] < end]
        _pair(days, sorted(times, key=itemgetter(0)))
    for earlier, later in combinations(named, 2):
        if later.days < earlier.days or (len(later.days) < len(earlier.days) and earlier.hours):
            earlier.days -= later.days
    return named


def _pair(openings: list[Opening], times: list[_Times]) -> None:
    """Runs of days and runs of hours alternate, in either order."""
    starts = [start for start, _ in times]
    runs = [list(run) for _, run in groupby(openings, lambda each: bisect(starts, each.span[0]))]
    if len(runs) > 1 and len(runs[0][0].days) == 7 and len(runs) > len(times):
        del runs[0]
    days_lead = bool(runs and times) and runs[0][0].span[0] < starts[0]
    edges = [-1, *(run[0].span[0] for run in runs), 1 << 30]
    for position, run in enumerate(runs):
        low, high = edges[position + days_lead], edges[position + days_lead + 1]
        own = [hours for start, hours in times if low < start < high]
        for opening in run[len(run) > 1 and len(run[0].days) == 7 :]:
            opening.hours = [hours for hours in own if hours]
            opening.closed = bool(own) and not opening.hours
