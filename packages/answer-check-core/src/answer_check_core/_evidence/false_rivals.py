"""Facts that a claim's words point to, and that still do not contradict it."""

from __future__ import annotations

import re

from .._document.words import listed_terms, term_set, terms_of
from .._passages.passage import Fact
from .._read.reading import Value
from .._values.moments import Date
from .._values.quantity import Quantity, within_bound
from .binding import affinity, agrees, are_aligned, is_compared
from .displacement import preference
from .matches import Match

_A_YEAR_BACK = re.compile(r" (?:a year (?:ago|earlier)|last year|in the prior)")
_ADJUSTED = re.compile(
    r"\b(before|after|with|without|plus|including|excluding) ([^,.\d]{1,30})", re.IGNORECASE
)
_UP_TO = re.compile(r"(?:[/-]\d{2,4})? (?:to|until|till|through(?: to)?) ")


def is_false_rival(match: Match, rival: Fact) -> bool:
    return (
        states_too(match, rival)
        or _supersedes(match, rival)
        or _quotes_its_row(match, rival)
        or _restates_its_sentence(match, rival)
        or _is_adjusted_by_a_line(match, rival)
        or _ends_a_spread(match, rival)
        or _looks_back_along_its_row(match, rival)
        or _is_no_rival(match, match.backings[0], rival)
    )


def _is_adjusted_by_a_line(match: Match, rival: Fact) -> bool:
    """ "Before tax" names one line of a bill, and speaks of a total."""
    backing = match.backings[0]
    adjusted = _ADJUSTED.search(match.statement.text) if rival.passage.cell else None
    if not adjusted:
        return False
    is_added = adjusted[1].lower() in ("after", "with", "including")
    if listed_terms("totals" if is_added else "subtotals").isdisjoint(backing.weights):
        return False
    if any(adjusted[1].lower() in label.words for label in rival.passage.labels):
        return False
    pointers = preference(match.weights, backing, rival).for_rival
    return pointers.keys() <= term_set(adjusted[2]) | {"total"}


def _restates_its_sentence(match: Match, rival: Fact) -> bool:
    """Taken whole, the statement has far more of the figure's own sentence than of the rival's."""
    ours, theirs, said = match.backings[0].passage, rival.passage, match.statement.passage.terms
    if ours.cell or theirs.cell or ours.labels != theirs.labels:
        return False
    return len(said & ours.terms - theirs.terms) > 2 + 2 * len(said & theirs.terms - ours.terms)


def _ends_a_spread(match: Match, rival: Fact) -> bool:
    """ "Between 1.9% and 2.3%" sums up several cells, none of which is a range."""
    is_range, is_theirs = (getattr(each, "range_end", "") for each in (match.claim, rival.value))
    return bool(is_range) and not is_theirs and are_aligned(match.backings[0], rival)


def _looks_back_along_its_row(match: Match, rival: Fact) -> bool:
    """ "Up from" an earlier figure in the same row as one that the sentence has just given."""
    cell, theirs = match.backings[0].passage.cell, rival.passage.cell
    if not cell or not theirs or cell.row is theirs.row:
        return False
    earlier = [each for each in match.statement.reading.figures if each.end < match.claim.start]
    mates = (fact.value for passage in cell.row.cells[:12] for fact in passage.facts[:1])
    is_a_baseline = bool(earlier) and is_compared(match.statement.text, match.claim)
    return is_a_baseline and any(agrees(earlier[-1], each) for each in mates)


def _quotes_its_row(match: Match, rival: Fact) -> bool:
    """The figure's row is named word for word, and the rival's is only pieced together."""
    said = f" {' '.join(match.statement.reading.words)} "
    ours, theirs = (
        [" ".join(each.words) for each in fact.passage.labels if each.role == "row"]
        for fact in (match.backings[0], rival)
    )
    if len(ours) != 1 or len(theirs) != 1 or " " not in ours[0] or ours[0] in theirs[0]:
        return False
    return f" {ours[0]} " in said and f" {theirs[0]} " not in said and match.claim.kind == "money"


def _supersedes(match: Match, rival: Fact) -> bool:
    """In a thread of messages, the figure that another one gives may have been changed since."""
    ours, theirs = match.backings[0].passage, rival.passage
    if ours.source != theirs.source or ours.number <= theirs.number or ours.labels == theirs.labels:
        return False
    text = match.statement.index.sources[ours.source].text
    return not ours.cell and text.find("From: ", theirs.quote_span()[1], ours.quote_span()[0]) >= 0


