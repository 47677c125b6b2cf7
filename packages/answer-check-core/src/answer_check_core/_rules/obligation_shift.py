"""A duty changes its force: "may" for "must", "must" for "should", "need not" for "must not".

Obligations are compared only for the same action and party. The month of May, and "may" meaning
perhaps, are not obligations.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._document.words import listed_terms
from .._evidence.counterparts import counterparts
from .._evidence.duties import Duty, like_duties, party_of
from .._read.clauses import Obligation
from .restyling import in_case_of
from .rule import Case, Example, Flag, Rule

_EXCEPTIONS = frozenset(
    {"only", "unless", "without", "except", "until", "if", "provided", "other", "before"}
)
_NEGATIVE = ("must not", "need not")
_PLAIN_MODALS = frozenset(
    {
        "must",
        "shall",
        "may",
        "can",
        "should",
        "must not",
        "shall not",
        "may not",
        "need not",
        "cannot",
    }
)


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    for ours in statement.passage.obligations:
        if not statement.asserts(ours.span[0]):
            continue
        party = party_of(statement.passage, ours)
        duties = [
            duty for duty in like_duties(statement, ours) if _same_party(case, party, ours, duty)
        ]
        if agreeing := [duty for duty in duties if duty.obligation.force == ours.force]:
            case.confirmations.append(agreeing[0].passage)
        elif duties:
            case.in_doubt = True
            is_shared = ours.force in _NEGATIVE and _has_the_same_too(ours, duties[0])
            if not is_shared and all(_conflicts(case, ours, duty) for duty in duties):
                yield _flag(case, ours, duties[0])
        elif ours.force == "must" and (duty := _only_permitted(case, ours, party)):
            yield _flag(case, ours, duty)


def _only_permitted(case: Case, ours: Obligation, party: frozenset[str]) -> Duty | None:
    """It restates one of the things that the same party "may include provision" for."""
    statement = case.statement
    topic = statement.topic - listed_terms("filler")
    found = counterparts(statement, topic) if len(topic) > 2 else []
    if not found or found[0].share < 0.75 or (found[1:] and found[1].shared == found[0].shared):
        return None
    source = found[0].passage
    if not source.limbs or len(source.obligations) != 1 or "only" in source.words:
        return None
    theirs = source.obligations[0]
    is_same = theirs.force == "may" and party == party_of(source, theirs) and not ours.passive
    return Duty(source, theirs, found[0].shared, found[0].share) if is_same else None


def _has_the_same_too(ours: Obligation, duty: Duty) -> bool:
    """The source's sentence has the action twice, and once with the answer's own force."""
    terms = duty.passage.word_terms
    return any(
        each.force == ours.force and terms[each.action] == terms[duty.obligation.action]
        for each in duty.passage.obligations[:16]
    )


def _same_party(case: Case, party: frozenset[str], ours: Obligation, duty: Duty) -> bool:
    """A party that bears no duty in the sources is taken for another name of this one."""
    if not party or not duty.party or ours.passive != duty.obligation.passive or party & duty.party:
        return True
    if ours.passive and duty.share >= 0.75 and party <= duty.passage.terms:
        return True
    holders = case.index.holding(party)[:20]
    return duty.share >= 0.75 and not any(
        party & party_of(p, each) for p in holders for each in p.obligations
    )


def _conflicts(case: Case, ours: Obligation, duty: Duty) -> bool:
    passage, theirs = case.statement.passage, duty.obligation
    party = party_of(passage, ours)
    if duty.share < 0.5 or (duty.shared < 2 and not party & duty.party):
        return False
    forces = {ours.force, theirs.force}
    our_words, their_words = set(passage.words), set(duty.passage.words)
    modal, their_modal = _modal(passage.text.text, ours), _modal(duty.passage.text.text, theirs)
    if (ours.force in _NEGATIVE) != (theirs.force in _NEGATIVE):
        if forces == {"need not", "may"} or forces == {"need not", "should"}:
            return False
        # "Must not without consent" and "may with consent" are one rule.
        negative, positive = (
            (our_words, their_words) if ours.force in _NEGATIVE else (their_words, our_words)
        )
        affirming = duty.passage if ours.force in _NEGATIVE else passage
        action = (theirs if ours.force in _NEGATIVE else ours).action
        if any(negation > action for clause in affirming.clauses for negation in clause.negations):
            return False
        limited = any(
            figure.bound for each in (passage, duty.passage) for figure in each.reading.figures
        )
        excepted = negative & _EXCEPTIONS - {"if"} and (
            positive & (_EXCEPTIONS | {"with", "after", "once", "when", "where"})
            or ours.force in _NEGATIVE
        )
        is_the_exception = "unless" in positive and not negative.isdisjoint(("if", "when", "where"))
        is_one_rule = limited or excepted or is_the_exception or "only" in positive
        return not is_one_rule and duty.share >= 0.7
    if "only" in our_words | their_words and forces == {"may", "must"}:
        return False
    deadlines = [
        {each.base for each in side.reading.figures if each.bound and each.kind == "time"}
        for side in (passage, duty.passage)
    ]
    if their_modal == "can" and ours.force == "must" and deadlines[0] & deadlines[1]:
        return False  # What one can do within 30 days, one must do within 30 days.
    if "should" in forces:
        return (
            duty.share >= 0.75
            and duty.shared >= 4
            and their_modal in ("must", "shall", "should", "may")
            and modal not in ("can", "need to", "needs to")
        )
    if modal == "can" and (not party or ours.passive != theirs.passive):
        return (
            their_modal in ("must", "shall")
            and ours.passive == theirs.passive
            and duty.share >= 0.75
            and not passage.reading.figures
        )
    return their_modal != "can" or duty.share >= 0.75


def _modal(text: str, obligation: Obligation) -> str:
    return text[slice(*obligation.span)].lower()


def _flag(case: Case, ours: Obligation, duty: Duty) -> Flag:
    written = case.statement.text[slice(*ours.span)]
    theirs = _modal(duty.passage.text.text, duty.obligation)
    fix = theirs if theirs in _PLAIN_MODALS else duty.obligation.force
    if duty.obligation.force == "must not" and "not" not in fix:
        fix = "must not"
    source_span = duty.passage.text.origin(*duty.obligation.span)
    return Flag(
        ours.span,
        f'The source says "{fix}", not "{written}".',
        duty.passage,
        source_span,
        in_case_of(written, fix),
        True,
    )


RULE = Rule(
    "obligation_shift",
    "conflict",
    "conditional-as-absolute",
    __doc__,
    (
        Example(
            "Customers must request a refund within 30 days of purchase.",
            "Customers may request a refund within 30 days.",
            "Customers have to request a refund within 30 days.",
            "must",
        ),
    ),
    check,
)
