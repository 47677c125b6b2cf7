"""Compares two facts as candidates for what a claim is about."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .._document.line_shapes import key_of
from .._document.words import listed_terms
from .._passages.labels import Label
from .._passages.passage import Fact, Passage
from .._read.attachment import OWN, Weights
from .._values.moments import period_axis
from .binding import (
    AXES,
    affinity,
    are_aligned,
    coverage,
    in_other_period,
    is_baseline,
    is_of_another_period,
    may_be_in_fiscal_year,
)
from .opposites import directions, keys_of
from .sections import names_label

_CLEAR_GAP = 0.45
_LONG_SENTENCE = 60
_MOST_KEY_WORDS = 4
_OF_ANY_SUM = frozenset({"cost", "pay"})
_DEFINITION = re.compile(r'(?:The|") ?([a-z]+ (?:period|amount|sum|date|day))"? (?:is|means) ')
_PART = re.compile(r"(?:Of|Among) [^,]{0,12}\d[\d,]* [^,]{1,40}, (?:only |just )?")
_OVERALL = ("title", "heading")
_DATING = frozenset({"year", "end", "fiscal", "month", "quarter"})
_MOVING_ON = re.compile(
    r", (?:(?:rising|increasing|falling|reducing) )?to (?:an estimated |about |around |some )?$"
)


@dataclass(slots=True)
class Preference:
    """The claim's terms that point to one fact and not to another, with their weights."""

    for_rival: Weights
    for_backing: Weights

    @property
    def is_one_sided(self) -> bool:
        """Something points to the rival, and nothing as strong points back."""
        strongest = max(self.for_rival.values(), default=0)
        against = max(self.for_backing.values(), default=0)
        return strongest > 0 and (not against or (strongest >= 0.8 and against <= 0.5))


def preference(claim: Weights, backing: Fact, rival: Fact) -> Preference:
    ours, theirs, weak = backing.weights, rival.weights, listed_terms("weak")
    if backing.passage is rival.passage:
        ours, theirs = backing.own, rival.own  # A heading is said of both.
    elif are_aligned(backing, rival):
        ours, theirs = _apart(backing, rival), _apart(rival, backing)
    if backing.passage.cell and (cell := rival.passage.cell) and cell.key and not cell.in_table:
        weak -= cell.key.terms & {"limit"}  # As in `memory_limit` beside `memory_request`.
    weak |= _left_unsaid(backing, rival)
    leaning = Preference({}, {})
    for term, weight in claim.items():
        if term in weak or weight < 0.3:
            continue
        gap = theirs.get(term, 0) - ours.get(term, 0)
        if gap >= _CLEAR_GAP:
            leaning.for_rival[term] = weight
        elif gap <= -_CLEAR_GAP:
            leaning.for_backing[term] = weight
    return leaning


def _left_unsaid(first: Fact, second: Fact) -> frozenset[str]:
    """In "A gets 25 days of leave. B gets 12 days.", the 12 are of leave too."""
    passage, text = first.passage, second.passage.text.text
    if second.passage.previous is not passage or second.value.end < len(text) - 1:
        return frozenset()
    tail = passage.word_terms[passage.reading.word_at(first.value.end) :]
    return frozenset(tail) if len(passage.facts) == 1 and len(tail) < 5 else frozenset()


def _apart(fact: Fact, other: Fact) -> Weights:
    """Its weights, less those that it has only from a title or heading over both cells."""
    labels = fact.passage.labels
    own = fact.passage.terms.union(*(each.terms for each in labels if each.role not in _OVERALL))
    shared = (each for each in labels if each in other.passage.labels and each.role in _OVERALL)
    overall = frozenset().union(*(each.terms for each in shared)) - own
    return {t: w for t, w in fact.weights.items() if t not in overall or period_axis(t)}


