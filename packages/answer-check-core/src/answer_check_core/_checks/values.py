"""Each figure, date and time against the fact that it is about, or the sum that it comes from."""

from collections.abc import Iterator
from functools import partial
from math import log

from .._align.claims import Claim
from .._align.comparison import Alignment
from .._calculate.terms import Derivation
from .._calculate.tracing import WELL_FOUNDED, Trace
from .._document.lazy import regex
from .._passages.mentions import value_key
from .._values.moments import Date
from .._values.quantity import Quantity
from .figure_style import ordinal_ending
from .restyling import calculated, described, stated
from .rivalry import as_rival, rivalry_features
from .signal import Case, Remedy, Signal

_NUMERAL = regex(r"\d+(?::\d+)*(?:\.\d+)?")
_NO_DERIVATION = -6.0
_CLEAR_LEAD, _NO_CHANCE = 2.0, 1.5
_FAR_BEHIND = 3.5


def check_values(case: Case) -> Iterator[Signal]:
    for claim in case.claims:
        if claim.mention.value is not None:
            yield _signal(case, claim, case.setting.traces[claim.mention])


def _signal(case: Case, claim: Claim, trace: Trace) -> Signal:
    mention, backing = claim.mention, claim.backing
    features = rivalry_features(claim, case.claims) | _of_form(claim) | _of_trace(claim, trace)
    features["worked_out"] = len(case.setting.workings) - trace.is_worked_out
    features["used_as_operand"] = case.setting.operands[mention.key]
    rule, detail = "value_absent", f"{mention.written} is not in the sources."
    if backing:
        rule, detail = "wrong_binding", f"The sources give {mention.written} for something else."
    # Writers count for themselves: "two things", "the third", "half".
    figure = mention.figure
    is_plain = figure and (figure.is_small_count or figure.ordinal or figure.written == 1)
    is_counting = figure and figure.spelled and (is_plain or figure.hedged)
    is_traced = backing or trace.given or trace.is_worked_out or is_counting
    used = trace.miss.operands if trace.miss else ()
    return Signal(
        rule,
        "value",
        mention.span,
        detail,
        features,
        backing.fact.passage if backing else None,
        partial(_remedies, case, claim, trace),
        is_untraced=not is_traced,
        is_given=bool(trace.given) or trace.is_skipped,
        is_only_asked=trace.given == "asked" and not backing and not trace.is_worked_out,
        rests_on=[each.span for each in used if each.passage is mention.passage],
    )


def _remedies(case: Case, claim: Claim, trace: Trace) -> list[Remedy]:
    # A near figure in another row is no fix where the claim's own row has one to spare.
    spare = [each.score for each in claim.rivals if each.fact.key not in claim.subject.beside]
    fitting = [each for each in claim.rivals if each.score > max(spare, default=-99) - _FAR_BEHIND]
    astray = {each.fact.key for each in claim.rivals} - {each.fact.key for each in fitting}
    distinct = {each.fact.key: each for each in reversed(fitting)}.values()
    likeliest = sorted(distinct, key=lambda each: -each.appeal)[:2]
    remedies = [_from_source(claim, trace, each) for each in likeliest]
    if (miss := trace.miss) and (miss.is_shown or value_key(miss.result) not in astray):
        appeal = likeliest[0].appeal if likeliest else _NO_DERIVATION
        fix = calculated(claim.mention, miss.result)
        detail = f"This does not follow: {miss.working} gives {fix}."
        features = {"is_miss": 1, "other_appeal": appeal, "is_shown": miss.is_shown}
        # Unless the sentence's own operands are all right, the mistake may lie in one of them.
        sound = {each.mention for each in case.claims if each.backing and each.margin > 0}
        sound.update(mention for mention, each in case.setting.traces.items() if each.given)
        is_plain = (
            miss.is_shown and sound.issuperset(miss.operands) and not claim.mention.passage.cell
        )
        remedies.append(Remedy("wrong_arithmetic", detail, fix, features, is_plain=is_plain))
    return [each for each in remedies if each.fix != claim.mention.written]


