"""Settles the operands and the result of working that a sentence shows."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal
from itertools import accumulate

from .._document.words import listed_terms
from .._passages.passage import Fact
from .._read.expressions import Expression, carries_on, has_equals_sign, read_expressions
from .._read.reading import Value
from .._values.moments import period_axis
from .._values.quantity import Quantity
from .binding import may_be_in_fiscal_year
from .matches import SOUND, Match, Outcome
from .operands import is_same_series
from .statements import Statement
from .working import recompute

_CONSTANTS = frozenset(
    map(Decimal, (1, 2, 3, 4, 5, 7, 12, 24, 30, 52, 60, 100, 360, 365, 1000, 10**6))
)


class ShownWorking:
    """Follows working from one line of the answer to the next."""

    def __init__(self) -> None:
        self.unfinished: Expression | None = None
        self.matches: dict[Value, Match] = {}

    def check(self, statement: Statement, own: list[Match]) -> None:
        reading, before = statement.reading, statement.before
        is_continued = self.unfinished and before and carries_on(reading, before.reading)
        expressions = read_expressions(reading, self.unfinished if is_continued else None)
        self.unfinished = None
        if expressions:
            self.matches.update((match.claim, match) for match in own)
        for expression in expressions:
            operands = [self.matches[operand] for operand in expression.operands]
            if expression.result:
                _check_equation(expression, operands, self.matches[expression.result])
            elif has_equals_sign(reading):
                for match in operands:
                    if match.statement is statement and match.outcome is not Outcome.DERIVED:
                        match.is_operand = True
                        _settle_operand(match, operands, is_intermediate=False)
        if expressions and not expressions[-1].result:
            self.unfinished = expressions[-1]


def _check_equation(expression: Expression, operands: list[Match], result: Match) -> None:
    stated = expression.result
    assert stated
    recomputed = recompute(expression, stated)
    is_plainly_working = expression.asserted or "×" in expression.tokens or "+" in expression.tokens
    if recomputed is None or not (recomputed.holds or is_plainly_working):
        return
    is_later_step = result.outcome is Outcome.DERIVED and recomputed.holds
    for match in operands:
        match.feeds, match.is_operand = result, True
        _settle_operand(match, operands, is_intermediate=is_later_step)
    if is_later_step or result.outcome is Outcome.MISCALCULATED:
        return
    result.outcome = Outcome.DERIVED if recomputed.holds else Outcome.MISCALCULATED
    text = operands[0].statement.text
    result.working = _balanced(text[operands[0].claim.start : operands[-1].claim.end])
    result.operands = [fact for match in operands for fact in match.backings[:1]]
    result.expected = replace(stated, written=recomputed.value, step=Decimal(0))
    result.rival_is_sure = result.is_shown = True
    if (
        recomputed.holds
        and recomputed.value < 0 < stated.written
        and _is_plain_difference(expression)
    ):
        result.outcome = Outcome.OPEN  # It may be meant as a size, or may have lost its sign.


def _balanced(working: str) -> str:
    """With the brackets that lay outside its first and last figures."""
    depths = list(accumulate((mark == "(") - (mark == ")") for mark in working)) or [0]
    opening = max(0, -min(depths))
    return "(" * opening + working + ")" * (depths[-1] + opening)


def _is_plain_difference(expression: Expression) -> bool:
    return expression.asserted and expression.tokens[1:2] == ["-"] and len(expression.tokens) == 3


def _settle_operand(match: Match, operands: list[Match], *, is_intermediate: bool) -> None:
    """The words around an operand describe the result, so they do not bind the operand."""
    figure = match.claim
    assert isinstance(figure, Quantity)
    is_power = match.statement.text.endswith(("^", "^(", "^{"), 0, figure.start)
    if (figure.written in _CONSTANTS or is_power) and not figure.scale and figure.kind != "money":
        match.outcome = match.outcome if match.outcome in SOUND else Outcome.IDLE
    elif not figure.written and not match.backings:
        match.outcome = Outcome.OPEN  # A table shows nothing as a dash.
    elif not match.backings:
        match.outcome = Outcome.DERIVED if is_intermediate else match.outcome
    elif match.outcome is not Outcome.MISMEASURED:
        rival = _in_period_of_the_rest(match, operands)
        match.outcome = Outcome.MISBOUND if rival else Outcome.BACKED
        match.rival, match.rival_is_sure = rival, True


def _in_period_of_the_rest(match: Match, operands: list[Match]) -> Fact | None:
    """A ratio for one year that takes one operand from another year's column."""
    statement, fact = match.statement, match.backings[0]
    years = [(int(term),) for term in match.weights if period_axis(term) == "year"]
    spans_years = not listed_terms("spanning").isdisjoint(statement.terms | statement.asked.keys())
    if len(years) != 1 or not fact.passage.cell or spans_years:
        return None
    if any(each.when[:1] in ((), *years) for each in match.backings):
        return None
    if may_be_in_fiscal_year(match.weights, fact):
        return None
    others = [other.backings[0] for other in operands if other is not match and other.backings]
    if any(is_same_series(fact, other) or other.when[:1] not in years for other in others):
        return None
    row = (each for passage in fact.passage.cell.row.cells[:24] for each in passage.facts)
    return next(
        (each for each in row if each.when[:1] in years and is_same_series(each, fact)), None
    )
