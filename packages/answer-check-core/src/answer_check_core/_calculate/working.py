"""Evaluates a proof's working, such as "($1,900 * 2) + 15%", with every operand traced."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import fsum, isfinite

from .._align.claims import agreement_of
from .._align.library import Library
from .._align.mentions import Mention, value_mentions
from .._align.statements import read_pieces
from .._document.words import term_set, words_of
from .._values.moments import Clock, Date
from .._values.quantity import Agreement
from .._values.units import DAYS, UNITS, Unit
from .calendar import day_after
from .terms import ANY, COUNT, MEASURE, MONEY, PERCENT, amount_of, kind_of, result_kind

_DEEPEST = 8
_LARGEST = 1e18
_TOKEN = re.compile(
    r"(?<![\w.])(?P<function>count|sum|min|max|mean|average|avg)\s*\("
    r"|(?P<kept>\d{4}-\d\d-\d\d|\b\d\d?/\d\d?/\d{4}|(?<=\d),(?=\d{3}\b)"
    r"|(?<=\d),(?= [12]\d{3}\b(?![.,]\d))"
    r"|(?<=\w)-(?=[A-Za-z])|/(?=[A-Za-z]))|(?P<sign>[-+−*×/÷^(),]|(?<=[\d\s])x(?=[\s\d$£€(]))",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\b(?:where|with|if)\b|[=<>]")
_SIGNS = {"−": "-", "×": "*", "x": "*", "X": "*", "÷": "/"}
_RANKS = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3}
_CONSTANTS = frozenset({1, 2, 4, 7, 12, 24, 30, 52, 60, 100, 360, 365, 1000, 1024, 3600})
_FUNCTIONS: dict[str, Callable[[list[float]], float]] = {"sum": fsum, "min": min, "max": max}
_FUNCTIONS |= dict.fromkeys(("mean", "average", "avg"), lambda each: fsum(each) / len(each))


class MalformedError(Exception):
    """It is not arithmetic."""


class UnsoundError(Exception):
    """It is arithmetic, and proves nothing."""


@dataclass(frozen=True, slots=True)
class Amount:
    value: float
    """A percentage is held as its fraction."""
    kinds: frozenset[str]
    """A bare number may be of any kind that the sources give it."""
    unit: Unit | None = None
    terms: int = 1
    """How many figures were added to make it, which an average may divide by."""


Result = Amount | Date | Clock


class Working:
    def __init__(self, text: str, known: Sequence[Mention], library: Library) -> None:
        """`known` holds the values of the question, and those of the answer that are settled."""
        self.known, self.library = known, library
        self.used: list[Mention] = []
        sides = re.split(r"(?<![<>])[=≈](?![^(]*\))", text)
        self.tokens = _tokens(max(sides, key=lambda side: len(_tokens(side))))[::-1]
        self.faults: list[str] = []

    def result(self) -> Result:
        """A fault in the form is raised before one in the substance."""
        try:
            value = self._joined(1, 0)
        except (ArithmeticError, ValueError) as error:
            raise MalformedError("it divides by zero or gives too large a result") from error
        if self.tokens:
            raise MalformedError(f'an operator is missing before "{self.tokens[-1]}"')
        if isinstance(value, Amount) and not (
            isfinite(value.value) and abs(value.value) < _LARGEST
        ):
            raise MalformedError("its result is too large")
        if self.faults or not self.used:
            raise UnsoundError(
                self.faults[0] if self.faults else "it uses nothing from the sources"
            )
        return value

    def _next(self) -> str:
        if not self.tokens:
            raise MalformedError("it ends too soon")
        return self.tokens.pop()

    def _joined(self, lowest: int, depth: int) -> Result:
        value = self._operand(depth)
        while self.tokens and _RANKS.get(sign := self.tokens[-1], 0) >= lowest:
            self.tokens.pop()
            is_average = sign == "/" and self.tokens[-1:] == [str(getattr(value, "terms", 0))]
            other = (
                Amount(int(self._next()), frozenset({COUNT}))
                if is_average
                else self._joined(_RANKS[sign] + 1, depth)
            )
            value = self._apply(sign, value, other)
        return value

    def _operand(self, depth: int) -> Result:
        if depth > _DEEPEST:
            raise MalformedError(f"it nests more than {_DEEPEST} deep")
        token = self._next()
        if token == "-" and isinstance(negated := self._operand(depth + 1), Amount):
            return replace(negated, value=-negated.value)
        if not token.endswith("("):
            return self._traced(token)
        if token != "(" and self.tokens and self.tokens[-1][0].isalpha() and ")" in self.tokens:
            named = []
            while (word := self._next()) != ")":
                named += [word] * (word != ",")
            return self._of_rows(token[:-1], named)
        values = [self._joined(1, depth + 1)]
        while (closing := self._next()) == "," and token != "(":
            values.append(self._joined(1, depth + 1))
        if closing != ")":
            raise MalformedError("a bracket is not closed")
        return values[0] if token == "(" else self._of_values(token[:-1], values)

    def _of_values(self, function: str, values: list[Result]) -> Amount:
        amounts = [each for each in values if isinstance(each, Amount)]
        if function == "count":
            return Amount(len(values), frozenset({COUNT}))
        if len(amounts) < len(values):
            raise MalformedError(f"{function} takes figures")
        total = amounts[0]
        for each in amounts[1:]:
            total = self._added(total, each, 1)
        return replace(
            total, value=_FUNCTIONS[function]([_in_unit(each, total.unit) for each in amounts])
        )

    def _of_rows(self, function: str, named: list[str]) -> Amount:
        """As in "sum(amount where status is refunded)", or "count(Ana, Ben, Cy)"."""
        index = self.library.index
        if function == "count" and len(named) > 1:
            self.faults += [
                f"{each} is in no source" for each in named if not index.has_phrase(words_of(each))
            ]
            self.used += [
                Mention(p, 0, 0, "name", "") for p in index.holding(term_set(named[0]))[:1]
            ]
            return Amount(len(set(named)), frozenset({COUNT}))
        passage = read_pieces(named[0].replace("_", " "))[0].passages[0]
        pointer = {term: 1.0 for _, term, _ in passage.attachment.placed}
        limits = [each for each in passage.reading.figures if each.bound]
        for table in self.library.tables.near(index.search(pointer, 20) or index.passages[:200], 1):
            chosen = max(
                table.selections(pointer, limits), key=lambda each: each.weight, default=None
            )
            column = max(
                table.columns, key=lambda each: each.named_by(pointer) * bool(each.figures)
            )
            # A condition that picks no rows must not be taken for one that picks them all.
            if not chosen or (_CONDITION.search(named[0]) and not chosen.described):
                break
            if function == "count":
                self.used.append(Mention(next(iter(column.cells.values())), 0, 0, "name", ""))
                return Amount(len(chosen.rows), frozenset({COUNT}))
            cells = [column.figures[row] for row in sorted(chosen.rows) if row in column.figures]
            if cells and column.named_by(pointer):
                self.used += cells[:3]
                amounts = [_amount(each, [each]) for each in cells]
                return replace(
                    amounts[0], value=_FUNCTIONS[function]([each.value for each in amounts])
                )
        self.faults.append(f'no table has the rows and column that "{named[0]}" names')
        return Amount(1, frozenset({ANY}))

    def _facts_of(self, mention: Mention) -> list[Mention]:
        assert mention.value
        others = [*self.known, *self.library.index.values.like(mention.value)]
        return [each for each in others if agreement_of(mention, each) is Agreement.YES]

    def _traced(self, token: str) -> Result:
        mention = _value_in(token)
        if not mention or not mention.value:
            raise MalformedError(f'"{token[:40]}" is not one figure, date or time')
        # Four bare digits are read as a year, which they are only if something known says so.
        as_figure = _value_in(f"{int(token):,}") if token.isdecimal() and len(token) == 4 else None
        if as_figure and (self._facts_of(as_figure) or not self._facts_of(mention)):
            mention = as_figure
        facts = self._facts_of(mention)
        if (figure := mention.figure) and figure.kind:
            facts = [
                f
                for f in facts
                if f.figure and (f.figure.kind == figure.kind or kind_of(f, f.figure) == ANY)
            ]
        elif figure:
            # 0.15 is 15%, but 15 is not 15.4.
            facts = [
                f
                for f in facts
                if f.figure
                and (
                    f.figure.kind == PERCENT
                    or f.key == mention.key
                    or f.figure.amount == figure.amount
                )
            ]
        self.used += facts[:1]
        is_constant = (
            figure
            and figure.amount in _CONSTANTS
            and (figure.kind in ("", "time") or (figure.amount == 100 and figure.kind == PERCENT))
        )
        if not facts and not is_constant:
            self.faults.append(f"{token} is in no source, and is not settled")
        if not figure:
            assert isinstance(mention.value, Date | Clock)
            years = [each.value.year for each in facts if isinstance(each.value, Date)]
            if isinstance(mention.value, Date) and not mention.value.year:
                return replace(mention.value, year=max(years, default=0))
            return mention.value
        amount = _amount(mention, facts)
        return (
            replace(amount, kinds=amount.kinds | {COUNT})
            if is_constant and not figure.kind
            else amount
        )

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
        return self._checked(
            value, kinds, None if left.unit and right.unit else left.unit or right.unit, 1
        )

    def _added(self, left: Amount, right: Amount, sign: int) -> Amount:
        if right.kinds == {PERCENT} and PERCENT not in left.kinds and left.value != 1:
            return replace(left, value=left.value * (1 + sign * right.value))
        is_like = left.unit and right.unit and left.unit.dimension == right.unit.dimension
        kinds = {result_kind("like", a, b) for a in left.kinds for b in right.kinds}
        # A span may count both its ends, and a share is taken from 1.
        if (
            is_like or (1 in (left.value, right.value) and MONEY not in left.kinds | right.kinds)
        ) and not any(k is not None for k in kinds):
            kinds = {MEASURE}
        value = left.value + sign * _in_unit(right, left.unit)
        return self._checked(value, kinds, left.unit or right.unit, left.terms + right.terms)

    def _checked(
        self, value: float, kinds: set[str | None], unit: Unit | None, terms: int
    ) -> Amount:
        possible = frozenset(kind for kind in kinds if kind is not None)
        if not possible:
            self.faults.append("its units do not agree")
        return Amount(value, possible or frozenset({ANY}), unit, terms)


def _tokens(text: str) -> list[str]:
    tokens, position = [], 0
    for match in _TOKEN.finditer(text):
        if not match["kept"]:
            sign = f"{match['function'].lower()}(" if match["function"] else match["sign"]
            tokens += [text[position : match.start()].strip(), _SIGNS.get(sign, sign)]
            position = match.end()
    return list(filter(None, [*tokens, text[position:].strip()]))


def _value_in(token: str) -> Mention | None:
    found = [
        each for piece in read_pieces(f"at {token}") for each in value_mentions(piece.passages[0])
    ]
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
        return Amount(
            (left.minutes - right.minutes) % 1440 / 60, frozenset({MEASURE}), UNITS["hour"]
        )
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
            minutes = _in_unit(replace(right, value=count), UNITS["minute"])
            return replace(left, minutes=round(left.minutes + minutes) % 1440)
        unit = right.unit or (UNITS["year"] if left.is_year else DAYS)
        if day := day_after(left, count, unit):
            return Date(0, 0, day.year * bool(left.year), day.month, day.day)
    raise MalformedError("a date or time can only be moved by a period, or taken from another")
