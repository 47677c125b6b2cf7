"""Turns a statement's signals into its verdict."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log
from operator import itemgetter

from .._align.mentions import Mention
from .._align.statements import Statement
from .._checks.examination import Examined
from .._checks.proving import Proved
from .._checks.signal import Case, Remedy, Signal
from .._data import settings
from .._document.mapped import Span
from .._passages.passage import Passage
from .._trees import SCORES
from .._values.quantity import Agreement
from .scores import FAMILIES, Weighed, backing_features, fix_features, weigh

_ABSENT = frozenset({"value_absent", "name_absent", "identifier_absent", "statement_absent"})
_PRECEDENCE = ("certain", *FAMILIES)
_LIMITS = settings("thresholds")
_UNREAD_RISK = 0.5


@dataclass(frozen=True, slots=True)
class Policy:
    strict: bool = False
    disabled: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Fault:
    rule: str
    span: Span
    """In the statement's text."""
    detail: str
    passage: Passage | None = None
    source_span: Span | None = None
    fix: str | None = None
    is_sure: bool = False
    """The fix can be applied without a second look."""
    suggestions: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Verdict:
    case: Case
    weighed: Sequence[Weighed]
    limits: Mapping[str, float]
    """For each family of signals, the score from which one fails."""
    proved: Sequence[Proved]
    faults: Sequence[Fault]
    unproven: Sequence[Span]
    support: Sequence[Passage] | None
    """None unless it is supported."""
    risk: float


def decide(answer: Sequence[Examined], policy: Policy) -> list[Verdict]:
    """Each sentence is a further chance to block a right answer, so a long one asks for more."""
    sentences = len({id(each.case.statement.piece) for each in answer if each.signals})
    length = min(
        1.0, log(max(1, sentences / _LIMITS["short"])) / log(_LIMITS["long"] / _LIMITS["short"])
    )
    limits = {name: low + (high - low) * length for name, (low, high) in _LIMITS["wrong"].items()}
    return [_verdict(each, policy, limits) for each in answer]


def _verdict(examined: Examined, policy: Policy, limits: Mapping[str, float]) -> Verdict:
    case = examined.case
    weighed = sorted((weigh(case, signal) for signal in examined.signals), key=lambda w: -w.wrong)
    is_read = any(each.signal.family == "statement" for each in weighed)
    risk = 1 - SCORES["backed"].chance(backing_features(weighed)) if is_read else _UNREAD_RISK
    over = [each for each in weighed if each.wrong >= limits[each.signal.family]]
    found = _faults([each for each in over if not _is_only_mentioned(case, each.signal)])
    doubts = _doubts(weighed, risk if is_read else 0)
    if examined.proved:
        found, doubts = _unsettled(found, examined), _unsettled(doubts, examined)
    faults = [each for each in found if each.rule not in policy.disabled]
    for doubt in doubts if policy.strict else ():
        is_new = not any(_overlap(doubt, each) for each in found)
        if (
            is_new
            and doubt.rule not in policy.disabled
            and not (found and doubt.rule == "high_risk")
        ):
            faults.append(doubt)
    support = None if found or doubts else _support(case, weighed, risk)
    unproven = [] if found else sorted({each.span for each in doubts})
    faults.sort(key=lambda each: each.span)
    return Verdict(case, weighed, limits, examined.proved, faults, unproven, support, risk)


def _is_only_mentioned(case: Case, signal: Signal) -> bool:
    return signal.family in ("value", "name") and case.statement.only_mentions(signal.span[0])


def _overlap(one: Fault, other: Fault) -> bool:
    return one.span[0] < other.span[1] and other.span[0] < one.span[1]


def _unsettled(faults: list[Fault], examined: Examined) -> list[Fault]:
    """A proof answers for what was only absent or guessed at, and never for a conflict."""
    settled = {span for each in examined.proved for span in each.settles}
    is_quoted = any(each.quotation for each in examined.proved)
    traces = examined.case.setting.traces
    misses = {
        c.mention.span: traces[c.mention].miss for c in examined.case.claims if c.mention.value
    }

    def is_answered(fault: Fault) -> bool:
        if fault.rule in ("high_risk", "statement_absent"):
            return is_quoted or (fault.rule == "high_risk" and bool(settled))
        miss = misses.get(fault.span)
        is_a_guess = fault.rule == "wrong_arithmetic" and miss is not None and not miss.is_shown
        return fault.span in settled and (fault.rule in _ABSENT or is_a_guess)

    return [each for each in faults if not is_answered(each)]


