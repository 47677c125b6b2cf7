"""Reads the parts of a sentence that say what the sources do not tell, and so assert nothing."""

from __future__ import annotations

import re

from .._document.mapped import Span
from .reading import Reading

_DOCUMENT = (
    r"(?:passages?|sources?|documents?|context|text|article|data|information|report|e-?mail"
    r"|records?"
    r"|excerpts?|materials?|filing|statements?|table|notes|\0{7,})"
)
_NOT = r"(?:\bnot|n't|cannot) (?:\w+ly )?"
_KNOWLEDGE = (
    r"(?:information|details?|data|mention|indication|record|reference|instructions|figures?)"
)
_NO_EVENT = (
    r"(?! (?:is|are|was|were|has been|will be) (?!given|provided|available|found|included|listed"
    r"|mentioned|stated|specified|shown|present|offered|reported|disclosed))"
)
"""Not "no data was lost", which is a claim."""
_DISCLAIMS = re.compile(
    r"\b(?:i|we)(?: am|'m)? (?:(?:do|did|could|can|was) ?(?:not|n't|'t)|unable|have no|found no)"
    rf"|(?:\b|(?=\0)){_DOCUMENT}(?: [\w\0]+){{0,4}} (?:do(?:es)?|did) ?{_NOT}"
    r"(?:say|state|provide|give|contain|include|list|show|cover|address|indicate|discuss|offer)"
    rf"|{_NOT}(?:say|mention|specify|tell|(?:provide|give|have|include|contain"
    rf"|offer)(?: \w+){{0,3}} {_KNOWLEDGE})\b"
    rf"|\bno (?:\w+ )?(?:such|{_KNOWLEDGE})\b{_NO_EVENT}"
    rf"|\bno (?:[\w-]+ ){{1,5}}(?:mentioned|specified"
    rf"|listed|stated|given|recorded|on (?:file|record))|\b(?:lists|records|gives) no\b"
    rf"|{_NOT}(?:be |have (?:\w+ ){{1,3}})?(?:mentioned|stated|specified|exist|determined|found"
    rf"|known)"
    rf"|{_NOT}(?:provided|given|listed|available|included|covered) in (?:the|these"
    rf"|this)(?: \w+)? {_DOCUMENT}"
    rf"|{_KNOWLEDGE}\b[^.;]{{0,80}}{_NOT}(?:provided|given|available)"
    rf"|\bno {_DOCUMENT}\b{_NO_EVENT}|\bthere(?: is|'s| was) no \0{{8}}"
    r"|\bunable to (?:answer|find|determine|confirm)|\b(?:unclear|unknown|unspecified|not clear)\b",
    re.IGNORECASE,
)
_HINTS = frozenset({"not", "no", "unable", "unclear", "unknown", "unspecified", "cannot"})
_TURN = re.compile(r"[;,]? (?:but|however|although|though)\b|;")


def read_disclaimers(reading: Reading) -> list[Span]:
    text = reading.text
    if _HINTS.isdisjoint(reading.words) and "n't" not in text:
        return []
    spans = []
    for match in _DISCLAIMS.finditer(reading.rest):
        opening = text.rfind("(", 0, match.start())
        if opening > text.rfind(")", 0, match.start()):
            spans.append((opening, text.find(")", opening) + 1 or len(text)))
            continue
        turns = [0, *(turn.end() for turn in _TURN.finditer(text, 0, match.start()))]
        turn = _TURN.search(text, match.end())
        spans.append((turns[-1], turn.start() if turn else len(text)))
    return spans
