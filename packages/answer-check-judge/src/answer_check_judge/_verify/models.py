"""The public result of `verify`."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel, Field, model_validator

from .._settings import VerifyMode

Severity = Literal["high", "medium", "low"]

_SEVERITY_SINCE_VERSION_1 = {"block": "high", "warn": "low"}


class Failure(BaseModel, frozen=True, defer_build=True):
    """A claim of the draft that the source does not back."""

    claim: str
    reason: str
    source_fact_checked: str = Field(description="Words of the source, or empty.")
    category: str = Field(description="fabrication, distortion, logical, attribution or omission.")
    error_type: str = Field(description="One of the 15 types within those categories.")
    severity: Severity
    start: int | None = Field(description="Offset of `claim` in the draft; null if not in it.")
    end: int | None


class VerifyReport(BaseModel, frozen=True, defer_build=True):
    """The result of verifying one draft."""

    passed: bool = Field(description="There are no failures.")
    failures: list[Failure]
    uncertain: list[Failure] = Field(
        description="Claims to reread: unproven, or found by too few runs."
    )
    mode: VerifyMode
    note: str = Field(description="What was and was not read.")
    format_version: int = 2

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, saved: Any) -> Any:
        if not isinstance(saved, dict) or saved.get("format_version") != 1:
            return saved
        lists = {
            name: list(map(_with_new_severity, saved[name]))
            for name in ("failures", "uncertain")
            if isinstance(saved.get(name), list)
        }
        return saved | lists | {"format_version": 2}


def _with_new_severity(failure: Any) -> Any:
    old = str(failure.get("severity")) if isinstance(failure, dict) else ""
    new = _SEVERITY_SINCE_VERSION_1.get(old)
    return failure | {"severity": new} if new else failure
