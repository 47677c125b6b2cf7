"""A set phrase stands where the source has its opposite: "remains in force" for "ceases to apply".

The closest passage must have the one, and no passage as close the other.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from .._data import phrases, settings
from .._document.words import listed_terms, term_set
from .._evidence.counterparts import closest, counterparts, is_negated
from .._passages.passage import Passage
from .rule import Case, Example, Flag, Rule


@cache
def _opposites() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for entry in settings("words")["opposite_phrases"]:
        left, right = map(phrases, entry.split("/"))
        table |= dict.fromkeys(left, right) | dict.fromkeys(right, left)
    return table


@cache
def _any_phrase() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(_opposites(), reverse=True))})\b")


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    said = list(_any_phrase().finditer(statement.text))
    if len(said) != 1 or not statement.asserts(said[0].start()):
        return
    ours = said[0]
    topic = statement.topic - term_set(ours[0]) - listed_terms("filler")
    found = counterparts(statement, topic) if len(topic) > 1 else []
    if not found or found[0].share < 0.6 or found[0].shared < 2:
        return
    close = closest(found)
    theirs = [(each, m) for each in close for m in _any_phrase().finditer(each.text.text)]
    opposed = [(each, m) for each, m in theirs if m[0] in _opposites()[ours[0]]]
    if not opposed or any(m[0] in _opposites()[opposed[0][1][0]] for _, m in theirs):
        return
    source, other = opposed[0]
    case.in_doubt = True
    is_conditional = {"unless", "if", "until", "only"} & set(statement.reading.words) and (
        "unless" in source.words
    )
    if _is_denied(statement.passage, ours) == _is_denied(source, other) and not is_conditional:
        detail = f'The source says "{other[0]}", not "{ours[0]}".'
        yield Flag(ours.span(), detail, source, source.text.origin(*other.span()))


def _is_denied(passage: Passage, phrase: re.Match[str]) -> bool:
    return is_negated(passage, passage.reading.word_at(phrase.start()))


RULE = Rule(
    "opposite_phrase",
    "conflict",
    "negation-flip",
    __doc__,
    (
        Example(
            "The panel must be satisfied on the balance of probabilities that a rule was broken.",
            "The panel must be satisfied beyond reasonable doubt that a rule was broken.",
            "The panel decides on the balance of probabilities whether a rule was broken.",
        ),
    ),
    check,
)
