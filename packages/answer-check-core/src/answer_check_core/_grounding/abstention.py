"""Whether an answer declines to answer."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .._document.lazy import regex
from .._document.words import term_set
from .._inputs import Source
from .patterns import pattern
from .wording import clauses, plain

_CONTACT = regex(r"(?<!\S)[^\s@/]*+[@/]\S+|\+?\d[\d -]{6,20}\d|\b(?:911|999|111|112)\b")
# A place to look, not a value: "section 4", "the 2024 report".
_POINTER = regex(r"\b(?:section|page|clause|part|form|ext\w*|q|fy)\.? ?\d+|\b(?:19|20)\d\d\b")
_FIGURE = regex(r"\d+")
_SHARE_BACKED = 0.75


class _Known(NamedTuple):
    """What the sources hold, which a refusal may repeat."""

    terms: frozenset[str]
    figures: frozenset[str]


def abstains(answer: str, sources: Sequence[Source]) -> bool:
    """True if some clause declines, and no other goes on to answer anyway."""
    parts = _with_subjects(clauses(plain(answer)))
    others = [clause for clause in parts if not declines(clause)]
    # A last word of "yes" or "no" answers. As the first word it may only acknowledge.
    if len(others) == len(parts) or parts[-1] in ("yes", "no"):
        return False
    text = plain("\n".join(f"{s.title or ''}\n{s.text}" for s in sources)) if others else ""
    known = _Known(term_set(text), frozenset(_FIGURE.findall(text)))
    return not any(_answers(clause, known) for clause in others)


def declines(clause: str) -> bool:
    clause = pattern("frame").sub("", clause)
    return not _is("condition", clause) and _is("refusal", clause)


def _is(table: str, clause: str) -> bool:
    return pattern(table).search(clause) is not None


def _with_subjects(parts: list[str]) -> list[str]:
    completed = parts[:1]
    for previous, clause in pairwise(parts):
        if _is("no_subject", clause) and _is("source_speaks", previous):
            clause = "the text " + re.sub(r"^(?:not|nothing|no)\b", "does not mention", clause)
        completed.append(clause)
    return completed


def _answers(clause: str, known: _Known) -> bool:
    clause = _CONTACT.sub(" ", pattern("frame").sub("", clause)).strip()
    if _is("verdict", clause):
        return True
    hedges = pattern("guess").findall(clause)
    if _is("referral", clause):
        values = set(_FIGURE.findall(_POINTER.sub(" ", clause)))
        return bool(values) and (bool(hedges) or not values <= known.figures)
    figures, terms = set(_FIGURE.findall(clause)), term_set(clause)
    is_backed = figures <= known.figures and len(terms & known.terms) >= _SHARE_BACKED * len(terms)
    if hedges:
        # The hedge may be the source's own: "orders usually ship in 2 days".
        hedge_terms = term_set(" ".join(hedges))
        is_quoted = is_backed and bool(hedge_terms) and hedge_terms <= known.terms
        return not is_quoted and (bool(figures) or not _is("no_value", clause))
    if _is("lead_in", clause) or _is("about_sources", clause):
        return False
    if figures and (_is("it_is", clause) or not figures <= known.figures):
        return True
    return not is_backed and not _is("aside", clause) and _is("statement", clause)
