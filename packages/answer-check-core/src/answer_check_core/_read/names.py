"""Reads proper names and quotations."""

from dataclasses import dataclass

from .._data import is_in_dictionary, word_set
from .._document.lazy import regex
from .._document.mapped import Span
from .._document.words import FUNCTION_WORDS
from .reading import Reading

_NOT_NAMES = word_set("not_names")
_SHORT_FORMS = word_set("abbreviations") | frozenset("abcdefghijklmnopqrstuvwxyz")
_CAPITALISED = regex(r"[^\W\d_a-z][^\W_]*+(?:'[^\W\d_]++)*+")
_TITLES = ("Mr. ", "Mrs. ", "Ms. ", "Dr. ", "Prof. ")
_JOINS = frozenset({" ", "-", " of ", " & ", ". ", " of the ", " de ", " van ", " von ", "."})
_OPENS_PHRASE = regex(r"(?:^|[:\"(—.!?]|\s[-–'])[\s\0\"'(]*$")
_QUOTED = regex(
    r"(?<![\w\"])\"(?=\S)([^\"]{2,600})(?<=\S)\"(?!\w)"
    r"|(?<![\w'])'(?=\w)([^']{12,300})(?<=\S)'(?!\w)"
)


@dataclass(slots=True, eq=False)
class Name:
    start: int
    end: int
    words: list[int]
    """Indexes into the reading's words."""


def bare(word: str) -> str:
    stem, _, ending = word.rpartition("'")
    return stem if stem and ending in ("s", "ll", "d", "ve", "re") else word


def is_ordinary(word: str) -> bool:
    return is_in_dictionary(bare(word)) or word in FUNCTION_WORDS


def read_names(reading: Reading) -> list[Name]:
    """Runs of capitalised words. A dictionary word that only opens a phrase is left out."""
    text = reading.rest
    names: list[Name] = []
    for match in _CAPITALISED.finditer(text):
        start, end = match.span()
        if not match.group()[0].isupper() or text[start - 1 : start].isalnum():
            continue
        index = reading.word_at(start)
        if index == len(reading.words):
            continue
        word = bare(reading.words[index])
        is_small = word in FUNCTION_WORDS and (len(word) < 2 or not match.group().isupper())
        if is_small or word in _NOT_NAMES or word.removesuffix("s") in _NOT_NAMES:
            continue
        ordinary = is_ordinary(word) and not (match.group().isupper() and 1 < len(word) < 5)
        end -= len(reading.words[index]) - len(word)
        gap = text[names[-1].end : start] if names else ""
        if gap in _JOINS and ("." not in gap or reading.words[names[-1].words[-1]] in _SHORT_FORMS):
            names[-1].end = end
            names[-1].words.append(index)
        elif (
            not ordinary
            or text.endswith(_TITLES, 0, start)
            or (start and not _OPENS_PHRASE.search(text, max(0, start - 6), start))
        ):
            names.append(Name(start, end, [index]))
    return names


def read_quotations(text: str) -> list[Span]:
    """The spans inside the quotation marks."""
    if '"' not in text and " '" not in text:
        return []
    return [match.span(match.lastindex or 0) for match in _QUOTED.finditer(text)]
