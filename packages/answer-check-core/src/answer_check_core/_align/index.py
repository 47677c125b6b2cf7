"""The sources, read once. Values are read only when a claim needs them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from math import log
from operator import attrgetter
from typing import Any, TypeVar, cast

from .._document.blocks import read_document
from .._document.cleaning import clean_characters
from .._document.lazy import lazy, regex
from .._document.mapped import Mapped
from .._document.words import WORD, terms_of, words_of
from .._inputs import Source
from .._passages.labels import make_label
from .._passages.outline import Outline
from .._passages.passage import Passage
from .._passages.siblings import noted_money
from .._read.reading import Reading, read
from .._values.units import Unit
from .value_lookup import ValueLookup

# Bounds on the work that one claim can cause, however alike the passages are.
_MOST_POSTINGS = 400
_MOST_ALIKE = 40
_SHORTEST_FRAGMENT = 3
_LONGEST_NOTE = 2000
_MERE_NUMBER = regex(r"(?i:passage|source|document|doc|excerpt|chunk)?\W*\d+\W*")
_NUMERAL = regex(r"\d++(?:[,:]\d++)*+(?:\.\d++)?")
_BARE_CITATION = regex(r"\d[\w.()]{0,12}")
_PAGE = regex(r"(?i)\b(?:page[ =]|p\. ?)(\d{1,4})\b(?![-–]\d)")
_View = TypeVar("_View")


class SourceIndex:
    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self.captions = [_caption(source) for source in sources]
        """Each source's title and citation."""
        # A short source may be no more than a note on the others, that their money is in cents.
        notes = (noted_money(each.text) for each in sources if len(each.text) < _LONGEST_NOTE)
        money = next(filter(None, notes), None)
        self.by_source = [self._read(number, money) for number in range(len(sources))]
        self.passages = _without_repeats(self.by_source)
        postings: dict[str, list[int]] = defaultdict(list)
        for number, passage in enumerate(self.passages):
            passage.number = number
            for term in passage.all_terms:
                postings[term].append(number)
        self.postings = dict(postings)
        self.values = ValueLookup(self.passages)
        self._posting_set = cache(lambda term: frozenset(self.postings[term]))
        self._narrowed = lru_cache(512)(self._narrow)
        self._views: dict[object, Any] = {}

    def view(self, build: Callable[[SourceIndex], _View]) -> _View:
        """What `build` makes of the sources: once, and only if an answer needs it."""
        if build not in self._views:
            self._views.setdefault(build, build(self))
        return cast(_View, self._views[build])

    def _read(self, number: int, money: Unit | None) -> list[Passage]:
        source, caption = self.sources[number], self.captions[number]
        cited = [provision.path for provision in caption.provisions]
        if not cited and source.citation and _BARE_CITATION.fullmatch(source.citation):
            cited = [tuple(WORD.findall(source.citation.replace(".", " ").lower()))]
        title = (make_label(caption.text, "title"),) if caption.text else ()
        document, provision = read_document(source.text), cited[-1] if cited else ()
        outline = Outline(document, number, title=title, provision=provision, money=money)
        passages = [passage for piece in outline.pieces() for passage in piece.passages]
        if page := _PAGE.search(caption.text):
            for passage in passages:
                passage.page = passage.page or int(page[1])
        return passages

    def search(self, weights: Mapping[str, float], most: int) -> list[Passage]:
        """The passages that share most with the weighted terms, best first."""
        postings = self.postings
        present = sorted([(len(postings[term]), term) for term in weights if term in postings])
        scores: dict[int, float] = {}
        spent = 0
        for position, (size, term) in enumerate(present):
            spent += size
            weight = -weights[term] / (1 + log(size) / 2)
            if spent <= _MOST_POSTINGS:
                for number in postings[term]:
                    scores[number] = scores.get(number, 0.0) + weight
                continue
            # Terms that are too common to walk through only rank the passages already found.
            common = [each for _, each in present[position : position + 6]]
            scores = scores or dict.fromkeys(self._narrowed(*common), 0.0)
            for number in self._posting_set(term).intersection(scores):
                scores[number] += weight
        return [self.passages[number] for number in sorted(scores, key=scores.__getitem__)[:most]]

    def _narrow(self, rarest: str, *others: str) -> list[int]:
        """When even the rarest term is common, take passages that hold the others too."""
        numbers = self._posting_set(rarest)
        for term in others:
            if len(numbers) > _MOST_ALIKE:
                numbers = (numbers & self._posting_set(term)) or numbers
        return sorted(numbers)[: 2 * _MOST_ALIKE]

    def holding(self, terms: Iterable[str]) -> list[Passage]:
        """Passages that hold every one of the terms."""
        wanted = frozenset(terms) - {""}
        if not wanted or not wanted <= self.postings.keys():
            return []
        rarest = min(sorted(wanted), key=lambda term: len(self.postings[term]))
        found = (self.passages[n] for n in self.postings[rarest][:_MOST_POSTINGS])
        return [passage for passage in found if wanted <= passage.all_terms]

    def around(self, passage: Passage) -> list[Passage]:
        """A passage with its neighbours in the same source."""
        near = self.passages[max(0, passage.number - 1) : passage.number + 2]
        return [each for each in near if each.source == passage.source]

    def few_around(self, found: Sequence[Passage]) -> list[Passage]:
        """All of a short source, in which a claim may share no word with what it is about."""
        sources = [self.by_source[n] for n in dict.fromkeys(each.source for each in found)]
        short = (each for each in sources[:3] or [self.passages] if len(each) <= _MOST_ALIKE)
        return list(chain.from_iterable(short))

    @lazy
    def words(self) -> frozenset[str]:
        """Every folded word, from keys and titles too."""
        labels = set(chain.from_iterable(map(attrgetter("labels"), self.passages)))
        keys = words_of(" ".join(map(attrgetter("text"), labels)))
        texts = chain(self.passages, labels, self.captions)
        return frozenset(keys).union(*map(attrgetter("words"), texts))

    @lazy
    def plain_text(self) -> str:
        """All the sources as folded words with single spaces, to search for a phrase."""
        return f"{self.titles}{' '.join(chain.from_iterable(p.words for p in self.passages))} "

    @lazy
    def titles(self) -> str:
        """As `plain_text`. A tool's is its call, which names what it was run on."""
        return f" {' '.join(word for caption in self.captions for word in caption.words)} "

    @lazy
    def whole_text(self) -> str:
        return "\n".join(source.text for source in self.sources)

    @lazy
    def lower_text(self) -> str:
        """With the titles, to search for an identifier."""
        named = (f"{source.title or ''} {source.citation or ''}" for source in self.sources)
        return "\n".join([self.whole_text, *named]).lower()

    @lazy
    def numerals(self) -> frozenset[str]:
        """Every run of digits, however it was read."""
        runs = _NUMERAL.findall(self.lower_text)
        return frozenset(part for run in runs for part in (run.replace(",", ""), *run.split(",")))

    def has_phrase(self, words: list[str]) -> bool:
        if not self.words.issuperset(words):
            return False
        phrase = f" {' '.join(words)} "
        # The passages that hold every word usually settle it, without a search of all the text.
        holders = self.holding(terms_of(words))[:_MOST_ALIKE]
        return any(phrase in f" {' '.join(p.words)} " for p in holders) or phrase in self.plain_text


