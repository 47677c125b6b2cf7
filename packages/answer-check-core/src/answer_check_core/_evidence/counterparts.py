"""Pairs the answer's prose with the source sentences that say nearly the same."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass

from .._data import word_set
from .._document.words import listed_terms, synonym_terms
from .._passages.passage import Passage
from .._read.clauses import Clause
from .statements import Statement

IMPLIED_NEGATIONS = word_set("implied_negations")


@dataclass(slots=True)
class Counterpart:
    passage: Passage
    share: float
    """How much of the compared words it holds."""
    shared: int


def counterparts(statement: Statement, terms: frozenset[str]) -> list[Counterpart]:
    """The nearest passages, by how many of `terms` they or their setting hold."""
    ranked = [
        (-len(terms & passage.implied_terms), len(passage.terms), passage.text.text, position)
        for position, passage in enumerate(statement.nearest)
        if not terms.isdisjoint(passage.terms)
    ]
    return [
        Counterpart(statement.nearest[n], -rank / len(terms), -rank)
        for rank, _, _, n in sorted(ranked)
    ]


def closest(found: list[Counterpart]) -> list[Passage]:
    """The best of them, with any that tie with it."""
    return [each.passage for each in found if each.shared == found[0].shared]


def terms_in(passage: Passage, words: range) -> frozenset[str]:
    return frozenset(passage.word_terms[words.start : words.stop]) - {""}


def clause_terms(passage: Passage, clause: Clause) -> frozenset[str]:
    return terms_in(passage, clause.words)


def clause_of(passage: Passage, word: int) -> Clause:
    return next(clause for clause in passage.clauses if word in clause.words)


def is_negated(passage: Passage, word: int) -> bool:
    return passage.has_negation and any(
        negation < word for negation in clause_of(passage, word).negations
    )


def neighbours(passage: Passage, word: int, reach: int) -> tuple[list[str], list[str]]:
    """The content terms before a word and after it, nearest first."""
    terms = passage.word_terms
    before = [term for term in reversed(terms[max(0, word - 3 * reach) : word]) if term]
    after = [term for term in terms[word + 1 : word + 1 + 3 * reach] if term]
    return before[:reach], after[:reach]


def new_terms(statement: Statement, known: Set[str]) -> set[str]:
    """The statement's terms that `known` has in no form."""
    missing = [term for term in statement.topic - listed_terms("filler") if term not in known]
    if not missing:
        return set()
    reading = statement.reading
    words = dict(zip(reading.terms, reading.words, strict=True))
    return {term for term in missing if known.isdisjoint(synonym_terms(words[term]))}


def unsourced_terms(statement: Statement) -> set[str]:
    """The statement's terms that no source has in any form, and the question lacks too."""
    return new_terms(statement, statement.index.postings.keys()) - statement.asked.keys()
