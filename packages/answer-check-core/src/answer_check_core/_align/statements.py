"""The answer as statements, each with what earlier text and the question say it is about."""

from collections.abc import Iterator
from dataclasses import dataclass

from .._data import settings, word_set
from .._document.blocks import read_document
from .._document.lazy import lazy, regex
from .._document.mapped import Span
from .._document.words import FUNCTION_WORDS, listed_terms, part_of_speech, synonym_terms, term_set
from .._passages.outline import Outline, Piece
from .._passages.passage import PRONOUNS, Passage
from .._read.attachment import OWN, Weights, overlay
from .._read.names import is_ordinary
from .._read.reading import Reading
from .._read.stance import read_asides, read_disclaimers, stance_cues
from .index import SourceIndex

_ASKED = 0.3
"""The weight of a term that only the question gives."""
_REFERRED = 0.7
_MEASURES = [
    (term_set(name.replace("_", " ")), sorted(term_set(parts)))
    for name, parts in settings("words")["measures"].items()
]
_FOREIGN = word_set("foreign")
_LINES = regex(r"\b[Ll]ine(?:s(?: \d+,?)*(?: and)?)? $")
_BEYOND_LATIN = regex("[^\0-\u024f]")
_MOST_NEAREST = 5
_MOST_TERMS = 60


@dataclass(eq=False)
class Statement:
    """One sentence of the answer, or one cell of a table in it."""

    passage: Passage
    piece: Piece
    index: SourceIndex
    carried: Weights
    """From earlier sentences and the question."""
    asked: Weights
    asked_words: list[str]

    def __post_init__(self) -> None:
        self.reading = reading = self.passage.reading
        self.text = reading.text
        self.terms = frozenset(filter(None, reading.free_terms))
        """Its own content words, without values, references or markers."""
        self.topic = self.terms - listed_terms("weak") - listed_terms("filler")
        self.is_english = is_english(reading)
        self.is_code = self.piece.block.kind == "code"
        self.quoted: list[Passage] = []
        """What the writer's proofs say that it rests on."""
        disclaimers = read_disclaimers(reading)
        self.disclaims, self._unasserted = bool(disclaimers), disclaimers + read_asides(reading)

    def asserts(self, position: int) -> bool:
        """Not in advice, an example, a question, or a remark on what the sources lack."""
        spans = self._unasserted
        return not (spans and any(start <= position < end for start, end in spans))

    @property
    def is_bare(self) -> bool:
        """It has no subject of its own, and so is said of what was asked."""
        return bool(self.asked) and len(self.topic) < 2 and not self.passage.labels

    @property
    def refers_to_a_stranger(self) -> bool:
        """Its "it" or "his" stands for a name that no source has."""
        referred = (term for term, weight in self.carried.items() if weight == _REFERRED)
        return any(t not in self.index.postings and not is_ordinary(t) for t in referred)

    @lazy
    def cues(self) -> dict[str, float]:
        """Features of its form, which every signal on it shares."""
        passage = self.passage
        return stance_cues(self.reading) | {
            "in_table": bool(passage.cell),
            "is_heading": passage.is_heading or self.text.endswith(":"),
            "is_item": self.piece.block.kind == "item",
            "is_bare": self.is_bare,
            "has_question": bool(self.asked),
            "terms": len(self.topic),
            # The less the sources say on its subject, the less else the writer may have meant.
            "related_passages": len(self.nearest),
            "related_words": min(sum(len(each.words) for each in self.nearest), _MOST_TERMS),
            "values": len(self.reading.values),
            "known_share": 1 - len(self.new_terms) / (len(self.topic) or 1),
            "nearest_share": self.share_in(*self.nearest[:1]),
        }

    @lazy
    def pointer(self) -> Weights:
        """Every term that may point to the operands of a calculation."""
        pointer = dict.fromkeys(self.asked, OWN if self.is_bare else 0.5)
        for term, weight in (self.carried | self.passage.setting).items():
            pointer[term] = max(weight, pointer.get(term, 0))
        pointer.update((term, OWN) for _, term, _ in self.passage.attachment.placed[:_MOST_TERMS])
        for name, parts in _MEASURES:
            if name <= pointer.keys():
                weight = 0.8 * min(pointer[term] for term in name)
                pointer.update({term: max(weight, pointer.get(term, 0)) for term in parts})
        return pointer

    @lazy
    def nearest(self) -> list[Passage]:
        """The source passages that share most of its words."""
        weights = {term: w / 2 for term, w in (self.carried | self.passage.setting).items()}
        weights.update(dict.fromkeys(self.passage.terms, OWN))
        return list(dict.fromkeys(self.quoted + self.index.search(weights, _MOST_NEAREST)))

    @lazy
    def new_terms(self) -> frozenset[str]:
        """Those that neither the sources nor the question have."""
        return self.topic.difference(self.index.postings, self.asked)

    @lazy
    def synonyms(self) -> dict[str, frozenset[str]]:
        """For each new term, the terms of the sources that may mean the same."""
        known, new = self.index.postings.keys(), self.new_terms
        words = zip(self.passage.word_terms, self.passage.words, strict=True)
        return {term: frozenset(known & synonym_terms(word)) for term, word in words if term in new}

    @lazy
    def cited_lines(self) -> list[tuple[Span, int]]:
        """As in "app.py:290" and "line 19"."""
        text, reading = self.text, self.reading
        return [((each.start, each.end), each.line) for each in reading.exacts if each.line] + [
            ((each.start, each.end), int(each.written))
            for each in reading.figures
            if _LINES.search(text, max(0, each.start - 30), each.start) and 0 < each.written < 10**6
        ]

    def share_in(self, *passages: Passage) -> float:
        """How much of its topic the passages hold between them."""
        missing = self.topic.difference(*[passage.implied_terms for passage in passages])
        return 1 - len(missing) / len(self.topic) if self.topic else 0.0


