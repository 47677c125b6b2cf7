"""Aligns one value of the answer with the facts of the sources."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from .._readers.attachment import OWN, Weights, value_terms
from .._readers.reading import Value
from .._text.words import listed_terms, synonym_terms, terms_of
from .._values.moments import Date
from .._values.quantity import Agreement, Quantity, within_bound
from .._values.units import unit_named
from .binding import affinity, agrees, could_replace, displaces, in_other_period, preference
from .passages import Fact
from .statements import Statement

_MOST_RIVALS = 4
_MOST_BACKINGS = 12


class Outcome(Enum):
    BACKED = auto()
    DERIVED = auto()
    GIVEN = auto()
    """The question or the caller supplied it."""
    IDLE = auto()
    """It claims nothing, like the 100 in a percentage's working."""
    OPEN = auto()
    """Neither confirmed nor refuted."""
    MISBOUND = auto()
    MISMEASURED = auto()
    MISCALCULATED = auto()
    CONTRADICTED = auto()
    ABSENT = auto()


SOUND = (Outcome.BACKED, Outcome.DERIVED, Outcome.GIVEN)


@dataclass(eq=False)
class Match:
    claim: Value
    statement: Statement
    weights: Weights
    outcome: Outcome = Outcome.OPEN
    backings: list[Fact] = field(default_factory=list)
    """Facts with the claim's value, best aligned first."""
    rival: Fact | None = None
    """What the sources give in its place."""
    rival_is_sure: bool = False
    rival_score: float = 0.0
    expected: Value | None = None
    """The result of the calculation."""
    working: str = ""
    operands: list[Fact] = field(default_factory=list)
    feeds: Match | None = None
    """The result of the shown working that this is an operand of."""

    @property
    def written(self) -> str:
        return self.statement.text[self.claim.start : self.claim.end]


def match_value(statement: Statement, claim: Value) -> Match:
    """Against what the sources state. Calculations come later."""
    match = Match(claim, statement, statement.weights(claim))
    nearby = [
        fact
        for passage in statement.index.search(match.weights, 8)
        for fact in _facts_near(passage.facts, claim)
    ]
    _name_bands(match, nearby)
    _weigh(match, nearby)
    if match.outcome is not Outcome.BACKED:
        known = set(nearby)
        if elsewhere := [
            f for f in statement.index.facts_like(claim) if f not in known and _bears_on(claim, f)
        ]:
            _weigh(match, nearby + elsewhere[: 8 * _MOST_BACKINGS])
    return match


def _facts_near(facts: list[Fact], claim: Value) -> list[Fact]:
    """Of a sentence crowded with values, the first few and any that agree."""
    if len(facts) <= 16:
        return facts
    return facts[:12] + [fact for fact in facts[12:80] if agrees(claim, fact.value)][:4]


def _bears_on(claim: Value, fact: Fact) -> bool:
    return bool(agrees(claim, fact.value)) or _same_digits(claim, fact)


def _same_digits(claim: Value, fact: Fact) -> bool:
    theirs = fact.value
    if not isinstance(claim, Quantity) or not isinstance(theirs, Quantity):
        return False
    kinds = {claim.kind, theirs.kind}
    comparable = len(kinds) == 1 or kinds in (
        {"time", "workdays"},
        {"percent", "points"},
        {"", "money"},
    )
    if claim.spelled and theirs.spelled and claim.written == 1:
        return False
    return comparable and abs(claim.written) == abs(theirs.written) != 0


def other_rate(claim: Value, fact: Fact) -> bool:
    """Per month is not per year, and per litre is not per decilitre."""
    theirs = fact.value
    if not isinstance(claim, Quantity) or not isinstance(theirs, Quantity):
        return False
    if claim.period and theirs.period and claim.period != theirs.period:
        return True
    ours, other = unit_named(claim.per), unit_named(theirs.per)
    return bool(ours and other) and ours != other


def _weigh(match: Match, facts: list[Fact]) -> None:
    claim, weights = match.claim, match.weights
    backings, rivals, mismeasured = [], [], []
    for fact in facts:
        fit = agrees(claim, fact.value)
        if fit and not other_rate(claim, fact):
            if _counts_the_same(claim, fact, weights):
                backings.append((affinity(weights, fact), fit, fact))
        elif fit or _same_digits(claim, fact):
            mismeasured.append((affinity(weights, fact), fact))
        elif could_replace(claim, fact):
            rivals.append((affinity(weights, fact) + _likeness(claim, fact), fact))
    backings.sort(key=lambda item: (-item[0] - 0.3 * item[1], item[2].passage.text.text))
    rivals.sort(key=lambda item: (-item[0], item[1].passage.text.text))
    mismeasured.sort(key=lambda item: (-item[0], item[1].passage.text.text))
    match.backings = [fact for _, _, fact in backings[:_MOST_BACKINGS]]
    match.rival, match.rival_is_sure = None, False
    top_rival = rivals[0][0] if rivals else 0.0
    if mismeasured and _is_mismeasured(
        mismeasured[0][0], backings[0][0] if backings else None, top_rival
    ):
        match.outcome, match.rival, match.rival_is_sure = (
            Outcome.MISMEASURED,
            mismeasured[0][1],
            True,
        )
    elif backings:
        _bind(match, backings[0][0], backings[0][1], rivals)
    else:
        match.outcome = Outcome.ABSENT
        if rivals and _is_about(match, rivals[0][1]):
            match.outcome = Outcome.CONTRADICTED
            _offer(match, rivals)


