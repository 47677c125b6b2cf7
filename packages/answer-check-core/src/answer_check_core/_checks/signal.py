"""What a check is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from .._align.claims import Claim
from .._align.library import Library
from .._align.mentions import Mention
from .._align.statements import Statement
from .._calculate.tracing import Trace
from .._document.mapped import Span
from .._passages.passage import Passage
from .law_lookup import LawResolver

Features = Mapping[str, float]
Family = Literal["value", "name", "reference", "detail", "wording", "swap", "statement", "certain"]
"""Signals of one family share their features and weights. A certain one needs neither."""


@dataclass(frozen=True, slots=True)
class Setting:
    """What is the same for every statement of one answer."""

    library: Library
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


@dataclass(frozen=True, slots=True)
class Case:
    statement: Statement
    claims: Sequence[Claim]
    setting: Setting
    surrounding: Sequence[Statement]
    """The statements just before and after."""


@dataclass(frozen=True, slots=True)
class Remedy:
    """One account of what the claim should have been. It is given only if it is likely."""

    rule: str
    detail: str
    fix: str
    features: Features
    passage: Passage | None = None
    source_span: Span | None = None
    is_plain: bool = False
    """It meets the hard conditions of a fix that may be applied unread."""


@dataclass(frozen=True, slots=True)
class Signal:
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
    """The user gave it, so only a conflict can fail it."""
    is_only_asked: bool = False
    rests_on: Sequence[Span] = ()
    """Other claims of the statement that it was worked out from."""
    suggestions: Sequence[str] = ()


def wording_signal(
    rule: str,
    kind: str,
    span: Span,
    detail: str,
    features: Features,
    passage: Passage | None,
    fix: str | None = None,
    *,
    family: Family = "wording",
    is_plain: bool = False,
) -> Signal:
    """`kind` becomes a feature, so that checks with few cases can share the weights of the rest."""
    features = {**features, f"is_{kind}": 1.0}
    remedies = [Remedy(rule, detail, fix, features, passage, None, is_plain)] if fix else []
    return Signal(rule, family, span, detail, features, passage, remedies.copy)
