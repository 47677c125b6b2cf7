"""The people and bodies in a sentence, and whether two mentions may be of one party."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import product

from .._document.mapped import Span
from .._document.words import listed_terms, part_of_speech, person_words, synonym_terms, term_set
from .._passages.passage import Passage
from .._read.names import Name
from .counterparts import neighbours
from .duties import party_of
from .index import SourceIndex

ANY_PARTY = "parti"
"""The term of "party", who may be anyone that the sources name."""

_ANOTHER = re.compile(r" (?:and|or) (?![a-z]+(?:ing|ed)\b)")
_DEFINED = re.compile(
    r"(?P<name>(?:[A-Z][\w&.,-]{0,30} ){1,6}(?:(?:plc|ltd|llp|inc)\.? )?)"
    r"\((?:hereinafter )?(?:the )?\"?(?P<role>[A-Z][\w ]{2,30})\"?\)"
)
_ARTICLES = frozenset({"the", "a", "an", "your"})
_LINKS = frozenset({"by", "to", "from", "with", "in", "at", "for", "of", "on"})
_SEPARATING = frozenset({"and", "or", "to", "with"})
_MOST_PARTIES = 12
_MOST_HOLDERS = 20


@dataclass(slots=True)
class Party:
    passage: Passage
    words: list[int]
    terms: frozenset[str]
    is_name: bool
    listed_at: Passage | None = None
    """For a party that is only a label: the passage under it."""

    @classmethod
    def at(cls, passage: Passage, words: list[int], is_name: bool) -> Party:
        terms = frozenset(filter(None, map(passage.word_terms.__getitem__, words)))
        return cls(passage, words, terms, is_name)

    @property
    def span(self) -> Span:
        spans = self.passage.reading.spans
        start, end = spans[self.words[0]][0], spans[self.words[-1]][1]
        return start, end - 2 * self.is_owner

    @property
    def text(self) -> str:
        return self.passage.text.text[slice(*self.span)]

    @property
    def link(self) -> str:
        """The preposition before it, which shows its role."""
        before = self.passage.words[max(0, self.words[0] - 2) : self.words[0]]
        last = next((word for word in reversed(before) if word not in _ARTICLES), "")
        return last if last in _LINKS else ""

    @property
    def slot(self) -> tuple[list[str], list[str]]:
        """The two content terms on each side."""
        before = neighbours(self.passage, self.words[0], 2)[0]
        return before, neighbours(self.passage, self.words[-1], 2)[1]

    @property
    def is_owner(self) -> bool:
        return self.passage.words[self.words[-1]].endswith("'s")

    @property
    def is_listed(self) -> bool:
        text, (start, end) = self.passage.text.text, self.span
        return text.endswith((" and ", " or "), 0, start) or bool(_ANOTHER.match(text, end))


def is_role(passage: Passage, index: int) -> bool:
    word = passage.words[index]
    is_listed = passage.word_terms[index] in listed_terms("parties")
    return (is_listed or word in person_words()) and not word.endswith(("ing", "ed"))


def is_party(passage: Passage, words: list[int]) -> bool:
    if not words:
        return False
    return is_role(passage, words[-1]) or any(words[-1] in name.words for name in passage.names)


def _with_its_opening(passage: Passage, name: Name) -> list[int]:
    """ "Pinwheel Labs" is read as "Labs" where it opens a sentence, since any word might."""
    is_cut = name.words == [1] and not name.distinctive and part_of_speech(passage.words[0]) == "n"
    is_joined = passage.text.text[: name.start].removesuffix(" ").isalpha()
    return [0, 1] if is_cut and is_joined and passage.word_terms[0] else name.words


def parties_in(passage: Passage) -> list[Party]:
    words, terms = passage.words, passage.word_terms
    people, roles = person_words(), listed_terms("parties")
    # A contract's "Tenant" is the answer's "tenant".
    found = [
        Party.at(passage, own, is_name=len(own) > 1 or terms[own[0]] not in roles)
        for own in (_with_its_opening(passage, name) for name in passage.names)
    ]
    if not people.isdisjoint(words) or not roles.isdisjoint(terms):
        named = {i + step for party in found for i in party.words for step in (0, 1)}
        for i, term in enumerate(terms):
            if (
                (term in roles or words[i] in people)
                and i not in named
                and term
                and is_role(passage, i)
            ):
                # "Line manager" and "finance director" are told apart by the noun before.
                has_modifier = i > 1 and words[i - 2] in _ARTICLES and terms[i - 1]
                is_compound = has_modifier and part_of_speech(words[i - 1]) in "nv"
                found.append(Party.at(passage, [i - 1, i] if is_compound else [i], is_name=False))
    found.sort(key=lambda party: party.words[0])
    return [party for party in found if party.terms][:_MOST_PARTIES]


def bears_duties(index: SourceIndex, terms: frozenset[str]) -> bool:
    holders = index.holding(terms)[:_MOST_HOLDERS]
    return any(party_of(each, duty) == terms for each in holders for duty in each.obligations)


def are_distinct(index: SourceIndex, ours: Party, theirs: frozenset[str]) -> bool:
    """One party may go by two names, so the sources must know ours as a party of its own."""
    words = ours.passage.words[ours.words[0] : ours.words[-1] + 1]
    if ANY_PARTY in ours.terms ^ theirs or (len(words) > 1 and not index.has_phrase(words)):
        return False
    holders = index.holding(ours.terms)[:_MOST_HOLDERS]
    return bears_duties(index, ours.terms) or any(theirs <= each.terms for each in holders)


def may_be_one(index: SourceIndex, ours: Party, theirs: Party) -> bool:
    """A synonym, acronym, plural or demonym of the other, or a description of anyone."""
    name, other = ours.text, theirs.text
    if ANY_PARTY in ours.terms ^ theirs.terms or name[:4] == other[:4]:
        return True
    if not ours.is_name:
        if not theirs.terms.isdisjoint(synonym_terms(ours.passage.words[ours.words[-1]])):
            return True
        is_loose = len(ours.words) == 1 and ours.terms.isdisjoint(listed_terms("parties"))
        if is_loose and not bears_duties(index, ours.terms):
            return True
    is_short_form = any(each.removesuffix("s").isupper() for each in (name, other))
    singular = name.lower().removesuffix("s")
    is_plural = any(word.startswith(singular) for word in theirs.passage.words)
    return is_plural or (is_short_form and name[0] == other[0])


def stand_together(index: SourceIndex, ours: Party, theirs: Party) -> bool:
    """Two names side by side, as in "President Obama", are taken to be one party's."""
    both = ours.terms | theirs.terms
    if theirs.terms <= defined_role(index, ours) or ours.terms <= defined_role(index, theirs):
        return True
    if len(both) == 2 and both <= listed_terms("parties"):
        return False
    texts = [(each.words, each.word_terms) for each in index.holding(both)[:8]]
    texts += [(each.words, each.terms) for each in index.captions if both.issubset(each.terms)]
    for words, terms in texts:
        here, there = (
            [i for i, term in enumerate(terms) if term in party.terms][:4]
            for party in (ours, theirs)
        )
        for first, last in map(sorted, product(here, there)):
            between = words[first + 1 : last]
            has_verb = any(part_of_speech(word) == "v" and word != "is" for word in between)
            if len(between) < 3 and not has_verb and _SEPARATING.isdisjoint(between):
                return True
    return False


def defined_role(index: SourceIndex, party: Party) -> frozenset[str]:
    """The terms of what a contract calls it, as in 'Acme Foods plc (the "Customer")'."""
    holders = (each for each in index.holding(party.terms)[:8] if "(" in each.text.text)
    definitions = (each for passage in holders for each in _DEFINED.finditer(passage.text.text))
    own = (each["role"] for each in definitions if party.terms <= term_set(each["name"]))
    return term_set(next(own, ""))


def are_alike(index: SourceIndex, ours: Party, theirs: Party) -> bool:
    """A name and a description may be of one party, unless the name is known by another."""
    return ours.is_name == theirs.is_name or bool(defined_role(index, ours))
