"""Values that claim nothing, and values that are not worth an alarm."""

from __future__ import annotations

import re

from .._document.words import listed_terms, part_of_speech, person_words, terms_of
from .._passages.passage import Fact, Passage
from .._read.reading import Value
from .._values.moments import WEEKDAYS, Clock, Date
from .._values.quantity import Quantity, within_bound
from .binding import agrees, are_aligned, are_both_ceilings
from .calculation import PER_UNIT_OF_MONEY
from .implied_times import is_implied_day, sums_up_a_timetable
from .limits import bound_words, is_under_negation
from .matches import Match, Outcome
from .statements import Statement

_SUMMING_UP = ("the ", "these ", "those ", "all ", "same ")
_OFTEN_ORDERED = frozenset({"step", "option", "reason", "method"})
_OVER_PERIODS = frozenset({"total", "average", "sum", "trend", "cagr", "growth", "change"})
_NO_LENGTH = re.compile(r" (?:earlier|ago|(?:on|in) which|when)\b")
_SUPPOSITION = re.compile(r"\b(?:if you|suppose|supposing|say you) [^,;:]*$", re.IGNORECASE)
_OPENS_A_CASE = re.compile(
    r"(?:\b[Aa]n? (?:[\w-]+ ){1,3}(?:of|with|worth)|\b[a-z]+ing of|each,) (?:only |just )?$"
)
_CONCLUDING = re.compile(r"\b(?:would|therefore)\b")
_RULE_OF_THUMB = re.compile(
    r"rule of thumb|(?:generally|usually|typically|often) (?:considered|seen|regarded|viewed)"
)
_DATED_INSTRUMENTS = (" Act", " Regulations", " Order")
"""The year in "the 2023 Act" is part of a name."""
_BARE_RANGE = re.compile(r"(?<![\d:-])(\d\d?) ?(?:[-–]|to) ?(\d\d?)(?![\d:-])")
_DENYING = ("not ", "n't ", "instead of ", "rather than ")
_DIVIDING = ("dividing by ", "divide by ", "divided by ")
_SUPPOSING = frozenset({"if", "your", "you", "you're", "would", "assuming", "for", "with", "since"})
_LOOSE_BOUNDS = frozenset(
    {"under", "below", "less than", "fewer than", "over", "above", "more than"}
)
_UNEXPLAINED = (Outcome.ABSENT, Outcome.CONTRADICTED, Outcome.DERIVED)


def is_claim(statement: Statement, value: Value) -> bool:
    block = statement.piece.block
    if not statement.asserts(value.start) or block.kind == "code":
        return False
    if not isinstance(value, Quantity):
        return not statement.text.startswith(_DATED_INSTRUMENTS, value.end)
    before = statement.text[max(0, value.start - 12) : value.start].lower()
    is_bare = not value.kind and not value.scale
    return not (
        (block.table is not None and statement.passage.is_heading)
        or before.endswith(_DENYING)
        or (is_bare and value.spelled and value.ordinal and not _is_contested(statement, value))
        or (is_bare and value.spelled and value.written == 1 and not value.ordinal)
        or ((value.is_small_count or value.written == 1000) and before.endswith(_DIVIDING))
        or (is_bare and before.endswith(("× ", "÷ ", "* ")) and value.written in (100, 360, 365))
        # The 5 of "4.5 out of 5" only names the scale.
        or (is_bare and before.endswith(("out of ", "/")) and value.written in (5, 10, 100))
        # "A year earlier", "a day on which" and "three out of four" are turns of phrase.
        or (
            value.spelled
            and value.written == 1
            and _NO_LENGTH.match(statement.text, value.end) is not None
        )
        or (value.is_small_count and value.spelled and before.endswith("out of "))
        or (value.is_small_count and not value.noun and before.endswith("the last "))
        # "Seven days a week" is tested against the weekly hours.
        or (value.written == 7 and value.unit.name == "days" and value.period is not None)
    )


