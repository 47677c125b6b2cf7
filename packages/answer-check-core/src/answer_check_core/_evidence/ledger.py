"""Settles every value of an answer, carrying shown and derived results between sentences."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from .._readers.expressions import Expression, read_expressions
from .._readers.reading import Value
from .._text.words import listed_terms, part_of_speech, terms_of
from .._values.moments import Clock, Date, period_axis
from .._values.quantity import Agreement, Quantity, within_bound
from .binding import agrees
from .derivation import Derivation, cued_operations, derive, distance
from .limits import is_under_negation
from .matching import SOUND, Match, Outcome, match_value
from .offsets import Known, derive_offset
from .operands import Operand, Pointed, is_same_series, period_order
from .opposites import direction_of, keys_of
from .passages import Fact, Passage
from .statements import Statement
from .working import recompute

_CONSTANTS = frozenset(
    map(Decimal, (1, 2, 3, 4, 5, 7, 12, 24, 30, 52, 60, 100, 360, 365, 1000, 10**6))
)
_RECENT = 8
_SPANNING = frozenset(
    {
        "average",
        "averag",
        "beginning",
        "opening",
        "prior",
        "previous",
        "change",
        "chang",
        "growth",
        "increas",
        "decreas",
        "cagr",
    }
)
_SUMMING_UP = ("the ", "these ", "those ", "all ", "same ")
_UNSETTLED = (Outcome.ABSENT, Outcome.CONTRADICTED, Outcome.MISBOUND, Outcome.MISMEASURED)
_SUPPOSING = frozenset({"if", "your", "you", "you're", "would", "assuming", "for", "with", "since"})


class Ledger:
    def __init__(self, asked: Sequence[Passage], allowed: Sequence[Value]) -> None:
        self.asked = [
            (value, passage.text.text) for passage in asked for value in passage.reading.values
        ][:50]
        self.asked_words = [word for passage in asked for word in passage.words]
        self.allowed = allowed
        self.results: deque[Match] = deque(maxlen=60)
        """Values that the answer calculated."""
        self.recent: deque[Match] = deque(maxlen=_RECENT)

    def settle(self, statements: Sequence[Statement]) -> dict[Statement, list[Match]]:
        settled = {each: self._against_sources(each) for each in statements}
        # An answer often gives its result first and its working after.
        for matches in settled.values():
            self.results += [m for m in matches if m.outcome is Outcome.DERIVED][
                : 60 - len(self.results)
            ]
        following = deque(m for matches in settled.values() for m in matches if _is_operand(m))
        for statement, matches in settled.items():
            while following and following[0].statement is statement:
                following.popleft()
            later = [following[i] for i in range(min(3, len(following)))]
            for match in matches:
                if match.outcome in _UNSETTLED or (
                    match.outcome is Outcome.OPEN and match.backings
                ):
                    self._explain(match, matches, later)
            for match in matches:
                if (
                    match.feeds
                    and match.feeds.outcome is Outcome.DERIVED
                    and match.outcome in _UNSETTLED
                ):
                    match.feeds.outcome = Outcome.OPEN
            self.recent += [match for match in matches if _is_operand(match)]
        return settled

    def _against_sources(self, statement: Statement) -> list[Match]:
        reading = statement.reading
        if not reading.values or not statement.is_readable:
            return []
        matches = {
            id(value): match_value(statement, value)
            if _is_claim(statement, value)
            else Match(value, statement, {}, Outcome.IDLE)
            for value in reading.values
        }
        for expression in read_expressions(reading):
            self._check_working(expression, matches)
        return list(matches.values())

    def _check_working(self, expression: Expression, matches: dict[int, Match]) -> None:
        stated = expression.result
        operands = [matches[id(operand)] for operand in expression.operands]
        outcome = recompute(expression, stated) if stated else None
        plain = expression.asserted or "×" in expression.tokens or "+" in expression.tokens
        if (
            (outcome is None or not (outcome.holds or plain))
            if stated
            else "=" not in operands[0].statement.text
        ):
            return
        result = matches[id(stated)] if stated else None
        is_later_step = result is not None and result.outcome is Outcome.DERIVED
        for match in operands:
            match.feeds = result
            _settle_operand(
                match, operands, is_later_step and outcome is not None and outcome.holds
            )
        if not result or not stated or not outcome or result.outcome is Outcome.MISCALCULATED:
            return
        if not is_later_step or not outcome.holds:
            result.working = result.statement.text[operands[0].claim.start : operands[-1].claim.end]
            result.operands = [fact for match in operands for fact in match.backings[:1]]
        result.outcome = Outcome.DERIVED if outcome.holds else Outcome.MISCALCULATED
        result.expected = replace(stated, written=outcome.value, step=Decimal(0))
        result.rival_is_sure = True

    def _explain(self, match: Match, siblings: list[Match], later: list[Match]) -> None:
        """Find what else may account for a value that the sources do not plainly state."""
        claim = match.claim
        if any(agrees(claim, value) for value in self.allowed):
            match.outcome = Outcome.GIVEN
        elif any(agrees(claim, value) and _same_period(claim, value) for value, _ in self.asked):
            if not _asserts_false_premise(match, siblings):
                match.outcome = Outcome.GIVEN
        elif not match.backings and _is_in_caption(match):
            match.outcome = Outcome.GIVEN
        elif known := next((m for m in self.results if _repeats(claim, m)), None):
            match.outcome, match.working, match.operands = (
                known.outcome,
                known.working,
                known.operands,
            )
        elif (match.outcome is not Outcome.OPEN or match.statement.topic) and not (
            match.feeds and match.backings
        ):
            # An operand is never explained by the result that it gives.
            others = [m for m in siblings if m is not match and m is not match.feeds][:24]
            self._calculate(match, others, [] if match.feeds else later)
        if match.outcome in _UNSETTLED and _is_harmless(match):
            match.outcome = Outcome.OPEN

    def _calculate(self, match: Match, siblings: list[Match], later: list[Match]) -> None:
        claim, statement = match.claim, match.statement
        siblings.sort(key=lambda other: abs(other.claim.start - claim.start))
        sound = [
            m
            for m in siblings
            if m.outcome in SOUND or m.outcome is Outcome.OPEN or self._is_asked(m)
        ][:5]
        pointed = Pointed(match.statement.pointer(match.claim), statement.index, claim.kind)
        if not isinstance(claim, Quantity) or claim.kind == "time":
            if self._calculate_offset(match, sound) or not isinstance(claim, Quantity):
                return
        if claim.ordinal:
            return
        stated = [_operand(m) for m in sound if isinstance(m.claim, Quantity)]
        sizes = {operand.size for operand in stated}
        stated += [
            each
            for v, text in self.asked
            if isinstance(v, Quantity) and (each := Operand.of(v, text)).size not in sizes
        ][:3]
        cues = cued_operations(
            statement.reading.words
            + [w for label in statement.passage.labels for w in label.words],
            claim,
        )
        if statement.text.endswith(" by ", 0, claim.start) or _is_compared_after(statement, claim):
            cues |= {"difference"}
        if match.feeds:
            cues |= {"sum", "difference"}
        if not match.backings or not cues:
            cues |= cued_operations(self.asked_words, claim)
        if not claim.period and "sum" not in cues:
            stated = [operand for operand in stated if operand.figure.kind != "frequency"]
        earlier = [
            _operand(m) for m in (*reversed(self.recent), *later) if isinstance(m.claim, Quantity)
        ]
        derivation = derive(claim, cues, stated, earlier, pointed)
        result = derivation.result
        if result is None:
            return
        if derivation.fit and _is_chance(match, derivation, cues, stated + earlier):
            return
        if not derivation.fit and (
            claim.is_small_count
            and result.operation != "difference"
            or match.feeds
            or match.backings
            or match.outcome is Outcome.MISMEASURED
            or _rival_is_meant(match, result.figure, result.operation)
        ):
            return
        match.expected, match.working = result.figure, result.working
        match.operands = [operand.fact for operand in result.operands if operand.fact]
        match.rival_is_sure = derivation.is_sole
        match.outcome = (Outcome.MISCALCULATED, Outcome.OPEN, Outcome.DERIVED)[derivation.fit]
        if derivation.fit:
            self.results.append(match)

    def _is_asked(self, match: Match) -> bool:
        return any(agrees(match.claim, value) for value, _ in self.asked)

    def _calculate_offset(self, match: Match, sound: list[Match]) -> bool:
        statement = match.statement
        known: list[Known] = [(m.claim, m.written) for m in (*sound, *list(self.recent)[-3:])]
        known += [(value, text[value.start : value.end]) for value, text in self.asked[:4]]
        if not match.backings:
            passages = statement.index.search(match.statement.pointer(match.claim), 3)[:4]
            passages += passages[0].cell.row.cells[:12] if passages and passages[0].cell else []
            known += [
                (fact.value, fact.written) for passage in passages for fact in passage.facts[:3]
            ]
        distinct = list({text: (value, text) for value, text in known}.values())
        offset = derive_offset(match.claim, distinct)
        if offset is None or (not offset.fit and (match.backings or match.rival_score >= 1.5)):
            return False
        is_stated = match.outcome is Outcome.MISBOUND or (
            match.rival_score >= 3 and match.rival_is_sure
        )
        given = [m.written for m in (*sound, *self.recent)] + [
            text[v.start : v.end] for v, text in self.asked
        ]
        if is_stated and sum(text in offset.working for text in set(given)) < 2 - (
            match.outcome is Outcome.MISBOUND
        ):
            return False
        match.expected, match.working, match.rival_is_sure = offset.value, offset.working, False
        is_exact = offset.fit is Agreement.YES and not (
            isinstance(match.claim, Date) and match.claim.is_year
        )
        match.outcome = (
            Outcome.DERIVED if is_exact else Outcome.OPEN if offset.fit else Outcome.MISCALCULATED
        )
        return True


def _is_operand(match: Match) -> bool:
    return match.outcome in SOUND or (
        match.outcome is Outcome.OPEN and bool(match.backings or match.working)
    )


def _operand(match: Match) -> Operand:
    assert isinstance(match.claim, Quantity)
    return Operand.of(
        match.claim, match.statement.text, match.backings[0] if match.backings else None
    )


def _same_period(claim: Value, value: Value) -> bool:
    ours, theirs = getattr(claim, "period", None), getattr(value, "period", None)
    return not ours or not theirs or ours == theirs


def _repeats(claim: Value, result: Match) -> bool:
    small = isinstance(claim, Quantity) and claim.is_small_count
    return not small and result.claim is not claim and agrees(claim, result.claim) is Agreement.YES


def _is_claim(statement: Statement, value: Value) -> bool:
    if not statement.asserts(value.start) or statement.piece.block.kind == "code":
        return False
    if statement.piece.block.table and statement.passage.is_heading and isinstance(value, Quantity):
        return False
    if not isinstance(value, Quantity):
        return True
    if (
        value.spelled
        and not value.kind
        and (value.ordinal or value.written == 1)
        and not value.scale
    ):
        return False
    if (
        value.period
        and value.period.name == "week"
        and value.unit.name == "days"
        and value.written == 7
    ):
        return False
    before = statement.text[max(0, value.start - 12) : value.start].lower()
    if before.endswith(("dividing by ", "divide by ", "divided by ")) and value.is_small_count:
        return False
    if before.endswith(("not ", "n't ", "instead of ", "rather than ")):
        return False
    # The 5 of "4.5 out of 5" only names the scale.
    return not (
        before.endswith(("out of ", "/")) and value.written in (5, 10, 100) and not value.kind
    )


def _asserts_false_premise(match: Match, siblings: list[Match]) -> bool:
    """The answer repeats the question's figure as fact, where a source gives another."""
    rival, claim, statement = match.rival, match.claim, match.statement
    if not rival or not match.rival_is_sure or match.outcome is Outcome.ABSENT:
        return False
    if any(agrees(other.claim, rival.value) for other in siblings):
        return False
    lead = statement.reading.words[: statement.reading.word_at(claim.start)]
    if not _SUPPOSING.isdisjoint(lead[-3:]) or "if" in lead or statement.passage.has_negation:
        return False
    if getattr(rival.value, "range_end", "") or (
        getattr(rival.value, "bound", "") and not getattr(claim, "bound", "")
    ):
        return False
    topic = statement.topic - listed_terms("filler")
    shared = sum(term in rival.weights for term in topic)
    return shared * 4 >= len(topic) * 3 and (shared > 1 or match.rival_score >= 1.5)


