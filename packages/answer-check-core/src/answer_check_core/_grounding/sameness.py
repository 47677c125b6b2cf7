"""Whether a token of the answer says what a token of an expected fact says."""

from __future__ import annotations

from .._read.reading import Value
from .._values.moments import Clock, Date, clock_agreement, date_agreement
from .._values.quantity import Agreement, Quantity
from .._values.units import COUNT, DEGREES, PERIOD_ADVERBS
from .tokens import Statement, Token


def places_of(wanted: Token, fact: Statement, answer: Statement) -> list[int]:
    """The positions of the answer's tokens that say the same as `wanted`."""
    if wanted.value is None:
        return answer.places.get(wanted.root, [])
    return [
        place
        for place in answer.places.get("", [])
        if _same_value(wanted.value, fact, answer.tokens[place].value, answer)
    ]


def _same_value(wanted: Value, fact: Statement, found: Value | None, answer: Statement) -> bool:
    if isinstance(wanted, Quantity) and isinstance(found, Quantity):
        return (
            _same_size(wanted, found)
            and (wanted.ordinal == found.ordinal or not wanted.noun)
            and _same_period(wanted, found, answer)
            and _same_bound(wanted, fact, found, answer)
        )
    return _same_moment(wanted, found)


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


def _same_moment(wanted: Value, found: Value | None) -> bool:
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
