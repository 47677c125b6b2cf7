"""What a check is given, and what it gives back."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .._align.claims import Claim
from .._align.statements import Statement
from .._calculate.terms import Derivation
from .._calculate.tracing import Trace
from .._document.lazy import lazy
from .._document.mapped import Span
from .._passages.mentions import Mention
from .._passages.passage import Passage
from .law_lookup import LawResolver

Features = Mapping[str, float]
Family = Literal["value", "name", "reference", "detail", "wording", "swap", "statement", "certain"]
"""Signals of one family share their features and weights. A certain one needs neither."""


@dataclass(frozen=True)
class Setting:
    """What is the same for every statement of one answer."""

    answer: str
    question: str
    given_text: str
    """The question, the expected facts and the allowed numbers, in lower case."""
    terms: frozenset[str]
    """Those of the whole answer."""
    new_share: float
    """How many of them no source has."""
    traces: Mapping[Mention, Trace]
    law_resolver: LawResolver | None

    @lazy
    def workings(self) -> list[Derivation]:
        return [each.fit for each in self.traces.values() if each.fit and each.is_worked_out]

    @lazy
    def operands(self) -> Counter[str]:
        """How often each value, by its key, is used in them."""
        return Counter(operand.key for each in self.workings for operand in each.operands)


class Case(NamedTuple):
    statement: Statement
    claims: Sequence[Claim]
    setting: Setting
    surrounding: Sequence[Statement]
    """The statements just before and after."""


class Remedy(NamedTuple):
    """One account of what the claim should have been. It is given only if it is likely."""

    rule: str
    detail: str
    fix: str
    features: Features
    passage: Passage | None = None
    source_span: Span | None = None
    is_plain: bool = False
    """It meets the hard conditions of a fix that may be applied unread."""


class Signal(NamedTuple):
    """A way in which some words of a statement may be wrong."""

    rule: str
    family: Family
    span: Span
    """In the statement's text."""
    detail: str
    features: Features
    passage: Passage | None = None
    remedies: Callable[[], Sequence[Remedy]] = tuple
    """Worked out only for a signal that fails."""
    is_untraced: bool = False
    """A figure or name that neither the sources, the question nor a calculation gives."""
    is_given: bool = False
    """The user gave it, it is advice, or no working was sought, so only a conflict can fail it."""
    is_only_asked: bool = False
    rests_on: Sequence[Span] = ()
    """Other claims of the statement that it was worked out from."""
    suggestions: Sequence[str] = ()


class Kind(NamedTuple):
    """Of a signal on wording. Its name is a feature, so that a rare kind shares the rest."""

    name: str
    rule: str
    family: Family

    def at(
        self, span: Span, why: str, features: Features, at: Passage | None, fix: str | None = None
    ) -> Signal:
        features = {**features, f"is_{self.name}": 1.0}
        is_plain = bool(features.get("is_plain"))
        remedies = [Remedy(self.rule, why, fix, features, at, None, is_plain)] if fix else []
        return Signal(self.rule, self.family, span, why, features, at, remedies.copy)
