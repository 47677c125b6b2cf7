"""The figures that readers take from a named line of a table: its change, and its share.

A statement's headings put "operating" and "income" on every cell, so a search by words can miss
the line that has just those words for its name.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._document.words import listed_terms
from .._passages.passage import Passage
from .._values.quantity import Quantity
from .._values.units import PERCENT
from .formulas import Result, of_pair
from .operands import Operand, Pointed, operands_in, with_period_before

_MOST_LINES = 3
_MOST_CELLS = 8
_LONGEST_COLUMN = 120


def of_named_lines(claim: Quantity, cues: frozenset[str], pointed: Pointed) -> Iterator[Result]:
    wants_share = "ratio" in cues or "difference" not in cues
    for position, cells in enumerate(_named_lines(pointed)):
        for part in operands_in(cells):
            assert part.fact
            is_meant = not position and _is_of_named_period(part, pointed)
            if claim.kind == "percent" and claim.step >= 1 and not is_meant:
                continue  # Too many of them would fit a whole number.
            is_best = is_meant and wants_share and claim.step < 1
            if "difference" in cues and (pair := with_period_before(part)):
                for result in of_pair(claim, *pair, frozenset({"difference"})):
                    result.is_best = False
                    yield result
            for whole in _revenues_beside(part.fact.passage) if claim.kind == "percent" else ():
                if whole.size > abs(part.size):
                    size = 100 * part.size / whole.size
                    yield Result(
                        size, "ratio", "{0} / {1}", (part, whole), part.figure, PERCENT, is_best
                    )


def _named_lines(pointed: Pointed) -> list[list[Passage]]:
    """The cells of each line whose whole name the pointer has, most fully named first."""
    pointer = {term: weight for term, weight in pointed.pointer.items() if weight >= 0.4}
    named = [
        (-sum(pointer[term] for term in terms), cells[0].number, cells[1:_MOST_CELLS])
        for term in pointer
        for terms, cells in pointed.index.lines_by_first_term.get(term, ())
        if terms <= pointer.keys() and not _is_revenue(terms)
    ]
    return [cells for _, _, cells in sorted(named)[:_MOST_LINES]]


def _is_revenue(terms: frozenset[str]) -> bool:
    return "revenu" in terms and terms <= listed_terms("revenue_line")


def _revenues_beside(passage: Passage) -> list[Operand]:
    column = passage.cell.column.cells[:_LONGEST_COLUMN] if passage.cell else []
    found = [
        cell
        for cell in column
        if any(label.role == "row" and _is_revenue(label.terms) for label in cell.labels)
    ]
    return operands_in(found[-2:])


def _is_of_named_period(part: Operand, pointed: Pointed) -> bool:
    return bool(part.when) and pointed.pointer.get(str(part.when[0]), 0) >= 0.8
