"""Differences from the sources that are too slight for a finding, and rule out `supported`."""

from __future__ import annotations

from collections.abc import Set

from .._document.words import listed_terms, may_be_a_verb, part_of_speech, synonym_terms, term_set
from .._evidence.comparisons import EXTREMES
from .._evidence.counterparts import neighbours, new_terms
from .._evidence.exchanges import exchanged
from .._evidence.limits import bound_words
from .._evidence.opposites import directions, keys_of, listed_opposites
from .._evidence.parties import parties_in
from .._evidence.roles import roles_of
from .._evidence.statements import calculating_terms
from .._evidence.subjects import own_subject, subject_of
from .._passages.passage import Passage
from .._read.attachment import OWN
from .._values.moments import period_axis
from .figure_departures import alters_its_figure
from .rule import Case

_SHORT = 4
_LINKS = frozenset({"and", "or"})
_ORDERING = frozenset({"before", "after"})


def departs_from(case: Case, passages: list[Passage], backing: list[Passage]) -> bool:
    """`backing` are those of the passages that hold its claims. The rest only lend words."""
    ours = case.statement.passage
    new = new_terms(case.statement, frozenset().union(*(each.all_terms for each in passages)))
    return (
        _swaps_a_word(ours, new, passages)
        or _replaces_a_word(case, backing)
        or _ranks_unchecked(case, passages)
        or any(_opposes_its_key(ours, each) for each in backing[:2])
        or any(exchanged(ours, each) for each in passages[:2])
        or any(_is_of_another_item(case, each) for each in passages[:3])
        or any(alters_its_figure(case, each) for each in case.matches if each.backings)
        or _has_another_order(ours, passages)
        or _moves_unchecked(case, backing)
        or _joins_differently(ours, passages)
        or _reorders_parties(ours, passages)
        or _has_another_subject(ours, passages)
        or _has_a_neighbours_subject(case, backing)
    )


def _replaces_a_word(case: Case, passages: list[Passage]) -> bool:
    """It is short, and has a verb or noun of its own for the source's, as "died" for "born"."""
    statement = case.statement
    ours, idle = statement.passage, listed_terms("filler") | listed_terms("linking")
    new = new_terms(statement, frozenset().union(*(each.implied_terms for each in passages)))
    new = new.difference(case.accounted_for, statement.asked, statement.named, idle)
    if len(statement.topic - listed_terms("filler")) > _SHORT + (len(new) > 1) or not new:
        return False
    added = _uses(ours, new - calculating_terms() if any(m.working for m in case.matches) else new)
    said = ours.terms.union(statement.context, idle, *map(synonym_terms, ours.words[:30]))
    for source in passages[:2] if added else ():
        if source.cell:
            key = source.cell.key.terms - idle if source.cell.key else frozenset()
            is_unsaid = key and key.isdisjoint(said) and not any(map(period_axis, key))
            if (is_unsaid and "v" in added) or _adds_a_state(ours, new):
                return True
        elif added & _uses(source, _beside_the_claim(case, source) - said):
            return True
    return False


def _adds_a_state(ours: Passage, new: set[str]) -> bool:
    """As "is blue" or "was free" does."""
    pairs = zip(ours.words, ours.word_terms[1:], strict=False)
    return any(term in new and word in ("is", "was", "are") for word, term in pairs)


def _uses(passage: Passage, terms: Set[str]) -> set[str]:
    """The parts of speech that the terms have there."""
    pairs = zip(passage.words, passage.reading.free_terms, strict=True)
    words = [word for word, term in pairs if term in terms]
    return {
        "v" if may_be_a_verb(word) else part_of_speech(word).replace("p", "n") for word in words
    }


def _beside_the_claim(case: Case, source: Passage) -> set[str]:
    facts = [each.backings[0] for each in case.matches if each.backings]
    own = [fact.own for fact in facts if fact.passage is source]
    beside = {term for weights in own for term in weights if weights[term] == OWN}
    return beside or set(source.terms)


def _swaps_a_word(ours: Passage, new: set[str], passages: list[Passage]) -> bool:
    """As "a federal grant" does, of "a state grant"."""
    return any(
        other and other not in ours.terms and _are_in_one_slot(ours, i, source, j)
        for i, term in enumerate(ours.word_terms if new else ())
        if term in new and part_of_speech(ours.words[i]) != "v"
        for source in passages[:2]
        for j, other in enumerate(source.word_terms[:80])
    )


def _are_in_one_slot(ours: Passage, i: int, source: Passage, j: int) -> bool:
    """They describe the same next word, or have the same word on both sides."""
    if ours.word_terms[i + 1 : i + 2] == source.word_terms[j + 1 : j + 2] not in ([], [""]):
        return True
    slot = neighbours(ours, i, 1)
    return all(slot) and neighbours(source, j, 1) == slot


