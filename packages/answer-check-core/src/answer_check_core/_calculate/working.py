"""Evaluates a proof's working, such as "($1,900 * 2) + 15%", with every operand traced."""

import ast
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce
from math import fsum
from typing import NamedTuple

from .._align.claims import agreement_of
from .._align.index import SourceIndex
from .._align.statements import read_passages
from .._align.tables import Tables
from .._document.lazy import regex
from .._document.words import words_of
from .._passages.mentions import Mention
from .._values.moments import Clock, Date
from .._values.units import DAYS, UNITS, Unit
from .calendar import day_after
from .terms import ANY, COUNT, MEASURE, MONEY, PERCENT, amount_of, kind_of, result_kind

_LARGEST = 1e18
_TOKEN = regex(
    r"(?<![\w.])(?P<function>count|sum|min|max|mean|average|avg)\s*\("
    r"|(?P<kept>\d{4}-\d\d-\d\d|\b\d\d?/\d\d?/\d{4}|(?<=\d),(?=\d{3}\b)"
    r"|(?<=\d),(?= [12]\d{3}\b(?![.,]\d))"
    r"|(?<=\w)-(?=[A-Za-z])|/(?=[A-Za-z]))|(?P<sign>[-+−*×/÷^(),]|(?<=[\d\s])x(?=[\s\d$£€(]))",
    re.IGNORECASE,
)
_CONDITION = regex(r"\b(?:where|with|if)\b|[=<>]")
_SIGNS = {"−": "-", "×": "*", "x": "*", "X": "*", "÷": "/", "^": "**"}
_OPERATORS = {"Add": "+", "Sub": "-", "Mult": "*", "Div": "/", "Pow": "^"}
_CONSTANTS = frozenset({1, 2, 4, 7, 12, 24, 30, 52, 60, 100, 360, 365, 1000, 1024, 3600})
_FUNCTIONS: dict[str, Callable[[list[float]], float]] = {"sum": fsum, "min": min, "max": max}
_FUNCTIONS["count"] = len
_FUNCTIONS |= dict.fromkeys(("mean", "average", "avg"), lambda each: fsum(each) / len(each))


class MalformedError(Exception):
    """It is not arithmetic."""


class UnsoundError(Exception):
    """It is arithmetic, and proves nothing."""


class Amount(NamedTuple):
    value: float
    """A percentage is held as its fraction."""
    kinds: frozenset[str]
    """A bare number may be of any kind that the sources give it."""
    unit: Unit | None = None
    terms: int = 1
    """How many figures were added to make it, which an average may divide by."""


Result = Amount | Date | Clock


