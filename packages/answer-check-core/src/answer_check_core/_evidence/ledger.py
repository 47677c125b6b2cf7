"""Settles every value of an answer, carrying shown and derived results between sentences."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise

from .._passages.labels import Label
from .._passages.passage import Passage
from .._read.attachment import OWN, SHARED, value_terms
from .._read.reading import Value, read
from .._values.moments import Date
from .._values.quantity import Agreement, Quantity, agreement
from .binding import agrees, is_compared
from .calculation import Given, calculate
from .consequences import carry_faults
from .effort import Effort
from .leniency import asserts_false_premise, is_a_rule_of_thumb, is_claim, is_harmless, is_supposed
from .matches import IN_QUESTION, UNSETTLED, USABLE, Match, Outcome
from .matching import match_value
from .members import for_each_member
from .second_look import look_again
from .shown_working import ShownWorking
from .statements import Statement
from .workable import is_an_untraced_ratio, is_there_by_chance, is_workable

_THAN_BEFORE = re.compile(r" (?:more|less|higher|lower) than (?:in|a|last|the)\b")
_RECENT = 8
_MOST_RESULTS = 40
_MOST_ASKED = 24
_MOST_VALUES = 40
"""A sentence with more is a list of numbers. Its values are only looked up."""


class Ledger:
    def __init__(self, asked: Sequence[Passage], allowed: Sequence[Value], effort: Effort) -> None:
        values = (
            (value, passage.text.text) for passage in asked for value in passage.reading.values
        )
        self.asked = list(islice(values, _MOST_ASKED))
        self.asked_words = [word for passage in asked[-4:] for word in passage.words]
        self.allowed, self.effort = allowed, effort
        self.results: deque[Match] = deque(maxlen=_MOST_RESULTS)
        """Values that the answer calculated."""
        self.recent: deque[Match] = deque(maxlen=_RECENT)

    def settle(self, statements: Sequence[Statement]) -> dict[Statement, list[Match]]:
        settled = {statement: _against_sources(statement, self.effort) for statement in statements}
        working = ShownWorking()
        for statement, matches in settled.items():
            if matches:
                working.check(statement, matches)
        everything = [match for matches in settled.values() for match in matches]
        # An answer often gives its result first and its working after.
        self.results += [m for m in everything if m.outcome is Outcome.DERIVED][:_MOST_RESULTS]
        following = deque(each for each in everything if each.can_be_built_on)
        for statement, matches in settled.items():
            while following and following[0].statement is statement:
                following.popleft()
            for match in matches:
                if match.outcome in UNSETTLED or (match.outcome is Outcome.OPEN and match.backings):
                    self._explain(match, matches, list(islice(following, 3)))
            derived = [each for each in matches[:_MOST_VALUES] if each.outcome is Outcome.DERIVED]
            for match in matches:
                if match.outcome is Outcome.MISBOUND and _is_worded_as_result(match, derived):
                    match.outcome = Outcome.OPEN
                if match.outcome in IN_QUESTION and _is_how_many(match, matches):
                    match.outcome = Outcome.OPEN
                result = match.feeds
                if result and result.outcome is Outcome.DERIVED and match.outcome in UNSETTLED:
                    result.outcome = Outcome.OPEN
                if match.outcome is Outcome.MISCALCULATED and _is_siblings_result(match, matches):
                    match.outcome, match.working = Outcome.OPEN, ""
            self.recent += (each for each in matches if each.can_be_built_on)
        look_again(everything, self.effort)
        carry_faults(everything)
        return settled

    def _explain(self, match: Match, siblings: list[Match], later: list[Match]) -> None:
        """Find what else may account for a value that the sources do not plainly state."""
        claim = match.claim
        if any(agrees(claim, value) for value in self.allowed) or _is_in_caption(match):
            match.outcome = Outcome.GIVEN
        elif self._is_asked(match):
            if not asserts_false_premise(match, siblings):
                match.outcome = Outcome.GIVEN
        elif holders := _under_a_key_with(match):
            backed = (each.backings[0].passage for each in siblings[:_MOST_VALUES] if each.backings)
            match.outcome = Outcome.OPEN if holders.isdisjoint(backed) else Outcome.GIVEN
            match.is_usable = True
        elif is_supposed(match):
            match.outcome, match.is_usable = Outcome.OPEN, True
        elif is_a_rule_of_thumb(match) or _is_in_a_key(match):
            match.outcome = Outcome.OPEN
        elif known := next((each for each in self.results if _repeats(claim, each)), None):
            match.outcome, match.working = known.outcome, known.working
            match.operands = known.operands
        elif known := next((each for each in self.recent if _drops_its_scale(match, each)), None):
            match.outcome, match.backings = known.outcome, known.backings
        elif len(siblings) <= _MOST_VALUES and not (match.feeds and match.backings):
            self._calculate(match, siblings, later)
        if match.outcome in UNSETTLED and is_harmless(match):
            match.outcome = Outcome.OPEN

    def _calculate(self, match: Match, siblings: list[Match], later: list[Match]) -> None:
        if self.effort.calculations <= 0:
            match.outcome, match.is_untested = Outcome.OPEN, True
            return
        # An operand is never explained by the result that it gives.
        others = [each for each in siblings if each is not match and each is not match.feeds]
        others.sort(key=lambda other: abs(other.claim.start - match.claim.start))
        beside = [each for each in others[:8] if each.outcome in USABLE or self._is_asked(each)]
        elsewhere = [*reversed(self.recent), *([] if match.feeds else later)]
        calculate(match, Given(beside[:5], elsewhere, self.asked, self.asked_words), self.effort)
        asked = [value for value, _ in self.asked]
        if match.outcome is Outcome.MISBOUND and is_there_by_chance(match, asked):
            match.outcome = Outcome.OPEN
        if match.outcome in IN_QUESTION and not match.feeds and not is_harmless(match):
            established = [each.claim for each in (*beside[:3], *elsewhere)]
            is_beyond_us = self._redoes_last_result(match) or is_an_untraced_ratio(match)
            if is_beyond_us or is_workable(match, asked, established):
                match.outcome, match.working, match.is_usable = Outcome.OPEN, "", True
        if match.working and match.outcome in (Outcome.DERIVED, Outcome.OPEN):
            self.results.append(match)

    def _redoes_last_result(self, match: Match) -> bool:
        """ "This is up from 78.5%" repeats the last sentence's calculation for another period."""
        statement, claim = match.statement, match.claim
        is_a_change = _THAN_BEFORE.match(statement.text, claim.end) and not match.working
        looks_back = is_a_change or is_compared(statement.text, claim)
        if len(statement.reading.figures) != 1 or not looks_back:
            return False
        return any(
            each.statement is statement.before and each.claim.kind == claim.kind
            for each in self.results
        )

    def _is_asked(self, match: Match) -> bool:
        period = getattr(match.claim, "period", None)
        return any(
            agrees(match.claim, value)
            and (not period or getattr(value, "period", None) in (None, period))
            for value, _ in self.asked
        )


