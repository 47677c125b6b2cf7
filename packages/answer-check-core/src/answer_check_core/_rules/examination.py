"""Runs the rules over every statement of an answer."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from .._evidence.ledger import Ledger
from .._evidence.library import Library
from .._evidence.outline import Outline, Piece
from .._evidence.passages import Passage
from .._evidence.statements import read_statements
from .._readers.reading import read
from .._text.blocks import read_document
from .._text.cleaning import clean_characters
from .._text.mapped import Mapped
from .._text.words import listed_terms
from . import high_risk
from .law_lookup import LawResolver
from .registry import RULES
from .rule import Case, Flag, Setting
from .support import supporting_passages

_SHORT_ANSWER = 12


@dataclass(frozen=True, slots=True)
class Options:
    question: str = ""
    given: Sequence[str] = ()
    """Expected facts and allowed numbers."""
    strict: bool = False
    disabled: frozenset[str] = frozenset()
    law_resolver: LawResolver | None = None


@dataclass(slots=True)
class Verdict:
    case: Case
    flags: list[Flag]
    support: list[Passage] | None


def examine(
    answer: str, library: Library, options: Options, only_at: Sequence[int] = ()
) -> list[tuple[Piece, list[Verdict]]]:
    """The verdicts of each sentence or table row, or of those at the given sorted offsets."""
    index = library.index
    question = Outline(read_document(options.question, is_answer=True), -1, is_answer=True)
    asked = [passage for piece in question.pieces() for passage in piece.passages]
    given = [read(clean_characters(Mapped(text)).text) for text in options.given]
    groups = list(read_statements(answer, asked, index))
    statements = [statement for group in groups for statement in group]
    groups, needed = _narrowed(groups, only_at) if only_at else (groups, statements)
    matches = Ledger(asked, [value for each in given for value in each.values]).settle(needed)
    topic = frozenset().union(*(statement.topic for statement in statements)) - listed_terms(
        "filler"
    )
    setting = Setting(
        library,
        answer,
        options.question,
        frozenset().union(*(each.words for each in asked), *(each.words for each in given)),
        len(topic - index.postings.keys()) / (len(topic) or 1),
        options.law_resolver,
    )
    places = {statement: i for i, statement in enumerate(statements)}
    examined = []
    for group in groups:
        verdicts = []
        for statement in group:
            i = places[statement]
            surrounding = statements[max(0, i - 1) : i] + statements[i + 1 : i + 3]
            case = Case(statement, matches[statement], setting, surrounding)
            verdicts.append(_decide(case, options))
        examined.append((group[0].piece, verdicts))
    return examined


def _narrowed(
    groups: list[list[Statement]], offsets: Sequence[int]
) -> tuple[list[list[Statement]], list[Statement]]:
    """The sentences at the offsets, and those with what their figures may be worked out from."""
    spans = [group[0].piece.text.origin() for group in groups]
    chosen = {
        i
        for i, (start, end) in enumerate(spans)
        if bisect_left(offsets, start) < bisect_right(offsets, end)
    }
    is_long = len(groups) > _SHORT_ANSWER
    needed = [
        group
        for i, group in enumerate(groups)
        if not is_long or i in chosen or i + 1 in chosen or "=" in group[0].text
    ]
    return [groups[i] for i in sorted(chosen)], [
        statement for group in needed for statement in group
    ]


def _decide(case: Case, options: Options) -> Verdict:
    if not case.statement.reading.words or not case.statement.is_readable:
        return Verdict(case, [], None)
    flags: list[Flag] = []
    for rule in RULES.values():
        if rule is high_risk.RULE:
            continue
        for flag in rule.check(case):
            flag.rule = flag.rule or rule.code
            case.in_doubt = True
            if flag.rule not in options.disabled and not any(
                _overlap(flag, other) for other in flags
            ):
                flags.append(flag)
    support = None if flags else supporting_passages(case)
    if (
        options.strict
        and not flags
        and support is None
        and high_risk.RULE.code not in options.disabled
    ):
        for flag in high_risk.check(case):
            flag.rule = high_risk.RULE.code
            flags.append(flag)
    return Verdict(case, sorted(flags, key=lambda flag: flag.span), support)


def _overlap(one: Flag, other: Flag) -> bool:
    return one.span[0] < other.span[1] and other.span[0] < one.span[1]
