"""Sets verdicts against labels and counts them up."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import version

from .cases import Case, fingerprint
from .metrics import Fractions, answer_fractions, intervals_of, metrics_of, unit_fractions
from .result import (
    Answers,
    Confusion,
    CorpusInfo,
    MeasuredJudge,
    Mistake,
    Result,
    Settings,
    UnitCounts,
    Verdicts,
)
from .units import Checked, Unit, Verdict, units_of, verdict_on

Run = Sequence[Checked]
"""The outcome of each case, in the order of the cases."""


@dataclass(frozen=True, slots=True)
class _Scored:
    case: Case
    unit: Unit
    verdict: Verdict

    @property
    def wrong(self) -> bool:
        return bool(self.unit.error_types)

    @property
    def mistaken(self) -> bool:
        return self.wrong != (self.verdict.status == "unsupported")


def score(
    name: str,
    cases: Sequence[Case],
    runs: Sequence[Run],
    settings: Settings,
    judge: MeasuredJudge | None,
) -> Result:
    units = [units_of(case) for case in cases]
    by_run = [
        [
            _Scored(case, unit, verdict_on(unit, checked.verdicts))
            for case, case_units, checked in zip(cases, units, run, strict=True)
            for unit in case_units
        ]
        for run in runs
    ]
    scored = [item for run in by_run for item in run]
    whole_by_run = [list(zip(cases, run, strict=True)) for run in runs]
    whole = [pair for run in whole_by_run for pair in run]
    answers = _answers(whole, settings)
    fractions = _fractions(answers, scored)

    def table(keys: Callable[[_Scored], Iterable[str | None]]) -> dict[str, Confusion]:
        groups = defaultdict(list)
        for item in scored:
            for key in filter(None, keys(item)):
                groups[key].append(item)
        return {key: _confusion(groups[key]) for key in sorted(groups)}

    return Result(
        checker_version=version("answer-check-core"),
        corpus=CorpusInfo(name=name, sha256=fingerprint(cases), cases=len(cases)),
        settings=settings,
        judge=judge,
        metrics=metrics_of(fractions),
        intervals=intervals_of(fractions, len(runs)),
        confusion=_confusion(scored),
        runs=[
            metrics_of(_fractions(_answers(pairs, settings), run))
            for pairs, run in zip(whole_by_run, by_run, strict=True)
        ],
        by_error_type={
            kind: counts.wrong for kind, counts in table(lambda s: s.unit.error_types).items()
        },
        by_domain=table(lambda s: [s.case.domain]),
        by_tranche=table(lambda s: [s.case.tranche]),
        by_rule={
            rule: UnitCounts(wrong=counts.wrong.total, right=counts.right.total)
            for rule, counts in table(lambda s: s.verdict.rules).items()
        },
        mistakes=_mistakes(by_run),
        answers=answers,
        answers_by_domain={
            domain: _answers([pair for pair in whole if pair[0].domain == domain], settings)
            for domain in sorted({case.domain for case in cases if case.domain})
        },
        noticed=_noticed(scored),
    )


def _fractions(answers: Answers, scored: Sequence[_Scored]) -> Fractions:
    return answer_fractions(answers) | unit_fractions(_confusion(scored), _noticed(scored))


def _answers(whole: Sequence[tuple[Case, Checked]], settings: Settings) -> Answers:
    right = [checked for case, checked in whole if case.label == "supported"]
    wrong = [checked for case, checked in whole if case.label == "unsupported"]
    return Answers(
        right=len(right),
        blocked=sum(not checked.passed for checked in right),
        harmed=None if settings.tool == "verify" else sum(checked.rewritten for checked in right),
        wrong=len(wrong),
        caught=sum(not checked.passed for checked in wrong),
    )


def _noticed(scored: Sequence[_Scored]) -> UnitCounts:
    labels = Counter(
        item.wrong
        for item in scored
        if item.verdict.status == "unsupported" or item.verdict.unproven
    )
    return UnitCounts(wrong=labels[True], right=labels[False])


def _confusion(scored: Sequence[_Scored]) -> Confusion:
    return Confusion(
        wrong=Verdicts(**Counter(item.verdict.status for item in scored if item.wrong)),
        right=Verdicts(**Counter(item.verdict.status for item in scored if not item.wrong)),
    )


def _mistakes(by_run: Sequence[Sequence[_Scored]]) -> list[Mistake]:
    mistakes = []
    for same_unit in zip(*by_run, strict=True):
        if mistaken := [item for item in same_unit if item.mistaken]:
            first = mistaken[0]
            mistakes.append(
                Mistake(
                    case=first.case.id,
                    start=first.unit.start,
                    end=first.unit.end,
                    text=first.case.answer[first.unit.start : first.unit.end],
                    outcome="missed" if first.wrong else "false_alarm",
                    verdict=first.verdict.status,
                    error_types=list(first.unit.error_types),
                    rules=list(first.verdict.rules),
                    details=list(first.verdict.details),
                    runs=len(mistaken),
                )
            )
    return mistakes
