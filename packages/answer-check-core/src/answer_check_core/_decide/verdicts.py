"""Turns a statement's signals into its verdict."""

from collections.abc import Mapping, Sequence
from math import log
from operator import itemgetter
from typing import NamedTuple

from .._checks.examination import Examined
from .._checks.proving import Proved
from .._checks.signal import Case, Remedy
from .._data import settings
from .._document.mapped import Span
from .._passages.passage import Passage
from .._trees import SCORES
from .._values.quantity import Agreement
from .scores import FAMILIES, Weighed, backing_features, fix_features, weigh

ABSENT = frozenset({"value_absent", "name_absent", "identifier_absent", "statement_absent"})
_MISPLACED = ("wrong_binding", "wrong_name")
_PRECEDENCE = ("certain", *FAMILIES)
_LIMITS = settings("thresholds")
_UNREAD_RISK = 0.5


class Policy(NamedTuple):
    strict: bool = False
    disabled: frozenset[str] = frozenset()


class Fault(NamedTuple):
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
    weight: float = 0.0
    """Its share of what it takes to fail the answer."""


class Verdict(NamedTuple):
    case: Case
    weighed: Sequence[Weighed]
    limits: Mapping[str, float]
    """For each family of signals, the score from which one fails this answer alone."""
    proved: Sequence[Proved]
    faults: Sequence[Fault]
    doubts: Sequence[Fault]
    """What is unproven, as the faults that strict mode makes of it."""
    support: Sequence[Passage] | None
    """None unless it is supported."""
    risk: float


def decide(answer: Sequence[Examined], policy: Policy) -> list[Verdict]:
    """Suspect claims fail together, and only if between them they weigh enough.

    Each sentence is a further chance to block a right answer, so a long one asks for more. Once it
    fails there is none left to spare, and the writer is told of every suspect in one round.
    """
    sentences = len({id(each.case.statement.piece) for each in answer if each.signals})
    short, long = _LIMITS["sentences"]
    length = min(1.0, log(max(1, sentences / short)) / log(long / short))
    limits = {name: low + (high - low) * length for name, (low, high) in _LIMITS["alone"].items()}
    verdicts = [_suspected(each, limits) for each in answer]
    heaviest: dict[int, float] = {}
    for verdict in verdicts:
        weights = [each.weight for each in verdict.faults if each.rule not in policy.disabled]
        sentence = id(verdict.case.statement.piece)
        heaviest[sentence] = max([heaviest.get(sentence, 0.0), *weights])
    fails = sum(heaviest.values()) >= 1
    return [_settled(each, policy, fails) for each in verdicts]


def _suspected(examined: Examined, limits: Mapping[str, float]) -> Verdict:
    """The verdict as it would be in an answer that fails, with every rule on."""
    case = examined.case
    weighed = sorted((weigh(case, signal) for signal in examined.signals), key=lambda w: -w.wrong)
    is_read = any(each.signal.family == "statement" for each in weighed)
    risk = 1 - SCORES["backed"].chance(backing_features(weighed)) if is_read else _UNREAD_RISK
    # Advice, examples, questions and remarks on what the sources lack claim nothing of them.
    claimed = [w for w in weighed if w.signal.family == "certain" or not w.features["is_aside"]]
    faults = _faults([w for w in claimed if w.wrong >= _LIMITS["suspect"][w.signal.family]], limits)
    doubts = _doubts(claimed, bool(faults) or (is_read and risk >= _LIMITS["risky"]))
    if examined.proved:
        faults, doubts = _unproved(faults, examined), _unproved(doubts, examined)
    support = None if faults or doubts else _support(case, weighed, risk)
    return Verdict(case, weighed, limits, examined.proved, faults, doubts, support, risk)


def _settled(verdict: Verdict, policy: Policy, answer_fails: bool) -> Verdict:
    """A suspect that does not fail is left as a doubt, and strict mode fails those too."""
    found = [each for each in verdict.faults if answer_fails or each.rule in policy.disabled]
    faults = [*found]
    for doubt in verdict.doubts if policy.strict else ():
        if not any(doubt.rule == "high_risk" or _overlap(doubt.span, each.span) for each in found):
            faults.append(doubt)
    faults = sorted((f for f in faults if f.rule not in policy.disabled), key=lambda f: f.span)
    return verdict._replace(faults=faults, doubts=[] if found else verdict.doubts)


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _unproved(faults: list[Fault], examined: Examined) -> list[Fault]:
    """A proof answers for what was only absent or guessed at, and never for a conflict."""
    settled = {span for each in examined.proved for span in each.settles}
    is_quoted = any(each.quotation for each in examined.proved)
    traces, mentions = examined.case.setting.traces, [c.mention for c in examined.case.claims]
    misses = {each.span: traces[each].miss for each in mentions if each.value}

    def is_answered(fault: Fault) -> bool:
        if fault.rule in ("high_risk", "statement_absent"):
            return is_quoted or (fault.rule == "high_risk" and bool(settled))
        miss = misses.get(fault.span)
        is_a_guess = fault.rule == "wrong_arithmetic" and miss is not None and not miss.is_shown
        return fault.span in settled and (fault.rule in ABSENT or is_a_guess)

    return [each for each in faults if not is_answered(each)]


