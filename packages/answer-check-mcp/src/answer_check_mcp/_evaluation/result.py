"""The result of an evaluation, as `--save` writes it. Users keep these files: only add fields."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from answer_check_core import InputError

FORMAT_VERSION = 1

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0)]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Verdicts(_Model):
    """How many units got each verdict."""

    unsupported: Count = 0
    unchecked: Count = 0
    supported: Count = 0

    @property
    def total(self) -> int:
        return self.unsupported + self.unchecked + self.supported


class Confusion(_Model):
    """Verdicts on the units labelled wrong and on those labelled right, summed over runs."""

    wrong: Verdicts
    right: Verdicts


class Answers(_Model):
    """What became of whole answers, summed over runs."""

    right: Count
    blocked: Count
    """Right answers that did not pass."""
    harmed: Count | None
    """Right answers that `corrected_answer` rewrote. Null for `verify`, which corrects nothing."""
    wrong: Count
    caught: Count
    """Wrong answers that did not pass."""


class Metrics(_Model):
    """Shares from 0 to 1, each null where it has nothing to rest on or was not recorded."""

    blocked: Share | None = None
    harmed: Share | None = None
    answer_f1: Share | None = None
    precision: Share | None
    recall: Share | None
    f1: Share | None
    false_alarms: Share | None
    wrong_supported: Share | None
    right_supported: Share | None
    noticed: Share | None = None
    asked: Share | None = None


class UnitCounts(_Model):
    """Some units, by their label."""

    wrong: Count
    right: Count


class Mistake(_Model):
    """A unit whose verdict disagreed with its label in `runs` of the runs."""

    case: str
    start: Count
    end: Count
    text: str
    outcome: Literal["missed", "false_alarm"]
    verdict: str
    error_types: list[str]
    rules: list[str]
    details: list[str]
    runs: Count


class CorpusInfo(_Model):
    """What was measured on. Equal hashes mean the same cases and labels."""

    name: str
    sha256: str
    cases: Count


class Settings(_Model):
    tool: str = "check_answer"
    strict: bool = False
    smoke: bool = False
    match: str | None = None
    consistency: int | None = None


class MeasuredJudge(_Model):
    """The model and prompt that were measured, and how the calls went in all runs."""

    model: str
    prompt_sha256: str
    preset: str | None = None
    max_tokens: Count | None = None
    scope: str | None = None
    calls: Count | None = None
    failed_calls: Count | None = None
    """Null, like `calls`, for `verify`, which does not report them."""
    incomplete_answers: Count = 0
    """Answers that were scored, in whole or in part, on the rules' verdict for want of a reply."""


class Result(_Model):
    format_version: Literal[1] = 1
    checker_version: str
    corpus: CorpusInfo
    settings: Settings
    judge: MeasuredJudge | None
    metrics: Metrics
    intervals: dict[str, tuple[Share, Share]]
    """The 95% interval of each metric that is not null."""
    confusion: Confusion
    runs: list[Metrics] = Field(min_length=1)
    by_error_type: dict[str, Verdicts]
    by_domain: dict[str, Confusion]
    by_tranche: dict[str, Confusion]
    by_rule: dict[str, UnitCounts]
    mistakes: list[Mistake]
    answers: Answers | None = None
    answers_by_domain: dict[str, Answers] = {}
    noticed: UnitCounts | None = None
    """The units that were flagged or have an unproven claim."""


def load_result(path: Path) -> Result:
    """Read a file that `--save` wrote. Anything else raises `InputError`."""
    not_a_result = f"{path} is not a result saved by `answer-check eval --save`"
    try:
        saved = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError):
        raise InputError(f"{not_a_result}: it is not one JSON object.") from None
    if not isinstance(saved, dict) or "format_version" not in saved:
        raise InputError(f"{not_a_result}: it has no format_version.")
    if saved["format_version"] != FORMAT_VERSION:
        raise InputError(
            f"{path} has format_version {saved['format_version']!r}, and this version reads "
            f"{FORMAT_VERSION}. Upgrade answer-check."
        )
    try:
        return Result.model_validate(saved)
    except ValidationError as error:
        raise InputError(f"{not_a_result}: {first_problem(error)}.") from None


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    place = ".".join(str(part) for part in problem["loc"])
    message = problem["msg"].removeprefix("Value error, ")
    return f"`{place}`: {message}" if place else message
