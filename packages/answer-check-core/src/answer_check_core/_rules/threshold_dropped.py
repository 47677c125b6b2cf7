"""What holds only above or below a figure is said of all: "every order" for "orders over $35".

The figure may be given in a neighbouring sentence, or in the question.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._data import word_set
from .._document.words import listed_terms, term_set
from .._evidence.binding import agrees
from .._evidence.counterparts import closest, counterparts, is_negated
from .._evidence.limits import bound_words
from .._passages.passage import Fact, Passage
from .._values.quantity import Quantity
from .rule import Case, Example, Flag, Rule

_UNIVERSAL = re.compile(
    r"\b(?P<of>\w+) of any (?:size|amount|value|length)\b"
    r"|\b(?:all|every|any) (?!other|such|of\b)(?P<after>[a-z-]+(?: [a-z-]+)?)",
    re.IGNORECASE,
)
_HINTS = frozenset({"all", "every", "any"})
_LINKS = word_set("before_a_threshold")
_NOT_THRESHOLDS = ("within", "up to")


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    ours = statement.passage
    if _HINTS.isdisjoint(ours.words) or not (universal := _UNIVERSAL.search(statement.text)):
        return
    topic = statement.topic - listed_terms("filler")
    found = counterparts(statement, topic) if len(topic) > 1 else []
    if not found or found[0].share < 0.5 or not statement.asserts(universal.start()):
        return
    nouns = term_set(universal["of"] or universal["after"])
    close = closest(found)
    limits = [_threshold_on(nouns, source) for source in close]
    if not all(limits) or (limit := limits[0]) is None or _is_given(case, limit):
        return
    case.in_doubt = True
    if is_negated(ours, ours.reading.word_at(universal.start())) or limit.passage.has_negation:
        return
    assert isinstance(limit.value, Quantity)
    detail = f"The source limits this to {bound_words(limit.passage, limit.value)} {limit.written}."
    yield Flag.against(limit, universal.span(), detail, None, False)


def _threshold_on(nouns: frozenset[str], source: Passage) -> Fact | None:
    """A bounded figure that comes straight after one of the nouns."""
    for fact in source.facts[:12]:
        figure = fact.value
        if not isinstance(figure, Quantity) or not figure.bound_span:
            continue
        noun = source.reading.word_at(min(figure.start, figure.bound_span[0])) - 1
        while noun > 0 and source.words[noun] in _LINKS:
            noun -= 1
        is_threshold = bound_words(source, figure) not in _NOT_THRESHOLDS
        if noun >= 0 and source.word_terms[noun] in nouns and is_threshold:
            return fact
    return None


def _is_given(case: Case, limit: Fact) -> bool:
    """The answer or the question names the figure, or a case that it can be judged by."""
    statement = case.statement
    nearby = (value for each in (statement, *case.surrounding) for value in each.reading.values)
    is_named = any(agrees(value, limit.value) for value in nearby)
    has_own = any(f.kind == limit.value.kind and f.bound for f in statement.reading.figures)
    is_asked = any(term.startswith("#") for term in statement.asked)
    return has_own or is_asked or is_named


RULE = Rule(
    "threshold_dropped",
    "conflict",
    "scope-inflation",
    __doc__,
    (
        Example(
            "Purchases above £500 need a director's signature.",
            "All purchases need a director's signature.",
            "All purchases over £500 need a director's signature.",
        ),
    ),
    check,
)
