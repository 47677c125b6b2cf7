"""Cuts an answer or an expected fact into sentences of words, values and marks."""

import re
from typing import NamedTuple

from .._align.statements import read_pieces
from .._data import is_in_dictionary
from .._document.cleaning import strip_inline_markup
from .._document.lazy import regex
from .._document.words import WORD, fold, terms_of
from .._read.reading import Value, read
from .._values.quantity import Quantity

_TOKEN = regex(rf"(?:{WORD.pattern})(?:\+\+|#(?!\w))?|[,;:()|—&=]|(?<= )[-–](?= )")
_NEGATED_WORD = regex(
    r"(?:non(?=\w{5})|un(?=available|supported|paid|safe|necessary|suitable|affected|changed)"
    r"|in(?=eligible|valid|compatible|active)|im(?=possible))(\w+)"
)
# "No. 10" denies nothing, and "is not, in fact, free" has no break.
_NO_NEGATION = regex(r"\bNo\.(?= )|, (?:in fact|however|actually|unfortunately|of course),")
_INFLECTION = regex(r"(?<=\w\w)(?:ies|ied|ing|e?d|e?s|e|y)$")
_DOUBLED_END = regex(r"(\w)\1$")
_SAME_WORD = {"&": "and", "shall": "must", "may": "can", "ca": "can", "wo": "will"}


class Token(NamedTuple):
    start: int
    end: int
    word: str
    """Folded. Empty for a value."""
    root: str = ""
    """What the word's inflections share."""
    value: Value | None = None
    is_capitalised: bool = False


class Statement(NamedTuple):
    text: str
    tokens: list[Token]
    places: dict[str, list[int]]
    """The positions of each root. Values are under the empty one."""


def statements(text: str) -> list[Statement]:
    """A table's row is one statement, so that a cell may deny its neighbour."""
    found = []
    for piece in read_pieces(text):
        sentence, origin = strip_inline_markup(piece.text).text, piece.passages[0].origin
        tokens = _tokens(sentence, read(sentence, origin.conventions, is_answer=True).values)
        places: dict[str, list[int]] = {}
        for place, token in enumerate(tokens):
            places.setdefault(token.root, []).append(place)
        found.append(Statement(sentence, tokens, places))
    return found


def _tokens(text: str, values: list[Value]) -> list[Token]:
    tokens = [Token(value.start, value.end, "", value=value) for value in values]
    spans = [(value.start, value.end) for value in values]
    for value in values:
        if isinstance(value, Quantity):
            spans += filter(None, (value.period_span, value.bound_span))
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    text = _NO_NEGATION.sub(lambda match: " " * len(match.group()), text)
    for match in _TOKEN.finditer(text):
        for word in _spelled_out(fold(match.group())):
            word = _SAME_WORD.get(word, word)
            tokens.append(Token(*match.span(), word, _root(word), None, match.group()[0].isupper()))
    return sorted(tokens, key=lambda token: token.start)


def _spelled_out(word: str) -> list[str]:
    if word == "cannot":
        return ["can", "not"]
    if word.endswith("n't"):
        return [word[:-3], "not"]
    if negated := _NEGATED_WORD.fullmatch(word):
        return ["non", negated[1]]
    return [re.sub(r"'(?:s|re|ve|ll|d|m)$", "", word)]


def _root(word: str) -> str:
    """Joins "fee" with "fees". A stem alone would also join "organ" with "organisation"."""
    if not is_in_dictionary(word):
        return word
    bare = _DOUBLED_END.sub(r"\1", _INFLECTION.sub("", word).rstrip("e"))
    return f"{bare} {terms_of([word])[0] or word}"
