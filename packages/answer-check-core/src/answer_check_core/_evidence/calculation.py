"""Tries to account for a value as a calculation that the answer does not show."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from .._document.words import listed_terms
from .._read.attachment import Weights
from .._read.reading import Value
from .._values.moments import Date
from .._values.quantity import Agreement, Quantity
from .._values.units import COUNT, PERCENT, POINTS
from .binding import agrees, coverage
from .derivation import Derivation, cued_operations, derive, distance
from .effort import Effort
from .formulas import Result
from .matches import Match, Outcome
from .offsets import Known, derive_offset, moved
from .operands import Operand, Pointed
from .opposites import direction_of, keys_of

_BY = re.compile(r"\bby (?:[a-z]+ )?$")
PER_UNIT_OF_MONEY = re.compile(r"\b(?:every|each|per) (?:dollar|pound|euro|[$£€]1\b(?![.,]?\d))")
_MARGIN = re.compile(r"plus or minus|give or take|±|\+/-")
_ONE_TO_ANOTHER = re.compile(r"\b(?!year|month|up|day)[a-z]{4,12}-to-[A-Za-z]{4}", re.IGNORECASE)
_IN_ONE_YEAR = re.compile(r" in (?:FY)?\d{4}\b")
_MOVED_TO = re.compile(r"\b(?:rose|fell|grew|increased|decreased|declined|dropped) to $")
_RELATIVE = re.compile(r" (?:after|before|from|later|earlier|ahead)\b")
_SENSES = frozenset({"rise", "fall", "either way"})
"""Cues that name no calculation, but say which figure a percent change starts from."""
_CALCULATIONS = frozenset({"average", "total"})
"""A "three-year average" names a calculation, and gives it no operand."""
_LOOKING_BACK = frozenset({"than", "below", "above"})
_COST_OF_FINDING_OPERANDS = 250
_OUTCOME_OF_FIT = (Outcome.MISCALCULATED, Outcome.OPEN, Outcome.DERIVED)


@dataclass(slots=True)
class Given:
    """What the answer and the question put forward to calculate with."""

    beside: list[Match]
    """In the same sentence, nearest first."""
    elsewhere: list[Match]
    asked: list[tuple[Value, str]]
    asked_words: list[str]


def calculate(match: Match, given: Given, effort: Effort) -> None:
    claim = match.claim
    effort.calculations -= min(_COST_OF_FINDING_OPERANDS, match.statement.index.size // 8)
    if (not isinstance(claim, Quantity) or claim.kind == "time") and _as_offset(match, given):
        return
    if not isinstance(claim, Quantity) or claim.ordinal:
        return
    if claim.kind == "time" and not match.backings and _leads_to_a_known_date(match, given):
        match.outcome = Outcome.OPEN
        return
    cues = _cues(match, claim, given)
    if claim.kind == "money" and PER_UNIT_OF_MONEY.search(match.statement.text, claim.end):
        claim, cues = (
            replace(claim, unit=PERCENT if claim.unit.size < 1 else COUNT),
            cues | {"ratio"},
        )
    if claim.noun in ("point", "points") and any(m.claim.kind == "percent" for m in given.beside):
        claim, cues = replace(claim, unit=POINTS), cues | {"difference"}
    if not cues and _takes_rivals_place(match, claim):
        return
    stated, earlier = _stated_operands(claim, given, cues), _operands(given.elsewhere)
    is_stated = _is_plainly_misquoted(match, claim, cues)
    if match.outcome is Outcome.OPEN and not cues and not stated:
        return
    pointer = {} if is_stated else match.statement.pointer(claim)
    pointed = Pointed(pointer, match.statement.index, claim.kind, bool(match.backings))
    derivation = derive(claim, cues, stated, earlier, pointed, effort)
    if not (result := derivation.result):
        return
    if derivation.fit:
        is_accepted = not _is_chance(match, derivation, cues, stated + earlier)
    else:
        is_accepted = _was_meant(match, result, cues)
        is_a_guess = is_accepted and _guesses_a_row(match, result, pointer, stated + earlier)
        if is_a_guess or _is_within_rounding(claim, result):
            match.outcome, match.is_usable = Outcome.OPEN, True
            return
    if is_accepted:
        match.outcome, match.rival_is_sure = _OUTCOME_OF_FIT[derivation.fit], derivation.is_sole
        if derivation.fit and _rests_on_doubt(result, given):
            match.outcome = Outcome.OPEN
        if result.size < 0 < claim.written:
            # The size of a fall is the earlier figure less the later.
            result.pattern = result.pattern.replace("{1} − {0}", "{0} − {1}")
        match.expected, match.working = result.figure, result.working
        match.operands = [operand.fact for operand in result.operands if operand.fact]


def _is_within_rounding(claim: Quantity, result: Result) -> bool:
    """The answer gave its operands rounded, and worked from the exact figures."""
    figures = (each.figure for each in result.operands)
    rounded = [each for each in figures if each.scale and each.step < 1]
    slack = sum(float(each.step / 2 / abs(each.written)) for each in rounded if each.written)
    return result.operation == "ratio" and 10 ** distance(claim, result.figure) - 1 < slack


def _guesses_a_row(match: Match, result: Result, pointer: Weights, own: list[Operand]) -> bool:
    """A ratio in prose fails against a table's row that nothing names, so another may be meant."""
    if result.operation != "ratio" or len(match.statement.topic - listed_terms("filler")) < 2:
        return False
    named = {term: weight for term, weight in pointer.items() if weight >= 0.5}
    given = [each.fact for each in own]
    rows = (
        label
        for each in result.operands
        if each.fact and each.fact not in given
        for label in each.fact.passage.labels
        if label.role == "row" and label.terms
    )
    return any(coverage(named, row.terms - {"total", "net"} or row.terms) < 0.6 for row in rows)


