"""Which passages a marker, a title, a page or a line number means."""

import re
from dataclasses import dataclass

from .._document.lazy import lazy, regex
from .._document.mapped import Span
from .._passages.passage import Passage
from .._read.reading import Reading
from .index import SourceIndex

_OWN_NUMBER = regex(
    r"\[(\d\d?)\]|(?:passage|source|document|doc|excerpt|chunk) ?#?(\d\d?)\b", re.IGNORECASE
)
_FOOTNOTE_MARK = regex(r"\S ?\[\d\d?\]")
_LINE = regex(r"(?:\.[a-z]{1,4}[:(]|\b[Ll]ines? |^ *(?=\d+:\d+ ))(\d{1,6})\b")
_LONGEST_TITLE = 6


@dataclass
class Numbering:
    index: SourceIndex

    @lazy
    def numbers(self) -> dict[Passage, int]:
        """Sources count from 1, unless their titles or their text number them."""
        numbers = {}
        for position, passages in enumerate(self.index.by_source):
            title = _OWN_NUMBER.match(self.index.sources[position].title or "")
            current = int(title[1] or title[2]) if title else position + 1
            for passage in passages:
                if not passage.previous and (own := _OWN_NUMBER.match(passage.shown.text)):
                    current = int(own[1] or own[2])
                numbers[passage] = current
        return numbers

    @lazy
    def by_text(self) -> dict[str, set[int]]:
        """The numbers of all the sources that repeat a passage."""
        table: dict[str, set[int]] = {}
        for passage, number in self.numbers.items():
            table.setdefault(passage.text.text, set()).add(number)
        return table

    @lazy
    def known(self) -> frozenset[int]:
        return frozenset(self.numbers.values()) | frozenset(range(1, len(self.index.sources) + 1))

    @lazy
    def is_clear(self) -> bool:
        """Not when a lone source carries footnote marks of its own, which the answer may copy."""
        distinct = {source.text for source in self.index.sources}
        is_lone = len(distinct) == 1 and len(self.known) == len(self.index.sources)
        return not (is_lone and _FOOTNOTE_MARK.search(distinct.pop()))

    @lazy
    def terms(self) -> dict[int, set[str]]:
        terms: dict[int, set[str]] = {}
        for passage, number in self.numbers.items():
            terms.setdefault(number, set()).update(passage.all_terms)
        return terms

    @lazy
    def pages(self) -> frozenset[int]:
        return frozenset(passage.page for passage in self.index.passages) - {0}

    @lazy
    def lines(self) -> dict[Passage, list[int]]:
        """The lines of a file that each passage is, or speaks of."""
        found = (
            (each, [each.line] * bool(each.line) + list(map(int, _LINE.findall(each.shown.text))))
            for each in self.index.passages
        )
        return {passage: lines for passage, lines in found if lines}

    def named(self, name: str) -> list[int]:
        """The positions of the sources whose title or citation holds a name."""
        name = name.lower()
        captions = (f"{s.title or ''} {s.citation or ''}".lower() for s in self.index.sources)
        return [position for position, caption in enumerate(captions) if name in caption]

    @lazy
    def _titles(self) -> dict[tuple[str, ...], list[int]]:
        table: dict[tuple[str, ...], list[int]] = {}
        for position, caption in enumerate(self.index.captions):
            if 1 < len(caption.words) <= _LONGEST_TITLE:
                table.setdefault(tuple(caption.words), []).append(position)
        return table if len(table) > 1 else {}

    def titles_in(self, reading: Reading) -> list[tuple[Span, list[int]]]:
        """Nothing if it names several, since it may then draw on each."""
        words = reading.words[:100] if self._titles else []
        found = [
            ((reading.spans[i][0], reading.spans[i + size - 1][1]), sources)
            for size in range(2, _LONGEST_TITLE + 1)
            for i in range(len(words) - size + 1)
            if (sources := self._titles.get(tuple(words[i : i + size])))
        ]
        return found if len(found) == 1 and not reading.markers else []
