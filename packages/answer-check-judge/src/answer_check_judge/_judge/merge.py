"""Combines the rules' verdict on a sentence with the judge's verdicts on its clauses."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from answer_check_core import Evidence, Finding, Sentence

from .._calls import Answered, Unanswered
from .clauses import Clause, Verdict, is_settled

Outcome: TypeAlias = tuple[Clause, Answered[Verdict] | Unanswered]
_Judged: TypeAlias = list[tuple[Clause, Verdict]]

_FAULTS = {  # Worst first.
    "contradicted": "The judge found that the sources say otherwise.",
    "not_stated": "The judge did not find this in the sources.",
}
_RISK_WHEN_SUPPORTED = 0.1


def merge(sentence: Sentence, outcomes: Sequence[Outcome]) -> Sentence:
    judged = [(clause, got.value) for clause, got in outcomes if isinstance(got, Answered)]
    missing = [got for _, got in outcomes if isinstance(got, Unanswered)]
    labels = {verdict.label for _, verdict in judged}
    notes = [
        f"judge call failed ({got.cause}); not judged" if got.failed else f"{got.cause}; not judged"
        for got in missing
    ]
    changes: dict[str, Any] = {}
    if worst := next((label for label in _FAULTS if label in labels), None):
        changes = _rejected(sentence, judged, worst)
    elif missing:
        changes = {"judge_label": "error" if any(got.failed for got in missing) else None}
    elif "supported" in labels:
        changes = _accepted(sentence, judged)
    elif judged:
        notes.append("The judge found no claim to test.")
    if any(isinstance(got, Answered) and not got.saw_all_sources for _, got in outcomes):
        notes.append("The judge saw only the best passages, as the sources exceed its context.")
    changes["details"] = [*changes.get("details", sentence.details), *dict.fromkeys(notes)]
    return sentence.model_copy(update={"checked_by": "claims"} | changes)


def _rejected(sentence: Sentence, judged: _Judged, worst: str) -> dict[str, Any]:
    faults = [(clause, verdict) for clause, verdict in judged if verdict.label in _FAULTS]
    # A rule's finding in the same clause already says what is wrong, and more exactly.
    new = [(c, v) for c, v in faults if not any(_touches(c, f) for f in sentence.findings)]
    findings = [*sentence.findings, *(_finding(clause, verdict) for clause, verdict in new)]
    details = list(sentence.details)
    count = len(sentence.findings)
    details[count:count] = [f"{_FAULTS[v.label]} {v.reason}".strip() for _, v in new]
    deciding = next(verdict for _, verdict in faults if verdict.label == worst)
    kept = sentence.evidence if sentence.status == "unsupported" else []
    return {
        "status": "unsupported",
        "findings": findings,
        "reasons": list(dict.fromkeys(finding.rule for finding in findings)),
        "ungrounded": [*sentence.ungrounded, *(clause.text for clause, _ in new)],
        "unproven": [],
        "details": details,
        "evidence": _distinct([*kept, *(verdict.passage for _, verdict in faults)]),
        "risk": 1.0,
        "checked_by": "claims" if is_settled(sentence) else "judge",
        "judge_label": worst,
        "judge_passage": deciding.passage.quote if deciding.passage else None,
    }


def _accepted(sentence: Sentence, judged: _Judged) -> dict[str, Any]:
    passages = _distinct([verdict.passage for _, verdict in judged])
    opinion = {"judge_label": "supported", "judge_passage": passages[0].quote}
    untested = [clause for clause, verdict in judged if verdict.label != "supported"]
    if is_settled(sentence) or any(
        _touches(clause, finding) and not _covers(finding, sentence)
        for clause in untested
        for finding in sentence.findings
    ):
        note = "The judge said supported, which does not overrule these findings."
        return opinion | {"details": [*sentence.details, note]}
    if unread := [c for c in sentence.unproven if any(c in clause.text for clause in untested)]:
        return opinion | {"unproven": unread}
    kept = sentence.evidence if sentence.status == "supported" else []
    details = sentence.details if sentence.status == "supported" else []
    if sentence.findings:
        details = [f"The judge overruled: {', '.join(sentence.reasons)}."]
    return opinion | {
        "status": "supported",
        "findings": [],
        "reasons": [],
        "ungrounded": [],
        "unproven": [],
        "suggested": [],
        "details": details,
        "evidence": _distinct([*passages, *kept]),
        "risk": min(sentence.risk, _RISK_WHEN_SUPPORTED),
        "checked_by": "judge",
    }


def _finding(clause: Clause, verdict: Verdict) -> Finding:
    passage = verdict.passage
    return Finding(
        rule=f"judge_{verdict.label}",
        start=clause.start,
        end=clause.end,
        source=passage.source if passage else None,
        source_start=passage.start if passage else None,
        source_end=passage.end if passage else None,
    )


def _touches(clause: Clause, finding: Finding) -> bool:
    return finding.start < clause.end and clause.start < finding.end


def _covers(finding: Finding, sentence: Sentence) -> bool:
    return finding.start <= sentence.start and sentence.end <= finding.end


def _distinct(passages: Sequence[Evidence | None]) -> list[Evidence]:
    return list(dict.fromkeys(passage for passage in passages if passage))
