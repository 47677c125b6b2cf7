"""Reads an answer, aligns and traces its claims, and gathers every check's signals."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from .._align.claims import read_claims
from .._align.index import SourceIndex
from .._align.statements import read_passages, read_pieces, read_statements
from .._calculate.tracing import Tracer
from .._document.mapped import Span
from .._proofs import Proof
from .comparisons import check_comparisons
from .duties import check_duties
from .flags import check_flags
from .hours import check_hours
from .instruments import check_instruments
from .law_lookup import LawResolver
from .names import check_names
from .novelty import check_novelty
from .outcomes import check_outcomes
from .places import check_places
from .polarity import check_polarity
from .proving import Proved, place_proofs, prove
from .qualifiers import check_qualifiers
from .quotations import check_quotations
from .signal import Case, Setting, Signal
from .swaps import check_swaps
from .values import check_values

_IN_ANY_LANGUAGE = (check_values, check_names, check_qualifiers, check_instruments)
_IN_ENGLISH = (
    *_IN_ANY_LANGUAGE,
    *(check_polarity, check_swaps, check_duties, check_comparisons, check_flags, check_hours),
    *(check_outcomes, check_places, check_quotations, check_novelty),
)


class Examined(NamedTuple):
    case: Case
    signals: Sequence[Signal]
    proved: Sequence[Proved]


def examine(
    answer: str,
    index: SourceIndex,
    question: str = "",
    given: Sequence[str] = (),
    law_resolver: LawResolver | None = None,
    proofs: Sequence[Proof] = (),
    only_at: Sequence[int] = (),
) -> list[Examined]:
    """`given` holds the expected facts and the allowed numbers, and `only_at` sorted positions."""
    asked, allowed = read_passages(question), [p for text in given for p in read_passages(text)]
    statements = list(read_statements(read_pieces(answer), asked, index))
    if only_at:
        statements = [each for each in statements if _holds_any(each.piece.text.origin(), only_at)]
    placed = place_proofs(proofs, answer, statements)
    claims = read_claims(statements)
    tracer = Tracer(claims, asked, allowed)
    terms = frozenset().union(*[each.terms for each in statements])
    topic = frozenset().union(*[each.topic for each in statements])
    new_share = len(topic.difference(index.postings)) / (len(topic) or 1)
    given_text, traces = "\n".join([question, *given]).lower(), tracer.traced()
    setting = Setting(answer, question, given_text, terms, new_share, traces, law_resolver)
    cases = {
        s: Case(s, claims[s], setting, statements[max(0, i - 1) : i] + statements[i + 1 : i + 3])
        for i, s in enumerate(statements)
    }
    proved = prove(placed, cases, list(tracer.given))
    return [Examined(case, _signals(case, proved[s]), proved[s]) for s, case in cases.items()]


def _holds_any(span: Span, positions: Sequence[int]) -> bool:
    return bisect_left(positions, span[0]) < bisect_left(positions, span[1])


def _signals(case: Case, proved: Sequence[Proved]) -> list[Signal]:
    statement = case.statement
    checks = _IN_ENGLISH if statement.is_english else _IN_ANY_LANGUAGE
    is_read = statement.reading.words and not statement.is_code
    found = [signal for check in checks if is_read for signal in check(case)]
    return found + [each.signal for each in proved if each.signal]
