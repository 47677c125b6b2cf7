"""Reads the lettered paragraphs that one sentence lists: "must— (a) lay it, and (b) publish it"."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

from .._text.mapped import Span
from .reading import Reading

_LETTER = re.compile(r"(?:[—–:,;]|(?<=[,;)\w]) (?P<link>and|or|but)) ?\((?P<letter>[a-h])\) ")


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
