"""Reads and recomputes the working that an answer shows, such as "3 × $7.99 = $23.97"."""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from .._document.lazy import regex
from .._read.reading import Reading
from .._values.quantity import Quantity, closeness

_HINT = regex(r"[=≈×÷*+/]|[-–x] [\d$£€(]|plus|minus|times|divided|multiplied| less ")
# A sentence is outlined with a mark for each of these. "~" is an equals sign that may be none.
_MARKS = {
    "": r"[$£€%&|~]|/(?=[a-z])|(?i:\([a-z\0][a-z\0 ,.'&/-]{0,60}+\)|(?<=[a-z])[-'](?=[a-z]))",
    "=": r"[=≈]|\bequals\b",
    "~": r"(?:, )?\b(?:which is|is|gives|comes to)\b",
    "*": r"[×*·]|(?<![A-Za-z])[xX](?![A-Za-z])|\btimes\b|\bmultiplied by\b",
    "/": r"[/÷]|\bdivided by\b",
    "+": r"\+|\bplus\b",
    "-": r"[-–]|\bminus\b|\bless\b(?! than)",
    "**": r"\^",
    "(": r"[(\[{]",
    ")": r"[)\]}]",
    "?": r"[√²³∑]|\\[a-z]+|\b(?:sqrt|log|ln|exp|mod|max|min|abs|round(?:ed)?|average of|mean of)\b",
    "w": r"[^\W\d_]+",
    ";": r"[^\s\0]",
}
_SYMBOL, _MARK_OF = regex("|".join(f"({each})" for each in _MARKS.values())), ["", *_MARKS]
_ASIDE = regex(r"(?<=\d)\((?=n\d+w*[-+*/][^()=;]*\))")
_BREAK = regex(r";|w{9,}|(?<=[\d)])w*(?=n|\(n\d+\))")
_LONE = regex(r"\(*n(\d+)\)*")
_OPERATORS: dict[type, Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: lambda base, power: base**power if abs(power) <= 1000 else Decimal("NaN"),
}
_LONGEST = 200
_MOST_DIGITS = 40
_FAR_APART = Decimal("0.34")
"""A gap of this share of two numbers' sum makes one twice the other."""


class Sum(NamedTuple):
    formula: str
    """With n0, n1 and so on for the figures of its sentence."""
    operands: list[Quantity]
    result: Quantity | None
    is_doubtful: bool
    """It may have been misread, so it can confirm its result but never refute it."""


