"""Turns working into figures and operators, whether written in signs, words or LaTeX."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._values.quantity import Quantity
from .reading import Reading
from .scanning import LatePattern

Token = Quantity | str

WORD, BREAK, SAYS = "word", "break", "says"
UNKNOWN = "unknown"
"""An operation that is not followed here, such as a root."""

_SYMBOL = LatePattern(
    r"(?P<skip>\\(?:left|right|[bB]igg?|boxed|mathbf|quad)\b|\\[,;! \\]|[$£€%&|]|/(?=[a-z])"
    r"|\([A-Za-z\0][A-Za-z\0 ,.'&/-]{0,60}+\)|\b(?:about|approximately|roughly|around)\b|~"
    r"|(?<=[A-Za-z])[-'](?=[A-Za-z])|_\{?[A-Za-z\0]{1,20}\}?)"
    r"|(?P<label>\\(?:text|mathrm|textbf)\{[^{}]{0,80}\})"
    r"|(?P<equals>[=≈]|\\approx|\bequals\b)|(?P<says>(?:, )?\b(?:which is|is|gives|comes to)\b)"
    r"|(?P<times>[×*·]|\\times|\\cdot|(?<![A-Za-z])[xX](?![A-Za-z])|\btimes\b|\bmultiplied by\b)"
    r"|(?P<over>[/÷]|\\div|\bdivided by\b)|(?P<plus>\+|\bplus\b)"
    r"|(?P<minus>[-–]|\bminus\b|\bless\b(?! than))|(?P<power>\^)"
    r"|(?P<frac>\\[dt]?frac\{)|(?P<bar>\} ?\{)|(?P<open>[(\[{])|(?P<close>[)\]}])"
    r"|(?P<unknown>[√²³∑]|\\[a-z]+|\b(?:sqrt|log|ln|exp|mod|max|min|abs|round(?:ed)?|average of"
    r"|mean of|double|triple|squared?|cubed)\b)"
    r"|(?P<word>[^\W\d_]+)|(?P<other>[^\s\0])"
)
_TOKENS = {"times": "×", "over": "/", "plus": "+", "minus": "-", "power": "^", "equals": "="}
_TOKENS |= {"says": SAYS, "word": WORD, "label": WORD, "unknown": UNKNOWN, "other": BREAK}


def tokens_of(reading: Reading, figures: list[Quantity]) -> Iterator[Token]:
    in_fraction: list[bool] = []
    """For each open brace, whether it belongs to a \\frac."""
    previous: Quantity | None = None
    for figure in [*figures, None]:
        start, end = previous.end if previous else 0, figure.start if figure else len(reading.rest)
        if previous and figure and _multiplies(previous, reading.rest[start:end]):
            yield "×"
        for match in _SYMBOL.compiled.finditer(reading.rest, start, end):
            yield from _symbols(match, in_fraction)
        if figure:
            yield figure
        previous = figure


def _multiplies(figure: Quantity, between: str) -> bool:
    """As in "3 times $5" and "20% of $50"."""
    if figure.kind == "multiple":
        return not between.strip(" (")
    return figure.kind == "percent" and between.rstrip("( ") in (" of", " of the")


def _symbols(match: re.Match[str], in_fraction: list[bool]) -> Iterator[str]:
    kind, written = match.lastgroup or "", match.group()
    if kind == "frac":
        in_fraction.append(True)
        yield from "(("
    elif kind == "bar":
        yield from ")/(" if in_fraction[-1:] == [True] else (UNKNOWN,)
    elif kind == "open":
        in_fraction += [False] * (written == "{")
        yield "("
    elif kind == "close":
        yield from "))" if written == "}" and in_fraction and in_fraction.pop() else ")"
    elif kind != "skip":
        yield _TOKENS[kind]
