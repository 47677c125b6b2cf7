"""Aligns one value of the answer with the facts of the sources."""

from __future__ import annotations

from itertools import pairwise

from .._data import word_set
from .._document.words import FUNCTION_WORDS, listed_terms, person_words, terms_of
from .._passages.passage import Fact, Passage
from .._read.attachment import OWN, Weights, value_terms
from .._read.reading import Value
from .._values.moments import Date
from .._values.quantity import Agreement, Quantity, agreement
from .._values.units import unit_named
from .binding import affinity, agrees, are_both_ceilings, could_replace, is_of_another_period
from .effort import Effort
from .matches import Match, Outcome
from .rivalry import Rival, bind, offer
from .statements import Statement
from .value_lookup import near_facts

_OCCASIONS = word_set("occasions")
_MOST_BACKINGS = 8
# A passage that shares this much less with the claim than its backing does cannot displace it.
_OUT_OF_REACH = 0.75
_CONFUSABLE = ({"time", "workdays"}, {"percent", "points"}, {"", "money"}, {"power", "energy"})


def match_value(
    statement: Statement, claim: Value, effort: Effort, said_of: Weights | None = None
) -> Match:
    """Against what the sources state. Calculations come later."""
    if effort.comparisons <= 0:
        return Match(claim, statement, {}, is_untested=True)
    match = Match(claim, statement, said_of or statement.weights(claim))
    fits: dict[Fact, Agreement] = {}
    floor = 0.0
    ranked = statement.index.ranked(match.weights, 8)
    for score, passage in ranked:
        if score < floor:
            break
        for fact in near_facts(passage.facts, claim):
            fits[fact] = fit = agrees(claim, fact.value)
            if fit is Agreement.YES and not floor and score >= 2:
                floor = score - _OUT_OF_REACH
    _name_bands(match, [fact.passage for fact in fits])
    _weigh(match, fits)
    if match.outcome is not Outcome.BACKED:
        nearby = len(fits)
        others = [fact for _, p in ranked for fact in near_facts(p.facts, claim)] if floor else []
        fits.update({fact: agrees(claim, fact.value) for fact in others if fact not in fits})
        alike = statement.index.facts_like(claim)
        effort.comparisons -= len(alike) // 2
        for fact in alike:
            if fact not in fits and (
                (fit := agrees(claim, fact.value)) or _same_digits(claim, fact)
            ):
                fits[fact] = fit
        if len(fits) > nearby:
            _weigh(match, fits)
    # Finding the passages costs about as much as comparing one fact for each term.
    effort.comparisons -= (len(fits) + len(match.weights)) * (1 + len(match.weights) // 25)
    return match


def _same_digits(claim: Value, fact: Fact) -> bool:
    theirs = fact.value
    if not isinstance(claim, Quantity) or not isinstance(theirs, Quantity):
        return False
    if abs(claim.written) != abs(theirs.written) or not claim.written:
        return False
    if theirs.noun == "old" != claim.noun and claim.kind == "time":
        return False  # An age is no length of time.
    is_article = claim.spelled and theirs.spelled and claim.written == 1
    return not is_article and (
        claim.kind == theirs.kind or {claim.kind, theirs.kind} in _CONFUSABLE
    )


def _other_rate(claim: Value, fact: Fact) -> bool:
    """Per month is not per year, and per litre is not per decilitre."""
    theirs = fact.value
    if not isinstance(claim, Quantity) or not isinstance(theirs, Quantity):
        return False
    if claim.period and theirs.period and claim.period != theirs.period:
        return True
    if theirs.period and not (claim.period or theirs.per) and claim.per in _OCCASIONS:
        return claim.per not in fact.passage.words
    ours, other = unit_named(claim.per), unit_named(theirs.per)
    return bool(ours and other) and ours != other


def _weigh(match: Match, fits: dict[Fact, Agreement]) -> None:
    claim, weights = match.claim, match.weights
    backings: list[tuple[float, Agreement, Fact]] = []
    rivals: list[Rival] = []
    mismeasured: list[Rival] = []
    for fact, fit in fits.items():
        if fit and _is_a_lower_ceiling(claim, fact):
            rivals.append(Rival(fact, affinity(weights, fact), _likeness(claim, fact)))
        elif fit and not _other_rate(claim, fact):
            if _counts_the_same(claim, fact, weights) and not _is_only_a_count(match, fact):
                backings.append((affinity(weights, fact), fit, fact))
        elif fit or _same_digits(claim, fact):
            mismeasured.append(Rival(fact, affinity(weights, fact), 0.0))
        elif could_replace(claim, fact):
            rivals.append(Rival(fact, affinity(weights, fact), _likeness(claim, fact)))
    # Ties go by the text, so that the order of the sources decides nothing.
    backings.sort(key=lambda item: (-item[0] - 0.3 * item[1], item[2].passage.text.text))
    if claim.kind and any(fact.value.kind == claim.kind and score for score, _, fact in backings):
        backings = [each for each in backings if not _is_a_stray_number(claim, each[2])]
    for ranking in (rivals, mismeasured):
        ranking.sort(key=lambda rival: (-rival.score, rival.fact.passage.text.text))
    if backings and claim.kind and backings[0][2].value.kind == claim.kind:
        # Where a record states its units, a bare number in it counts something else.
        rivals = [each for each in rivals if not _is_bare_beside(each.fact, backings[0][2])]
    match.backings = [fact for _, _, fact in backings[:_MOST_BACKINGS]]
    match.rival, match.rival_is_sure = None, False
    backing_score = backings[0][0] if backings else None
    if mismeasured and _is_mismeasured(claim, mismeasured[0].score, backing_score, rivals):
        match.outcome = Outcome.MISMEASURED
        match.rival, match.rival_is_sure = mismeasured[0].fact, True
    elif backings:
        bind(match, backings[0][0], backings[0][1], rivals)
    elif rivals and _is_about(match, rivals[0].fact):
        match.outcome = Outcome.CONTRADICTED
        close = [each for each in rivals[:4] if each.affinity >= rivals[0].affinity - 1]
        offer(match, [each for each in close if _is_slip(claim, each.fact.value)] or rivals)
    elif slips := [
        rival for rival in rivals if rival.affinity and _is_slip(claim, rival.fact.value)
    ]:
        match.outcome = Outcome.CONTRADICTED
        offer(match, slips)
    else:
        match.outcome = Outcome.ABSENT


def _is_a_stray_number(claim: Value, fact: Fact) -> bool:
    """A bare number in prose that only rounds to the claim's."""
    is_bare = not fact.value.kind and not fact.passage.cell
    return is_bare and getattr(claim, "written", None) != getattr(fact.value, "written", None)


def _is_a_lower_ceiling(claim: Value, fact: Fact) -> bool:
    """A maximum of 5% is under 10%, yet does not back "up to 10%"."""
    if not isinstance(claim, Quantity) or not isinstance(fact.value, Quantity):
        return False
    return are_both_ceilings(claim, fact) and not agreement(claim, fact.value)


def _is_bare_beside(fact: Fact, backing: Fact) -> bool:
    ours, theirs = fact.passage.cell, backing.passage.cell
    is_measured = theirs is not None and theirs.measure.unit is not None
    is_a_count = getattr(fact.value, "is_small_count", False) and not (ours and ours.in_table)
    may_be_money = backing.value.kind == "money" and not is_a_count
    return ours is not None and is_measured and fact.value.kind == "" and not may_be_money


def _is_slip(claim: Value, theirs: Value) -> bool:
    """The same digits in another order, or with a zero too many or too few."""
    ours, other = (
        str(each.year if isinstance(each, Date) else getattr(each, "written", ""))
        for each in (claim, theirs)
    )
    digits, other_digits = (sorted(each.replace(".", "").strip("0")) for each in (ours, other))
    return digits == other_digits and len(digits) > 1 and ours != other


def _is_mismeasured(claim: Value, score: float, backing: float | None, rivals: list[Rival]) -> bool:
    rival = rivals[0].score if rivals else 0.0
    if backing is not None:
        return score >= backing + 1.5 and score >= rival
    is_telling = isinstance(claim, Quantity) and bool(claim.kind) and rival < 0.7
    return score >= rival - 1.0 and (score >= 0.5 or is_telling)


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
        edge -= 3 * (_is_far_off(claim, theirs, 100_000) and not fact.passage.cell)
        edge -= 0.5 * (claim.kind != theirs.kind and not fact.passage.cell)
    return edge


def _counts_the_same(claim: Value, fact: Fact, weights: Weights) -> bool:
    """Three reviews are not backed by three days, nor $500 by 500 points."""
    theirs = fact.value
    if not isinstance(claim, Quantity) or not isinstance(theirs, Quantity):
        return True
    if theirs.ordinal and not claim.ordinal and claim.noun.endswith("s"):
        return False
    is_length = fact.passage.cell is not None and fact.passage.cell.is_length
    if claim.kind and not theirs.kind:
        if is_length:
            return False
        if claim.kind == "percent" and theirs.table_scale and theirs.step >= 1:
            rows = (label for label in fact.passage.labels if label.role == "row")
            return any(weights.get(term, 0) >= 0.3 for row in rows for term in row.terms)
        if theirs.noun.endswith("s") and theirs.noun != "degrees":
            return weights.get(terms_of([theirs.noun])[0], 0) == OWN
        return not theirs.is_small_count or affinity(weights, fact) >= 0.25
    if claim.kind:
        return True
    if not claim.noun:
        is_chance = claim.is_small_count and (bool(theirs.kind) or is_length)
        return not is_chance or affinity(weights, fact) >= 0.5
    if theirs.kind == "time" and claim.noun in person_words():
        return False
    if theirs.kind and not fact.passage.cell and _is_counted_beside(claim.noun, fact):
        return False
    if claim.is_small_count:
        return theirs.kind not in ("money", "percent") and affinity(weights, fact) >= 0.25
    is_chance = bool(theirs.kind) and not fact.passage.cell and claim.significant_digits < 3
    return not is_chance or affinity(weights, fact) >= 1


def _is_counted_beside(noun: str, fact: Fact) -> bool:
    """ "1 tablet every 6 hours" has its own count of tablets, which the 6 is not."""
    if len(noun) < 3 or noun in FUNCTION_WORDS:
        return False
    counts = (each for each in fact.passage.reading.figures[:12] if not each.kind)
    return any(each.noun.removesuffix("s") == noun.removesuffix("s") for each in counts)


def _is_only_a_count(match: Match, fact: Fact) -> bool:
    """Two replicas are not "twice as many", nor one tablet "once a month"."""
    claim = match.claim
    if claim.kind == "frequency" and isinstance(theirs := fact.value, Quantity):
        return not (theirs.kind or theirs.period or fact.passage.cell) and theirs.spelled
    return (
        claim.kind == "multiple"
        and not fact.value.kind
        and match.statement.text.startswith(" as ", claim.end)
    )


def _is_about(match: Match, rival: Fact) -> bool:
    """Whether a fact is plainly about what the claim is about."""
    claim, weights, weak = match.claim, match.weights, listed_terms("weak")
    own = [term for term, weight in weights.items() if weight == OWN and term not in weak]
    shared = sum(rival.weights.get(term, 0) >= 0.5 for term in own)
    counted = terms_of([claim.noun])[0] if isinstance(claim, Quantity) and not claim.kind else ""
    if counted and rival.weights.get(counted, 0) < 0.8 and shared < 3:
        return False
    if is_of_another_period(weights, rival):
        return False
    if shared == 1 < len(own) and _is_far_off(claim, rival.value, 50):
        return False
    if not own:
        return affinity(weights, rival) >= 0.4
    return (
        shared >= 3 or (shared >= 1 and shared * 3 >= len(own)) or affinity(weights, rival) >= 1.5
    )


def _is_far_off(claim: Value, theirs: Value, times: int) -> bool:
    if not isinstance(claim, Quantity) or not isinstance(theirs, Quantity):
        return False
    sizes = sorted((abs(claim.base), abs(theirs.base)))
    return claim.kind == theirs.kind and sizes[1] > times * sizes[0] > 0


def _name_bands(match: Match, passages: list[Passage]) -> None:
    """Another figure of the sentence names the band it falls in: 45 names "30 to 59"."""
    others = [
        figure
        for figure in match.statement.reading.figures[:6]
        if figure.kind != match.claim.kind and not figure.bound and not figure.range_end
    ]
    for passage in dict.fromkeys(passages) if others else ():
        for figures in (passage.reading.figures[:8], *(label.figures for label in passage.labels)):
            bands = [pair for pair in pairwise(figures) if pair[1].range_end == "max"]
            for low, high in bands:
                if any(
                    low.kind in (f.kind, "") and low.base <= f.base <= high.base for f in others
                ):
                    match.weights.update(dict.fromkeys(value_terms(low) + value_terms(high), OWN))
