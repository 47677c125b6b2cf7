"""A rise or a fall that the sentence gives no figure for, against the sources' own figures."""

from __future__ import annotations

from collections.abc import Iterator

from .._data import word_set
from .._document.words import listed_terms
from .._evidence.binding import is_baseline
from .._evidence.counterparts import clause_of, is_negated
from .._evidence.operands import is_same_series
from .._evidence.opposites import direction_of, keys_of
from .._passages.passage import Fact, Passage
from .._values.moments import Date
from .._values.quantity import Quantity
from .movement import governing_word, movement
from .restyling import reversed_word
from .rule import Case, Flag

_TRENDS = frozenset({"increas", "decreas"})
_UNSURE = word_set("intending") | {"may", "can", "if", "than", "rate", "margin", "percentage"}
_MOST_HOLDERS, _LONGEST_SUBJECT = 12, 4


def against_the_figures(case: Case) -> Iterator[Flag]:
    statement = case.statement
    ours = statement.passage
    if _TRENDS.isdisjoint(ours.terms) or not _UNSURE.isdisjoint(ours.words) or statement.disclaimed:
        return
    for word in [i for i, term in enumerate(ours.word_terms) if term in _TRENDS][:4]:
        subject = _subject_of(ours, word)
        holders = case.index.holding(subject) if not is_negated(ours, word) else []
        facts = [
            fact
            for passage in (holders if len(holders) <= _MOST_HOLDERS else ())
            for fact in passage.facts[:8]
            if all(fact.weights.get(term, 0) >= 0.8 for term in subject)
        ]
        moves = [(sign, fact) for fact in facts if (sign := _direction(case, fact, facts))]
        said = direction_of(ours.word_terms[word])
        is_said_too = any(ours.word_terms[word] in each.terms for each in holders)
        if moves and not is_said_too and all(sign == -said for sign, _ in moves):
            span = ours.reading.spans[word]
            written = statement.text[slice(*span)]
            detail = f'"{written}" is the wrong way round: the figures go the other way.'
            yield Flag(span, detail, moves[0][1].passage, None, reversed_word(written))


def _subject_of(passage: Passage, word: int) -> frozenset[str]:
    """ "Backlog", of "a fall in backlog" or of "backlog fell"."""
    words, terms, clause = passage.words, passage.reading.free_terms, clause_of(passage, word).words
    is_a_noun = words[word + 1 : word + 2] == ["in"] and not words[word].endswith(
        ("ed", "ose", "ll")
    )
    places = range(word + 2, clause.stop) if is_a_noun else range(word - 1, clause.start - 1, -1)
    run = []
    for i in places:
        if not terms[i] and words[i] != "per":
            break
        run.append(terms[i])
    subject = frozenset(run) - listed_terms("filler") - {""}
    return subject if len(subject) <= _LONGEST_SUBJECT else frozenset()


def _direction(case: Case, fact: Fact, others: list[Fact]) -> int:
    """Which way a figure has moved, by its own words or from the one before it."""
    figure, passage = fact.value, fact.passage
    if not isinstance(figure, Quantity) or is_baseline(fact):
        return 0
    years = [each.year for each in case.statement.reading.values if isinstance(each, Date)]
    if passage.cell:
        is_named = len(years) == 1 and fact.when == (years[0], 0, 0, 0)
        earlier = [each for each in others if each.when[:1] == (years[0] - 1,)] if is_named else []
        before = [each for each in earlier if is_same_series(each, fact)]
    else:
        keys = keys_of(passage.words)
        if (years and fact.when[:1] not in ((), (0,), (years[-1],))) or _is_narrower(case, fact):
            return 0
        if (word := governing_word(passage.reading, figure, keys)) is not None:
            return 0 if is_negated(passage, word) else direction_of(keys[word])
        before = [each for each in passage.facts[:4] if is_baseline(each) and _is_earlier(each)]
    old = before[0].value if len(before) == 1 else None
    if not isinstance(old, Quantity) or old.kind != figure.kind:
        return 0
    change = movement(old, figure, fact)
    return (change > 0) - (change < 0)


def _is_narrower(case: Case, fact: Fact) -> bool:
    """It is of one place or month, which the sentence does not name."""
    passage, said = fact.passage, case.statement.pointer()
    placed = (name for name in passage.names[:12] if passage.words[name.words[0] - 1] == "in")
    narrowing = [passage.word_terms[name.words[0]] for name in placed]
    narrowing += [term for term in fact.own if term.startswith("@month")]
    return any(fact.own.get(term, 0) >= 0.8 and term not in said for term in narrowing)


def _is_earlier(fact: Fact) -> bool:
    return not {"ago", "earlier", "prior", "previous", "last"}.isdisjoint(fact.own)
