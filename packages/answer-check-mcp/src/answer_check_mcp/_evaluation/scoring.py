"""Sets verdicts against labels and counts them up."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import version

from .cases import Case, fingerprint
from .metrics import intervals_of, metrics_of
from .result import (
    Confusion,
    CorpusInfo,
    MeasuredJudge,
    Mistake,
    Result,
    RuleCounts,
    Settings,
    Verdicts,
)
from .units import Unit, Verdict, units_of, verdict_on

Run = Sequence[Sequence[Verdict]]
"""The verdicts on each case, in the order of the cases."""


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
            _Scored(case, unit, verdict_on(unit, verdicts))
            for case, case_units, verdicts in zip(cases, units, run, strict=True)
            for unit in case_units
        ]
        for run in runs
    ]
    scored = [item for run in by_run for item in run]
    confusion = _confusion(scored)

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
        metrics=metrics_of(confusion),
        intervals=intervals_of(confusion, len(runs)),
        confusion=confusion,
        runs=[metrics_of(_confusion(run)) for run in by_run],
        by_error_type={
            kind: counts.wrong for kind, counts in table(lambda s: s.unit.error_types).items()
        },
        by_domain=table(lambda s: [s.case.domain]),
        by_tranche=table(lambda s: [s.case.tranche]),
        by_rule={
            rule: RuleCounts(wrong=counts.wrong.total, right=counts.right.total)
            for rule, counts in table(lambda s: s.verdict.rules).items()
        },
        mistakes=_mistakes(by_run),
    )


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
