"""Where a sentence says that something is required, or that it is not."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import islice

from .._document.mapped import Span
from .._document.words import listed_terms, term_set
from .._passages.passage import Passage
from .counterparts import clause_of, clause_terms, is_negated, terms_in

_REQUIRED = "required|mandatory|compulsory|obligatory|needed"
_FREE = "optional|voluntary|recommended"
_ADJECTIVE = re.compile(
    rf"\b(?:is|are)(?:n't| not)?(?: also| still| now| \w+ly| only)? (?:recommended but )?"
    rf"(?:(?P<required>{_REQUIRED})|{_FREE})\b(?! (?:to (?!start|begin)|by|that)\b)"
    rf"|\bno(?: [a-z]+){{1,3}}? (?P<waived>required|needed)\b",
    re.IGNORECASE,
)
_NEEDS = re.compile(r"(?<!if you )\b(?:need|require)s?(?= an? )", re.IGNORECASE)
_MOST_IN_A_SENTENCE = 8
_WORDS = frozenset(f"{_REQUIRED}|{_FREE}".split("|"))
_OWN_TERMS = term_set(" ".join(_WORDS))


@dataclass(frozen=True, slots=True)
class Necessity:
    passage: Passage
    span: Span
    is_required: bool
    thing: frozenset[str]
    """The terms of what is, or is not, required."""
    setting: frozenset[str]
    """With those of the rest of its clause."""


def speaks_of_need(passage: Passage) -> bool:
    return not _WORDS.isdisjoint(passage.words)


def necessities(passage: Passage) -> list[Necessity]:
    found = []
    idle = listed_terms("filler") | _OWN_TERMS
    adjectives = _ADJECTIVE.finditer(passage.text.text) if speaks_of_need(passage) else ()
    for said in islice(adjectives, _MOST_IN_A_SENTENCE):
        first, end = map(passage.reading.word_at, said.span())
        clause = clause_of(passage, first)
        start = first if said["waived"] else clause.words.start
        thing = terms_in(passage, range(start, end)) - idle
        setting = thing | clause_terms(passage, clause_of(passage, end - 1)) - idle
        is_denied = is_negated(passage, end - 1)
        if thing and (said["required"] or said["waived"] or not is_denied):
            is_required = bool(said["required"]) and not is_denied
            found.append(Necessity(passage, said.span(), is_required, thing, setting))
    for said in islice(_NEEDS.finditer(passage.text.text), _MOST_IN_A_SENTENCE):
        verb = passage.reading.word_at(said.start())
        terms = terms_in(passage, range(verb, clause_of(passage, verb).words.stop)) - idle
        if terms and not is_negated(passage, verb):
            found.append(Necessity(passage, said.span(), True, terms, terms))
    for duty in passage.obligations[:_MOST_IN_A_SENTENCE]:
        if duty.force == "must":
            terms = clause_terms(passage, clause_of(passage, duty.action)) - idle
            found.append(Necessity(passage, duty.span, True, terms, terms))
    return found
