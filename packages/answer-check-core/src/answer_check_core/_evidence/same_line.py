"""Finds the cell that a claim names, beside the one that holds its figure.

A wider search misses these when many cells share the claim's words, or when the words of the
right cell are all among those of the wrong one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._document.words import listed_terms
from .._passages.labels import Label
from .._passages.passage import Fact, Line
from .._read.attachment import OWN
from .._values.moments import Date, period_axis
from .._values.quantity import Quantity
from .binding import affinity, agrees, is_compared, is_of_another_period
from .matches import Match
from .operands import is_same_series

_LENGTHS = {
    months: re.compile(pattern, re.IGNORECASE)
    for months, pattern in {
        3: r"\b(?:quarter(?:ly)?|q[1-4]|(?:three|3)[ -]months?|1[34] weeks)\b",
        6: r"\b(?:half|h[12]|(?:six|6)[ -]months?|26 weeks)\b",
        9: r"\b(?:(?:nine|9)[ -]months?|39 weeks)\b",
        12: r"\b(?:(?:full|whole)[ -]year|annual|years? ended|(?:twelve|12)[ -]months?)\b",
        0: r"\b(?:to[ -]date|ytd|through|so far|cumulative|quarters)\b",
    }.items()
}
_DIVIDING = frozenset({"and", "after", "before"})
_LONGEST_LINE = 200


def cell_meant(match: Match) -> Fact | None:
    """Every source of a precise figure is a cell, and each has a neighbour that is meant."""
    claim = match.claim
    if not isinstance(claim, Quantity) or claim.significant_digits < 3:
        return None
    if is_compared(match.statement.text, claim):
        return None
    if not all(fact.passage.cell and fact.passage.cell.in_table for fact in match.backings):
        return None
    least = affinity(match.weights, match.backings[0]) - 1
    meant = [
        _of_named_length(match, fact)
        or _of_named_year(match, fact)
        or _of_named_row(match, fact)
        or _of_quoted_row(match, fact)
        for fact in match.backings
        if affinity(match.weights, fact) > least
    ]
    return meant[0] if all(meant) else None


def _mates(fact: Fact, line: Line) -> Iterator[Fact]:
    for passage in line.cells if len(line.cells) <= _LONGEST_LINE else ():
        for other in passage.facts[:1] if len(passage.words) < 4 else ():
            if isinstance(other.value, Quantity) and not agrees(fact.value, other.value):
                yield other


def _lengths(text: str) -> list[int]:
    return [months for months, pattern in _LENGTHS.items() if pattern.search(text)]


def _column_lengths(fact: Fact) -> list[int]:
    return _lengths(" ".join(each.text for each in fact.passage.labels if each.role == "column"))


def _of_named_length(match: Match, fact: Fact) -> Fact | None:
    """The quarter's figure, where the claim has the half-year's."""
    assert fact.passage.cell
    given = _column_lengths(fact)
    wanted = _lengths(match.statement.text) if len(given) == 1 else []
    if len(wanted) != 1 or wanted == given:
        return None
    mates = (each for each in _mates(fact, fact.passage.cell.row) if each.when == fact.when)
    return next((each for each in mates if _column_lengths(each) == wanted), None)


def _of_named_year(match: Match, fact: Fact) -> Fact | None:
    """The sentence names one year, and the figure is in that row under another."""
    assert fact.passage.cell
    dates = [value for value in match.statement.reading.values if isinstance(value, Date)]
    if len(dates) != 1 or not dates[0].is_year or not is_of_another_period(match.weights, fact):
        return None
    year = str(dates[0].year)
    if match.weights.get(year) != OWN or not listed_terms("spanning").isdisjoint(match.weights):
        return None
    mates = (each for each in _mates(fact, fact.passage.cell.row) if is_same_series(each, fact))
    return next((each for each in mates if each.weights.get(year) == OWN), None)


def _of_named_row(match: Match, fact: Fact) -> Fact | None:
    """ "Total liabilities" is not "Total liabilities and equity", nor "GAAP" "Non-GAAP"."""
    row = _row_of(fact)
    if not row or (_DIVIDING.isdisjoint(row.words) and row.words[:1] != ["non"]):
        return None
    other = shorter_row_named(match, fact)
    if not other or not (name := _row_of(other)):
        return None
    phrase, following = " ".join(name.words), row.words[len(name.words) :][:1]
    if row.words[: len(name.words)] == name.words:
        return other if following in (["and"], ["after"]) else None
    is_reordered = phrase in " ".join(match.statement.reading.words) and "before" in row.words
    is_other = is_reordered and phrase not in " ".join(row.words)
    return other if is_other or row.words == ["non", *name.words] else None


def _of_quoted_row(match: Match, fact: Fact) -> Fact | None:
    """The claim has a long row's name word for word, and none of what sets this row apart."""
    row, cell, statement = _row_of(fact), fact.passage.cell, match.statement
    if not row or not cell or len(statement.reading.figures) > 1:
        return None
    said = " ".join(statement.reading.words)
    for other in _mates(fact, cell.column):
        name = _row_of(other)
        if name and len(name.terms) > 2 and " ".join(name.words) in said:
            apart = row.terms - name.terms
            return other if len(apart) > 1 and apart.isdisjoint(match.weights) else None
    return None


def shorter_row_named(match: Match, fact: Fact) -> Fact | None:
    """The claim names another row whole, and has none of the words that this row adds to it."""
    row, cell, statement = _row_of(fact), fact.passage.cell, match.statement
    if not row or not cell or len(row.terms) < 2:
        return None
    said = {term for term, weight in match.weights.items() if weight >= 0.5}
    extra = row.terms.difference(match.weights, statement.terms, statement.asked, ["total"])
    if not extra or any(map(period_axis, extra)):
        return None
    for other in _mates(fact, cell.column):
        name = _row_of(other)
        is_named = name is not None and len(name.terms) > 1 and name.terms <= said
        if name and is_named and name.terms - {"total"} == row.terms - extra - {"total"}:
            return other
    return None


def is_one_of_several(match: Match, fact: Fact) -> bool:
    """Nothing in the sentence, before it or in the question picks this cell from its neighbours."""
    cell = fact.passage.cell
    if not cell or not cell.in_table:
        return False
    weak = listed_terms("weak")
    mates = (other for line in (cell.row, cell.column) for other in _mates(fact, line))
    # With no period named, the latest is meant, and with no part, the total.
    alike = (e for e in mates if e.value.kind == fact.value.kind and e.when >= fact.when)
    differences = (fact.weights.keys() - each.weights.keys() for each in alike)
    return any(each - weak and each.isdisjoint([*match.weights, "total"]) for each in differences)


def _row_of(fact: Fact) -> Label | None:
    return next((label for label in fact.passage.labels if label.role == "row"), None)
