"""Something optional is said to be required, or the reverse.

One side says "is optional", "is recommended" or "is not required", and the other requires that very
thing. A requirement that has a condition or a threshold does not count against an exemption.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._evidence.necessity import Necessity, necessities, speaks_of_need
from .rule import Case, Example, Flag, Rule

_CONDITIONAL = frozenset({"if", "unless", "except", "only", "otherwise", "until"})


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    sources = statement.nearest[:4]
    if not any(map(speaks_of_need, (statement.passage, *sources))) or statement.text[-1] in ":?":
        return
    own = necessities(statement.passage)[:4]
    theirs = [each for source in sources for each in necessities(source)] if own else []
    for ours in own:
        if not statement.asserts(ours.span[0]) or any(_agrees(ours, each) for each in theirs):
            continue
        if other := next((each for each in theirs if _conflicts(case, ours, each)), None):
            said = other.passage.text.text[slice(*other.span)]
            source_span = other.passage.text.origin(*other.span)
            yield Flag(ours.span, f'The source says "{said}" of this.', other.passage, source_span)
            return


def _agrees(ours: Necessity, theirs: Necessity) -> bool:
    is_same_thing = ours.thing <= theirs.setting or theirs.thing <= ours.setting
    return ours.is_required == theirs.is_required and is_same_thing


def _conflicts(case: Case, ours: Necessity, theirs: Necessity) -> bool:
    if ours.is_required == theirs.is_required:
        return False
    strict, lenient = (ours, theirs) if ours.is_required else (theirs, ours)
    if len(lenient.thing & strict.setting) * 2 < len(lenient.thing):
        return False
    case.in_doubt = True
    is_qualified = any(
        not _CONDITIONAL.isdisjoint(each.words) for each in (ours.passage, theirs.passage)
    ) or any(figure.bound for figure in strict.passage.reading.figures)
    apart = lenient.setting.difference(
        strict.passage.all_terms, case.statement.asked if strict is ours else ()
    )
    # A word that no source has cannot name a case that the sources treat otherwise.
    is_only_wording = lenient is ours and len(apart) == 1 and apart.isdisjoint(case.index.postings)
    return not is_qualified and (not apart or is_only_wording)


RULE = Rule(
    "wrong_necessity",
    "conflict",
    "conditional-as-absolute",
    __doc__,
    (
        Example(
            "Riders must wear a helmet.",
            "A helmet is optional for riders.",
            "A helmet is compulsory for riders.",
        ),
        Example(
            "A covering letter is optional.",
            "You must send a covering letter.",
            "You can send a covering letter.",
        ),
    ),
    check,
)
