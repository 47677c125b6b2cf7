"""Words that compare, against the figures: a rise or a fall, the highest or the lowest."""

from collections.abc import Iterator, Sequence

from .._align.claims import Claim
from .._align.tables import Table, Tables
from .._data import word_set
from .._document.words import listed_terms
from .counterparts import has_listed, is_denied, span_of
from .restyling import reversed_word
from .signal import Case, Kind, Signal

_DIRECTION = Kind("direction", "wrong_direction", "detail")
_RANK = Kind("rank", "wrong_direction", "detail")
_MOST_WORDS = 6


def check_comparisons(case: Case) -> Iterator[Signal]:
    passage, figures = case.statement.passage, [c for c in case.claims if c.mention.figure]
    rising, falling = (listed_terms(name) | word_set(name) for name in ("rising", "falling"))
    keys = [term or word for term, word in zip(passage.word_terms, passage.words, strict=True)]
    for i in [i for i, key in enumerate(keys) if key in rising or key in falling][:_MOST_WORDS]:
        yield from _direction(case, figures, i, keys[i] in rising) if figures else ()
    top, bottom = word_set("topmost"), word_set("bottommost")
    for i in [i for i, word in enumerate(passage.words) if word in top or word in bottom][:2]:
        for table in case.statement.index.view(Tables).near(case.statement.nearest, 1):
            yield from _rank(case, figures, table, i, passage.words[i] in top)


def _direction(case: Case, figures: Sequence[Claim], at: int, says_rise: bool) -> Iterator[Signal]:
    """Against the nearest figure's operands, a figure beside it, or the one before in its row."""
    passage = case.statement.passage
    gaps = [passage.reading.word_at(each.mention.start) - at for each in figures]
    distances = [gap if gap >= 0 else -2 * gap for gap in gaps]
    claim = figures[distances.index(min(distances))]
    nearest, trace = claim.mention, case.setting.traces[claim.mention]
    worked = trace.fit.operands if trace.fit and trace.is_worked_out else ()
    beside = sorted(figures, key=lambda each: abs(each.mention.start - nearest.start))
    pairs = [worked] * (len(worked) == 2) + [(nearest, each.mention) for each in beside[1:3]]
    for fact in [each.fact for each in claim.backings[:1]]:
        mates = fact.passage.cell.row.cells[:12] if fact.passage.cell else []
        row = [each for mate in mates for each in mate.values]
        earlier = sorted((each for each in row if each.comes_before(fact)), key=lambda m: m.when)
        pairs += [(before, fact) for before in earlier[-1:]]
    for pair in pairs:
        before, after = pair if pair[0].comes_before(pair[1]) else pair[::-1]
        old, new = before.figure, after.figure
        if not before.comes_before(after) or not old or not new or old.kind != new.kind:
            continue
        if (abs(new.base) > abs(old.base)) != says_rise and old.base != new.base:
            span = span_of(passage, at, at)
            features = {
                "by_worked": pair is worked,
                "from_cells": bool(after.passage.cell),
                "distance": min(distances),
                "we_deny": is_denied(passage, at),
                "is_function_word": not passage.word_terms[at],
                "also_here": has_listed(passage, "falling" if says_rise else "rising"),
                "passage_share": case.statement.share_in(after.passage),
            }
            detail = f"It went from {before.written} to {after.written}."
            source = None if after.passage.origin.is_answer else after.passage
            fix = reversed_word(case.statement.text[slice(*span)])
            yield _DIRECTION.at(span, detail, features, source, fix)
        return


def _rank(
    case: Case, figures: Sequence[Claim], table: Table, at: int, says_top: bool
) -> Iterator[Signal]:
    statement, passage = case.statement, case.statement.passage
    own = {term: 1.0 for _, term, _ in passage.attachment.placed[:60]}
    named = [each for each in table.selections(own) if len(each.rows) == 1 and each.weight == 1]
    backed = {each.fact for claim in figures for each in claim.backings[:2]}
    numeric = [column for column in table.columns if named and column.figures]
    fits = {
        c: c.named_by(statement.pointer) + bool(backed & {*c.figures.values()}) for c in numeric
    }
    cells = max(fits, key=fits.__getitem__).figures if fits else {}
    amounts = {row: m.figure.base for row, m in cells.items() if m.figure and row in table.rows}
    rows = [row for each in named for row in each.rows if row in amounts]
    # Among several named rows, or those within a limit, the best need not be the table's.
    if len(rows) != 1 or any(each.bound for each in passage.reading.figures):
        return
    is_timed = getattr(cells[rows[0]].value, "kind", "") == "time"
    says_top ^= is_timed and passage.words[at] in ("fastest", "slowest")
    order = sorted(amounts, key=amounts.__getitem__, reverse=says_top)
    if amounts[rows[0]] != amounts[order[0]]:
        features = {
            "column_fit": max(fits.values()),
            "alike_fields": len(fits),
            "is_of_change": has_listed(passage, "rising") or has_listed(passage, "falling"),
            "is_other_extreme": order[-1] in rows,
            "we_deny": is_denied(passage, at),
            "is_function_word": not passage.word_terms[at],
        }
        best = cells[order[0]]
        detail = f"The {'highest' if says_top else 'lowest'} is {best.written}, in another row."
        yield _RANK.at(span_of(passage, 0, len(passage.words) - 1), detail, features, best.passage)
