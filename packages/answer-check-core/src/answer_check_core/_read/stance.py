"""Reads how a sentence is meant: as a report, or as advice, a question or a disclaimer."""

import re
from functools import cache

from .._data import phrases, settings
from .._document.lazy import regex
from .._document.mapped import Span
from .._document.words import part_of_speech
from .reading import Reading

_ASIDE = regex(
    r"\b(?:i'd|i would|(?:i|we)(?: \w+ly| also)? (?:suggest|recommend|advise|propose)"
    r"|my (?:suggestion|recommendation|advice)|i(?: can| could|'ll| will)(?! (?:see|confirm|tell))"
    r"|you (?:could|might|may want)|let me|give me|let's|want me to|shall i|happy to"
    r"|(?<=[,:;] )(?:consider|try|say)|^(?:consider|try|say|suppose|imagine)|supposing"
    r"|e\.g\.|something like|hypothetically|for (?:example|instance)"
    r"|if you(?: want|'d like| prefer)"
    r"|here(?: is|'s) an? (?=\0))(?!\w)",
    re.IGNORECASE,
)
_REASON = regex(r"\b(?:because|since|given that|as (?:it|the|they|you))\b|;| but ")
_DOCUMENT = (
    r"(?:passages?|sources?|documents?|context|text|article|data|information|report|e-?mail"
    r"|records?|excerpts?|materials?|filing|statements?|table|notes|\0{7,})"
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
_DISCLAIMS = regex(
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
_TURN = regex(r"[;,]? (?:but|however|although|though)\b|;")


@cache
def _cue_of_word() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for cue, words in settings("words")["cues"].items():
        for word in phrases(words):
            table.setdefault(word, []).append(cue)
    return table


def is_question(text: str) -> bool:
    return text.rstrip('")').endswith("?")


def read_asides(reading: Reading) -> list[Span]:
    """Stretches that claim nothing about the sources. A reason given for advice still does."""
    text = reading.text
    if is_question(text):
        return [(0, len(text))]
    spans = []
    for cue in _ASIDE.finditer(reading.rest):
        is_bracketed = text.rfind("(", 0, cue.start()) > text.rfind(")", 0, cue.start())
        reason = _REASON.search(text, cue.end())
        end = text.find(")", cue.end()) if is_bracketed else reason.start() if reason else -1
        spans.append((cue.start(), len(text) if end < 0 else end))
    return spans


def cues_among(words: list[str]) -> dict[str, float]:
    """Which lists of `[cues]` in words.toml the words belong to."""
    table = _cue_of_word()
    return {cue: 1.0 for word in words if word in table for cue in table[word]}


def stance_cues(reading: Reading) -> dict[str, float]:
    first = reading.words[0] if reading.words else ""
    is_verb = bool(first and reading.terms[0]) and part_of_speech(first) == "v"
    cues = cues_among(reading.words)
    cues["imperative"] = is_verb and not first.endswith(("s", "ed", "ing"))
    return cues


def read_disclaimers(reading: Reading) -> list[Span]:
    text = reading.text
    if _HINTS.isdisjoint(reading.words) and "n't" not in text:
        return []
    spans = []
    for match in _DISCLAIMS.finditer(reading.rest):
        turns = [0, *(turn.end() for turn in _TURN.finditer(text, 0, match.start()))]
        turn = _TURN.search(text, match.end())
        spans.append((turns[-1], turn.start() if turn else len(text)))
    return spans