class Working:
    def __init__(self, text: str, known: Sequence[Mention], index: SourceIndex) -> None:
        """`known` holds the values of the question, and those of the answer that are settled."""
        self.known, self.index = known, index
        self.is_sourced, self.faults = False, list[str]()
        sides = map(_as_formula, re.split(r"(?<![<>])[=≈](?![^(]*\))", text))
        self.formula, self.operands = max(sides, key=lambda side: len(side[0]))

    def result(self) -> Result:
        """A fault in the form is raised before one in the substance."""
        try:
            value = self._evaluated(ast.parse(self.formula, mode="eval").body)
        except (SyntaxError, RecursionError, MemoryError) as error:
            raise MalformedError("an operator, a value or a bracket is missing") from error
        except (ArithmeticError, ValueError) as error:
            raise MalformedError("it divides by zero or gives too large a result") from error
        if isinstance(value, Amount) and not abs(value.value) < _LARGEST:
            raise MalformedError("its result is too large")
        if self.faults or not self.is_sourced:
            raise UnsoundError([*self.faults, "it uses nothing from the sources"][0])
        return value

    def _evaluated(self, node: ast.expr) -> Result:
        match node:
            case ast.Name(name) if name in self.operands:
                return self._traced(self.operands[name])
            case ast.UnaryOp(ast.USub(), inner) if isinstance(at := self._evaluated(inner), Amount):
                return at._replace(value=-at.value)
            case ast.BinOp(left, operator, right):
                value, sign = self._evaluated(left), _OPERATORS[type(operator).__name__]
                terms = getattr(value, "terms", 0)
                if sign == "/" and self._written(right) == str(terms):
                    return self._apply(sign, value, Amount(terms, frozenset({COUNT})))
                return self._apply(sign, value, self._evaluated(right))
            case ast.Call(ast.Name(function), parts, []) if parts and function in _FUNCTIONS:
                named = list(map(self._written, parts))
                if named[0][:1].isalpha():
                    return self._of_rows(function, named)
                return self._of_values(function, list(map(self._evaluated, parts)))
        raise SyntaxError

    def _written(self, node: ast.expr) -> str:
        return self.operands.get(getattr(node, "id", ""), "")

    def _of_values(self, function: str, values: list[Result]) -> Amount:
        amounts = [each for each in values if isinstance(each, Amount)]
        if function == "count":
            return Amount(len(values), frozenset({COUNT}))
        if len(amounts) < len(values):
            raise MalformedError(f"{function} takes figures")
        total = reduce(partial(self._added, sign=1), amounts)
        alike = [_in_unit(each, total.unit) for each in amounts]
        return total._replace(value=_FUNCTIONS[function](alike))

    def _of_rows(self, function: str, named: list[str]) -> Amount:
        """As in "sum(amount where status is refunded)", or "count(Ana, Ben, Cy)"."""
        index, self.is_sourced = self.index, True
        if function == "count" and len(named) > 1:
            absent = [each for each in named if not index.has_phrase(words_of(each))]
            self.faults += [f"{each} is in no source" for each in absent]
            return Amount(len(set(named)), frozenset({COUNT}))
        passage = read_passages(named[0].replace("_", " "))[0]
        pointer = {term: 1.0 for _, term, _ in passage.attachment.placed}
        limits = [each for each in passage.reading.figures if each.bound]
        for table in self.index.view(Tables).near(
            index.search(pointer, 20) or index.passages[:200], 1
        ):
            chosen = max(table.selections(pointer, limits), key=lambda s: s.weight, default=None)
            column = max(table.columns, key=lambda c: c.named_by(pointer) * bool(c.figures))
            # A condition that picks no rows must not be taken for one that picks them all.
            if not chosen or (_CONDITION.search(named[0]) and not chosen.described):
                break
            if function == "count":
                return Amount(len(chosen.rows), frozenset({COUNT}))
            cells = [column.figures[row] for row in sorted(chosen.rows) if row in column.figures]
            if cells and column.named_by(pointer):
                amounts = [_amount(each, [each]) for each in cells]
                return amounts[0]._replace(value=_FUNCTIONS[function]([a.value for a in amounts]))
        self.faults.append(f'no table has the rows and column that "{named[0]}" names')
        return Amount(1, frozenset({ANY}))

    def _facts_of(self, mention: Mention) -> list[Mention]:
        assert mention.value
        others = [*self.known, *self.index.values.like(mention.value)]
        # A table's figure may be given as it is written there, without its scale.
        equal = [m for m in others if agreement_of(mention, m) > (m.key != mention.key)]
        if not (ours := mention.figure):
            return equal
        figures = [(each, each.figure) for each in equal if each.figure]
        if ours.kind:
            return [each for each, f in figures if f.kind == ours.kind or kind_of(each, f) == ANY]
        # 0.15 is 15%, but 15 is not 15.4.
        exact = abs(ours.amount)
        return [m for m, f in figures if f.kind == PERCENT or exact in (abs(f.written), f.amount)]

    def _traced(self, token: str) -> Result:
        mention = _value_in(token)
        if not mention or not mention.value:
            raise MalformedError(f'"{token[:40]}" is not one figure, date or time')
        # Four bare digits are read as a year, which they are only if something known says so.
        as_figure = _value_in(f"{int(token):,}") if token.isdecimal() and len(token) == 4 else None
        if as_figure and (self._facts_of(as_figure) or not self._facts_of(mention)):
            mention = as_figure
        facts, value = self._facts_of(mention), mention.value
        self.is_sourced |= bool(facts)
        figure = mention.figure
        plain_kinds = ("", "time", PERCENT) if figure and figure.amount == 100 else ("", "time")
        is_constant = figure and figure.amount in _CONSTANTS and figure.kind in plain_kinds
        if not facts and not is_constant:
            self.faults.append(f"{token} is in no source, and is not settled")
        if isinstance(value, Date) and not value.year:
            return replace(value, year=max((getattr(f.value, "year", 0) for f in facts), default=0))
        if isinstance(value, Date | Clock):
            return value
        amount = _amount(mention, facts)
        counts = {COUNT} if is_constant and figure and not figure.kind else set()
        return amount._replace(kinds=amount.kinds | counts)

    def _apply(self, sign: str, left: Result, right: Result) -> Result:
        if not isinstance(left, Amount) or not isinstance(right, Amount):
            return _of_moments(sign, left, right)
        if sign in "+-":
            return self._added(left, right, 1 if sign == "+" else -1)
        if sign == "^":
            if abs(right.value) > 1000 or left.value < 0:
                raise MalformedError("its result is too large")
            return Amount(left.value**right.value, frozenset({ANY}))
        family = "product" if sign == "*" else "quotient"
        kinds = {
            a if b == PERCENT else b if a == PERCENT and sign == "*" else result_kind(family, a, b)
            for a in left.kinds
            for b in right.kinds
        }
        other = _in_unit(right, left.unit) if sign == "/" else right.value
        value = left.value * other if sign == "*" else left.value / other
        unit = None if left.unit and right.unit else left.unit or right.unit
        return self._checked(value, kinds, unit)

    def _added(self, left: Amount, right: Amount, sign: int) -> Amount:
        if right.kinds == {PERCENT} and PERCENT not in left.kinds and left.value != 1:
            return left._replace(value=left.value * (1 + sign * right.value))
        is_like = left.unit and right.unit and left.unit.dimension == right.unit.dimension
        kinds = {result_kind("like", a, b) for a in left.kinds for b in right.kinds}
        # A span may count both its ends, and a share is taken from 1.
        is_by_one = 1 in (left.value, right.value) and MONEY not in left.kinds | right.kinds
        if (is_like or is_by_one) and kinds == {None}:
            kinds = {MEASURE}
        value = left.value + sign * _in_unit(right, left.unit)
        total = self._checked(value, kinds, left.unit or right.unit)
        return total._replace(terms=left.terms + right.terms)

    def _checked(self, value: float, kinds: set[str | None], unit: Unit | None) -> Amount:
        possible = frozenset(kind for kind in kinds if kind is not None)
        if not possible:
            self.faults.append("its units do not agree")
        return Amount(value, possible or frozenset({ANY}), unit)


