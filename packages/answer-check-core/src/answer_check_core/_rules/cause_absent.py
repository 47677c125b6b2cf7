"""A cause is given that no source names.

After "because", "caused by" or "due to", no word is in the sources in any form, while the effect
is.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._document.words import listed_terms, term_set
from .._evidence.counterparts import unsourced_terms
from .rule import Case, Example, Flag, Rule

_CAUSE = re.compile(
    r"\b(?:because(?: of)?|caused by|due to|owing to|as a result of|driven by"
    r"|attributed \w+(?: \w+)? to|blamed \w+ \w+ on) ([^,;:(]+)"
)
_HINTS = frozenset(
    {"because", "caused", "due", "owing", "result", "driven", "attributed", "blamed"}
)


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    if _HINTS.isdisjoint(statement.reading.words) or statement.disclaimed:
        return
    if match := _CAUSE.search(statement.reading.rest):
        cause = term_set(match[1]) & statement.topic - listed_terms("filler")
        new = unsourced_terms(statement)
        if any(each.working for each in case.matches if each.claim.start > match.start()):
            return  # The figures are the reason.
        is_mostly_new = len(cause & new) >= 3 and len(cause - new) < 2
        if (len(cause) >= 2 and cause <= new) or (is_mostly_new and not _is_beside(case, cause)):
            span = (match.start(1), match.start(1) + len(match[1].rstrip(" .\0")))
            yield Flag(span, "The sources do not give this cause.")
        elif not any(_HINTS.intersection(passage.words) for passage in statement.nearest[:3]):
            case.in_doubt = True


def _is_beside(case: Case, cause: frozenset[str]) -> bool:
    """A passage has a word of the cause together with the effect."""
    effect = case.statement.topic - cause
    return any(
        not cause.isdisjoint(passage.terms) and len(effect & passage.terms) > 1
        for passage in case.statement.nearest[:3]
    )


RULE = Rule(
    "cause_absent",
    "absent",
    "unsupported-causal",
    __doc__,
    (
        Example(
            "Mail was delayed after a failed deploy.",
            "Mail was delayed because of an expired certificate.",
            "Mail was delayed because a deploy failed.",
        ),
    ),
    check,
)
