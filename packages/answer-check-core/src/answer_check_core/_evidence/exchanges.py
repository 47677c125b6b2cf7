"""Finds two words that have changed places around a third: "B paid A" for "A paid B"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from .._document.words import listed_terms, may_be_a_verb
from .._passages.passage import Passage
from .counterparts import clause_of

_ARTICLES = frozenset({"the", "a", "an", "your", "our", "its"})
_HELPING = frozenset({"has", "have", "had", "will", "also", "then"})
_BEING = frozenset({"is", "are", "was", "were", "been"})
_MOST_WORDS = 80


@dataclass(frozen=True, slots=True)
class Act:
    """One thing acts on another, or moves to it."""

    first: int
    second: int
    terms: tuple[str, str, str]
    """Of the doer, the deed and the one it is done to, whatever their order."""


def exchanged(ours: Passage, source: Passage) -> Act | None:
    """An act in `ours` that the source has only the other way round."""
    if source.cell or not _may_differ_in_order(ours, source):
        return None
    own = [act for act in _acts(ours) if {act.terms[0], act.terms[2]} <= source.terms]
    theirs = {act.terms for act in _acts(source)} if own else set()
    return next((a for a in own if a.terms[::-1] in theirs and a.terms not in theirs), None)


def _may_differ_in_order(ours: Passage, source: Passage) -> bool:
    """A quick test before any verb is looked up."""
    said, stated = (list(filter(None, each.word_terms)) for each in (ours, source))
    if "from" in ours.words and "from" in source.words:
        return True
    theirs = set(zip(stated[2:], stated[1:], stated, strict=False))
    if ("by" in ours.words) != ("by" in source.words):
        theirs.update(zip(stated, stated[1:], stated[2:], strict=False))
    return not theirs.isdisjoint(zip(said, said[1:], said[2:], strict=False))


def _acts(passage: Passage) -> Iterator[Act]:
    words, terms = passage.words[:_MOST_WORDS], passage.word_terms
    places = [i for i, word in enumerate(words) if word not in _ARTICLES | _HELPING]
    for n, i in enumerate(places[1:-1], 1):
        before, after = places[max(0, n - 2) : n], places[n + 1 : n + 3]
        first, second = before[-1], after[0]
        if words[i] == "to" and words[before[0]] == "from":
            deed = "to"
        elif terms[i] and terms[i] not in listed_terms("mutual") and may_be_a_verb(words[i]):
            deed = terms[i]
        else:
            continue
        is_passive = words[first] in _BEING and words[second] == "by"
        if is_passive:
            first = before[0]
        if is_passive or words[second] == "to":
            second = after[-1]
        doer, done_to = (
            (terms[second], terms[first]) if is_passive else (terms[first], terms[second])
        )
        if doer and done_to and doer != done_to and second in clause_of(passage, first).words:
            yield Act(first, second, (doer, deed, done_to))
