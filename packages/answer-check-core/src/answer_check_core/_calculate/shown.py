"""Working that the answer shows: written sums, and a table's computed columns."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations

from .._align.mentions import Mention
from .._align.statements import Statement
from .._passages.passage import Line
from .._read.expressions import Expression, carries_on, read_expressions
from .._values.quantity import Quantity
from .search import Target, result_of
from .sums import recompute
from .terms import ANY, OPERATIONS, Derivation, Term, amount_of

Shown = dict[Quantity, tuple[Derivation, bool]]
"""For a figure, its working and whether that gives it."""

SHOWN_STRENGTH = 6.0
_PLAIN = frozenset({1, 2, 3, 4, 7, 12, 24, 52, 60, 360, 365, 1000})
_MOST_COLUMNS, _MOST_ROWS = 6, 40


def written_working(
    statements: Sequence[Statement], mentions: Mapping[Quantity, Mention]
) -> tuple[Shown, set[Quantity]]:
    """The results of the answer's own sums, and the plain constants in them."""
    shown: Shown = {}
    constants: set[Quantity] = set()
    unfinished: Expression | None = None
    before: Statement | None = None
    for statement in statements:
        reading = statement.reading
        carried = unfinished if before and carries_on(reading, before.reading) else None
        expressions = [] if statement.is_code else read_expressions(reading, carried)
        for expression in expressions:
            operands = expression.operands
            constants.update(each for each in operands if not each.kind and each.written in _PLAIN)
            constants.update(each for each in operands if each.written == 100)
            result = expression.result
            outcome = _recomputed(expression, result, mentions) if result else None
            if result and outcome and (outcome[1] or result not in shown):
                shown[result] = outcome
        unfinished = next((each for each in expressions[-1:] if not each.result), None)
        before = statement
    return shown, constants


def _recomputed(
    expression: Expression, claim: Quantity, mentions: Mapping[Quantity, Mention]
) -> tuple[Derivation, bool] | None:
    if not (outcome := recompute(expression, claim)):
        return None
    used = {each: mentions[each] for each in expression.operands if each in mentions}
    written = {
        each: used[each].written if each in used else str(each.written)
        for each in expression.operands
    }
    working = " ".join(
        each if isinstance(each, str) else written[each] for each in expression.tokens
    )
    result = replace(claim, written=outcome.value)
    return Derivation(working, result, SHOWN_STRENGTH, 1, tuple(used.values()), True), outcome.holds


def column_formulas(mentions: Sequence[Mention]) -> Shown:
    """A column that most rows work out by one formula is held to it in every row."""
    columns: dict[Line, dict[Line, Mention]] = {}
    for mention in mentions:
        cell, figure = mention.passage.cell, mention.figure
        if cell and figure and figure.written and 1e-9 < amount_of(figure) < 1e18:
            columns.setdefault(cell.column, {}).setdefault(cell.row, mention)
    shown: Shown = {}
    for column in columns.values():
        first = next(iter(column))
        others = [each for each in columns.values() if each is not column and first in each]
        if 2 < len(column) <= _MOST_ROWS and len(others) <= _MOST_COLUMNS:
            rows = max(_tried(column, others), key=_rows_right, default={})
            if _rows_right(rows) >= max(2, 0.6 * len(rows)):
                for figure, (term, target, is_right) in rows.items():
                    used = term.parts[0].mentions + term.parts[1].mentions
                    result = result_of(term, figure, target)
                    shown[figure] = (
                        Derivation(term.working(), result, SHOWN_STRENGTH, 1, used, True),
                        is_right,
                    )
    return shown


_Rows = dict[Quantity, tuple[Term, Target, bool]]


def _rows_right(rows: _Rows) -> int:
    return sum(is_right for _, _, is_right in rows.values())


def _tried(column: dict[Line, Mention], others: list[dict[Line, Mention]]) -> Iterator[_Rows]:
    def term(mention: Mention) -> Term:
        assert mention.figure
        return Term(amount_of(mention.figure), ANY, 1.0, mention.written, (), (mention,))

    claims = {row: (m.figure, Target.of(m.figure, ANY)) for row, m in column.items() if m.figure}
    operands = [{row: term(mention) for row, mention in each.items()} for each in others]
    for left, right in permutations(operands, 2):
        for op in OPERATIONS:
            rows: _Rows = {}
            for row, (figure, target) in claims.items():
                if row in left and row in right:
                    a, b = left[row], right[row]
                    result = Term(abs(op.apply(a.amount, b.amount)), ANY, 1.0, op.template, (a, b))
                    rows[figure] = result, target, target.low <= result.amount <= target.high
                    if len(rows) == 3 and not _rows_right(rows):
                        break
            yield rows
