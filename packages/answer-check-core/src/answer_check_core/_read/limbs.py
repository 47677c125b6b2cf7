"""Reads the lettered paragraphs that one sentence lists: "must— (a) lay it, and (b) publish it"."""

from __future__ import annotations

import re
from itertools import islice

from .._document.mapped import Span

_MARK = re.compile(
    r"(?P<opens>[—–:] ?\((?:a|i|1)\))|[;,](?: and| or| but)? \((?P<next>[a-z]|[ivx]{2,4})\)"
)
_MOST_MARKS = 200


def paragraphs_over(text: str, position: int) -> list[Span]:
    """The lead-ins that govern a position, outermost first, and then its own paragraph."""
    leads: list[Span] = []
    is_roman: list[bool] = []
    start = 0
    for mark in islice(_MARK.finditer(text), _MOST_MARKS) if "(" in text else ():
        if mark.start() > position:
            return [*leads, (start, mark.start() if leads else len(text))]
        if mark["opens"]:
            leads.append((start, mark.start()))
            is_roman.append(mark["opens"].endswith("(i)"))
        elif not leads:
            continue
        elif len(leads) > 1 and is_roman[-1] and mark["next"].strip("ivx"):
            del leads[-1], is_roman[-1]
        start = mark.start()
    return [*leads, (start, len(text))]