def _faults(over: Sequence[Weighed], limits: Mapping[str, float]) -> list[Fault]:
    """Of two on the same words the more exact is told, and a wrong operand excuses its sum."""
    wrong_operands = {w.signal.span for w in over if w.signal.is_untraced and not w.signal.rests_on}
    faults: list[Fault] = []
    for each in sorted(over, key=lambda w: _PRECEDENCE.index(w.signal.family)):
        signal, fault = each.signal, _fault(each)
        # What the user gave can conflict with a source, but need not be in one.
        if fault.rule in ABSENT and signal.is_given:
            continue
        if fault.rule == "wrong_arithmetic" and not wrong_operands.isdisjoint(signal.rests_on):
            continue
        # A figure or name beside the wrong name is one mistake, and is told once.
        is_told = signal.family == "name" and not signal.is_untraced
        is_told &= any(each.rule in _MISPLACED for each in faults)
        if not is_told and not any(_overlap(fault.span, each.span) for each in faults):
            alike = [w for w in over if w is each or _overlap(w.signal.span, fault.span)]
            weight = max(_odds(w.wrong) / _odds(limits[w.signal.family]) for w in alike)
            faults.append(fault._replace(weight=weight))
    return faults


def _odds(chance: float) -> float:
    return chance / max(1 - chance, 1e-9)


def _fault(weighed: Weighed) -> Fault:
    """What the source says instead is told only if that is likely to be the fix."""
    signal = weighed.signal
    scored = [(_fix_chance(weighed, each), each) for each in signal.remedies()]
    chance, remedy = max(scored, key=itemgetter(0), default=(0.0, None))
    if not remedy or chance < _LIMITS["named"]:
        plain = signal.rule, signal.span, signal.detail, signal.passage
        return Fault(*plain, suggestions=signal.suggestions)
    is_the_fix = chance >= _LIMITS["sure_fix"] or bool(weighed.features.get("alters_a_copy"))
    floor = _LIMITS["sure_sum" if remedy.features.get("is_shown") else "sure_wrong"]
    is_sure = weighed.wrong >= floor and is_the_fix
    offered = remedy.fix if chance * weighed.wrong >= _LIMITS["suggested"] else None
    told = remedy.detail, remedy.passage, remedy.source_span
    return Fault(remedy.rule, signal.span, *told, offered, is_sure and remedy.is_plain)


def _fix_chance(weighed: Weighed, remedy: Remedy) -> float:
    if weighed.signal.family == "certain" or remedy.features.get("is_shown"):
        return 1.0
    return SCORES["fix"].chance(fix_features(weighed, remedy))


def _doubts(claimed: Sequence[Weighed], is_risky: bool) -> list[Fault]:
    """What could be neither traced nor refuted."""
    doubts = [
        Fault(each.signal.rule, each.signal.span, each.signal.detail)
        for each in claimed
        if each.signal.is_untraced and each.wrong >= _LIMITS["untraced"][each.signal.family]
    ]
    risky = [w for w in claimed if w.signal.is_only_asked and w.wrong >= _LIMITS["asked"]]
    for each in [] if doubts else risky[:1] or claimed[:is_risky]:
        # One word of a sentence's wording, such as "can", tells a reader nothing.
        is_wording = each.signal.family in ("wording", "swap")
        wider = (w for w in claimed if is_wording and w.signal.family == "statement")
        span = next(wider, each).signal.span
        doubts.append(Fault("high_risk", span, "The sources may not back this."))
    return doubts


def _support(case: Case, weighed: Sequence[Weighed], risk: float) -> list[Passage] | None:
    """The passages that back a statement whose every claim is traced, and little else is new."""
    statement, traces = case.statement, case.setting.traces
    is_aside = any(each.features["is_aside"] for each in weighed)
    if risk > max(_LIMITS["backed"]) or is_aside or statement.refers_to_a_stranger:
        return None
    passages: list[Passage] = []
    for claim in case.claims:
        trace = traces.get(claim.mention)
        fit = trace.fit if trace and not trace.rests_on_unproven else None
        if claim.describes_any(case.claims):
            continue
        if claim.backing and claim.backing.agreement is Agreement.YES and claim.margin > 0:
            passages.append(claim.backing.fact.passage)
        elif fit and fit.strength >= _LIMITS["confirming"]:
            stated = [each.passage for each in fit.operands if not each.passage.origin.is_answer]
            passages += stated or statement.nearest[:1]
        elif claim.mention.value and not (trace and trace.given == "stated"):
            return None
    known = statement.share_in(*passages, *statement.nearest[:2])
    is_valued = any(claim.mention.value for claim in case.claims) and bool(passages)
    if not is_valued:
        share = statement.share_in(*statement.nearest[:1])
        if len(statement.topic) < 2 or share < _LIMITS["copied"]:
            return None
        passages += statement.nearest[:1]
    new_words, limits = round((1 - known) * len(statement.topic)), _LIMITS["backed"]
    is_backed = new_words < len(limits) and risk <= limits[new_words]
    return list(dict.fromkeys(passages)) if is_backed else None
