"""Tells who is speaking in each block of a transcript."""

import re

from .._document.lazy import regex
from .._document.mapped import Mapped

_TIME = r"[\[(]?(?:\d{4}-\d\d-\d\d |[A-Z][a-z]{2} )?\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?[\])]?"
_TURN = regex(
    rf"(?:{_TIME} (?:- )?)?(?P<name>[A-Z][\w.'-]{{0,20}}(?: [A-Z\d][\w.'-]{{0,20}}){{0,2}}"
    rf"|user|assistant|agent|customer)(?: \([^()]{{1,40}}\)| {_TIME})?: "
)
_SPEECH = regex(
    r"\b(?:I|[Ww]e|[Yy]our?|[Mm]y|me|[Ll]et's)\b|\?|: (?:Yes|No|OK|Okay|Sure|Thanks|Agreed)[.,!]"
)


def turn_in(text: str) -> re.Match[str] | None:
    return _TURN.match(text) if ": " in text[:90] else None


def speakers_of(texts: dict[int, Mapped]) -> dict[int, str]:
    """By block. It takes two who talk to tell a name from a key."""
    turns = {number: turn for number, text in texts.items() if (turn := turn_in(text.text))}
    talks = (t for t in turns.values() if _SPEECH.search(t.string, t.end() - 2))
    names = {turn["name"] for turn in talks}
    return {n: t["name"] for n, t in turns.items() if len(names) > 1 and t["name"] in names}
