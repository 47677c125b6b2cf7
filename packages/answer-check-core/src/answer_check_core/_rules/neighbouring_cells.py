"""A table that compares plans has one in each column, and a cell may be read from the wrong one."""

from __future__ import annotations

from .._document.words import listed_terms
from .._evidence.statements import Statement
from .._passages.passage import Passage
from .rule import Case, Flag

_MOST_WORDS, _MOST_COLUMNS = 4, 8


def from_another_column(case: Case) -> Flag | None:
    """The sentence names a row and one column, and has the words of the cell beside that one."""
    statement = case.statement
    if statement.passage.may_deny or statement.passage.cell or statement.disclaimed:
        return None
    tabled = (each.cell for each in statement.nearest[:3] if each.cell and each.cell.in_table)
    for row in dict.fromkeys(cell.row for cell in tabled):
        name, *cells = row.cells
        if len(cells) > _MOST_COLUMNS or not name.terms & statement.passage.terms:
            continue
        named = [each for each in cells if _is_under_a_named_column(statement, each)]
        stated = [each for each in cells if _is_stated(statement, each)]
        if len(named) != 1 or not stated or named[0] in stated or named[0].truth:
            continue
        own, other = named[0], stated[0]
        if not own.terms.isdisjoint(statement.passage.terms) or (own.facts and other.facts):
            continue
        case.in_doubt = True
        if statement.topic - listed_terms("filler") <= own.all_terms | other.all_terms | _idle():
            return _flag(statement, own, other)
    return None


def _idle() -> frozenset[str]:
    return listed_terms("linking") | listed_terms("anyone")


def _is_under_a_named_column(statement: Statement, cell: Passage) -> bool:
    key = cell.cell.key if cell.cell else None
    return key is not None and key.text[0].isupper() and key.text in statement.text


def _is_stated(statement: Statement, cell: Passage) -> bool:
    is_brief = 0 < len(cell.words) <= _MOST_WORDS and not cell.truth
    return is_brief and bool(cell.terms) and cell.terms <= statement.passage.terms


def _flag(statement: Statement, own: Passage, other: Passage) -> Flag:
    spans = statement.reading.spans
    at = [i for i, term in enumerate(statement.passage.word_terms) if term in other.terms]
    span = (spans[at[0]][0], spans[at[: len(other.terms)][-1]][1])
    detail = f'The source has "{own.text.text}" here, not "{statement.text[slice(*span)]}".'
    return Flag(span, detail, own, own.text.origin(), own.text.text.lower())
