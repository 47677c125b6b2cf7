"""An item is put under another heading than its own: another plan's feature, or person's task.

The headings must be two of a kind, and the one that the sentence names must lack the item. A plan
that takes in another, as in "Everything in Solo, plus", is left alone.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._data import word_set
from .._document.words import listed_terms
from .._evidence.counterparts import IMPLIED_NEGATIONS, new_terms
from .._evidence.sections import Section
from .._passages.passage import Passage
from .rule import Case, Example, Flag, Rule

_TAKING_IN = frozenset({"everything", "all", "same", "plus", "above"})
_TURNING = IMPLIED_NEGATIONS | word_set("setting_against")
_LONGEST_FIX = 3
_MOST_HOLDERS = 20


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    ours = statement.passage
    if ours.is_heading or statement.disclaimed or statement.text[-1] in ":?":
        return
    for source in statement.nearest[:4] if not ours.may_deny else ():
        found = None if source.is_heading else statement.under_another_heading(source)
        if not found or not (item := _restated(case, source)):
            continue
        own, named = found
        turning = _TURNING.intersection(ours.words).difference(named.label.words, source.words)
        if turning or _may_hold_it_too(case, item, own, named):
            continue
        case.in_doubt = True
        stated = (match.backings[0].passage for match in case.matches if match.backings)
        is_about_figures = any(named.label not in each.labels for each in stated)
        if not is_about_figures and _says_no_more(case, source, named):
            yield _flag(statement.text, source, own, named)
            return


def _restated(case: Case, source: Passage) -> frozenset[str]:
    """The terms of the passage that the sentence gives."""
    if source.may_deny:
        return frozenset()
    return frozenset(source.reading.free_terms) & case.statement.terms - listed_terms("filler")


def _may_hold_it_too(case: Case, item: frozenset[str], own: Section, named: Section) -> bool:
    missing = item & new_terms(case.statement, named.terms | named.label.terms)
    if len(missing) * 2 < len(item) or not own.label.terms.isdisjoint(named.terms - own.terms):
        return True
    if any(not _TAKING_IN.isdisjoint(each.words) for each in named.passages[:3]):
        return True
    holders = case.index.holding(missing)[:_MOST_HOLDERS]
    return not all(map(case.statement.under_another_heading, holders))


def _says_no_more(case: Case, source: Passage, named: Section) -> bool:
    """Further words might give the item back to its owner in some way that we cannot read."""
    known = source.all_terms | named.terms | named.label.terms | listed_terms("linking")
    said = case.statement.terms
    is_whole = len(source.terms & said) * 2 >= len(source.terms - listed_terms("filler"))
    return len(new_terms(case.statement, known)) <= is_whole


def _flag(text: str, source: Passage, own: Section, named: Section) -> Flag:
    right, wrong = (each.label.text.rstrip(":")[:60] for each in (own, named))
    detail = f'The source has this under "{right}", not "{wrong}".'
    if (start := text.find(wrong)) < 0 or len(own.label.words) > _LONGEST_FIX:
        return Flag((0, len(text.rstrip("."))), detail, source)
    return Flag((start, start + len(wrong)), detail, source, None, right)


RULE = Rule(
    "wrong_heading",
    "conflict",
    "attribution-shift",
    __doc__,
    (
        Example(
            "## Solo\n- 250 GB of storage\n- Email support\n\n"
            "## Studio\n- 2 TB of storage\n- Live chat support",
            "Solo includes live chat.",
            "Studio includes live chat.",
            "Studio",
        ),
    ),
    check,
)
