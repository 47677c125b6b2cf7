"""The right action or role is given to the wrong party.

The sources lay a duty on another party, name someone else in the same place, or have the two
parties the other way round.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice

from .._document.mapped import Mapped
from .._document.words import listed_terms, part_of_speech
from .._evidence.counterparts import clause_of, closest, counterparts
from .._evidence.duties import Duty, like_duties, party_of
from .._evidence.matches import Outcome
from .._evidence.parties import (
    ANY_PARTY,
    Party,
    are_alike,
    are_distinct,
    is_party,
    may_be_one,
    parties_in,
    stand_together,
)
from .._passages.passage import PRONOUNS, Passage
from .._read.clauses import Obligation
from .._read.names import is_ordinary
from .rule import Case, Example, Flag, Rule

_AGENT_LINKS = ("by", "to")
_PASSIVE = frozenset({"by", "be", "been", "was", "were", "is", "are"})
_JOINING = frozenset({"or", "and", "either", "each"})


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    nearest = statement.nearest[:3]
    if not any(len(statement.terms & passage.terms) > 1 for passage in nearest):
        return
    known = case.index.postings.keys()
    parties = [party for party in case.parties if party.terms <= known]
    if not parties:
        return
    swaps = chain(_in_duties(case), _in_places(case, parties), _as_doer(case, parties[0]))
    for ours, theirs in islice(swaps, 1):
        if _is_denied_of(ours) != _is_denied_of(theirs):
            return  # What holds of one may well not hold of the other.
        detail = f'The source says this of "{theirs.text}", not "{ours.text}".'
        source_span = None if theirs.listed_at else theirs.passage.text.origin(*theirs.span)
        yield Flag(ours.span, detail, theirs.listed_at or theirs.passage, source_span, theirs.text)


def _is_denied_of(party: Party) -> bool:
    return party.passage.may_deny and bool(clause_of(party.passage, party.words[-1]).negations)


def _in_duties(case: Case) -> Iterator[tuple[Party, Party]]:
    passage = case.statement.passage
    for obligation in passage.obligations:
        if obligation.passive or not is_party(passage, obligation.subject):
            continue
        ours = Party.at(passage, obligation.subject, is_name=False)
        duties = like_duties(case.statement, obligation)
        if duties and all(_is_anothers(case, ours, obligation, duty) for duty in duties):
            yield ours, Party.at(duties[0].passage, duties[0].obligation.subject, is_name=False)


def _is_anothers(case: Case, ours: Party, obligation: Obligation, duty: Duty) -> bool:
    source, subject = duty.passage, duty.obligation.subject
    if duty.obligation.passive or not is_party(source, subject) or duty.share < 0.5:
        return False
    head = ours.passage.word_terms[ours.words[-1]]
    if ours.terms <= duty.party or duty.party <= ours.terms or head in duty.party - {ANY_PARTY}:
        return False
    # Both bear the duty in "the Supplier or the Customer may".
    start = max(0, subject[0] - 6)
    is_joint = not _JOINING.isdisjoint(source.words[start : subject[0]])
    if is_joint and ours.terms <= set(source.word_terms[start : subject[-1] + 1]):
        return False
    objects = ours.passage.word_terms[obligation.action :][:5]
    their_objects = source.word_terms[duty.obligation.action :][:5]
    are_swapped = duty.party <= set(objects) and party_of(ours.passage, obligation) <= set(
        their_objects
    )
    if duty.shared < 2 and not are_swapped:
        return False
    # A contract calls "Acme Ltd (the Supplier)" by its role.
    is_alias = stand_together(case.index, ours, Party.at(source, subject, is_name=False))
    return not is_alias and are_distinct(case.index, ours, duty.party)


def _in_places(case: Case, parties: list[Party]) -> Iterator[tuple[Party, Party]]:
    """A party stands where the source, in otherwise the same words, has another."""
    statement = case.statement
    held = max(len(statement.topic & passage.implied_terms) for passage in statement.nearest)
    for ours in parties:
        rest = statement.topic - ours.terms
        if held < 0.7 * len(rest) or len(rest) < 3 - (ours.link in _AGENT_LINKS):
            continue
        if not (found := counterparts(statement, rest)):
            continue
        best, *others = found
        if best.share < 0.7 or best.passage.cell or not statement.asserts(ours.span[0]):
            continue
        if any(
            each and each.shared >= best.shared - 1 and ours.terms & each.passage.all_terms
            for each in others
        ):
            continue
        source = best.passage
        is_absent = ours.terms.isdisjoint(source.all_terms)
        if not is_absent and _verb_after(ours) is None:
            continue
        if (
            is_absent
            and not PRONOUNS.isdisjoint(source.words)
            and ours.terms & source.setting.keys()
        ):
            continue
        for theirs in parties_in(source):
            if (
                not are_alike(case.index, ours, theirs)
                or theirs.terms & ours.terms
                or theirs.link != ours.link
            ):
                continue
            is_misplaced = _replaces(case, ours, theirs) if is_absent else _is_swapped(ours, theirs)
            if (
                is_misplaced
                and not theirs.is_listed
                and not stand_together(case.index, ours, theirs)
            ):
                yield ours, theirs


def _replaces(case: Case, ours: Party, theirs: Party) -> bool:
    # One place may lie inside another.
    if ours.link in ("in", "at", "of") or not theirs.terms.isdisjoint(ours.passage.terms):
        return False
    if _is_acted_on(ours) != _is_acted_on(theirs):
        return False
    (before, after), (their_before, their_after) = ours.slot, theirs.slot
    same_before, same_after = before[:1] == their_before[:1], after[:1] == their_after[:1]
    is_anchored = (
        (same_before and same_after and bool(before or after))
        or (len(after) == 2 and after == their_after and not (before and their_before))
        or (len(before) == 2 and before == their_before and not (after and their_after))
        or (ours.is_name and ours.link in _AGENT_LINKS and same_before)
    )
    return is_anchored and not may_be_one(case.index, ours, theirs)


def _is_acted_on(party: Party) -> bool:
    verb = _verb_after(party)
    return verb is not None and party.passage.words[verb + 1 : verb + 2] == ["by"]


def _verb_after(party: Party) -> int | None:
    passage, first = party.passage, party.words[-1] + 1
    terms = passage.reading.free_terms
    verb = next((i for i in range(first, min(first + 4, len(terms))) if terms[i]), None)
    return verb if verb is not None and part_of_speech(passage.words[verb]) == "v" else None


def _is_swapped(ours: Party, theirs: Party) -> bool:
    """Both parties are on both sides, and each has the other's place at the verb."""
    verb, their_verb = _verb_after(ours), _verb_after(theirs)
    if verb is None or their_verb is None:
        return False
    terms, their_terms = ours.passage.word_terms, theirs.passage.word_terms
    same_voice = ("by" in ours.passage.words[verb:][:4]) == (
        "by" in theirs.passage.words[their_verb:][:4]
    )
    is_mutual = terms[verb] in listed_terms("mutual")
    if terms[verb] != their_terms[their_verb] or not same_voice or is_mutual:
        return False
    follows = theirs.terms <= set(terms[verb:]) and ours.terms <= set(their_terms[their_verb:])
    return follows and ours.terms.isdisjoint(their_terms[:their_verb])


