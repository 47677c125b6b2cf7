"""Something that a source only plans or expects is reported as done.

The answer says "opened" or "has opened" where the closest passage says "expects to open" or "will
open", and no passage has it in the past.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from .._data import word_set
from .._document.words import part_of_speech
from .._evidence.counterparts import clause_of, counterparts, is_negated
from .._passages.passage import Passage
from .rule import Case, Example, Flag, Rule

_INTENDING = word_set("intending")
_PERFECT = frozenset({"has", "have", "we've", "they've"})
_BETWEEN = frozenset({"been", "already", "now", "since", "just", "successfully"})
_STILL_AHEAD = frozenset({"planned", "expected", "scheduled", "pending", "proposed", "due"})


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    ours = statement.passage
    if not _INTENDING.isdisjoint(ours.words) or len(statement.topic) < 2:
        return
    if all(_INTENDING.isdisjoint(p.words) and "be" not in p.words for p in statement.nearest):
        return
    for start, verb in _done(ours):
        term = ours.reading.terms[verb]
        if (
            not term
            or part_of_speech(ours.words[verb]) != "v"
            or ours.words[verb] == term
            or is_negated(ours, verb)
        ):
            continue
        found = [
            each for each in counterparts(statement, statement.topic) if term in each.passage.terms
        ]
        if (
            found
            and found[0].share >= 0.6
            and (start < verb or not _was_only_once_ahead(found[0].passage))
            and all(_is_ahead(each.passage, term) for each in found if each.shared > 1)
        ):
            span = (ours.reading.spans[start][0], ours.reading.spans[verb][1])
            yield Flag(span, "The source has this as still to come.", found[0].passage)
            return


def _done(passage: Passage) -> Iterator[tuple[int, int]]:
    """The first word and the verb of each "has opened", and of an "opened" after the subject."""
    words = passage.words
    for start in (i for i, word in enumerate(words[:-1]) if word in _PERFECT):
        yield (
            start,
            next((i for i in range(start + 1, len(words)) if words[i] not in _BETWEEN), start),
        )
    verb = next((i for i, word in enumerate(words[:4]) if i and word.endswith("ed")), 0)
    if verb and passage.word_terms[verb - 1] and _PERFECT.isdisjoint(words):
        yield verb, verb


def _was_only_once_ahead(source: Passage) -> bool:
    """What somebody "planned to" do may have been done since."""
    past = (pair for pair in pairwise(source.words) if pair[1] in _INTENDING)
    return any(word.endswith(("ed", "ould")) and lead not in ("is", "are") for lead, word in past)


def _is_ahead(source: Passage, term: str) -> bool:
    words = source.words
    for i in (i for i, each in enumerate(source.reading.terms) if each == term):
        clause = clause_of(source, i).words
        before, after = words[max(clause.start, i - 4) : i], words[i : clause.stop]
        is_infinitive = before[-1:] in (["to"], ["be"], ["will"]) or before[-2:-1] == ["will"]
        is_intended = not _INTENDING.isdisjoint(before) or before[-3:] in (
            ["is", "to", "be"],
            ["are", "to", "be"],
        )
        is_said_later = after[-2:-1] in (["is"], ["are"]) and after[-1] in _STILL_AHEAD
        is_intended = is_intended and before[-2:] != ["like", "to"]
        if not (is_infinitive and is_intended) and not is_said_later:
            return False
    return True


RULE = Rule(
    "not_yet_happened",
    "conflict",
    "temporal-state-error",
    __doc__,
    (
        Example(
            "The firm expects to open a plant in Leeds.",
            "The firm has opened a plant in Leeds.",
            "The firm plans to open a plant in Leeds.",
        ),
    ),
    check,
)