def _rests_on_doubt(result: Result, given: Given) -> bool:
    used = [operand.figure for operand in result.operands]
    return any(
        each.outcome is Outcome.OPEN and each.claim in used
        for each in (*given.beside, *given.elsewhere)
    )


def follows_from(match: Match, results: list[Match], effort: Effort) -> bool:
    claim, statement = match.claim, match.statement
    if not isinstance(claim, Quantity) or len(results) < 2:
        return False
    cues = cued_operations(statement.reading.words, claim)
    if claim.significant_digits > 2:
        cues |= {"sum"}
    nothing = Pointed({}, statement.index)
    return bool(cues and derive(claim, cues, _operands(results[:5]), [], nothing, effort).fit)


def _operands(matches: list[Match]) -> list[Operand]:
    return [
        Operand.of(match.claim, match.statement.text, match.backings[0] if match.backings else None)
        for match in matches
        if isinstance(match.claim, Quantity) and not match.written.endswith("ed")
    ]


def _stated_operands(claim: Quantity, given: Given, cues: frozenset[str]) -> list[Operand]:
    stated = _operands(given.beside)
    sizes = {operand.size for operand in stated}
    asked = [Operand.of(value, text) for value, text in given.asked if isinstance(value, Quantity)]
    asked = [operand for operand in asked if operand.figure.noun not in _CALCULATIONS]
    stated += [operand for operand in asked if operand.size not in sizes][:3]
    # "250 mg twice daily" is not a multiple of anything, unless a daily total is claimed.
    is_total = bool(claim.period) or "sum" in cues
    return [operand for operand in stated if is_total or operand.figure.kind != "frequency"]


def _cues(match: Match, claim: Quantity, given: Given) -> frozenset[str]:
    statement = match.statement
    words = statement.words_near(claim)
    labelled = [word for label in statement.passage.labels for word in label.words]
    cues = set(cued_operations(words + labelled, claim))
    following = statement.reading.words[statement.reading.word_at(claim.end) :][:2]
    if claim.kind == "percent" and following[:1] == ["of"]:
        cues.add("ratio")
    if _BY.search(statement.text, max(0, claim.start - 20), claim.start) or any(
        map(direction_of, keys_of(following))
    ):
        cues.add("difference")
    if following[:1] in (["over"], ["under"], ["above"], ["below"]) and following[1:] == ["the"]:
        cues.add("difference")
    if claim.kind == "percent" and (
        claim.written < 0 or statement.text.endswith("+", 0, claim.start)
    ):
        cues.add("difference")
    names_a_ratio = claim.kind in ("", "percent") and _ONE_TO_ANOTHER.search(statement.text)
    if claim.kind == "multiple" or names_a_ratio:
        cues.add("ratio")
    if "remainder" in cues or statement.text.endswith("the other ", 0, claim.start):
        cues.add("difference")
    if match.feeds:
        cues |= {"sum", "difference", "ratio"}
    # A subtotal put under another row's name is the sum of its parts, whatever was asked.
    is_misplaced = match.outcome is Outcome.MISBOUND and match.rival_score >= 3
    if not match.backings or not (cues or is_misplaced):
        cues |= cued_operations(given.asked_words, claim)
    senses = set(map(direction_of, keys_of(words))) - {0}
    if "difference" in cues and len(senses) == 1:
        cues.add("rise" if 1 in senses else "fall")
    if cues and not _LOOKING_BACK.isdisjoint(words):
        cues.add("either way")
    return frozenset(cues)


