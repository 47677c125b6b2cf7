"""Changes to a source's own figure that are too slight for a finding, and rule out `supported`."""

from __future__ import annotations

from .._data import word_set
from .._document.words import listed_terms
from .._evidence.limits import bound_words
from .._evidence.matches import Match
from .._evidence.opposites import directions
from .._passages.passage import Fact
from .._values.quantity import Quantity
from .rule import Case

_NOT_YET = word_set("intending") - {"due", "agreed", "applied", "shall", "will", "plan"}
_LOOKING_AHEAD = word_set("intending") | word_set("forecasting")
_LOOKING_BACK = word_set("marked") | {"ago", "earlier", "before", "from"}
_STRICT = ("more than", "fewer than", "less than", "over", "under")
_REACH = 7


def alters_its_figure(case: Case, match: Match) -> bool:
    fact = match.backings[0]
    if match.working or match.is_operand:
        return False
    if _is_only_expected(case, fact):
        return True
    claim, theirs = match.claim, fact.value
    if not isinstance(claim, Quantity) or not isinstance(theirs, Quantity):
        return False
    is_strict = bound_words(case.statement.passage, claim) in _STRICT and not theirs.bound
    return (
        (is_strict and claim.base == theirs.base and not fact.passage.cell)
        or (theirs.written < 0 < claim.written and _loses_its_sign(case, fact))
        or (theirs.range_end != "" and claim.bound not in ("", theirs.range_end))
        or _is_last_years(case, fact)
        or _is_one_line_as_the_total(case, fact)
    )


def _is_only_expected(case: Case, fact: Fact) -> bool:
    source = fact.passage
    if _NOT_YET.isdisjoint(source.words) or source.cell:
        return False
    word = source.reading.word_at(fact.value.start)
    is_ahead = not _NOT_YET.isdisjoint(source.words[max(0, word - _REACH) : word])
    ours = case.statement.passage
    is_past = any(each in ("was", "were") or each.endswith("ed") for each in ours.words)
    return is_ahead and is_past and _LOOKING_AHEAD.isdisjoint(ours.words)


def _is_last_years(case: Case, fact: Fact) -> bool:
    """The source has it as last year's, and the sentence as this year's or with no time."""
    is_marked = fact.passage.text.text.startswith((" last year", " a year ago"), fact.value.end)
    ours = case.statement.passage
    has_a_time = len(ours.reading.values) > 1 or not _LOOKING_BACK.isdisjoint(ours.words)
    return is_marked and len(fact.passage.facts) > 1 and not has_a_time


def _loses_its_sign(case: Case, fact: Fact) -> bool:
    """Statements print costs as negatives, but a field's minus sign is part of its value."""
    cell, statement = fact.passage.cell, case.statement
    is_field = cell is not None and not cell.in_table and cell.key is not None
    signed = directions() | listed_terms("outlays")
    says_no_more = statement.topic - listed_terms("filler") <= fact.weights.keys()
    return is_field and says_no_more and signed.isdisjoint(statement.terms)


def _is_one_line_as_the_total(case: Case, fact: Fact) -> bool:
    is_bare = not case.statement.topic - listed_terms("filler") and len(case.matches) == 1
    is_a_total = not listed_terms("totals").isdisjoint(fact.weights)
    return (
        is_bare and "total" in case.statement.terms and bool(fact.passage.cell) and not is_a_total
    )
