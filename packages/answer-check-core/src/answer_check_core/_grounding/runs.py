"""Where a sentence has the words and values of an expected fact, denied or not."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from .._data import phrases
from .._document.words import FUNCTION_WORDS
from .._values.moments import Date
from .denial import BREAKS, NEGATIONS
from .sameness import places_of
from .tokens import Statement, Token

Run = tuple[int, int]
"""The first and last token of a match."""

_LINKS = frozenset(phrases("is are was were be been of for : | ="))
_GLUE = _LINKS | frozenset(
    phrases(
        """a an the this that these those there it its they their you your we our am being do does
        did has have had will would to in on at by with and any per each every , ( ) — - – ;"""
    )
)
_FREE = _GLUE | FUNCTION_WORDS | NEGATIONS
_DIVIDERS = BREAKS | {",", "and"}
_BEFORE_A_VALUE = frozenset(phrases("cost costs take takes last lasts"))
_DIRECTIONS = frozenset(phrases("to from before after than by"))
# Leaves out the scripts that put no spaces between words.
_WORD_PART = r"[^\W_\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]"
_OPTIONAL_MARK = re.compile(r"(?<=[A-Za-z])[-.]?(?=[A-Za-z])|(?<=\d{3})[ -]?(?=\d{3})")
_LONGEST_RESPELLED = 24


class Wanted:
    """One sentence of an expected fact, ready to be looked for."""

    def __init__(self, fact: Statement) -> None:
        self._fact = fact
        self._tokens = fact.tokens
        wording = fact.text.rstrip(".!,;")
        # Only their capitals tell "US", "WHO" and "May" from everyday words.
        self._is_name = wording.lower() in FUNCTION_WORDS and (
            wording == "May" or (wording.isupper() and wording != "NO")
        )
        self._verbatim = re.compile(
            rf"(?<!{_WORD_PART})(?<!\d[.,]){_spellings(wording)}(?!{_WORD_PART}|[.,]\d|\+\+|#|'t)",
            0 if self._is_name else re.IGNORECASE,
        )
        self.keys = [index for index in range(len(self._tokens)) if self._is_key(index)]
        """Where the fact has tokens that the answer must have too."""

    def verbatim_runs(self, sentence: Statement) -> Iterator[Run]:
        """The fact's own characters, which the readers may take differently in a sentence."""
        for match in self._verbatim.finditer(sentence.text):
            start, end = match.span()
            run = [i for i, t in enumerate(sentence.tokens) if t.start < end and t.end > start]
            if run and not any(_cuts_figure(sentence.tokens[i], start, end) for i in run):
                yield run[0], run[-1]

    def reworded_runs(self, sentence: Statement) -> Iterator[Run]:
        places = {}
        for key in self.keys:
            places[key] = places_of(self._tokens[key], self._fact, sentence)
            if not places[key] or self._is_name:
                return
        # Each turn puts the end of the fact first: "free shipping" is also "shipping is free".
        for turn in range(len(self.keys)):
            if turn and not self._may_part(self.keys[turn - 1], self.keys[turn]):
                continue
            order = self.keys[turn:] + self.keys[:turn]
            for start in places[order[0]]:
                end = start
                for previous, key in pairwise(order):
                    following = bisect_right(places[key], end)
                    if following == len(places[key]):
                        break
                    between = sentence.tokens[end + 1 : places[key][following]]
                    if not self._joins([token.word for token in between], previous, key):
                        break
                    end = places[key][following]
                else:
                    yield start, end

    def _is_key(self, index: int) -> bool:
        token, is_last = self._tokens[index], index == len(self._tokens) - 1
        if token.word in _BEFORE_A_VALUE and index and not is_last:
            return self._tokens[index + 1].value is None
        if token.word in _GLUE:
            # The A of "Plan A", and the "in" of "opt in".
            is_label = token.is_capitalised and token.word in ("a", "it")
            return index > 0 and (is_label or (is_last and token.word in ("in", "on")))
        return token.word not in NEGATIONS

    def _joins(self, between: list[str], previous: int, key: int) -> bool:
        """Whether these words of the answer join two keys as the fact joins them."""
        extra = [word for word in between if word not in _FREE]
        if len(extra) > 1 or "" in extra:
            return False
        if key < previous:
            has_value = bool(self._tokens[previous].value or self._tokens[key].value)
            is_linked = not _LINKS.isdisjoint([*between, *(t.word for t in self._tokens)])
            return _DIVIDERS.isdisjoint(between) and (has_value or (is_linked and not extra))
        if self._is_one_name(previous, key):
            return not between
        joint = [token.word for token in self._tokens[previous + 1 : key]]
        is_range = joint == ["to"] and between in (["-"], ["–"], ["and"])
        return is_range or _DIVIDERS.isdisjoint(between) or not _DIVIDERS.isdisjoint(joint)

    def _is_one_name(self, previous: int, key: int) -> bool:
        first, second = self._tokens[previous], self._tokens[key]
        return key == previous + 1 and first.is_capitalised and second.is_capitalised

    def _may_part(self, previous: int, key: int) -> bool:
        joint = (token.word for token in self._tokens[previous : key + 1])
        return _DIRECTIONS.isdisjoint(joint) and not self._is_one_name(previous, key)


def _spellings(wording: str) -> str:
    """Lets "e-mail" meet "email", "U.S." meet "US", and a phone number regroup."""
    if len(wording) > _LONGEST_RESPELLED:
        return re.escape(wording)
    first, *pieces = _OPTIONAL_MARK.split(wording)
    marked = (("[ -]?" if p[:1].isdigit() else "[-.]?") + re.escape(p) for p in pieces if p)
    return re.escape(first) + "".join(marked)


def _cuts_figure(token: Token, start: int, end: int) -> bool:
    """As "thirty days" does in "one hundred and thirty days"."""
    is_figure = token.value is not None and not isinstance(token.value, Date)
    return is_figure and (token.start < start or token.end > end)
