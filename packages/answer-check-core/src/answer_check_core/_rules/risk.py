"""A linear model over word overlap that ranks sentences for rereading."""

from __future__ import annotations

from itertools import groupby, pairwise
from math import exp, log1p

from .._data import settings
from .._text.words import listed_terms
from .rule import Case


def features_of(case: Case) -> dict[str, float]:
    statement, index = case.statement, case.index
    reading = statement.reading
    filler = listed_terms("filler")
    terms = [term for term in reading.free_terms if term and term not in filler]
    size = len(terms) or 1
    is_new = [term not in index.postings and term not in statement.asked for term in terms]
    runs = [len(list(run)) for new, run in groupby(is_new) if new]
    nearest = statement.nearest[:3]
    wanted = frozenset(terms)
    best = max((len(wanted & passage.all_terms) for passage in nearest), default=0)
    together = len(
        wanted.intersection(frozenset().union(*(passage.all_terms for passage in nearest)))
    )
    pairs = set(pairwise(reading.words))
    copied = len(
        pairs.intersection(pair for passage in nearest for pair in pairwise(passage.words))
    )
    distinct = len(wanted) or 1
    return {
        "new_share": sum(is_new) / size,
        "new_count": log1p(sum(is_new)),
        "longest_new_run": log1p(max(runs, default=0)),
        "best_passage_share": best / distinct,
        "three_passage_share": together / distinct,
        "shared_pairs": copied / (len(pairs) or 1),
        "length": log1p(len(terms)),
        "has_figures": float(bool(reading.values)),
        "in_doubt": float(case.in_doubt),
        "disclaims": float(bool(statement.disclaimed)),
        "leads_in": float(statement.passage.is_heading or statement.text.endswith((":", "?", "!"))),
        "is_list_item": float(statement.piece.block.kind == "item"),
        "speaks_of_sources": float(not listed_terms("about_sources").isdisjoint(reading.terms)),
        "answer_new_share": case.setting.new_share,
    }


def model_name(case: Case) -> str:
    """Prose written from records shares fewer words with them, and has weights of its own."""
    return "records" if case.index.is_mostly_records else "prose"


def risk_of(case: Case) -> float:
    if case.risk is None:
        weights = settings("risk")[model_name(case)]
        score = weights["bias"] + sum(
            weights[name] * value for name, value in features_of(case).items()
        )
        case.risk = round(1 / (1 + exp(-score)), 2)
    return case.risk


def strict_threshold(case: Case) -> float:
    return float(settings("risk")[model_name(case)]["strict_threshold"])
