"""The answer has "and" for "or", or the reverse, between duties or conditions that a source lists.

The source letters its paragraphs, and the answer restates two of them. Lists of what may be done,
and anything denied, are left alone, since either word can be right there.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._document.words import listed_terms
from .._evidence.counterparts import clause_of, counterparts, terms_in
from .._evidence.limits import choice_in
from .._passages.passage import Passage
from .rule import Case, Example, Flag, Rule

_OTHER = {"and": "or", "or": "and"}
_CONDITIONAL = frozenset({"if", "where", "when", "provided"})
_BINDING = frozenset({"must", "shall"})
_REPEATED_LEAD = re.compile(r",? and (?:also )?(?:if|where|when|for|in)\b")
_REACH = 7


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    ours = statement.passage
    if _OTHER.keys().isdisjoint(ours.words) or not any(
        "(b)" in p.text.text for p in statement.nearest[:2]
    ):
        return
    found = counterparts(statement, statement.topic) if len(statement.topic) > 2 else []
    if not found or found[0].share < 0.6 or not (source := found[0].passage).limbs:
        return
    link = source.limbs[-1].link
    if link not in _OTHER or (joint := _joint(ours, source)) is None or ours.words[joint] == link:
        return
    case.in_doubt = True
    if _makes_a_difference(ours, joint, source):
        detail = f'The source joins these with "{link}", not "{ours.words[joint]}".'
        is_paired = not {"either", "both", "alternatively"}.isdisjoint(ours.words)
        yield Flag(ours.reading.spans[joint], detail, source, None, None if is_paired else link)


def _joint(ours: Passage, source: Passage) -> int | None:
    """The one "and" or "or" at which the sentence passes to the source's last paragraph."""
    *earlier, last = (terms_in(source, limb.words) for limb in source.limbs)
    lead = terms_in(source, range(source.limbs[0].words.start)) | listed_terms("filler")
    first = frozenset().union(*earlier)
    before, after = first - last - lead, last - first - lead
    ends = [i for i, term in enumerate(ours.word_terms) if term in before]
    starts = [i for i, term in enumerate(ours.word_terms) if term in after]
    if not ends or not starts or ends[-1] > starts[0]:
        return None
    between = [i for i in range(ends[-1], starts[0]) if ours.words[i] in _OTHER]
    return between[0] if len(between) == 1 and starts[0] - between[0] <= _REACH else None


def _makes_a_difference(ours: Passage, joint: int, source: Passage) -> bool:
    lead = source.words[: source.limbs[0].words.start]
    clause = clause_of(source, max(0, len(lead) - 2))
    is_denied = any(each.negations for each in ours.clauses if joint - 1 in each.words)
    if clause.negations or is_denied or choice_in(source):
        return False
    if ours.words[joint] == "or":
        return not (_BINDING | _CONDITIONAL).isdisjoint(lead) or "either" in ours.words
    # "It applies where A, and where B" gives two cases, as "or" does.
    is_repeated = _REPEATED_LEAD.match(ours.text.text, ours.reading.spans[joint - 1][1])
    is_one_condition = not _CONDITIONAL.isdisjoint(ours.words[:joint]) and not is_repeated
    return is_one_condition and not _CONDITIONAL.isdisjoint(lead)


RULE = Rule(
    "wrong_connective",
    "conflict",
    "scope-inflation",
    __doc__,
    (
        Example(
            "The trustees must— (a) audit the accounts, and (b) publish a summary.",
            "The trustees must audit the accounts or publish a summary.",
            "The trustees must audit the accounts and publish a summary.",
            "and",
        ),
    ),
    check,
)