def is_english(reading: Reading) -> bool:
    """As far as its words show."""
    if not reading.text.isascii():
        letters = "".join(filter(str.isalpha, reading.text))
        if len(_BEYOND_LATIN.findall(letters)) * 3 > len(letters):
            return False
    foreign = len(_FOREIGN.intersection(reading.words))
    english = len(FUNCTION_WORDS.intersection(reading.words) - _FOREIGN)
    if foreign == 1 and not english:
        return sum(not is_ordinary(word) for word in reading.words if word.isalpha()) < 2
    return foreign < 2 or foreign <= english


def read_pieces(text: str) -> list[Piece]:
    """The sentences and table rows of an answer or a question."""
    if not text:
        return []
    return list(Outline(read_document(text, is_answer=True), -1, is_answer=True).pieces())


def read_passages(text: str) -> list[Passage]:
    return [passage for piece in read_pieces(text) for passage in piece.passages]


def read_statements(
    pieces: list[Piece], question: list[Passage], index: SourceIndex
) -> Iterator[Statement]:
    question = question[-6:]
    asked = {t: _ASKED for each in question for _, t, _ in each.attachment.placed[:_MOST_TERMS]}
    asked_words = [word for each in question for word in each.words[:_MOST_TERMS]]
    # An opening "it" stands for what the question names.
    names = [(each, i) for each in question[-1:] for name in each.names for i in name.words]
    subject = frozenset(filter(None, [each.word_terms[i] for each, i in names]))
    block = None
    for piece in pieces:
        first = piece.passages[0]
        if piece.block is not block and piece.block.kind != "prose":
            subject = frozenset()
        block = piece.block
        named = _subject_of(first)
        has_pronoun = not PRONOUNS.isdisjoint(first.words[:3])
        weight = _REFERRED if has_pronoun else 0.2 if named else 0.5
        carried = overlay(asked, dict.fromkeys(sorted(subject), weight))
        for passage in piece.passages:
            yield Statement(passage, piece, index, carried, asked, asked_words)
        if not piece.block.table:
            refers_back = has_pronoun or not named
            subject = subject | named if refers_back and len(subject) < 8 else named


def _subject_of(passage: Passage) -> frozenset[str]:
    """The names in a sentence, and the nouns that open it."""
    reading = passage.reading
    terms = reading.free_terms
    named = {terms[i] for name in passage.names for i in name.words}
    named |= {exact.key for exact in reading.exacts if exact.kind in ("id", "version")}
    for i, word in enumerate(reading.words[:4]):
        if terms[i] and (i == 0 or part_of_speech(word) != "v" or not is_ordinary(word)):
            named.add(terms[i])
        elif word not in ("the", "a", "an", "your", "our", "for", "on", "in"):
            break
    return frozenset(named) - {""} - listed_terms("filler")
