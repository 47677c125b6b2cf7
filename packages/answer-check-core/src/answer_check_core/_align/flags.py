"""Finds where a sentence speaks of a yes-or-no field, and which way it speaks."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, partial

from .._document.lazy import lazy, regex
from .._document.words import FUNCTION_WORDS, listed_terms, terms_of
from .._passages.passage import Passage
from .index import SourceIndex
from .statements import Statement

_MOST_ALIKE = 200
_MOST_MENTIONS = 20
_DENIES_BEFORE = regex(
    r"(?:\b(?:no|not|nobody|without|lacks?|lacking|nor|neither|never|cannot|non|absence|except|excludes?"
    r"|excluding|rather than|out of(?= \Z))\b|n't\b)(?! only\b)",
    re.IGNORECASE,
)
_DENIES_AFTER = regex(
    r"[\w ,/`-]{0,60}?(?<! and)(?: (?:is|are|was|were|has|have)(?: \w+ly)?"
    r"(?: not|n't| unavailable| disabled| closed| inactive"
    r"| (?:turned |switched |set to )?`?(?:off|false)\b)"
    r"| not (?:available|offered|provided|allowed|included|accepted))"
    r"|[\w ]{0,20}: (?:no|none|false|not|unavailable|disabled)\b",
    re.IGNORECASE,
)
_AFFIRMS_AFTER = regex(r"(?: \w+){0,2} (?:is|are) (?!not)")
_VERB = (
    r"(?:is|are|has|have|offers?|provides?|does|do|can|features?|accepts?|takes?|allows?|includes?)"
)
_RESETS = regex(
    r"[;:]|\b(?:but|although|though|while|however(?!,)|yet|whereas|despite|instead|so|because)\b"
    rf"|(?:,|\band) (?:(?:it|they|the \w+|there|you|all \w+) )?(?:also )?{_VERB}\b"
    r"|, (?:and )?(?:it|they|the|with|there)\b",
    re.IGNORECASE,
)
_HAS_VERB = regex(rf"\b(?:{_VERB}|with)\b")


@dataclass(slots=True)
class Spoken:
    field: Passage
    words: range
    affirms: bool


@dataclass
class Flags:
    """The yes-or-no cells of the sources, by the words that name them."""

    index: SourceIndex

    @lazy
    def by_term(self) -> dict[str, list[tuple[Passage, list[str]]]]:
        table: dict[str, list[tuple[Passage, list[str]]]] = {}
        for field in self.index.passages:
            is_flag = field.truth and field.cell and field.change != "removed"
            if is_flag and (feature := self._feature(field)):
                for key in {feature[0], *terms_of(["".join(self._words(field))])}:
                    table.setdefault(key, []).append((field, feature))
        return table

    @lazy
    def _shared_openings(self) -> frozenset[str]:
        """A word that opens several keys, as in "user_active" and "user_admin", is a namespace."""
        keys = {k.text: k.words for p in self.index.passages if p.cell and (k := p.cell.key)}
        counts = Counter(words[0] for words in keys.values() if len(words) > 1)
        return frozenset(word for word, count in counts.items() if count > 1)

    def _words(self, field: Passage) -> list[str]:
        assert field.cell
        label = field.cell.key
        rows = [each for each in field.labels if each.role == "row"]
        if field.cell.in_table and rows and not _column_is_feature(field):
            label = rows[0]
        words = list(label.words) if label else []
        is_bare = listed_terms("flag_words").issuperset(filter(None, terms_of(words)))
        if is_bare and len(field.labels) > 1 and field.labels[-2].role in ("section", "lead"):
            # A bare "enabled" is said of the section that holds it.
            return list(field.labels[-2].words)
        if len(words) > 1 and words[0] in self._shared_openings and not field.cell.in_table:
            words = words[1:]
        return words

    def _feature(self, field: Passage) -> list[str]:
        words = self._words(field)
        has_particle = len(words) == 2 and words[0] not in FUNCTION_WORDS
        if has_particle and (words[1] in FUNCTION_WORDS or len(words[1]) < 3):
            return terms_of(["".join(words)])
        return [term for term in terms_of(words) if term and term not in listed_terms("flag_words")]

    def spoken_of(self, statement: Statement) -> list[Spoken]:
        if not self.by_term:
            return []
        words, terms = statement.passage.words, statement.passage.word_terms
        places = [(i, term, 1) for i, term in enumerate(terms) if term in self.by_term]
        # "Wi-Fi" and "take out" may be one word in a key.
        joined = terms_of(map(str.__add__, words, words[1:]))
        places += [(i, term, 2) for i, term in enumerate(joined) if term in self.by_term]
        found, affirms = [], cache(partial(_affirms, statement))
        for i, key, length in places[:_MOST_MENTIONS]:
            for field, feature in self.by_term.get(key, ())[:_MOST_ALIKE]:
                ahead = terms[i : i + len(feature) + 3]
                is_joined = length == 2 or key != feature[0]
                if is_joined or set(feature) <= {*terms[max(0, i - 3) : i], *ahead}:
                    last = max((ahead.index(each) for each in feature if each in ahead), default=0)
                    span = range(i, i + max(last + 1, length))
                    found.append(Spoken(field, span, affirms(span)))
        return found


def _column_is_feature(field: Passage) -> bool:
    """A column of nothing but yes and no is a feature; otherwise the row is."""
    assert field.cell
    column, row = field.cell.column.cells[:50], field.cell.row.cells[1:]
    corner = field.cell.row.cells[0].cell
    if corner and corner.key and not corner.key.terms.isdisjoint(listed_terms("feature_keys")):
        return False
    truths = sum(bool(cell.truth) for cell in row)
    # A blank among figures is one missing value, and leaves the rest of its row standing.
    is_a_gap = truths == 1 and field.truth == "unknown"
    if corner and corner.key and (is_a_gap or truths * 2 < len(row)):
        return True
    return all(cell.truth for cell in column) and (bool(corner and corner.key) or truths < len(row))


def _affirms(statement: Statement, words: range) -> bool:
    reading, text = statement.reading, statement.text
    start, end = reading.spans[words[0]][0], reading.spans[words[-1]][1]
    resets = list(_RESETS.finditer(text, 0, start))
    before = text[resets[-1].start() if resets else 0 : start].removeprefix("No, ")
    if _AFFIRMS_AFTER.match(text, end) and before.endswith((", ", " and ")):
        before = ""
    after = _DENIES_AFTER.match(text, end)
    if after and ":" not in after.group():
        is_other_clause = _RESETS.search(text, end, after.end() - 8) or " which" in after.group()
        if is_other_clause or (_HAS_VERB.search(before) and re.search(",| and ", after.group())):
            after = None
    return not (_DENIES_BEFORE.search(before) or after)
