"""What a rule is, what it is given, and what it gives back."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from inspect import cleandoc
from types import MappingProxyType
from typing import Literal

from .._document.lazy import lazy
from .._document.mapped import Span
from .._evidence.flags import Mention
from .._evidence.index import SourceIndex
from .._evidence.library import Library
from .._evidence.matches import Match, Outcome
from .._evidence.parties import Party, parties_in
from .._evidence.statements import Statement
from .._passages.passage import Fact, Passage
from .law_lookup import LawResolver

_SCALE = re.compile(r"thousand|[mb]illion|000s?\)|[\d$£€] ?(?:k|m|bn?|mm)\b", re.IGNORECASE)

Kind = Literal["conflict", "absent", "invented", "risk"]

ERROR_TYPES: Mapping[str, str] = MappingProxyType(
    {
        error_type: category
        for category, error_types in {
            "fabrication": "entity-fabrication quantity-fabrication date-fabrication "
            "unsupported-eligibility",
            "distortion": "quantity-distortion scope-inflation unit-confusion",
            "logical": "negation-flip conditional-as-absolute multi-hop-contradiction "
            "temporal-state-error",
            "attribution": "attribution-shift inferred-relationship",
            "omission": "unstated-technical unsupported-causal",
        }.items()
        for error_type in error_types.split()
    }
)


@dataclass(slots=True)
class Flag:
    """A finding, with its span in the statement's text."""

    span: Span
    detail: str
    passage: Passage | None = None
    source_span: Span | None = None
    """In the caller's source. The whole passage, if not given."""
    fix: str | None = None
    is_sure: bool = False
    """The fix can be applied without a second look."""
    alternatives: tuple[str, ...] = ()
    rule: str = ""

    @classmethod
    def against(cls, fact: Fact, span: Span, detail: str, fix: str | None, is_sure: bool) -> Flag:
        return cls(span, detail, fact.passage, fact.source_span(), fix, is_sure)


@dataclass(frozen=True)
class Setting:
    """What is the same for every statement of one answer."""

    library: Library
    answer: str
    question: str
    given_words: frozenset[str]
    """From the question and the expected facts."""
    new_share: float
    """How many of the answer's terms no source has."""
    law_resolver: LawResolver | None

    @lazy
    def names_a_scale(self) -> bool:
        return _SCALE.search(f"{self.question} {self.answer}") is not None


@dataclass(slots=True, eq=False)
class Case:
    """One statement under examination. Rules also note here what they confirm or doubt."""

    statement: Statement
    matches: list[Match]
    setting: Setting
    surrounding: list[Statement]
    """The statements just before and after."""
    confirmations: list[Passage] = field(default_factory=list)
    accounted_for: set[str] = field(default_factory=set)
    """Terms that a rule confirmed, though the passage words them differently."""
    in_doubt: bool = False
    risk: float | None = None
    spoken_fields: list[Mention] | None = None
    notes: list[str] = field(default_factory=list)
    _parties: list[Party] | None = None
    library: Library = field(init=False)
    index: SourceIndex = field(init=False)

    def __post_init__(self) -> None:
        self.library, self.index = self.setting.library, self.setting.library.index

    @property
    def parties(self) -> list[Party]:
        """Those of the statement, which several rules ask for."""
        if self._parties is None:
            self._parties = parties_in(self.statement.passage)
        return self._parties

    def with_outcome(self, outcome: Outcome) -> list[Match]:
        matches = self.matches
        return [match for match in matches if match.outcome is outcome] if matches else []


@dataclass(frozen=True, slots=True)
class Example:
    sources: str | tuple[str, ...]
    wrong: str
    right: str
    fix: str | None = None


@dataclass(frozen=True, slots=True)
class Rule:
    code: str
    kind: Kind
    """A "conflict" has a source against it. "invented" is an absent citation."""
    error_type: str
    text: str | None
    """A summary line, then what it catches and what it leaves."""
    examples: tuple[Example, ...]
    check: Callable[[Case], Iterable[Flag]]

    @property
    def summary(self) -> str:
        return cleandoc(self.text or self.code).partition("\n")[0]

    def explain(self) -> str:
        """The rule's page, in Markdown."""
        parts = [f"## `{self.code}`", cleandoc(self.text or "")]
        for example in self.examples:
            sources = (example.sources,) if isinstance(example.sources, str) else example.sources
            rows = [("source", source) for source in sources]
            rows += [("wrong", example.wrong), ("right", example.right)]
            lines = (f"{name + ':':<8}{text}".replace("\n", "\n" + " " * 8) for name, text in rows)
            shown = (line.rstrip() for line in "\n".join(lines).splitlines())
            parts.append("```text\n" + "\n".join(shown) + "\n```")
        return "\n\n".join(parts) + "\n"
