"""Working that the answer shows: written sums, computed columns, and figures scaled alike."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import permutations

from .._align.claims import Claim
from .._align.statements import Statement
from .._passages.mentions import Mention
from .._passages.passage import Line
from .._values.quantity import Quantity, closeness
from .search import Target, result_of
from .sums import read_sums, recompute
from .terms import ANY, OPERATIONS, Derivation, Term, amount_of

Shown = dict[Quantity, tuple[Derivation, bool]]
"""For a figure, its working and whether that gives it."""

_STRENGTH = 6.0
_PLAIN = frozenset({1, 2, 3, 4, 7, 12, 24, 52, 60, 360, 365, 1000})
_MOST_COLUMNS, _MOST_ROWS = 6, 40
_FEWEST_ALIKE = 3
_LIKELY = -1.5
"""The alignment from which a fact is taken for a scaled figure's original."""


def written_working(
    statements: Sequence[Statement], mentions: Mapping[Quantity, Mention]
) -> tuple[Shown, set[Quantity]]:
    """The results of the answer's own sums, and the plain constants in them."""
    shown: Shown = {}
    constants: set[Quantity] = set()
    for statement in statements:
        figures = statement.reading.figures
        written = [mentions[f].written if f in mentions else str(f.written) for f in figures]
        for each in () if statement.is_code else read_sums(statement.reading):
            constants.update(f for f in each.operands if not f.kind and f.written in _PLAIN)
            constants.update(f for f in each.operands if f.written == 100)
            if each.result and (outcome := recompute(each, each.result)):
                spaced = re.sub(r"(?<=[\d)])(\*\*|[-+*/])", r" \1 ", each.formula)
                spaced = spaced.replace("**", "^").replace("*", "×")
                working = re.sub(r"n(\d+)", r"{\1}", spaced).format(*written)
                used = tuple(mentions[f] for f in each.operands if f in mentions)
                result = replace(each.result, written=outcome[0])
                if outcome[1] or each.result not in shown:
                    derivation = Derivation(working, result, _STRENGTH, 1, used, True)
                    shown[each.result] = derivation, outcome[1]
    return shown, constants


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
                    derivation = Derivation(term.working(), result, _STRENGTH, 1, used, True)
                    shown[figure] = derivation, is_right
    return shown


_Rows = dict[Quantity, tuple[Term, Target, bool]]


def _rows_right(rows: _Rows) -> int:
    return sum(is_right for _, _, is_right in rows.values())


def _tried(column: dict[Line, Mention], others: list[dict[Line, Mention]]) -> Iterator[_Rows]:
    def term(mention: Mention) -> Term:
        assert mention.figure
        return Term(amount_of(mention.figure), ANY, 1.0, mention.written, mentions=(mention,))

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


def scaled_figures(claims: Sequence[Claim]) -> Shown:
    pairs: list[tuple[Quantity, Mention, Quantity]] = []
    for claim in claims:
        for best in claim.alignments[:1]:
            ours, theirs = claim.mention.figure, best.fact.figure
            is_likely = not best.agreement and best.score > _LIKELY
            if not (is_likely and ours and theirs):
                continue
            if ours.unit is theirs.unit and ours.amount > 0 and theirs.amount > 0:
                pairs.append((ours, best.fact, theirs))
    # One mistake that is repeated is not three figures that agree on a factor.
    distinct = dict.fromkeys((ours.amount, theirs.amount) for ours, _, theirs in pairs)
    ratios = Counter(f"{ours / theirs:.3g}" for ours, theirs in distinct)
    ratio, count = ratios.most_common(1)[0] if ratios else ("", 0)
    if count < max(_FEWEST_ALIKE, len(distinct) / 2):
        return {}
    factor = Decimal(ratio)
    shown: Shown = {}
    for ours, fact, theirs in pairs:
        if ours.amount == factor:
            continue
        result = replace(ours, written=theirs.amount * factor, scale=0)
        working = f"{fact.written} × {factor:f}"
        is_right = bool(closeness(ours, result.written))
        shown[ours] = Derivation(working, result, _STRENGTH / 2, 1, (fact,), True), is_right
    return shown
