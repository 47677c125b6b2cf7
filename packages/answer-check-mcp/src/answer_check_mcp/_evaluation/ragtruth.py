"""Joins RAGTruth's response.jsonl and source_info.jsonl into cases."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from answer_check_core import InputError

from .cases import ANY_CASE, Case, Offset, Row, Span
from .records import Record

SOURCES_FILE = "source_info.jsonl"

_PASSAGE_HEADING = re.compile(r"^\s*?(passage \d+):", re.IGNORECASE | re.MULTILINE)


class _Label(Row):
    start: Offset
    end: Offset
    text: str | None = None
    label_type: str
    implicit_true: bool | None = None
    due_to_null: bool | None = None


class _Response(Row):
    id: str
    source_id: str
    labels: list[_Label]
    split: Annotated[Literal["test", "train"], ANY_CASE]
    quality: Annotated[str, ANY_CASE] = "good"
    response: str


class _SourceInfo(Row):
    source_id: str
    task_type: Literal["QA", "Summary", "Data2txt"]
    source_info: str | dict[str, Any]


def holds_responses(records: Sequence[Record]) -> bool:
    return records[0].fields.keys() >= {"source_id", "response"}


def holds_sources(records: Sequence[Record]) -> bool:
    return records[0].fields.keys() >= {"source_id", "source_info"}


def read_ragtruth(
    responses: Sequence[Record], sources: Sequence[Record], split: str
) -> Iterator[tuple[Record, Case]]:
    settings: dict[str, dict[str, Any]] = {}
    for record in sources:
        info = record.build(_SourceInfo, record.fields)
        setting = {"domain": info.task_type, **_question_and_sources(info, record)}
        if settings.setdefault(info.source_id, setting) != setting:
            raise record.error(f"the source_id {info.source_id!r} was used for another source")
    read = [(record, record.build(_Response, record.fields)) for record in responses]
    # As RAGTruth's own script does: the others are refusals, or are cut short.
    good = [pair for pair in read if pair[1].quality == "good"]
    chosen = [pair for pair in good if split in ("all", pair[1].split)]
    if not chosen:
        raise InputError(
            f"{responses[0].path} has no good response in the {split} split. Try --split all."
        )
    for record, response in chosen:
        if response.source_id not in settings:
            raise record.error(f"the source_id {response.source_id!r} is not in {sources[0].path}")
        labelled = {
            "id": response.id,
            "answer": response.response,
            "label": "unsupported" if response.labels else "supported",
            "spans": [_span(label, response.response) for label in response.labels],
        }
        yield record, record.build(Case, labelled | settings[response.source_id])


def _question_and_sources(info: _SourceInfo, record: Record) -> dict[str, Any]:
    content = info.source_info
    if info.task_type != "QA":
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
        return {"sources": [text]}
    if isinstance(content, str) or not isinstance(content.get("passages"), str):
        raise record.error("a QA source_info must hold `question` and `passages` as text")
    # Answers say "passage 2", so each passage is a source with that title.
    before, *parts = _PASSAGE_HEADING.split(content["passages"])
    passages = [
        {"title": title, "text": text.strip()}
        for title, text in zip(parts[::2], parts[1::2], strict=True)
    ]
    untitled = [before.strip()] if before.strip() else []
    return {"question": content.get("question"), "sources": [*untitled, *passages]}


def _span(label: _Label, response: str) -> Span:
    kind = "_".join(label.label_type.lower().split())
    kind += "+implicit_true" if label.implicit_true else ""
    kind += "+due_to_null" if label.due_to_null else ""
    start, end = label.start, label.end
    if label.text and response[start:end] != label.text:
        # The quoted text is surer than offsets, which shift when a file is normalised.
        found = [match.span() for match in re.finditer(re.escape(label.text), response)]
        start, end = min(found, key=lambda span: abs(span[0] - label.start), default=(start, end))
    return Span(start=start, end=end, kind=kind, text=label.text or None)
