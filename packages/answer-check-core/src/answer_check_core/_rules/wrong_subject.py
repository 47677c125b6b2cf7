"""What the sources say of one subject is said of its neighbour: "Tom lives in Madrid" for Maria.

The sources must have the same verb for both, and the sentence must add nothing of its own.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from .._evidence.counterparts import terms_in
from .._evidence.passages import Passage
from .._text.words import listed_terms, may_be_a_verb
from .rule import Case, Example, Flag, Rule

_AUXILIARIES = frozenset({"is", "are", "was", "were", "has", "have", "had", "will"})
_PRONOUNS = frozenset({"it", "he", "she", "they"})
_ARTICLES = frozenset({"the", "a", "an"})
_LONGEST_SUBJECT, _LONGEST_SENTENCE, _MOST_HOLDERS = 4, 14, 20


@dataclass(frozen=True, slots=True)
class _Subject:
    passage: Passage
    words: range

    @property
    def terms(self) -> frozenset[str]:
        return terms_in(self.passage, self.words)

    @property
    def is_bare(self) -> bool:
        return self.words.start == 0

    @property
    def span(self) -> tuple[int, int]:
        spans = self.passage.reading.spans
        return spans[self.words.start][0], spans[self.words[-1]][1]


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    ours = statement.passage
    if len(ours.words) > _LONGEST_SENTENCE or ours.may_deny or case.matches or ours.labels:
        return
    if not (subject := _own_subject(ours)) or statement.disclaimed:
        return
    said = ours.terms - subject.terms - listed_terms("filler")
    holders = case.index.holding(said)[:_MOST_HOLDERS] if said else []
    if len(holders) != 1 or not (theirs := _subject_of(holders[0])):
        return
    source, apart = holders[0], subject.terms - theirs.terms
    is_elsewhere = bool(apart) and apart.isdisjoint(source.implied_terms) and said <= source.terms
    if is_elsewhere and _are_peers(case, subject, theirs) and not source.may_deny:
        written, other = (each.passage.text.text[slice(*each.span)] for each in (subject, theirs))
        detail = f'The source says this of "{other}", not "{written}".'
        yield Flag(subject.span, detail, source, None, other)


def _own_subject(passage: Passage) -> _Subject | None:
    """The few words before the first verb."""
    words = passage.words
    start = int(bool(words) and words[0] in _ARTICLES)
    for i in range(start + 1, min(len(words) - 1, start + _LONGEST_SUBJECT + 1)):
        if not passage.word_terms[i - 1]:
            break
        if words[i] in _AUXILIARIES or _is_inflected_verb(words[i]):
            return _Subject(passage, range(start, i))
    return None


def _is_inflected_verb(word: str) -> bool:
    return word.endswith(("s", "ed")) and may_be_a_verb(word)


def _subject_of(passage: Passage) -> _Subject | None:
    """A pronoun stands for the subject of the sentence before."""
    for _ in range(3):
        if not passage.previous or _PRONOUNS.isdisjoint(passage.words[:1]):
            break
        passage = passage.previous
    return None if passage.cell else _own_subject(passage)


def _are_peers(case: Case, ours: _Subject, theirs: _Subject) -> bool:
    """Ours is a subject in its own right, of the same verb, and not another name for theirs."""
    are_of_a_kind = (ours.is_bare and theirs.is_bare) or not ours.terms.isdisjoint(theirs.terms)
    if not are_of_a_kind or theirs.terms <= ours.terms:
        return False
    verb, index = ours.passage.words[ours.words.stop], case.index
    own = [each for each in index.holding(ours.terms)[:_MOST_HOLDERS] if _is_about(each, ours)]
    following = [each for p in own for each in index.passages[p.number + 1 : p.number + 2]]
    own += [each for each in following if _is_about(each, ours)]
    return any(verb in each.words and theirs.terms - each.terms for each in own)


def _is_about(passage: Passage, subject: _Subject) -> bool:
    own = _subject_of(passage)
    return own is not None and subject.terms <= own.terms


RULE = Rule(
    "wrong_subject",
    "conflict",
    "attribution-shift",
    __doc__,
    (
        Example(
            "Maria is the director. She lives in Madrid. Tom is the treasurer. He lives in Leeds.",
            "Tom lives in Madrid.",
            "Maria lives in Madrid.",
            "Maria",
        ),
    ),
    check,
)
