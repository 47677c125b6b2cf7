"""A value that is said of several things at once, as in "Team and Business both include 2 TB"."""

from __future__ import annotations

import re
from dataclasses import replace

from .._document.words import listed_terms
from .._passages.passage import Fact
from .._read.attachment import OWN
from .._read.reading import Value
from .._values.quantity import Quantity, within_bound
from .binding import agrees
from .counterparts import terms_in
from .effort import Effort
from .matches import USABLE, Match, Outcome
from .matching import match_value
from .statements import Statement

_ONE_BY_ONE = frozenset({"both", "each"})
_OPENERS = frozenset({"both", "the", "yes"})
_VERBS = frozenset({"is", "are", "was", "were", "has", "have", "had", "will", "can", "must"})
_NARROWING = frozenset(
    {"except", "apart", "other", "but", "with", "that", "which", "above", "below", "together"}
    | {"total", "combined", "average", "if", "when", "for", "in", "on", "from", "of"}
)
_LONGEST_MEMBER, _MOST_ROWS = 4, 60
_EVERY_ROW = re.compile(r"(?:Both|All|Every|Each) [a-z]+ [a-z]+ $")
_EACH_BEFORE = re.compile(
    r"\b(?:[Bb]oth|(?<!for )each)\b(?:(?!\b(?:but|while|with)\b)[^,;:]){0,80}$"
)
_LIMITING = re.compile(
    r"\b(?:than(?: \w+){0,3}|by|from|since|until|before|after|start\w* at"
    r"|(?:are|were)(?: both)? (?:open|closed) at) $"
)
_ASIDE = re.compile(r", an? [^;:]*")


def for_each_member(match: Match, effort: Effort) -> Match:
    """It stands only if it holds of both, so the member that fares worse decides."""
    statement = match.statement
    if not match.backings:
        return match
    if exception := _row_that_differs(match):
        if not _names_its_rows(statement, exception):
            return replace(match, outcome=Outcome.OPEN)
        return replace(match, outcome=Outcome.MISBOUND, rival=exception, rival_is_sure=False)
    if not (found := _members(statement, match.claim.start)):
        return match
    members, subject = found
    tied = set().union(*(fact.weights for fact in match.backings)) - subject
    said = {term: weight for term, weight in match.weights.items() if term in tied and weight > 0.5}
    own = [
        match_value(statement, match.claim, effort, said | dict.fromkeys(member, OWN))
        for member in members
    ]
    judged = list(zip(own, members, reversed(members), strict=True))
    if all(_is_backed_for(each, member - other) for each, member, other in judged):
        return match
    if _may_be_a_limit(match):
        is_met = not match.rival or _meets(match.claim, match.rival.value)
        return replace(match, outcome=Outcome.OPEN) if is_met else match
    for each, member, other in judged if _is_said_of_each(match) else ():
        if (
            each.outcome is Outcome.MISBOUND
            and each.rival
            and _is_only_of(each.rival, member, other)
        ):
            # No one figure mends a sentence about two.
            return replace(each, rival_is_sure=False)
    return replace(match, outcome=Outcome.OPEN) if match.outcome is Outcome.BACKED else match


def _row_that_differs(match: Match) -> Fact | None:
    """ "All plans cost $20" is said of every row under "Plan"."""
    statement, cell = match.statement, match.backings[0].passage.cell
    words = statement.reading.words
    if not cell or not cell.in_table or not _EVERY_ROW.match(statement.text, 0, match.claim.start):
        return None
    rows = cell.column.cells
    is_narrowed = not _NARROWING.isdisjoint(words) or (words[0] == "both" and len(rows) != 2)
    if is_narrowed or statement.passage.may_deny or _may_be_a_limit(match):
        return None
    if match.outcome not in USABLE or not _is_alone(statement, match.claim.start):
        return None
    others = (fact for row in rows[:_MOST_ROWS] if len(row.facts) == 1 for fact in row.facts)
    return next(
        (
            fact
            for fact in others
            if not agrees(match.claim, fact.value) and "total" not in fact.weights
        ),
        None,
    )


def _names_its_rows(statement: Statement, fact: Fact) -> bool:
    cells = fact.passage.cell.row.cells[:12] if fact.passage.cell else []
    keys = (each.cell.key for each in cells if each.cell and each.cell.key)
    return any(key.terms == {statement.reading.terms[1]} for key in keys)


def _is_backed_for(match: Match, member: set[str]) -> bool:
    return match.outcome is Outcome.BACKED and _is_only_of(match.backings[0], member, set())


def _may_be_a_limit(match: Match) -> bool:
    """Unlike values may both be "under $40", or be reached "by 2021"."""
    text, claim = match.statement.text, match.claim
    is_led = _LIMITING.search(text, max(0, claim.start - 30), claim.start) is not None
    return is_led or bool(getattr(claim, "bound", ""))


def _meets(claim: Value, stated: Value) -> bool:
    """As far as can be told."""
    if isinstance(claim, Quantity) and isinstance(stated, Quantity) and claim.bound:
        return bool(within_bound(claim, stated))
    return True


def _is_said_of_each(match: Match) -> bool:
    """Without "both" or "each" in its clause, the value may be their sum or only one's."""
    return _EACH_BEFORE.search(match.statement.text, 0, match.claim.start) is not None


def _is_only_of(fact: Fact, member: set[str], other: set[str]) -> bool:
    held = {term for term, weight in fact.weights.items() if weight >= 0.5}
    return not held.isdisjoint(member - other) and held.isdisjoint(other - member)


def _members(statement: Statement, position: int) -> tuple[list[set[str]], set[str]] | None:
    """The terms of the two subjects before a lone value, and those of their descriptions too."""
    passage, reading = statement.passage, statement.reading
    words = reading.words[: reading.word_at(position)]
    if "and" not in words or passage.may_deny or passage.cell or not _is_alone(statement, position):
        return None
    joint = words.index("and")
    first = _name_from(statement, 0, joint)
    second = _name_from(statement, joint + 1, len(words))
    if not first or not second:
        return None
    between = statement.text[reading.spans[first[-1]][1] : reading.spans[joint][0]]
    if between != " " and not _ASIDE.fullmatch(between):
        return None
    end = second.stop
    if between != " ":
        end = next((i for i in range(end, len(words)) if words[i] in _VERBS | _ONE_BY_ONE), end)
    one, other = (set(terms_in(passage, each)) for each in (first, second))
    if one <= other or other <= one or not listed_terms("sum_cues").isdisjoint(statement.terms):
        return None
    return [one, other], set(terms_in(passage, range(end)))


def _is_alone(statement: Statement, position: int) -> bool:
    """Two values of a kind may be shared out between the members."""
    values = statement.reading.values[:12]
    own = next((value for value in values if value.start == position), None)
    return own is not None and all(each.kind != own.kind or agrees(each, own) for each in values)


def _name_from(statement: Statement, start: int, stop: int) -> range:
    """The capitalised words that begin here."""
    reading = statement.reading
    while start < stop and reading.words[start] in _OPENERS:
        start += 1
    end = start
    while end < min(stop, start + _LONGEST_MEMBER) and reading.terms[end]:
        if not reading.text[reading.spans[end][0]].isupper():
            break
        end += 1
        if reading.text.startswith(",", reading.spans[end - 1][1]):
            break
    return range(start, end)
