"""Reads working that an answer shows, such as "3 × $7.99 = $23.97"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from .._values.quantity import Quantity
from .reading import Reading

Token = Quantity | str

_HINT = re.compile(r"[=≈×÷*+/]|\\frac|\d\S* (?:\w+ )?[-–x] |plus|minus|times|divided|multiplied")
_SYMBOL = re.compile(
    r"(?P<skip>\\(?:text|mathrm|textbf)\{[^{}]{0,60}\}|\\(?:left|right|[,;! \[\]()])|[$£€%]"
    r"|\([A-Za-z\0][A-Za-z\0 ,'&-]{0,60}\)(?<=[a-z\0]\))|/(?=[a-z]))"
    r"|(?P<equals>[=≈]|\\approx|\b(?:equals|is|gives|comes to|which is)\b)"
    r"|(?P<times>[×*·]|\\times|\\cdot|\bx\b|\btimes\b|\bmultiplied by\b)"
    r"|(?P<over>[/÷]|\\div|\bdivided by\b)|(?P<plus>\+|\bplus\b)"
    r"|(?P<minus>(?<![a-z])[-–]|[-–](?![a-z])|\bminus\b|\bless\b(?! than))"
    r"|(?P<frac>\\d?frac\{)|(?P<bar>\} ?\{)|(?P<open>[(\[{])|(?P<close>[)\]}])"
    r"|(?P<word>[^\W\d_]+)|(?P<other>[^\s\0])"
)
_OPERATORS = {"times": "×", "over": "/", "plus": "+", "minus": "-", "open": "(", "close": ")"}
_HEDGES = frozenset({"about", "approximately", "roughly", "around"})
_MOST_TOKENS = 80


@dataclass(slots=True)
class Expression:
    tokens: list[Token]
    result: Quantity | None
    asserted: bool
    """An equals sign ties it to the result. In brackets it may be a range or a score."""

    @property
    def operands(self) -> list[Quantity]:
        return [token for token in self.tokens if isinstance(token, Quantity)]

    def evaluate(self, value_of: Callable[[Quantity], Decimal]) -> Decimal | None:
        """None if it is malformed or divides by zero."""
        stack = [value_of(t) if isinstance(t, Quantity) else t for t in reversed(self.tokens)]
        try:
            value = _sum(stack)
        except (IndexError, ValueError):
            return None
        return value if value.is_finite() and not stack else None


def read_expressions(reading: Reading) -> list[Expression]:
    figures = reading.figures
    if len(figures) < 2 or not _HINT.search(reading.text):
        return []
    found = []
    for run in _runs(list(_tokens(reading, figures))):
        sides = _split(run)
        lone = [side[0] for side in sides if len(side) == 1 and isinstance(side[0], Quantity)]
        for side in sides:
            if (
                len(side) > 4
                and isinstance(side[0], Quantity)
                and side[1] == "("
                and side[-1] == ")"
            ):
                found.append(Expression(side[2:-1], side[0], asserted=False))
            elif len(side) > 2:
                found.append(Expression(side, lone[-1] if lone else None, asserted=True))
    return [
        each for each in found if len(each.operands) > 1 and each.evaluate(_written) is not None
    ]


def _written(figure: Quantity) -> Decimal:
    return figure.written


def _tokens(reading: Reading, figures: list[Quantity]) -> Iterator[Token]:
    """Figures and symbols. "?" is a word and "|" anything else."""
    position, fractions = 0, []
    for figure in [*figures, None]:
        end = figure.start if figure else len(reading.rest)
        for match in _SYMBOL.finditer(reading.rest, position, end):
            kind = match.lastgroup or ""
            if kind == "frac":
                fractions.append(True)
                yield from "(("
            elif kind == "bar":
                yield from ")/("
            elif match.group() in "{}":
                if match.group() == "{":
                    fractions.append(False)
                yield from "(" if kind == "open" else "))" if fractions and fractions.pop() else ")"
            elif kind == "equals":
                yield "="
            elif kind != "skip" and match.group() not in _HEDGES:
                yield _OPERATORS.get(kind, "?" if kind == "word" else "|")
        if figure:
            yield figure
            position = figure.end
            if figure.unit.dimension == "multiple":
                yield "×"


def _runs(tokens: list[Token]) -> Iterator[list[Token]]:
    """Stretches of pure arithmetic. A few words may name each figure."""
    run: list[Token] = []
    words = 0
    for token in [*tokens, "|"]:
        if token == "?" and run and isinstance(run[-1], Quantity) and words < 4:
            words += 1
            continue
        adjacent = isinstance(token, Quantity) and run and isinstance(run[-1], Quantity)
        if token in ("?", "|") or adjacent:
            if 2 < len(run) <= _MOST_TOKENS:
                yield run
            run = [token] if adjacent else []
        else:
            run.append(token)
        words = 0


def _split(run: list[Token]) -> list[list[Token]]:
    sides: list[list[Token]] = [[]]
    for token in run:
        if token == "=":
            sides.append([])
        else:
            sides[-1].append(token)
    for side in sides:
        while side and side[0] == "(" and side.count("(") > side.count(")"):
            del side[0]
        while side and (side[-1] == "(" or (side[-1] == ")" and side.count(")") > side.count("("))):
            del side[-1]
    return sides


def _sum(stack: list[Decimal | str]) -> Decimal:
    value = _product(stack)
    while stack and stack[-1] in ("+", "-"):
        value = value + _product(stack) if stack.pop() == "+" else value - _product(stack)
    return value


def _product(stack: list[Decimal | str]) -> Decimal:
    value = _operand(stack)
    while stack and stack[-1] in ("×", "/"):
        value = value * _operand(stack) if stack.pop() == "×" else value / _operand(stack)
    return value


def _operand(stack: list[Decimal | str]) -> Decimal:
    token = stack.pop()
    if isinstance(token, Decimal):
        return token
    if token == "(":
        value = _sum(stack)
        if stack.pop() == ")":
            return value
    raise ValueError(token)