def _as_formula(text: str) -> tuple[str, dict[str, str]]:
    """In Python's notation, with a name of our own for each stretch of the writer's text."""
    marks = [each for each in _TOKEN.finditer(text) if not each["kept"]]
    parts, operands, position = [], dict[str, str](), 0
    for mark in [*marks, None]:
        if written := text[position : mark.start() if mark else None].strip():
            parts.append(f"n{len(operands)}")
            operands[parts[-1]] = written
        if mark:
            parts.append(_SIGNS.get(mark[0], mark["sign"] or f"{mark['function'].casefold()}("))
            position = mark.end()
    return " ".join(parts), operands


def _value_in(token: str) -> Mention | None:
    found = [each for passage in read_passages(f"at {token}") for each in passage.values]
    return found[0] if len(found) == 1 else None


def _amount(mention: Mention, facts: Sequence[Mention]) -> Amount:
    figure = mention.figure
    assert figure
    own = kind_of(mention, figure)
    kinds = {own} if figure.kind else {kind_of(each, each.figure) for each in facts if each.figure}
    if not figure.kind and PERCENT in kinds and abs(figure.written) > 1:
        kinds = kinds - {PERCENT} | {ANY}
    value = amount_of(figure) * (-1 if figure.written < 0 else 1) / (100 if own == PERCENT else 1)
    unit = figure.unit if own not in (MONEY, PERCENT, COUNT, ANY) else None
    return Amount(value, frozenset(kinds or {COUNT}), unit)


def _in_unit(amount: Amount, unit: Unit | None) -> float:
    if not unit or not amount.unit or unit.dimension != amount.unit.dimension:
        return amount.value
    return amount.value * float(amount.unit.size / unit.size)


def _of_moments(sign: str, left: Result, right: Result) -> Result:
    if sign == "-" and isinstance(left, Clock) and isinstance(right, Clock):
        hours = (left.minutes - right.minutes) % 1440 / 60
        return Amount(hours, frozenset({MEASURE}), UNITS["hour"])
    if sign == "-" and isinstance(left, Date) and isinstance(right, Date):
        if left.is_year or right.is_year:
            return Amount(left.year - right.year, frozenset({MEASURE}), UNITS["year"])
        year = left.year or right.year or 2000
        last, first = left.calendar_day(year), right.calendar_day(year)
        if first and last:
            return Amount((last - first).days, frozenset({MEASURE}), DAYS)
    if sign in "+-" and isinstance(right, Amount) and not isinstance(left, Amount):
        count = right.value * (1 if sign == "+" else -1)
        if isinstance(left, Clock):
            minutes = _in_unit(right._replace(value=count), UNITS["minute"])
            return replace(left, minutes=round(left.minutes + minutes) % 1440)
        unit = right.unit or (UNITS["year"] if left.is_year else DAYS)
        if day := day_after(left, count, unit):
            return Date(0, 0, day.year * bool(left.year), day.month, day.day)
    raise MalformedError("a date or time can only be moved by a period, or taken from another")
