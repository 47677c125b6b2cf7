"""The answer denies what a source states, or states what a source denies.

The two must be nearly the same statement, and no passage as close may agree with the answer.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._evidence.counterparts import IMPLIED_NEGATIONS, Counterpart, clause_terms, counterparts
from .._evidence.opposites import keys_of, opposite_keys
from .._evidence.passages import Passage
from .._readers.clauses import NEGATIONS, Clause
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
_CONDITIONAL = frozenset({"if", "unless", "when", "whether", "where", "until"})


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    passage = statement.passage
    if passage.is_heading or statement.text.endswith("?"):
        return
    denies = not NEGATIONS.isdisjoint(passage.words)
    if not denies and all(NEGATIONS.isdisjoint(each.words) for each in statement.nearest[:4]):
        return
    for clause in passage.clauses:
        terms = clause_terms(passage, clause)
        if len(terms) < 2:
            terms |= clause_terms(passage, passage.clauses[0])
        if len(terms) < 2 or not statement.asserts(passage.reading.spans[clause.words[-1]][0]):
            continue
        core = terms - listed_terms("weak") or terms
        found = counterparts(statement, core)
        close = [each for each in found if each.shared >= found[0].shared - (len(core) > 5)]
        if not close or close[0].share < 0.66 or close[0].passage.text.text.endswith("?"):
            continue
        verdicts = [_reversal(passage, clause, terms, each) for each in close]
        if all(verdicts):
            yield _flag(passage, clause, close[0].passage, verdicts[0] or 0)
            return
        case.in_doubt |= bool(verdicts[0])


def _scope(passage: Passage, clause: Clause, negation: int) -> list[str]:
    terms = [term for term in passage.reading.terms[negation + 1 : clause.words.stop] if term]
    return [term for term in terms if term not in listed_terms("weak")][:4] or terms[:4]


def _reversal(
    ours: Passage, clause: Clause, terms: frozenset[str], counterpart: Counterpart
) -> int | None:
    """One more than the index of the word in the answer that the reversal turns on."""
    source = counterpart.passage
    if source.cell and source.truth:
        return None
    theirs = max(source.clauses, key=lambda each: len(terms & clause_terms(source, each)))
    if len(clause.negations) + len(theirs.negations) != 1:
        return None
    (denier, denial), (other, affirmation) = ((ours, clause), (source, theirs))[
        :: 1 if clause.negations else -1
    ]
    scope = _scope(denier, denial, denial.negations[0])
    affirmed = clause_terms(other, affirmation)
    if (
        not scope
        or sum(term in affirmed for term in scope) * 2 < len(scope) + (len(scope) == 2)
        or (scope[0] not in affirmed and len(scope) < 3)
    ):
        return None
    if _may_say_the_same(denier, denial, other, affirmation):
        return None
    subject = (
        frozenset(source.reading.terms[theirs.words.start : theirs.negations[0]]) - {""}
        if theirs.negations
        else frozenset()
    )
    if len(subject & ours.all_terms) * 2 < len(subject):
        return None
    if clause.negations:
        return clause.negations[0] + 1
    return next(i for i in clause.words if ours.reading.terms[i] in scope) + 1


def _may_say_the_same(denier: Passage, denial: Clause, other: Passage, affirmation: Clause) -> bool:
    """A denial can restate an affirmation through a second negative, an opposite or a limit."""
    denied_words = (
        denier.words
        if len(denier.words) < 30
        else denier.reading.words[denial.words.start : denial.words.stop + 8]
    )
    affirmed_words = other.reading.words[
        max(0, affirmation.words.start - 6) : affirmation.words.stop + 3
    ]
    if IMPLIED_NEGATIONS.intersection(denied_words) ^ IMPLIED_NEGATIONS.intersection(
        affirmed_words
    ) - {"free"}:
        if not IMPLIED_NEGATIONS.intersection(denied_words) <= set(
            other.words
        ) or not IMPLIED_NEGATIONS.intersection(affirmed_words) <= set(denier.words):
            return True
    if any(
        each.negations and clause_terms(other, each) & clause_terms(denier, denial)
        for each in other.clauses
    ):
        return True
    if ("without" in denied_words) != (denier.reading.words[denial.negations[0]] == "without"):
        return True
    opening = denier.reading.words[denial.words.start]
    if opening in _CONDITIONAL or other.reading.words[affirmation.words.start] in _CONDITIONAL:
        return True
    limits = [
        {(f.bound, f.written) for f in each.reading.figures if f.bound} for each in (denier, other)
    ]
    if limits[0] != limits[1] and (limits[0] or denier.reading.figures):
        return True
    if any(
        not each.negations
        and set(_scope(denier, denial, denial.negations[0])) <= clause_terms(denier, each)
        for each in denier.clauses
    ):
        return True
    other_keys = set(keys_of(affirmed_words))
    return any(
        key not in other_keys and not other_keys.isdisjoint(opposite_keys(word, key))
        for word, key in zip(denied_words, keys_of(denied_words), strict=True)
        if word not in NEGATIONS
    )


def _flag(ours: Passage, clause: Clause, source: Passage, pivot: int) -> Flag:
    span, fix = _affirm(ours, pivot - 1) if clause.negations else _deny(ours, clause, pivot - 1)
    detail = (
        "The source states what this denies." if clause.negations else "The source denies this."
    )
    return Flag(span, detail, source, None, fix, True)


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


def _deny(passage: Passage, clause: Clause, pivot: int) -> tuple[Span, str | None]:
    reading = passage.reading
    auxiliaries = [
        i for i in clause.words if reading.words[i] in _AUXILIARIES - {"has", "have", "had"}
    ]
    if not auxiliaries:
        return reading.spans[pivot], None
    start, end = reading.spans[auxiliaries[0]]
    word = reading.text[start:end]
    if word == "can":
        return (start, end), "cannot"
    tail = re.match(r" [a-z]+\b", reading.text[end:])
    return (start, end + (tail.end() if tail else 0)), f"{word} not{tail.group() if tail else ''}"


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
