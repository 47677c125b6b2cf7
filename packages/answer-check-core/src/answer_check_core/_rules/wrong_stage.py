"""A figure has the wrong place in a change: "fell to 2%" for "fell by 2%", or the old for the new.

Every source of the figure must give it the other place.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._data import word_set
from .._evidence.matches import Match, Outcome
from .._evidence.opposites import direction_of, keys_of
from .._passages.passage import Fact, Passage
from .._read.reading import Value
from .restyling import fix_from_fact
from .rule import Case, Example, Flag, Rule

_LINK = re.compile(r"\b([a-z]+) (?:\0+ )?(by|to|from) (?:about |nearly |roughly |around )?$")
_FORMERLY = ("from ", "was ", "were ", "previously ", "formerly ")
_PRESENTLY = (" to ", " now ")
_REACH = 48


def check(case: Case) -> Iterator[Flag]:
    for match in case.matches:
        if match.outcome not in (Outcome.BACKED, Outcome.OPEN) or match.working:
            continue
        if match.backings and (flag := _has_another_link(case, match) or _is_outdated(match)):
            yield flag


def _link_before(passage: Passage, value: Value) -> re.Match[str] | None:
    """The "by" of "rose by", or the "to" of "rose 12% to"."""
    link = _LINK.search(passage.reading.rest, max(0, value.start - _REACH), value.start)
    return link if link and direction_of(keys_of([link[1]])[0]) and link[1] != "up" else None


def _has_another_link(case: Case, match: Match) -> Flag | None:
    ours = _link_before(match.statement.passage, match.claim)
    if not ours or match.claim.kind == "date":
        return None
    theirs = [_link_before(fact.passage, fact.value) for fact in match.backings]
    if not theirs[0] or not all(each and each[2] != ours[2] for each in theirs):
        return None
    fact = match.backings[0]
    detail = f'The source says "{theirs[0][2]} {fact.written}", not "{ours[2]} {match.written}".'
    return Flag.against(fact, ours.span(2), detail, theirs[0][2], False)


def _is_outdated(match: Match) -> Flag | None:
    """It is given as the present figure, and the source has it only as the former one."""
    reading, claim = match.statement.reading, match.claim
    before = reading.words[: reading.word_at(claim.start)][-4:]
    if "now" not in before or len(reading.values) > 1 or match.statement.passage.may_deny:
        return None
    successors = [_successor(fact) for fact in match.backings]
    if not (new := successors[0]) or not all(successors):
        return None
    detail = f"The source has {match.written} as the former value, and {new.written} as the new."
    return Flag.against(new, (claim.start, claim.end), detail, fix_from_fact(match, new), False)


def _successor(old: Fact) -> Fact | None:
    text, facts = old.passage.text.text, old.passage.facts
    is_range = getattr(old.value, "range_end", "") and "from" not in text[: old.value.start][-6:]
    is_ahead = not word_set("intending").isdisjoint(old.passage.words)
    if is_range or is_ahead or not text.endswith(_FORMERLY, 0, old.value.start):
        return None
    later = facts[facts.index(old) + 1 :][:1]
    new = next((each for each in later if each.value.kind == old.value.kind), None)
    return new if new and text.endswith(_PRESENTLY, 0, new.value.start) else None


RULE = Rule(
    "wrong_stage",
    "conflict",
    "quantity-distortion",
    __doc__,
    (
        Example(
            "Unemployment fell by 2%.", "Unemployment fell to 2%.", "Unemployment fell 2%.", "by"
        ),
        Example(
            "The jacket was $80 and is now $60.",
            "The jacket is now $80.",
            "The jacket used to be $80.",
            "$60",
        ),
    ),
    check,
)
