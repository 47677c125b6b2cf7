"""Traces each value of an answer: to the sources, to the question, or to a calculation."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from .._align.claims import Claim, agreement_of
from .._align.statements import Statement
from .._document.lazy import regex
from .._passages.mentions import Mention
from .._passages.passage import Passage
from .calculation import Calculation
from .operands import Pool, pointed_facts
from .shown import column_formulas, scaled_figures, written_working
from .terms import Derivation, amount_of

WELL_FOUNDED = 0.3
"""The strength from which a fit is taken for the working, and not for chance."""

_BEYOND_DOUBT = 3.0
_YES_OR_NO = regex(
    r"^\W*(?:is|are|was|were|do|does|did|has|have|isn't|doesn't|i (?:heard|read|think|thought))\b"
    r"|^(?:so|does it)\b.*\?$|\b(?:said|says|told me)\b"
    r"|, (?:right|correct|yes|is(?:n't)? (?:it|that)[\w ]*|doesn't it)\?$",
    re.IGNORECASE,
)
_DIGITS = regex(r"(?<![\w.])\d+(?:\.\d+)?")
_CLEAR_MARGIN = 0.5
_REACH = 30
"""Statements before and after a claim, whose values it may use."""
_MOST_SAID = 30
_FAR = 6
"""Sentences away. A value that far off is not worth a second search."""
_MOST_DEEP_SEARCHES, _MOST_SEARCHES = 5, 16
"""In one sentence."""
_FEWEST_SEARCHES, _CHARACTERS_A_SEARCH = 200, 30
"""In one answer. Only a mass of figures that no source holds needs more."""


class Trace(NamedTuple):
    given: Literal["stated", "asked", ""] = ""
    """By the user. What the user only asks about is not thereby so."""
    fit: Derivation | None = None
    miss: Derivation | None = None
    rests_on_unproven: bool = False
    rests_on_later: bool = False
    """On an unproven value that comes after it, and may in turn rest on it."""
    is_skipped: bool = False
    """The answer's searches ran out before it."""

    @property
    def is_worked_out(self) -> bool:
        return bool(self.fit and self.fit.strength >= WELL_FOUNDED and not self.rests_on_later)


class Tracer:
    def __init__(
        self,
        claims: Mapping[Statement, Sequence[Claim]],
        question: Sequence[Passage],
        allowed: Sequence[Passage],
    ) -> None:
        self.statements = list(claims)
        self.claims = {s: [c for c in found if c.mention.value] for s, found in claims.items()}
        self.given: dict[Mention, Literal["stated", "asked"]] = {
            mention: "asked" if passage in question and _only_asks(passage) else "stated"
            for passage in (*allowed, *question[-20:])
            for mention in passage.values[:_MOST_SAID]
        }
        self.asked = [each for each in self.given if each.passage in question][-_MOST_SAID:]
        self.traces: dict[Mention, Trace] = {}
        self.settled: dict[Mention, None] = {}
        self._pointed: dict[Statement, Pool] = {}
        length = sum(len(each.text) for each in claims)
        self._searches_left = _FEWEST_SEARCHES + length // _CHARACTERS_A_SEARCH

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
            is_own = figure in plain or (not claim.backing and mention.key in in_code)
            trace = Trace("stated" if is_own or "stated" in given else "asked" if given else "")
            if figure in shown:
                working, is_right = shown[figure]
                trace = trace._replace(fit=working) if is_right else trace._replace(miss=working)
            self._record(claim, trace)
        searched: dict[Mention, list[Mention]] = {}
        for is_last_try in (False, True):
            for place, statement in enumerate(self.statements):
                wanted = [c for c in self.claims[statement] if self._is_wanted(c, is_last_try)]
                for number, claim in enumerate(wanted[:_MOST_SEARCHES]):
                    if self._searches_left <= 0:
                        is_skipped = claim.mention not in searched and not claim.backing
                        self._record(
                            claim, self.traces[claim.mention]._replace(is_skipped=is_skipped)
                        )
                        continue
                    said = self._said_near(place, claim, with_unproven=is_last_try)
                    nearby = [each for each in said if said[each] < _FAR]
                    if searched.get(claim.mention) != nearby:
                        is_first = claim.mention not in searched
                        is_deep = is_first and number < _MOST_DEEP_SEARCHES and not claim.backing
                        searched[claim.mention] = nearby
                        self._record(claim, self._search(claim, place, said, 3 if is_deep else 1))
            self._share_workings(every)
        return self.traces

    def _share_workings(self, claims: Sequence[Claim]) -> None:
        """A value that is worked out in one place needs no working where it is repeated."""
        worked = {each.key: each for each, trace in self.traces.items() if trace.is_worked_out}
        for claim in claims:
            own, other = self.traces[claim.mention], worked.get(claim.mention.key)
            is_open = not own.is_worked_out and not (own.miss and own.miss.is_shown)
            if other and is_open and agreement_of(claim.mention, other):
                self._record(claim, self.traces[other]._replace(given=own.given, miss=own.miss))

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
        return trace.given != "stated"

    def _said_near(self, place: int, claim: Claim, *, with_unproven: bool) -> dict[Mention, int]:
        """Settled values are tried first, or a wrong figure would follow from its own total."""
        said: dict[Mention, int] = {}
        for others in (self.statements[place::-1][:_REACH], self.statements[place + 1 :][:_REACH]):
            distance, piece, count = 0, claim.statement.piece, 0
            for other in others:
                distance, piece = distance + (other.piece is not piece), other.piece
                for each in self.claims[other] if count < _MOST_SAID else ():
                    is_usable = with_unproven or each.mention in self.settled
                    if not is_usable or each is claim or count >= _MOST_SAID:
                        continue
                    if not _is_shown_from(self.traces[each.mention], claim.mention):
                        said[each.mention], count = distance, count + 1
        return said

    def _search(self, claim: Claim, place: int, said: dict[Mention, int], steps: int) -> Trace:
        statement, mention, earlier = claim.statement, claim.mention, self.traces[claim.mention]
        self._searches_left -= 1
        if statement not in self._pointed:
            self._pointed[statement] = pointed_facts(statement)
        if mention.figure and not 1e-9 < amount_of(mention.figure) < 1e18:
            return earlier
        around = self.statements[max(0, place - 4 * _REACH) : place + 4 * _REACH]
        calculation = Calculation(claim, self._pointed[statement], self.asked, said, around)
        fit, miss = self._calculate(calculation, steps)
        fit, miss = _stronger(fit, earlier.fit), _stronger(miss, earlier.miss)
        unproven = [m for m in (fit.operands if fit else ()) if m in said and m not in self.settled]
        is_ahead = any(_place(each) > _place(mention) for each in unproven)
        return Trace(earlier.given, fit, miss, bool(unproven), is_ahead)

    def _calculate(self, calculation: Calculation, steps: int) -> list[Derivation | None]:
        fit = calculation.best("fit", steps)
        is_sure = fit and fit.strength >= _BEYOND_DOUBT
        return [fit, None if is_sure else calculation.best("miss", steps)]


def _is_shown_from(result: Trace, operand: Mention) -> bool:
    """The result of a sum is no proof of what went into it."""
    fit = result.fit
    return bool(fit and fit.is_shown and any(each.key == operand.key for each in fit.operands))


def _stronger(*found: Derivation | None) -> Derivation | None:
    return max(filter(None, found), key=lambda each: each.strength, default=None)


def _place(mention: Mention) -> int:
    return mention.passage.text.origin(mention.start, mention.end)[0]


def _only_asks(passage: Passage) -> bool:
    return _YES_OR_NO.search(passage.text.text[-400:]) is not None
