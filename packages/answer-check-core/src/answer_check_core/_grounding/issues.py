"""Faults of a whole answer: an expected fact left out, or a question that it should decline."""

from __future__ import annotations

from collections.abc import Sequence

from .._inputs import Source
from .abstention import abstains
from .facts import missed_facts

_NOT_ABSTAINED = (
    "the answer did not abstain: say that the sources do not answer the question, "
    "and offer no guess"
)


def answer_issues(
    answer: str, expected_facts: Sequence[str], must_abstain: bool, sources: Sequence[Source] = ()
) -> list[str]:
    issues = [
        f'missing answer fact "{fact}": the answer omits or denies it'
        for fact in missed_facts(answer, expected_facts)
    ]
    if must_abstain and not abstains(answer, sources):
        issues.append(_NOT_ABSTAINED)
    return issues