def _from_source(claim: Claim, trace: Trace, rival: Alignment) -> Remedy:
    ours, fact = claim.mention, rival.fact
    rule = "wrong_binding" if claim.backing else "wrong_value"
    features = as_rival(claim, rival) | {"is_second": rival is not claim.rival}
    is_alike = ours.family != "figure" or rival.features["same_unit"] or rival.features["same_noun"]
    if ours.figure and fact.figure and ours.figure.written == fact.figure.written:
        rule = "wrong_unit"
    # In a source's own sentence, a weak fit is only chance.
    floor = _NO_CHANCE if claim.alters_a_copy else WELL_FOUNDED
    is_plain = (
        bool(is_alike and not claim.backing)
        and features["rival_lead"] >= _CLEAR_LEAD
        and not (trace.fit and trace.is_worked_out and trace.fit.strength >= floor)
        and not rival.features["other_rate"]
        and not rival.features["other_period"]
        and not any(getattr(ours.value, vague, False) for vague in ("hedged", "range_end"))
    )
    detail = f"The source says {described(fact)}."
    fix = stated(ours, fact)
    return Remedy(rule, detail, fix, features, fact.passage, fact.source_span(), is_plain)


def _of_form(claim: Claim) -> dict[str, float]:
    mention, value = claim.mention, claim.mention.value
    numerals = _NUMERAL.findall(mention.written.replace(",", "")) or [""]
    features: dict[str, float] = {
        f"is_{mention.family}": 1,
        "digits_in_sources": claim.statement.index.numerals.issuperset(numerals),
        "digits_nearby": not claim.backing and _is_written_near(claim, numerals[0]),
        "is_a_whole": "of" in mention.sides[0][:2],
        "alters_a_copy": claim.alters_a_copy,
    }
    if isinstance(value, Date):
        features |= {"is_year": value.is_year, "has_day": bool(value.day)}
        day = f"{value.day}{ordinal_ending(value.day)}"
        features["day_in_sources"] = not claim.backing and day in claim.statement.index.words
    if isinstance(value, Quantity):
        features |= _of_figure(value)
    return features


def _is_written_near(claim: Claim, numeral: str) -> bool:
    """A source may leave a unit or a scale unsaid: "open 10-14", "at 0510", "we paid 39"."""
    texts = [each.shown.text[:600] for each in claim.statement.nearest[:3]]
    written = _NUMERAL.findall(" ".join(texts).replace(",", ""))
    short = numeral.removesuffix(":00").removesuffix("000")
    return short in written or numeral.replace(":", "") in written


def _of_figure(figure: Quantity) -> dict[str, float]:
    kind = figure.kind if figure.kind in ("money", "percent", "time", "") else "measure"
    return {
        f"is_{kind}_kind": 1,
        "size": log(min(1e18, abs(float(figure.amount))) + 1),
        "digits": figure.significant_digits,
        "has_decimals": figure.step < 1,
        "is_small_count": figure.is_small_count,
        "is_spelled": figure.spelled,
        "is_hedged": figure.hedged,
        "is_bounded": bool(figure.bound),
        "is_ordinal": figure.ordinal,
        "has_noun": bool(figure.noun),
    }


def _of_trace(claim: Claim, trace: Trace) -> dict[str, float]:
    fit, miss = trace.fit, trace.miss
    features: dict[str, float] = {
        "given": trace.given == "stated",
        "fit_strength": fit.strength if fit else _NO_DERIVATION,
        "miss_strength": miss.strength if miss else _NO_DERIVATION,
        "fit_uses_rival": bool(fit and claim.rival and claim.rival.fact in fit.operands),
        "rests_on_unproven": trace.rests_on_unproven,
    }
    for name, derivation in (("fit", fit), ("miss", miss)):
        if derivation:
            features |= {f"{name}_{k}": v for k, v in _of_derivation(claim, derivation).items()}
    ours, theirs = claim.mention.figure, miss.result if miss else None
    if ours and isinstance(theirs, Quantity) and ours.amount and theirs.amount:
        features["miss_gap"] = abs(log(abs(float(theirs.amount / ours.amount)) or 1e-9))
    return features


def _of_derivation(claim: Claim, derivation: Derivation) -> dict[str, float]:
    used, count = derivation.operands, len(derivation.operands) or 1
    return {
        "steps": derivation.steps,
        "shown": derivation.is_shown,
        "summary": derivation.is_summary,
        "from_sentence": sum(each.key in claim.subject.beside for each in used) / count,
        "from_sources": sum(not each.passage.origin.is_answer for each in used) / count,
        "from_cells": sum(bool(each.passage.cell) for each in used) / count,
    }
