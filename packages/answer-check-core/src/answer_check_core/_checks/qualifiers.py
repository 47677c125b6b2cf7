"""What goes with a value that the sources do state: its bound, rate, sign and weekday."""

from __future__ import annotations

from collections.abc import Iterator

from .._align.claims import Claim
from .._align.comparison import Alignment
from .._align.mentions import Mention
from .._data import word_set
from .._document.words import listed_terms
from .._read.stance import cues_among
from .._values.moments import WEEKDAYS, Date
from .._values.quantity import Quantity
from .counterparts import has_listed, likeness_of
from .restyling import described, in_case_of, reversed_word, stated
from .signal import Case, Signal, wording_signal

_STAGES = frozenset({"from", "to", "by"})
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}


def check_qualifiers(case: Case) -> Iterator[Signal]:
    yield from _relative_day(case)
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
    source, says = fact.passage, fact.passage.text.text
    others = [each.fact.figure for each in claim.backings if each.fact.figure]

    def signal(
        rule: str, kind: str, span: tuple[int, int], detail: str, fix: str | None, agreeing: int
    ) -> Signal:
        at = claim.statement.reading.word_at(ours.start)
        features = likeness_of(claim.statement, at, source, source.reading.word_at(fact.start))
        cues = cues_among(claim.statement.reading.words[max(0, at - 6) : at + 6])
        features |= {f"near_{cue}": 1.0 for cue in cues}
        features |= {"backing_score": backing.score, "agreeing": agreeing}
        features["is_worked_out"] = case.setting.traces[claim.mention].is_worked_out
        features["is_given"] = bool(case.setting.traces[claim.mention].given)
        features["is_time"] = ours.kind == "time"
        features["is_upper"] = theirs.bound == "max"
        features["same_before"] = bool(backing.features["left_run"])
        return wording_signal(rule, kind, span, detail, features, source, fix, family="detail")

    if theirs.bound and theirs.bound_span and ours.bound != theirs.bound:
        bound = says[slice(*theirs.bound_span)]
        agreeing = sum(each.bound == ours.bound for each in others)
        detail = f'The source says "{bound}" {described(fact)}.'
        if ours.bound_span:
            written = text[slice(*ours.bound_span)]
            fix = reversed_word(written) or in_case_of(written, bound.lower())
            yield signal(
                "qualifier_flipped", "flipped_bound", ours.bound_span, detail, fix, agreeing
            )
        elif (
            theirs.bound_span[0] < theirs.start
            and not theirs.range_end
            and not has_listed(claim.statement.passage, "ceilings")
        ):
            fix = f"{bound.lower()} {claim.mention.written}"
            kind = f"dropped_{'ceiling' if bound.lower() in ('up to', 'at least') else 'bound'}"
            yield signal("qualifier_dropped", kind, claim.mention.span, detail, fix, agreeing)
    if ours.period and ours.period_span and theirs.period and ours.period != theirs.period:
        agreeing = sum(each.period in (ours.period, None) for each in others)
        detail = f"The source says {described(fact)}."
        fix = f"per {theirs.period.name}"
        yield signal("wrong_unit", "other_rate", ours.period_span, detail, fix, agreeing)
    if (ours.written < 0) != (theirs.written < 0) and not has_listed(
        claim.statement.passage, "falling"
    ):
        agreeing = sum((each.written < 0) == (ours.written < 0) for each in others)
        kind = (
            "added_sign" if ours.written < 0 else "bracket" if "(" in fact.written else "lost_sign"
        )
        yield signal(
            "wrong_direction",
            kind,
            claim.mention.span,
            f"The source says {described(fact)}.",
            None,
            agreeing,
        )
    if (
        ours.kind == "percent"
        and not theirs.kind
        and ours.written == theirs.written
        and abs(ours.written) < 1
    ):
        fix = f"{(ours.written * 100).normalize():f}%"
        agreeing = sum(each.kind == "percent" for each in others)
        yield signal(
            "wrong_unit",
            "fraction",
            claim.mention.span,
            f"The source's {fact.written} is a fraction.",
            fix,
            agreeing,
        )
    stages = [_is_other_stage(claim.mention, each.fact) for each in claim.backings]
    if stages[0]:
        kind = (
            "diff_stage" if source.change else f"{claim.mention.word_before}_for_{fact.word_before}"
        )
        detail = "The source gives it another place in the change."
        yield signal("wrong_binding", kind, claim.mention.span, detail, None, stages.count(False))
    said = claim.subject.own.keys()
    if not listed_terms("subtotals").isdisjoint(fact.near.keys() - said) and ours.kind in (
        "money",
        "",
    ):
        for total in [
            each.fact
            for each in claim.rivals
            if not listed_terms("totals").isdisjoint(each.fact.near)
        ][:1]:
            detail = f"That is before the total, which is {described(total)}."
            agreeing = total.key in claim.subject.said
            yield signal(
                "wrong_binding",
                "subtotal",
                claim.mention.span,
                detail,
                stated(claim.mention, total),
                agreeing,
            )