def _is_mismeasured(score: float, backing: float | None, rival: float) -> bool:
    if backing is not None:
        return score >= backing + 1.5 and score >= rival
    return score >= 0.5 and score >= rival - 1.0


def _offer(match: Match, rivals: list[tuple[float, Fact]]) -> None:
    score, best = rivals[0]
    match.rival, match.rival_score = best, score
    differing = (s for s, fact in rivals[1:] if not agrees(best.value, fact.value))
    match.rival_is_sure = score - next(differing, 0.0) >= 0.15


def _bind(match: Match, score: float, fit: Agreement, rivals: list[tuple[float, Fact]]) -> None:
    claim, weights, statement = match.claim, match.weights, match.statement
    ahead = [item for item in rivals[:_MOST_RIVALS] if item[0] - _likeness(claim, item[1]) > score]
    # "The 28-day period" refers to a figure, and the words around it are not said of the figure.
    refers = "-" in match.written and statement.text.endswith("the ", 0, claim.start) and not match.backings[0].passage.labels[1:]
    if ahead and not refers and not _only_says_when(match):
        names = frozenset(
            statement.reading.terms[i] for name in statement.passage.names for i in name.words
        )
        for position, (_, rival) in enumerate(ahead):
            if all(displaces(weights, names, backing, rival) for backing in match.backings):
                if not _states_too(match, rival) and not _is_no_rival(claim, match.backings, rival):
                    match.outcome = Outcome.MISBOUND
                    _offer(match, rivals[position:])
                    match.rival_is_sure &= position == 0
                    return
    best = match.backings[0]
    doubted = any(
        max(preference(weights, best, rival).for_rival.values(), default=0) >= 0.5
        and not _states_too(match, rival)
        for _, rival in ahead[:2]
    )
    for _, rival in rivals[:_MOST_RIVALS]:
        if _is_marked_beside(weights, best, rival):
            doubted = True
            if not listed_terms("current").isdisjoint(statement.reading.terms) or "now" in statement.reading.words:
                match.outcome, match.rival, match.rival_is_sure = Outcome.MISBOUND, rival, True
                return
    doubted = doubted or _names_a_sibling(match, best)
    elsewhen = any(in_other_period(weights, best, axis) for axis in ("year", "@month", "@quarter"))
    if _only_says_when(match):
        doubted = elsewhen = False
    unrelated = (
        score < 0.25
        and bool(statement.topic - listed_terms("filler"))
        and not _only_says_when(match)
    )
    if isinstance(claim, Quantity) and claim.is_small_count and claim.noun.endswith("s"):
        unrelated |= terms_of([claim.noun])[0] not in best.weights and best.weights.keys().isdisjoint(synonym_terms(claim.noun))
    is_sure = fit is Agreement.YES and not (doubted or elsewhen or unrelated)
    match.outcome = Outcome.BACKED if is_sure else Outcome.OPEN


def _only_says_when(match: Match) -> bool:
    """A year or month beside a figure picks the figure out, and is judged through it."""
    claim, passage = match.claim, match.statement.passage
    if not isinstance(claim, Date):
        return False
    if passage.is_heading or (passage.cell and passage.cell.row.cells[0] is passage):
        return True
    labels_cells = any(
        not label.terms.isdisjoint(claim.terms())
        for f in match.backings[:3]
        for p in (f.passage.cell.row.cells[-1:] if f.passage.cell else ())
        for label in p.labels
    )
    in_header = any(fact.passage.is_heading and not fact.passage.cell for fact in match.backings)
    has_figures = any(not figure.is_small_count for figure in passage.reading.figures)
    return (not claim.day and (has_figures or in_header)) or (labels_cells and has_figures)


def _states_too(match: Match, rival: Fact) -> bool:
    """The sentence gives the rival's value as well, and may only have them in another order."""
    passage = match.statement.passage
    for other in passage.reading.values:
        if (
            other is not match.claim
            and other.kind in (match.claim.kind, "")
            and agrees(other, rival.value)
        ):
            theirs = match.statement.weights(other)
            return affinity(theirs, rival) >= affinity(match.weights, rival) - 0.3
    return False