def _caption(source: Source) -> Reading:
    named = ", ".join(filter(None, (source.title, source.citation)))
    if not named or _MERE_NUMBER.fullmatch(named):
        return Reading("", [], [], "")
    return read(clean_characters(Mapped(named)).text)


def _without_repeats(by_source: list[list[Passage]]) -> list[Passage]:
    """Retrieval repeats whole sources and overlaps its chunks, which must change no verdict."""
    if len(by_source) == 1:
        return by_source[0]
    kept: list[Passage] = []
    seen: set[tuple[str, ...]] = set()
    for passages in by_source:
        keys = [_identity(passage) for passage in passages]
        kept += [passage for passage, key in zip(passages, keys, strict=True) if key not in seen]
        seen.update(keys)
    edges = {each for passages in by_source for each in (*passages[:1], *passages[-1:])}
    edges = {each for each in edges if not each.cell and len(each.words) >= _SHORTEST_FRAGMENT}
    size = _SHORTEST_FRAGMENT
    cut: dict[tuple[str, ...], list[Passage]] = defaultdict(list)
    for edge in edges:
        cut[tuple(edge.words[:size])].append(edge)
        cut[tuple(edge.words[-size:])].append(edge)
    fragments = {
        edge
        for whole in kept
        for key in (tuple(whole.words[:size]), tuple(whole.words[-size:]))
        for edge in cut.get(key, ())[:_MOST_ALIKE]
        if len(edge.words) < len(whole.words)
        and edge.source != whole.source
        and edge.text.text in whole.text.text
    }
    return [passage for passage in kept if passage not in fragments]


def _identity(passage: Passage) -> tuple[str, ...]:
    return (passage.shown.text, passage.text.text, *[label.text for label in passage.labels])
