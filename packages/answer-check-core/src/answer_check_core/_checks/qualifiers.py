"""What goes with a value that the sources do state: its bound, rate, sign and weekday."""

from collections.abc import Iterator

from .._align.claims import Claim
from .._align.comparison import Alignment
from .._align.statements import Statement
from .._document.mapped import Span
from .._document.words import listed_terms
from .._passages.mentions import Mention
from .._values.moments import WEEKDAYS, Date
from .._values.quantity import Quantity
from .counterparts import has_listed, likeness_of
from .restyling import described, in_case_of, reversed_word
from .signal import Case, Kind, Signal

_WEEKDAY = Kind("weekday", "wrong_value", "detail")
_RELATIVE_DAY = Kind("relative_day", "wrong_value", "detail")
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_STAGES = frozenset({"from", "to", "by"})


def check_qualifiers(case: Case) -> Iterator[Signal]:
    for at in [i for i, word in enumerate(case.statement.reading.words) if word in _DAYS_AHEAD][:1]:
        yield from _relative_day(case.statement, at)
    for claim in case.claims:
        value, backing = claim.mention.value, claim.backing
        if isinstance(value, Date) and value.weekday is not None:
            yield from _weekday(claim, value)
        if isinstance(value, Quantity) and backing and backing.fact.figure:
            yield from _of_figure(case, claim, value, backing, backing.fact.figure)


def _of_figure(
    case: Case, claim: Claim, ours: Quantity, backing: Alignment, theirs: Quantity
) -> Iterator[Signal]:
    text, fact = claim.statement.text, backing.fact
    source, says, whole = fact.passage, fact.passage.text.text, claim.mention.span
    others = [each.fact.figure for each in claim.backings if each.fact.figure]

    def signal(rule: str, kind: str, span: Span, why: str, fix: str | None, agree: int) -> Signal:
        at = claim.statement.reading.word_at(ours.start)
        features = likeness_of(claim.statement, at, source, source.reading.word_at(fact.start))
        features |= {"backing_score": backing.score, "agreeing": agree}
        features["is_worked_out"] = case.setting.traces[claim.mention].is_worked_out
        features["is_time"] = ours.kind == "time"
        features["is_upper"] = theirs.bound == "max"
        features["same_before"] = bool(backing.features["left_run"])
        return Kind(kind, rule, "detail").at(span, why, features, source, fix)

    if theirs.bound and theirs.bound_span and ours.bound != theirs.bound:
        bound = says[slice(*theirs.bound_span)]
        agreeing = sum(each.bound == ours.bound for each in others)
        detail = f'The source says "{bound}" {described(fact)}.'
        if ours.bound_span:
            span, written = ours.bound_span, text[slice(*ours.bound_span)]
            fix = reversed_word(written) or in_case_of(written, bound.lower())
            yield signal("qualifier_flipped", "flipped_bound", span, detail, fix, agreeing)
        elif not (theirs.range_end or has_listed(claim.statement.passage, "ceilings")):
            fix = f"{bound.lower()} {claim.mention.written}" * (theirs.bound_span[0] < theirs.start)
            kind = f"dropped_{'ceiling' if bound.lower() in ('up to', 'at least') else 'bound'}"
            yield signal("qualifier_dropped", kind, whole, detail, fix, agreeing)
    if ours.period and ours.period_span and theirs.period and ours.period != theirs.period:
        agreeing = sum(each.period in (ours.period, None) for each in others)
        detail, fix = f"The source says {described(fact)}.", f"per {theirs.period.name}"
        yield signal("wrong_unit", "other_rate", ours.period_span, detail, fix, agreeing)
    is_negative = ours.written < 0
    in_words = (has_listed(claim.statement.passage, name) for name in ("falling", "unsigned"))
    if is_negative != (theirs.written < 0) and not any(in_words):
        agreeing = sum((each.written < 0) == is_negative for each in others)
        kind = "added_sign" if is_negative else "bracket" if "(" in fact.written else "lost_sign"
        detail = f"The source says {described(fact)}."
        yield signal("wrong_direction", kind, whole, detail, None, agreeing)
    if ours.kind == "percent" and not theirs.kind and 0 < ours.written == theirs.written < 1:
        agreeing = sum(each.kind == "percent" for each in others)
        detail = f"The source's {fact.written} is a fraction."
        fix = f"{(ours.written * 100).normalize():f}%"
        yield signal("wrong_unit", "fraction", whole, detail, fix, agreeing)
    stages = [_is_other_stage(claim.mention, each.fact) for each in claim.backings]
    if stages[0] and not ours.spelled:
        kind = "diff_stage" if source.change else "other_stage"
        detail = "The source gives it another place in the change."
        yield signal("wrong_binding", kind, claim.mention.span, detail, None, stages.count(False))


def _is_other_stage(claim: Mention, fact: Mention) -> bool:
    """ "Fell to 2%" for "fell by 2%", or a diff's old value given as the new."""
    ours = claim.word_before
    if change := fact.passage.change:
        return ours in ("from", "to", "now", "on") and (ours == "from") != (change == "removed")
    return ours != fact.word_before and {ours, fact.word_before} <= _STAGES


def _weekday(claim: Claim, date: Date) -> Iterator[Signal]:
    """A date without a year takes that of the fact that backs it."""
    known = [each.fact.value for each in claim.backings if isinstance(each.fact.value, Date)]
    years = {date.year} - {0} or {each.year for each in known} - {0}
    days = [day for year in sorted(years) if (day := date.calendar_day(year))]
    weekdays = [day.weekday() for day in days] + [e.weekday for e in known if e.weekday is not None]
    if weekdays and date.weekday not in weekdays and date.weekday_span and not date.either_order:
        (start, end), right = date.weekday_span, WEEKDAYS[weekdays[0]].title()
        source = claim.backing.fact.passage if claim.backing else None
        fix = right[:3] if end - start < 5 else right
        yield _WEEKDAY.at((start, end), f"That date is a {right}.", {"local": 3.0}, source, fix)


def _relative_day(statement: Statement, at: int) -> Iterator[Signal]:
    """ "Tomorrow", where the sources say what today is and when the thing happens."""
    index, today, nearest = statement.index, listed_terms("today"), statement.nearest
    found = [*nearest, *index.search(dict.fromkeys(today, 1.0), 4), *index.few_around(nearest)]
    dates = {m: m.value for p in found for m in p.values if isinstance(m.value, Date)}
    days = {m: day for m, date in dates.items() if date.year and (day := date.calendar_day())}
    now = next((each for each in days if today & each.passage.all_terms), None)
    gaps = {m: (day - days[now]).days for m, day in days.items() if m is not now} if now else {}
    ahead = _DAYS_AHEAD[statement.reading.words[at]]
    if now and (event := next(iter(gaps), None)) and gaps[event] != ahead:
        features = likeness_of(statement, at, event.passage, 0) | {"alike_fields": len(gaps)}
        features["agreeing"] = [*gaps.values()].count(ahead)
        detail = f"Today is {now.written}, and the source says {event.written}."
        yield _RELATIVE_DAY.at(statement.reading.spans[at], detail, features, event.passage)
