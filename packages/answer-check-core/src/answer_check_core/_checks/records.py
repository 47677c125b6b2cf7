"""What a statement says of a yes-or-no field, or of a week's opening hours."""

from collections.abc import Iterator

from .._align.flags import Spoken
from .._align.timetable import Hours
from .._read.schedules import Opening, read_openings
from .._values.moments import WEEKDAYS, clock_agreement
from .counterparts import is_denied, likeness_of, span_of
from .signal import Case, Kind, Signal

_FLAG = Kind("flag", "field_contradicted", "reference")
_NULL = Kind("null_field", "field_unknown", "reference")
_HOURS = Kind("hours", "wrong_hours", "reference")
_OPEN_WORDS = frozenset({"open", "opens", "operates", "operating", "hours", "operation"})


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
            yield _flag_signal(case, against[0], 1 - len(against) / len(best), len(by_place))


def _flag_signal(case: Case, spoken: Spoken, agreeing: float, spoken_here: int) -> Signal:
    statement, field, words = case.statement, spoken.field, spoken.words
    terms = [term for term in statement.passage.word_terms[words.start : words.stop] if term]
    prose = [p for p in statement.index.holding(terms)[:20] if not p.truth and terms[0] in p.terms]
    in_prose = [p for p in prose if is_denied(p, p.word_terms.index(terms[0])) != spoken.affirms]
    siblings = field.cell.row.cells[:20] if field.cell else []
    features = likeness_of(statement, words.start, field, 0) | {
        "agreeing": agreeing,
        "we_affirm": spoken.affirms,
        "prose_share": max(map(statement.share_in, in_prose), default=0),
        "has_parent": any(each.role == "section" for each in field.labels[-2:]),
        "fields_spoken": spoken_here,
        "word_follows": any(statement.reading.free_terms[words.stop : words.stop + 1]),
        "sibling_flags": sum(bool(each.truth) for each in siblings),
    }
    key = field.cell.key.text if field.cell and field.cell.key else "this"
    detail = f"The source has {field.text.text} for {key}."
    span = span_of(statement.passage, words[0], words[-1])
    return (_NULL if field.truth == "unknown" else _FLAG).at(span, detail, features, field)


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
            "we_deny": statement.passage.may_deny,
            "source_is_cell": bool(source.passage.cell),
            "alike_fields": len(given),
        }
        day = WEEKDAYS[wrong[0]].title()
        detail = f"The source gives no hours for {day}."
        if given and source.ranges:
            hours = source.passage.text.text[source.ranges[0][0].start : source.ranges[0][1].end]
            detail = f"On {day} the source has {hours}."
        spans = [(opens.start, closes.end) for opens, closes in opening.hours]
        yield _HOURS.at([*spans, opening.span][0], detail, features, source.passage)


def _holds(opening: Opening, given: list[Hours]) -> bool:
    ranges = [(a, b) for each in given for a, b in each.ranges]
    if opening.closed:
        return all(a.minutes == b.minutes for a, b in ranges)
    return any(
        not opening.hours
        or any(clock_agreement(a, c) and clock_agreement(b, d) for c, d in opening.hours)
        for a, b in ranges
    )
