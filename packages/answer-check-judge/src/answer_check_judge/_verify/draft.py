"""`verify`: a model reads a whole draft, and the rules' findings are merged in."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from anyio import CapacityLimiter, to_thread

from answer_check_core import Checker, InputError, Limits, Report, Source
from answer_check_core.extend import LawResolver

from .._blocking import wait_for
from .._calls import Answered, Calls, Progress, Question, Unanswered
from .._client import Client
from .._errors import JudgeError
from .._passages import Passages
from .._prompts import DRAFT_FAULTS, fence
from .._settings import VerifyMode
from .findings import ReplyReader, rule_failures, unproven_claims
from .models import Failure, VerifyReport
from .placeholders import Placeholders
from .votes import tally

Sources: TypeAlias = str | Source | Mapping[str, Any] | Iterable[str | Source | Mapping[str, Any]]

MOST_RUNS = 9
_RULES_ONLY = (
    "Only the rules ran, on figures, dates, names, quotations and the like: "
    "prose was not read, so it is not verified."
)


def verify(
    client: Client | None,
    source: Sources,
    draft: str,
    *,
    model: str | None = None,
    max_tokens: int | None = None,
    consistency: int = 1,
    limits: Limits | None = None,
    law_resolver: LawResolver | None = None,
    time_limit: float | None = None,
) -> VerifyReport:
    """List the claims of `draft` that `source` does not back. With no client, by the rules alone.

    The model reads the draft `consistency` times, and a finding of its own needs a strict majority.
    `model` replaces the client's, and `max_tokens` bounds each reply.
    Raises `JudgeError` if too few runs answer to make one.
    """
    return wait_for(
        averify(
            client,
            source,
            draft,
            model=model,
            max_tokens=max_tokens,
            consistency=consistency,
            limits=limits,
            law_resolver=law_resolver,
            time_limit=time_limit,
        )
    )


async def averify(
    client: Client | None,
    source: Sources,
    draft: str,
    *,
    model: str | None = None,
    max_tokens: int | None = None,
    consistency: int = 1,
    limits: Limits | None = None,
    law_resolver: LawResolver | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
    limiter: CapacityLimiter | None = None,
) -> VerifyReport:
    """`verify` for async code.

    `progress(done, total)` is awaited as runs finish. Work in threads waits for `limiter`.
    """
    _require_call_options(model, max_tokens)
    _require_runs(consistency, client)
    checker, report = await to_thread.run_sync(
        _check, source, draft, limits, law_resolver, limiter=limiter
    )
    by_rules = list(rule_failures(report, draft, checker.sources))
    if client is None:
        return _assemble(by_rules, list(unproven_claims(report, draft)), "claims", _RULES_ONLY)

    client = client.asking(model, max_tokens)
    read = await to_thread.run_sync(
        ReplyReader, client, report, draft, checker.sources, limiter=limiter
    )
    about = [sentence.text for sentence in report.sentences]
    questions = [
        Question(f"run-{run}", fence("draft", draft), about, read, draw=run)
        for run in range(consistency)
    ]
    passages = await to_thread.run_sync(Passages, checker, limiter=limiter)
    calls = Calls[list[Failure]](client, DRAFT_FAULTS, passages)
    results = await calls.ask(questions, time_limit, progress)
    runs = [result for result in results if isinstance(result, Answered)]
    causes = [result.cause for result in results if isinstance(result, Unanswered)]
    majority = consistency // 2 + 1
    if len(runs) < majority:
        too_few = f"only {len(runs)} of {consistency} runs answered, too few for a majority: "
        raise JudgeError(f"{too_few if runs else ''}{causes[0]}.")
    blanks = Placeholders(draft)
    known = [
        f for each in report.sentences for f in each.findings if not blanks.fill(f.start, f.end)
    ]
    won, lost = tally([run.value for run in runs], majority, known)
    return _assemble(by_rules + won, lost, client.mode, _note(client, runs, causes, lost))


def _require_call_options(model: object, max_tokens: object) -> None:
    if model is not None and not (isinstance(model, str) and model.strip()):
        raise InputError(f"`model` must be a model's name, not {model!r}.")
    if max_tokens is not None and (type(max_tokens) is not int or max_tokens < 1):
        raise InputError(f"`max_tokens` must be a whole number above 0, not {max_tokens!r}.")


def _require_runs(consistency: object, client: Client | None) -> None:
    if type(consistency) is not int or not 1 <= consistency <= MOST_RUNS:
        raise InputError(
            f"`consistency` must be a whole number from 1 to {MOST_RUNS}, not {consistency!r}."
        )
    if client and consistency > client.settings.max_calls:
        raise InputError(
            f"`consistency` is {consistency}, but --judge-max-calls is {client.settings.max_calls}."
        )


def _check(
    source: Sources, draft: str, limits: Limits | None, law_resolver: LawResolver | None
) -> tuple[Checker, Report]:
    try:
        checker = Checker(source, limits=limits, law_resolver=law_resolver)
        return checker, checker.check(draft)
    except InputError as error:
        message = str(error).replace("`answer`", "`draft`").replace("`sources`", "`source`")
        raise InputError(message, limit=error.limit) from None


def _note(
    client: Client,
    runs: Sequence[Answered[list[Failure]]],
    causes: Sequence[str],
    uncertain: Sequence[Failure],
) -> str:
    times = "once" if len(runs) == 1 else f"{len(runs)} times"
    notes = [f"The rules ran, and {client.model} read the draft {times}; it is unmeasured."]
    if causes:
        notes.append(f"{len(causes)} more gave no vote: {causes[0]}.")
    if not all(run.saw_all_sources for run in runs):
        notes.append("The source exceeds its context, so it saw only the best passages.")
    if any(failure.start is None for failure in uncertain):
        notes.append("A finding that quotes words the draft lacks is listed as uncertain.")
    return " ".join(notes)


def _assemble(
    failures: list[Failure], uncertain: list[Failure], mode: VerifyMode, note: str
) -> VerifyReport:
    def place(failure: Failure) -> tuple[bool, int]:
        return failure.start is None, failure.start or 0

    return VerifyReport(
        passed=not failures,
        failures=sorted(failures, key=place),
        uncertain=sorted(uncertain, key=place),
        mode=mode,
        note=note,
    )
