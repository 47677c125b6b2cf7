"""The public report. Other programs depend on every field name here."""

from typing import Any, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    field_serializer,
    model_serializer,
)

from .._document.lazy import regex

Status = Literal["supported", "unsupported", "unchecked"]
JudgeLabel = Literal["supported", "contradicted", "not_stated", "error"]

_SURROGATE = regex("[\ud800-\udfff]")
_JUDGE_FIELDS = ("checked_by", "judge_label", "judge_passage")


def _encodable(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_encodable, value))
    return _SURROGATE.sub("\ufffd", value) if isinstance(value, str) else value


class _Model(BaseModel):
    # Schemas are built on first use, which keeps importing cheap.
    model_config = ConfigDict(frozen=True, defer_build=True)

    @field_serializer("*", mode="wrap", when_used="json")
    def _without_lone_surrogates(self, value: Any, handler: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        """UTF-8 cannot hold one. Its replacement is as long, so offsets still hold."""
        return handler(_encodable(value))


class Evidence(_Model):
    """A passage that bears on a sentence: `sources[source].text[start:end] == quote`."""

    source: int = Field(description="Position in `sources`, counted from 0.")
    start: int
    end: int
    quote: str


class Finding(_Model):
    """One wrong or absent claim. `start` and `end` are offsets into the whole answer."""

    rule: str
    start: int
    end: int
    source: int | None = Field(default=None, description="Null when the claim is only absent.")
    source_start: int | None = None
    source_end: int | None = None
    fix: str | None = Field(default=None, description="Replaces `answer[start:end]`.")


class Sentence(_Model):
    """The verdict on one sentence, list item, heading or table row of the answer."""

    text: str
    start: int
    end: int
    status: Status
    reasons: list[str] = Field(default=[], description="Rule codes.")
    ungrounded: list[str] = Field(default=[], description="The failed claims, as written.")
    unproven: list[str] = Field(default=[], description="Claims neither traced nor refuted.")
    suggested: list[str] = Field(default=[], description="Drop-in replacements, best first.")
    details: list[str] = Field(default=[], description="One per finding, in order; then notes.")
    findings: list[Finding] = []
    evidence: list[Evidence] = []
    risk: float = Field(default=0.0, description="0 to 1: how much this needs rereading.")
    checked_by: Literal["claims", "judge"] | None = None
    judge_label: JudgeLabel | None = None
    judge_passage: str | None = None

    # No return annotation: pydantic would publish it as the schema in place of the fields.
    @model_serializer(mode="wrap")
    def _without_idle_judge_fields(self, handler: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        fields: dict[str, Any] = handler(self)
        if self.checked_by is None:
            for name in _JUDGE_FIELDS:
                fields.pop(name, None)
        return fields


class JudgeInfo(_Model):
    """The model that judged, and how its calls went."""

    model: str
    preset: str | None
    measured: bool
    prompt_sha256: str
    calls: int
    failed_calls: int
    unjudged: int = Field(default=0, description="Sentences that it should have read and did not.")


class Report(_Model):
    """The result of checking one answer."""

    passed: bool = Field(description="No sentence is unsupported and there are no issues.")
    supported: int
    unsupported: int
    unchecked: int
    next_step: str = Field(description="What to do with the draft.")
    checked: str = Field(description="What was and was not tested.")
    issues: list[str] = Field(default=[], description="Faults of the whole answer.")
    sentences: list[Sentence]
    corrected_answer: str | None = Field(default=None, description="The sure fixes, applied.")
    judge: JudgeInfo | None = None
    format_version: Literal[1] = 1

    def __bool__(self) -> bool:
        return self.passed
