"""A limit is stated as an exact figure: "40%" for "up to 40%".

Any wording that keeps the limit is enough, such as "the maximum is" or "you have 30 days".
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._evidence.counterparts import new_terms
from .._evidence.limits import (
    bound_words,
    choice_in,
    effective_bound,
    is_under_negation,
    limit_named,
)
from .._evidence.matches import Match, Outcome
from .._passages.passage import Fact
from .._values.quantity import Quantity
from .rule import Case, Example, Flag, Rule

# Each of these makes a length of time a deadline or an allowance.
_KEEPS_DEADLINE = re.compile(
    r"\b(?:have|has|had|get|gets|give[sn]?|in|by|for|inside|period|time|first|once)\b", re.I
)
_KEEPS_THRESHOLD = re.compile(
    r"\b(?:after|once|beyond|past|from|reach\w*|until|before|first|starts?|need\w*|requir\w*)\b",
    re.I,
)
_SPREADING = frozenset({"spread", "split", "divided", "installments", "instalments"})
_DROP_IN = frozenset(
    {
        "up to",
        "at least",
        "within",
        "more than",
        "less than",
        "over",
        "under",
        "at most",
        "no more than",
        "fewer than",
    }
)


def check(case: Case) -> Iterator[Flag]:
    passage = case.statement.passage
    for match in case.with_outcome(Outcome.BACKED):
        claim, fact = match.claim, match.backings[0]
        if not isinstance(claim, Quantity) or claim.hedged or claim.range_end or match.working:
            continue
        if (choice := choice_in(fact.passage)) and _drops_choice(case, match):
            words = fact.passage.text.text[slice(*choice[1])]
            yield Flag.against(
                fact,
                (claim.start, claim.end),
                f"The source gives {fact.written} only as the {words} of two.",
                None,
                False,
            )
        figure = fact.value
        if claim.bound or not isinstance(figure, Quantity) or not figure.bound_span:
            continue
        if claim.is_small_count and (figure.kind or len(case.matches) > 1):
            continue
        if not claim.kind and any(name.end + 1 == claim.start for name in passage.names):
            continue  # "Python 3.9" is one of "Python 3.9 or later".
        if any(
            not getattr(other.value, "bound", "") and other.own.keys() & case.statement.topic
            for other in match.backings[1:3]
        ):
            continue
        if limit_named(passage) or _is_kept(case, match, fact, figure):
            continue
        words, bound = bound_words(fact.passage, figure), effective_bound(fact.passage, figure)
        if words not in _DROP_IN or bound != figure.bound:
            words = "up to" if bound == "max" else "at least"
        detail = f"The source says {words} {fact.written}."
        is_adjective = "-" in match.written or case.statement.text[: claim.start].endswith(
            (" a ", " an ", " the ")
        )
        fix = None if is_adjective else f"{words} {match.written}"
        yield Flag.against(fact, (claim.start, claim.end), detail, fix, True)


def _drops_choice(case: Case, match: Match) -> bool:
    statements = [case.statement, *case.surrounding]
    if any(
        choice_in(each.passage) or {"or", "whichever", "if", "unless"} & set(each.reading.words)
        for each in statements
    ):
        return False
    return len(case.matches) == 1 and not new_terms(
        case.statement, frozenset(match.backings[0].weights)
    )


def _is_kept(case: Case, match: Match, fact: Fact, figure: Quantity) -> bool:
    """Whether other words carry the limit, or the sentence only refers to it."""
    statement, claim = case.statement, match.claim
    text, words = statement.text, bound_words(fact.passage, figure)
    before, figures = text[: claim.start], statement.reading.figures
    if figure.kind in ("time", "workdays") and (
        words == "over"
        or (
            _KEEPS_DEADLINE.search(before[-40:])
            and words in ("within", "no later than", "not later than")
        )
    ):
        return True
    if any((each.bound, each.kind) == (figure.bound, claim.kind) for each in figures):
        return True  # "Up to $100, double their $50."
    is_spread = words == "over" and not _SPREADING.isdisjoint(fact.passage.words)
    if is_spread or before.lower().endswith(("first ", "full ", "goes over ", "is over ")):
        return True
    if words.startswith("start") and "start" in statement.terms:
        return True
    if before.endswith(("could reach ", "may reach ", "can reach ")):
        return True
    if figure.bound == "min" and _KEEPS_THRESHOLD.search(before[-40:]):
        return True
    if statement.passage.has_negation or "only" in statement.reading.words:
        return True
    if is_under_negation(fact.passage, figure) and not fact.passage.obligations:
        return True
    refers = before.lower().endswith(("the ", "that ", "this ", "its ", "your ", "than ", "(")) or (
        "-" in statement.text[claim.start - 1 : claim.end] and figure.kind in ("time", "")
    )
    asked = {"maximum", "minimum", "limit", "cap", "deadlin"} & statement.asked.keys()
    used = any(other.working and match.written in other.working for other in case.matches)
    if refers or asked or used:
        return True
    case.in_doubt = True
    return len(new_terms(statement, frozenset(fact.weights))) > 2


RULE = Rule(
    "qualifier_dropped",
    "conflict",
    "scope-inflation",
    __doc__,
    (
        Example(
            "Nonprofits can save up to 40%.",
            "Nonprofits save 40%.",
            "The maximum saving for nonprofits is 40%.",
            "up to 40%",
        ),
    ),
    check,
)