def displaces(claim: Weights, names: frozenset[str], backing: Fact, rival: Fact) -> bool:
    """Whether the claim is plainly about `rival`, though its value is `backing`'s."""
    leaning = preference(claim, backing, rival)
    if not leaning.is_one_sided:
        return _is_restated(claim, leaning, rival)
    pointers = leaning.for_rival
    firm = {term for term, weight in pointers.items() if weight >= 0.5}
    if is_baseline(rival) and not any(map(period_axis, firm)):
        return False
    if backing.passage is rival.passage:
        if _borrows_its_words(claim, backing) and not any(map(period_axis, firm)):
            return False
        telling = [term for term in firm if pointers[term] >= 0.7 and term[0] != "#"]
        # In a long list of cases, the first takes in words that are said of them all.
        is_list = len(backing.passage.words) > _LONG_SENTENCE and backing.value.kind == "money"
        if is_list and names.isdisjoint(telling) and not _in_other_limbs(backing, rival):
            return len(set(telling) - _OF_ANY_SUM) > 1
        return bool(telling)
    if _leaves_row_unnamed(claim, backing, rival) or _is_named_only_by_its_title(
        pointers, backing, rival
    ):
        return False
    if _row_terms(backing) == {"total"} and "net" in claim and not any(map(period_axis, firm)):
        return False
    if not firm and _row_terms(backing).difference(_row_terms(rival)) & _own_words(claim):
        return False  # Its own words name the row, and only the question names another.
    if firm and firm <= _OF_ANY_SUM and backing.value.kind == "money" and not backing.passage.cell:
        return False
    if _defines_a_term_of(backing, rival):
        return False
    if (
        firm
        and firm <= directions()
        and not directions().isdisjoint(keys_of(backing.passage.words))
    ):
        return False  # "Up 12%" is "rose 12%".
    if _is_one_of_many(claim, backing, rival) or _names_own_row(claim, backing, rival):
        return False
    if all(map(period_axis, pointers)) and may_be_in_fiscal_year(claim, backing):
        return False
    if _names_other_label(claim, pointers, backing, rival) or _names_other_key(
        firm, backing, rival
    ):
        return True
    own = {term for term, weight in claim.items() if weight >= 0.8} - listed_terms("weak")
    if any(in_other_period(claim, backing, axis) for axis in filter(None, map(period_axis, firm))):
        return are_aligned(backing, rival) or bool(_held(own, backing) & _held(own, rival))
    return _is_better_in_prose(own, names, pointers, backing, rival)


def _in_other_limbs(one: Fact, other: Fact) -> bool:
    starts = (one.value.start, other.value.start)
    return sum(any(map(limb.holds, starts)) for limb in one.passage.limbs) == 2


def _is_named_only_by_its_title(pointers: Weights, backing: Fact, rival: Fact) -> bool:
    """Fields with unlike keys, where the claim has only the name of the rival's source."""
    ours, theirs = backing.passage.cell, rival.passage.cell
    if not (ours and theirs and ours.key and theirs.key and ours.key.terms - theirs.key.terms):
        return False
    own = (label.terms for label in rival.passage.labels if label.role != "title")
    return rival.passage.terms.union(*own).isdisjoint(pointers)


def _borrows_its_words(claim: Weights, fact: Fact) -> bool:
    """An earlier figure that the claim gives as earlier, or a later one put in few words."""
    if not listed_terms("marked").isdisjoint(claim) and is_baseline(fact):
        return True
    text = fact.passage.text.text
    if _MOVING_ON.search(text, max(0, fact.value.start - 40), fact.value.start):
        return True
    if not fact.value.kind and _PART.fullmatch(text, 0, fact.value.start):
        return True
    opening = text.rfind("; ", 0, fact.value.start)
    if opening < 0 or fact.value.end - opening > 60:
        return False
    reading = fact.passage.reading
    terms = reading.free_terms[reading.word_at(opening) : reading.word_at(fact.value.end) + 1]
    return set(terms) <= {"", "below", "abov"}


def _defines_a_term_of(backing: Fact, rival: Fact) -> bool:
    """What is said of "the relevant period" elsewhere is said of the figure that defines it."""
    defined = _DEFINITION.match(backing.passage.text.text)
    return defined is not None and defined[1] in rival.passage.text.text


def _is_restated(claim: Weights, leaning: Preference, rival: Fact) -> bool:
    """Only the context points back, and every word of the claim's own is said of the rival."""
    own = {term for term, weight in claim.items() if weight == OWN} - listed_terms("weak")
    leans = own.isdisjoint(leaning.for_backing) and not own.isdisjoint(leaning.for_rival)
    return leans and len(own) > 1 and _held(own, rival) == own and not is_baseline(rival)