def _ranks_unchecked(case: Case, passages: list[Passage]) -> bool:
    """It calls a cell the most or the least, and no rule has compared it with the others."""
    ours = case.statement.passage
    said = [
        i for i, word in enumerate(ours.words) if word in EXTREMES and ours.words[i - 1] != "at"
    ]
    if not said or not all(each.cell for each in passages):
        return False
    term = ours.word_terms[said[0]]
    return term not in case.accounted_for and not any(term in each.all_terms for each in passages)


def _opposes_its_key(ours: Passage, source: Passage) -> bool:
    """As "Python is required" does, of "Optional: Python"."""
    key = source.cell.key.terms if source.cell and source.cell.key else frozenset()
    return key.isdisjoint(ours.terms) and any(listed_opposites(term) & ours.terms for term in key)


def _has_another_order(ours: Passage, passages: list[Passage]) -> bool:
    """It has only "before" where the source has only "after", or the reverse."""
    said = _ORDERING.intersection(ours.words)
    theirs = _ORDERING.intersection(word for each in passages[:3] for word in each.words)
    return len(said) == len(theirs) == 1 and said != theirs


def _moves_unchecked(case: Case, passages: list[Passage]) -> bool:
    """It says that something rose or fell, and neither words nor figures bear that out."""
    ours = case.statement.passage
    said = directions() & case.statement.terms - case.accounted_for
    if not said:
        return False
    bounds = " ".join(bound_words(ours, each) for each in ours.reading.figures)
    is_borne_out = any(not directions().isdisjoint(keys_of(each.words)) for each in passages)
    return bool(said - term_set(bounds)) and not is_borne_out


def _joins_differently(ours: Passage, passages: list[Passage]) -> bool:
    """It offers a choice between things that the source lists together, or the reverse."""
    if len(passages) != 1 or passages[0].cell:
        return False
    links, theirs = (_LINKS.intersection(each.words) for each in (ours, passages[0]))
    is_of_figures = len(ours.reading.figures) > 1 or any(f.bound for f in ours.reading.figures)
    return len(links) == len(theirs) == 1 and links != theirs and not is_of_figures


def _reorders_parties(ours: Passage, passages: list[Passage]) -> bool:
    """Two parties that act on each other are linked otherwise than in the source."""
    if len(ours.names) < 2 or not passages or passages[0].cell:
        return False
    theirs = roles_of(parties_in(passages[0]))
    pairs = [
        (role, each)
        for role in roles_of(parties_in(ours))[:4]
        for each in theirs
        if role.party.is_name and role.party.terms & each.party.terms
    ][:2]
    if len(pairs) < 2 or pairs[0][0] is pairs[1][0] or pairs[0][0].link:
        return False
    is_in_order = pairs[0][1].party.words < pairs[1][1].party.words
    return not is_in_order or pairs[1][0].link != pairs[1][1].link


def _has_another_subject(ours: Passage, passages: list[Passage]) -> bool:
    """Each side opens with a party, and neither side mentions the other's."""
    if not passages or passages[0].cell:
        return False
    source = passages[0]
    subject = next((party for party in parties_in(ours) if party.words[0] < 2), None)
    if not subject or not subject.terms.isdisjoint(source.implied_terms):
        return False
    theirs = next((party for party in parties_in(source) if party.words[0] < 2), None)
    is_specific = subject.is_name or len(subject.words) > 1
    return is_specific and theirs is not None and theirs.terms.isdisjoint(ours.terms)


def _is_of_another_item(case: Case, source: Passage) -> bool:
    """The passage is about another flight, test or plan than the one that the sentence names."""
    ours = case.statement.reading.exacts
    about = source.previous if source.previous and source.words[:1] == ["it"] else source
    theirs = [each for each in about.reading.exacts[:8] if each.kind == "id"]
    is_unnamed = bool(theirs) and any(each.kind == "id" for each in ours)
    is_unnamed = is_unnamed and not any(a.key == b.key for a in ours for b in theirs)
    return (is_unnamed and not source.cell) or bool(case.statement.under_another_heading(source))


def _has_a_neighbours_subject(case: Case, backing: list[Passage]) -> bool:
    """It opens with "Easy Saver", and its figure is in a sentence about "Fixed Saver"."""
    ours = own_subject(case.statement.passage) if len(backing) == 1 else None
    theirs = subject_of(backing[0]) if ours else None
    if not ours or not theirs or not ours.is_of_a_kind_with(theirs):
        return False
    apart = ours.terms - theirs.terms - listed_terms("filler")
    return apart.isdisjoint(backing[0].all_terms) and bool(case.index.holding(apart))
