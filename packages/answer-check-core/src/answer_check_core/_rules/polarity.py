"""Rewrites a few words so that a statement affirms what it denied, or the reverse."""

from __future__ import annotations

import re

from .._data import word_table
from .._document.mapped import Span
from .._evidence.counterparts import clause_of
from .._passages.passage import Passage

_AUXILIARIES = frozenset(
    [
        "is",
        "are",
        "was",
        "were",
        "has",
        "have",
        "had",
        "can",
        "will",
        "does",
        "do",
        "did",
        "must",
        "may",
        "should",
        "would",
        "could",
        "shall",
    ]
)
_AFFIRMED = {"cannot": "can", "can't": "can", "won't": "will", "without": "with"}


def affirm(passage: Passage, negation: int) -> tuple[Span, str | None]:
    reading = passage.reading
    word, (start, end) = reading.words[negation], reading.spans[negation]
    if word == "not" and negation and reading.words[negation - 1] in _AUXILIARIES:
        start = reading.spans[negation - 1][0]
        fix = reading.text[start : reading.spans[negation - 1][1]]
    elif word in _AFFIRMED or word.endswith("n't"):
        fix = _AFFIRMED.get(word) or reading.text[start : end - 3]
    else:
        return (start, end), None
    tail = re.match(r" [a-z]+\b", reading.text[end:])
    return (start, end + (tail.end() if tail else 0)), fix + (tail.group() if tail else "")


def deny(passage: Passage, pivot: int) -> tuple[Span, str | None]:
    reading = passage.reading
    if reading.words[max(0, pivot - 1)] == "some":
        start, end = reading.spans[pivot - 1]
        return (start, end), "No" if start == 0 else "no"
    auxiliaries = [
        i
        for i in clause_of(passage, pivot).words
        if reading.words[i] in _AUXILIARIES - {"has", "have", "had"}
    ]
    auxiliaries = [i for i in auxiliaries if i < pivot][-1:] or auxiliaries
    if not auxiliaries or auxiliaries[0] > pivot + 3:
        return reading.spans[pivot], _denied_verb(reading.words[pivot])
    start, end = reading.spans[auxiliaries[0]]
    word = reading.text[start:end]
    if word == "can":
        return (start, end), "cannot"
    tail = re.match(r" [a-z]+\b", reading.text[end:])
    return (start, end + (tail.end() if tail else 0)), f"{word} not{tail.group() if tail else ''}"


def _denied_verb(word: str) -> str | None:
    if word_table("parts_of_speech").get(word) == "v" and word not in word_table("base_forms"):
        return f"do not {word}"
    for ending, auxiliary in (("ed", "did"), ("d", "did"), ("s", "does"), ("es", "does")):
        base = word.removesuffix(ending)
        if (
            word.endswith(("ed", "s"))
            and base != word
            and word_table("parts_of_speech").get(base) == "v"
        ):
            return f"{auxiliary} not {base}"
    return None