def _faults(over: Sequence[Weighed]) -> list[Fault]:
    """Of two on the same words the likelier stands, and a wrong operand excuses its sum."""
    wrong_operands = {w.signal.span for w in over if w.signal.is_untraced and not w.signal.rests_on}
    faults: list[Fault] = []
    for each in sorted(over, key=lambda w: _PRECEDENCE.index(w.signal.family)):
        signal, fault = each.signal, _fault(each)
        # Advice, and what the user gave, can conflict with a source but need not be in one.
        if fault.rule in _ABSENT and (signal.is_given or each.features["is_aside"]):
            continue
        if fault.rule == "wrong_arithmetic" and not wrong_operands.isdisjoint(signal.rests_on):
            continue
        # A figure with the wrong name is one mistake, told of the figure.
        is_told = (
            signal.family == "name"
            and not signal.is_untraced
            and any(each.rule == "wrong_binding" for each in faults)
        )
        if not is_told and not any(_overlap(fault, each) for each in faults):
            faults.append(fault)
    return faults


def _fault(weighed: Weighed) -> Fault:
    """What the source says instead is told only if that is likely to be the fix."""
    signal = weighed.signal
    plain = Fault(
        signal.rule, signal.span, signal.detail, signal.passage, suggestions=signal.suggestions
    )
    if not (remedies := signal.remedies()):
        return plain
    chance, remedy = max(((_fix_chance(weighed, r), r) for r in remedies), key=itemgetter(0))
    if chance < _LIMITS["named"]:
        return plain
    is_sure = (
        remedy.is_plain and weighed.wrong >= _LIMITS["sure_wrong"] and chance >= _LIMITS["sure_fix"]
    )
    is_sure &= not weighed.features["is_aside"]
    offered = remedy.fix if chance >= _LIMITS["suggested"] else None
    return Fault(
        remedy.rule,
        signal.span,
        remedy.detail,
        remedy.passage,
        remedy.source_span,
        offered,
        is_sure,
    )


def _fix_chance(weighed: Weighed, remedy: Remedy) -> float:
    if weighed.signal.family == "certain" or remedy.features.get("is_shown"):
        return 1.0
    return SCORES["fix"].chance(fix_features(weighed, remedy))


def _doubts(weighed: Sequence[Weighed], risk: float) -> list[Fault]:
    """What could be neither traced nor refuted, as the faults that strict mode makes of it."""
    claimed = [each for each in weighed if not each.features["is_aside"]]
    doubts = [
        Fault(_absent_code(each.signal), each.signal.span, each.signal.detail)
        for each in claimed
        if each.signal.is_untraced and each.wrong >= _LIMITS["untraced"][each.signal.family]
    ]
    risky = [
        each for each in claimed if each.signal.is_only_asked and each.wrong >= _LIMITS["asked"]
    ]
    for each in [] if doubts else risky[:1] or claimed[: risk >= _LIMITS["risky"]]:
        # One word of a sentence's wording, such as "can", tells a reader nothing.
        is_wording = each.signal.family in ("wording", "swap")
        wider = (w for w in claimed if is_wording and w.signal.family == "statement")
        doubts.append(
            Fault("high_risk", next(wider, each).signal.span, "The sources may not back this.")
        )
    return doubts


def _absent_code(signal: Signal) -> str:
    return signal.rule if signal.rule in _ABSENT else f"{signal.family}_absent"


def _support(case: Case, weighed: Sequence[Weighed], risk: float) -> list[Passage] | None:
    """The passages that back a statement whose every claim is traced, and little else is new."""
    statement, traces = case.statement, case.setting.traces
    if (
        risk > max(_LIMITS["backed"])
        or statement.disclaims
        or any(w.features["is_aside"] for w in weighed)
    ):
        return None
    passages: list[Passage] = []
    for claim in case.claims:
        trace = traces.get(claim.mention)
        if any(map(claim.is_said_of, claim.others_among(case.claims))):
            continue
        if claim.backing and claim.backing.agreement is Agreement.YES and claim.margin > 0:
            passages.append(claim.backing.fact.passage)
        elif (
            trace
            and trace.fit
            and trace.fit.strength >= _LIMITS["confirming"]
            and not trace.rests_on_unproven
        ):
            passages += _sources_of(trace.fit.operands, statement)
        elif claim.mention.value and not (trace and trace.given == "stated"):
            return None
    known = statement.share_in(*passages, *statement.nearest[:2])
    is_valued = any(claim.mention.value for claim in case.claims) and bool(passages)
    if not is_valued:
        if (
            len(statement.topic) < 2
            or statement.share_in(*statement.nearest[:1]) < _LIMITS["copied"]
        ):
            return None
        passages += statement.nearest[:1]
    new_words, limits = round((1 - known) * len(statement.topic)), _LIMITS["backed"]
    is_backed = new_words < len(limits) and risk <= limits[new_words]
    return list(dict.fromkeys(passages)) if is_backed else None


def _sources_of(operands: Sequence[Mention], statement: Statement) -> list[Passage]:
    stated = [each.passage for each in operands if not each.passage.origin.is_answer]
    return stated or statement.nearest[:1]
