"""A marker such as "[2]" or "passage 2" points at a source that does not back the sentence.

The nth marker means the nth source, unless the sources number their own parts.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from .._document.words import listed_terms, term_set
from .._evidence.binding import agrees
from .._evidence.counterparts import new_terms
from .._evidence.matches import Match, Outcome
from .._passages.passage import Passage
from .rule import Case, Example, Flag, Rule


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    markers = statement.reading.markers
    if not markers or statement.piece.block.kind == "code":
        return
    numbering = case.library.numbering
    if not numbering.is_clear:
        return
    cited = {number for marker in markers for number in marker.numbers}
    marker = next((m for m in markers if not numbering.known.issuperset(m.numbers)), markers[0])
    is_unknown = not numbering.known.issuperset(marker.numbers)
    if statement.disclaimed and not is_unknown:
        return
    if len(markers) > 1 and not is_unknown and (flags := list(_in_turn(case))):
        yield from flags
        return
    backer = _backer_elsewhere(case, cited)
    if not backer and not is_unknown and not _is_foreign_to(case, cited):
        return
    written = statement.text[marker.start : marker.end]
    right = numbering.of(backer) if backer else None
    fix = re.sub(r"\d+", str(right), written) if right and len(cited) == 1 else None
    problem = "is no source" if is_unknown else "does not back this"
    detail = f"{written} {problem}" + (
        f"; source {right} does." if right and not is_unknown else "."
    )
    yield Flag((marker.start, marker.end), detail, backer, None, fix, True)


def _in_turn(case: Case) -> Iterator[Flag]:
    """Markers that each close their own part of the sentence are each held to that part."""
    statement, start = case.statement, 0
    markers, backed = statement.reading.markers, case.with_outcome(Outcome.BACKED)
    if any(after.start - before.end < 8 for before, after in pairwise(markers)):
        return
    for marker in markers[:8]:
        own = [match for match in backed if start <= match.claim.start < marker.start]
        start, written = marker.end, statement.text[marker.start : marker.end]
        is_closing = written[0] == "[" and len(marker.numbers) == 1
        if own and is_closing and not any(_is_cited(case, m, set(marker.numbers)) for m in own):
            backer = own[0].backings[0].passage
            right = case.library.numbering.of(backer)
            detail = f"{written} does not back this; source {right} does."
            yield Flag((marker.start, marker.end), detail, backer, None, f"[{right}]", True)


def _backer_elsewhere(case: Case, cited: set[int]) -> Passage | None:
    """The passage that backs the sentence, if no cited source does."""
    statement, numbering = case.statement, case.library.numbering
    topic = statement.topic - listed_terms("filler")
    in_cited = len(topic & frozenset().union(*map(numbering.terms_in, cited)))
    backed = case.with_outcome(Outcome.BACKED)
    if backed and not any(_is_cited(case, match, cited) for match in backed):
        return backed[0].backings[0].passage
    for exact in statement.reading.exacts[:3] if not backed else ():
        holders = case.index.holding(term_set(exact.key)) if exact.kind == "id" else []
        if holders and cited.isdisjoint(map(numbering.of, holders)):
            return holders[0]
    for passage in statement.nearest[:1]:
        shared = len(topic & passage.all_terms)
        if numbering.of(passage) not in cited and shared >= 2 and shared * 3 >= len(topic) * 2:
            if in_cited * 2 <= shared - (shared > 4) and not backed:
                return passage
            case.in_doubt |= in_cited < shared
    return None


def _is_foreign_to(case: Case, cited: set[int]) -> bool:
    """Most of what the sentence says is nowhere in the cited sources, in any wording."""
    statement = case.statement
    topic = statement.topic - listed_terms("filler") - listed_terms("about_sources")
    known = frozenset().union(statement.asked, *map(case.library.numbering.terms_in, cited))
    new = new_terms(statement, known) & topic
    # A sentence that narrates a source adds words of its own, so only a closing marker counts.
    closes = statement.reading.markers[-1].end >= len(statement.text) - 3
    found = (match for match in case.matches if match.backings or match.working)
    is_backed = any(match.working or _is_cited(case, match, cited) for match in found)
    # A loose paraphrase keeps some of a short sentence's wording.
    is_reworded = any(
        case.library.numbering.of(each) in cited and _shares_an_ending(statement.passage, each)
        for each in statement.nearest[:1]
    )
    return closes and not (is_backed or is_reworded) and len(new) >= max(3, len(topic) / 2)


def _shares_an_ending(ours: Passage, source: Passage) -> bool:
    end = ours.reading.word_at(ours.reading.markers[-1].start)
    return ours.words[max(0, end - 3) : end] == source.words[-3:]


def _is_cited(case: Case, match: Match, cited: set[int]) -> bool:
    facts = [
        *match.backings,
        *(f for f in case.index.facts_like(match.claim) if agrees(match.claim, f.value)),
    ]
    return any(case.library.numbering.of(fact.passage) in cited for fact in facts)


RULE = Rule(
    "wrong_marker",
    "invented",
    "attribution-shift",
    __doc__,
    (
        Example(
            ("Returns are free.", "Express shipping costs $18."),
            "Express shipping costs $18 [1].",
            "Express shipping costs $18 [2].",
            "[2]",
        ),
    ),
    check,
)
