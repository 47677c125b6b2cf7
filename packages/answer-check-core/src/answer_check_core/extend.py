"""What answer-check's own packages build on. They pin core's version; other code should not
import this module, except for the law resolver protocol.
"""

from decimal import localcontext
from typing import Any

from ._checker import Checker
from ._checks.examination import examine
from ._checks.law_lookup import LawCitation, LawResolver, LawStatus
from ._checks.rules import Rule, rules
from ._decide.verdicts import Policy, decide
from ._document.words import term_set
from ._inputs import read_sources
from ._messages import Entry
from ._passages.passage import Passage
from ._proofs import read_proofs
from ._report.assemble import assemble_report
from ._report.diagnostics import diagnostics, unproven_spans
from ._report.explanation import explanation
from ._report.models import Evidence
from ._report.sentences import evidence_at
from ._values.units import ARITHMETIC

RULES = rules()

__all__ = [
    "RULES",
    "Entry",
    "LawCitation",
    "LawResolver",
    "LawStatus",
    "Rule",
    "assemble_report",
    "diagnostics",
    "explain",
    "passages",
    "rank_passages",
    "read_sources",
    "unproven_spans",
]


def explain(checker: Checker, answer: str, **options: Any) -> str:
    """The signals and weights behind each verdict. Takes options that `check` has accepted."""
    given = [*options.get("expected_facts", ()), *map(str, options.get("allowed_new_numbers", ()))]
    asked, proofs = options.get("question") or "", read_proofs(options.get("proofs"), answer)
    policy = Policy(options.get("strict", False), frozenset(options.get("disable", ())))
    with localcontext(ARITHMETIC):
        examined = examine(answer, checker._index, asked, given, checker._law_resolver, proofs)
        return explanation(decide(examined, policy))


def passages(checker: Checker) -> list[Evidence]:
    """Every sentence, row or field of the sources, in order."""
    found = _whole(checker, checker._index.passages)
    return sorted(found, key=lambda evidence: (evidence.source, evidence.start))


def rank_passages(checker: Checker, text: str) -> list[Evidence]:
    """The passages that share words with `text`, best first."""
    terms = term_set(text)
    sharing = [p for p in checker._index.passages if not terms.isdisjoint(p.all_terms)]
    return _whole(checker, sorted(sharing, key=lambda each: -len(terms & each.all_terms)))


def _whole(checker: Checker, found: list[Passage]) -> list[Evidence]:
    places = [(p.source, *p.quote_span()) for p in found if not (p.cell and p.cell.is_length)]
    return [evidence_at(checker.sources, *place) for place in dict.fromkeys(places)]