def _is_no_rival(claim: Value, backings: list[Fact], rival: Fact) -> bool:
    """It counts something else, or is a limit that the claim's own figure meets."""
    theirs, backing = rival.value, backings[0].value
    if not (isinstance(claim, Quantity) and isinstance(theirs, Quantity) and isinstance(backing, Quantity)):
        return False
    if claim.kind == backing.kind != theirs.kind and not claim.kind:
        return True
    if not claim.kind and claim.noun and claim.noun == backing.noun != theirs.noun:
        return terms_of([claim.noun])[0] not in rival.own and not (theirs.noun and claim.noun in rival.passage.words)
    meets = bool(theirs.bound) and not claim.bound and not backing.bound and bool(within_bound(theirs, claim))
    return meets and not rival.passage.cell and backings[0].passage.cell is not None


def _likeness(claim: Value, fact: Fact) -> float:
    """A small edge for a fact that is written the same way."""
    theirs = fact.value
    edge = 0.0
    if ours := getattr(claim, "range_end", ""):
        edge += 0.3 * (ours == getattr(theirs, "range_end", ""))
    if isinstance(claim, Quantity) and isinstance(theirs, Quantity):
        edge += 0.2 * (claim.unit.name == theirs.unit.name) + 0.2 * (claim.period == theirs.period)
        edge += 0.3 * (bool(claim.noun) and claim.noun == theirs.noun)
        edge += 0.2 * (bool(claim.bound) and claim.bound == theirs.bound)
        edge -= 0.5 * (claim.kind != theirs.kind and not fact.passage.cell)
    return edge


def _counts_the_same(claim: Value, fact: Fact, weights: Weights) -> bool:
    """Three reviews are not backed by three days, nor $500 by 500 points."""
    theirs = fact.value
    if not isinstance(claim, Quantity) or not isinstance(theirs, Quantity):
        return True
    if claim.kind:
        counts_things = not theirs.kind and theirs.noun.endswith("s") and theirs.noun not in ("degrees", "is")
        return not counts_things or claim.kind not in ("money", "percent") or terms_of([theirs.noun])[0] in weights
    if claim.is_small_count and claim.noun:
        return affinity(weights, fact) >= 0.25
    if claim.noun and theirs.kind and not fact.passage.cell and claim.significant_digits < 3:
        return affinity(weights, fact) >= 1
    return True


def _is_about(match: Match, rival: Fact) -> bool:
    """Whether a fact is plainly about what the claim is about."""
    claim, weights = match.claim, match.weights
    weak = listed_terms("weak")
    own = [term for term, weight in weights.items() if weight == OWN and term not in weak]
    shared = sum(rival.weights.get(term, 0) >= 0.5 for term in own)
    if isinstance(claim, Quantity) and not claim.kind and claim.noun:
        noun = terms_of([claim.noun])[0]
        if rival.weights.get(noun, 0) < 0.8 and shared < 3:
            return False
    if any(in_other_period(weights, rival, axis) for axis in ("year", "@month", "@quarter")):
        return False
    if not own:
        return affinity(weights, rival) >= 0.4
    return (
        shared >= 3 or (shared >= 1 and shared * 3 >= len(own)) or affinity(weights, rival) >= 1.5
    )


def _name_bands(match: Match, facts: list[Fact]) -> None:
    """Another figure of the sentence names the band it falls in: 45 names "30 to 59"."""
    others = [f for f in match.statement.reading.figures[:6] if f is not match.claim and not f.bound]
    others = [f for f in others if f.kind != match.claim.kind and not f.range_end]
    for passage in dict.fromkeys(fact.passage for fact in facts) if others else ():
        for figures in (passage.reading.figures[:8], *(label.figures for label in passage.labels)):
            for low, high in pairwise(figures):
                if (low.range_end, high.range_end) == ("min", "max") and any(
                    low.base <= other.base <= high.base and low.kind in (other.kind, "") for other in others
                ):
                    match.weights.update(dict.fromkeys(value_terms(low) + value_terms(high), OWN))


def _is_marked_beside(claim: Weights, backing: Fact, rival: Fact) -> bool:
    """The figure is the previous or planned one, and the claim does not say so."""
    ours, theirs = backing.passage.cell, rival.passage.cell
    if not (ours and theirs and ours.key and theirs.key and ours.row is theirs.row):
        return False
    marks = (ours.key.terms - theirs.key.terms) & listed_terms("marked")
    return bool(marks) and marks.isdisjoint(claim) and not theirs.key.terms - ours.key.terms - listed_terms("current")


def _names_a_sibling(match: Match, backing: Fact) -> bool:
    """The claim names another row or heading than the figure's own, which has no such figure."""
    firm = {term for term, weight in match.weights.items() if weight >= 0.5}
    own = backing.passage.labels
    for role in ("row", "heading"):
        labels = [label for label in own if label.role == role and label.terms]
        if not labels or any(not firm.isdisjoint(label.terms) for label in labels[-1 if role == "heading" else 0 :]):
            continue
        for passage in match.statement.nearest:
            others = [label for label in passage.labels if label.role == role and label not in own]
            if any(label.terms and label.terms <= firm - backing.weights.keys() for label in others):
                return True
    return False
