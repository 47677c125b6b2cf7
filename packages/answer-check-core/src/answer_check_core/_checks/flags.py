"""What a statement says of a yes-or-no field."""

from collections.abc import Iterator

from .._align.flags import Flags, Spoken
from .counterparts import is_denied, likeness_of, span_of
from .signal import Case, Kind, Signal

_FLAG = Kind("flag", "field_contradicted", "reference")
_NULL = Kind("null_field", "field_unknown", "reference")


def check_flags(case: Case) -> Iterator[Signal]:
    statement = case.statement
    by_place: dict[int, list[Spoken]] = {}
    for spoken in case.statement.index.view(Flags).spoken_of(statement):
        by_place.setdefault(spoken.words.start, []).append(spoken)
    known = statement.passage.all_terms.union(statement.carried)
    for fields in by_place.values():
        named = {id(each): len(each.field.all_terms & known) + len(each.words) for each in fields}
        most = max(named.values())
        best = [each for each in fields if named[id(each)] == most]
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
