"""Something is said to have doubled, tripled or halved, and the source's percentage is far from it.

The source must give one percentage change for that thing, or the sentence both of its figures.
"""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal

from .._document.words import listed_terms
from .._evidence.counterparts import is_negated, neighbours
from .._evidence.matches import Match, Outcome
from .._evidence.opposites import direction_of
from .._passages.passage import Fact
from .._read.quantities import GROWTHS
from .._values.quantity import Quantity
from .rule import Case, Example, Flag, Rule

_SLACK = Decimal("0.25")


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    for match in case.with_outcome(Outcome.OPEN):
        claim = match.claim
        if not (claimed := GROWTHS.get(match.written.lower())) or match.working or match.backings:
            continue
        word = statement.reading.word_at(claim.start)
        subject = set(neighbours(statement.passage, word, 2)[0]) - listed_terms("filler")
        if (stated := _stated_growth(case, match)) and abs(stated / claimed - 1) >= _SLACK:
            if not getattr(claim, "bound", ""):
                yield Flag((claim.start, claim.end), f"These figures give {stated:.1f} times.")
            continue
        facts = (fact for passage in statement.nearest[:3] for fact in passage.facts[:12])
        changes = [(fact, growth) for fact in facts if (growth := _growth(fact, subject))]
        if len(changes) != 1 or is_negated(statement.passage, word):
            continue
        fact, growth = changes[0]
        is_floor = getattr(claim, "bound", "") and (growth - claimed) * (claimed - 1) > 0
        if abs(growth / claimed - 1) >= _SLACK and not is_floor:
            detail = f"The source gives a change of {fact.written}."
            yield Flag.against(fact, (claim.start, claim.end), detail, None, False)


def _stated_growth(case: Case, match: Match) -> Decimal | None:
    """From the sentence's own "doubled, from 4 to 9"."""
    text, start = case.statement.text, match.claim.end
    ends = [each for each in case.statement.reading.figures if each.start > start][:2]
    if len(ends) < 2 or text[start : ends[0].start] not in (" from ", ", from "):
        return None
    old, new = ends
    is_change = text[old.end : new.start] == " to " and old.kind == new.kind and old.base > 0
    return new.base / old.base if is_change else None


def _growth(fact: Fact, subject: set[str]) -> Decimal | None:
    """How many times as large "rose 40%" makes the subject."""
    figure, passage = fact.value, fact.passage
    if not isinstance(figure, Quantity) or figure.kind != "percent":
        return None
    if passage.text.text.endswith(("to ", "from "), 0, figure.start):
        return None
    before = neighbours(passage, passage.reading.word_at(figure.start), 3)[0]
    direction = next(filter(None, map(direction_of, before)), 0)
    return 1 + direction * figure.amount / 100 if direction and subject & set(before) else None


RULE = Rule(
    "wrong_growth",
    "conflict",
    "quantity-distortion",
    __doc__,
    (
        Example(
            "Orders rose 30% last year.",
            "Orders doubled last year.",
            "Orders grew by 30% last year.",
        ),
    ),
    check,
)
