"""Words that compare, against the figures: a rise or a fall, the highest, within a limit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from .._align.claims import Claim
from .._align.mentions import Mention
from .._align.tables import Table
from .._data import word_set
from .._document.words import listed_terms
from .counterparts import is_denied, span_of
from .restyling import reversed_word
from .signal import Case, Signal, wording_signal

_MOST_WORDS = 6


def check_comparisons(case: Case) -> Iterator[Signal]:
    passage, figures = case.statement.passage, [c for c in case.claims if c.mention.figure]
    rising, falling = (
        listed_terms("rising") | word_set("rising"),
        listed_terms("falling") | word_set("falling"),
    )
    keys = [term or word for term, word in zip(passage.word_terms, passage.words, strict=True)]
    for i in [i for i, key in enumerate(keys) if key in rising or key in falling][:_MOST_WORDS]:
        yield from _direction(case, figures, i, keys[i] in rising)
    top, bottom = word_set("topmost"), word_set("bottommost")
    for i in [i for i, word in enumerate(passage.words) if word in top or word in bottom][:2]:
        for table in case.setting.library.tables.near(case.statement.nearest, 1):
            yield from _rank(case, figures, table, i, passage.words[i] in top)
    for first, second in pairwise(figures[:12]):
        yield from _limit(first.mention, second.mention)


def _changes(
    case: Case, figures: Sequence[Claim], at: int
) -> Iterator[tuple[str, Mention, Mention, int]]:
    """Pairs of figures that a word may be comparing, each with how it was found and how far off."""
    reading, index = case.statement.reading, case.statement.index

    def distance(claim: Claim) -> int:
        gap = reading.word_at(claim.mention.start) - at
        return gap if gap >= 0 else -2 * gap

    for claim in sorted(figures, key=distance)[:1]:
        fit = case.setting.traces[claim.mention].fit
        if fit and case.setting.traces[claim.mention].is_worked_out and len(fit.operands) == 2:
            yield "worked", fit.operands[0], fit.operands[1], distance(claim)
        for other in sorted(
            figures, key=lambda each: abs(each.mention.start - claim.mention.start)
        )[1:3]:
            yield "sentence", claim.mention, other.mention, distance(claim)
        for fact in [each.fact for each in claim.backings[:1]]:
            mates = fact.passage.cell.row.cells[:12] if fact.passage.cell else []
            earlier = [
                m for mate in mates for m in index.mentions.values(mate) if m.comes_before(fact)
            ]
            for before in sorted(earlier, key=attrgetter("when"))[-1:]:
                yield "backing", before, fact, distance(claim)
    for source in case.statement.nearest[:1] if not figures else ():
        mates = source.cell.row.cells[:12] if source.cell else []
        dated = sorted(
            (m for mate in mates for m in index.mentions.values(mate) if m.figure and m.when),
            key=attrgetter("when"),
        )
        if len(dated) > 1:
            yield "row", dated[-2], dated[-1], 0


def _direction(case: Case, figures: Sequence[Claim], at: int, says_rise: bool) -> Iterator[Signal]:
    passage = case.statement.passage
    for how, a, b, distance in _changes(case, figures, at):
        ordered = (a, b) if a.comes_before(b) else (b, a) if b.comes_before(a) else None
        if (
            not ordered
            or not (old := ordered[0].figure)
            or not (new := ordered[1].figure)
            or old.kind != new.kind
        ):
            continue
        if (abs(new.base) > abs(old.base)) != says_rise and old.base != new.base:
            span = span_of(passage, at, at)
            features = {
                f"by_{how}": 1.0,
                "distance": distance,
                "we_deny": is_denied(passage, at),
                "has_negatives": old.written < 0 or new.written < 0,
                "is_function_word": not passage.word_terms[at],
                "is_comparison": passage.words[at].endswith("er"),
                "also_here": not listed_terms("falling" if says_rise else "rising").isdisjoint(
                    passage.terms
                ),
                "passage_share": case.statement.share_in(ordered[1].passage),
            }
            detail = f"It went from {ordered[0].written} to {ordered[1].written}."
            source = None if ordered[1].passage.origin.is_answer else ordered[1].passage
            fix = reversed_word(case.statement.text[slice(*span)])
            yield wording_signal(
                "wrong_direction", "direction", span, detail, features, source, fix, family="detail"
            )
        return


def _rank(
    case: Case, figures: Sequence[Claim], table: Table, at: int, says_top: bool
) -> Iterator[Signal]:
    statement, passage = case.statement, case.statement.passage
    own = {term: 1.0 for _, term, _ in passage.attachment.placed[:60]}
    named = [each for each in table.selections(own) if len(each.rows) == 1 and each.weight == 1]
    backed = {each.fact for claim in figures for each in claim.backings[:2]}

    def fit(column_number: int) -> float:
        column = table.columns[column_number]
        return column.named_by(statement.pointer) + (not backed.isdisjoint(column.figures.values()))

    numeric = [i for i, each in enumerate(table.columns) if each.figures]
    if not named or not numeric:
        return
    number = max(numeric, key=fit)
    cells = table.columns[number].figures
    amounts = {
        row: each.figure.base for row, each in cells.items() if each.figure and row in table.rows
    }
    rows = [row for each in named for row in each.rows if row in amounts]
    if not rows:
        return
    if (
        passage.words[at] in ("fastest", "slowest")
        and getattr(cells[rows[0]].value, "kind", "") == "time"
    ):
        says_top = not says_top
    order = sorted(amounts, key=amounts.__getitem__, reverse=says_top)
    if all(amounts[row] != amounts[order[0]] for row in rows):
        features = {
            "column_fit": fit(number),
            "alike_fields": len(numeric),
            "rows_named": len(rows),
            "is_narrowed": any(each.bound for each in statement.reading.figures)
            or "among" in passage.words,
            "is_other_extreme": order[-1] in rows,
            "we_deny": is_denied(passage, at),
            "after_ordinal": passage.words[at - 1] in ("second", "third", "next", "at"),
            "is_function_word": not passage.word_terms[at],
        }
        best = cells[order[0]]
        detail = f"The {'highest' if says_top else 'lowest'} is {best.written}, in another row."
        yield wording_signal(
            "wrong_direction",
            "rank",
            span_of(passage, 0, len(passage.words) - 1),
            detail,
            features,
            best.passage,
            family="detail",
        )


def _limit(first: Mention, second: Mention) -> Iterator[Signal]:
    """ "Your 25 kg bag is under the 23 kg limit"."""
    ours, limit = first.figure, second.figure
    if not ours or not limit or not limit.bound_span or ours.bound or ours.kind != limit.kind:
        return
    if ours.base != limit.base and (ours.base > limit.base) != (limit.bound == "min"):
        text, reading = first.passage.text.text, first.passage.reading
        features = {
            "distance": reading.word_at(limit.bound_span[0]) - reading.word_at(first.end),
            "we_deny": first.passage.may_deny,
            "is_comparison": text[limit.bound_span[1] : limit.start].strip()
            in ("the", "your", "its"),
            "is_upper": limit.bound == "max",
        }
        detail = f"{first.written} is on the other side of {second.written}."
        fix = reversed_word(text[slice(*limit.bound_span)])
        yield wording_signal(
            "wrong_direction",
            "limit",
            limit.bound_span,
            detail,
            features,
            None,
            fix,
            family="detail",
        )
