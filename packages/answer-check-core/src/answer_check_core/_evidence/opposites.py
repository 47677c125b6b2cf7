"""Which words mean the opposite of which."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

from .._data import settings, word_groups, word_table
from .._document.words import listed_terms, terms_of


def keys_of(words: list[str]) -> list[str]:
    """As terms, except that "more", "up" and other function words stand for themselves."""
    return [term or word for term, word in zip(terms_of(words), words, strict=True)]


@cache
def _sides() -> dict[str, tuple[frozenset[str], frozenset[str]]]:
    same, opposite = defaultdict(set), defaultdict(set)
    for entry in settings("words")["opposites"]:
        left, right = (keys_of(side.split()) for side in entry.split("/"))
        for ours, theirs in ((left, right), (right, left)):
            for key in ours:
                same[key].update(ours)
                opposite[key].update(theirs)
    for members in map(keys_of, word_groups("alternatives")):
        for key in members:
            same[key].add(key)
            opposite[key].update(set(members) - {key})
    return {key: (frozenset(same[key]), frozenset(opposite[key])) for key in same}


def same_side(key: str) -> frozenset[str]:
    return _sides().get(key, (frozenset({key}), frozenset()))[0]


def listed_opposites(key: str) -> frozenset[str]:
    return _sides().get(key, (frozenset(), frozenset()))[1]


@cache
def opposites() -> dict[str, frozenset[str]]:
    """Each key's opposites: the listed ones and the dictionary's."""
    table = {key: set(opposite) for key, (_, opposite) in _sides().items()}
    entries = [
        (word, other) for word, others in word_table("antonyms").items() for other in others.split()
    ]
    keys = terms_of([word for entry in entries for word in entry])
    for key, other in zip(keys[::2], keys[1::2], strict=True):
        if key and other and key != other:
            table.setdefault(key, set()).add(other)
    vague = listed_terms("vague_opposites")
    return {
        key: frozenset(others - vague - {key}) for key, others in table.items() if key not in vague
    }


@cache
def _trend_keys() -> tuple[frozenset[str], frozenset[str]]:
    rising, falling = (keys_of(settings("words")[name].split()) for name in ("rising", "falling"))
    return frozenset(rising), frozenset(falling)


def direction_of(key: str) -> int:
    """1 for a word of growth or excess, -1 for its opposite, 0 for any other."""
    rising, falling = _trend_keys()
    return (key in rising) - (key in falling)


@cache
def directions() -> frozenset[str]:
    return frozenset().union(*_trend_keys())
