"""A linear model over word overlap that ranks sentences for rereading."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from math import exp, log1p
from operator import mul

from .._data import settings
from .._document.words import listed_terms
from .._evidence.counterparts import clause_terms, unsourced_terms
from .._evidence.statements import Statement
from .rule import Case

_MOST_TERMS, _MOST_PLACES, _MOST_CLAUSES = 30, 20, 8
_SHORT_WORD = 6
_SUMMING_UP = frozenset({"overall", "therefore", "summary", "conclusion", "however", "despite"})


def features_of(case: Case) -> dict[str, float]:
    statement, known = case.statement, case.index.postings
    passage, filler, asked = statement.passage, listed_terms("filler"), statement.asked
    terms = [term for term in statement.reading.free_terms if term and term not in filler]
    marks = "".join([" " if term in known or term in asked else "x" for term in terms])
    new_count = marks.count("x")
    wanted = frozenset(terms)
    nearest = statement.nearest[:3]
    held = [wanted & each.all_terms for each in nearest]
    pairs = set(pairwise(passage.words))
    uncopied = pairs.difference(*[pairwise(each.words) for each in nearest[:2]])
    unsourced = unsourced_terms(statement)
    spelling = dict(zip(passage.word_terms, passage.words, strict=True))
    size, distinct = len(terms) or 1, len(wanted) or 1
    return {
        "new_share": new_count / size,
        "new_count": log1p(new_count),
        "new_in_any_form": log1p(len(unsourced)),
        # Short words tend to name things, and long ones to describe or sum up.
        "new_short_words": log1p(sum(len(spelling[t]) <= _SHORT_WORD for t in unsourced)),
        "new_number_word": float(_has_a_new_number_word(statement)),
        "scatter": _scatter([term for term in terms if term in known], known),
        "position": passage.text.origin()[0] / len(case.setting.answer),
        "longest_new_run": log1p(max(map(len, marks.split()), default=0)),
        "best_passage_share": max(map(len, held), default=0) / distinct,
        "three_passage_share": len(frozenset().union(*held)) / distinct,
        "worst_clause_share": _worst_clause_share(statement),
        "shared_pairs": 1 - len(uncopied) / (len(pairs) or 1),
        "length": log1p(len(terms)),
        "has_figures": float(bool(case.matches)),
        "in_doubt": float(case.in_doubt),
        "disclaims": float(bool(statement.disclaimed)),
        "leads_in": float(passage.is_heading or statement.text.endswith((":", "?", "!"))),
        "is_list_item": float(statement.piece.block.kind == "item"),
        "speaks_of_sources": float(not listed_terms("about_sources").isdisjoint(passage.terms)),
        "sums_up": float(not _SUMMING_UP.isdisjoint(passage.words[:2])),
        "answer_new_share": case.setting.new_share,
    }


def _has_a_new_number_word(statement: Statement) -> bool:
    """No rule fails "two sons" or "its third week", since the writer may have counted."""
    known = statement.index.words
    return any(
        known.isdisjoint((statement.text[slice(*figure.digits)].lower(), str(figure.written)))
        for figure in statement.reading.figures
        if figure.spelled and (figure.written != 1 or figure.ordinal)
    )


def _worst_clause_share(statement: Statement) -> float:
    """How much one passage holds of the clause that fares worst."""
    passage, topic = statement.passage, statement.topic - listed_terms("filler")
    clauses = (clause_terms(passage, clause) & topic for clause in passage.clauses[:_MOST_CLAUSES])
    sources = [each.implied_terms for each in statement.nearest]
    shares = (
        max((len(terms & source) for source in sources), default=0) / len(terms)
        for terms in clauses
        if len(terms) > 1
    )
    return min(shares, default=1.0)


def _scatter(terms: list[str], places: Mapping[str, list[int]]) -> float:
    """How often words that stand together here are never in neighbouring source sentences."""
    near = {
        term: {number + step for number in places[term][:_MOST_PLACES] for step in (-1, 0, 1)}
        for term in terms[:_MOST_TERMS]
    }
    apart = [
        near[term].isdisjoint(places[other][:_MOST_PLACES])
        for i, term in enumerate(terms[:_MOST_TERMS])
        for other in terms[i + 1 : i + 4]
    ]
    return sum(apart) / (len(apart) or 1)


def model_name(case: Case) -> str:
    """How much an honest text shares with its sources depends on what kind of text it is."""
    if case.index.is_mostly_records:
        return "records"
    return "reply" if case.setting.question else "summary"


def risk_of(case: Case) -> float:
    if case.risk is None:
        weights = settings("risk")[model_name(case)]
        features = features_of(case)
        score = weights["bias"] + sum(map(mul, map(weights.get, features), features.values()))
        case.risk = round(1 / (1 + exp(-score)), 2)
    return case.risk


def strict_threshold(case: Case) -> float:
    return float(settings("risk")[model_name(case)]["strict_threshold"])
