"""One self-contained page: the answer, marked by verdict, beside its sources."""

from __future__ import annotations

import base64
import hashlib
import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import pairwise

from answer_check_core import Finding, Report, Sentence

from .._io.files.documents import REVIEW_PAGE_MARK, Document
from .._io.terminal import count
from .excerpts import excerpts

_SYMBOLS = {"unsupported": "✗", "unchecked": "?", "supported": "✓"}
_WITHOUT_NOTES = {
    "supported": "Its claims are backed by the sources.",
    "unchecked": "No rule could test this sentence. It is not verified.",
    "unsupported": "The sources do not back this sentence.",
}
# Direction overrides could make a figure read backward, so they are shown and not obeyed.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")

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
    style, script = (
        files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js")
    )
    policy = f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'"
    verdict = "Passed" if report.passed else "Needs changes"
    counts = "".join(
        f'<li class="{status}">{_badge(status)} {getattr(report, status):,} {status}</li>'
        for status in _SYMBOLS
    )
    issues = "".join(f"<li>{_text(issue)}</li>" for issue in report.issues)
    notes = "".join(
        _note(number, sentence, answer, sources) for number, sentence in enumerate(report.sentences)
    )
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{REVIEW_PAGE_MARK}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{verdict}: {_text(answer.name)}</title>
<style>{style}</style>
</head>
<body>
<header>
<h1>{verdict}: <span>{_text(answer.name)}</span></h1>
<ul class="counts">{counts}</ul>
</header>
<main>
<section id="answer" aria-labelledby="answer-heading" tabindex="-1">
<h2 id="answer-heading">Answer <small>Choose a sentence, or use the arrow keys.</small></h2>
{f'<p class="question">Question: {_text(question)}</p>' if question else ""}
{f'<ul class="issues unsupported">{issues}</ul>' if issues else ""}
<div class="text" dir="auto">{"".join(_marked_answer(report, answer.text))}</div>
{_corrected(report)}
<p class="checked">{_text(report.checked)}</p>
</section>
<section id="notes" aria-label="The chosen sentence" aria-live="polite" tabindex="0">
{notes}
</section>
<section id="sources" aria-labelledby="sources-heading" tabindex="0">
<h2 id="sources-heading">Sources</h2>
{"".join(_marked_sources(report, sources, full_sources))}
</section>
</main>
<script>{script}</script>
</body>
</html>
"""


def _digest(code: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()


def _text(text: str) -> str:
    return html.escape(_UNPRINTABLE.sub("\ufffd", text).replace("\f", "\n"))


def _badge(status: str) -> str:
    return f'<span class="badge" aria-hidden="true">{_SYMBOLS[status]}</span>'


def _corrected(report: Report) -> str:
    if report.corrected_answer is None:
        return ""
    text = f'<div class="text" dir="auto">{_text(report.corrected_answer)}</div>'
    return f"<details><summary>The answer with the sure fixes applied</summary>{text}</details>"


def _marked_answer(report: Report, answer: str) -> Iterator[str]:
    position = 0
    for number, sentence in enumerate(report.sentences):
        claims = [(finding.start, finding.end, "claim") for finding in sentence.findings]
        yield _text(answer[position : sentence.start])
        yield (
            f'<a class="sentence {sentence.status}" href="#note-{number}" data-number="{number}">'
            f'{_badge(sentence.status)}<span class="spoken">{sentence.status}: </span>'
            f"{_marked(answer, claims, sentence.start, sentence.end)}</a>"
        )
        position = sentence.end
    yield _text(answer[position:])


def _marked_sources(report: Report, sources: Sequence[Document], full: bool) -> Iterator[str]:
    spans: defaultdict[int, list[_Span]] = defaultdict(list)
    for number, sentence in enumerate(report.sentences):
        for evidence in sentence.evidence:
            spans[evidence.source].append((evidence.start, evidence.end, f"evidence-{number}"))
        for finding in sentence.findings:
            if place := _source_span(finding):
                spans[place[0]].append((place[1], place[2], f"conflict-{number}"))
    shown = range(len(sources)) if full else sorted(spans)
    for index in shown:
        source, marks = sources[index], spans[index]
        cited = (mark[:2] for mark in marks)
        parts = [(0, len(source.text))] if full else excerpts(source.text, cited)
        text = "\n…\n".join(_marked(source.text, marks, *part) for part in parts)
        yield (
            f"<article><h3>[{index + 1}] {_text(source.name)}</h3>"
            f'<div class="text" dir="auto">{text}</div></article>'
        )
    if not full:
        yield (
            '<p class="checked">Only the passages around evidence are shown, from'
            f" {len(shown):,} of {count(len(sources), 'source')}.</p>"
        )


def _source_span(finding: Finding) -> tuple[int, int, int] | None:
    if finding.source is None or finding.source_start is None or finding.source_end is None:
        return None
    return finding.source, finding.source_start, finding.source_end


def _marked(text: str, spans: Sequence[_Span], start: int, end: int) -> str:
    """Spans may overlap, so the text is cut at every edge and each piece lists its labels."""
    changes: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for span_start, span_end, label in spans:
        changes[min(max(span_start, start), end)][label] += 1
        changes[min(max(span_end, start), end)][label] -= 1
    pieces = []
    labels: Counter[str] = Counter()
    for left, right in pairwise(sorted({start, end, *changes})):
        labels += changes[left]
        piece = _text(text[left:right])
        pieces.append(f'<mark data-of="{" ".join(labels)}">{piece}</mark>' if labels else piece)
    return "".join(pieces)


def _note(number: int, sentence: Sentence, answer: Document, sources: Sequence[Document]) -> str:
    parts = [
        f"<h2>{_badge(sentence.status)} {sentence.status.capitalize()}"
        f" <small>{_text(answer.locate(sentence.start))}</small></h2>"
    ]
    for finding, detail in zip(sentence.findings, sentence.details, strict=False):
        parts.append(f"<p>{_text(detail)} <code>{_text(finding.rule)}</code></p>")
        if finding.fix is not None:
            wrong = _text(answer.text[finding.start : finding.end])
            change = f"Change <del>{wrong}</del> to <ins>{_text(finding.fix)}</ins>"
            parts.append(f'<p class="fix">{change if finding.fix else f"Remove {wrong}"}</p>')
    if sentence.suggested and all(finding.fix is None for finding in sentence.findings):
        options = " or ".join(f"<ins>{_text(option)}</ins>" for option in sentence.suggested)
        parts.append(f'<p class="fix">Perhaps {options}</p>')
    parts += [f"<p>{_text(note)}</p>" for note in sentence.details[len(sentence.findings) :]]
    if not sentence.details:
        parts.append(f"<p>{_WITHOUT_NOTES[sentence.status]}</p>")
    if sentence.status == "unchecked":
        parts.append(f"<p>Risk that it is wrong: {sentence.risk:.2f}, on a scale of 0 to 1.</p>")
    quotes = [(item.quote, sources[item.source].locate(item.start)) for item in sentence.evidence]
    if sentence.judge_passage:
        quotes.append((sentence.judge_passage, "The passage that the judge named"))
    parts += [
        f'<figure><blockquote dir="auto">{_text(quote)}</blockquote>'
        f"<figcaption>{_text(place)}</figcaption></figure>"
        for quote, place in quotes
    ]
    return f'<article id="note-{number}" class="{sentence.status}">{"".join(parts)}</article>\n'
