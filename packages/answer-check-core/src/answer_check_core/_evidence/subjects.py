"""The subject that opens a plain sentence."""

from __future__ import annotations

from dataclasses import dataclass

from .._document.mapped import Span
from .._document.words import may_be_a_verb
from .._passages.passage import Passage
from .counterparts import terms_in

_AUXILIARIES = frozenset({"is", "are", "was", "were", "has", "have", "had", "will"})
_PRONOUNS = frozenset({"it", "he", "she", "they"})
_ARTICLES = frozenset({"the", "a", "an"})
_LONGEST_SUBJECT = 4


@dataclass(frozen=True, slots=True)
class Subject:
    passage: Passage
    words: range

    @property
    def terms(self) -> frozenset[str]:
        return terms_in(self.passage, self.words)

    @property
    def is_bare(self) -> bool:
        return self.words.start == 0

    def is_of_a_kind_with(self, other: Subject) -> bool:
        """Two bare names, or two things with a word in common, and neither is the other."""
        ours, theirs = self.terms, other.terms
        are_alike = (self.is_bare and other.is_bare) or not ours.isdisjoint(theirs)
        return are_alike and not (ours <= theirs or theirs <= ours)

    @property
    def span(self) -> Span:
        spans = self.passage.reading.spans
        return spans[self.words.start][0], spans[self.words[-1]][1]


def own_subject(passage: Passage) -> Subject | None:
    """The few words before the first verb."""
    words = passage.words
    start = int(bool(words) and words[0] in _ARTICLES)
    for i in range(start + 1, min(len(words) - 1, start + _LONGEST_SUBJECT + 1)):
        if not passage.word_terms[i - 1]:
            break
        if words[i] in _AUXILIARIES or _is_inflected_verb(words[i]):
            return Subject(passage, range(start, i))
    return None


def _is_inflected_verb(word: str) -> bool:
    return word.endswith(("s", "ed")) and may_be_a_verb(word)


def subject_of(passage: Passage) -> Subject | None:
    """A pronoun stands for the subject of the sentence before."""
    for _ in range(3):
        if not passage.previous or _PRONOUNS.isdisjoint(passage.words[:1]):
            break
        passage = passage.previous
    return None if passage.cell else own_subject(passage)
