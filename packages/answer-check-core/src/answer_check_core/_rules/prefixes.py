"""A denial that is made, or lost, with "non-" or "un-"; and "pre-" for "post-"."""

from __future__ import annotations

import re
from itertools import pairwise

from .._document.words import listed_terms, terms_of
from .._evidence.counterparts import IMPLIED_NEGATIONS
from .rule import Case, Flag

_CAPABLE = re.compile(r"\b([Nn]on-)?([A-Za-z]{3,20}[ai]ble)\b")
_HYPHENED = re.compile(r"\b([Nn]on|[Pp]re|[Pp]ost)-([A-Za-z]{3,20}) ([a-z]{3,20})\b")
_REVERSED = {"non": "", "pre": "post-", "post": "pre-"}


def changed_prefix(case: Case) -> Flag | None:
    return _prefix_differs(case) or _prefix_added(case) or _prefix_exchanged(case)


def _prefix_differs(case: Case) -> Flag | None:
    """ "Refundable" where every source has "non-refundable", or the reverse."""
    ours = case.statement.passage
    if "ble" not in ours.text.text or not IMPLIED_NEGATIONS.intersection(ours.words) <= {"non"}:
        return None
    for written in _CAPABLE.finditer(ours.text.text):
        holders = case.index.holding(terms_of([written[2].lower()]))
        found = [
            (passage, theirs)
            for passage in holders[:8]
            for theirs in _CAPABLE.finditer(passage.text.text)
            if theirs[2].lower() == written[2].lower()
        ]
        is_plain = len(found) == len(holders) and not any(each.may_deny for each in holders)
        if found and is_plain and all(bool(each[1]) != bool(written[1]) for _, each in found):
            source, theirs = found[0]
            rest = case.statement.topic - listed_terms("filler") - source.terms
            if (
                len(rest) <= 2
                and not source.truth
                and not source.is_heading
                and (source.cell or len(source.terms & ours.terms) > 1)
            ):
                detail = f'The source says "{theirs[0]}", not "{written[0]}".'
                return Flag(written.span(), detail, source, None, theirs[0].lower())
    return None


def _prefix_added(case: Case) -> Flag | None:
    """ "An unauthenticated user" for the closest passage's "an authenticated user"."""
    statement = case.statement
    ours = statement.passage
    for i, word in enumerate(ours.words[:-1] if " un" in statement.text else ()):
        if not (word.startswith("un") and word.endswith("ed") and ours.word_terms[i + 1]):
            continue
        for source in statement.nearest[:1]:
            is_there = (word[2:], ours.words[i + 1]) in pairwise(source.words)
            if is_there and not source.may_deny and ours.word_terms[i] not in case.index.postings:
                if not IMPLIED_NEGATIONS.isdisjoint(ours.words + source.words):
                    return None
                detail = f'The source says "{word[2:]}", not "{word}".'
                return Flag(ours.reading.spans[i], detail, source, None, word[2:])
    return None


def _prefix_exchanged(case: Case) -> Flag | None:
    """ "Post-tax profit" or "voting shares", for "pre-tax profit" or "non-voting shares"."""
    statement = case.statement
    is_plain = IMPLIED_NEGATIONS.intersection(statement.passage.words) <= {"non"}
    sources = (
        each for each in statement.nearest[:1] if not _REVERSED.keys().isdisjoint(each.words)
    )
    for source in sources if is_plain else ():
        for theirs in _HYPHENED.finditer(source.text.text):
            phrase = f"{_REVERSED[theirs[1].lower()]}{theirs[2]} {theirs[3]}"
            pattern = re.compile(rf"(?<![\w-]){phrase}\b", re.IGNORECASE)
            ours = pattern.search(statement.text)
            is_restated = len(statement.topic & source.terms) * 3 >= len(statement.topic) * 2
            if ours and is_restated and not pattern.search(case.index.whole_text):
                detail = f'The source says "{theirs[0]}", not "{ours[0]}".'
                return Flag(
                    ours.span(), detail, source, source.text.origin(*theirs.span()), theirs[0]
                )
    return None