def _is_chance(
    match: Match, derivation: Derivation, cues: frozenset[str], own: list[Operand]
) -> bool:
    """A calculation that nothing called for may only be a coincidence."""
    claim, result = match.claim, derivation.result
    assert isinstance(claim, Quantity) and result
    is_exact, is_precise = derivation.fit is Agreement.YES, claim.significant_digits > 2
    if claim.spelled and claim.kind == "percent" and match.rival_score >= 5:
        return True  # A fraction in words fits many ratios, and a source plainly gives another.
    if result.operation == "steps" and not (claim.kind or is_precise):
        return True
    if any(operand.fact in match.backings for operand in result.operands):
        return True
    is_all_own = all(operand in own for operand in result.operands)
    if is_all_own and is_exact and (is_precise or _MARGIN.search(match.statement.text)):
        return False
    if not is_precise and _only_nudges(match, claim, result, cues):
        return True
    uses_own = any(operand in own for operand in result.operands) or result.operation == "steps"
    is_level = _MOVED_TO.search(match.statement.text, max(0, claim.start - 20), claim.start)
    if is_level and result.operation == "difference" and not uses_own:
        return True  # "Rose to" gives where a figure ended, and not how far it moved.
    is_natural = result.operation == "product" and (
        uses_own or (is_exact and bool(claim.kind or is_precise))
    )
    called_for = result.operation in cues or result.operation == "rate" or is_natural
    if match.outcome is Outcome.OPEN:
        return not (called_for and is_exact)
    if match.outcome in (Outcome.CONTRADICTED, Outcome.ABSENT):
        return not (is_precise or called_for or uses_own) and (
            bool(cues) or _has_near_rival(match, claim)
        )
    return not (called_for and (is_exact or is_precise))


def _only_nudges(match: Match, claim: Quantity, result: Result, cues: frozenset[str]) -> bool:
    """A rounded figure near a source's is reached by adding any small one, or by a stray share."""
    sizes = sorted(abs(operand.size) for operand in result.operands)
    if result.operation in ("sum", "difference") and claim.scale and len(sizes) == 2:
        return sizes[0] * 20 < sizes[1]
    rival = match.rival
    if cues - _SENSES - {"difference"} or not rival or not claim.bound:
        return False
    is_same_limit = claim.bound == getattr(rival.value, "bound", "")
    return is_same_limit and any(operand.fact is rival for operand in result.operands)


def _was_meant(match: Match, result: Result, cues: frozenset[str]) -> bool:
    """Whether a wrong figure is a slip in this calculation, and not a misread fact."""
    claim, operation = match.claim, result.operation
    assert isinstance(claim, Quantity)
    if match.feeds or match.backings or match.outcome is Outcome.MISMEASURED:
        return False
    if operation == "product" and claim.kind == "percent" and result.size > 100 >= claim.written:
        return False
    if claim.is_small_count and (operation != "difference" or result.like.kind):
        return False
    is_listed = operation in ("sum", "mean") and not any(each.fact for each in result.operands)
    if is_listed and _IN_ONE_YEAR.match(match.statement.text, claim.end):
        return False  # It is one year's figure, in a list with the others.
    is_level = match.statement.text.endswith(("to ", "from "), 0, claim.start)
    if is_level and operation == "difference" and not claim.bound:
        return False
    if claim.spelled and claim.kind in ("percent", "multiple") and (claim.hedged or claim.bound):
        return False
    if claim.kind == "multiple" and len({each.figure.period for each in result.operands}) > 1:
        return False
    if not match.rival or not isinstance(stated := match.rival.value, Quantity):
        return True
    if (
        match.rival_is_sure
        and match.rival_score >= 2
        and operation not in cues
        and match.rival.passage.cell
    ):
        return False
    if operation == "sum" and "total" in match.rival.weights:
        return distance(claim, stated) >= 0.5
    return distance(claim, stated) > distance(claim, result.figure) + 0.03


