"""Turns the rules' findings and a model's reply into failures."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from answer_check_core import Report, Source
from answer_check_core.extend import RULES, unproven_spans

from .._client import Client, Reply
from .._passages import Excerpt
from .._prompts import ERROR_TYPES
from .._replies import as_code, read_object, unreadable
from .models import Failure, Severity
from .placeholders import Placeholders
from .quotes import Quotable, closest_sentence

_LESSER_SEVERITIES: dict[str, Severity] = {"medium": "medium", "low": "low"}


def rule_failures(report: Report, draft: str, sources: Sequence[Source]) -> Iterator[Failure]:
    placeholders = Placeholders(draft)
    for sentence in report.sentences:
        for finding, detail in zip(sentence.findings, sentence.details, strict=False):
            if placeholders.fill(finding.start, finding.end):
                continue
            # A bare figure is hard to place, so a sentence with one fault is quoted whole.
            span = sentence if len(sentence.findings) == 1 else finding
            source = "" if finding.source is None else sources[finding.source].text
            error_type = RULES[finding.rule].error_type
            around = (
                passage.quote
                for passage in sentence.evidence
                if passage.source == finding.source
                and passage.start <= (finding.source_start or 0) < passage.end
            )
            yield Failure(
                claim=draft[span.start : span.end],
                reason=detail,
                source_fact_checked=next(around, source[finding.source_start : finding.source_end]),
                category=ERROR_TYPES[error_type],
                error_type=error_type,
                severity="high",
                start=span.start,
                end=span.end,
            )


def unproven_claims(report: Report, draft: str) -> Iterator[Failure]:
    placeholders = Placeholders(draft)
    for sentence in report.sentences:
        for claim, (start, end) in zip(sentence.unproven, unproven_spans(sentence), strict=True):
            if placeholders.fill(start, end):
                continue
            error_type = (
                "quantity-fabrication" if any(map(str.isdigit, claim)) else "entity-fabrication"
            )
            yield Failure(
                claim=claim,
                reason="The rules could neither trace this to the source nor refute it.",
                source_fact_checked="",
                category=ERROR_TYPES[error_type],
                error_type=error_type,
                severity="medium",
                start=start,
                end=end,
            )


class ReplyReader:
    """Reads a model's failures, trusting neither of its quotations."""

    def __init__(
        self, client: Client, report: Report, draft: str, sources: Sequence[Source]
    ) -> None:
        self._client = client
        self._sentences = report.sentences
        self._draft = Quotable(draft)
        self._placeholders = Placeholders(draft)
        self._sources = [Quotable(source.text) for source in sources]

    def __call__(self, reply: Reply, _: Excerpt) -> list[Failure]:
        items = read_object(reply, "failures")["failures"]
        if not isinstance(items, list) or not all(
            isinstance(item, dict) and _text(item, "claim") for item in items
        ):
            raise unreadable("does not list its failures as asked")
        return [
            found
            for found in map(self._failure, items)
            if not self._placeholders.fill(found.start or 0, found.end or 0)
        ]

    def _failure(self, item: dict[str, Any]) -> Failure:
        claim = _text(item, "claim")
        span = self._draft.find(claim) or closest_sentence(claim, self._sentences)
        error_type = _error_type(item)
        return Failure(
            claim=self._draft.text[slice(*span)] if span else self._client.fit_to_show(claim),
            reason=self._client.fit_to_show(_text(item, "reason")) or "The model gave no reason.",
            source_fact_checked=self._in_sources(_text(item, "source_fact_checked")),
            category=ERROR_TYPES[error_type],
            error_type=error_type,
            severity=_LESSER_SEVERITIES.get(as_code(item.get("severity")), "high"),
            start=span[0] if span else None,
            end=span[1] if span else None,
        )

    def _in_sources(self, quote: str) -> str:
        for source in self._sources:
            if span := source.find(quote):
                return source.text[slice(*span)]
        return ""


def _text(item: dict[str, Any], key: str) -> str:
    value = item.get(key)
    return value.strip() if isinstance(value, str) else ""


def _error_type(item: dict[str, Any]) -> str:
    """The type named; failing that the first of the category named, or the first of all."""
    named = [as_code(item.get(key)).replace("_", "-") for key in ("error_type", "type", "category")]
    exact = [name for name in named if name in ERROR_TYPES]
    in_category = [name for name, category in ERROR_TYPES.items() if category in named]
    return [*exact, *in_category, *ERROR_TYPES][0]