def _is_contested(statement: Statement, ordinal: Quantity) -> bool:
    """The closest passage has another ordinal for the same noun, and no source has this one."""
    if not ordinal.noun or not statement.nearest or ordinal.noun in _OFTEN_ORDERED:
        return False
    closest = statement.nearest[0]
    if ordinal.noun not in closest.words or len(statement.topic & closest.terms) < 3:
        return False
    phrase = [statement.text[ordinal.start : ordinal.end].lower(), ordinal.noun]
    others = [
        each for each in closest.reading.figures if each.ordinal and each.noun == ordinal.noun
    ]
    return len(others) == 1 and not statement.index.has_phrase(phrase)


def asserts_false_premise(match: Match, siblings: list[Match]) -> bool:
    """The answer repeats the question's figure as fact, where a source gives another."""
    rival, claim, statement = match.rival, match.claim, match.statement
    if not rival or not match.rival_is_sure or match.outcome is Outcome.ABSENT:
        return False
    others = [other for other in siblings[:24] if other is not match]
    if any(other.outcome in _UNEXPLAINED or agrees(other.claim, rival.value) for other in others):
        return False
    lead = statement.reading.words[: statement.reading.word_at(claim.start)]
    if not _SUPPOSING.isdisjoint(lead[-3:]) or "if" in lead or statement.passage.has_negation:
        return False
    is_limit = getattr(rival.value, "bound", "") and not getattr(claim, "bound", "")
    is_a_rate = getattr(rival.value, "per", "") and not getattr(claim, "per", "")
    if is_limit or is_a_rate or getattr(rival.value, "range_end", ""):
        return False
    topic = statement.topic - listed_terms("filler")
    shared = len(topic & rival.weights.keys())
    return shared * 4 >= len(topic) * 3 and (shared > 1 or match.rival_score >= 1.5)


def is_supposed(match: Match) -> bool:
    """ "If you start at 8 am" puts a case, which no source need hold."""
    claim = match.claim
    if isinstance(claim, Quantity) and claim.bound:
        return False
    if match.outcome is not Outcome.MISMEASURED and _is_a_premise(match):
        return True
    if not match.backings and " would have been " in match.statement.text[: claim.start]:
        return True
    if match.outcome is not Outcome.ABSENT:
        return False
    return (
        _SUPPOSITION.search(match.statement.text, max(0, claim.start - 50), claim.start) is not None
    )


def _is_a_premise(match: Match) -> bool:
    """ "A recess of three days would count" sets a case against a limit, and reports nothing."""
    claim, text = match.claim, match.statement.text
    if not isinstance(claim, Quantity) or not (conclusion := _CONCLUDING.search(text, claim.end)):
        return False
    if not _OPENS_A_CASE.search(text, max(0, claim.start - 60), claim.start):
        return False
    is_against_a_limit = not match.rival or bool(getattr(match.rival.value, "bound", ""))
    return is_against_a_limit or (not claim.kind and conclusion[0] == "would")


