"""The weekly hours that the sources give, day by day."""

import re
from dataclasses import dataclass, field

from .._document.lazy import lazy
from .._passages.passage import Passage
from .._read.schedules import DAY_WORDS, hour_ranges, read_days, read_openings
from .._values.moments import Clock
from .index import SourceIndex


@dataclass(slots=True)
class Hours:
    passage: Passage
    ranges: list[tuple[Clock, Clock]] = field(default_factory=list)
    """Empty when closed."""


@dataclass
class Timetable:
    index: SourceIndex

    @lazy
    def days(self) -> dict[int, list[Hours]]:
        """Empty unless the sources hold a week's hours. Fields outrank prose."""
        in_cells: dict[int, list[Hours]] = {}
        in_prose: dict[int, list[Hours]] = {}
        for passage in self.index.passages:
            if passage.cell:
                labels = [each for each in passage.labels if not DAY_WORDS.isdisjoint(each.words)]
                named = read_days(_with_capital_days(labels[-1].text)) if labels else []
                ranges = hour_ranges(passage.reading) if named else []
                if named and (ranges or passage.words == ["closed"]):
                    for day in named[0].days:
                        in_cells.setdefault(day, []).append(Hours(passage, ranges))
            elif not DAY_WORDS.isdisjoint(passage.words):
                for opening in read_openings(passage.reading):
                    for day in opening.days if opening.hours or opening.closed else ():
                        in_prose.setdefault(day, []).append(Hours(passage, opening.hours))
        days = in_cells or in_prose
        return days if len(days) >= (2 if in_cells else 3) else {}


def _with_capital_days(label: str) -> str:
    """Keys are often in lower case, where "sat" and "sun" would be read as plain words."""
    return re.sub(r"[a-z]+", lambda m: m[0].title() if m[0] in DAY_WORDS else m[0], label.lower())