def _held(terms: set[str], fact: Fact) -> set[str]:
    return {term for term in terms if fact.weights.get(term, 0) >= 0.5}


def _is_better_in_prose(
    own: set[str], names: frozenset[str], pointers: Weights, backing: Fact, rival: Fact
) -> bool:
    """Different sentences use different words for one thing, so this takes more to show."""
    words = {term for term in own if term[0] != "#"}
    if backing.value.kind == "money" and words - _OF_ANY_SUM:
        words -= _OF_ANY_SUM - backing.weights.keys() - rival.weights.keys()
    # A fact takes in its neighbour's words faintly, which should not hide what "it" stands for.
    is_inherited = own.isdisjoint(pointers)
    echoes = _held(set(pointers), backing) if is_inherited else pointers.keys() & backing.weights
    is_carried = max(pointers.values()) >= 0.7 and not echoes
    if len(words - listed_terms("filler")) < 2 and words.isdisjoint(backing.passage.all_terms):
        return is_carried
    if (
        is_carried
        and words <= backing.own.keys() & rival.own.keys()
        and are_parallel(backing, rival)
    ):
        return True
    held, backed = _held(words, rival), _held(words, backing)
    if held == words and len(backed) * 2 < len(words) and are_parallel(backing, rival):
        return True
    is_named = not names.isdisjoint(held)
    has_owners = all(_opens_with_a_name(fact.passage) for fact in (backing, rival))
    is_telling = is_named and (len(held) > 3 or (len(words) < 3 and has_owners))
    are_limits = getattr(backing.value, "bound", "") == getattr(rival.value, "bound", None) != ""
    if (is_telling or (are_limits and len(held) > 2)) and not backed:
        return True
    said_of = {term for term, weight in backing.weights.items() if weight >= 0.8 and len(term) > 1}
    is_band = sum(term[0] == "#" for term in pointers) > 1
    if not said_of - own - _held(said_of, rival).difference(backing.own) or (
        not is_band and len(held) * 3 < len(words) * 2
    ):
        return False
    decisive = [term for term in words & pointers.keys() if not period_axis(term)]
    figures = sum(term[0] == "#" and weight >= 0.8 for term, weight in pointers.items())
    if figures + bool(decisive) > 1:
        return True
    if not decisive:
        return False
    if held == words and len(backed) * 2 <= len(words) > 1:
        return True
    if len(backed) >= max(4, 0.7 * len(words)):
        return not names.isdisjoint(decisive)
    if len(decisive) > 1 and len(decisive) * 3 >= len(backed):
        return True
    return not names.isdisjoint(decisive) or are_parallel(backing, rival)


def _opens_with_a_name(passage: Passage) -> bool:
    return any(name.start == 0 for name in passage.names[:1])


def are_parallel(one: Fact, other: Fact) -> bool:
    """Two sentences of one pattern, such as the price of each plan."""
    ours = {term for term, weight in one.own.items() if weight >= 0.8}
    theirs = {term for term, weight in other.own.items() if weight >= 0.8}
    return len(ours & theirs) * 5 >= 2 * max(len(ours), len(theirs)) > 0


def _names_other_label(claim: Weights, pointers: Weights, backing: Fact, rival: Fact) -> bool:
    """The claim names a row, key or heading of the rival's in place of the backing's own."""
    ours, theirs = backing.passage.labels, rival.passage.labels
    unnamed = [
        label for label in ours if label not in theirs and not _is_named(claim, label, theirs)
    ]
    for label in theirs:
        if label in ours or pointers.keys().isdisjoint(label.terms):
            continue
        if not _is_named(claim, label, ours):
            continue
        strength = max(pointers.get(term, 0) for term in label.terms)
        counterpart = any(_alike(label, other) for other in unnamed)
        if counterpart and (strength >= 0.5 or _leaves_it_to_the_question(claim, backing, rival)):
            return True
    return False


def _names_other_key(firm: set[str], backing: Fact, rival: Fact) -> bool:
    """Each is in a line such as "Plus: $7, 20 GB.", and the claim has just the rival's key."""
    ours, theirs = (_key_terms(fact.passage) for fact in (backing, rival))
    apart = theirs - ours
    return bool(ours - theirs and apart) and apart <= firm and are_parallel(backing, rival)


