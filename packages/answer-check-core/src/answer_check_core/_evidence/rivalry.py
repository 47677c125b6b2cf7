"""Decides whether a value that the sources hold is held of the same thing."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .._data import word_set
from .._document.words import listed_terms, synonym_terms, terms_of
from .._passages.passage import Fact
from .._read.attachment import OWN, Weights
from .._values.moments import Date, period_axis
from .._values.quantity import Agreement, Quantity
from .binding import agrees, are_aligned, is_baseline, is_compared, is_of_another_period
from .displacement import are_parallel, displaces, preference
from .false_rivals import is_false_rival, states_too
from .matches import Match, Outcome
from .same_line import cell_meant, is_one_of_several, shorter_row_named

_MOST_RIVALS = 4
_CLEAR_LEAD = 0.15
_IN_ALL = re.compile(r"\b(?:in total|in all|altogether|[Tt]he total (?:cost |price )?is)\b")
_DIVIDES = re.compile(r"(?: [a-z]+){0,3}(?:, of which|, including|:) ")
_NOW = word_set("current")


@dataclass(slots=True)
class Rival:
    """A fact of the claim's sort with another value."""

    fact: Fact
    affinity: float
    likeness: float

    @property
    def score(self) -> float:
        return self.affinity + self.likeness


def offer(match: Match, rivals: list[Rival]) -> None:
    """Name the best rival as the fix, and say whether it stands clear of the others."""
    best = rivals[0]
    match.rival, match.rival_score = best.fact, best.score
    differing = (each.score for each in rivals[1:] if not agrees(best.fact.value, each.fact.value))
    match.rival_is_sure = best.score - next(differing, 0.0) >= _CLEAR_LEAD


def bind(match: Match, score: float, fit: Agreement, rivals: list[Rival]) -> None:
    """`score` and `fit` are those of the match's best backing."""
    best, weights = match.backings[0], match.weights
    if _only_says_when(match):
        match.outcome = Outcome.BACKED if fit is Agreement.YES else Outcome.OPEN
        return
    if _is_same_column(match, best):
        rivals = [rival for rival in rivals if _is_same_column(match, rival.fact)]
    ahead = [rival for rival in rivals[:_MOST_RIVALS] if rival.affinity > score]
    is_rounded = fit is not Agreement.YES or getattr(match.claim, "scale", 0) > 6
    is_stray = is_rounded and getattr(match.claim, "hedged", False) and score < 1.5
    for rival in ahead if ahead and not (is_stray or _only_refers(match)) else ():
        if _displaces_all(match, rival.fact):
            match.outcome = Outcome.MISBOUND
            offer(match, rivals[rivals.index(rival) :])
            match.rival_is_sure &= rival is rivals[0]
            return
    if meant := cell_meant(match) or _rate_beside(match, rivals) or _whole_of(match, rivals):
        match.outcome, match.rival, match.rival_is_sure = Outcome.MISBOUND, meant, True
        return
    current = next(
        (r.fact for r in rivals[:_MOST_RIVALS] if _is_marked_beside(weights, best, r.fact)), None
    )
    if current and not _NOW.isdisjoint(match.statement.reading.words):
        match.outcome, match.rival, match.rival_is_sure = Outcome.MISBOUND, current, True
        return
    match.is_ambiguous = any(_fits_as_well(match, score, rival) for rival in rivals[:2])
    is_doubted = (
        current is not None
        or is_of_another_period(weights, best)
        or _is_unrelated(match, score)
        or (bool(ahead) and not score)
        or any(_leans_to(match, rival.fact) for rival in ahead[:2])
        or _names_a_sibling(match, best)
        or all(match.statement.under_another_heading(fact.passage) for fact in match.backings)
        or all(is_one_of_several(match, fact) for fact in match.backings)
        or _adds_a_measure(match, best)
        or _states_baseline_as_current(match)
        or (len(match.backings) == 1 and shorter_row_named(match, best) is not None)
    )
    match.outcome = Outcome.BACKED if fit is Agreement.YES and not is_doubted else Outcome.OPEN


