"""Which words mean the opposite of which."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

from .._data import ordinary_words, settings, word_groups
from .._text.words import FUNCTION_WORDS, relatives, terms_of


_NEGATING = ("un", "non", "dys")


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


def opposite_keys(word: str, key: str) -> frozenset[str]:
    if word in FUNCTION_WORDS:
        return listed_opposites(key)
    words, known = relatives(word, "antonyms"), ordinary_words()
    prefix = next((each for each in _NEGATING if word.startswith(each)), "")
    if prefix and len(word) > len(prefix) + 4 and word.removeprefix(prefix) in known:
        words.append(word.removeprefix(prefix))
    elif len(word) > 4 and f"un{word}" in known:
        words.append(f"un{word}")
    return (listed_opposites(key) | frozenset(keys_of(words))) - {key}


@cache
def _trend_keys() -> tuple[frozenset[str], frozenset[str]]:
    rising, falling = (keys_of(settings("words")[name].split()) for name in ("rising", "falling"))
    return frozenset(rising), frozenset(falling)


def direction_of(key: str) -> int:
    """1 for a word of growth or excess, -1 for its opposite, 0 for any other."""
    rising, falling = _trend_keys()
    return (key in rising) - (key in falling)
