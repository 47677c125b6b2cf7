"""Which passages a marker such as "[2]" means."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .._document.lazy import lazy
from .._passages.passage import Passage
from .index import SourceIndex

_OWN_NUMBER = re.compile(
    r"\[(\d\d?)\]|(?:passage|source|document|doc|excerpt|chunk) ?#?(\d\d?)\b", re.IGNORECASE
)


@dataclass
class Numbering:
    index: SourceIndex

    @lazy
    def _numbers(self) -> list[int]:
        """Sources count from 1, unless their titles or their text number them."""
        titles = [_OWN_NUMBER.match(source.title or "") for source in self.index.sources]
        numbers, current, source = [], 0, -1
        for passage in self.index.passages:
            if passage.source != source:
                source, title = passage.source, titles[passage.source]
                current = int(title[1] or title[2]) if title else source + 1
            shown = passage.cell.shown if passage.cell else passage.text
            if not passage.previous and (own := _OWN_NUMBER.match(shown.text)):
                current = int(own[1] or own[2])
            numbers.append(current)
        return numbers

    @lazy
    def known(self) -> frozenset[int]:
        return frozenset(self._numbers) | frozenset(range(1, len(self.index.sources) + 1))

    @lazy
    def is_clear(self) -> bool:
        """Not when a lone source carries footnote marks of its own, which the answer may copy."""
        has_marks = any(re.search(r"\S ?\[\d\d?\]", source.text) for source in self.index.sources)
        return not has_marks or len(self.known) > 1

    @lazy
    def _terms(self) -> dict[int, set[str]]:
        terms: dict[int, set[str]] = {}
        for number, passage in zip(self._numbers, self.index.passages, strict=True):
            terms.setdefault(number, set()).update(passage.all_terms)
        return terms

    def terms_in(self, number: int) -> set[str]:
        return self._terms.get(number, set())

    def of(self, passage: Passage) -> int:
        return self._numbers[passage.number]