def is_harmless(match: Match) -> bool:
    """Figures that writers coin themselves, and that no fact plainly contradicts."""
    claim, words = match.claim, match.statement.index.words
    if isinstance(claim, Clock):
        hour = str(claim.minutes // 60 % 12 or 12)
        is_bare = not match.rival or hour in _bare_range(match.rival.passage)
        return not claim.minutes % 60 and is_bare and hour in words
    if isinstance(claim, Date):
        if claim.day and not match.backings and is_implied_day(match, claim):
            return True
        is_known = str(claim.year) in words or _may_be_fiscal(claim.year, words)
        return claim.is_year and is_known and match.outcome is not Outcome.MISBOUND
    if _is_true_bound(match, claim) or (claim.kind == "time" and _is_own_duration(match, claim)):
        return True
    if _is_outside_the_rule(match, claim) or _is_a_ratio_in_money(match, claim):
        return True
    if not claim.written and match.rival and _has_an_equal_beside_it(match.rival):
        return True
    if not claim.written and not match.rival_is_sure and match.statement.passage.may_deny:
        return True  # "None was paid, so the ratio is 0%."
    digits = match.statement.text[slice(*claim.digits)].lower()
    if claim.bound and f"{digits}s" in words:
        return True  # "Under 18" is said of "under-18s".
    if _is_a_part_of_its_rival(match, claim):
        return True
    is_share_in_words = claim.spelled and claim.kind == "percent" and claim.hedged
    if (
        claim.is_small_count
        or claim.ordinal
        or is_share_in_words
        or claim.kind in ("multiple", "frequency")
    ):
        if match.rival and match.rival_is_sure:
            return not _counts_that_very_thing(match, claim, match.rival)
        return claim.spelled or claim.ordinal or not claim.noun or digits in words
    is_bare = not claim.kind and not claim.scale
    return is_bare and match.outcome in _UNEXPLAINED and _is_in_a_reference(match, digits)


def _is_a_part_of_its_rival(match: Match, claim: Quantity) -> bool:
    """In "two of the three flights", the sources' three is not meant by the two."""
    statement = match.statement
    wholes = (each for each in statement.reading.figures[:12] if each.start > claim.end)
    whole = next(wholes, None)
    if not whole or claim.kind or not match.rival:
        return False
    if statement.text[claim.end : whole.start] != " of the ":
        return False
    return bool(agrees(whole, match.rival.value)) and claim.amount < whole.amount


def _has_an_equal_beside_it(fact: Fact) -> bool:
    """The gap between them is nothing."""
    row = fact.passage.cell.row.cells[:12] if fact.passage.cell else []
    return sum(each.text.text == fact.passage.text.text for each in row) > 1


def _bare_range(passage: Passage) -> tuple[str, ...]:
    """The hours of "open 10-5"."""
    found = _BARE_RANGE.search(passage.text.text)
    return found.groups() if found else ()


def is_a_rule_of_thumb(match: Match) -> bool:
    """As in "a ratio above 1.5 is generally considered healthy"."""
    claim = match.claim
    if not isinstance(claim, Quantity) or not claim.bound or claim.kind not in ("", "multiple"):
        return False
    return bool(_RULE_OF_THUMB.search(match.statement.text))


def _may_be_fiscal(year: int, words: frozenset[str]) -> bool:
    """A year that ends in January is named for the one before."""
    return "fiscal" in words and "january" in words and str(year + 1) in words


def _is_true_bound(match: Match, claim: Quantity) -> bool:
    """ "Under $500" is true of $120, though it confirms little."""
    rival, passage = match.rival, match.statement.passage
    if not claim.bound or not rival or not isinstance(rival.value, Quantity):
        return False
    if rival.value.bound:
        return _is_same_threshold(passage, claim, rival.value)
    is_an_end = bound_words(passage, claim) not in _LOOSE_BOUNDS
    if are_both_ceilings(claim, rival) or (rival.value.range_end and is_an_end):
        return False
    if any(getattr(fact.value, "bound", "") == claim.bound for fact in match.backings[:1]):
        return False  # It is another thing's limit, and no loose account of this one.
    if match.outcome is Outcome.MISBOUND:
        backing = match.backings[0]
        if are_aligned(backing, rival) or (is_an_end and backing.passage is rival.passage):
            return False
    if is_under_negation(passage, claim) and not passage.obligations:
        return True
    key = rival.passage.cell.key if rival.passage.cell else None
    is_open_field = rival.passage.cell is not None and not (key and "within" in key.words)
    is_deadline = claim.kind in ("time", "workdays") and not is_open_field
    return not is_deadline and bool(within_bound(claim, rival.value))


def _is_outside_the_rule(match: Match, claim: Quantity) -> bool:
    """ "You need no note for 2 days", where one is needed for more than 3."""
    rival = match.rival
    if claim.bound or not rival or not isinstance(limit := rival.value, Quantity):
        return False
    is_denied = is_under_negation(match.statement.passage, claim) and not rival.passage.may_deny
    return is_denied and bool(limit.bound) and not within_bound(limit, claim)


def _is_a_ratio_in_money(match: Match, claim: Quantity) -> bool:
    """ "57 cents for each dollar of revenue", where no source speaks so."""
    if claim.kind != "money" or not PER_UNIT_OF_MONEY.search(match.statement.text):
        return False
    return not (match.rival and PER_UNIT_OF_MONEY.search(match.rival.passage.text.text))


def _is_same_threshold(passage: Passage, claim: Quantity, theirs: Quantity) -> bool:
    """Of ages, "over 17" is "18 or over"."""
    step = {"over": 1, "older than": 1, "under": -1, "younger than": -1}.get(
        bound_words(passage, claim)
    )
    is_age = not claim.noun and claim.unit.name in ("", "years")
    return is_age and claim.bound == theirs.bound and theirs.written - claim.written == step


def _is_own_duration(match: Match, claim: Quantity) -> bool:
    """ "The two months", "the three-year total", or a bare 60000 put as "one minute"."""
    statement = match.statement
    has_rival = match.rival is not None and match.rival.value.kind == claim.kind
    if claim.spelled and not has_rival and statement.text.endswith(_SUMMING_UP, 0, claim.start):
        return True
    unit = claim.unit.name.removesuffix("s")
    spelled = statement.text[slice(*claim.digits)].lower()
    if match.outcome is Outcome.ABSENT and statement.index.has_phrase([unit, spelled]):
        return True  # "Month six" is six months in.
    alternating = WEEKDAYS if unit == "week" else ()
    if claim.written == 2 and statement.text.endswith("every ", 0, claim.start):
        phrases = (["every", "other", each] for each in (unit, *alternating))
        return any(map(statement.index.has_phrase, phrases))
    is_unmatched = not match.rival or match.rival_score < 2
    if is_unmatched and not match.backings and sums_up_a_timetable(claim, statement.index):
        return True
    if claim.written == 12 and unit == "month" and statement.text.startswith(" at ", claim.end):
        return True
    if match.written == "a year" and statement.text.endswith("over ", 0, claim.start):
        return any(figure.kind == "money" for figure in statement.reading.figures)
    if claim.noun in _OVER_PERIODS and "-" in match.written:
        return True
    values = [*statement.reading.figures[:12], *([match.rival.value] if match.rival else [])]
    bare = (value.amount for value in values if isinstance(value, Quantity) and not value.kind)
    return not {claim.base, claim.base * 1000}.isdisjoint(bare)


def _counts_that_very_thing(match: Match, claim: Quantity, rival: Fact) -> bool:
    theirs, is_misbound = rival.value, match.outcome is Outcome.MISBOUND
    assert isinstance(theirs, Quantity)
    if is_misbound and match.backings[0].passage is rival.passage:
        return True
    if claim.spelled and not claim.kind and theirs.amount > 20 * claim.amount > 0:
        return False
    noun = terms_of([claim.noun])[0] if claim.noun and not claim.kind else ""
    if cell := rival.passage.cell:
        is_counted_there = not noun or noun in rival.weights
        return match.rival_score >= 1 and is_counted_there and not (cell.is_length and is_misbound)
    own = {term for term, weight in match.weights.items() if weight == 1} - listed_terms("filler")
    shared = len(own & rival.weights.keys())
    is_same_limit = bool(claim.bound) and (claim.bound, claim.noun) == (theirs.bound, theirs.noun)
    is_same_label = (
        _word_before(match.statement.passage, claim) == _word_before(rival.passage, theirs) != ""
    )
    if is_same_limit or is_same_label or claim.kind == "frequency":
        return shared > 0
    is_same_noun = rival.own.get(noun, 0) == 1 if noun else not theirs.noun or bool(claim.kind)
    is_same_thing = is_same_noun or (not theirs.noun and shared > 1)
    return is_same_thing and shared * 5 >= len(own) * 3 and shared >= min(2, max(1, len(own)))


def _word_before(passage: Passage, figure: Quantity) -> str:
    """The noun that a number names one of, as in "level 4"."""
    index = passage.reading.word_at(figure.start) - 1
    is_noun = index >= 0 and not figure.spelled and part_of_speech(passage.words[index]) == "n"
    return passage.word_terms[index] if is_noun else ""


def _is_in_a_reference(match: Match, digits: str) -> bool:
    """The sources may hold the number inside a version, a date, a label or an identifier."""
    statement = match.statement
    if match.rival and match.rival_score >= 2 and not match.rival.passage.reading.exacts:
        return False
    if getattr(match.claim, "noun", "") in person_words():
        return False
    return digits in statement.index.words or any(
        digits == ".".join(passage.provision[:2])
        or any(digits in each.key for each in passage.reading.exacts)
        for passage in statement.nearest
    )
