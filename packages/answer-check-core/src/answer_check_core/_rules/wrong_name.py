"""A name from the sources is put where they have another.

The passage that the sentence restates has another full name beside the same word, and nothing
else in the sources says as much of the first.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._document.words import listed_terms
from .._evidence.counterparts import counterparts
from .._evidence.parties import Party, is_party, may_be_one, stand_together
from .._passages.passage import PRONOUNS, Passage
from .rule import Case, Example, Flag, Rule

_MOST_HOLDERS = 20


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    if not statement.nearest or statement.disclaimed:
        return
    known = case.index.postings.keys()
    for ours in _full_names(statement.passage)[:4]:
        source = _restated(case, ours) if ours.terms <= known else None
        if source and (theirs := _in_its_place(case, ours, source)):
            detail = f'The source says this of "{theirs.text}", not "{ours.text}".'
            yield Flag(ours.span, detail, source, source.text.origin(*theirs.span), theirs.text)
            return


def _full_names(passage: Passage) -> list[Party]:
    """Single capitalised words are too often a label, a brand or an adjective."""
    names = (name for name in passage.names[:12] if name.distinctive and len(name.words) > 1)
    return [Party.at(passage, name.words, is_name=True) for name in names]


def _restated(case: Case, ours: Party) -> Passage | None:
    """The passage with the rest of the sentence, if no other says as much of the party."""
    statement = case.statement
    rest = statement.passage.terms - listed_terms("filler") - ours.terms
    found = counterparts(statement, rest) if len(rest) > 1 else []
    if not found or found[0].share < 0.6 or found[0].shared < 2 or found[0].passage.cell:
        return None
    source = found[0].passage
    if not PRONOUNS.isdisjoint(source.words[:2]):
        return None
    holders = (each for term in ours.terms for each in case.index.holding([term])[:_MOST_HOLDERS])
    others = (each for each in holders if each is not source)
    has_own = (each for each in others if each.cell or not ours.terms.isdisjoint(each.terms))
    if any(len(rest & each.all_terms) * 2 > found[0].shared for each in has_own):
        return None
    return source


def _in_its_place(case: Case, ours: Party, source: Passage) -> Party | None:
    alike = [
        theirs
        for theirs in _full_names(source)
        if theirs.link == ours.link and theirs.terms.isdisjoint(ours.passage.terms)
        if _have_a_neighbour_in_common(ours, theirs) and not _is_one_of_several(theirs)
    ]
    if not ours.terms.isdisjoint(source.terms):
        # It is there too, so only the very next word can show that it has another part.
        own = [each for each in _full_names(source) if each.terms & ours.terms]
        if not own or any(_have_a_neighbour_in_common(ours, each) for each in own):
            return None
        side = 0 if ours.link else 1
        alike = [each for each in alike if each.slot[side][:1] == ours.slot[side][:1] != []]
    # One place may lie inside another.
    if len(alike) != 1 or ours.link in ("in", "at"):
        return None
    is_same = may_be_one(case.index, ours, alike[0]) or stand_together(case.index, ours, alike[0])
    return None if is_same else alike[0]


def _have_a_neighbour_in_common(ours: Party, theirs: Party) -> bool:
    (before, after), (their_before, their_after) = ours.slot, theirs.slot
    if ours.link == theirs.link == "by" and before and before[0] in their_before:
        return True  # "Founded by" and "founded in 2016 by".
    return before[:1] == their_before[:1] != [] or not set(after).isdisjoint(their_after)


def _is_one_of_several(party: Party) -> bool:
    """In "Ann Lee found it and Tom Ray fixed it", the "and" opens a clause and lists no one."""
    source, first = party.passage, party.words[0]
    following = "".join(source.words[party.words[-1] + 1 :][:1])
    opens_a_clause = first > 3 and following.endswith("ed") and not is_party(source, [first - 2])
    return party.is_listed and not opens_a_clause


RULE = Rule(
    "wrong_name",
    "conflict",
    "attribution-shift",
    __doc__,
    (
        Example(
            "Ilse Varn backed the tram. Opposition leader Tomas Renk said buses would cost less.",
            "Opposition leader Ilse Varn argued that buses are the lower cost.",
            "Opposition leader Tomas Renk argued that buses are the lower cost.",
            "Tomas Renk",
        ),
    ),
    check,
)
