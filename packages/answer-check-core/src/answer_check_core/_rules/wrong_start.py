"""A period runs from the wrong event: "30 days from your order" for "30 days of delivery".

Both events must be plainly different ones. Where the sentence only words the start in a way that
the source does not, it is left unchecked.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._data import word_groups
from .._document.mapped import Span
from .._document.words import listed_terms, term_set, terms_of
from .._evidence.counterparts import new_terms
from .._evidence.matches import Outcome
from .._passages.passage import Passage
from .._read.reading import Value
from .rule import Case, Example, Flag, Rule

_START = re.compile(
    r"(?: of| from| after| following|,? (?:beginning|starting) (?:with|on|from)) "
    r"((?:(?!(?:and|or|but|for|to|if|unless|under)\b)[\w'-]+ ?){1,10})"
)
_EVENTS = {
    term: number
    for number, words in enumerate(word_groups("starting_events"))
    for term in terms_of(words)
}


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    for match in case.with_outcome(Outcome.BACKED):
        if match.claim.kind not in ("time", "workdays"):
            continue
        source = match.backings[0].passage
        ours = _start_of(statement.passage, match.claim)
        theirs = _start_of(source, match.backings[0].value)
        if not ours or not theirs:
            continue
        written, stated = statement.text[slice(*ours)], source.text.text[slice(*theirs)]
        events, their_events = _events(written), _events(stated)
        is_elsewhere = any(events & _events(each.passage.text.text) for each in match.backings)
        if events and their_events and not is_elsewhere:
            detail = f'The source counts {match.written} from "{stated}".'
            yield Flag(ours, detail, source, source.text.origin(*theirs), stated)
        elif not events & their_events and (own := term_set(written) - listed_terms("filler")):
            case.in_doubt |= own <= new_terms(statement, term_set(stated)) - source.terms


def _start_of(passage: Passage, period: Value) -> Span | None:
    start = _START.match(passage.reading.rest, period.end)
    return (start.start(1), start.start(1) + len(start[1].rstrip())) if start else None


def _events(text: str) -> set[int]:
    return {_EVENTS[term] for term in term_set(text) if term in _EVENTS}


RULE = Rule(
    "wrong_start",
    "conflict",
    "temporal-state-error",
    __doc__,
    (
        Example(
            "Goods may be returned within 45 days of delivery.",
            "Goods may be returned within 45 days of purchase.",
            "Goods may be returned within 45 days of receipt.",
            "delivery",
        ),
    ),
    check,
)
