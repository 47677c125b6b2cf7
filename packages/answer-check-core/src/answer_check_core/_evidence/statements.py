"""The answer as statements, each with what earlier text and the question say it is about."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from .._data import settings, word_set
from .._document.blocks import read_document
from .._document.lazy import lazy
from .._document.words import FUNCTION_WORDS, listed_terms, part_of_speech, term_set
from .._passages.outline import Outline, Piece
from .._passages.passage import PRONOUNS, Passage, overlay
from .._read.attachment import OWN, Weights, value_terms
from .._read.disclaimers import read_disclaimers
from .._read.names import is_ordinary
from .._read.reading import Reading, Value
from .._values.moments import Date, period_axis
from .index import SourceIndex
from .sections import Section

ASKED = 0.3
"""The weight of a term that only the question gives."""

_MEASURES = [
    (term_set(name.replace("_", " ")), sorted(term_set(parts)))
    for name, parts in settings("words")["measures"].items()
]
_CUE_REACH = 20
_SHORT_QUESTION = 5
_OF_SEVERAL = word_set("difference_cues") | word_set("sum_cues") | word_set("setting_against")
_OF_SEVERAL |= {"or", "and", "which"}
_FOREIGN = word_set("foreign")
_SHIFTING = frozenset({"year", "quarter", "month"})
_OTHER_PERIOD = re.compile(
    r"(?<!on the )(?<!than the )(?<!from the )(?<!over the )\b(?:(?:previous|prior|following"
    r"|next) (?:year|quarter|month)"
    r"|(?:year|quarter|month) (?:before|earlier|after|later))\b"
)
_YEAR_BEFORE = re.compile(
    r"\*{0,2} (?:(?:a|one|the) year (?:ago|earlier|before)"
    r"|(?:in )?the (?:prior|previous|year-ago)[ -](?:year|quarter|period)(?<!prior quarter)"
    r"(?<!previous quarter))\b"
)
_BASELINE = re.compile(r"\b(?:from|than|compared|versus|vs|since|over|against)\b(?:(?! to )[^;])*$")
_EARLIER_LEVEL = re.compile(r"\b(?:times|than|double|above|below) the (\d{4}) (?:level|figure)")
_PART_OF = re.compile(r"(?:out of |\0 of (?:the |its |their |[A-Z]\w+'s ))$")
_BEYOND_LATIN = re.compile("[^\0-\u024f]")


class Statement:
    """One sentence of the answer, or one cell of a table in it."""

    def __init__(
        self,
        passage: Passage,
        piece: Piece,
        index: SourceIndex,
        carried: Weights,
        asked: Weights,
        before: Statement | None,
    ) -> None:
        """`carried` comes from earlier sentences and the question, and `asked` from it alone."""
        self.passage, self.piece, self.index = passage, piece, index
        self.asked, self.before = asked, before
        self.reading = reading = passage.reading
        self.text = reading.text
        self.terms = passage.terms
        """Its own content words, without values, references or markers."""
        if reading.rest is not reading.text:
            self.terms = frozenset(filter(None, reading.free_terms))
        self.topic = self.terms - listed_terms("weak")
        self.context = carried
        if passage.labels:
            setting = {t: w if w == OWN else 0.7 for t, w in passage.setting.items()}
            self.context = overlay(carried, setting)
        self.is_readable = _is_english(reading)
        self.disclaimed = read_disclaimers(reading)

    @lazy
    def named(self) -> frozenset[str]:
        """The terms of its proper names."""
        terms = self.passage.word_terms
        return frozenset([terms[i] for name in self.passage.names for i in name.words])

    @lazy
    def _only_replies(self) -> bool:
        """It opens the answer with one value and no subject, and so is said of what was asked."""
        if self.before or not self.asked or len(self.reading.values) != 1:
            return False
        if not self.terms:
            return True
        topic = self.topic - listed_terms("filler")
        is_bare = len(topic) < 3 and topic - self.asked.keys() <= listed_terms("replying")
        has_its_own = self.passage.labels or self.named or self.passage.may_deny
        return is_bare and not has_its_own and calculating_terms().isdisjoint(self.asked)

    def weights(self, value: Value) -> Weights:
        own = self.passage.attachment.weights(value)
        # A word that the sentence gives to another value is not this one's, whatever came before.
        weights = overlay(self.context, own) | own
        if self._only_replies:
            weights = dict.fromkeys(self.asked, 0.7 if self.terms else 0.8) | own
        if "the most " in self.text[: value.start].lower()[-30:] and not self.text.endswith(
            "most ", 0, value.start
        ):
            weights["maximum"] = OWN
        if (level := _EARLIER_LEVEL.search(self.text)) and level.end() != value.start - 4:
            weights.pop(level[1], None)
        if _is_an_age(self.reading, value):
            weights["age"] = OWN
        if _PART_OF.search(self.reading.rest, max(0, value.start - 40), value.start):
            weights["total"] = OWN
        return self._a_year_back(weights, value)

    def _a_year_back(self, weights: Weights, value: Value | None) -> Weights:
        """ "$5 a year earlier" is of the year before the one that is being spoken of."""
        if not value or not (back := _YEAR_BEFORE.match(self.text, value.end)):
            return weights
        years = [term for term in weights if period_axis(term) == "year"]
        dates = [each for each in self.reading.values if isinstance(each, Date)]
        if len(years) > 1 or any(date.start > value.end for date in dates):
            return weights
        spent = {*years, *term_set(back.group())}
        return {term: weights[term] for term in weights if term not in spent} | {
            str(int(year) - 1): max(ASKED, min(0.7, weights[year])) for year in years
        }

    def words_near(self, value: Value) -> list[str]:
        """In a long sentence, a far word of calculation belongs to another figure."""
        middle = self.reading.word_at(value.start)
        return self.reading.words[max(0, middle - _CUE_REACH) : middle + _CUE_REACH // 2]

    def pointer(self, claim: Value | None = None) -> Weights:
        """For a calculation, every word of the sentence points, and the question's do too."""
        is_bare = len(self.topic - listed_terms("filler")) < 2
        pointer = dict.fromkeys(self.asked, OWN if is_bare else 0.5)
        own = self.passage.attachment.weights(claim) if claim else {}
        for term, weight in self.context.items():
            pointer[term] = max(weight, pointer.get(term, 0))
        for _, term, value in self.passage.attachment.placed[:60]:
            if claim is None or value is not claim:
                weight = 0.7 if period_axis(term) else 0.35
                pointer[term] = max(
                    own.get(term, 0) if claim else OWN, weight, pointer.get(term, 0)
                )
        for name, parts in _MEASURES:
            if weight := min(pointer.get(term, 0) for term in name):
                pointer.update({term: max(0.8 * weight, pointer.get(term, 0)) for term in parts})
        return self._a_year_back(pointer, claim)

    @lazy
    def nearest(self) -> list[Passage]:
        """The source passages that share most of its words."""
        weights = {term: weight / 2 for term, weight in self.context.items()}
        weights.update(dict.fromkeys(self.passage.terms, OWN))
        return self.index.search(weights, 6)

    def under_another_heading(self, source: Passage) -> tuple[Section, Section] | None:
        """The section that a passage is in, and the one beside it that this speaks of instead."""
        if not source.labels or not self._heading_terms:
            return None
        return self.index.sections.named_instead(self._heading_terms, source)

    @lazy
    def _heading_terms(self) -> frozenset[str]:
        """Its words, and those that it firmly inherits, that some heading has."""
        return self.passage.terms.union(self.inherited) & self.index.sections.terms

    @property
    def inherited(self) -> set[str]:
        """The terms that earlier text, its labels or the question firmly give it."""
        return {term for term, weight in self.context.items() if weight >= 0.7}

    def asserts(self, position: int) -> bool:
        spans = self.disclaimed
        return not (spans and any(start <= position < end for start, end in spans))


