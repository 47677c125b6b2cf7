"""Recomputes the working that an answer shows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal

from .._readers.expressions import Expression
from .._values.quantity import Agreement, Quantity, closeness

_CENT = Decimal("0.01")
_SHIFTS = (0, 2, -2, 3, -3, 6, -6, 9, -9)


@dataclass(slots=True)
class Recomputed:
    holds: bool
    value: Decimal
    """In the unit and scale that the stated result is written in."""


def _in_base_units(figure: Quantity) -> Decimal:
    return figure.amount / 100 if figure.kind == "percent" else figure.base


def _as_stated(figure: Quantity) -> Decimal:
    return figure.amount / 100 if figure.kind == "percent" else figure.amount


def _as_written(figure: Quantity) -> Decimal:
    return figure.written


def recompute(expression: Expression, stated: Quantity) -> Recomputed | None:
    """Writers drop units and scales midway, so each consistent way to read them is tried."""
    kinds = {operand.kind for operand in expression.operands}
    adds_share = "percent" in kinds and len(kinds) > 1 and "×" not in expression.tokens
    bare = replace(stated, scale=0)
    candidates = []
    for value_of in (_as_stated, _in_base_units, _as_written):
        if (value := expression.evaluate(value_of)) is None:
            return None
        slack = _rounding_slack(expression, value_of, value)
        if value_of is _in_base_units:
            value, slack = value / stated.unit.size, slack / stated.unit.size
        scaled = stated.scale or any(operand.scale for operand in expression.operands)
        for shift in (
            _SHIFTS if scaled else _SHIFTS[:2] if stated.kind in ("percent", "points") else (0,)
        ):
            shifted = value.scaleb(shift)
            gap = abs(abs(shifted) - abs(stated.written))
            if (
                closeness(bare, shifted) is not Agreement.NO
                or gap <= slack.scaleb(shift) + stated.step / 2
            ):
                return Recomputed(True, shifted)
            candidates.append((gap / (abs(shifted) + abs(stated.written)), shifted))
    if adds_share and "/" not in expression.tokens:
        return None
    return Recomputed(False, min(candidates)[1])


def _rounding_slack(
    expression: Expression, value_of: Callable[[Quantity], Decimal], value: Decimal
) -> Decimal:
    """How far the result can move because its operands were rounded."""
    slack = Decimal(0)
    for operand in expression.operands:
        is_exact = operand.step == 1 or (operand.kind == "money" and operand.step == _CENT)
        if is_exact and not operand.hedged and not (operand.scale and operand.step < 1):
            continue
        nudged = replace(operand, written=operand.written + operand.step / 2)
        moved = replace(
            expression, tokens=[nudged if t is operand else t for t in expression.tokens]
        )
        slack += abs((moved.evaluate(value_of) or value) - value)
    return min(slack, abs(value) / 50)