def _as_offset(match: Match, given: Given) -> bool:
    statement, claim = match.statement, match.claim
    own: list[Known] = [
        (each.claim, each.written) for each in (*given.beside, *given.elsewhere[:3])
    ]
    own += [(value, text[value.start : value.end]) for value, text in given.asked[:4]]
    known = list(own)
    if not match.backings:
        passages = statement.index.search(statement.pointer(claim), 3)[:4]
        passages += [match.rival.passage] if match.rival else []
        passages += passages[0].cell.row.cells[:12] if passages and passages[0].cell else []
        known += [(fact.value, fact.written) for passage in passages for fact in passage.facts[:3]]
    offset = derive_offset(claim, list({text: (value, text) for value, text in known}.values()))
    if offset is None or (not offset.fit and (match.backings or match.rival_score >= 1.5)):
        return False
    # Against a fact that is plainly meant, only the answer's own figures make a calculation.
    is_relative = _RELATIVE.match(statement.text, claim.end) and "later" in statement.reading.words
    is_contradicted = match.rival_score >= 3 and match.rival_is_sure and not is_relative
    is_misbound = match.outcome is Outcome.MISBOUND
    needed = 1 + (match.rival_score >= 5) if is_misbound else 2 * is_contradicted
    if offset.fit is Agreement.LOOSE and match.rival_score >= 2:
        needed = max(1, needed)
    if len({text for _, text in own if text in offset.working}) < needed:
        return False
    match.expected, match.working, match.rival_is_sure = offset.value, offset.working, False
    is_year = isinstance(claim, Date) and claim.is_year
    match.outcome = _OUTCOME_OF_FIT[min(offset.fit, Agreement.LOOSE) if is_year else offset.fit]
    return True


def _has_near_rival(match: Match, claim: Quantity) -> bool:
    stated = match.rival.value if match.rival else None
    return isinstance(stated, Quantity) and distance(claim, stated) < 0.5


def _leads_to_a_known_date(match: Match, given: Given) -> bool:
    """ "26 May, two weeks after the operation" holds if the sources have 12 May."""
    claim, statement = match.claim, match.statement
    if not isinstance(claim, Quantity) or not _RELATIVE.match(statement.text, claim.end):
        return False
    starts = [each.claim for each in given.beside if not isinstance(each.claim, Quantity)]
    ends = (moved(start, claim, sign) for start in starts for sign in (1, -1))
    return any(
        agrees(end, fact.value) for end in ends if end for fact in statement.index.facts_like(end)
    )


def _takes_rivals_place(match: Match, claim: Quantity) -> bool:
    """It ends the same range, or counts the very thing that a source counts in like words."""
    theirs = match.rival.value if match.rival else None
    if claim.range_end and claim.range_end == getattr(theirs, "range_end", ""):
        return True
    is_same = isinstance(theirs, Quantity) and claim.noun == theirs.noun != "" and not claim.kind
    return is_same and match.rival_score >= 2.5 and not match.statement.asked


def _is_plainly_misquoted(match: Match, claim: Quantity, cues: frozenset[str]) -> bool:
    """One sentence of the sources says all that this one does, of a figure much like this one."""
    rival = match.rival
    if not rival or not match.rival_is_sure or match.rival_score < 3:
        return False
    is_same_limit = claim.bound != "" and claim.bound == getattr(rival.value, "bound", "")
    if not is_same_limit and not _has_near_rival(match, claim):
        return False
    own = {term for term, weight in match.weights.items() if weight == 1} - listed_terms("filler")
    has_no_other_cue = (
        cues - _SENSES <= cued_operations(rival.passage.words, claim) and not rival.passage.cell
    )
    return len(own.difference(rival.weights)) <= 1 and (has_no_other_cue or not cues)
