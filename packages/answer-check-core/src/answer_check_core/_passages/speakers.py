"""Tells who is speaking in each block of a transcript."""

from __future__ import annotations

import re

from .._data import ordinary_words
from .._document.blocks import Block
from .._document.lazy import LatePattern
from .._document.line_shapes import is_closed
from .._document.mapped import Mapped

_TIME = r"[\[(]?(?:\d{4}-\d\d-\d\d |[A-Z][a-z]{2} )?\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?[\])]?"
_TURN = LatePattern(
    rf"(?:{_TIME} (?:- )?)?(?P<name>[A-Z][\w.'-]{{0,20}}(?: [A-Z\d][\w.'-]{{0,20}}){{0,2}}"
    rf"|user|assistant|agent|customer)(?: \([^()]{{1,40}}\)| {_TIME})?: "
)
_SPEECH = LatePattern(
    r"\b(?:I|[Ww]e|[Yy]our?|[Mm]y|me|[Ll]et's)\b|\?|: (?:Yes|No|OK|Okay|Sure|Thanks|Agreed)[.,!]"
)


def turn_in(text: str) -> re.Match[str] | None:
    return _TURN.compiled.match(text) if ": " in text[:90] else None


def speakers_of(blocks: list[Block], texts: dict[int, Mapped]) -> dict[int, str]:
    """By block. It takes two who talk, or one at a stated time, to tell a name from a key."""
    turns = {number: turn for number, text in texts.items() if (turn := turn_in(text.text))}
    talks = [
        turn for turn in turns.values() if _SPEECH.compiled.search(turn.string, turn.end() - 2)
    ]
    names = {turn["name"] for turn in talks}
    if len(names) < 2 and not any(turn.group().count(":") > 1 for turn in talks):
        return {}
    speakers, name = {}, ""
    for number, block in enumerate(blocks):
        if turn := turns.get(number):
            name = turn["name"]
            is_person = name.lower() not in ordinary_words() and is_closed(turn.string)
            name = name if name in names or is_person else ""
        elif block.kind not in ("prose", "item"):
            name = ""
        if name:
            speakers[number] = name
    return speakers
