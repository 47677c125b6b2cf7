"""A comparison in words goes the other way: "B is faster than A" for "A is faster than B".

Both sides must compare the same two things in the same respect. "A is slower than B" is wrong too,
and "B is slower than A" is right.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from .._document.words import listed_terms, synonym_terms
from .._evidence.counterparts import clause_of, is_negated, terms_in
from .._evidence.opposites import keys_of, opposites, same_side
from .._passages.passage import Passage
from .rule import Case, Example, Flag, Rule

_DEGREES = {"more": 1, "less": -1, "fewer": -1}
_NO_COMPARATIVES = frozenset({"rather", "other", "later", "earlier"})
_REACH = 8


@dataclass(frozen=True, slots=True)
class _Comparison:
    passage: Passage
    word: int
    sign: int
    respect: int
    """The word for what is compared: "common" in "more common", or "faster" itself."""
    subject: frozenset[str]
    standard: frozenset[str]


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    if "than" not in statement.passage.words or not (ours := _comparison(statement.passage)):
        return
    found = filter(None, map(_comparison, statement.nearest[:4]))
    verdicts = [(sign, theirs) for theirs in found if (sign := _agreement(ours, theirs))]
    if verdicts and all(sign < 0 for sign, _ in verdicts) and not statement.disclaimed:
        span = statement.reading.spans[ours.word]
        yield Flag(span, "The source compares these the other way round.", verdicts[0][1].passage)


def _comparison(passage: Passage) -> _Comparison | None:
    words = passage.words
    if words.count("than") != 1 or not any(passage.reading.free_terms[words.index("than") :][:4]):
        return None
    than = words.index("than")
    clause = clause_of(passage, than).words
    before = range(than - 1, max(clause.start, than - _REACH) - 1, -1)
    word = next((i for i in before if words[i] in _DEGREES), None)
    if word is None:
        word = next((i for i in before if _is_comparative(words[i])), None)
    if word is None or is_negated(passage, word) or (word + 1 == than and words[word] in _DEGREES):
        return None
    respect = word + (words[word] in _DEGREES)
    idle = listed_terms("filler") | {passage.word_terms[respect]}
    subject = terms_in(passage, range(clause.start, than)) - idle
    standard = terms_in(passage, range(than, min(clause.stop, than + 5))) - idle
    return _Comparison(passage, word, _DEGREES.get(words[word], 1), respect, subject, standard)


def _is_comparative(word: str) -> bool:
    is_listed = keys_of([word])[0] in opposites() and word not in _NO_COMPARATIVES
    return is_listed and word.endswith(("er", "worse"))


def _agreement(ours: _Comparison, theirs: _Comparison) -> int:
    """1 if they say the same, -1 if the opposite, and 0 if they compare other things."""
    word, other = (each.passage.words[each.respect] for each in (ours, theirs))
    key, other_key = keys_of([word, other])
    is_same = other_key in same_side(key) | synonym_terms(word)
    respect = 1 if is_same else -(other_key in opposites().get(key, ()))
    is_in_order = ours.standard & theirs.standard and ours.subject & theirs.subject
    is_turned = ours.standard & theirs.subject and theirs.standard & ours.subject
    said, stated = ours.subject | ours.standard, theirs.subject | theirs.standard
    if bool(is_in_order) == bool(is_turned) or not said <= theirs.passage.implied_terms:
        return 0
    if len(stated - said) > 2:
        return 0
    return ours.sign * theirs.sign * respect * (1 if is_in_order else -1)


RULE = Rule(
    "comparison_reversed",
    "conflict",
    "negation-flip",
    __doc__,
    (
        Example(
            "Nausea was more common with the drug than with placebo.",
            "Nausea was more common with placebo than with the drug.",
            "Nausea was less frequent with placebo than with the drug.",
        ),
    ),
    check,
)
