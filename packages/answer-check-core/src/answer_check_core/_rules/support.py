"""Decides whether a statement with no finding has earned `supported`."""

from __future__ import annotations

from itertools import pairwise

from .._evidence.counterparts import new_terms
from .._evidence.matches import SOUND, Outcome
from .._evidence.parties import parties_in
from .._evidence.passages import Passage
from .._readers.clauses import NEGATIONS
from .._text.words import listed_terms, part_of_speech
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
    if any(match.outcome not in SOUND for match in claims):
        return None
    passages = [m.backings[0].passage for m in claims if m.outcome is Outcome.BACKED and m.backings]
    passages += [
        fact.passage for m in claims if m.outcome is Outcome.DERIVED for fact in m.operands
    ]
    passages += case.confirmations
    is_tested = bool(claims or passages)
    if not is_tested and (not statement.passage.names or len(statement.topic) < 4):
        return None
    if not passages and statement.nearest and statement.topic & statement.nearest[0].all_terms:
        passages = statement.nearest[:1]
    passages = list(dict.fromkeys(passages + _continuations(case, passages)))
    allowance = 2 + len(statement.topic) // 10 if is_tested else 0
    if not is_tested and not _follows_wording(statement.passage, passages):
        return None
    return (
        passages
        if _adds_little(case, passages, allowance) and _same_polarity(case, passages)
        else None
    )


def _continuations(case: Case, passages: list[Passage]) -> list[Passage]:
    """A sentence may join what adjacent sentences, or fields of one record, say."""
    topic = case.statement.topic.difference(*(passage.all_terms for passage in passages))
    ours = case.statement.passage
    names = {ours.word_terms[i] for name in ours.names for i in name.words}
    found = []
    for other in case.statement.nearest[:5] if topic else ():
        is_adjacent = any(
            other.source == p.source and abs(other.number - p.number) <= 2 and not other.cell
            for p in passages
        )
        # A neighbour that only lends its subject's name is about someone else.
        shared = len(topic & other.terms - names)
        if shared > 2 or (shared and is_adjacent):
            found.append(other)
            topic -= other.terms
    return found[:2]


def _copied_from(case: Case) -> Passage | None:
    words = case.statement.passage.words
    if (
        len(words) < _SHORTEST_COPY
        or len(case.statement.passage.terms) < 2
        or case.statement.passage.is_heading
    ):
        return None
    return next((passage for passage in case.statement.nearest if passage.words == words), None)


def _adds_little(case: Case, passages: list[Passage], allowance: int) -> bool:
    statement = case.statement
    known = frozenset().union(*(passage.all_terms | passage.setting.keys() for passage in passages))
    if _has_another_subject(statement.passage, passages):
        return False
    known = known.union(
        *(mate.all_terms for p in passages if p.cell for mate in p.cell.row.cells[:24])
    )
    topic = statement.topic - listed_terms("filler")
    new = new_terms(statement, known | statement.asked.keys())
    if any(match.working for match in case.matches):
        new -= (
            listed_terms("difference_cues")
            | listed_terms("sum_cues")
            | listed_terms("mean_cues")
            | listed_terms("ratio_cues")
        )
    elif any(passage.cell for passage in passages):
        new -= listed_terms("rising") | listed_terms("falling")
    named = {statement.reading.terms[i] for name in statement.passage.names for i in name.words}
    unseen = new - case.index.postings.keys() - named
    new -= named - case.index.postings.keys()
    roles = {
        term
        for term, word in zip(statement.reading.terms, statement.reading.words, strict=True)
        if term in new and part_of_speech(word) == "p"
    }
    if (roles - listed_terms("anyone") - unseen) or (
        named & topic & case.index.postings.keys()
    ) - known - statement.asked.keys():
        return False
    if not any(_UNIVERSAL.intersection(p.words) for p in passages) and _UNIVERSAL.intersection(
        statement.reading.words
    ):
        if not any(getattr(match.claim, "period", None) or match.working for match in case.matches):
            return False
    return len(new) + len(unseen) <= allowance and len(new) * 3 <= len(topic) + (
        len(new) == 1 and bool(topic & known)
    )


def _same_polarity(case: Case, passages: list[Passage]) -> bool:
    prose = [passage for passage in passages if not passage.cell]
    ours = case.statement.passage
    if NEGATIONS.isdisjoint(ours.words) or not ours.has_negation:
        return True
    return any(p.truth == "no" for p in passages) or any(
        not NEGATIONS.isdisjoint(p.words) for p in prose
    )


def _follows_wording(ours: Passage, passages: list[Passage]) -> bool:
    """With only names to test, the same words must also come in much the same order."""
    if all(passage.cell for passage in passages):
        return True
    pairs = set(pairwise(filter(None, ours.reading.terms)))
    theirs = {pair for each in passages for pair in pairwise(filter(None, each.reading.terms))}
    return len(pairs & theirs) * 2 >= len(pairs)


def _has_another_subject(ours: Passage, passages: list[Passage]) -> bool:
    """Each side opens with a party, and neither side mentions the other's."""
    if (
        not passages
        or passages[0].cell
        or not (parties := parties_in(ours))
        or parties[0].words[0] > 1
    ):
        return False
    if not parties[0].terms.isdisjoint(passages[0].implied_terms):
        return False
    first = parties_in(passages[0])[:1]
    return (
        bool(first)
        and first[0].words[0] < 2
        and first[0].terms.isdisjoint(ours.terms)
        and parties[0].is_name
    )