def states_too(match: Match, rival: Fact) -> bool:
    """The sentence gives the rival's value as well, and may only have them in another order."""
    statement, kinds = match.statement, (match.claim.kind, "")
    for other in statement.reading.values[:24]:
        if other is not match.claim and other.kind in kinds and agrees(other, rival.value):
            if _is_same_pairing(match, other, rival):
                return True
            weights, marked = statement.weights(other), listed_terms("marked")
            if not marked.isdisjoint(weights) and not marked.isdisjoint(rival.weights):
                return True  # "Against a target of" names the planned figure.
            sides = ((statement.text, other), (rival.passage.text.text, rival.value))
            if all(text.endswith(" by ", 0, value.start) for text, value in sides):
                return True  # Both give it as the amount of a change.
            return affinity(weights, rival) >= affinity(match.weights, rival) - 0.3
    return False


def _is_same_pairing(match: Match, other: Value, rival: Fact) -> bool:
    """The two sides of a vote in the source's order, or an old figure given as the old one."""
    claim, backing = match.claim, match.backings[0]
    if backing.passage is rival.passage and not claim.kind:
        is_adjacent = abs(backing.value.start - rival.value.start) < 8
        in_order = (claim.start < other.start) == (backing.value.start < rival.value.start)
        return is_adjacent and in_order
    text = match.statement.text
    if text[other.end : claim.start] in (" vs ", " vs. ", " versus "):
        return True  # The second is of whatever the first is set against.
    if text[claim.end : other.start] == " against " and are_aligned(backing, rival):
        return backing.passage.number < rival.passage.number and not backing.when
    if is_compared(text, claim) and _A_YEAR_BACK.match(text, claim.end):
        return () < backing.when < rival.when
    is_new = text.endswith(" to ", 0, claim.start) and is_compared(text, other)
    return is_new and () < rival.when < backing.when


def _opens_a_span(text: str, value: Value) -> bool:
    return text[max(0, value.start - 8) : value.start].lower().endswith(("from ", "between "))


def _runs_to(first: Fact, last: Fact) -> bool:
    """The two ends of a span of time, whose words are said of both."""
    text = first.passage.text.text
    return bool(_UP_TO.fullmatch(text, first.value.end, last.value.start))


def _is_no_rival(match: Match, backing: Fact, rival: Fact) -> bool:
    """It counts something else, ends the claim's span, or is a limit that the claim meets."""
    claim, ours, theirs = match.claim, backing.value, rival.value
    if theirs.kind == "clock" and backing.passage is rival.passage:
        return rival.passage.text.text.startswith("[") and theirs.start == 1  # When it was said.
    if isinstance(ours, Date) and backing.passage is rival.passage:
        return _opens_a_span(match.statement.text, claim) and _runs_to(backing, rival)
    if not (
        isinstance(claim, Quantity) and isinstance(ours, Quantity) and isinstance(theirs, Quantity)
    ):
        return False
    if not claim.kind and theirs.kind not in ("", ours.kind):
        return True
    # A later figure may leave its period unsaid, but an earlier one has none.
    comes_first = backing.passage is rival.passage and theirs.start < ours.start
    if comes_first and not theirs.period and claim.period and claim.period == ours.period:
        return True
    if (
        claim.kind == theirs.kind != ""
        and ours.unit is not theirs.unit
        and not 0.01 < abs(theirs.base / (claim.base or 1)) < 100
        and claim.kind not in ("data", "time")
    ):
        return True
    if claim.kind == "time" and not rival.passage.cell and theirs.base * 30 < claim.base:
        return claim.unit is not theirs.unit and bool(theirs.bound) and not claim.bound
    smaller, larger = sorted((abs(theirs.base), abs(claim.base)))
    if not rival.passage.cell and 0 < smaller * (20 if theirs.spelled else 100) < larger:
        return True
    if not claim.kind and claim.noun and claim.noun == ours.noun != theirs.noun:
        counts_it_too = bool(theirs.noun) and claim.noun in rival.passage.words
        return terms_of([claim.noun])[0] not in rival.own and not counts_it_too
    meets = bool(within_bound(theirs, claim)) and not claim.bound and not ours.bound
    return meets and not rival.passage.cell and backing.passage.cell is not None