def _as_doer(case: Case, ours: Party) -> Iterator[tuple[Party, Party]]:
    """A party opens the sentence, and the source has another do that same thing."""
    passage = ours.passage
    if ours.words[0] > 1 or (verb := _verb_after(ours)) is None:
        return
    deed = frozenset(passage.reading.free_terms[verb : clause_of(passage, verb).words.stop]) - {""}
    found = counterparts(case.statement, deed) if len(deed) > 1 else []
    tied = closest(found)
    backing = [match.backings[0].passage for match in case.with_outcome(Outcome.BACKED)]
    tied = [each for each in tied if each in backing] or tied
    if len(tied) != 1 or found[0].share < 0.65:
        return
    source = tied[0]
    if speaker := _speaker(case, source, ours):
        yield ours, speaker
    if source.cell or passage.word_terms[verb] not in source.terms or ours.terms & source.all_terms:
        return
    own = case.index.holding(ours.terms | {passage.word_terms[verb]})
    if any("it" in each.words[1:] for each in own[:8]):
        return  # It does the same to something that its own sentence leaves unnamed.
    their_verb = source.word_terms.index(passage.word_terms[verb])
    theirs = _sole_doer(source, their_verb)
    if (
        not theirs
        or not are_alike(case.index, ours, theirs)
        or (theirs.terms <= passage.terms and len(passage.reading.figures) > 1)
        or not _PASSIVE.isdisjoint(passage.words[verb - 1 : verb + 2])
    ):
        return
    if not may_be_one(case.index, ours, theirs) and not stand_together(case.index, ours, theirs):
        yield ours, theirs


def _speaker(case: Case, source: Passage, ours: Party) -> Party | None:
    """The other party under whose label the deed is listed, as in "Platform team: renew it"."""
    label = source.labels[-1] if source.labels else None
    if not label or label.role not in ("column", "lead") or ours.terms & source.all_terms:
        return None
    if source.cell and source.cell.in_table and source.cell.row.cells[0] is source:
        return None  # It names its row, and its header names no one.
    if not source.cell and source.words[:1] not in (["i"], ["i've"], ["i'll"]):
        return None
    siblings = (each.labels[-1] for each in case.index.holding(ours.terms)[:20] if each.labels)
    is_someone = label.text.istitle() and not any(map(is_ordinary, label.words))
    has_own_line = any(each.role == label.role and ours.terms <= each.terms for each in siblings)
    if not has_own_line and not (is_someone and ours.is_name):
        return None
    name = Passage(Mapped(label.text), (), source.origin)
    own = [i for i, term in enumerate(name.word_terms) if term and term not in ours.passage.terms]
    return Party(name, own, label.terms, is_name=True, listed_at=source) if own else None


def _sole_doer(source: Passage, verb: int) -> Party | None:
    start = clause_of(source, verb).words.start
    doers = [party for party in parties_in(source) if start <= party.words[-1] < verb]
    if len(doers) != 1 or not _PASSIVE.isdisjoint(source.words[max(0, verb - 1) : verb + 2]):
        return None
    return doers[0] if verb - doers[0].words[-1] < 5 and not doers[0].link else None


RULE = Rule(
    "wrong_party",
    "conflict",
    "attribution-shift",
    __doc__,
    (
        Example(
            "The Customer may terminate for convenience. The Supplier shall delete all data.",
            "The Supplier may terminate for convenience.",
            "The Customer can terminate for convenience.",
            "Customer",
        ),
    ),
    check,
)
