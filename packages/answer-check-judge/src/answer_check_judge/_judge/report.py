"""Judge mode: a model reads a checked answer, clause by clause."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from anyio import CapacityLimiter, to_thread

from answer_check_core import Checker, InputError, JudgeInfo, Report, Sentence
from answer_check_core.extend import assemble_report

from .._blocking import wait_for
from .._calls import Answered, Calls, Progress, Question, Unanswered
from .._client import Client
from .._errors import JudgeError
from .._passages import Passages
from .._prompts import fence
from .clauses import Verdict, clauses_to_judge, fenced_clause, read_verdict
from .merge import Outcome, merge
from .standing import is_measured, standing


def judge_report(
    client: Client,
    report: Report,
    answer: str,
    checker: Checker,
    *,
    question: str | None = None,
    allowed_new_numbers: Iterable[object] = (),
    time_limit: float | None = None,
) -> Report:
    """Add a model's reading to the report that `checker` made of `answer`.

    After `time_limit` seconds the report holds whatever has been judged.
    Raises `JudgeError` if every call fails.
    """
    return wait_for(
        ajudge_report(
            client,
            report,
            answer,
            checker,
            question=question,
            allowed_new_numbers=allowed_new_numbers,
            time_limit=time_limit,
        )
    )


async def ajudge_report(
    client: Client,
    report: Report,
    answer: str,
    checker: Checker,
    *,
    question: str | None = None,
    allowed_new_numbers: Iterable[object] = (),
    time_limit: float | None = None,
    progress: Progress | None = None,
    limiter: CapacityLimiter | None = None,
) -> Report:
    """`judge_report` for async code.

    `progress(done, total)` is awaited as clauses finish. Work in threads waits for `limiter`.
    """
    _require_rules_report(report, answer)
    has_sources = any(source.text.strip() for source in checker.sources)
    clauses = clauses_to_judge(report.sentences, client.settings.scope) if has_sources else []
    setting = fence("question", question or "")
    setting += fence("accepted_numbers", "; ".join(map(str, allowed_new_numbers or ())))
    questions = [
        Question(
            f"clause-{clause.start}-{clause.end}",
            setting + fenced_clause(clause, answer),
            [clause.text, report.sentences[clause.sentence].text],
            partial(read_verdict, client),
        )
        for clause in clauses
    ]
    passages = await to_thread.run_sync(Passages, checker, limiter=limiter)
    calls = Calls[Verdict](client, client.verdict_prompt, passages)
    results = await calls.ask(questions, time_limit, progress)
    missing = [result for result in results if isinstance(result, Unanswered)]
    if results and len(missing) == len(results):
        raise JudgeError(f"{missing[0].cause}.")

    outcomes: list[list[Outcome]] = [[] for _ in report.sentences]
    for clause, result in zip(clauses, results, strict=True):
        outcomes[clause.sentence].append((clause, result))
    sentences = list(map(merge, report.sentences, outcomes))
    unjudged = sum(any(isinstance(got, Unanswered) for _, got in each) for each in outcomes)
    unfinished = [_unfinished(unjudged, missing)] if unjudged else []
    judged = assemble_report(
        sentences,
        checked=f"{report.checked} {_coverage(client, outcomes)} {standing(client)}",
        issues=[*report.issues, *unfinished],
        corrected_answer=_corrected(report, sentences, answer),
        judge=JudgeInfo(
            model=client.model,
            preset=client.preset,
            measured=is_measured(client),
            prompt_sha256=client.prompt_sha256,
            calls=calls.made,
            failed_calls=sum(result.failed for result in missing),
            unjudged=unjudged,
        ),
    )
    return judged.model_copy(update={"next_step": " ".join([judged.next_step, *unfinished])})


def _unfinished(unjudged: int, missing: Sequence[Unanswered]) -> str:
    """A check that was not finished is no pass, whatever stopped it."""
    was = "sentence was" if unjudged == 1 else "sentences were"
    first = max(missing, key=lambda result: result.failed)
    remedy = "Check again" if first.failed else "Check it in parts"
    if first.is_capped:
        remedy += ", or raise --judge-max-calls"
    return f"{unjudged} {was} not judged ({first.cause}). {remedy}."


def _require_rules_report(report: Report, answer: str) -> None:
    if report.judge is not None:
        raise InputError("This report has been judged already. Pass the one from `check`.")
    if any(answer[s.start : s.end] != s.text for s in report.sentences):
        raise InputError("`answer` is not the text that this report was made from.")


def _coverage(client: Client, outcomes: Sequence[Sequence[Outcome]]) -> str:
    results = [[result for _, result in sentence] for sentence in outcomes]
    read = sum(all(isinstance(r, Answered) for r in sentence) for sentence in results if sentence)
    text = f"A judge ({client.model}) then read {read} of {len(outcomes)} sentences, prose included"
    every = [result for sentence in results for result in sentence]
    shortfalls = [
        "some calls failed" if result.failed else result.cause
        for result in every
        if isinstance(result, Unanswered)
    ]
    if any(isinstance(result, Answered) and not result.saw_all_sources for result in every):
        shortfalls.append("the sources exceed its context, so it saw only the best passages")
    return "; ".join([text, *dict.fromkeys(shortfalls)]) + "."


def _corrected(before: Report, after: Sequence[Sentence], answer: str) -> str | None:
    """The rules' corrections, less any to a sentence that the judge has since accepted."""
    overruled = any(
        finding.fix is not None
        for old, new in zip(before.sentences, after, strict=True)
        if not new.findings
        for finding in old.findings
    )
    if before.corrected_answer is None or not overruled:
        return before.corrected_answer
    corrected = answer
    for sentence in reversed(after):
        fixed = _with_fixes(sentence)
        # Not every fix is sure; the sure ones are those that the rules applied themselves.
        if fixed in before.corrected_answer:
            corrected = corrected[: sentence.start] + fixed + corrected[sentence.end :]
    return None if corrected == answer else corrected


def _with_fixes(sentence: Sentence) -> str:
    text, limit = sentence.text, sentence.end
    for finding in sorted(sentence.findings, key=lambda finding: -finding.start):
        if finding.fix is not None and finding.end <= limit:
            start, end = finding.start - sentence.start, finding.end - sentence.start
            text, limit = text[:start] + finding.fix + text[end:], finding.start
    return text
