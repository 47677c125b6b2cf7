"""The sources, read once. Values are read only when a claim needs them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from operator import attrgetter

from .._document.blocks import read_document
from .._document.cleaning import clean_characters
from .._document.lazy import lazy
from .._document.mapped import Mapped
from .._document.words import WORD, terms_of, words_of
from .._inputs import Source
from .._passages.labels import make_label
from .._passages.outline import Outline
from .._passages.passage import Fact, Passage
from .._read.reading import Reading, Value, read
from .._values.moments import period_axis
from .sections import Sections
from .value_lookup import ValueLookup

# Bounds on the work that one claim can cause, however alike the passages are.
_MOST_POSTINGS = 250
_COMMON = 80
_TIE = 1e-6
_MOST_ALIKE = 40
_FEWEST_STATEMENT_CELLS = 30
_MERE_NUMBER = re.compile(r"(?i:passage|source|document|doc|excerpt|chunk)?\W*\d+\W*")
_LONG_NUMBER = re.compile(r"\d(?:[ .()-]{0,2}\d){6}")
_VERSION = re.compile(r"(?<![\d.])\d{1,4}(?:\.\d{1,5}){1,3}(?:-[a-z]{1,8}\.?\d{0,3})?")


class SourceIndex:
    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self.size = sum(len(source.text) for source in sources)
        self.passages: list[Passage] = []
        self.captions: list[Reading] = []
        """Each source's title and citation."""
        for number, source in enumerate(sources):
            self._add(number, source)
        postings: dict[str, list[int]] = defaultdict(list)
        for number, passage in enumerate(self.passages):
            passage.number = number
            for term in passage.all_terms:
                postings[term].append(number)
        self.postings = dict(postings)
        self.sections = Sections(self.passages)
        self.has_cells = any(map(attrgetter("cell"), self.passages))

    def _add(self, number: int, source: Source) -> None:
        named = ", ".join(filter(None, (source.title, source.citation)))
        is_telling = bool(named) and not _MERE_NUMBER.fullmatch(named)
        caption = (
            read(clean_characters(Mapped(named)).text) if is_telling else Reading("", [], [], "")
        )
        self.captions.append(caption)
        cited = [provision.path for provision in caption.provisions]
        if not cited and source.citation and re.fullmatch(r"\d[\w.()]{0,12}", source.citation):
            cited = [tuple(WORD.findall(source.citation.replace(".", " ").lower()))]
        title = (make_label(caption.text, "title"),) if is_telling else ()
        outline = Outline(
            read_document(source.text), number, title=title, provision=cited[-1] if cited else ()
        )
        for piece in outline.pieces():
            self.passages += piece.passages

    def search(self, weights: Mapping[str, float], most: int) -> list[Passage]:
        return [passage for _, passage in self.ranked(weights, most)]

    def ranked(self, weights: Mapping[str, float], most: int) -> list[tuple[float, Passage]]:
        """The passages that share most with the weighted terms, best first, with close ties."""
        postings = self.postings
        present = sorted([(len(postings[term]), term) for term in weights if term in postings])
        scores: dict[int, float] = {}
        spent = 0
        for position, (size, term) in enumerate(present):
            spent += size
            if spent > _MOST_POSTINGS or (size > _COMMON and len(scores) >= 2 * most):
                self._add_common(scores, [term for _, term in present[position:]], weights)
                break
            weight = -weights[term]
            for number in postings[term]:
                scores[number] = scores[number] + weight if number in scores else weight
        floor = sorted(scores.values())[most - 1] + _TIE if len(scores) >= most else 0
        best = sorted([(score, number) for number, score in scores.items() if score <= floor])
        passages = self.passages
        return [(-score, passages[number]) for score, number in best[: 2 * most]]

    def _add_common(
        self, scores: dict[int, float], terms: list[str], weights: Mapping[str, float]
    ) -> None:
        """Terms that are too common to walk through only rank the passages already found."""
        if not scores:
            scores.update(dict.fromkeys(self._narrowed(tuple(terms[:6])), 0.0))
        found = set(scores)
        for term in terms:
            weight = weights[term]
            for number in found & self._posting_set(term):
                scores[number] -= weight

    @lazy
    def _narrowed(self) -> Callable[[tuple[str, ...]], list[int]]:
        # Each row of a long table asks with the same common terms.
        return lru_cache(_MOST_ALIKE)(self._narrow)

    def _narrow(self, terms: tuple[str, ...]) -> list[int]:
        """When even the rarest term is common, take passages that hold the others too."""
        numbers = frozenset(self.postings[terms[0]][: 8 * _MOST_POSTINGS])
        for term in terms[1:]:
            numbers = (numbers & self._posting_set(term)) or numbers
            if len(numbers) <= _MOST_ALIKE:
                break
        return sorted(numbers)[:_MOST_ALIKE]

    def _posting_set(self, term: str) -> frozenset[int]:
        if term not in self._posting_sets:
            self._posting_sets[term] = frozenset(self.postings[term])
        return self._posting_sets[term]

    @lazy
    def _posting_sets(self) -> dict[str, frozenset[int]]:
        return {}

    def holding(self, terms: Iterable[str]) -> list[Passage]:
        """Passages that hold every one of the terms."""
        wanted = frozenset(terms) - {""}
        if not wanted or not wanted <= self.postings.keys():
            return []
        rarest = min(sorted(wanted), key=lambda term: len(self.postings[term]))
        found = (self.passages[n] for n in self.postings[rarest][:_MOST_POSTINGS])
        return [passage for passage in found if wanted <= passage.all_terms]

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
        runs = [caption.words for caption in self.captions] + [p.words for p in self.passages]
        return f" {' '.join(chain.from_iterable(runs))} "

    @lazy
    def whole_text(self) -> str:
        return "\n".join(source.text for source in self.sources)

    def has_phrase(self, words: list[str]) -> bool:
        if not self.words.issuperset(words):
            return False
        phrase = f" {' '.join(words)} "
        # The passages that hold every word usually settle it, without a search of all the text.
        holders = self.holding(terms_of(words))[:_MOST_ALIKE]
        return any(phrase in f" {' '.join(p.words)} " for p in holders) or phrase in self.plain_text

    @lazy
    def is_mostly_records(self) -> bool:
        keyed = [p for p in self.passages if p.cell or (p.labels and p.labels[-1].role == "column")]
        return len(keyed) * 2 > len(self.passages)

    @lazy
    def passages_with_long_numbers(self) -> list[Passage]:
        return [p for p in self.passages if _LONG_NUMBER.search(p.text.text)]

    @lazy
    def versions(self) -> list[tuple[Passage, str]]:
        written = [(p, key) for p in self.passages for key in _VERSION.findall(p.text.text)]
        # A changelog's "3.1.1 Hotfix" is read as a numbered clause.
        return written + [
            (p, ".".join(p.provision)) for p in self.passages if len(p.provision) == 3
        ]

    @lazy
    def lines_by_first_term(self) -> dict[str, list[tuple[frozenset[str], list[Passage]]]]:
        """The rows of tables, each with the terms of its name, under the first of those terms."""
        table: dict[str, list[tuple[frozenset[str], list[Passage]]]] = {}
        for line in dict.fromkeys(p.cell.row for p in self.passages if p.cell and p.cell.in_table):
            if terms := line.cells[0].terms - {"total"}:
                alike = table.setdefault(min(terms), [])
                alike += [(terms, line.cells)][: _MOST_ALIKE - len(alike)]
        return table

    @lazy
    def has_statement(self) -> bool:
        """Whether the sources hold a sizeable table of figures by period."""
        cells = (p for p in self.passages if p.cell and p.cell.in_table and p.cell.key)
        dated = (p for p in cells if any(map(period_axis, p.labels[-1].terms)))
        return next(islice(dated, _FEWEST_STATEMENT_CELLS, None), None) is not None

    @lazy
    def cells_by_truth(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.truth]

    @lazy
    def _values(self) -> ValueLookup:
        return ValueLookup(self.passages, self.postings)

    def facts_like(self, value: Value) -> list[Fact]:
        return self._values.facts_like(value)