def read_sums(reading: Reading) -> Iterator[Sum]:
    figures = reading.figures
    if not figures or not _HINT.search(reading.text):
        return
    outline, position = _ASIDE.sub("~(", _outline(reading)), 0
    for stretch in _BREAK.split(outline):
        position = outline.find(stretch, position)
        runs_on = outline[:position].rstrip("w")[-1:].isdigit()
        sides = re.split("([=~])", stretch.replace("w", "")) if len(stretch) < _LONGEST else []
        lone = {i: figures[int(m[1])] for i, s in enumerate(sides) if (m := _LONE.fullmatch(s))}
        for i, side in enumerate(sides):
            if i in lone or "n" not in side or "?" in side or not re.search("[-+*/]", side):
                continue
            side = side.lstrip("(") if side.count("(") > side.count(")") else side
            side = side.rstrip(")") if side.count("(") < side.count(")") else side
            operands = [figures[int(number)] for number in re.findall(r"\d+", side)]
            places = [j for j in lone if j > i] or [j for j in lone if j == i - 2]
            for j in places:
                is_unsure = sides[(i + j) // 2] == "~" and "-" in side
                is_a_name = j < i and lone[j].is_small_count
                is_doubtful = abs(i - j) > 2 or is_unsure or is_a_name or (runs_on and not i)
                yield Sum(side, operands, lone[j], is_doubtful)
            if not places:
                yield Sum(side, operands, None, True)


def _outline(reading: Reading) -> str:
    marks, start = [], 0
    for number, figure in enumerate([*reading.figures, None]):
        found = _SYMBOL.finditer(reading.rest, start, figure.start if figure else len(reading.rest))
        marks += [_MARK_OF[each.lastindex or 0] for each in found]
        if figure:
            start = figure.end
            is_a_share = figure.kind == "percent" and reading.rest.startswith(" of \0", start)
            is_a_factor = figure.kind == "multiple" and reading.rest.startswith(" \0", start)
            marks += [f"n{number}", "*" * (is_a_share or is_a_factor)]
    return "".join(marks)


def recompute(working: Sum, stated: Quantity) -> tuple[Decimal, bool] | None:
    """The result as `stated` is written, and whether it agrees. None if it may be misread."""
    operands = working.operands
    results = sorted(_results(working, stated), key=lambda each: _gap(each, stated))
    if not results or len(operands) < 2:
        return None
    # Operands that were rounded move the result a little.
    is_rounded = any(f.hedged or (f.step < 1 and (f.scale or f.kind != "money")) for f in operands)
    # A ratio that is one off in its last decimal place was only rounded on the way.
    is_fine = stated.step * 100 <= 1 and stated.significant_digits > 2 and stated.kind != "money"
    leeway = stated.step * (Decimal("0.5001") + is_fine) + abs(results[0]) / 100 * is_rounded
    is_near = stated.step >= 1 and closeness(stated, results[0].scaleb(stated.scale))
    if is_near or abs(abs(results[0]) - abs(stated.written)) <= leeway:
        return results[0], True
    kinds = {each.kind for each in operands}
    adds_a_share = "percent" in kinds and len(kinds) > 1 and not re.search("[*/]", working.formula)
    is_described = any(each.noun or each.period for each in operands)
    is_plain = kinds | {stated.kind} <= {"", "money", "percent"} and not is_described
    is_far = _gap(results[0], stated) > _FAR_APART and not (is_plain and stated.kind)
    return None if working.is_doubtful or adds_a_share or is_far else (results[0], False)


def _gap(result: Decimal, stated: Quantity) -> Decimal:
    return abs(abs(result) - abs(stated.written)) / (abs(result) + abs(stated.written) or 1)


def _results(working: Sum, stated: Quantity) -> Iterator[Decimal]:
    """Writers drop units, scales and brackets midway, so each consistent reading is tried."""
    operands, scales = working.operands, {each.scale for each in working.operands} - {0}
    shifts: Sequence[int] = (0, 3, -3, 6, -6, 9, -9) if scales or stated.scale else (0,)
    if stated.kind in ("percent", "points"):
        shifts = (0, 2, 4) if stated.unit.size < 1 else (0, 2)
    elif scales and stated.scale:
        shifts = (-stated.scale,)
    shares = [(each, 100 if each.kind == "percent" else 1) for each in operands]
    as_written = Decimal(1).scaleb(-stated.scale * (scales == {stated.scale}))
    ways = [
        ([each.amount / share for each, share in shares], Decimal(1)),
        ([each.base / share for each, share in shares], stated.unit.size),
        ([each.written for each in operands], as_written),
    ]
    formulas = {working.formula, re.sub(r"^([^()*/]+)/", r"(\1)/", working.formula)}
    for formula, (amounts, size) in product(sorted(formulas), ways):
        try:
            value = _evaluated(ast.parse(formula, mode="eval").body, iter(amounts)) / size
        except (SyntaxError, KeyError):
            continue
        if value.is_finite() and abs(value.adjusted()) < _MOST_DIGITS:
            yield from (value.scaleb(shift) for shift in shifts)


def _evaluated(node: ast.expr, amounts: Iterator[Decimal]) -> Decimal:
    if isinstance(node, ast.BinOp):
        left, right = _evaluated(node.left, amounts), _evaluated(node.right, amounts)
        return _OPERATORS[type(node.op)](left, right)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return -_evaluated(node.operand, amounts)
    return next(amounts) if isinstance(node, ast.Name) else Decimal("NaN")
