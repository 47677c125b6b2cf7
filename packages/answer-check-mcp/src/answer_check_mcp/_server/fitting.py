"""Shortens a report until a host will show it whole, and says in it what was left out."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial

from answer_check_core import Report, Sentence

from .._io.json_text import to_json

# Hosts stop at 50,000 characters or 25,000 tokens. Counting bytes covers both in any script.
DEFAULT_RESULT_BYTES = 45_000
SMALLEST_RESULT_BYTES = 8_000
_ITEMS_KEPT = 5
_CHARS_KEPT = 200

_Shortened = tuple[Report, str]
"""A smaller report, and the words for what it lacks."""


def fit(
    report: Report, budget: int, dump: Callable[[Report], object] = Report.model_dump
) -> Report:
    """Give up the least useful parts first. `passed` and the counts stay those of the whole."""
    notes: list[str] = []

    def size(report: Report) -> int:
        return len(to_json(dump(report)).encode())

    def noted(shortened: _Shortened) -> Report:
        smaller, note = shortened
        lacks = "; ".join([*notes, note])
        said = f" Shortened to fit a tool result: {lacks}. The counts cover the whole answer."
        return smaller.model_copy(update={"checked": smaller.checked + said})

    def fits(shortened: _Shortened) -> bool:
        return size(noted(shortened)) <= budget

    if size(report) <= budget:
        return report
    for step in _steps(fits):
        smaller, note = step(report)
        if smaller == report:
            continue
        if fits((smaller, note)):
            return noted((smaller, note))
        report = smaller
        notes.append(note)
    return noted((report, notes.pop())) if notes else report


def _steps(fits: Callable[[_Shortened], bool]) -> Iterator[Callable[[Report], _Shortened]]:
    yield _without_passing_evidence
    yield partial(_with_fewer, "supported", fits)
    yield partial(_with_fewer, "unchecked", fits)
    yield _with_short_lists
    yield _without_corrected_answer
    yield _with_short_texts
    yield partial(_with_fewer, "unproven", fits)
    yield partial(_with_fewer, "unsupported", fits)


def _with_sentences(report: Report, sentences: list[Sentence]) -> Report:
    return report.model_copy(update={"sentences": sentences})


def _without_passing_evidence(report: Report) -> _Shortened:
    bare: dict[str, object] = {"evidence": [], "judge_passage": None}
    sentences = [
        sentence if sentence.status == "unsupported" else sentence.model_copy(update=bare)
        for sentence in report.sentences
    ]
    return _with_sentences(report, sentences), "evidence is given only for unsupported sentences"


def _kind(sentence: Sentence) -> str:
    return "unproven" if sentence.unproven else sentence.status


def _with_fewer(status: str, fits: Callable[[_Shortened], bool], report: Report) -> _Shortened:
    """Leave out as few sentences of one status as will do: the least risky, or else the last."""
    by_risk = status == "unchecked"
    going = [i for i, sentence in enumerate(report.sentences) if _kind(sentence) == status][::-1]
    if by_risk:
        going.sort(key=lambda i: report.sentences[i].risk)

    def without(count: int) -> _Shortened:
        gone = set(going[:count])
        kept = [sentence for i, sentence in enumerate(report.sentences) if i not in gone]
        which = f"the {count:,} least risky" if by_risk else f"the last {count:,}"
        note = f"{which} of {len(going):,} {status} sentences are left out"
        if status == "unsupported":
            note += " (fix those shown and check again, or check the answer in parts)"
        return _with_sentences(report, kept), note

    return without(bisect_left(range(len(going)), True, key=lambda count: fits(without(count))))


def _with_short_lists(report: Report) -> _Shortened:
    lists = ("ungrounded", "unproven", "suggested", "details", "findings", "evidence")
    sentences = [
        sentence.model_copy(update={name: getattr(sentence, name)[:_ITEMS_KEPT] for name in lists})
        for sentence in report.sentences
    ]
    note = f"each list in a sentence stops at {_ITEMS_KEPT} entries"
    if len(report.issues) > _ITEMS_KEPT:
        note += f"; {len(report.issues) - _ITEMS_KEPT:,} more issues are left out"
    update = {"sentences": sentences, "issues": report.issues[:_ITEMS_KEPT]}
    return report.model_copy(update=update), note


def _without_corrected_answer(report: Report) -> _Shortened:
    smaller = report.model_copy(update={"corrected_answer": None})
    return smaller, "corrected_answer is left out, so apply each finding's fix"


def _with_short_texts(report: Report) -> _Shortened:
    sentences = [_clipped(sentence) for sentence in report.sentences]
    update = {"sentences": sentences, "issues": [_clip(issue) for issue in report.issues]}
    return report.model_copy(update=update), f"texts stop at {_CHARS_KEPT} characters"


def _clipped(sentence: Sentence) -> Sentence:
    """Spans shrink with their text, so that they still slice back to it."""
    text = sentence.text[:_CHARS_KEPT]
    evidence = [
        item.model_copy(
            update={
                "quote": item.quote[:_CHARS_KEPT],
                "end": min(item.end, item.start + _CHARS_KEPT),
            }
        )
        for item in sentence.evidence
    ]
    return sentence.model_copy(
        update={
            "text": text,
            "end": sentence.start + len(text),
            "evidence": evidence,
            "ungrounded": [_clip(claim) for claim in sentence.ungrounded],
            "unproven": [_clip(claim) for claim in sentence.unproven],
            "details": [_clip(detail) for detail in sentence.details],
            "judge_passage": sentence.judge_passage and _clip(sentence.judge_passage),
        }
    )


def _clip(text: str) -> str:
    return text if len(text) <= _CHARS_KEPT else text[:_CHARS_KEPT] + "…"
