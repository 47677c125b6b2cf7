"""A report as check_answer returns it: whole or brief, with the names of its sources."""

from __future__ import annotations

from functools import partial
from typing import Any

from pydantic import Field

from answer_check_core import Report, Sentence

from .fitting import fit
from .sources import Gathered

_BRIEF = "Brief: only sentences that need action are listed."
_NOTES_SHOWN = 5
_NOTE_CHARS = 300


class ToolReport(Report):
    """Only the output schema is made from this."""

    sources_id: str | None = None
    files: dict[str, str] = Field(default={})


def tool_report(
    report: Report, gathered: Gathered, sources_id: str | None, budget: int, *, brief: bool
) -> dict[str, Any]:
    if brief:
        sentences = [_to_act_on(each) for each in report.sentences if _needs_action(each)]
        changes = {"sentences": sentences, "checked": _BRIEF, "corrected_answer": None}
        report = report.model_copy(update=changes)
    if notes := [note[:_NOTE_CHARS] for note in gathered.notes]:
        more = [f"There are {len(notes) - _NOTES_SHOWN:,} more such notes."]
        shown = notes[:_NOTES_SHOWN] + more * (len(notes) > _NOTES_SHOWN)
        report = report.model_copy(update={"checked": " ".join([report.checked, *shown])})
    dump = partial(_dump, files=gathered.files, sources_id=sources_id, brief=brief)
    return dump(fit(report, budget, dump))


def _needs_action(sentence: Sentence) -> bool:
    return (
        sentence.status == "unsupported"
        or bool(sentence.unproven)
        or sentence.judge_label == "error"
    )


def _to_act_on(sentence: Sentence) -> Sentence:
    """One passage stays, so that the agent can tell a false alarm from a fault."""
    repeated: dict[str, object] = {
        "findings": [],
        "checked_by": None,
        "judge_label": None,
        "judge_passage": None,
    }
    return sentence.model_copy(update=repeated | {"evidence": sentence.evidence[:1]})


def _dump(
    report: Report, *, files: dict[int, str], sources_id: str | None, brief: bool
) -> dict[str, Any]:
    fields = report.model_dump(exclude_defaults=brief, exclude={"judge"} if brief else None)
    fields |= {"format_version": report.format_version, "sources_id": sources_id}
    cited = {finding.source for each in report.sentences for finding in each.findings}
    cited |= {passage.source for each in report.sentences for passage in each.evidence}
    if named := {str(at): name for at, name in files.items() if at in cited}:
        fields["files"] = named
    return fields
