"""Runs the rules over every statement of an answer."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from .._document.cleaning import clean_characters
from .._document.mapped import Mapped
from .._document.words import listed_terms
from .._evidence.effort import Effort
from .._evidence.ledger import Ledger
from .._evidence.library import Library
from .._evidence.matches import FAULTS
from .._evidence.statements import read_pieces, read_statements
from .._passages.outline import Piece
from .._passages.passage import Passage
from .._read.reading import read
from . import high_risk
from .law_lookup import LawResolver
from .registry import RULES
from .rule import Case, Flag, Rule, Setting
from .support import supporting_passages

_SHORT_ANSWER = 30
# Most sentences give most rules nothing to look at, and those rules are then not called.
_NEEDS = {
    "faults": ("wrong_value", "wrong_binding", "wrong_arithmetic"),
    "values": (
        "value_absent",
        "wrong_unit",
        "wrong_period",
        "wrong_start",
        "wrong_growth",
        "wrong_stage",
        "qualifier_dropped",
        "limit_misjudged",
    ),
    "obligations": ("obligation_shift", "obligation_absent"),
    "references": (
        *("invented_law", "wrong_section", "citation_absent", "wrong_marker", "identifier_absent"),
    ),
    "cells": ("field_contradicted", "field_unknown"),
}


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

    @property
    def is_partial(self) -> bool:
        return any(match.is_untested for match in self.case.matches)


def examine(
    answer: str, library: Library, options: Options, effort: Effort, only_at: Sequence[int] = ()
) -> list[tuple[Piece, list[Verdict]]]:
    """The verdicts of each sentence or table row, or of those at the given sorted offsets."""
    asked = [passage for piece in read_pieces(options.question) for passage in piece.passages]
    given = [read(clean_characters(Mapped(text)).text) for text in options.given]
    pieces = read_pieces(answer)
    wanted, pieces = _narrowed(pieces, only_at) if only_at else (pieces, pieces)
    groups = list(read_statements(pieces, asked, library.index))
    statements = [statement for group in groups for statement in group]
    allowed = [value for each in given for value in each.values]
    matches = Ledger(asked, allowed, effort).settle(statements)
    topic = frozenset().union(*[statement.topic for statement in statements]) - listed_terms(
        "filler"
    )
    setting = Setting(
        library,
        answer,
        options.question,
        frozenset().union(*(each.words for each in asked), *(each.words for each in given)),
        len(topic.difference(library.index.postings)) / (len(topic) or 1),
        options.law_resolver,
    )
    verdicts: dict[int, list[Verdict]] = {id(piece): [] for piece in wanted}
    for i, statement in enumerate(statements):
        if id(statement.piece) in verdicts:
            surrounding = statements[max(0, i - 1) : i] + statements[i + 1 : i + 3]
            case = Case(statement, matches[statement], setting, surrounding)
            verdicts[id(statement.piece)].append(_decide(case, options))
    return [(piece, verdicts[id(piece)]) for piece in wanted]


def _narrowed(pieces: list[Piece], offsets: Sequence[int]) -> tuple[list[Piece], list[Piece]]:
    """The sentences at the offsets; and those again, with the ones that give them context."""
    spans = (piece.text.origin() for piece in pieces)
    chosen = {
        i
        for i, (start, end) in enumerate(spans)
        if bisect_left(offsets, start) < bisect_right(offsets, end)
    }
    context = [
        piece
        for i, piece in enumerate(pieces)
        if len(pieces) <= _SHORT_ANSWER or i in chosen or i + 1 in chosen or "=" in piece.text.text
    ]
    return [pieces[i] for i in sorted(chosen)], context


def _decide(case: Case, options: Options) -> Verdict:
    if not case.statement.reading.words or not case.statement.is_readable:
        return Verdict(case, [], None)
    flags: list[Flag] = []
    for rule in _rules_for(case):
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


def _rules_for(case: Case) -> list[Rule]:
    reading = case.statement.reading
    return _rules_given(
        faults=any(match.outcome in FAULTS for match in case.matches),
        values=bool(case.matches),
        obligations=bool(case.statement.passage.obligations),
        references=any((reading.exacts, reading.provisions, reading.instruments, reading.markers)),
        cells=case.index.has_cells,
    )


@cache
def _rules_given(**present: bool) -> list[Rule]:
    idle = {code for need, codes in _NEEDS.items() if not present[need] for code in codes}
    return [rule for rule in RULES.values() if rule.code not in idle and rule is not high_risk.RULE]


def _overlap(one: Flag, other: Flag) -> bool:
    return one.span[0] < other.span[1] and other.span[0] < one.span[1]
