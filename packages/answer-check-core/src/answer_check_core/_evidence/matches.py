"""What became of one value of the answer."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto

from .._passages.passage import Fact
from .._read.attachment import Weights
from .._read.reading import Value
from .statements import Statement


class Outcome(Enum):
    BACKED = auto()
    DERIVED = auto()
    GIVEN = auto()
    """The question or the caller supplied it, or it dates a figure that is backed."""
    IDLE = auto()
    """It claims nothing, like the 100 in a percentage's working."""
    OPEN = auto()
    """Neither confirmed nor refuted."""
    MISBOUND = auto()
    MISMEASURED = auto()
    MISCALCULATED = auto()
    CONTRADICTED = auto()
    ABSENT = auto()


SOUND = (Outcome.BACKED, Outcome.DERIVED, Outcome.GIVEN)
USABLE = (*SOUND, Outcome.OPEN)
UNSETTLED = (Outcome.ABSENT, Outcome.CONTRADICTED, Outcome.MISBOUND, Outcome.MISMEASURED)
IN_QUESTION = (Outcome.ABSENT, Outcome.CONTRADICTED, Outcome.MISCALCULATED)
"""No source states the value, so a calculation may yet explain it."""
FAULTS = (*UNSETTLED, Outcome.MISCALCULATED)


@dataclass(eq=False)
class Match:
    claim: Value
    statement: Statement
    weights: Weights
    outcome: Outcome = Outcome.OPEN
    backings: list[Fact] = field(default_factory=list)
    """Facts with the claim's value, best aligned first."""
    rival: Fact | None = None
    """What the sources give in its place."""
    rival_is_sure: bool = False
    rival_score: float = 0.0
    expected: Value | None = None
    """The result of the calculation."""
    working: str = ""
    operands: list[Fact] = field(default_factory=list)
    is_usable: bool = False
    """Though unconfirmed, later calculations may start from it."""
    is_ambiguous: bool = False
    """It is backed, but its words fit another fact as well."""
    is_untested: bool = False
    """The check ran out of effort before it."""
    is_operand: bool = False
    """Of working that the answer shows, finished or not."""
    is_shown: bool = False
    """It is the result of working that the answer shows."""
    feeds: Match | None = None
    """The result of the shown working that this is an operand of."""

    @property
    def written(self) -> str:
        return self.statement.text[self.claim.start : self.claim.end]

    @property
    def can_be_built_on(self) -> bool:
        is_known = bool(self.backings or self.working or self.is_usable)
        return self.outcome in SOUND or (self.outcome is Outcome.OPEN and is_known)