def _rate_beside(match: Match, rivals: list[Rival]) -> Fact | None:
    """The claim is so much a day, and its source gives that as a fixed sum beside a daily one."""
    period = getattr(match.claim, "period", None)
    if not period or match.claim.kind != "money" or len(match.backings) > 1:
        return None
    backing = match.backings[0]
    if getattr(backing.value, "period", None) or backing.own.get("fix", 0) < 0.8:
        return None
    beside = (rival.fact for rival in rivals if rival.fact.passage is backing.passage)
    return next((each for each in beside if getattr(each.value, "period", None) == period), None)


def _whole_of(match: Match, rivals: list[Rival]) -> Fact | None:
    """The claim is of a total, and its source gives it as one part of the figure before."""
    statement, part = match.statement, match.backings[0]
    if not _IN_ALL.search(statement.text) or len(statement.reading.figures) > 1:
        return None
    for whole in (rival.fact for rival in rivals if rival.fact.passage is part.passage):
        is_divided = _DIVIDES.match(part.passage.text.text, whole.value.end, part.value.start)
        own = preference(match.weights, part, whole).for_backing
        if is_divided and len(match.backings) == 1 and not own and "total" not in part.own:
            return whole
    return None


def _displaces_all(match: Match, rival: Fact) -> bool:
    names = match.statement.named
    is_ahead = all(displaces(match.weights, names, backing, rival) for backing in match.backings)
    return is_ahead and not is_false_rival(match, rival)


def _is_same_column(match: Match, fact: Fact) -> bool:
    """The answer's table heads this column with words from the source's own header."""
    ours, theirs = match.statement.passage.cell, fact.passage.cell
    if not (ours and theirs and ours.key and theirs.key):
        return False
    return len(ours.key.words) > 1 and set(ours.key.words) <= set(theirs.key.words)


def _states_baseline_as_current(match: Match) -> bool:
    """Every source has it only after "compared with" or the like, and the claim has it alone."""
    statement = match.statement
    if len(statement.reading.figures) > 1 or is_compared(statement.text, match.claim):
        return False
    return listed_terms("marked").isdisjoint(statement.terms) and all(
        is_baseline(fact) and not any(map(period_axis, fact.own)) for fact in match.backings
    )


def _leans_to(match: Match, rival: Fact) -> bool:
    pointers = preference(match.weights, match.backings[0], rival).for_rival
    return max(pointers.values(), default=0) >= 0.5 and not states_too(match, rival)


def _fits_as_well(match: Match, score: float, rival: Rival) -> bool:
    """The claim's words point to a like figure as much, or pick neither from the other."""
    ours, theirs = match.backings[0].passage, rival.fact.passage
    if rival.affinity < score - _CLEAR_LEAD or len(match.backings) > 1:
        return False
    leaning = preference(match.weights, match.backings[0], rival.fact)
    is_beside = ours is theirs or are_aligned(match.backings[0], rival.fact)
    if is_beside and OWN in leaning.for_rival.values():
        return not states_too(match, rival.fact)
    if ours.cell:
        return False
    is_apart = ours.labels != theirs.labels and ours.source == theirs.source
    is_alike = is_apart or are_parallel(match.backings[0], rival.fact)
    return is_alike and not leaning.for_backing and not states_too(match, rival.fact)


def _is_unrelated(match: Match, score: float) -> bool:
    claim, weights = match.claim, match.backings[0].weights
    if isinstance(claim, Quantity) and claim.is_small_count and claim.noun.endswith("s"):
        counted = {terms_of([claim.noun])[0], *synonym_terms(claim.noun)}
        if not any(weights.get(term, 0) >= 0.8 for term in counted):
            return True
    return score < 0.25 and bool(match.statement.topic - listed_terms("filler"))


