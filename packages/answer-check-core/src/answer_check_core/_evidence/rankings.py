"""Tests which row has the most, or which of two has more, against one column of a table."""

from __future__ import annotations

from dataclasses import dataclass

from .._data import settings, word_set
from .._document.words import listed_terms, term_set
from .._passages.passage import Fact, Line, Passage
from .._values.moments import Date, period_axis
from .._values.quantity import Quantity
from .statements import Statement

# Each word's sign, and the terms of the columns that it may be said of.
_RANKING: dict[str, tuple[int, frozenset[str]]] = {
    word: (sign, term_set(columns.replace("_", " ")))
    for columns, words in settings("words")["ranking"].items()
    for sign, side in zip((1, -1), words.split("/"), strict=True)
    for word in side.split()
}
_DEGREES = {"more": 1, "most": 1, "less": -1, "least": -1, "fewer": -1, "fewest": -1}
_UNSURE = word_set("unranked")
_MOST_ROWS, _MOST_COLUMNS = 200, 16


@dataclass(slots=True)
class Comparison:
    word: int
    facts: list[Fact]
    holds: bool


def read_ranking(statement: Statement) -> Comparison | None:
    ours = statement.passage
    found = [i for i, word in enumerate(ours.words) if word in _RANKING or word in _DEGREES]
    if not found or found[-1] - found[0] > 1 or ours.may_deny or not _UNSURE.isdisjoint(ours.words):
        return None
    if ours.words[max(0, found[0] - 1)] == "at":
        return None
    word, respect = ours.words[found[0]], ours.words[found[-1]]
    sign, columns = _RANKING.get(respect, (1, frozenset()))
    sign *= _DEGREES.get(word, 1)
    named = (each.cell for each in statement.nearest if each.cell and len(each.cell.row.cells) > 1)
    for cell in named:
        column = _column_meant(statement, cell.row, columns)
        if column and (facts := _figures_in(column)) and _says_no_more(statement, facts, found):
            is_superlative = word.endswith("st") or word == "top"
            compare = _against_all if is_superlative else _against_another
            return compare(statement, found[0], sign, facts)
    return None


def _column_meant(statement: Statement, row: Line, implied: frozenset[str]) -> Line | None:
    """The one column of figures that the sentence names best, or that its adjective implies."""
    dates = [each for each in statement.reading.values if isinstance(each, Date)]
    said = statement.terms.union(implied, *(each.terms() for each in dates)) - listed_terms("weak")
    cells = (each.cell for each in row.cells[1:_MOST_COLUMNS] if _figure_in(each))
    shares = sorted(
        (
            (len(cell.key.terms & said), -len(cell.key.terms), n, cell.column)
            for n, cell in enumerate(cells)
            if cell and cell.key
        ),
        reverse=True,
    )
    is_clear = shares and shares[0][0] and (len(shares) == 1 or shares[0][0] > shares[1][0])
    return shares[0][3] if is_clear else None


def _figure_in(cell: Passage) -> Fact | None:
    facts = [fact for fact in cell.facts[:2] if isinstance(fact.value, Quantity)]
    return facts[0] if len(facts) == 1 and len(cell.words) < 4 else None


def _figures_in(column: Line) -> list[Fact]:
    """Empty unless every row but a total has one, all of a kind and none negative."""
    rows = [cell for cell in column.cells[: _MOST_ROWS + 1] if "total" not in _name(cell)]
    facts = [fact for cell in rows if (fact := _figure_in(cell)) and _size(fact) >= 0]
    sorts = {(fact.value.kind, getattr(fact.value, "period", None)) for fact in facts}
    return facts if 1 < len(facts) == len(rows) <= _MOST_ROWS and len(sorts) == 1 else []


def _name(cell: Passage) -> frozenset[str]:
    return frozenset().union(*(label.terms for label in cell.labels if label.role == "row"))


def _size(fact: Fact) -> float:
    assert isinstance(fact.value, Quantity)
    return float(fact.value.base)


def _says_no_more(statement: Statement, facts: list[Fact], ranking: list[int]) -> bool:
    """Another word may narrow the rows, as in "the cheapest nonstop", or change the measure."""
    cell = facts[0].passage.cell
    corner = cell.row.cells[0].all_terms if cell else frozenset()
    known = corner.union(*(fact.passage.all_terms for fact in facts), listed_terms("kinds"))
    own = {statement.passage.word_terms[i] for i in ranking}
    said = zip(statement.passage.words, statement.passage.word_terms, strict=True)
    own.update([term for word, term in said if word in word_set("tallying")])
    return statement.topic - listed_terms("filler") - listed_terms("linking") <= known | own


def _row_named(statement: Statement, facts: list[Fact], start: int, end: int) -> list[Fact]:
    """The rows that the words between two positions single out."""
    said = {term for at, term, _ in statement.passage.attachment.placed if start <= at < end}
    names = [_name(fact.passage) for fact in facts]
    shared = [term for term in said if sum(term in name for name in names) > 1]
    apart = said.difference(shared)
    return [fact for fact, name in zip(facts, names, strict=True) if not name.isdisjoint(apart)]


def _against_all(
    statement: Statement, word: int, sign: int, facts: list[Fact]
) -> Comparison | None:
    named = _row_named(statement, facts, 0, len(statement.text))
    terms = (term for _, term, _ in statement.passage.attachment.placed)
    # A year or a team that several rows have in their names narrows the field to those rows.
    narrowing = [t for t in terms if 1 < sum(t in _name(f.passage) for f in facts) < len(facts)]
    if len(named) != 1 or any(not period_axis(t) and t[0] != "#" for t in narrowing):
        return None
    rivals = [fact for fact in facts if _name(fact.passage).issuperset(narrowing)]
    winner = max(rivals or named, key=lambda fact: sign * _size(fact))
    holds = _size(winner) == _size(named[0])
    return Comparison(word, named if holds else [*named, winner], holds)


def _against_another(
    statement: Statement, word: int, sign: int, facts: list[Fact]
) -> Comparison | None:
    than = statement.text.find(" than ")
    subject = _row_named(statement, facts, 0, than)
    standard = _row_named(statement, facts, than, len(statement.text))
    if than < 0 or len(subject) != 1 or len(standard) != 1 or subject == standard:
        return None
    gap = _size(subject[0]) - _size(standard[0])
    return Comparison(word, subject + standard, gap * sign > 0) if gap else None
