"""Cuts an answer or an expected fact into sentences of words, values and marks."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .._readers.conventions import conventions_of
from .._readers.reading import Value, read
from .._text.cleaning import clean_characters, decode_entities, strip_inline_markup
from .._text.mapped import Mapped
from .._text.sentences import sentence_spans
from .._text.words import WORD, fold
from .._values.quantity import Quantity

_LINE_END = re.compile(r"(?<!:)\n(?![a-z])|\n(?=\s*\n)")
_LINE_MARKER = re.compile(r"^[ \t>#]*+(?:[-+*•]|\d{1,2}[.)])?[ \t]+", re.MULTILINE)
_TOKEN = re.compile(rf"(?:{WORD.pattern})(?:\+\+|#(?!\w))?|[,;:()|—&=]|(?<= )[-–](?= )")
_NEGATED_WORD = re.compile(
    r"(?:non(?=\w{5})|un(?=available|supported|paid|safe|necessary|suitable|affected|changed)"
    r"|in(?=eligible|valid|compatible|active)|im(?=possible))(\w+)"
)
_SAME_WORD = {"&": "and", "shall": "must", "may": "can", "ca": "can", "wo": "will"}


@dataclass(frozen=True, slots=True)
class Token:
    start: int
    end: int
    word: str
    """Folded. Empty for a value."""
    value: Value | None = None
    is_capitalised: bool = False


@dataclass(frozen=True, slots=True)
class Statement:
    text: str
    tokens: list[Token]


def statements(text: str) -> list[Statement]:
    cleaned = _LINE_MARKER.sub("", decode_entities(clean_characters(Mapped(text))).text)
    conventions = conventions_of(cleaned)
    found = []
    for line in _LINE_END.split(cleaned):
        line = strip_inline_markup(Mapped(line)).text.strip()
        for start, end in sentence_spans(line):
            sentence = line[start:end]
            values = read(sentence, conventions, is_answer=True).values
            found.append(Statement(sentence, _tokens(sentence, values)))
    return found


def _tokens(text: str, values: list[Value]) -> list[Token]:
    tokens = [Token(value.start, value.end, "", value) for value in values]
    spans = [(value.start, value.end) for value in values]
    for value in values:
        if isinstance(value, Quantity):
            spans += filter(None, (value.period_span, value.bound_span))
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    for match in _TOKEN.finditer(text):
        for word in _spelled_out(fold(match.group())):
            word = _SAME_WORD.get(word, word)
            tokens.append(Token(*match.span(), word, None, match.group()[0].isupper()))
    return sorted(tokens, key=lambda token: token.start)


def _spelled_out(word: str) -> list[str]:
    if word == "cannot":
        return ["can", "not"]
    if word.endswith("n't"):
        return [word[:-3], "not"]
    if negated := _NEGATED_WORD.fullmatch(word):
        return ["non", negated[1]]
    return [re.sub(r"'(?:s|re|ve|ll|d|m)$", "", word)]
