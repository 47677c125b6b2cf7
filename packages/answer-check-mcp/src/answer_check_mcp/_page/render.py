"""The review page: one answer, marked by verdict, beside its sources."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from answer_check_core import Report

from .._config.shell_checker import is_undecided
from .._io.files.documents import Document
from .excerpts import excerpts
from .html import fill
from .marks import marked, notes

_Span = tuple[int, int, str]
"""A start, an end, and the label that the page's script looks for."""


def render(
    report: Report,
    answer: Document,
    sources: Sequence[Document],
    question: str | None = None,
    *,
    full_sources: bool = False,
) -> str:
    spans = _cited_spans(report)
    shown = []
    for index in range(len(sources)) if full_sources else sorted(spans):
        text, cited = sources[index].text, spans[index]
        parts = [(0, len(text))] if full_sources else excerpts(text, (span[:2] for span in cited))
        passages = [list(_labelled(text, cited, *part)) for part in parts]
        shown.append((index + 1, sources[index].name, passages))
    return fill(
        "review.html",
        name=answer.name,
        report=report,
        is_undecided=is_undecided(report),
        question=question,
        answer=marked(answer.text, report.sentences),
        corrected=report.corrected_answer and marked(report.corrected_answer),
        notes=notes(
            answer.text,
            report.sentences,
            answer.locate,
            lambda at, start: sources[at].locate(start),
        ),
        sources=shown,
        source_count=len(sources),
        full_sources=full_sources,
    )


def _cited_spans(report: Report) -> defaultdict[int, list[_Span]]:
    spans: defaultdict[int, list[_Span]] = defaultdict(list)
    for number, sentence in enumerate(report.sentences):
        for evidence in sentence.evidence:
            spans[evidence.source].append((evidence.start, evidence.end, f"evidence-{number}"))
        for finding in sentence.findings:
            source, start, end = finding.source, finding.source_start, finding.source_end
            if source is not None and start is not None and end is not None:
                spans[source].append((start, end, f"conflict-{number}"))
    return spans


def _labelled(text: str, spans: Sequence[_Span], start: int, end: int) -> Iterator[tuple[str, str]]:
    """Spans may overlap, so the text is cut at every edge and each piece lists its labels."""
    changes: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for span_start, span_end, label in spans:
        changes[min(max(span_start, start), end)][label] += 1
        changes[min(max(span_end, start), end)][label] -= 1
    labels: Counter[str] = Counter()
    for left, right in pairwise(sorted({start, end, *changes})):
        labels += changes[left]
        yield text[left:right], " ".join(labels)
