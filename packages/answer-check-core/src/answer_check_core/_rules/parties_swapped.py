"""Two parties have changed places: the buyer with the firm bought, or each has the other's part.

Each is given the words that the sources put beside the other. Acts that go both ways, such as
meeting, are left alone.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product

from .._document.words import listed_terms
from .._evidence.exchanges import exchanged
from .._evidence.parties import Party, is_role, parties_in
from .._evidence.roles import Role, roles_of
from .._passages.passage import Passage
from .rule import Case, Example, Flag, Rule


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    if len(statement.terms) < 3 or not statement.nearest or statement.disclaimed:
        return
    if flag := _word_for_word(case):
        yield flag
        return
    if not any(len(statement.terms & passage.terms) > 1 for passage in statement.nearest[:4]):
        return
    known = case.index.postings.keys()
    parties = case.parties
    if sum(party.terms <= known for party in parties) < 2:
        return
    for one, other in combinations(roles_of(parties)[:5], 2):
        if one.party.terms & other.party.terms or not (parts := _parts(one, other)):
            continue
        theirs = [
            role
            for passage in statement.nearest[:4]
            if _may_have_either(passage, one, other, parts)
            for role in roles_of(parties_in(passage))
        ]
        own, others = _of(one.party, theirs), _of(other.party, theirs)
        if own and others and (source := _swapped_in(one, other, own, others)):
            first, second = one.party, other.party
            detail = f'The source has "{first.text}" and "{second.text}" the other way round.'
            fix = second.text + statement.text[first.span[1] : second.span[0]] + first.text
            is_alike = first.is_name == second.is_name
            span = (first.span[0], second.span[1])
            yield Flag(span, detail, source.party.passage, None, fix if is_alike else None)
            return


def _word_for_word(case: Case) -> Flag | None:
    """Even names that are dictionary words show a swap, where the rest is the source's wording."""
    statement = case.statement
    ours, (source, *others) = statement.passage, statement.nearest[:3]
    if not (act := exchanged(ours, source)) or ours.may_deny or source.may_deny:
        return None
    spans, text = ours.reading.spans, statement.text
    first, second = (text[slice(*spans[i])] for i in (act.first, act.second))
    are_parties = second[0].isupper() or act.terms[1] == "to" or is_role(ours, act.second)
    if not are_parties or any(set(act.terms) - {"to"} <= each.terms for each in others):
        return None
    (start, left), (right, end) = spans[act.first], spans[act.second]
    is_alike = first[0].isupper() == second[0].isupper()
    fix = second + text[left:right] + first if is_alike else None
    detail = f'The source has "{first}" and "{second}" the other way round.'
    return Flag((start, end), detail, source, None, fix)


def _parts(one: Role, other: Role) -> frozenset[str]:
    """The words that say what the two do, if they stand so that they could be exchanged."""
    if one.link == other.link == "by":
        return one.before | other.before
    if one.link or one.party.is_owner or not one.after - listed_terms("either_voice"):
        return frozenset()
    return one.after & other.before if other.before else one.after | other.after


def _may_have_either(source: Passage, one: Role, other: Role, parts: frozenset[str]) -> bool:
    """A quick test before any of its parties are read."""
    named = [not source.terms.isdisjoint(each.party.terms) for each in (one, other)]
    return not parts.isdisjoint(source.terms) and (all(named) or (any(named) and not other.before))


def _of(party: Party, roles: list[Role]) -> list[Role]:
    return [
        role for role in roles if party.terms <= role.party.terms or role.party.terms <= party.terms
    ]


def _swapped_in(one: Role, other: Role, own: list[Role], others: list[Role]) -> Role | None:
    """The role that the sources give the second party, and the sentence gives the first."""
    if other.link == "by" and not one.link and (doer := _did_it_itself(one, other, own, others)):
        return doer
    if any(one.after & each.after for each in own if not each.link and not each.before):
        return None
    for first, second in product(others[:6], own[:6]):
        is_alike = (first.link, second.link) == (one.link, other.link)
        if is_alike and _play_the_parts(one, other, first, second):
            return first
    return None


def _did_it_itself(one: Role, other: Role, own: list[Role], others: list[Role]) -> Role | None:
    """The sentence has "A was sued by B", and the source "A sued B"."""
    act = one.after & other.before
    for first, second in product(own[:6], others[:6]):
        is_active = not (first.link or second.link or first.before)
        is_one_sentence = first.party.passage is second.party.passage
        if is_active and is_one_sentence and act & first.after & second.before:
            return first
    return None


def _play_the_parts(one: Role, other: Role, first: Role, second: Role) -> bool:
    """Whether `one` and `other` stand in the answer as `first` and `second` do in the source."""
    is_one_sentence = first.party.passage is second.party.passage
    if one.link == other.link == "by":
        return is_one_sentence and bool(one.before & first.before and other.before & second.before)
    act = one.after & other.before & first.after & second.before
    if act and is_one_sentence and len(first.before) < 3:
        return True
    shared = min(len(one.after & first.after), len(other.after & second.after))
    return shared > 1 - (is_one_sentence and one.after != other.after) and not other.before


RULE = Rule(
    "parties_swapped",
    "conflict",
    "attribution-shift",
    __doc__,
    (
        Example(
            "Norhaul has agreed to buy Veltran for cash.",
            "Veltran is buying Norhaul.",
            "Veltran is being bought by Norhaul.",
            "Norhaul is buying Veltran",
        ),
    ),
    check,
)
