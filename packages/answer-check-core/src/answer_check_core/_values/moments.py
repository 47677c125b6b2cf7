"""Dates and times of day, each as precise as it was written."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date
from typing import ClassVar

from .._document.mapped import Span
from .quantity import Agreement

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_YEARS = frozenset(map(str, range(1900, 2100)))
_HALF_DAY = 12 * 60


@dataclass(slots=True, eq=False)
class Date:
    start: int
    end: int
    year: int = 0
    month: int = 0
    day: int = 0
    quarter: int = 0
    either_order: bool = False
    """03/04/2025 in a document that does not show which number is the day."""
    half: int = 0
    """Of the year."""
    weekday: int | None = None
    """As written beside it, right or wrong. Monday is 0."""
    weekday_span: Span | None = None

    kind: ClassVar[str] = "date"

    @property
    def is_year(self) -> bool:
        return not (self.month or self.quarter or self.day)

    def readings(self) -> list[Date]:
        if not self.either_order:
            return [self]
        return [self, replace(self, month=self.day, day=self.month)]

    def calendar_day(self, default_year: int = 2001) -> date | None:
        try:
            return date(self.year or default_year, self.month, self.day)
        except ValueError:
            return None

    def terms(self) -> list[str]:
        """How this date identifies a row, a column or a statement."""
        terms = [str(self.year)] * bool(self.year) + [f"h{self.half}"] * bool(self.half)
        if self.quarter:
            terms.append(f"@quarter {self.quarter}")
        for reading in self.readings() if self.month else ():
            terms.append(f"@month {reading.month}")
            if reading.day:
                terms.append(f"@day {reading.month}-{reading.day}")
        return terms


@dataclass(slots=True, eq=False)
class Clock:
    start: int
    end: int
    minutes: int
    either_half: bool = False
    """9:30, with nothing to say morning or evening."""
    range_end: str = ""
    zone: int | None = None
    """Minutes east of UTC."""
    either_season: bool = False
    """A zone such as "ET", which in summer is an hour east of `zone`."""

    kind: ClassVar[str] = "clock"


def period_axis(term: str) -> str:
    """ "year", "@month" and so on for a date's term; empty for any other."""
    if term[0] == "@":
        return term.partition(" ")[0]
    return "year" if term in _YEARS else ""


def date_agreement(claim: Date, fact: Date) -> Agreement:
    """A fact backs a claim that is no more precise than it, the year aside."""
    if claim.year and fact.year and claim.year != fact.year:
        return Agreement.NO
    if claim.half and fact.year and claim.half != fact.half:
        return Agreement.NO if fact.half else Agreement.LOOSE
    if claim.is_year:
        return Agreement.YES if fact.year else Agreement.NO
    if claim.quarter:
        if fact.month and (fact.month + 2) // 3 == claim.quarter:
            return Agreement.LOOSE
        return Agreement.YES if fact.quarter == claim.quarter else Agreement.NO
    for ours in claim.readings():
        for theirs in fact.readings():
            if ours.month in (0, theirs.month) and ours.day in (0, theirs.day):
                return Agreement.YES
    return Agreement.NO


def moment_agreement(claim: object, fact: object) -> Agreement:
    if isinstance(claim, Date) and isinstance(fact, Date):
        return date_agreement(claim, fact)
    if not (isinstance(claim, Clock) and isinstance(fact, Clock)):
        return Agreement.NO
    shifts = [0]
    if claim.zone is not None and fact.zone is not None:
        summer = 60 * (claim.either_season - fact.either_season)
        shifts = [claim.zone - fact.zone, claim.zone - fact.zone + summer]
    cycle = _HALF_DAY if claim.either_half or fact.either_half else 2 * _HALF_DAY
    gaps = [(claim.minutes - fact.minutes - shift) % cycle for shift in shifts]
    return Agreement.NO if all(gaps) else Agreement.YES
