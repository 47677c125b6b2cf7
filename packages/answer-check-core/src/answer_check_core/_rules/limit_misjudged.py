"""A figure is said to be within a limit that it is beyond, or the reverse.

The limit is given in the sentence, or is the one fact that the words after "within the" name.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._document.words import listed_terms, term_set
from .._evidence.binding import affinity
from .._evidence.counterparts import is_negated
from .._evidence.matches import Match
from .._passages.passage import Fact
from .._values.quantity import Quantity
from .restyling import described
from .rule import Case, Example, Flag, Rule

_RELATION = re.compile(
    r"\b(?:is|are|was|falls?|sits?|stays?|comes?|it's|that's)(?: \w+ly| well| still)? "
    r"(?:(?P<inside>within|under|below|inside)|over|above|beyond|outside) (?:the|your|its|our"
    r"|their) ([^,;.]+)",
    re.IGNORECASE,
)


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    if not case.matches or not (relation := _RELATION.search(statement.reading.rest)):
        return
    named = term_set(relation[2])
    figures = [
        match for match in case.matches if isinstance(match.claim, Quantity) and match.claim.kind
    ]
    before = [match for match in figures if match.claim.end <= relation.start()]
    if len(before) != 1 or named.isdisjoint(listed_terms("ceilings")):
        return
    claim = before[0].claim
    assert isinstance(claim, Quantity)
    limit = _limit(
        case,
        claim,
        named,
        [match for match in figures if relation.start(2) <= match.claim.start < relation.end(2)],
    )
    if limit is None or is_negated(statement.passage, statement.reading.word_at(relation.start(2))):
        return
    assert isinstance(limit.value, Quantity)
    if claim.base != limit.value.base and (claim.base < limit.value.base) != bool(
        relation["inside"]
    ):
        span = (relation.start(), relation.start(2) + len(relation[2].rstrip()))
        yield Flag.against(
            limit,
            span,
            f"{before[0].written} is on the other side of {described(limit)}.",
            None,
            False,
        )


def _limit(case: Case, claim: Quantity, named: frozenset[str], given: list[Match]) -> Fact | None:
    if given:
        return next((f for f in given[0].backings[:1] if f.value.kind == claim.kind), None)
    weights = dict.fromkeys(named | listed_terms("ceilings") - {"budget"}, 0.5) | dict.fromkeys(
        named, 1.0
    )
    facts = [fact for passage in case.index.search(weights, 4) for fact in passage.facts[:12]]
    limits = [
        f
        for f in facts
        if f.value.kind == claim.kind and not listed_terms("ceilings").isdisjoint(f.weights)
    ]
    ranked = sorted(((affinity(weights, fact), n) for n, fact in enumerate(limits)), reverse=True)
    is_clear = (
        ranked and ranked[0][0] >= 1.5 and (len(ranked) == 1 or ranked[0][0] - ranked[1][0] >= 0.4)
    )
    return limits[ranked[0][1]] if is_clear else None


RULE = Rule(
    "limit_misjudged",
    "conflict",
    "multi-hop-contradiction",
    __doc__,
    (
        Example(
            "The maximum award is $200,000. The request is for $300,000.",
            "The $300,000 request is within the maximum award.",
            "The $300,000 request is above the maximum award.",
        ),
    ),
    check,
)
