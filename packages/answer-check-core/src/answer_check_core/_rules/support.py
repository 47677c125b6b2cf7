"""Decides whether a statement with no finding has earned `supported`."""

from __future__ import annotations

from itertools import pairwise

from .._document.words import listed_terms, person_words
from .._evidence.counterparts import IMPLIED_NEGATIONS, new_terms
from .._evidence.denials import denials
from .._evidence.matches import SOUND, Outcome
from .._evidence.statements import Statement, calculating_terms
from .._passages.passage import Passage
from .departures import departs_from
from .rule import Case

_SHORTEST_COPY = 3
_UNIVERSAL = frozenset({"all", "every", "any", "each", "always", "anyone", "everyone"})


def supporting_passages(case: Case) -> list[Passage] | None:
    """None when the statement must stay unchecked. Empty when only the question backs it."""
    statement = case.statement
    if copied := _copied_from(case):
        return [copied]
    claims = [match for match in case.matches if match.outcome is not Outcome.IDLE]
    if case.in_doubt or statement.disclaimed or statement.text.endswith("?"):
        return None
    if any(match.outcome not in SOUND or match.is_ambiguous for match in claims):
        return None
    passages = [m.backings[0].passage for m in claims if m.outcome is Outcome.BACKED and m.backings]
    passages += [
        fact.passage for m in claims if m.outcome is Outcome.DERIVED for fact in m.operands
    ]
    passages += case.confirmations
    names_only = not claims and not passages
    if names_only and (not statement.passage.names or len(statement.topic) < 4):
        return None
    if not passages and statement.nearest and statement.topic & statement.nearest[0].all_terms:
        passages = statement.nearest[:1]
    backing = passages
    passages = list(dict.fromkeys(passages + _continuations(case, passages)))
    allowance = 0 if names_only else 2 + len(statement.topic) // 10
    is_supported = (
        _adds_little(case, passages, allowance)
        and not departs_from(case, passages, backing)
        and _has_same_force(case, passages)
        and (not names_only or _follows_wording(statement.passage, passages))
    )
    return passages if is_supported else None


def _copied_from(case: Case) -> Passage | None:
    ours = case.statement.passage
    if len(ours.words) < _SHORTEST_COPY or len(ours.terms) < 2 or ours.is_heading:
        return None
    return next((each for each in case.statement.nearest if each.words == ours.words), None)


def _continuations(case: Case, passages: list[Passage]) -> list[Passage]:
    """A sentence may join what adjacent sentences, or fields of one record, say."""
    statement = case.statement
    # A neighbour that only lends its subject's name is about someone else.
    topic = statement.topic.difference(statement.named, *[each.all_terms for each in passages])
    found = []
    for other in statement.nearest[:5] if topic else ():
        shared = len(topic & other.terms)
        if shared and _is_under_another_name(statement, other, passages):
            continue
        if shared > 2 or (shared and _is_adjacent(other, passages)):
            found.append(other)
            topic -= other.terms
    return found[:2]


def _is_under_another_name(statement: Statement, other: Passage, passages: list[Passage]) -> bool:
    """Each stands under its own lead-in, and the sentence does not name the other's."""
    own = [label for label in other.labels[-1:] if label.role == "lead"]
    theirs = [
        each.labels[-1] for each in passages if each.labels and each.labels[-1].role == "lead"
    ]
    return bool(own and theirs) and own[0] not in theirs and not own[0].terms & statement.terms


def _is_adjacent(other: Passage, passages: list[Passage]) -> bool:
    gaps = (abs(other.number - each.number) for each in passages if each.source == other.source)
    return not other.cell and min(gaps, default=3) <= 2


def _adds_little(case: Case, passages: list[Passage], allowance: int) -> bool:
    """Few of its words are new to the passages. One that is new to every source counts twice."""
    statement, anywhere = case.statement, case.index.postings
    known = case.accounted_for.union(statement.asked)
    for passage in passages:
        mates = passage.cell.row.cells[:24] if passage.cell else ()
        known.update(passage.all_terms, passage.setting, *[mate.all_terms for mate in mates])
    topic = statement.topic - listed_terms("filler")
    # A name that the sources lack passed the name rule under another spelling.
    new = new_terms(statement, known) - statement.named.difference(anywhere)
    if any(match.working for match in case.matches):
        new -= calculating_terms()
    unseen = new.difference(anywhere)
    pairs = zip(statement.passage.words, statement.passage.word_terms, strict=True)
    people = {term for word, term in pairs if word in person_words()} - listed_terms("anyone")
    if any(term in anywhere for term in (people & new) | (statement.named & topic - known)):
        return False
    is_one_word_off = len(new) == 1 and not topic.isdisjoint(known)
    return len(new) + len(unseen) <= allowance and len(new) * 3 <= len(topic) + is_one_word_off


def _has_same_force(case: Case, passages: list[Passage]) -> bool:
    """It neither denies nor generalises on its own authority."""
    ours = case.statement.passage
    if not _UNIVERSAL.isdisjoint(ours.words) and all(
        _UNIVERSAL.isdisjoint(p.words) for p in passages
    ):
        return any(getattr(match.claim, "period", None) or match.working for match in case.matches)
    if not ours.may_deny and any(_denies_some_of(each, case) for each in passages[:2]):
        return False
    return not ours.has_negation or any(
        each.truth == "no" or (not each.cell and each.may_deny) for each in passages
    )


def _denies_some_of(source: Passage, case: Case) -> bool:
    """The source denies a word of the sentence's, or one that it may be putting another way."""
    statement = case.statement
    if not IMPLIED_NEGATIONS.isdisjoint(statement.reading.words):
        return False
    return any(
        not denial.subject or (denial.head in statement.topic and not source.obligations)
        for denial in denials(source)
        if new_terms(statement, source.all_terms)
    )


def _follows_wording(ours: Passage, passages: list[Passage]) -> bool:
    """With only names to test, the same words must also come in much the same order."""
    if any(passage.cell for passage in passages):
        return True
    pairs = set(pairwise(filter(None, ours.word_terms)))
    theirs = {pair for each in passages for pair in pairwise(filter(None, each.word_terms))}
    return len(pairs & theirs) * 2 >= len(pairs)
