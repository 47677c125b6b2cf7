"""Reads pointers to sources, and the numbers that only lay an answer out."""

from __future__ import annotations

import re

from .._text.mapped import Span
from .._values.references import Marker

_SOURCE_WORDS = ("passage", "source", "document", "doc", "excerpt", "snippet", "context", "chunk")
_LAYOUT_WORDS = ("step", "option", "method", "tip", "point", "reason", "example", "way", "scenario")
TRIGGER_WORDS = frozenset(
    word + plural for word in _SOURCE_WORDS + _LAYOUT_WORDS for plural in ("", "s")
)

_LIST = r"\d\d?(?:(?:, ?(?:and )?| and | & | or |[-–])\d\d?){0,9}"
_MARKER = re.compile(
    rf"(?<![a-z_]{{30}})[\[【]\^?(?:(?:{'|'.join(_SOURCE_WORDS)}) ?)?({_LIST})[\]】]"
    rf"|\b(?:{'|'.join(_SOURCE_WORDS)})s? ?#?({_LIST})(?![\w%]|[.,]\d)",
    re.IGNORECASE,
)
_LAYOUT = re.compile(
    rf"\b(?:{'|'.join(_LAYOUT_WORDS)})s? #?{_LIST}(?![\w%]|[.,]\d)"
    r"|(?:^|(?<=[:;,.] )|(?<=and ))\(?\d\d?\)(?= \w)|^\d\d?\.(?= |$)",
    re.IGNORECASE,
)
_ANNOUNCED = re.compile(
    r"\b(?:here (?:are|is)|here's|the following|these|below are|top)(?: [a-z]+){0,2} (\d\d?)\b(?! ?%)"
    r"|\b(\d{1,3})[ -]words?\b",
    re.IGNORECASE,
)
ANNOUNCING_WORDS = frozenset({"here", "here's", "following", "these", "below", "word", "words"})


def read_markers(text: str) -> list[Marker]:
    markers = []
    for match in _MARKER.finditer(text):
        listed = match.group(1) or match.group(2)
        numbers = [int(number) for number in re.findall(r"\d+", listed)]
        if re.fullmatch(r"\d+[-–]\d+", listed):
            numbers = list(range(numbers[0], numbers[1] + 1))
        markers.append(Marker(*match.span(), tuple(numbers)))
    return markers


def layout_numbers(text: str) -> list[Span]:
    return [match.span() for match in _LAYOUT.finditer(text)]


def announced_counts(text: str) -> list[Span]:
    """The 3 of "Here are 3 steps" counts the answer's own parts."""
    return [match.span(match.lastindex or 0) for match in _ANNOUNCED.finditer(text)]
