"""Finds the two figures that a word such as "rose" is about, and which way they move."""

from __future__ import annotations

from decimal import Decimal
from itertools import chain

from .._data import word_set
from .._document.words import listed_terms
from .._evidence.binding import is_baseline
from .._evidence.comparisons import standard_of
from .._evidence.matches import Match, Outcome
from .._evidence.operands import is_same_series
from .._evidence.opposites import direction_of
from .._passages.passage import Fact
from .._read.reading import Reading, Value
from .._values.quantity import Quantity
from .restyling import described

_PHRASAL = word_set("phrasal_verbs")


def is_from(text: str, figure: Value) -> bool:
    return text.endswith("from ", 0, figure.start)


_End = tuple[Quantity, str]


def ends_of(match: Match, figures: list[Match]) -> tuple[_End, _End, Fact | None] | None:
    """The old figure and the new, each with how it is written, and the fact behind them."""
    text = match.statement.text
    return _stated_ends(match, figures) or _calculated_ends(match) or _source_ends(match, text)


def movement(old: Quantity, new: Quantity, fact: Fact | None) -> Decimal:
    """Statements print costs as negatives, and they rise as they grow in size."""
    if old.base > 0 and new.base > 0:
        return new.base - old.base
    is_outlay = fact is not None and not listed_terms("outlays").isdisjoint(fact.weights)
    return old.base - new.base if is_outlay and old.base < 0 and new.base < 0 else Decimal(0)


def _end(fact: Fact) -> _End:
    assert isinstance(fact.value, Quantity)
    return fact.value, described(fact)


def _stated_ends(match: Match, figures: list[Match]) -> tuple[_End, _End, Fact | None] | None:
    """From X to Y, in either order; or Y, up from X."""
    text, claim = match.statement.text, match.claim
    assert isinstance(claim, Quantity)
    position = figures.index(match)
    is_to = text.endswith("to ", 0, claim.start)
    for other in figures[max(0, position - 1) : position + 2]:
        theirs = other.claim
        assert isinstance(theirs, Quantity)
        if other is match or theirs.kind != claim.kind or _is_a_change(other):
            continue
        fact = match.backings[0] if match.backings else None
        is_apart = ", and " in text[theirs.end : claim.start]
        if (
            is_to
            and is_from(text, theirs)
            and abs(theirs.start - claim.start) < 50
            and not is_apart
        ):
            return (theirs, other.written), (claim, match.written), fact
        if (
            is_from(text, claim)
            and theirs.end < claim.start
            and not text.endswith(" the ", 0, theirs.start)
            and text.endswith(("up from ", "down from "), 0, claim.start)
        ):
            return (claim, match.written), (theirs, other.written), fact
    return None


def _is_a_change(match: Match) -> bool:
    return match.outcome is Outcome.DERIVED and "−" in match.working


def _calculated_ends(match: Match) -> tuple[_End, _End, Fact | None] | None:
    if not _is_a_change(match) or len(match.operands) != 2:
        return None
    first, second = match.operands
    if first.passage is second.passage:
        old, new = sorted(
            match.operands, key=lambda fact: not is_from(first.passage.text.text, fact.value)
        )
        if is_from(first.passage.text.text, old.value):
            return _end(old), _end(new), new
    if () < first.when != second.when > ():
        old, new = sorted(match.operands, key=lambda fact: fact.when)
        if (
            "than" not in match.statement.reading.words
            or standard_of(match.statement, old, new) is not new
        ):
            return _end(old), _end(new), new
    standard = standard_of(match.statement, first, second)
    if standard is None:
        return None
    subject = second if standard is first else first
    return _end(standard), _end(subject), subject


def _source_ends(match: Match, text: str) -> tuple[_End, _End, Fact | None] | None:
    """ "Rose to" a table's figure is measured from the period before it."""
    if (
        match.outcome is not Outcome.BACKED
        or not text.endswith("to ", 0, match.claim.start)
        or "from" in match.statement.reading.words
    ):
        return None
    fact = match.backings[0]
    cell, when = fact.passage.cell, fact.when
    if not cell and len(match.backings) == 1 and (old := _baseline_of(fact)):
        return _end(old), _end(fact), fact
    if not cell or not when or len(cell.column.cells) > 400:
        return None
    series = [
        f
        for p in (*cell.row.cells, *cell.column.cells)
        for f in p.facts
        if isinstance(f.value, Quantity)
    ]
    earlier = [f for f in series if () < f.when < when and is_same_series(f, fact)]
    return (_end(max(earlier, key=lambda fact: fact.when)), _end(fact), fact) if earlier else None


def _baseline_of(fact: Fact) -> Fact | None:
    """The sentence is "X, compared with Y", and has no other figure."""
    figures = [each for each in fact.passage.facts if isinstance(each.value, Quantity)]
    if len(figures) != 2 or figures[0] is not fact or figures[1].value.kind != fact.value.kind:
        return None
    is_comparison = "compared" in fact.passage.words and is_baseline(figures[1])
    return figures[1] if is_comparison and figures[1].when <= fact.when else None


def governing_word(reading: Reading, claim: Value, keys: list[str]) -> int | None:
    """The word of direction that the figure measures: "rose 5%", "fell to $3", "5 kg lighter"."""
    first, after = reading.word_at(claim.start), reading.word_at(claim.end)
    floor = max(
        (
            reading.word_at(other.end)
            for other in reading.figures
            if other.end <= claim.start
            and not is_from(reading.text, other)
            and reading.text[other.end : claim.start] != " to "
        ),
        default=0,
    )
    following = range(after, min(after + 2, len(keys)))
    for i in chain(following, range(first - 1, max(floor, first - 7) - 1, -1)):
        is_bound = any(
            f.bound_span and f.bound_span[0] <= reading.spans[i][0] < f.bound_span[1]
            for f in reading.figures
        )
        trails_clause = i >= after and reading.text[claim.end : reading.spans[i][0]].strip(
            " abcdefghijklmnopqrstuvwxyz"
        )
        phrasal = keys[i] in ("up", "down") and i and reading.words[i - 1] in _PHRASAL
        subtracts = keys[i] == "less" and i == first - 1
        if direction_of(keys[i]) and not (is_bound or trails_clause or phrasal or subtracts):
            return i
    return None
