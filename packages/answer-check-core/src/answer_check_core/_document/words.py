"""Words, and the terms under which their inflections and close synonyms meet."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

import snowballstemmer

from .._data import look_up, word_groups, word_set
from .lazy import regex
from .mapped import Span

WORD = regex(r"[^\W_]++(?:(?<=\d)[.,]\d++|'[^\W\d_]++)*+")
FUNCTION_WORDS = word_set("function")

_CAMEL_HUMP = regex(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|_")
_SUFFIXES = [("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y")]
_SUFFIXES += [("ing", ""), ("ing", "e"), ("'s", "")]
_ASCII_WORD = regex(r"[a-z0-9]++(?:(?<=[0-9])[.,][0-9]++|'[a-z]++)*+")
_INNER_MARK = regex(r"[.,][0-9]")
_SPACED_WORDS = re.sub(b"[^a-z0-9]", b" ", bytes(range(256)).lower())


_MOST_KEPT, _LONGEST_KEPT = 50_000, 30


def _stem(word: str) -> str:
    """A stemmer is not thread-safe, and a new one costs little."""
    return str(snowballstemmer.stemmer("english").stemWord(word))


def _stem_of(word: str) -> str:
    """Empty for a function word. A stem would join "employer" with "employee"."""
    party = word.removesuffix("'s").removesuffix("s")
    if word in FUNCTION_WORDS or word in word_set("unstemmed"):
        return "" if word in FUNCTION_WORDS else word
    if party in word_set("parties") and party.endswith(("er", "or", "ee", "ant", "ent")):
        return party
    return _stem((word not in word_set("not_inflections") and look_up("base_forms", word)) or word)


_ALIKE = [list(map(_stem_of, words)) for words in word_groups("same_meaning")]
_SAME_MEANING = {term: terms[0] for terms in _ALIKE for term in terms}


def fold(text: str) -> str:
    """Lower case without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.sub("[\u0300-\u036f]", "", letters)


class _Terms(dict[str, str]):
    """The terms of the words met lately."""

    def __missing__(self, word: str) -> str:
        stem = _stem_of(word)
        term = _SAME_MEANING.get(stem, stem)
        if len(self) > _MOST_KEPT:
            self.clear()
        return self.setdefault(word, term) if len(word) <= _LONGEST_KEPT else term


_term_of = _Terms().__getitem__


def terms_of(words: Iterable[str]) -> list[str]:
    """The term of each folded word. A function word's is empty."""
    return list(map(_term_of, words))


def term_set(text: str) -> frozenset[str]:
    return terms_named(words_of(fold(text)))


def terms_named(words: Iterable[str]) -> frozenset[str]:
    return frozenset(filter(None, map(_term_of, words)))


def split_key(key: str) -> str:
    """`total_cents` and `totalCents` as the words they are made of."""
    return _CAMEL_HUMP.sub(" ", key)


def relatives(word: str, table: str) -> list[str]:
    """What a packed table lists for a word, under any of its likely dictionary forms."""
    forms = [word, look_up("base_forms", word)]
    forms += [word[: -len(suffix)] + end for suffix, end in _SUFFIXES if word.endswith(suffix)]
    return [each for form in forms if form for each in (look_up(table, form) or "").split()]


@lru_cache(4096)
def synonym_terms(word: str) -> frozenset[str]:
    return terms_named(relatives(word, "synonyms"))


@lru_cache(4096)
def part_of_speech(word: str) -> str:
    """A word's most common use: "n", "v", "a", "r", or "p" for a person. The default is "n"."""
    if word.endswith("ed") and len(word) > 4 and not word.endswith("eed"):
        return "v"
    return [*relatives(word, "parts_of_speech"), "n"][0]


@cache
def listed_terms(name: str) -> frozenset[str]:
    return terms_named(word_set(name))


def words_of(text: str) -> list[str]:
    """One folded word for each match of `WORD`, so that indexes line up with its spans."""
    if not text.isascii():
        return [word.lower() if word.isascii() else fold(word) for word in WORD.findall(text)]
    if "'" in text or (("," in text or "." in text[:-1]) and _INNER_MARK.search(text)):
        return _ASCII_WORD.findall(text.lower())
    return text.encode().translate(_SPACED_WORDS).decode().split()


def word_spans(text: str) -> list[Span]:
    found = _ASCII_WORD.finditer(text.lower()) if text.isascii() else WORD.finditer(text)
    return list(map(re.Match.span, found))