def _adds_a_measure(match: Match, backing: Fact) -> bool:
    """The source counts the figure in, or by, something that the claim's own words replace."""
    claim, theirs = match.claim, backing.value
    if not isinstance(claim, Quantity) or not isinstance(theirs, Quantity):
        return False
    if claim.kind and not theirs.kind and theirs.noun and not backing.passage.cell:
        return terms_of([theirs.noun])[0] not in match.statement.passage.terms
    if claim.per and theirs.per and claim.per != theirs.per:
        names = {*terms_of([claim.per]), *synonym_terms(claim.per)}
        return names.isdisjoint(backing.passage.all_terms)
    replaces_rate = bool(claim.per and theirs.period and not claim.period and not theirs.per)
    return replaces_rate and terms_of([claim.per])[0] not in backing.weights


def _only_refers(match: Match) -> bool:
    """ "The 28-day period" names a figure, and the words around it are not said of the figure."""
    if _is_part_of_a_name(match):
        return True
    is_definite = match.statement.text.endswith("the ", 0, match.claim.start)
    describes = bool(match.claim.kind and getattr(match.claim, "noun", ""))
    is_label = (
        "-" in match.written
        or (describes and match.claim.kind not in ("money", "percent", "time"))
        or (match.claim.kind == "time" and match.claim.end >= len(match.statement.text) - 1)
    )
    return is_definite and is_label and (describes or not match.backings[0].passage.labels[1:])


def _is_part_of_a_name(match: Match) -> bool:
    """The 13 of the row "Feather 13", or the number of the only "run" that there is."""
    reading = match.statement.reading
    word = reading.word_at(match.claim.start)
    if match.claim.kind or not word or not (cell := match.backings[0].passage.cell):
        return False
    name = [reading.words[word - 1], match.written]
    labels = (label for passage in match.statement.nearest for label in passage.labels)
    is_its_key = cell.key is not None and cell.key.words == name[:1] and len(cell.column.cells) == 1
    return is_its_key or any(label.words[-2:] == name for label in labels)


def _only_says_when(match: Match) -> bool:
    """A year or month beside a figure picks the figure out, and is judged through it."""
    claim, passage = match.claim, match.statement.passage
    if not isinstance(claim, Date):
        return False
    if passage.is_heading or (passage.cell and passage.cell.row.cells[0] is passage):
        return True
    holders = [fact.passage for fact in match.backings]
    has_figures = any(not figure.is_small_count for figure in passage.reading.figures)
    if not claim.day:
        return has_figures or any(holder.is_heading for holder in holders)
    mates = [
        holder.cell.row.cells[-1] for holder in holders[:3] if holder.cell and holder.cell.row.cells
    ]
    return has_figures and any(mate.all_terms.issuperset(claim.terms()) for mate in mates)


def _is_marked_beside(claim: Weights, backing: Fact, rival: Fact) -> bool:
    """The figure is the previous or planned one, and the claim does not say so."""
    ours, theirs = backing.passage.cell, rival.passage.cell
    if not (ours and theirs and ours.key and theirs.key and ours.row is theirs.row):
        return False
    marks = (ours.key.terms - theirs.key.terms) & listed_terms("marked")
    is_plain = theirs.key.terms <= ours.key.terms | listed_terms("current")
    return bool(marks) and marks.isdisjoint(claim) and is_plain


def _names_a_sibling(match: Match, backing: Fact) -> bool:
    """The claim names another row or heading than the figure's own, which has no such figure."""
    own = backing.passage.labels
    firm = {term for term, weight in match.weights.items() if weight >= 0.5}
    for role in ("row", "heading"):
        labels = [label for label in own if label.role == role and label.terms]
        nearest = labels[-1:] if role == "heading" else labels
        if not labels or any(not firm.isdisjoint(label.terms) for label in nearest):
            continue
        unexplained = firm - backing.weights.keys()
        others = (label for passage in match.statement.nearest for label in passage.labels)
        if any(
            label.role == role and label.terms and label.terms <= unexplained for label in others
        ):
            return True
    return False
