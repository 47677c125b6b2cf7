"""Reads a result saved by `answer-check eval`, the only ground for calling a judge measured."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from answer_check_core import InputError

_Share = Annotated[float, Field(ge=0, le=1)]


class _SavedJudge(BaseModel, defer_build=True):
    model: str
    prompt_sha256: str
    incomplete_answers: int = 0


class _SavedSettings(BaseModel, defer_build=True):
    smoke: bool = False


class _SavedMetrics(BaseModel, defer_build=True):
    precision: _Share | None = None
    recall: _Share | None = None
    false_alarms: _Share | None = None


class _SavedCorpus(BaseModel, defer_build=True):
    name: str
    cases: int


class _SavedResult(BaseModel, defer_build=True):
    format_version: Literal[1]
    judge: _SavedJudge | None
    metrics: _SavedMetrics
    corpus: _SavedCorpus | None = None
    settings: _SavedSettings | None = None


@dataclass(frozen=True, slots=True)
class Measurement:
    model: str | None
    prompt_sha256: str | None
    figures: str
    flaw: str | None = None
    """Why the figures are no measure even of the judge that they are for."""

    def mismatch(self, model: str, prompt_sha256: str) -> str | None:
        """Why this says nothing about the given judge, or None if it does."""
        if self.model is None:
            return "was made with no judge"
        if self.model != model:
            return "is for another model"
        if self.prompt_sha256 != prompt_sha256:
            return "is for another prompt"
        return self.flaw


def read_measurement(path: str | os.PathLike[str]) -> Measurement:
    name = f"--judge-measurement {os.fspath(path)!r}"
    wrong = f"{name} is not a result saved by `answer-check eval --save`"
    try:
        saved = _SavedResult.model_validate(json.loads(Path(path).expanduser().read_bytes()))
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"{wrong}: {place}: {first['msg']}." if place else f"{wrong}.") from None
    except (ValueError, RecursionError):
        raise InputError(f"{wrong}: it is not JSON.") from None
    figures = ", ".join(
        f"{metric.replace('_', ' ')} {share:.1%}"
        for metric, share in saved.metrics
        if share is not None
    )
    if saved.corpus:
        figures += f" on {saved.corpus.cases:,} cases of {saved.corpus.name!r}"
    if saved.judge is None:
        return Measurement(None, None, figures)
    flaw = None
    if saved.settings and saved.settings.smoke:
        flaw = "is only a smoke test"
    elif saved.judge.incomplete_answers:
        flaw = "is incomplete, as the judge did not finish every answer"
    return Measurement(saved.judge.model, saved.judge.prompt_sha256, figures, flaw)