@cache
def calculating_terms() -> frozenset[str]:
    names = ("difference_cues", "sum_cues", "mean_cues", "ratio_cues", "faint_cues")
    return frozenset().union(*map(listed_terms, names))


def _is_an_age(reading: Reading, value: Value) -> bool:
    """ "Ten years old", or "founded ten years ago"."""
    if value.kind != "time" or not reading.text.startswith((" ago", " old"), value.end):
        return False
    before = reading.terms[: reading.word_at(value.start)][-3:]
    is_founded = not listed_terms("founding").isdisjoint(before)
    return is_founded or reading.text.startswith(" old", value.end)


def _is_english(reading: Reading) -> bool:
    """As far as its words show."""
    if not reading.text.isascii():
        letters = "".join(filter(str.isalpha, reading.text))
        if len(_BEYOND_LATIN.findall(letters)) * 3 > len(letters):
            return False
    foreign = len(_FOREIGN.intersection(reading.words))
    return foreign < 2 or foreign <= len(FUNCTION_WORDS.intersection(reading.words))


def read_pieces(text: str) -> list[Piece]:
    """The sentences and table rows of an answer or a question."""
    return (
        list(Outline(read_document(text, is_answer=True), -1, is_answer=True).pieces())
        if text
        else []
    )


def read_statements(
    pieces: list[Piece], asked: list[Passage], index: SourceIndex
) -> Iterator[list[Statement]]:
    """The statements of each sentence or table row."""
    from_question: Weights = {}
    for passage in asked[-4:]:
        from_question.update((term, ASKED) for _, term, _ in passage.attachment.placed[:60])
    subject: frozenset[str] = frozenset()
    periods: Weights = {}
    block, before = None, None
    for piece in pieces:
        first = piece.passages[0]
        if piece.block is not block and piece.block.kind != "prose":
            subject, periods = frozenset(), {}
        block = piece.block
        named = _subject_of(first)
        refers_back = not PRONOUNS.isdisjoint(first.words[:3]) or not named
        weight = 0.7 if not PRONOUNS.isdisjoint(first.words[:3]) else 0.5 if refers_back else 0.2
        earlier = dict.fromkeys(subject, weight) | periods
        carried = overlay(from_question, earlier) if from_question else earlier
        if before is None and _stands_for_what_was_asked(first, asked):
            carried = dict.fromkeys(from_question, 0.7)
        if not _SHIFTING.isdisjoint(first.words) and _OTHER_PERIOD.search(first.text.text):
            carried = {term: weight for term, weight in carried.items() if not period_axis(term)}
        statements = [
            Statement(each, piece, index, carried, from_question, before) for each in piece.passages
        ]
        before = statements[-1]
        yield statements
        if not piece.block.table:
            subject = subject | named if refers_back and len(subject) < 8 else named
            periods = overlay(periods, _periods_of(first)) if first.reading.values else periods