def _is_other_stage(claim: Mention, fact: Mention) -> bool:
    """ "Fell to 2%" for "fell by 2%", or a diff's old value given as the new."""
    ours = claim.word_before
    if change := fact.passage.change:
        return (ours in ("from", "was", "of")) != (change == "removed") and ours in (
            "from",
            "to",
            "now",
            "on",
        )
    return ours != fact.word_before and {ours, fact.word_before} <= _STAGES


def _relative_day(case: Case) -> Iterator[Signal]:
    """ "Tomorrow", where the sources say what today is and when the thing happens."""
    statement, index = case.statement, case.statement.index
    for at in [i for i, word in enumerate(statement.reading.words) if word in _DAYS_AHEAD][:1]:
        dated = [
            (each, day)
            for passage in dict.fromkeys(
                [
                    *statement.nearest,
                    *index.search(dict.fromkeys(listed_terms("today"), 1.0), 4),
                    *index.few_around(statement.nearest),
                ]
            )
            for each in index.mentions.values(passage)
            if isinstance(each.value, Date)
            and each.value.year
            and (day := each.value.calendar_day())
        ]
        todays = [
            pair
            for pair in dated
            if not word_set("today").isdisjoint(
                [*pair[0].passage.words, *(w for e in pair[0].passage.labels for w in e.words)]
            )
        ]
        events = [pair for pair in dated if pair not in todays]
        ahead = _DAYS_AHEAD[statement.reading.words[at]]
        if todays and events and (events[0][1] - todays[0][1]).days != ahead:
            source = events[0][0].passage
            features = likeness_of(statement, at, source, 0)
            features["agreeing"] = sum((day - todays[0][1]).days == ahead for _, day in events)
            features["alike_fields"] = len(events)
            detail = f"Today is {todays[0][0].written}, and the source says {events[0][0].written}."
            yield wording_signal(
                "wrong_value",
                "relative_day",
                statement.reading.spans[at],
                detail,
                features,
                source,
                family="detail",
            )


def _weekday(claim: Claim, date: Date) -> Iterator[Signal]:
    """A date without a year takes that of the fact that backs it."""
    known = [each.fact.value for each in claim.backings if isinstance(each.fact.value, Date)]
    years = {date.year} - {0} or {each.year for each in known} - {0}
    days = [day for year in sorted(years) if (day := date.calendar_day(year))]
    weekdays = [day.weekday() for day in days] + [e.weekday for e in known if e.weekday is not None]
    if weekdays and date.weekday not in weekdays and date.weekday_span and not date.either_order:
        written, right = (
            claim.statement.text[slice(*date.weekday_span)],
            WEEKDAYS[weekdays[0]].title(),
        )
        source = claim.backing.fact.passage if claim.backing else None
        fix = right[:3] if len(written) < 5 else right
        detail = f"That date is a {right}."
        yield wording_signal(
            "wrong_value",
            "weekday",
            date.weekday_span,
            detail,
            {"local": 3.0},
            source,
            fix,
            family="detail",
        )
