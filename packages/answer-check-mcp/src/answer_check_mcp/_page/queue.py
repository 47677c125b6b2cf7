"""The review queue: a batch's totals and its worst rows, in bounded memory and size."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from markupsafe import Markup

from answer_check_core import Report

from .html import fill
from .marks import marked, notes

MOST_ROWS = 200
MOST_BAD_ROWS = 50
MOST_BYTES = 5_000_000
# The style, the totals, the bad rows and every row's heading fit in this.
_FRAME_BYTES = 1_000_000
_HEADING_CHARS = 160
_ERROR_CHARS = 400


class Totals(Protocol):
    passed: int
    bad: int
    rules: Counter[str]
    rows_by_rule: Counter[str]

    @property
    def failed(self) -> int: ...
    def totals(self) -> list[str]: ...


@dataclass(frozen=True, slots=True)
class QueueRow:
    label: str
    report: Report
    answer: str
    question: str | None
    titles: Sequence[str | None]

    @property
    def unproven(self) -> int:
        return sum(len(sentence.unproven) for sentence in self.report.sentences)


class ReviewQueue:
    def __init__(self) -> None:
        self._worst: list[tuple[tuple[int, ...], QueueRow]] = []
        self._to_review = 0
        self._bad: list[tuple[str, str]] = []
        self._bad_count = 0

    def add(self, row: QueueRow) -> None:
        report = row.report
        if report.passed and not row.unproven:
            return
        self._to_review += 1
        faults = report.unsupported + len(report.issues)
        rank = (not report.passed, faults, row.unproven, -self._to_review)
        keep = heapq.heappush if len(self._worst) < MOST_ROWS else heapq.heappushpop
        keep(self._worst, (rank, row))

    def add_bad(self, label: str, error: str) -> None:
        self._bad_count += 1
        if len(self._bad) < MOST_BAD_ROWS:
            self._bad.append((_cut(label, _HEADING_CHARS), _cut(error, _ERROR_CHARS)))

    def render(self, name: str, summary: Totals) -> str:
        room = MOST_BYTES - _FRAME_BYTES
        rows = []
        for position, (_, row) in enumerate(sorted(self._worst, reverse=True)):
            body = _body(row, f"{position}-")
            if fits := (size := len(body.encode())) <= room:
                room -= size
            label, lead = (_cut(text, _HEADING_CHARS) for text in (row.label, _lead(row)))
            rows.append((row, label, lead, body if fits else None))
        return fill(
            "queue.html",
            name=name,
            summary=summary,
            rows=rows,
            to_review=self._to_review,
            bad=self._bad,
            bad_count=self._bad_count,
            most_rows=MOST_ROWS,
            most_megabytes=MOST_BYTES // 1_000_000,
        )


def _body(row: QueueRow, prefix: str) -> Markup:
    def in_source(source: int, offset: int) -> str:
        return f"[{source + 1}] {row.titles[source] or f'Source {source + 1}'}"

    sentences = row.report.sentences
    return Markup(
        fill(
            "row.html",
            report=row.report,
            question=row.question,
            answer=marked(row.answer, sentences),
            notes=notes(row.answer, sentences, lambda offset: "", in_source),
            prefix=prefix,
        )
    )


def _lead(row: QueueRow) -> str:
    """What is most wrong with the row."""
    sentences = row.report.sentences
    details = (
        sentence.details[0] for sentence in sentences if sentence.findings and sentence.details
    )
    claims = ", ".join(claim for sentence in sentences for claim in sentence.unproven)
    otherwise = f"Unproven: {claims}" if claims else row.report.next_step
    return next(details, next(iter(row.report.issues), otherwise))


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
