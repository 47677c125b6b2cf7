"""A report as plain text for a terminal or a test failure."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import get_args

from .._document.lazy import regex
from .._inputs import Source
from .models import Finding, Report, Sentence, Status

Locate = Callable[[int, int], str]

_CONTROL = regex("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARGIN = 60


def diagnostics(
    report: Report,
    answer: str,
    sources: Sequence[Source],
    *,
    answer_name: str = "answer",
    locate: Locate | None = None,
    locate_claim: Callable[[int], str] | None = None,
) -> str:
    """Each finding and unproven claim, then a summary. `locate` names a source offset's place."""

    def by_title(source: int, offset: int) -> str:
        name = sources[source].title or f"source {source + 1}"
        return f"{name}:{_line_and_column(sources[source].text, offset)[0]}"

    def by_line(offset: int) -> str:
        return "{}:{}:{}".format(answer_name, *_line_and_column(answer, offset))

    in_answer = locate_claim or by_line
    blocks = []
    for sentence in report.sentences:
        for position, finding in enumerate(sentence.findings):
            detail = sentence.details[position] if position < len(sentence.details) else ""
            lines = [
                f"{in_answer(finding.start)}: {finding.rule} {detail}",
                *_excerpt(answer, sentence, finding.start, finding.end),
            ]
            if finding.source is not None and finding.source_start is not None:
                place = (locate or by_title)(finding.source, finding.source_start)
                lines.append(f"  = {place}: {_quote(sentence, finding, sources)}")
            if finding.fix:
                lines.append(f"  = fix: {finding.fix}")
            if position == len(sentence.findings) - 1:
                lines += [f"  = note: {note}" for note in sentence.details[position + 1 :]]
            blocks.append("\n".join(map(printable, lines)))
        for start, end in unproven_spans(sentence):
            heading = f"{in_answer(start)}: unproven The sources neither back nor refute this."
            lines = [heading, *_excerpt(answer, sentence, start, end)]
            blocks.append("\n".join(map(printable, lines)))
    blocks += [printable(f"{answer_name}: {issue}") for issue in report.issues]
    counts = ", ".join(f"{getattr(report, status)} {status}" for status in get_args(Status))
    if unproven := sum(len(sentence.unproven) for sentence in report.sentences):
        counts += f"; {unproven} unproven {'claim' if unproven == 1 else 'claims'} to reread"
    if report.judge and report.judge.unjudged:
        counts += f"; {report.judge.unjudged} not judged"
    return "\n\n".join([*blocks, f"{'Passed' if report.passed else 'Failed'}: {counts}."])


def unproven_spans(sentence: Sentence) -> list[tuple[int, int]]:
    """Where each unproven claim stands in the answer: "5" is not the one in "25" or "5.5"."""
    spans = []
    for claim in map(re.escape, sentence.unproven):
        whole = rf"(?<!\w)(?<!\d[.,]){claim}(?!\w|[.,]\d)"
        found = re.search(whole, sentence.text) or re.search(claim, sentence.text)
        start, end = found.span() if found else (0, len(sentence.text))
        spans.append((sentence.start + start, sentence.start + end))
    return spans


def _line_and_column(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def _excerpt(answer: str, sentence: Sentence, start: int, end: int) -> list[str]:
    first, last = max(sentence.start, start - _MARGIN), min(sentence.end, end + _MARGIN)
    before = printable("…" * (first > sentence.start) + answer[first:start])
    claim = printable(answer[start:end])
    after = answer[end:last] + "…" * (last < sentence.end)
    marks = " " * _width(before) + "^" * max(1, _width(claim))
    return [f"  | {before}{claim}{after}", f"  | {marks}"]


def _quote(sentence: Sentence, finding: Finding, sources: Sequence[Source]) -> str:
    assert finding.source is not None and finding.source_start is not None
    for each in sentence.evidence:
        if each.source == finding.source and each.start <= finding.source_start < each.end:
            return " ".join(each.quote.split())
    quoted = sources[finding.source].text[finding.source_start : finding.source_end]
    return " ".join(quoted[: 4 * _MARGIN].split())


def printable(text: str) -> str:
    flat = re.sub(r"\r?\n|\t", " ", text)
    return _CONTROL.sub(lambda match: match.group().encode("unicode_escape").decode(), flat)


def _width(text: str) -> int:
    shown = [each for each in text if not unicodedata.combining(each)]
    return len(shown) + sum(unicodedata.east_asian_width(each) in "WF" for each in shown)
