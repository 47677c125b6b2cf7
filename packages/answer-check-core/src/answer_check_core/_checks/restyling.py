"""Writes a source's value the way the answer wrote its own, so that it drops in."""

from .._data import settings
from .._passages.mentions import Mention
from .._read.reading import Value
from .._values.moments import Clock, Date
from .._values.quantity import Quantity
from .._values.units import COUNT
from .figure_style import SCALE_WORDS, FigureStyle
from .moment_style import restyled_clock, restyled_date

_PAIRS = [pair.replace("_", " ").split(":") for pair in settings("words")["reversals"].split()]
_REVERSALS = {b: a for a, b in reversed(_PAIRS)} | dict(_PAIRS)


def reversed_word(word: str) -> str | None:
    opposite = _REVERSALS.get(word.lower())
    return in_case_of(word, opposite) if opposite else None


def in_case_of(model: str, text: str) -> str:
    return text[:1].upper() + text[1:] if model[:1].isupper() else text


def stated(claim: Mention, fact: Mention) -> str:
    if claim.figure and fact.figure:
        return FigureStyle(claim.figure, claim.passage.text.text).stated(fact.figure)
    assert fact.value is not None
    return calculated(claim, fact.value)


def calculated(claim: Mention, value: Value) -> str:
    """A figure is rounded as the claim was."""
    if claim.figure and isinstance(value, Quantity):
        return FigureStyle(claim.figure, claim.passage.text.text).calculated(value)
    if isinstance(claim.value, Date) and isinstance(value, Date):
        return restyled_date(claim.value, claim.written, value)
    assert isinstance(value, Clock)
    return restyled_clock(claim.written, value)


def described(fact: Mention) -> str:
    """The fact as a reader of the source would put it."""
    value = fact.figure
    if not value:
        return fact.written
    words = [fact.written]
    if value.table_scale and not value.scale:
        words.append(SCALE_WORDS.get(value.table_scale, f"× 10^{value.table_scale}"))
    if value.unit is not COUNT and not fact.written.strip("0123456789,.-"):
        words.append(value.unit.name)
    return " ".join(words) + (f" per {value.period.name}" if value.period else "")
