"""The answer denies what a source states, or states what a source denies.

The two must be nearly the same statement, and no passage as close may agree with the answer.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._data import word_table
from .._evidence.counterparts import clause_of, clause_terms
from .._evidence.denials import Denial, affirmation, denials, denies_too, may_say_the_same
from .._evidence.passages import Passage
from .._text.mapped import Span
from .._text.words import listed_terms
from .rule import Case, Example, Flag, Rule

_AUXILIARIES = frozenset(
    [
        "is",
        "are",
        "was",
        "were",
        "has",
        "have",
        "had",
        "can",
        "will",
        "does",
        "do",
        "did",
        "must",
        "may",
        "should",
        "would",
        "could",
        "shall",
    ]
)
_AFFIRMED = {"cannot": "can", "can't": "can", "won't": "will", "without": "with"}


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    ours = statement.passage
    if ours.is_heading or statement.text.endswith(("?", ":")):
        return
    sources = [p for p in statement.nearest[:6] if not p.truth and not p.text.text.endswith("?")]
    for denial in denials(ours):
        if statement.asserts(ours.reading.spans[denial.negation][0]):
            if source := _affirmed_by(case, denial, sources):
                span, fix = _affirm(ours, denial.negation)
                yield Flag(span, "The source states what this denies.", source, None, fix, True)
                return
    for source in sources:
        for denial in denials(source):
            if (word := _affirmed_here(case, denial, sources)) is not None:
                span, fix = _deny(ours, word)
                yield Flag(span, "The source denies this.", source, None, _as_source(fix, source), True)
                return


def _affirmed_by(case: Case, denial: Denial, sources: list[Passage]) -> Passage | None:
    affirming = [(p, word) for p in sources if (word := affirmation(denial, p)) is not None]
    if not affirming:
        return None
    source, word = affirming[0]
    shared = len(denial.terms & source.all_terms)
    if any(denies_too(denial, p) and len(denial.terms & p.all_terms) >= shared - 1 for p in sources):
        return None
    case.in_doubt = True
    return None if may_say_the_same(denial, source, word) else source


def _affirmed_here(case: Case, denial: Denial, sources: list[Passage]) -> int | None:
    statement = case.statement
    ours, source = statement.passage, denial.passage
    word = affirmation(denial, ours, frozenset(t for t, w in statement.context.items() if w >= 0.5))
    if word is None or not statement.asserts(ours.reading.spans[word][0]):
        return None
    terms = clause_terms(ours, clause_of(ours, word)) - listed_terms("weak")
    known = source.all_terms.union(source.setting, statement.asked)
    if len(terms - known) > max(1, len(terms & known) // 2):
        return None
    shared = len(terms & source.all_terms)
    for other in sources:
        if other is not source and denial.head in other.terms and len(terms & other.all_terms) >= shared:
            if not denies_too(denial, other):
                return None
    case.in_doubt = True
    return None if may_say_the_same(denial, ours, word) else word


def _as_source(fix: str | None, source: Passage) -> str | None:
    contracted = fix and fix.replace(" not", "n't", 1)
    return contracted if contracted and contracted.split()[0] in source.words else fix


def _affirm(passage: Passage, negation: int) -> tuple[Span, str | None]:
    reading = passage.reading
    word, (start, end) = reading.words[negation], reading.spans[negation]
    if word == "not" and negation and reading.words[negation - 1] in _AUXILIARIES:
        start = reading.spans[negation - 1][0]
        fix = reading.text[start : reading.spans[negation - 1][1]]
    elif word in _AFFIRMED or word.endswith("n't"):
        fix = _AFFIRMED.get(word) or reading.text[start : end - 3]
    else:
        return (start, end), None
    tail = re.match(r" [a-z]+\b", reading.text[end:])
    return (start, end + (tail.end() if tail else 0)), fix + (tail.group() if tail else "")


def _deny(passage: Passage, pivot: int) -> tuple[Span, str | None]:
    reading = passage.reading
    auxiliaries = [
        i for i in clause_of(passage, pivot).words if reading.words[i] in _AUXILIARIES - {"has", "have", "had"}
    ]
    if not auxiliaries or auxiliaries[0] > pivot + 3:
        return reading.spans[pivot], _denied_verb(reading.words[pivot])
    start, end = reading.spans[auxiliaries[0]]
    word = reading.text[start:end]
    if word == "can":
        return (start, end), "cannot"
    tail = re.match(r" [a-z]+\b", reading.text[end:])
    return (start, end + (tail.end() if tail else 0)), f"{word} not{tail.group() if tail else ''}"


def _denied_verb(word: str) -> str | None:
    for ending, auxiliary in (("ed", "did"), ("d", "did"), ("s", "does"), ("es", "does")):
        base = word.removesuffix(ending)
        if word.endswith(("ed", "s")) and base != word and word_table("parts_of_speech").get(base) == "v":
            return f"{auxiliary} not {base}"
    return None


RULE = Rule(
    "negation_flip",
    "conflict",
    "negation-flip",
    __doc__,
    (
        Example(
            "Alcohol is not reimbursable.",
            "Alcohol is reimbursable.",
            "Alcohol isn't reimbursable.",
            "is not reimbursable",
        ),
        Example(
            "The plan covers dental care.",
            "The plan does not cover dental care.",
            "Dental care is covered by the plan.",
        ),
    ),
    check,
)