def _is_chance(
    match: Match, derivation: Derivation, cues: frozenset[str], own: list[Operand]
) -> bool:
    """A calculation that nothing called for may only be a coincidence."""
    claim, result = match.claim, derivation.result
    assert isinstance(claim, Quantity) and result
    is_exact, is_precise = derivation.fit is Agreement.YES, claim.significant_digits > 2
    uses_own = any(operand in own for operand in result.operands) or result.operation == "steps"
    called_for = (
        result.operation in cues
        or result.operation == "rate"
        or (result.operation == "product" and (uses_own or is_exact))
    )
    if match.outcome is Outcome.OPEN:
        return not called_for or not is_exact
    if match.outcome in (Outcome.CONTRADICTED, Outcome.ABSENT):
        return not (is_precise or called_for or uses_own)
    return not called_for or not (is_exact or is_precise)


def _rival_is_meant(match: Match, calculated: Quantity, operation: str) -> bool:
    claim, rival = match.claim, match.rival
    if not rival or not isinstance(claim, Quantity) or not isinstance(rival.value, Quantity):
        return False
    if operation == "sum" and "total" in rival.weights:
        return distance(claim, rival.value) < 0.5
    return distance(claim, rival.value) <= distance(claim, calculated) + 0.03


def _is_harmless(match: Match) -> bool:
    """Figures that writers coin themselves, and that no fact plainly contradicts."""
    claim, rival = match.claim, match.rival
    index = match.statement.index
    if isinstance(claim, Clock):
        hour = str(claim.minutes // 60 % 12 or 12)
        return not claim.minutes % 60 and not rival and hour in index.words
    if isinstance(claim, Date):
        is_mentioned = claim.is_year and str(claim.year) in index.words
        return is_mentioned and match.outcome is not Outcome.MISBOUND
    theirs = rival.value if rival and isinstance(rival.value, Quantity) else None
    is_deadline = (
        claim.kind in ("time", "workdays") and rival is not None and not rival.passage.cell
    )
    if (
        theirs
        and claim.bound
        and not theirs.bound
        and not is_deadline
        and within_bound(claim, theirs)
    ):
        return True
    passage = match.statement.passage
    if (
        claim.bound
        and is_under_negation(passage, claim)
        and not passage.obligations
        and theirs
        and not theirs.bound
    ):
        return True
    if (
        claim.spelled
        and claim.kind == "time"
        and not match.rival
        and passage.text.text.endswith(_SUMMING_UP, 0, claim.start)
    ):
        return True
    if claim.kind == "time" and any(
        not f.kind and f.amount in (claim.base, claim.base * 1000) for f in passage.reading.figures
    ):
        return True
    digits = match.statement.text[slice(*claim.digits)].lower()
    is_share_in_words = claim.spelled and claim.kind == "percent" and claim.hedged
    if (
        claim.is_small_count
        or claim.ordinal
        or claim.kind in ("multiple", "frequency")
        or is_share_in_words
    ):
        if rival and theirs and match.rival_is_sure:
            is_swap = (
                match.outcome is Outcome.MISBOUND and match.backings[0].passage is rival.passage
            )
            return not is_swap and not _counts_that_very_thing(match, claim, rival, theirs)
        return claim.spelled or claim.ordinal or not claim.noun or digits in index.words
    if not claim.kind and not claim.scale and match.outcome is not Outcome.MISBOUND:
        return _is_part_of_reference(match, digits)
    return False


def _counts_that_very_thing(match: Match, claim: Quantity, rival: Fact, theirs: Quantity) -> bool:
    noun = terms_of([claim.noun])[0] if claim.noun and not claim.kind else ""
    if cell := rival.passage.cell:
        is_length_in_doubt = cell.is_length and match.outcome is Outcome.MISBOUND
        return (
            match.rival_score >= 1
            and not is_length_in_doubt
            and (not noun or noun in rival.weights)
        )
    own = [
        t for t, weight in match.weights.items() if weight == 1 and t not in listed_terms("filler")
    ]
    shared = sum(term in rival.weights for term in own)
    if claim.bound and claim.bound == theirs.bound and claim.noun == theirs.noun:
        return shared > 0
    if (
        claim.kind == "frequency"
        or _word_before(match.statement.passage, claim) == _word_before(rival.passage, theirs) != ""
    ):
        return shared > 0
    is_same_noun = rival.own.get(noun, 0) == 1 if noun else not theirs.noun or bool(claim.kind)
    return (
        (is_same_noun or not theirs.noun and shared > 1)
        and shared * 5 >= len(own) * 3
        and shared > 1 - (len(own) < 2)
    )


def _is_part_of_reference(match: Match, digits: str) -> bool:
    """The sources may hold the number inside a version, a date, a label or an identifier."""
    index = match.statement.index
    if match.rival and match.rival_score >= 2 and not match.rival.passage.reading.exacts:
        return False
    return (
        digits in index.words
        or any(
            digits in exact.key
            for passage in match.statement.nearest
            for exact in passage.reading.exacts
        )
        or any(digits == ".".join(passage.provision[:2]) for passage in match.statement.nearest)
    )


def _is_in_caption(match: Match) -> bool:
    values = (value for caption in match.statement.index.captions for value in caption.values)
    return any(
        value.kind == match.claim.kind != "" and agrees(match.claim, value) for value in values
    )


def _word_before(passage: Passage, figure: Quantity) -> str:
    """The noun that a number names one of, as in "level 4"."""
    index = passage.reading.word_at(figure.start) - 1
    is_noun = index >= 0 and not figure.spelled and part_of_speech(passage.words[index]) == "n"
    return passage.reading.terms[index] if is_noun else ""


def _settle_operand(match: Match, operands: list[Match], is_intermediate: bool) -> None:
    """The words around an operand describe the result, so they do not bind the operand."""
    figure = match.claim
    assert isinstance(figure, Quantity)
    if figure.written in _CONSTANTS and not figure.scale and figure.kind != "money":
        match.outcome = match.outcome if match.outcome in SOUND else Outcome.IDLE
    elif not match.backings:
        match.outcome = Outcome.DERIVED if is_intermediate else match.outcome
    elif match.outcome is not Outcome.MISMEASURED:
        rival = _in_period_of_the_rest(match, operands)
        match.outcome = Outcome.MISBOUND if rival else Outcome.BACKED
        match.rival, match.rival_is_sure = rival, True


def _in_period_of_the_rest(match: Match, operands: list[Match]) -> Fact | None:
    """A ratio for one year that takes one operand from another year's column."""
    statement, fact = match.statement, match.backings[0]
    years = {int(term) for term in match.weights if period_axis(term) == "year"}
    cell, words = fact.passage.cell, {*statement.reading.words, *statement.asked}
    if len(years) != 1 or not cell or not _SPANNING.isdisjoint(words):
        return None
    year = years.pop()
    if any(period_order(each)[:1] in ((), (year,)) for each in match.backings):
        return None
    others = [other.backings[0] for other in operands if other is not match and other.backings]
    if any(is_same_series(fact, other) or period_order(other)[:1] != (year,) for other in others):
        return None
    series = (
        each for passage in cell.row.cells for each in passage.facts if is_same_series(each, fact)
    )
    return next((each for each in series if period_order(each)[:1] == (year,)), None)


def _is_compared_after(statement: Statement, claim: Quantity) -> bool:
    """As in "160 below their reorder point"."""
    after = statement.reading.word_at(claim.end)
    return any(map(direction_of, keys_of(statement.reading.words[after : after + 2])))
