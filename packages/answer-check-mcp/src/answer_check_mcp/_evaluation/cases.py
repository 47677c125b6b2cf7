"""A labelled answer: one line of a corpus."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

SMOKE_CASES = 20

Offset = Annotated[int, Field(ge=0)]
ANY_CASE = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)


class Row(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, coerce_numbers_to_str=True)


class CaseSource(Row):
    text: str
    title: str | None = None
    citation: str | None = None


class Span(Row):
    """Unsupported text: `answer[start:end]`. Where `text` is given, the offsets are held to it."""

    start: Offset
    end: Offset
    kind: str | None = None
    text: str | None = None


class Case(Row):
    id: str
    question: str | None = None
    sources: list[CaseSource]
    answer: str
    label: Annotated[Literal["supported", "unsupported"], ANY_CASE]
    spans: list[Span] | None = None
    """None when only the whole answer is labelled."""
    domain: str | None = None
    tranche: str | None = None

    @field_validator("sources", mode="before")
    @classmethod
    def _accept_bare_text(cls, sources: Any) -> Any:
        if isinstance(sources, str):
            sources = [sources]
        if not isinstance(sources, list):
            return sources
        return [{"text": source} if isinstance(source, str) else source for source in sources]

    @model_validator(mode="after")
    def _labels_fit_the_answer(self) -> Self:
        if self.label == "supported" and self.spans:
            raise ValueError("the label is supported, but spans mark unsupported text")
        if self.label == "unsupported" and self.spans == []:
            raise ValueError(
                "the label is unsupported, but spans is empty; use null to label the whole answer"
            )
        for span in self.spans or []:
            name, marked = f"the span {span.start}-{span.end}", self.answer[span.start : span.end]
            if span.end > len(self.answer):
                raise ValueError(
                    f"{name} runs past the answer's {len(self.answer)} characters "
                    "(offsets count code points)"
                )
            if not marked.strip():
                raise ValueError(f"{name} marks no text")
            if span.text is not None and span.text.strip() != marked.strip():
                raise ValueError(f"{name} marks {marked!r}, but its text is {span.text!r}")
        return self


def fingerprint(cases: Sequence[Case]) -> str:
    """A hash of what a score depends on, whatever the files' names, order and encoding."""
    return hashlib.sha256("".join(sorted(map(_digest, cases))).encode()).hexdigest()


def smoke_sample(cases: Sequence[Case]) -> list[Case]:
    """A few cases, the same each time, that cover as many error types and domains as they can."""
    traits = {index: _traits(case) for index, case in enumerate(cases)}
    pool = sorted(traits, key=lambda index: _digest(cases[index]))
    chosen: list[int] = []
    covered: set[tuple[str | None, ...]] = set()
    while pool and len(chosen) < SMOKE_CASES:
        best = max(pool, key=lambda index: len(traits[index] - covered))
        pool.remove(best)
        chosen.append(best)
        covered |= traits[best]
    return [cases[index] for index in sorted(chosen)]


def _traits(case: Case) -> set[tuple[str | None, ...]]:
    kinds = {("kind", span.kind) for span in case.spans or []}
    return {("domain", case.domain, case.label), ("tranche", case.tranche), *kinds}


def _digest(case: Case) -> str:
    sources = [(source.text, source.title, source.citation) for source in case.sources]
    spans = None if case.spans is None else [(s.start, s.end, s.kind) for s in case.spans]
    content = (case.id, case.question, sources, case.answer, case.label, spans)
    return hashlib.sha256(ascii(content).encode()).hexdigest()
