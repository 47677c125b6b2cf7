"""Numbers the sources for a prompt, and picks the best passages when not all of them fit."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, zip_longest

from answer_check_core import Checker, Evidence
from answer_check_core.extend import passages, rank_passages

from ._errors import CallFailed
from ._prompts import escape, fence
from ._tokens import most_tokens

_LONGEST_PASSAGE = 1000
_LONGEST_LEAD = 200
_MOST_RANKED = 300
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


@dataclass(frozen=True, slots=True)
class Excerpt:
    """The fenced sources of one prompt, and the passages that it shows, by number."""

    text: str
    shown: dict[int, Evidence]
    is_whole: bool
    tokens: int


@dataclass(frozen=True, slots=True)
class _Passage:
    evidence: Evidence
    line: str
    tokens: int
    head: int
    """The passage that opens this one's block, such as a table's header row."""


class Passages:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._passages: list[_Passage] = []
        self._rankings: dict[str, list[Evidence]] = {}
        spans: list[list[tuple[int, int]]] = [[] for _ in checker.sources]
        for passage in passages(checker):
            spans[passage.source].append((passage.start, passage.end))
        for index, source in enumerate(checker.sources):
            self._add_source(index, source.text, spans[index])
        self._ends = [(item.evidence.source, item.evidence.end) for item in self._passages]
        self._tags = [most_tokens(self._source(index, "")) for index in range(len(spans))]
        self.whole = self._excerpt(range(len(self._passages)))

    def within(self, room: float, about: Sequence[str]) -> Excerpt:
        """All the passages if they fit in `room` tokens; else those closest to the given texts."""
        if self.whole.tokens <= room:
            return self.whole
        room -= most_tokens(self._wrap(""))
        chosen: set[int] = set()
        opened: set[int] = set()
        for index in dict.fromkeys(self._best_first(about)):
            passage = self._passages[index]
            source = passage.evidence.source
            cost = passage.tokens + (0 if source in opened else self._tags[source])
            if cost <= room:
                room -= cost
                chosen.add(index)
                opened.add(source)
        if not chosen:
            raise CallFailed("the model's context has no room for the sources")
        return self._excerpt(sorted(chosen))

    def _best_first(self, about: Sequence[str]) -> Iterator[int]:
        last = len(self._passages) - 1
        # Each text gets its best passage before any gets its second best.
        rankings = zip_longest(*(self._ranking(text) for text in about))
        for found in filter(None, chain.from_iterable(rankings)):
            first = min(bisect_left(self._ends, (found.source, found.start + 1)), last)
            final = min(bisect_left(self._ends, (found.source, found.end)), last)
            yield from range(first, final + 1)
            yield self._passages[first].head
            # An exception or a pronoun often sits in the next sentence.
            yield min(final + 1, last)
        yield from range(last + 1)

    def _ranking(self, text: str) -> list[Evidence]:
        if text not in self._rankings:
            self._rankings[text] = rank_passages(self._checker, text)[:_MOST_RANKED]
        return self._rankings[text]

    def _add_source(self, source: int, text: str, spans: list[tuple[int, int]]) -> None:
        head, previous_end = len(self._passages), 0
        for start, end in _covering(text, spans):
            number = len(self._passages) + 1
            if _BLANK_LINE.search(text, previous_end, start):
                head = number - 1
            # What lies between passages, such as a list's letters or a JSON key, is shown too.
            line = f'<p n="{number}">{escape(text[previous_end:end].strip())}</p>\n'
            evidence = Evidence(source=source, start=start, end=end, quote=text[start:end])
            self._passages.append(_Passage(evidence, line, most_tokens(line), head))
            previous_end = end

    def _excerpt(self, indexes: Sequence[int]) -> Excerpt:
        chosen = [self._passages[index] for index in indexes]
        body = "".join(
            self._source(source, "".join(passage.line for passage in group))
            for source, group in groupby(chosen, lambda passage: passage.evidence.source)
        )
        shown = {index + 1: self._passages[index].evidence for index in indexes}
        text = self._wrap(body)
        return Excerpt(text, shown, len(chosen) == len(self._passages), most_tokens(text))

    def _source(self, index: int, lines: str) -> str:
        source = self._checker.sources[index]
        names = fence("title", source.title or "") + fence("citation", source.citation or "")
        return f'<source marker="[{index + 1}]">\n{names}{lines}</source>\n'

    @staticmethod
    def _wrap(body: str) -> str:
        return f"<sources>\n{body}</sources>\n"


def _covering(text: str, spans: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The spans in order and without overlap, plus any long text that they leave out."""
    position = 0
    for start, end in sorted(spans):
        if end <= position:
            continue
        if start - position > _LONGEST_LEAD:
            yield from _pieces(text, position, start)
        yield from _pieces(text, max(start, position), end)
        position = end
    if any(character.isalnum() for character in text[position:]) or not spans:
        yield from _pieces(text, position, len(text))


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while start < end:
        stop = min(end, start + _LONGEST_PASSAGE)
        if stop < end and (space := text.rfind(" ", start + 1, stop)) > 0:
            stop = space
        piece = text[start:stop]
        if piece.strip():
            yield stop - len(piece.lstrip()), start + len(piece.rstrip())
        start = stop
