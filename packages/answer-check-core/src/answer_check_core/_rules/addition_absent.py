"""A requirement is restated with one more part, which the sources do not speak of.

The sentence lays down a duty. The rest of it follows a passage closely, and the added part has
several words, none or almost none of which is in the sources in any form.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from .._data import word_set
from .._document.words import listed_terms
from .._evidence.counterparts import counterparts, unsourced_terms
from .rule import Case, Example, Flag, Rule

_JOINT = re.compile(r",? (?:and|but) |, ")
_ASIDES = word_set("asides")


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    reading = statement.reading
    duties = [duty for duty in statement.passage.obligations if duty.force == "must"]
    if not duties or statement.disclaimed:
        return
    topic = statement.topic - listed_terms("filler")
    new = unsourced_terms(statement)
    joints = [joint.span() for joint in _JOINT.finditer(statement.text)]
    for (_, start), (end, _) in pairwise([*joints, (len(statement.text.rstrip(".")), 0)]):
        first, last = reading.word_at(start), reading.word_at(end)
        if end < duties[0].span[0] or first >= last or reading.words[first] in _ASIDES:
            continue
        part = topic.intersection(reading.free_terms[first:last])
        rest = topic - part
        if len(part & new) < 2 + len(part - new) or len(rest) < 3 or len(rest & new) > 1:
            continue
        found = counterparts(statement, rest)
        if found and found[0].share >= 0.6 and found[0].passage.obligations:
            yield Flag((start, end), "The sources do not require this.", found[0].passage)
            return


RULE = Rule(
    "addition_absent",
    "absent",
    "unsupported-eligibility",
    __doc__,
    (
        Example(
            "Applicants must send a signed form and a recent photograph.",
            "Applicants must send a signed form, a recent photograph and two character references.",
            "Applicants must send a recent photograph and a signed form.",
        ),
    ),
    check,
)
