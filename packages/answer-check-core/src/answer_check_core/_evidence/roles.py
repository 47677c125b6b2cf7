"""The part that each party plays in a sentence, as the words on either side of it show."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from .._document.words import listed_terms
from .._read.names import is_ordinary
from .counterparts import clause_of
from .parties import Party, is_role

_REACH = 5
_LINKS = frozenset({"against", "than", "over", "into", "about"})


@dataclass(frozen=True, slots=True)
class Role:
    party: Party
    link: str
    before: frozenset[str]
    after: frozenset[str]


def roles_of(parties: list[Party]) -> list[Role]:
    """Of one sentence's parties. Those only listed together, or that act alike, have none."""
    if not parties:
        return []
    passage = parties[0].passage
    # In "the oat-milk maker Havrelund", the description and the name are one party.
    named = {party.words[0] for party in parties if party.is_name}
    parties = [party for party in parties if party.is_name or party.words[-1] + 1 not in named]
    listed = _coordinated(parties)
    terms, roles = passage.reading.free_terms, []
    for position, party in enumerate(parties):
        first, last = party.words[0], party.words[-1]
        last += party.is_name and last + 1 < len(terms) and is_role(passage, last + 1)
        start = clause_of(passage, first).words.start
        if position:
            start = max(start, parties[position - 1].words[-1] + 1)
        end = parties[position + 1].words[0] if position + 1 < len(parties) else len(terms)
        end = min(end, clause_of(passage, min(last + 1, len(terms) - 1)).words.stop)
        before = [term for term in terms[start:first] if term][-_REACH:]
        after = [term for term in terms[last + 1 : end] if term][:_REACH]
        link = party.link or next((w for w in passage.words[start:first][-2:] if w in _LINKS), "")
        is_mutual = link == "with" or not listed_terms("mutual").isdisjoint(before + after)
        is_a_label = party.is_name and len(party.words) == 1 and is_ordinary(passage.words[first])
        if not (is_mutual or is_a_label or first in listed):
            weak = listed_terms("weak")
            roles.append(Role(party, link, frozenset(before) - weak, frozenset(after) - weak))
    return roles


def _coordinated(parties: list[Party]) -> set[int]:
    """The first word of each party that "and" or "or" joins to another."""
    found: set[int] = set()
    for first, second in pairwise(parties):
        between = first.passage.words[first.words[-1] + 1 : second.words[0]]
        if between in (["and"], ["or"], ["and", "the"], ["or", "the"]):
            found |= {first.words[0], second.words[0]}
    return found
