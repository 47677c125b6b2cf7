"""Evaluates numbers joined by operators and brackets."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal

OPERATORS = ("+", "-", "×", "/", "^")
_USUAL_RANKS = {"+": 1, "-": 1, "×": 2, "/": 2, "^": 3}
_EQUAL_RANKS = dict.fromkeys(OPERATORS, 1)
_LARGEST_POWER = 1000
_MOST_DIGITS = 40


def evaluate(terms: Sequence[Decimal | str], *, left_to_right: bool = False) -> Decimal | None:
    """None if the terms are malformed, divide by zero or give a number too long to write."""
    stack = list(reversed(terms))
    try:
        value = _joined(stack, _EQUAL_RANKS if left_to_right else _USUAL_RANKS, 1)
    except (ArithmeticError, IndexError, ValueError):
        return None
    is_writable = value.is_finite() and (not value or abs(value.adjusted()) < _MOST_DIGITS)
    return value if is_writable and not stack else None


def _joined(stack: list[Decimal | str], ranks: dict[str, int], lowest: int) -> Decimal:
    value = _operand(stack, ranks)
    while stack and isinstance(sign := stack[-1], str) and ranks.get(sign, 0) >= lowest:
        stack.pop()
        value = _apply(sign, value, _joined(stack, ranks, ranks[sign] + 1))
    return value


def _operand(stack: list[Decimal | str], ranks: dict[str, int]) -> Decimal:
    term = stack.pop()
    if isinstance(term, Decimal):
        return term
    if term == "-" and stack[-1] == "(":
        return -_operand(stack, ranks)
    if term == "(":
        value = _joined(stack, ranks, 1)
        if stack.pop() == ")":
            return value
    raise ValueError(term)


def _apply(sign: str, left: Decimal, right: Decimal) -> Decimal:
    if sign == "+":
        return left + right
    if sign == "-":
        return left - right
    if sign == "×":
        return left * right
    if sign == "/" and right:
        return left / right
    if sign == "^" and abs(right) <= _LARGEST_POWER:
        return left**right
    raise ValueError(sign)