def _against_sources(statement: Statement, effort: Effort) -> list[Match]:
    values = statement.reading.values
    if not values or not statement.is_readable:
        return []
    matches: dict[Value, Match] = {}
    alike: dict[str, Match] = {}
    for value in sorted(values, key=lambda each: isinstance(each, Date)):
        written = statement.text[value.start : value.end]
        if not is_claim(statement, value):
            matches[value] = Match(value, statement, {}, Outcome.IDLE)
        elif isinstance(value, Date) and _dates_a_backed_figure(value, matches):
            matches[value] = Match(value, statement, {}, Outcome.GIVEN)
        elif len(values) > _MOST_VALUES and written in alike:
            matches[value] = replace(alike[written], claim=value)
        else:
            match = match_value(statement, value, effort)
            matches[value] = alike[written] = for_each_member(match, effort)
    return [matches[value] for value in values]


def _dates_a_backed_figure(date: Date, matches: dict[Value, Match]) -> bool:
    terms = date.terms()
    return any(
        match.outcome is Outcome.BACKED
        and all(
            min(match.weights.get(t, 0), match.backings[0].weights.get(t, 0)) >= 0.8 for t in terms
        )
        for match in islice(matches.values(), _MOST_VALUES)
    )


def _is_worded_as_result(match: Match, results: list[Match]) -> bool:
    """It is an operand, and the words around it describe what it helps to give."""
    own = [term for term, weight in match.weights.items() if weight == OWN]
    ours, theirs = match.backings[0].passage.cell, match.rival and match.rival.passage.cell
    if ours and theirs and ours.row is theirs.row and ours.in_table and match.rival_score > 5:
        return False
    return not match.feeds and any(
        match.backings[0] in result.operands
        and 2 * sum(result.weights.get(term, 0) > SHARED for term in own) >= len(own)
        for result in results
    )


