"""A denial that a list makes once for all its items, as "What is not covered" does."""

from __future__ import annotations

from .._data import word_set
from .._document.words import listed_terms, terms_named
from .._evidence.counterparts import IMPLIED_NEGATIONS, new_terms
from .._passages.labels import Label
from .._passages.passage import Passage
from .._read.clauses import NEGATIONS
from .rule import Case, Flag

_WITHHOLDING = word_set("withholding")
_QUALIFYING = (IMPLIED_NEGATIONS - _WITHHOLDING) | {"if", "but", "when", "provided", "extra", "add"}
_LONGEST_LABEL, _LONGEST_ITEM = 10, 12
_MOST_HOLDERS = 20


def against_its_list(case: Case) -> Flag | None:
    """The sentence grants what the source lists as withheld, or the reverse."""
    statement = case.statement
    ours = statement.passage
    terms = ours.all_terms
    if terms.isdisjoint(listed_terms("granting")) and terms.isdisjoint(listed_terms("withholding")):
        return None
    for source in statement.nearest[:3]:
        label = _list_over(source)
        theirs = _grants(label.words) if label else None
        if label is None or theirs is None or not (item := _item(case, source, label)):
            continue
        own_label = _list_over(ours)
        said = _grants(ours.words)
        if said is None and own_label and not ours.may_deny:
            said = _grants(own_label.words)
        if said is None or said == theirs or _is_roundabout(ours):
            continue
        case.in_doubt = True
        holders = case.index.holding(item)[:_MOST_HOLDERS]
        if all(label in each.labels for each in holders) and not statement.disclaimed:
            detail = f'The source lists this under "{label.text.rstrip(":")}".'
            return Flag((0, len(statement.text.rstrip("."))), detail, source)
    return None


def _is_roundabout(ours: Passage) -> bool:
    """As "you cover it yourself" and "all other than lunch" are, or a sentence of two clauses."""
    is_the_readers = "you" in ours.words and "are" not in ours.words and not ours.may_deny
    return is_the_readers or "than" in ours.words or len(ours.clauses) > 1


def _list_over(passage: Passage) -> Label | None:
    label = passage.labels[-1] if passage.labels else None
    is_over_a_list = label and label.role in ("heading", "lead") and "?" not in label.text
    return label if label and is_over_a_list and len(label.words) <= _LONGEST_LABEL else None


def _grants(words: list[str]) -> bool | None:
    """None unless the words plainly say that something is given, or that it is not."""
    withholds = not _WITHHOLDING.isdisjoint(words)
    gives = not listed_terms("granting").isdisjoint(terms_named(words))
    negations = sum(word in NEGATIONS for word in words)
    is_mixed = "and" in words and (withholds or negations)
    if not (withholds or gives) or negations > 1 or is_mixed or not _QUALIFYING.isdisjoint(words):
        return None
    return withholds == bool(negations)


def _item(case: Case, source: Passage, label: Label) -> frozenset[str]:
    """The terms of a bare item that the sentence gives whole, and adds little to."""
    statement = case.statement
    terms = source.terms - listed_terms("filler")
    is_bare = _grants(source.words) is None and not source.may_deny and not source.obligations
    if not is_bare or len(source.words) > _LONGEST_ITEM or not terms <= statement.passage.terms:
        return frozenset()
    verbs = listed_terms("granting") | listed_terms("withholding")
    if not _QUALIFYING.isdisjoint(source.words) or statement.under_another_heading(source):
        return frozenset()
    # Where the lead-in says whose list it is, a word of the sentence's own may name another's.
    is_owned = bool(label.terms - verbs - listed_terms("filler") - statement.passage.terms)
    return (
        terms if len(new_terms(statement, source.all_terms | verbs)) < 2 - is_owned else frozenset()
    )
