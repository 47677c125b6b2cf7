"""Finds the one row or record that a sentence is about."""

from __future__ import annotations

from .._passages.passage import Passage
from .._read.attachment import OWN
from .._read.reading import has_digit
from .._values.quantity import Quantity
from .statements import Statement

_MOST_WORDS = 5


def is_category(cell: Passage) -> bool:
    """A short cell of words, such as a name, a status or an ID."""
    if not cell.cell or cell.cell.is_length or cell.truth or not 0 < len(cell.words) <= _MOST_WORDS:
        return False
    facts = cell.facts
    return not facts or (facts[0].value.start > 0 and isinstance(facts[0].value, Quantity))


def is_stated(statement: Statement, cell: Passage) -> bool:
    return bool(cell.terms) and cell.terms <= statement.passage.terms


def named_rows(statement: Statement) -> list[tuple[Passage | None, list[Passage]]]:
    """The row that a cell of its own singles out, and any record that has no like."""
    if statement.passage.cell and not statement.terms:
        return []
    cells = [passage for passage in statement.nearest if passage.cell]
    if not cells:
        return []
    weights = {**statement.context, **dict.fromkeys(statement.passage.terms, OWN)}
    if statement.context and any(p.cell and len(p.cell.column.cells) > 1 for p in cells):
        cells += [p for p in statement.index.search(statement.context, 2) if p.cell]
    found: list[tuple[Passage | None, list[Passage]]] = []
    named = []
    for line in dict.fromkeys(passage.cell.row for passage in cells if passage.cell):
        row = line.cells[:24]
        if all(len(each.cell.column.cells) == 1 for each in row if each.cell):
            found.append((None, row))
            continue
        for position, cell in enumerate(row):
            if strength := _naming(weights, cell):
                named.append((position, -strength, cell, row))
                break
    # The earliest column is a row's name. A later one is what is said of it.
    named.sort(key=lambda item: item[:2])
    if not named:
        return found
    first, others = named[0], named[1:]
    leads = not others or first[0] < others[0][0] or first[1] <= others[0][1] - 0.3
    is_firmest = first[1] == -OWN or all(
        strength > -OWN or position > first[0] for position, strength, _, _ in others
    )
    if leads and is_firmest:
        found.append(first[2:])
    return found


def _naming(weights: dict[str, float], cell: Passage) -> float:
    """How surely the terms name this cell and no other in its column."""
    if not cell.cell or cell.terms.isdisjoint(weights):
        return 0.0
    apart = cell.terms - cell.cell.column.repeated_terms
    if "-" in cell.text.text and not any(has_digit(term) for term in apart if term in weights):
        # A generated suffix, as in "web-7d5b8f64-zc7vn", is left off when the row is named.
        apart = frozenset(term for term in apart if term.isalpha()) or apart
    shared = apart & weights.keys()
    if not shared or len(shared) * 2 < len(apart) or not is_category(cell):
        return 0.0
    return max(weights[term] for term in shared)