def _is_how_many(match: Match, siblings: list[Match]) -> bool:
    """The "two" of "two bags cost $18" puts a case, if the sum was worked out from it."""
    count = match.claim
    if not isinstance(count, Quantity) or not (count.spelled or count.is_small_count):
        return False
    later = [each for each in siblings[:_MOST_VALUES] if each.claim.start > count.end][:2]
    sums = (each for each in later if each.claim.kind == "money" and not each.backings)
    return any(each.is_usable or each.outcome is Outcome.DERIVED for each in sums)


def _is_siblings_result(match: Match, siblings: list[Match]) -> bool:
    """In "narrowed from 18% to 16%", the calculation that gives 16% was not meant for 18%."""
    return any(
        each.outcome is Outcome.DERIVED and each.working == match.working
        for each in siblings[:_MOST_VALUES]
        if match.operands and not match.is_shown
    )


def _repeats(claim: Value, result: Match) -> bool:
    if result.claim is claim or (isinstance(claim, Quantity) and claim.is_small_count):
        return False
    fit = agrees(claim, result.claim)
    return fit is Agreement.YES or _only_rescales(claim, result)


def _drops_its_scale(match: Match, earlier: Match) -> bool:
    """Working takes up "$68.8 million" as 68.8."""
    ours, theirs = match.claim, earlier.claim
    if not match.is_operand or not isinstance(ours, Quantity) or not isinstance(theirs, Quantity):
        return False
    return bool(theirs.scale) and not ours.scale and ours.written == theirs.written


def _only_rescales(claim: Value, result: Match) -> bool:
    """Working drops the "million" of its figures, and a conclusion puts the table's back."""
    ours, theirs = claim, result.claim
    if not isinstance(ours, Quantity) or not isinstance(theirs, Quantity):
        return False
    if ours.significant_digits < 3 or {ours.kind, theirs.kind} - {"", "money"}:
        return False
    if not ours.scale:
        return ours.written == theirs.written
    scales = {getattr(fact.value, "table_scale", 0) for fact in result.operands} - {0, None}
    return not theirs.scale and any(
        agreement(ours, replace(theirs, table_scale=scale)) is Agreement.YES
        for scale in scales or [ours.scale]
    )


def _is_in_caption(match: Match) -> bool:
    claim = match.claim
    values = (value for caption in match.statement.index.captions for value in caption.values)
    return not match.backings and any(
        v.kind == claim.kind != "" and agrees(claim, v) for v in values
    )


def _under_a_key_with(match: Match) -> set[Passage]:
    """The fields whose key has the value, as "250 g bag: $9" and "January: 410" do."""
    claim = match.claim
    terms = frozenset(value_terms(claim))
    if match.backings or getattr(claim, "is_small_count", False):
        return set()
    return {
        passage
        for passage in match.statement.index.holding(terms)[:_MOST_VALUES]
        if passage.cell and (key := passage.cell.key) and terms <= key.terms
        if isinstance(claim, Date) or any(agrees(claim, each) for each in key.figures)
    }


def _has_in_brackets(key: Label, claim: Quantity) -> bool:
    """As "Overtime (10 hours at $36)" has."""
    figures = read(key.text.partition("(")[2]).figures if "(" in key.text else []
    return any(each.kind == claim.kind and agrees(claim, each) for each in figures)


def _is_in_a_key(match: Match) -> bool:
    """As in "eGFR below 15: do not use" or `iso_9001_certified`, which are labels and no facts."""
    claim = match.claim
    if match.backings or not isinstance(claim, Quantity):
        return False
    labels = (label for passage in match.statement.nearest for label in passage.labels)
    if not claim.bound:
        reading = match.statement.reading
        word = reading.word_at(claim.start)
        named = (reading.words[max(0, word - 1)], match.written)
        return any(
            named in pairwise(label.words)
            if "_" in label.text or label.role == "title"
            else label.role == "column" and _has_in_brackets(label, claim)
            for label in labels
        )
    return any(agrees(claim, each) for label in labels for each in label.figures if each.bound)
