"""Reads the lettered paragraphs that one sentence lists: "must— (a) lay it, and (b) publish it"."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import islice, pairwise

from .._document.mapped import Span
from .reading import Reading

_LETTER = re.compile(r"(?:[—–:,;]|(?<=[,;)\w]) (?P<link>and|or|but)) ?\((?P<letter>[a-h])\) ")
_MARK = re.compile(
    r"(?P<opens>[—–:] ?\((?:a|i|1)\))|[;,](?: and| or| but)? \((?P<next>[a-z]|[ivx]{2,4})\)"
)
_MOST_MARKS = 200


@dataclass(frozen=True, slots=True)
class Limb:
    letter: str
    span: Span
    words: range
    link: str
    """The "and" or "or" before it, if there is one."""

    def holds(self, position: int) -> bool:
        return self.span[0] <= position < self.span[1]


def read_limbs(reading: Reading) -> list[Limb]:
    """The first list in the sentence, if it has two paragraphs or more."""
    if "(b)" not in reading.text:
        return []
    marks: list[re.Match[str]] = []
    for mark in _LETTER.finditer(reading.text):
        if mark["letter"] == chr(ord("a") + len(marks)):
            marks.append(mark)
    if len(marks) < 2:
        return []
    ends = [following.start() for _, following in pairwise(marks)] + [len(reading.text)]
    return [
        Limb(
            mark["letter"],
            (mark.end(), end),
            range(reading.word_at(mark.end()), reading.word_at(end)),
            mark["link"] or "",
        )
        for mark, end in zip(marks, ends, strict=True)
    ]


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
