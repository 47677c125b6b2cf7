"""Whether each side offers a figure as a limit, and as which kind."""

from __future__ import annotations

import re

from .._data import word_set
from .._document.mapped import Span
from .._passages.passage import Passage
from .._read.qualifiers import OPPOSITE
from .._values.quantity import Bound, Quantity
from .counterparts import is_negated

_UPPER, _LOWER = word_set("upper_limit_words"), word_set("lower_limit_words")
_CHOICE = re.compile(
    r"\b(?:the |whichever (?:\w+ ){0,3}?(?:is|comes|occurs) (?:the )?)"
    r"(?:(?P<max>lower|lesser|less|smaller|earlier|earliest|sooner|shorter|first)|(?P<min>higher|greater"
    r"|larger|later|latest|longer|last|more))"
    r"(?:(?= of\b(?! (?:each|every|the month|next)\b))|(?<!the )\b(?! \w))",
    re.IGNORECASE,
)


def bound_words(passage: Passage, figure: Quantity) -> str:
    return passage.text.text[slice(*figure.bound_span)].lower() if figure.bound_span else ""


def is_under_negation(passage: Passage, figure: Quantity) -> bool:
    """As in "must not ask for a deposit exceeding", where the bound is a limit reversed."""
    reading = passage.reading
    start = min(figure.bound_span[0] if figure.bound_span else figure.start, figure.start)
    return is_negated(passage, min(reading.word_at(start), len(reading.words) - 1))


def effective_bound(passage: Passage, figure: Quantity) -> Bound:
    if figure.bound and is_under_negation(passage, figure):
        return OPPOSITE[figure.bound]
    return figure.bound


def limit_named(passage: Passage) -> set[Bound]:
    """Limits that its words or labels speak of, such as "the maximum penalty is"."""
    words = {*passage.words, *(word for label in passage.labels for word in label.words)}
    limits: tuple[tuple[Bound, frozenset[str]], ...] = (("max", _UPPER), ("min", _LOWER))
    return {bound for bound, listed in limits if not listed.isdisjoint(words)}


def choice_in(passage: Passage) -> tuple[Bound, Span] | None:
    """ "The lower of" two amounts is an upper limit, and "the greater of" a lower one."""
    match = (
        _CHOICE.search(passage.text.text)
        if " of" in passage.text.text or "hichever" in passage.text.text
        else None
    )
    if not match:
        return None
    return ("max", match.span("max")) if match["max"] else ("min", match.span("min"))
