"""What a statement says of a yes-or-no field, or of a week's opening hours."""

from __future__ import annotations

from collections.abc import Iterator

from .._align.flags import Spoken
from .._align.timetable import Hours
from .._passages.passage import Passage
from .._read.schedules import Opening, read_openings
from .._values.moments import WEEKDAYS, clock_agreement
from .counterparts import is_denied, likeness_of, span_of
from .signal import Case, Signal, wording_signal

_OPEN_WORDS = frozenset({"open", "opens", "operates", "operating", "hours", "operation"})
_VARYING = frozenset(
    {"vary", "varying", "varies", "except", "most", "extended", "different", "only"}
)


def check_flags(case: Case) -> Iterator[Signal]:
    statement = case.statement
    by_place: dict[int, list[Spoken]] = {}
    for spoken in case.setting.library.flags.spoken_of(statement):
        by_place.setdefault(spoken.words.start, []).append(spoken)
    known = statement.passage.all_terms.union(statement.carried)
    for fields in by_place.values():
        named = {id(each): len(each.field.all_terms & known) + len(each.words) for each in fields}
        best = [each for each in fields if named[id(each)] == max(named.values())]
        truth = "yes" if best[0].affirms else "no"
        if against := [each for each in best if each.field.truth != truth]:
            yield _flag_signal(
                case, against[0], 1 - len(against) / len(best), len(fields), len(by_place)
            )


def _flag_signal(
    case: Case, spoken: Spoken, agreeing: float, alike: int, spoken_here: int
) -> Signal:
    statement, field, words = case.statement, spoken.field, spoken.words
    terms = [term for term in statement.passage.word_terms[words.start : words.stop] if term]
    prose = [
        each
        for each in statement.index.holding(terms)[:20]
        if not each.truth and terms[0] in each.terms
    ]
    in_prose = [each for each in prose if _affirms(each, terms[0]) == spoken.affirms]
    is_unknown = field.truth == "unknown"
    features = likeness_of(statement, words.start, field, 0) | {
        "agreeing": agreeing,
        "alike_fields": alike,
        "we_affirm": spoken.affirms,
        "prose_agrees": len(in_prose),
        "prose_share": max(map(statement.share_in, in_prose), default=0),
        "parent_named": any(
            e.role == "section" and e.terms & statement.terms for e in field.labels[-2:]
        ),
        "has_parent": any(each.role == "section" for each in field.labels[-2:]),
        "fields_spoken": spoken_here,
        "word_follows": any(statement.reading.free_terms[words.stop : words.stop + 1]),
        "field_words": len(words),
        "sibling_flags": sum(bool(each.truth) for each in field.cell.row.cells[:20])
        if field.cell
        else 0,
        "disclaims": statement.disclaims,
    }
    key = field.cell.key.text if field.cell and field.cell.key else "this"
    detail = f"The source has {field.text.text} for {key}."
    rule, kind = ("field_unknown", "null_field") if is_unknown else ("field_contradicted", "flag")
    return wording_signal(
        rule,
        kind,
        span_of(statement.passage, words[0], words[-1]),
        detail,
        features,
        field,
        family="reference",
    )


def _affirms(passage: Passage, term: str) -> bool:
    return not is_denied(passage, passage.word_terms.index(term))


def check_hours(case: Case) -> Iterator[Signal]:
    statement = case.statement
    openings = read_openings(statement.reading)
    if not openings or not (days := case.setting.library.timetable.days):
        return
    words = statement.reading.words
    for opening in openings:
        before = words[: statement.reading.word_at(opening.span[0])][-5:]
        if not (opening.hours or opening.closed or _OPEN_WORDS.intersection(before)):
            continue
        named = sorted(opening.days - ({4} if opening.vague else set()))
        wrong = [day for day in named if not _holds(opening, days.get(day, []))]
        if not wrong:
            continue
        given = days.get(wrong[0], [])
        source = (given or days[min(days)])[0]
        features = {
            "wrong_days": len(wrong),
            "named_days": len(named),
            "known_days": len(days),
            "day_is_unlisted": not given,
            "gives_hours": bool(opening.hours),
            "says_closed": opening.closed,
            "openings": len(openings),
            "says_open": not _OPEN_WORDS.isdisjoint(words),
            "varies": not _VARYING.isdisjoint(words),
            "we_deny": statement.passage.may_deny,
            "source_is_cell": bool(source.passage.cell),
            "alike_fields": len(given),
        }
        day = WEEKDAYS[wrong[0]].title()
        detail = f"The source gives no hours for {day}."
        if given and source.ranges:
            hours = source.passage.text.text[source.ranges[0][0].start : source.ranges[0][1].end]
            detail = f"On {day} the source has {hours}."
        span = (
            (opening.hours[0][0].start, opening.hours[0][1].end) if opening.hours else opening.span
        )
        yield wording_signal(
            "wrong_hours", "hours", span, detail, features, source.passage, family="reference"
        )


def _holds(opening: Opening, given: list[Hours]) -> bool:
    ranges = [(a, b) for each in given for a, b in each.ranges]
    if opening.closed:
        return all(a.minutes == b.minutes for a, b in ranges)
    return any(
        not opening.hours
        or any(clock_agreement(a, c) and clock_agreement(b, d) for c, d in opening.hours)
        for a, b in ranges
    )
