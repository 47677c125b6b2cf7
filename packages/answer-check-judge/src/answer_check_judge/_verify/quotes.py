"""Finds a model's quotation in the text that it was meant to be copied from."""

from __future__ import annotations

import re
from collections.abc import Sequence

from answer_check_core import Sentence

from .._prompts import unescape

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[<>%$£€]")
_PASSAGE_TAG = re.compile(r'</?p(?: n="\d+")?>')
_SHARE_OF_WORDS = 0.6


class Quotable:
    """A text to search without regard to case, spacing or punctuation."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._tokens = list(_TOKEN.finditer(text))
        self._joined = _joined([token[0] for token in self._tokens])

    def find(self, quote: str) -> tuple[int, int] | None:
        quote = unescape(_PASSAGE_TAG.sub(" ", quote)).strip()
        words = _TOKEN.findall(quote)
        at = self._joined.find(_joined(words)) if words else -1
        if at < 0:
            return None
        first = self._joined.count(" ", 0, at)
        start, end = self._tokens[first].start(), self._tokens[first + len(words) - 1].end()
        # An exact copy keeps its own opening and closing punctuation.
        exact = self.text.find(quote, max(end - len(quote), 0), start + len(quote))
        return (exact, exact + len(quote)) if exact >= 0 else (start, end)


def closest_sentence(claim: str, sentences: Sequence[Sentence]) -> tuple[int, int] | None:
    """The sentence that a reworded claim is about, if one has most of its words."""
    wanted = _words(claim)
    best = max(sentences, key=lambda sentence: len(wanted & _words(sentence.text)), default=None)
    if best and wanted and len(wanted & _words(best.text)) >= _SHARE_OF_WORDS * len(wanted):
        return best.start, best.end
    return None


def _words(text: str) -> set[str]:
    return set(_TOKEN.findall(text.casefold()))


def _joined(tokens: Sequence[str]) -> str:
    return f" {' '.join(tokens).casefold()} "
