"""Runs the rules, a judge or `verify` over the cases."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from answer_check_core import InputError, Limits, Report, Source
from answer_check_judge import Client, JudgeError, judge_report, same_claim, verify

from .._config.setup import Setup
from .cases import Case
from .matching import by_meaning, by_place
from .result import MeasuredJudge, Settings
from .scoring import Run
from .units import Checked, Verdict

_FAILURES_IN_A_ROW = 3


@dataclass(frozen=True, slots=True)
class _Judged:
    checked: Checked
    complete: bool
    calls: int = 0
    failed_calls: int = 0


class Runner:
    def __init__(self, settings: Settings, limits: Limits, advance: Callable[[], None]) -> None:
        self._settings = settings
        self._limits = limits
        self._advance = advance
        # Neighbouring cases often share their sources.
        self._checker = lru_cache(maxsize=8)(Setup(limits).checker)

    def by_rules(self, cases: Sequence[Case]) -> Run:
        run = []
        for case in cases:
            try:
                if self._settings.tool == "verify":
                    run.append(self._verify(None, case))
                else:
                    run.append(_outcome(self._check(case), case))
            except InputError as error:
                message = f"Case {case.id!r} cannot be checked: {error}"
                raise InputError(message, limit=error.limit) from None
            self._advance()
        return run

    def by_judge(
        self, client: Client, cases: Sequence[Case], runs: int
    ) -> tuple[list[Run], MeasuredJudge]:
        # The rules go first, so that a bad case stops the run before any call is paid for.
        fallback = self.by_rules(cases)
        judged = [self._judge_all(client.with_seed(n), cases, fallback) for n in range(runs)]
        every = [answer for run in judged for answer in run]
        verifying = self._settings.tool == "verify"
        measured = MeasuredJudge(
            model=client.model,
            preset=client.preset,
            max_tokens=client.settings.max_tokens,
            prompt_sha256=client.verify_prompt_sha256 if verifying else client.prompt_sha256,
            scope=None if verifying else client.settings.scope,
            calls=None if verifying else sum(answer.calls for answer in every),
            failed_calls=None if verifying else sum(answer.failed_calls for answer in every),
            incomplete_answers=sum(not answer.complete for answer in every),
        )
        return [[answer.checked for answer in run] for run in judged], measured

    def _judge_all(self, client: Client, cases: Sequence[Case], fallback: Run) -> list[_Judged]:
        """One lost answer does not waste a long run, but a judge that has gone away ends it."""
        run: list[_Judged] = []
        failures = 0
        for case, by_rules in zip(cases, fallback, strict=True):
            try:
                run.append(self._judge(client, case))
                failures = 0
            except JudgeError:
                failures += 1
                if failures == min(_FAILURES_IN_A_ROW, len(cases)):
                    raise
                run.append(_Judged(by_rules, complete=False))
            self._advance()
        return run

    def _judge(self, client: Client, case: Case) -> _Judged:
        if self._settings.tool == "verify":
            return _Judged(self._verify(client, case), complete=True)
        checker = self._checker(_sources(case))
        by_rules = self._check(case)
        report = judge_report(client, by_rules, case.answer, checker, question=case.question)
        assert report.judge is not None
        judge = report.judge
        # An answer that the judge did not finish is counted apart, not as blocked or caught.
        passed = not (report.unsupported or by_rules.issues)
        checked = _outcome(report.model_copy(update={"passed": passed}), case)
        return _Judged(checked, not judge.unjudged, judge.calls, judge.failed_calls)

    def _check(self, case: Case) -> Report:
        checker = self._checker(_sources(case))
        return checker.check(case.answer, question=case.question, strict=self._settings.strict)

    def _verify(self, client: Client | None, case: Case) -> Checked:
        report = verify(
            client,
            source=_sources(case),
            draft=case.answer,
            consistency=self._settings.consistency or 1,
            limits=self._limits,
        )
        flags = by_place(report.failures)
        if client and self._settings.match == "judge":
            return Checked(by_meaning(flags, case, partial(same_claim, client)), passed=not flags)
        return Checked(flags, passed=not flags)


def _sources(case: Case) -> tuple[Source, ...]:
    return tuple(Source(source.text, source.title, source.citation) for source in case.sources)


def _outcome(report: Report, case: Case) -> Checked:
    verdicts = [
        Verdict(s.start, s.end, s.status, tuple(s.reasons), tuple(s.details), bool(s.unproven))
        for s in report.sentences
    ]
    return Checked(verdicts, report.passed, report.corrected_answer not in (None, case.answer))
