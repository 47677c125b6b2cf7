"""Pairs an obligation in the answer with those that the sources lay on the same action."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter

from .._data import word_groups
from .._document.words import listed_terms, synonym_terms, term_set, terms_named
from .._passages.passage import Passage
from .._read.clauses import Obligation
from .statements import Statement

_DELIVERING = term_set("give send serve issue")
_ALIKE = [terms_named(group) for group in word_groups("like_actions")]
_REACH = 22
_MOST_IN_A_SENTENCE = 16


@dataclass(slots=True)
class Duty:
    passage: Passage
    obligation: Obligation
    shared: int
    """How many words about the action it has in common with the answer's."""
    share: float

    @property
    def party(self) -> frozenset[str]:
        return party_of(self.passage, self.obligation)


def party_of(passage: Passage, obligation: Obligation) -> frozenset[str]:
    return frozenset(passage.reading.terms[i] for i in obligation.subject)


def like_duties(statement: Statement, ours: Obligation) -> list[Duty]:
    """The best-matching obligations on the same action, whoever bears them."""
    reading = statement.reading
    action = reading.terms[ours.action] or reading.words[ours.action]
    rest = _scope(statement.passage, ours) - {action}
    found = []
    for actions in _wordings(action, reading.words[ours.action :][:8]):
        for passage in statement.nearest:
            if passage.terms.isdisjoint(actions) and action != "have":
                continue
            for theirs in passage.obligations[:_MOST_IN_A_SENTENCE]:
                if (passage.reading.terms[theirs.action] or "have") in actions:
                    near = len(rest & _scope(passage, theirs))
                    held = len(rest & passage.all_terms)
                    found.append(
                        Duty(passage, theirs, near + held, held / len(rest) if rest else 1.0)
                    )
        if found:
            break
    best = max((duty.shared for duty in found), default=0)
    close = [duty for duty in found if duty.shared >= best - 1]
    return sorted(close, key=lambda duty: (-duty.shared, duty.passage.text.text))


def _wordings(action: str, words: list[str]) -> Iterator[frozenset[str]]:
    """The action's own term, and then the other terms for it. `words` start at its verb."""
    yield frozenset({action})
    alike = [each for each in _ALIKE if action in each]
    if action in _DELIVERING and "notice" in words:
        alike.append(_DELIVERING)
    yield synonym_terms(words[0]).union(*alike)


def _scope(passage: Passage, obligation: Obligation) -> frozenset[str]:
    """The words of the action, up to the next obligation; and of a passive's subject."""
    following = bisect_right(passage.obligations, obligation.span, key=attrgetter("span"))
    later = passage.obligations[following : following + 1]
    end = passage.reading.word_at(later[0].span[0]) if later else obligation.action + _REACH
    terms = set(passage.reading.terms[obligation.action : end])
    if obligation.passive:
        terms |= party_of(passage, obligation)
    return frozenset(terms) - {""} - listed_terms("weak")
