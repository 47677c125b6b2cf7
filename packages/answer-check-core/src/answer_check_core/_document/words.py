"""Words, and the terms under which their inflections and close synonyms meet."""

from __future__ import annotations

import re
import threading
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache

import Stemmer

from .._data import word_groups, word_set, word_table
from .mapped import Span

WORD = re.compile(r"[^\W_]++(?:(?<=\d)[.,]\d++|'[^\W\d_]++)*+")
FUNCTION_WORDS = word_set("function")

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|_")
_SUFFIXES = [("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y")]
_SUFFIXES += [("ing", ""), ("ing", "e"), ("'s", "")]
_ASCII_WORD = re.compile(r"[a-z0-9]++(?:(?<=[0-9])[.,][0-9]++|'[a-z]++)*+")
_INNER_MARK = re.compile(r"[.,][0-9]")
_SPACED_WORDS = bytes(
    ord(character.lower()) if character.isalnum() else ord(" ")
    for character in map(chr, range(128))
).ljust(256)


def _new_stemmer() -> Stemmer.Stemmer:
    # Its own cache is slower than stemming again.
    return Stemmer.Stemmer("english", 0)


def _stems(words: list[str]) -> list[str]:
    stems: list[str] = _new_stemmer().stemWords(words)
    return stems


def _fixed_terms() -> dict[str, str]:
    forms = word_table("base_forms")
    fixed = dict(zip(forms, _stems(list(forms.values())), strict=True))
    for word in word_set("not_inflections"):
        fixed.pop(word, None)
    for party in word_set("parties"):
        if party.endswith(("er", "or", "ee", "ant", "ent")):
            fixed.update(dict.fromkeys((party, f"{party}s", f"{party}'s"), party))
    fixed.update((word, word) for word in word_set("unstemmed"))
    return fixed | dict.fromkeys(FUNCTION_WORDS, "")


def _plain_terms(words: list[str]) -> list[str]:
    return list(map(_FIXED.get, words, _stems(words)))


_FIXED = _fixed_terms()
_SAME_MEANING = {
    term: terms[0] for terms in map(_plain_terms, word_groups("same_meaning")) for term in terms
}


def fold(text: str) -> str:
    """Lower case without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.sub("[\u0300-\u036f]", "", letters)


class _Terms(dict[str, str]):
    """The term of each word met so far. A stemmer is not thread-safe, so each has its own."""

    def __init__(self) -> None:
        self.stem = _new_stemmer().stemWord

    def __missing__(self, word: str) -> str:
        stem = _FIXED[word] if word in _FIXED else self.stem(word)
        term = self[word] = _SAME_MEANING.get(stem, stem)
        return term


class _PerThread(threading.local):
    term_of: Callable[[str], str] | None = None


_per_thread = _PerThread()


def terms_of(words: Iterable[str]) -> list[str]:
    """The term of each folded word. A function word's is empty."""
    return list(map(_per_thread.term_of or _Terms().__getitem__, words))


@contextmanager
def stemming_once() -> Iterator[None]:
    """Inside this block no word is stemmed twice. Nothing is kept after it."""
    outer = _per_thread.term_of
    _per_thread.term_of = outer or _Terms().__getitem__
    try:
        yield
    finally:
        _per_thread.term_of = outer


def term_set(text: str) -> frozenset[str]:
    return terms_named(words_of(fold(text)))


def terms_named(words: Iterable[str]) -> frozenset[str]:
    return frozenset(filter(None, map(_per_thread.term_of or _Terms().__getitem__, words)))


def split_key(key: str) -> str:
    """`total_cents` and `totalCents` as the words they are made of."""
    return _CAMEL_HUMP.sub(" ", key)


def relatives(word: str, table_name: str) -> list[str]:
    """What a packed table lists for a word, under any of its likely dictionary forms."""
    table = word_table(table_name)
    found = table.get(word, "").split()
    if base := word_table("base_forms").get(word):
        found += table.get(base, "").split()
    if word[-1] in "sdg":
        for suffix, ending in _SUFFIXES:
            if word.endswith(suffix):
                found += table.get(word[: -len(suffix)] + ending, "").split()
    return found


def synonym_terms(word: str) -> frozenset[str]:
    return terms_named(relatives(word, "synonyms"))


def part_of_speech(word: str) -> str:
    """A word's most common use: "n", "v", "a", "r", or "p" for a person. The default is "n"."""
    if word.endswith("ed") and len(word) > 4 and not word.endswith("eed"):
        return "v"
    return (
        word_table("parts_of_speech").get(word) or (relatives(word, "parts_of_speech") or ["n"])[0]
    )


@cache
def person_words() -> frozenset[str]:
    singular = [word for word, use in word_table("parts_of_speech").items() if use == "p"]
    return frozenset(
        singular + [f"{word}s" for word in singular] + [f"{word}'s" for word in singular]
    )


@cache
def listed_terms(name: str) -> frozenset[str]:
    return terms_named(word_set(name))


def words_of(text: str) -> list[str]:
    """One folded word for each match of `WORD`, so that indexes line up with its spans."""
    if not text.isascii():
        return [word.lower() if word.isascii() else fold(word) for word in WORD.findall(text)]
    if text.isalnum():
        return [text.lower()]
    if "'" in text or (("," in text or "." in text[:-1]) and _INNER_MARK.search(text)):
        return _ASCII_WORD.findall(text.lower())
    return text.encode().translate(_SPACED_WORDS).decode().split()


def word_spans(text: str) -> list[Span]:
    found = _ASCII_WORD.finditer(text.lower()) if text.isascii() else WORD.finditer(text)
    return list(map(re.Match.span, found))
