"""Reads an answer, aligns and traces its claims, and gathers every check's signals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .._align.claims import read_claims
from .._align.library import Library
from .._align.statements import Statement, read_pieces, read_statements
from .._calculate.tracing import Tracer
from .._passages.passage import Passage
from .._proofs import Proof
from .comparisons import check_comparisons
from .duties import check_duties
from .instruments import check_instruments
from .law_lookup import LawResolver
from .names import check_names
from .novelty import check_novelty
from .outcomes import check_outcomes
from .places import check_places
from .polarity import check_polarity
from .proving import Proved, by_quotation, by_working, find_quotation, spans_of
from .qualifiers import check_qualifiers
from .quotations import check_quotations
from .records import check_flags, check_hours
from .signal import Case, Setting, Signal
from .swaps import check_swaps
from .values import check_values

_IN_ANY_LANGUAGE = (check_values, check_names, check_qualifiers, check_instruments)
_IN_ENGLISH = (
    *_IN_ANY_LANGUAGE,
    *(check_polarity, check_swaps, check_duties, check_comparisons, check_flags, check_hours),
    *(check_outcomes, check_places, check_quotations, check_novelty),
)


@dataclass(frozen=True, slots=True)
class Examined:
    case: Case
    signals: Sequence[Signal]
    proved: Sequence[Proved]


def examine(
    answer: str,
    library: Library,
    question: str = "",
    given: Sequence[str] = (),
    law_resolver: LawResolver | None = None,
    proofs: Sequence[Proof] = (),
) -> list[Examined]:
    """`given` holds the expected facts and the allowed numbers."""
    asked, allowed = _passages(question), [p for text in given for p in _passages(text)]
    statements = list(read_statements(read_pieces(answer), asked, library.index))
    placed = [(proof, *place) for proof in proofs for place in spans_of(proof, answer, statements)]
    quotations = {
        proof: find_quotation(proof.quote, library.index) for proof in proofs if proof.quote
    }
    for proof, statement, _ in placed:
        if quotation := quotations.get(proof):
            statement.quoted += quotation.passages
    claims = read_claims(statements, library)
    tracer = Tracer(claims, asked, allowed, library)
    topic = frozenset().union(*[each.topic for each in statements])
    setting = Setting(
        library,
        answer,
        question,
        "\n".join([question, *given]).lower(),
        frozenset().union(*[each.terms for each in statements]),
        len(topic.difference(library.index.postings)) / (len(topic) or 1),
        tracer.traced(),
        law_resolver,
    )
    cases = {
        each: Case(
            each, claims[each], setting, statements[max(0, i - 1) : i] + statements[i + 1 : i + 3]
        )
        for i, each in enumerate(statements)
    }
    proved: dict[Statement, list[Proved]] = {each: [] for each in statements}
    worked = [(proof, cases[statement], span) for proof, statement, span in placed if proof.working]
    for (_, case, _), outcome in zip(
        worked, by_working(worked, list(cases.values()), list(tracer.given)), strict=True
    ):
        proved[case.statement].append(outcome)
    for proof, statement, span in placed:
        if proof.quote:
            proved[statement].append(by_quotation(cases[statement], span, quotations[proof]))
    return [
        Examined(case, _signals(case, proved[each]), proved[each]) for each, case in cases.items()
    ]


def _signals(case: Case, proved: Sequence[Proved]) -> list[Signal]:
    statement = case.statement
    checks = _IN_ENGLISH if statement.is_english else _IN_ANY_LANGUAGE
    is_read = statement.reading.words and not statement.is_code
    found = [signal for check in checks if is_read for signal in check(case)]
    return found + [each.signal for each in proved if each.signal]


def _passages(text: str) -> list[Passage]:
    return [passage for piece in read_pieces(text) for passage in piece.passages]
