"""What a source says of some is said of most or all.

"All", "every" or "most" stands before a noun that the closest passage has after "some", "a few" or
"several"; or what "may" happen is said to be proven or certain.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._data import word_set
from .._document.words import listed_terms
from .._evidence.counterparts import counterparts, is_negated, neighbours
from .._passages.passage import Passage
from .restyling import in_case_of
from .rule import Case, Example, Flag, Rule

_WIDE, _NARROW = word_set("most_or_all"), word_set("only_some")
_CERTAIN = frozenset({"shown", "proven", "proved", "guaranteed", "will"})
_CERTAINTY = re.compile(
    r"\b(?:(?:is|are|was|were|has been|have been) (?:shown|proven|proved|guaranteed) to|will) "
    r"((?:be )?\w+)"
)
_DEGREES = ("nearly", "almost", "virtually", "vast", "the")


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    ours = statement.passage
    if not _CERTAIN.isdisjoint(ours.words):
        yield from _made_certain(case)
    if _WIDE.isdisjoint(ours.words) or not _NARROW.isdisjoint(ours.words):
        return
    topic = statement.topic - listed_terms("most_or_all")
    found = counterparts(statement, topic) if len(topic) > 1 else []
    if not found or found[0].share < 0.6 or not _WIDE.isdisjoint(source := found[0].passage.words):
        return
    i = next(i for i, word in enumerate(ours.words) if word in _WIDE)
    if is_negated(ours, i) or ours.words[max(0, i - 1) : i + 1] in (
        ["at", "most"],
        ["the", "most"],
        ["at", "all"],
    ):
        return
    for j in (j for j, word in enumerate(source) if word in _NARROW):
        case.in_doubt = True
        if _counts_the_same(ours, i, found[0].passage, j):
            first = i
            while first and ours.words[first - 1] in _DEGREES:
                first -= 1
            span = (ours.reading.spans[first][0], ours.reading.spans[i][1])
            written = statement.text[slice(*span)]
            fix = (
                in_case_of(written, "some")
                if ours.words[i] in ("all", "most", "majority")
                else None
            )
            yield Flag(
                span,
                f'The source says "{source[j]}", not "{written}".',
                found[0].passage,
                None,
                fix,
            )
            return


def _made_certain(case: Case) -> Iterator[Flag]:
    """ "Was shown to reduce" where the source has "may reduce"."""
    statement = case.statement
    found = counterparts(statement, statement.topic) if len(statement.topic) > 2 else []
    claimed = _CERTAINTY.search(statement.text)
    if not claimed or not found or found[0].share < 0.7 or statement.passage.has_negation:
        return
    source, ours = found[0].passage, statement.passage.words
    hedged = re.search(rf"\b(may|might|could) {re.escape(claimed[1])}\b", source.text.text)
    is_conditional = not {"if", "will", "shall"}.isdisjoint(source.words) or "if" in ours
    if hedged and not is_conditional:
        span = (claimed.start(), claimed.start(1) - 1)
        yield Flag(span, f'The source says only "{hedged[0]}".', source, None, hedged[1])


def _counts_the_same(ours: Passage, i: int, source: Passage, j: int) -> bool:
    """Both quantify the same noun, or are followed by the same words."""
    counted, their_counted = neighbours(ours, i, 2)[1], neighbours(source, j, 3)[1]
    return bool(counted) and (counted[0] in their_counted[:2] or counted[-1] in their_counted[1:])


RULE = Rule(
    "scope_widened",
    "conflict",
    "scope-inflation",
    __doc__,
    (
        Example(
            "Some customers saw delays in outgoing email.",
            "All customers saw delays in email.",
            "Some customers saw email delays.",
            "Some",
        ),
    ),
    check,
)