def _stands_for_what_was_asked(opening: Passage, asked: list[Passage]) -> bool:
    """The "it" that opens an answer has only the question to refer to."""
    words = opening.words[opening.words[:1] in (["yes"], ["no"]) :]
    if words[:1] not in (["it"], ["it's"], ["he"], ["she"], ["they"]) or len(asked) != 1:
        return False
    question = asked[0]
    # A capital marks "Plus" as a plan.
    plain = [word for word in question.words if f" {word.title()}" not in question.text.text]
    return len(question.terms) <= _SHORT_QUESTION and _OF_SEVERAL.isdisjoint(plain)


def _subject_of(passage: Passage) -> frozenset[str]:
    """The names in a sentence, or else the nouns that open it."""
    reading = passage.reading
    terms = reading.free_terms
    named = {terms[i] for name in passage.names for i in name.words}
    # A model or tier may be told from its siblings only by a number, as "Aero 6" is.
    ends = {name.end + 1 for name in passage.names}
    named.update(
        term
        for value in reading.values
        if value.start in ends and not value.kind
        for term in value_terms(value)
    )
    named |= {exact.key for exact in reading.exacts if exact.kind in ("id", "version")}
    for i, word in enumerate(reading.words[:4]):
        if terms[i] and (i == 0 or part_of_speech(word) != "v" or not is_ordinary(word)):
            named.add(terms[i])
        elif word not in ("the", "a", "an", "your", "our", "for", "on", "in"):
            break
    return frozenset(named) - {""} - listed_terms("filler")


def _periods_of(passage: Passage) -> Weights:
    """The period that later sentences stay in. Of several, none can be assumed."""
    text = passage.text.text
    dates = [value for value in passage.reading.values if isinstance(value, Date)]
    if (
        len(dates) == 1
        or "from" not in passage.words[: passage.reading.word_at(dates[0].start) if dates else 0]
    ):
        dates = [
            date
            for date in dates
            if not _BASELINE.search(text[max(0, date.start - 70) : date.start])
        ]
    terms = {term for date in dates for term in date.terms()}
    axes = [period_axis(term) for term in terms]
    return {term: 0.5 if axes.count(period_axis(term)) == 1 else ASKED for term in sorted(terms)}
