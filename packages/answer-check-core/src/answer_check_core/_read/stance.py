"""Reads how a sentence is meant: as a report, or as advice, an example or a question."""

from __future__ import annotations

import re
from functools import cache

from .._data import phrases, settings
from .._document.mapped import Span
from .._document.words import part_of_speech
from .reading import Reading

_ASIDE = re.compile(
    r"\b(?:i'd|i would|(?:i|we)(?: \w+ly| also)? (?:suggest|recommend|advise|propose)"
    r"|my (?:suggestion|recommendation|advice)|i(?: can| could|'ll| will)(?! (?:see|confirm|tell))"
    r"|you (?:could|might|may want)|let me|give me|let's|want me to|shall i|happy to"
    r"|(?<=[,:;] )(?:consider|try|say)|^(?:consider|try|say|suppose|imagine)|supposing"
    r"|e\.g\.|something like|hypothetically|for (?:example|instance)"
    r"|if you(?: want|'d like| prefer)"
    r"|here(?: is|'s) an? (?=\0))(?!\w)",
    re.IGNORECASE,
)
_REASON = re.compile(r"\b(?:because|since|given that|as (?:it|the|they|you))\b|;| but ")
_HINTS = frozenset(
    [
        *("i", "i'd", "i'll", "we", "my", "could", "might", "may", "me", "let's", "happy", "g"),
        *("consider", "try", "say", "suppose", "imagine", "supposing", "something", "here"),
        *("here's", "hypothetically", "example", "instance", "if"),
    ]
)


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
    if _HINTS.isdisjoint(reading.words):
        return []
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
