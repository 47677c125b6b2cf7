"""Whether a token of the answer says what a token of an expected fact says."""

from __future__ import annotations

import re
from functools import lru_cache

from .._data import ordinary_words
from .._readers.reading import Value
from .._text.words import terms_of
from .._values.moments import Clock, Date, clock_agreement, date_agreement
from .._values.quantity import Agreement, Quantity
from .._values.units import COUNT, DEGREES, PERIOD_ADVERBS
from .tokens import Statement, Token

_INFLECTION = re.compile(r"(?<=\w\w)(?:ies|ied|ing|e?d|e?s|e|y)$")
_DOUBLED_END = re.compile(r"(\w)\1$")


def same_token(wanted: Token, fact: Statement, found: Token, answer: Statement) -> bool:
    if wanted.value is None or found.value is None:
        return wanted.value is found.value and _root(wanted.word) == _root(found.word)
    if isinstance(wanted.value, Quantity) and isinstance(found.value, Quantity):
        return (
            _same_size(wanted.value, found.value)
            and _same_period(wanted.value, found.value, answer)
            and _same_bound(wanted.value, fact, found.value, answer)
        )
    return _same_moment(wanted.value, found.value)


@lru_cache(maxsize=4096)
def _root(word: str) -> tuple[str, str]:
    """Joins "fee" with "fees". A stem alone would also join "organ" with "organisation"."""
    if word not in ordinary_words():
        return word, ""
    bare = _INFLECTION.sub("", word).rstrip("e")
    return _DOUBLED_END.sub(r"\1", bare), terms_of([word])[0] or word


def _same_size(wanted: Quantity, found: Quantity) -> bool:
    if wanted.unit is COUNT or (DEGREES in (wanted.unit, found.unit) and wanted.kind == found.kind):
        return wanted.amount == found.amount
    return (
        wanted.kind == found.kind
        and wanted.unit.same_currency(found.unit)
        and wanted.base == found.base
    )


def _same_period(wanted: Quantity, found: Quantity, answer: Statement) -> bool:
    if wanted.period is None or found.period is not None:
        return wanted.period in (None, found.period)
    return any(PERIOD_ADVERBS.get(token.word) == wanted.period for token in answer.tokens)


def _same_bound(wanted: Quantity, fact: Statement, found: Quantity, answer: Statement) -> bool:
    if not wanted.bound_span or found.bound:
        return wanted.bound in ("", found.bound)
    # "You have 30 days" says "within 30 days", but "$500" does not say "up to $500".
    is_window = fact.text[slice(*wanted.bound_span)].lower().startswith("within")
    return is_window and not answer.text[: found.start].lower().endswith(("after ", "beyond "))


def _same_moment(wanted: Value, found: Value) -> bool:
    if isinstance(wanted, Clock) and isinstance(found, Clock):
        return clock_agreement(wanted, found) is Agreement.YES
    if isinstance(wanted, Date) and isinstance(found, Date):
        return date_agreement(wanted, found) is Agreement.YES and wanted.year in (0, found.year)
    # Alone, "2000" reads as a year.
    if isinstance(wanted, Date) and isinstance(found, Quantity):
        return wanted.is_year and wanted.year == found.amount
    if isinstance(wanted, Quantity) and isinstance(found, Date):
        return found.is_year and wanted.unit is COUNT and wanted.amount == found.year
    return False