def _key_terms(passage: Passage) -> set[str]:
    key = None if passage.cell else key_of(passage.text.text, _MOST_KEY_WORDS)
    placed = passage.attachment.placed[: _MOST_KEY_WORDS + 2] if key else []
    return {term for position, term, _ in placed if key and position < key.end(1)}


def _leaves_it_to_the_question(claim: Weights, backing: Fact, rival: Fact) -> bool:
    """Its own words name one edge of the cell, and few could be another name for the other."""
    unexplained = _own_words(claim).difference(backing.weights, rival.weights)
    return are_aligned(backing, rival) and affinity(claim, backing) >= 1 and len(unexplained) < 2


def _alike(one: Label, other: Label) -> bool:
    return (
        one.role == other.role
        or (one.role in AXES and other.role in AXES)
        or {one.role, other.role} <= {"section", "row", "column", "lead"}
    )


def _is_named(claim: Weights, label: Label, others: tuple[Label, ...]) -> bool:
    """Whether the claim has most of what sets this label apart from the other fact's."""
    apart = label.terms.difference(*(other.terms for other in others)) - listed_terms("weak")
    dated = {term for term in apart if period_axis(term)}
    if not claim.keys().isdisjoint(dated):
        return True
    words = apart - dated or apart
    if label.role in ("heading", "lead") and names_label(claim.keys(), label, words):
        return True
    return bool(words) and len(claim.keys() & words) * 2 >= len(words) + (len(words) > 2)


def _names_own_row(claim: Weights, backing: Fact, rival: Fact) -> bool:
    """A precise figure comes with its whole row's name, and with only part of the rival's."""
    ours, theirs = (_row_coverage(claim, fact) for fact in (backing, rival))
    is_precise = getattr(backing.value, "significant_digits", 0) > 2
    own = {term: weight for term, weight in claim.items() if weight == OWN}
    is_clear = is_precise or (bool(rival.passage.cell) and _row_coverage(own, rival) < 0.5)
    if not is_clear or ours < 1 or not backing.passage.cell or not backing.passage.cell.in_table:
        return False
    return theirs < 1 if rival.passage.cell else not is_of_another_period(claim, backing)


def _own_words(claim: Weights) -> set[str]:
    own = {term for term, weight in claim.items() if weight == OWN and term[0].isalpha()}
    return own - listed_terms("filler")


def _row_terms(fact: Fact) -> set[str]:
    return {term for label in fact.passage.labels if label.role == "row" for term in label.terms}


def _row_coverage(claim: Weights, fact: Fact) -> float:
    rows = [label.terms - {"total"} for label in fact.passage.labels if label.role == "row"]
    return max((coverage(claim, terms) for terms in rows if terms), default=0.0)


def _leaves_row_unnamed(claim: Weights, backing: Fact, rival: Fact) -> bool:
    """A precise figure from one row, in words that are hardly those of the rival's row either."""
    ours, theirs = backing.passage.cell, rival.passage.cell
    if not (ours and theirs and ours.in_table and theirs.in_table) or ours.row is theirs.row:
        return False
    own = {term: weight for term, weight in claim.items() if weight >= 0.8}
    if getattr(backing.value, "significant_digits", 0) < 3:
        return False
    if ours.key and any(not period_axis(term) for term in own.keys() & ours.key.terms - _DATING):
        return False  # Its words are spent on the column.
    known = {*backing.weights, *rival.weights, *listed_terms("filler")}
    has_other_words = any(term[0].isalpha() and term not in known for term in own)
    return has_other_words and _row_coverage(own, rival) < 0.5 and _row_coverage(claim, rival) < 1


def _is_one_of_many(claim: Weights, backing: Fact, rival: Fact) -> bool:
    """The rival is some item of a list, and the claim does not say which."""
    cell = rival.passage.cell
    if not cell or len(cell.column.cells) < 2 or are_aligned(backing, rival):
        return False
    rows = [label for label in rival.passage.labels if label.role == "row"]
    return not any(coverage(claim, label.terms) >= 0.5 for label in rows if label.terms)
