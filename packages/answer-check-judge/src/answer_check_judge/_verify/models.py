"""The public result of `verify`."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, Field

from .._settings import VerifyMode


class Failure(BaseModel, frozen=True, defer_build=True):
    """A claim of the draft that the source does not back."""

    claim: str
    reason: str
    source_fact_checked: str = Field(description="Words of the source, or empty.")
    category: str = Field(description="fabrication, distortion, logical, attribution or omission.")
    error_type: str = Field(description="One of the 15 types within those categories.")
    severity: Literal["block", "warn"]
    start: int | None = Field(description="Offset of `claim` in the draft; null if not in it.")
    end: int | None


class VerifyReport(BaseModel, frozen=True, defer_build=True):
    """The result of verifying one draft."""

    passed: bool = Field(description="There are no failures.")
    failures: list[Failure]
    uncertain: list[Failure] = Field(description="Model findings that won no majority.")
    mode: VerifyMode
    note: str = Field(description="What was and was not read.")
    format_version: int = 1
