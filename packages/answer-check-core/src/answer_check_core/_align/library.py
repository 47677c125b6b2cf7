"""The index of the sources, with the views of it that are built only if an answer needs them."""

from collections.abc import Sequence

from .._inputs import Source
from .flags import Flags
from .index import SourceIndex
from .numbering import Numbering
from .outcomes import Outcomes
from .provisions import Provisions
from .spellings import Spellings
from .tables import Tables
from .timetable import Timetable


class Library:
    def __init__(self, sources: Sequence[Source]) -> None:
        self.index = index = SourceIndex(sources)
        self.flags = Flags(index)
        self.numbering = Numbering(index)
        self.outcomes = Outcomes(index)
        self.provisions = Provisions(index)
        self.spellings = Spellings(index)
        self.tables = Tables(index)
        self.timetable = Timetable(index)
