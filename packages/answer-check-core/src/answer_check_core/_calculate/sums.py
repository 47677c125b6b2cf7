"""Recomputes the working that an answer shows."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from .._read.expressions import Expression
from .._read.symbols import Token
from .._values.quantity import Agreement, Quantity, closeness

_ValueOf = Callable[[Quantity], Decimal]

_CENT = Decimal("0.01")
_HALF, _ONE_OFF = Decimal("0.5"), Decimal("1.5")
_SCALE_SHIFTS = (0, 3, -3, 6, -6, 9, -9)
_FAR_APART = Decimal("0.34")
"""A gap of this share of two numbers' sum makes one twice the other."""


@dataclass(slots=True)
class Recomputed:
    holds: bool
    value: Decimal
    """In the unit and scale that the stated result is written in."""


def recompute(expression: Expression, stated: Quantity) -> Recomputed | None:
    """None when the working fails in a way that may be a misreading of it."""
    bare = replace(stated, scale=0)
    is_exact = stated.significant_digits > 1 and stated.step < 1
    # A ratio that is one off in its last decimal place was only rounded on the way.
    is_fine = is_exact and stated.significant_digits > 2 and stated.step <= _CENT
    leeway = stated.step * (_ONE_OFF if is_fine and stated.kind != "money" else _HALF)
    misses = []
    for value, slack in _results(expression, stated):
        gap = abs(abs(value) - abs(stated.written))
        # "≈ 82.33" is too exact to be a rough 79.85.
        is_too_far = is_exact and gap > max(abs(value) * _CENT, stated.step)
        is_near = closeness(bare, value) and not is_too_far
        if is_near or gap <= slack + leeway:
            return Recomputed(True, value)
        misses.append((gap / (abs(value) + abs(stated.written)), value))
    unhedged = replace(bare, hedged=False) if is_exact else bare
    for variant, left_to_right in _loose_forms(expression):
        for value, _ in _results(variant, stated, left_to_right=left_to_right):
            if closeness(unhedged, value) is Agreement.YES:
                return Recomputed(True, value)
    if not misses or expression.doubtful or _adds_a_share(expression):
        return None
    distance, value = min(misses)
    if distance > _FAR_APART and not _is_plain(expression, stated):
        return None
    return Recomputed(False, value)


def _results(
    expression: Expression, stated: Quantity, *, left_to_right: bool = False
) -> Iterator[tuple[Decimal, Decimal]]:
    """Writers drop units and scales midway, so each consistent way to read them is tried.

    Each result comes with how far the rounding of its operands could move it.
    """
    ways: list[_ValueOf] = [_as_stated, _in_base_units, _as_written]
    if period := next((each.period for each in expression.operands if each.period), None):
        seconds = period.seconds
        ways.append(lambda each: each.base / seconds if each.kind == "time" else _as_stated(each))
    for value_of in ways:
        value = expression.evaluate(value_of, left_to_right=left_to_right)
        if value is None:
            continue
        slack = _rounding_slack(expression, value_of, value)
        if value_of is _in_base_units:
            value, slack = value / stated.unit.size, slack / stated.unit.size
        for shift in _shifts(expression, stated, value_of):
            yield value.scaleb(shift), slack.scaleb(shift)


def _shifts(expression: Expression, stated: Quantity, value_of: _ValueOf) -> tuple[int, ...]:
    """The powers of ten that may lie between a result and the digits stated for it."""
    scales = {operand.scale for operand in expression.operands} - {0}
    if stated.kind in ("percent", "points"):
        return (0, 2, 4) if stated.unit.size < 1 else (0, 2)
    if not (scales and stated.scale):
        return _SCALE_SHIFTS if scales or stated.scale else (0,)
    if value_of is _as_written:
        return (0,) if scales == {stated.scale} else ()
    return (-stated.scale,)


def _loose_forms(expression: Expression) -> Iterator[tuple[Expression, bool]]:
    """With brackets left out, as in "5 + 7 / 2", or marking a negative, as in "(5) + 7"."""
    yield expression, True
    tokens = expression.tokens
    signed: list[Token] = [
        replace(token, written=-abs(token.written))
        if isinstance(token, Quantity) and tokens[max(0, place - 1) : place + 2 : 2] == ["(", ")"]
        else token
        for place, token in enumerate(tokens)
    ]
    if signed != tokens:
        yield replace(expression, tokens=signed), False


def _adds_a_share(expression: Expression) -> bool:
    """ "$100 + 20%" is $120."""
    kinds = {operand.kind for operand in expression.operands}
    scales_it = "×" in expression.tokens or "/" in expression.tokens
    return "percent" in kinds and len(kinds) > 1 and not scales_it


def _is_plain(expression: Expression, stated: Quantity) -> bool:
    """No unit or thing counted could account for a result far from the one stated."""
    figures = [*expression.operands, stated]
    kinds = {figure.kind for figure in figures} - {""}
    counts_things = any(figure.noun or figure.period for figure in expression.operands)
    return expression.asserted and kinds <= {"money", "percent"} and not counts_things


def _in_base_units(figure: Quantity) -> Decimal:
    return figure.amount / 100 if figure.kind == "percent" else figure.base


def _as_stated(figure: Quantity) -> Decimal:
    return figure.amount / 100 if figure.kind == "percent" else figure.amount


def _as_written(figure: Quantity) -> Decimal:
    return figure.written


def _rounding_slack(expression: Expression, value_of: _ValueOf, value: Decimal) -> Decimal:
    slack = Decimal(0)
    for operand in expression.operands[:12]:
        in_cents = operand.kind == "money" and operand.step == _CENT and not operand.scale
        if (operand.step == 1 or in_cents) and not operand.hedged:
            continue
        nudged = replace(operand, written=operand.written + operand.step / 2)
        tokens = [nudged if token is operand else token for token in expression.tokens]
        slack += abs((replace(expression, tokens=tokens).evaluate(value_of) or value) - value)
    return min(slack, abs(value) / 50)
