"""What the sources say of one subject is said of its neighbour: "Tom lives in Madrid" for Maria.

The sources must have the same verb for both, and the sentence must add nothing of its own.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._document.words import listed_terms
from .._evidence.subjects import Subject, own_subject, subject_of
from .._passages.passage import Passage
from .._read.schedules import day_terms
from .rule import Case, Example, Flag, Rule

_LONGEST_SENTENCE, _MOST_HOLDERS = 14, 20


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    ours = statement.passage
    if len(ours.words) > _LONGEST_SENTENCE or ours.may_deny or case.matches or ours.labels:
        return
    if not (subject := own_subject(ours)) or statement.disclaimed:
        return
    said = ours.terms - subject.terms - listed_terms("filler")
    if said <= day_terms():
        return  # A day alone is the thing to correct, and does not point to a subject.
    holders = case.index.holding(said)[:_MOST_HOLDERS]
    if len(holders) != 1 or not (theirs := subject_of(holders[0])):
        return
    source, apart = holders[0], subject.terms - theirs.terms
    is_elsewhere = bool(apart) and apart.isdisjoint(source.implied_terms) and said <= source.terms
    if is_elsewhere and _are_peers(case, subject, theirs) and not source.may_deny:
        written, other = (each.passage.text.text[slice(*each.span)] for each in (subject, theirs))
        detail = f'The source says this of "{other}", not "{written}".'
        yield Flag(subject.span, detail, source, None, other)


def _are_peers(case: Case, ours: Subject, theirs: Subject) -> bool:
    """Ours is a subject in its own right, of the same verb, and not another name for theirs."""
    if not ours.is_of_a_kind_with(theirs):
        return False
    verb, index = ours.passage.words[ours.words.stop], case.index
    if any("is" in each.words for each in index.holding(ours.terms | theirs.terms)[:_MOST_HOLDERS]):
        return False  # One may be a kind of the other.
    own = [each for each in index.holding(ours.terms)[:_MOST_HOLDERS] if _is_about(each, ours)]
    following = [each for p in own for each in index.passages[p.number + 1 : p.number + 2]]
    own += [each for each in following if _is_about(each, ours)]
    return any(verb in each.words and theirs.terms - each.terms for each in own)


def _is_about(passage: Passage, subject: Subject) -> bool:
    own = subject_of(passage)
    return own is not None and subject.terms <= own.terms


RULE = Rule(
    "wrong_subject",
    "conflict",
    "attribution-shift",
    __doc__,
    (
        Example(
            "Maria is the director. She lives in Madrid. Tom is the treasurer. He lives in Leeds.",
            "Tom lives in Madrid.",
            "Maria lives in Madrid.",
            "Maria",
        ),
    ),
    check,
)
