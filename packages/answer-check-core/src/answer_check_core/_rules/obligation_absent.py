"""A duty or a ban is laid down that the sources do not speak of.

The sources set out obligations, and have neither the action nor a synonym of it; or they lack most
of the words for what must be done.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._document.words import listed_terms
from .._evidence.counterparts import clause_of, unsourced_terms
from .._read.clauses import Obligation
from .rule import Case, Example, Flag, Rule

_BINDING = ("must", "shall")
_DETAIL = "The sources lay down no such obligation."


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    reading, known = statement.reading, case.index.postings
    for duty in statement.passage.obligations:
        action = reading.terms[duty.action]
        if duty.force == "must" and _is_all_new(case, duty):
            yield Flag((duty.span[0], len(statement.text.rstrip("."))), _DETAIL)
            return
        if not statement.text.startswith(_BINDING, duty.span[0]) or not action or action in known:
            continue
        if action in listed_terms("filler") or not statement.asserts(duty.span[0]):
            continue
        if case.index.words.isdisjoint(_BINDING):
            return
        new = unsourced_terms(statement)
        about = [
            t
            for t in reading.free_terms[
                duty.action : clause_of(statement.passage, duty.action).words.stop
            ]
            if t
        ]
        has_figure = any(
            match.backings for match in case.matches if match.claim.start > duty.span[0]
        )
        if (
            action in new
            and not has_figure
            and not (duty.force == "must" and len(new) < 3 and _may_reword_a_duty(case))
            and (duty.force == "must not" or len(new.intersection(about)) * 2 >= len(about) > 1)
        ):
            span = (duty.span[0], reading.spans[duty.action][1])
            yield Flag(span, _DETAIL)


def _may_reword_a_duty(case: Case) -> bool:
    """A duty in the sources has words from the end of the sentence, where its object is."""
    statement = case.statement
    said = [term for term in statement.reading.free_terms if term in statement.topic]
    known = frozenset(said[-3:]) - listed_terms("filler") - listed_terms("parties")
    return any(each.obligations and not known.isdisjoint(each.terms) for each in statement.nearest)


def _is_all_new(case: Case, duty: Obligation) -> bool:
    """Whatever its verb, most of what must be done is in no source."""
    statement = case.statement
    if case.index.words.isdisjoint(_BINDING) or statement.disclaimed or case.matches:
        return False
    if not statement.text.startswith(_BINDING, duty.span[0]):
        return False
    deed = frozenset(statement.reading.free_terms[duty.action :]) & statement.topic
    deed -= listed_terms("filler")
    new = deed & unsourced_terms(statement)
    return len(new) >= 3 and len(new) * 2 > len(deed)


RULE = Rule(
    "obligation_absent",
    "absent",
    "unsupported-eligibility",
    __doc__,
    (
        Example(
            "The Recipient shall keep the information confidential.",
            "The Recipient shall not solicit the other party's staff.",
            "The Recipient must keep the information confidential.",
        ),
    ),
    check,
)
