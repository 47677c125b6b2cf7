"""Tests a trend, a comparison or a superlative that gives no figure, against a table's cells."""

from __future__ import annotations

from .._data import settings, word_set
from .._document.words import listed_terms
from .._passages.passage import Fact
from .._read.attachment import OWN, Weights
from .._values.moments import period_axis
from .._values.quantity import Quantity
from .binding import affinity, coverage
from .counterparts import clause_of, clause_terms, is_negated
from .operands import Pointed, is_same_series
from .opposites import direction_of, directions, keys_of
from .rankings import Comparison, read_ranking
from .statements import Statement

EXTREMES = {**dict.fromkeys(word_set("topmost"), 1), **dict.fromkeys(word_set("bottommost"), -1)}
_COMPARED = {
    word: term for term, words in settings("words")["compared"].items() for word in words.split()
}
_TRENDS = frozenset({"increas", "decreas"})
_HEDGING = frozenset(
    {
        "second",
        "third",
        "next",
        "one",
        "among",
        "expected",
        "will",
        "may",
        "if",
        "percentage",
        "rate",
        "growth",
        "margin",
    }
)


def read_comparison(statement: Statement) -> Comparison | None:
    if not statement.index.has_cells or statement.disclaimed or statement.text.endswith((":", "?")):
        return None
    if not listed_terms("ranks").isdisjoint(statement.terms):
        return None
    return read_ranking(statement) or _of_named_cells(statement)


def _of_named_cells(statement: Statement) -> Comparison | None:
    words = statement.reading.words
    if (
        directions().isdisjoint(statement.passage.terms)
        and directions().isdisjoint(words)
        and EXTREMES.keys().isdisjoint(words)
    ):
        return None
    if not any(passage.cell for passage in statement.nearest[:2]):
        return None
    keys = keys_of(words)
    found = [i for i, key in enumerate(keys) if direction_of(key) or words[i] in EXTREMES]
    found = [i for i in found if words[max(0, i - 1)] != "at"]
    if len(found) != 1 or is_negated(statement.passage, found[0]):
        return None
    word = found[0]
    pointer = statement.pointer() | {_COMPARED[each]: OWN for each in words if each in _COMPARED}
    pointed = Pointed(pointer, statement.index)
    if words[word] in EXTREMES:
        return _extreme(statement, word, pointer, pointed)
    best = [(a.fact, b.fact) for a, b, is_best in pointed.pairs if is_best and a.fact and b.fact]
    if len(best) != 1 or not all(_is_named(statement, pointer, fact) for fact in best[0]):
        return None
    first, second = best[0]
    if is_same_series(first, second) and (keys[word] in _TRENDS or words[word] in ("up", "down")):
        standard = min(first, second, key=lambda fact: fact.when)
    elif (named := standard_of(statement, first, second)) is not None:
        standard = named
    else:
        return None
    subject = second if standard is first else first
    gap = _size(subject) - _size(standard)
    if not gap or min(_size(subject), _size(standard)) < 0:
        return None
    return Comparison(word, [subject, standard], gap * direction_of(keys[word]) > 0)


def standard_of(statement: Statement, first: Fact, second: Fact) -> Fact | None:
    """The one that the other is compared with: it is named after "than"."""
    is_comparative = any(
        word.endswith("er") or word in ("more", "less") for word in statement.reading.words
    )
    for each in (statement, statement.before if is_comparative else None):
        if each and "than" in each.reading.words:
            start = each.reading.spans[each.reading.words.index("than")][0]
            named = {
                term for position, term, _ in each.passage.attachment.placed if position > start
            }
            is_first, is_second = (
                any(a.weights.get(term, 0) - b.weights.get(term, 0) > 0.4 for term in named)
                for a, b in ((first, second), (second, first))
            )
            return None if is_first == is_second else first if is_first else second
    return None


def _size(fact: Fact) -> float:
    assert isinstance(fact.value, Quantity)
    return float(fact.value.base)


def _is_named(statement: Statement, pointer: Weights, fact: Fact) -> bool:
    """The sentence names the cell, and speaks of little else."""
    if not fact.passage.cell or _HEDGING.intersection(statement.reading.words) - {
        word for label in fact.passage.labels for word in label.words
    }:
        return False
    labels = [label for label in fact.passage.labels if label.role in ("row", "column")]
    undated = [
        words
        for label in labels
        if (words := frozenset(t for t in label.terms if not period_axis(t)))
    ]
    return bool(undated) and all(coverage(pointer, words) >= 0.5 for words in undated)


def _extreme(
    statement: Statement, word: int, pointer: Weights, pointed: Pointed
) -> Comparison | None:
    ranked = [(affinity(pointer, each.fact), each.fact) for each in pointed.singles if each.fact]
    named = [fact for score, fact in ranked if score >= ranked[0][0] - 0.1]
    if not named or not _is_named(statement, pointer, named[0]):
        return None
    cell = named[0].passage.cell
    if (
        not cell
        or not cell.key
        or any(fact.passage.cell.column is not cell.column for fact in named if fact.passage.cell)
    ):
        return None
    said = clause_terms(statement.passage, clause_of(statement.passage, word)) | {
        _COMPARED.get(statement.reading.words[word], "")
    }
    if (
        not cell.key.terms & said - listed_terms("weak")
        or len(statement.topic - named[0].weights.keys()) > 3
    ):
        return None
    periods = {
        term for term, weight in pointer.items() if period_axis(term) and term in named[0].weights
    }
    column = [
        f for p in cell.column.cells[:400] for f in p.facts[:1] if isinstance(f.value, Quantity)
    ]
    rivals = [
        f
        for f in column
        if "total" not in f.weights
        and f.value.kind == named[0].value.kind
        and periods <= f.weights.keys()
        and _sections(f) == _sections(named[0])
    ]
    if len(rivals) < 2 or min(map(_size, rivals)) < 0:
        return None
    sign = EXTREMES[statement.reading.words[word]]
    winner, ours = (max(facts, key=lambda fact: sign * _size(fact)) for facts in (rivals, named))
    holds = sign * _size(ours) >= sign * _size(winner)
    # "The cheapest nonstop" is the least of only some rows.
    among = set(statement.passage.word_terms[word + 1 : word + 2]) - listed_terms("filler") - {""}
    if not holds and not among <= statement.index.postings.keys() | listed_terms("kinds"):
        return None
    # A statement's rows are rarely all of one kind, so only a column of records can refute.
    if not holds and any(period_axis(term) for term in cell.key.terms):
        return None
    return Comparison(word, [ours] if holds else [ours, winner], holds)


def _sections(fact: Fact) -> list[str]:
    return [label.text for label in fact.passage.labels if label.role == "section"]
