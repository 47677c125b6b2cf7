"""Traces each value of an answer: to the sources, to the question, or to a calculation."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from .._align.claims import Claim, agreement_of
from .._align.library import Library
from .._align.mentions import Mention, value_mentions
from .._align.statements import Statement
from .._passages.passage import Passage
from .calculation import Calculation
from .operands import Pool, pointed_facts
from .scaling import scaled_figures
from .shown import column_formulas, written_working
from .terms import Derivation, amount_of

WELL_FOUNDED = 0.3
"""The strength from which a fit is taken for the working, and not for chance."""

_BEYOND_DOUBT = 3.0
_YES_OR_NO = re.compile(
    r"^\W*(?:is|are|was|were|do|does|did|has|have|isn't|doesn't|i (?:heard|read|think|thought))\b"
    r"|^(?:so|does it)\b.*\?$|\b(?:said|says|told me)\b"
    r"|, (?:right|correct|yes|is(?:n't)? (?:it|that)[\w ]*|doesn't it)\?$",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"(?<![\w.])\d+(?:\.\d+)?")
_CLEAR_MARGIN = 0.5
_REACH = 30
"""Statements before and after a claim, whose values it may use."""
_MOST_SAID = 30
_FAR = 6
"""Sentences away. A value that far off is not worth a second search."""
_MOST_DEEP_SEARCHES, _MOST_SEARCHES = 5, 16
"""In one sentence."""


@dataclass(frozen=True, slots=True)
class Trace:
    given: Literal["stated", "asked", ""] = ""
    """By the user. What the user only asks about is not thereby so."""
    fit: Derivation | None = None
    miss: Derivation | None = None
    rests_on_unproven: bool = False
    rests_on_later: bool = False
    """On an unproven value that comes after it, and may in turn rest on it."""
    was_searched: bool = False
    is_repeated: bool = False
    """It was worked out elsewhere in the answer."""

    @property
    def is_worked_out(self) -> bool:
        return (
            self.fit is not None and self.fit.strength >= WELL_FOUNDED and not self.rests_on_later
        )


class Tracer:
    def __init__(
        self,
        claims: Mapping[Statement, Sequence[Claim]],
        question: Sequence[Passage],
        allowed: Sequence[Passage],
        library: Library,
    ) -> None:
        self.library, self.statements = library, list(claims)
        self.claims = {s: [c for c in found if c.mention.value] for s, found in claims.items()}
        self.given: dict[Mention, Literal["stated", "asked"]] = {
            mention: "asked" if passage in question and _only_asks(passage) else "stated"
            for passage in (*allowed, *question[-20:])
            for mention in value_mentions(passage)[:_MOST_SAID]
        }
        self.asked = [each for each in self.given if each.passage in question][-_MOST_SAID:]
        self.traces: dict[Mention, Trace] = {}
        self.settled: dict[Mention, None] = {}
        self._pointed: dict[Statement, Pool] = {}
        self._backing = {
            c.mention: c.backing.fact for found in self.claims.values() for c in found if c.backing
        }

    def traced(self) -> dict[Mention, Trace]:
        """A value may rest on a later one, so those left over are tried a second time."""
        every = [claim for found in self.claims.values() for claim in found]
        figures = {c.mention.figure: c.mention for c in every if c.mention.figure}
        shown, plain = written_working(self.statements, figures)
        shown = scaled_figures(every) | column_formulas(list(figures.values())) | shown
        # A figure in the answer's own code is its own to explain.
        code = [s.text for s in self.statements if s.is_code]
        code += [e.key for s in self.statements for e in s.reading.exacts if e.kind == "code"]
        in_code = set(_DIGITS.findall(" ".join(code)))
        for claim in every:
            mention, figure = claim.mention, claim.mention.figure
            given = [how for each, how in self.given.items() if agreement_of(mention, each)]
            trace = Trace(
                "stated"
                if figure in plain
                or (not claim.backing and mention.key in in_code)
                or "stated" in given
                else given[0]
                if given
                else ""
            )
            if figure in shown:
                working, is_right = shown[figure]
                trace = replace(trace, fit=working) if is_right else replace(trace, miss=working)
            self._record(claim, trace)
        searched: dict[Mention, list[Mention]] = {}
        for is_last_try in (False, True):
            for place, statement in enumerate(self.statements):
                wanted = [c for c in self.claims[statement] if self._is_wanted(c, is_last_try)]
                for number, claim in enumerate(wanted[:_MOST_SEARCHES]):
                    said = self._said_near(place, claim, with_unproven=is_last_try)
                    if searched.get(claim.mention) != (
                        nearby := [m for m in said if said[m] < _FAR]
                    ):
                        searched[claim.mention] = nearby
                        is_deep = number < _MOST_DEEP_SEARCHES and not claim.backing
                        self._record(claim, self._search(claim, place, said, 3 if is_deep else 1))
        return self.traces

    def _record(self, claim: Claim, trace: Trace) -> None:
        self.traces[claim.mention] = trace
        if claim.backing or trace.given or (trace.is_worked_out and not trace.rests_on_unproven):
            self.settled[claim.mention] = None

    def _is_wanted(self, claim: Claim, is_last_try: bool) -> bool:
        trace = self.traces[claim.mention]
        if trace.is_worked_out or (trace.miss and trace.miss.is_shown):
            return False
        if claim.backing:
            # A figure that was worked out may happen to stand in a source as well.
            ours, theirs = claim.mention.passage, claim.backing.fact.passage
            is_copied = ours.words == theirs.words and ours.all_terms == theirs.all_terms
            return not (is_last_try or trace.given or is_copied) and claim.margin < _CLEAR_MARGIN
        return trace.given != "stated" and not (claim.alters_a_copy and not self.asked)

    def _said_near(self, place: int, claim: Claim, *, with_unproven: bool) -> dict[Mention, int]:
        """Settled values are tried first, or a wrong figure would follow from its own total."""
        said: dict[Mention, int] = {}
        for others in (self.statements[place::-1][:_REACH], self.statements[place + 1 :][:_REACH]):
            distance, piece, count = 0, claim.statement.piece, 0
            for other in others:
                distance, piece = distance + (other.piece is not piece), other.piece
                for each in self.claims[other] if count < _MOST_SAID else ():
                    is_usable = with_unproven or each.mention in self.settled
                    if is_usable and each is not claim and count < _MOST_SAID:
                        said[each.mention], count = distance, count + 1
        return said

    def _search(self, claim: Claim, place: int, said: dict[Mention, int], steps: int) -> Trace:
        statement, mention, earlier = claim.statement, claim.mention, self.traces[claim.mention]
        if statement not in self._pointed:
            self._pointed[statement] = pointed_facts(statement)
        if mention.figure and not 1e-9 < amount_of(mention.figure) < 1e18:
            return earlier
        around = self.statements[max(0, place - 4 * _REACH) : place + 4 * _REACH]
        calculation = Calculation(
            claim, self._pointed[statement], self.asked, said, around, self.library
        )
        fit, miss = self._calculate(calculation, steps)
        if fit and self._mixes_units(claim, fit):
            fit = None
        for other in said if not fit or fit.strength < WELL_FOUNDED else ():
            repeated = self.traces[other]
            if other.key == mention.key and repeated.is_worked_out and agreement_of(mention, other):
                return replace(repeated, given=earlier.given, miss=miss, is_repeated=True)
        unproven = [
            each
            for each in (fit.operands if fit else ())
            if each in said and each not in self.settled
        ]
        is_ahead = any(_place(each) > _place(mention) for each in unproven)
        miss = (
            earlier.miss if earlier.miss and not earlier.fit and not earlier.was_searched else miss
        )
        return Trace(earlier.given, fit, miss, bool(unproven), is_ahead, was_searched=True)

    def _mixes_units(self, claim: Claim, fit: Derivation) -> bool:
        """30 weeks are 30 days × 7, and $25 is $20 + 5 seats, only by accident."""
        figure, used = claim.mention.figure, [each.figure for each in fit.operands]
        if figure and len(used) == 1 and used[0] and not fit.is_summary:
            return used[0].written == figure.written
        counts = (self._backing.get(each, each).figure for each in fit.operands)
        is_a_sum = "×" not in fit.working and "/" not in fit.working
        is_money = figure is not None and figure.kind == "money"
        return is_money and is_a_sum and any(c and c.noun and not c.kind for c in counts)

    def _calculate(
        self, calculation: Calculation, steps: int
    ) -> tuple[Derivation | None, Derivation | None]:
        fit = calculation.best_fit(steps)
        return fit, None if fit and fit.strength >= _BEYOND_DOUBT else calculation.best_miss()


def _place(mention: Mention) -> int:
    return mention.passage.text.origin(mention.start, mention.end)[0]


def _only_asks(passage: Passage) -> bool:
    return _YES_OR_NO.search(passage.text.text[-400:]) is not None
