"""What answer-check's own packages build on. They pin core's version; other code should not
import this module, except for the law resolver protocol.
"""

from __future__ import annotations

from typing import Any

from ._checker import Checker
from ._checks.law_lookup import LawCitation, LawResolver, LawStatus
from ._checks.rules import ERROR_TYPES, Rule, rules
from ._document.mapped import Span
from ._document.sentences import clause_spans
from ._document.words import term_set
from ._inputs import read_sources
from ._messages import Entry
from ._passages.passage import Passage
from ._report.assemble import assemble_report
from ._report.diagnostics import diagnostics, unproven_spans
from ._report.explanation import explanation
from ._report.models import Evidence

RULES = rules()

__all__ = [
    "ERROR_TYPES",
    "RULES",
    "Entry",
    "LawCitation",
    "LawResolver",
    "LawStatus",
    "Rule",
    "assemble_report",
    "clause_spans",
    "diagnostics",
    "explain",
    "passages",
    "rank_passages",
    "read_sources",
    "unproven_spans",
]


def explain(checker: Checker, answer: str, **options: Any) -> str:
    """The signals and weights behind each verdict. Takes the options of `Checker.check`."""
    return explanation(checker._decided(answer, **options)[1])


def passages(checker: Checker) -> list[Evidence]:
    """Every sentence, row or field of the sources, in order."""
    found = _whole(checker, checker._library.index.passages)
    return sorted(found, key=lambda evidence: (evidence.source, evidence.start))


def rank_passages(checker: Checker, text: str) -> list[Evidence]:
    """The passages that share words with `text`, best first."""
    terms = term_set(text)
    sharing = [
        each for each in checker._library.index.passages if not terms.isdisjoint(each.all_terms)
    ]
    return _whole(checker, sorted(sharing, key=lambda each: -len(terms & each.all_terms)))


def _whole(checker: Checker, found: list[Passage]) -> list[Evidence]:
    places: dict[tuple[int, Span], None] = {
        (each.source, each.quote_span()): None
        for each in found
        if not (each.cell and each.cell.is_length)
    }
    return [
        Evidence(source=source, start=start, end=end, quote=checker.sources[source].text[start:end])
        for source, (start, end) in places
    ]
