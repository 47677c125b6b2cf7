"""Reads working that an answer shows, such as "3 × $7.99 = $23.97"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from .._values.calculation import OPERATORS, evaluate
from .._values.quantity import Quantity
from .reading import Reading
from .symbols import BREAK, SAYS, UNKNOWN, WORD, Token, tokens_of

_HINT = re.compile(r"[=≈×÷*+/]|\\[a-z]|[-–x] [\d$£€(]|plus|minus|times|divided|multiplied| less ")
_NAME = re.compile(r"([^=≈]{0,60}?) ?[=≈]")
_MOST_TOKENS = 80
_MOST_WORDS_IN_A_NAME = 8


@dataclass(slots=True)
class Expression:
    tokens: list[Token]
    result: Quantity | None
    asserted: bool
    """An equals sign ties it to the result. In brackets it may be a range or a score."""
    doubtful: bool = False
    """It may have been misread, so it can confirm its result but never refute it."""

    @property
    def operands(self) -> list[Quantity]:
        return [token for token in self.tokens if isinstance(token, Quantity)]

    def evaluate(
        self, value_of: Callable[[Quantity], Decimal], *, left_to_right: bool = False
    ) -> Decimal | None:
        """None if it is malformed or divides by zero."""
        terms = [value_of(t) if isinstance(t, Quantity) else t for t in self.tokens]
        return evaluate(terms, left_to_right=left_to_right)


@dataclass(slots=True)
class _Side:
    """What stands between two equals signs."""

    tokens: list[Token]
    doubtful: bool = False
    said: bool = False
    """Joined to the side before by a word such as "is"."""

    @property
    def figure(self) -> Quantity | None:
        """The figure that stands alone here, any brackets and aside apart."""
        bare = self.tokens[next((i for i, t in enumerate(self.tokens) if t != "("), 0) :]
        if not bare or not isinstance(first := bare[0], Quantity):
            return None
        rest = [token for token in bare[1:] if token != ")"]
        has_aside = rest[:1] == ["("] and self.tokens[-1] == ")"
        return first if not rest or has_aside else None


def read_expressions(reading: Reading, unfinished: Expression | None = None) -> list[Expression]:
    """In the order written, so that a step comes before the step that uses it.

    `unfinished` is working on the line before, which this line's first equals sign carries on.
    """
    figures = reading.figures
    if len(figures) < (1 if has_equals_sign(reading) else 2) or not _HINT.search(reading.text):
        return []
    found: list[Expression] = []
    for chain in _chains(list(tokens_of(reading, figures))):
        if unfinished and len(chain) > 1 and not chain[0].tokens:
            chain[0], unfinished = _Side(unfinished.tokens, unfinished.doubtful), None
        if sum(len(side.tokens) for side in chain) <= _MOST_TOKENS:
            found += _expressions_in(chain)
    return [each for each in found if _is_whole(each) or _is_formula(each)]


def has_equals_sign(reading: Reading) -> bool:
    return "=" in reading.text or "≈" in reading.text


def carries_on(reading: Reading, before: Reading) -> bool:
    """It opens with an equals sign, or with the same name as the line before."""
    name, earlier = (_NAME.match(each.text) for each in (reading, before))
    return name is not None and (not name[1] or (earlier is not None and earlier[1] == name[1]))


def _is_formula(expression: Expression) -> bool:
    """As in "(end / start)^(1/3) - 1", whose numbers are all constants."""
    operands = expression.operands
    are_constants = all(each.is_small_count or each.written in (100, 365) for each in operands)
    calculates = any(token in OPERATORS for token in expression.tokens)
    return expression.result is None and bool(operands) and are_constants and calculates


def _is_whole(expression: Expression) -> bool:
    return len(expression.operands) > 1 and expression.evaluate(_written) is not None


def _written(figure: Quantity) -> Decimal:
    return figure.written


def _chains(tokens: list[Token]) -> Iterator[list[_Side]]:
    """Stretches of arithmetic. A few words may name each figure."""
    chain, words = [_Side([])], 0
    for token in [*tokens, BREAK]:
        side = chain[-1]
        if token == WORD and words < _MOST_WORDS_IN_A_NAME:
            words += 1
            continue
        last = side.tokens[-1] if side.tokens else None
        follows_operand = isinstance(last, Quantity) or last == ")"
        if isinstance(token, Quantity) and follows_operand and (words or token.written >= 0):
            yield chain
            chain = [_Side([token], doubtful=True)]
        elif token in (BREAK, WORD, UNKNOWN):
            side.doubtful |= token == UNKNOWN
            yield chain
            chain = [_Side([], doubtful=token == UNKNOWN or last in OPERATORS)]
        elif token in ("=", SAYS):
            chain.append(_Side([], said=token == SAYS))
        else:
            if isinstance(token, Quantity) and follows_operand:
                side.tokens.append("+")  # In "$5 -$3" the minus was read as a sign.
            # A number after a word on the left may be part of a name, as in "Year 1 =".
            side.doubtful |= bool(words) and last is None and _may_be_a_name(token, len(chain))
            side.tokens.append(token)
        words = 0


def _may_be_a_name(token: Token, place: int) -> bool:
    return isinstance(token, Quantity) and place == 1 and token.is_small_count and not token.noun


def _expressions_in(chain: list[_Side]) -> Iterator[Expression]:
    for side in chain:
        _drop_unpaired_brackets(side.tokens)
    for place, side in enumerate(chain):
        later = chain[place + 1 :]
        if figure := side.figure:
            yield from _bracketed(figure, side.tokens)
            continue
        if later and not later[0].figure:
            yield from _steps(side, later[0])
        results = [each for each in later if each.figure]
        if results:
            for result in results:
                # Only the last working in a chain answers for the result.
                is_next = result is later[0] and not (result.said and "-" in side.tokens)
                doubtful = side.doubtful or result.doubtful or not is_next
                yield Expression(side.tokens, result.figure, True, doubtful)
        elif place and chain[place - 1].figure and not later:
            left = chain[place - 1]
            doubtful = side.doubtful or left.doubtful or side.said or place > 1
            yield Expression(side.tokens, left.figure, True, doubtful)
        else:
            yield Expression(side.tokens, None, True, side.doubtful)


def _bracketed(figure: Quantity, tokens: list[Token]) -> Iterator[Expression]:
    """As in "$120 (12 × $10)"."""
    if tokens[0] is figure and tokens[1:2] == ["("]:
        working = Expression(tokens[2:-1], figure, asserted=False)
        kinds = {operand.kind for operand in working.operands}
        working.doubtful = not figure.kind or figure.kind not in {*kinds, "percent"}
        yield working


def _steps(side: _Side, following: _Side) -> Iterator[Expression]:
    """The 100 of "(500 - 400) / 400 = 100 / 400" is the result of a part of the side before."""
    carried = {token.written for token in side.tokens if isinstance(token, Quantity)}
    parts = [Expression(part, None, True) for part in _parts(side.tokens)]
    values = [(part.tokens, part.evaluate(_written), part.evaluate(_as_share)) for part in parts]
    for figure in following.tokens:
        if isinstance(figure, Quantity) and figure.written not in carried:
            for tokens, *results in values:
                gaps = [
                    abs(abs(each) - abs(figure.written)) for each in results if each is not None
                ]
                if gaps and min(gaps) * 2 <= figure.step:
                    yield Expression(tokens, figure, True, doubtful=True)
                    break


def _as_share(figure: Quantity) -> Decimal:
    return figure.written / 100 if figure.kind == "percent" else figure.written


def _parts(tokens: list[Token]) -> Iterator[list[Token]]:
    """Each bracket, each term of a sum, and each stretch that runs from the start."""
    opened, term = [], 0
    for place, token in enumerate([*tokens, "+"]):
        if token == "(":
            opened.append(place)
        elif token == ")" and opened:
            yield tokens[opened.pop() + 1 : place]
        elif token in OPERATORS and not opened:
            yield tokens[:place]
            if token in ("+", "-"):
                yield tokens[term:place]
                term = place + 1


def _drop_unpaired_brackets(tokens: list[Token]) -> None:
    while tokens and tokens[0] == "(" and tokens.count("(") > tokens.count(")"):
        del tokens[0]
    while tokens:
        if tokens[-2:] == ["(", ")"]:
            del tokens[-2:]
        elif tokens[-1] == "(" or (tokens[-1] == ")" and tokens.count(")") > tokens.count("(")):
            del tokens[-1]
        else:
            return
