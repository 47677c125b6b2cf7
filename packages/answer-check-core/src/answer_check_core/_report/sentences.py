"""Turns the rules' verdicts into the report's sentences, with offsets into the caller's strings."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .._document.mapped import Span
from .._evidence.matches import Outcome
from .._inputs import Source
from .._passages.outline import Piece
from .._passages.passage import Passage
from .._rules.examination import Verdict
from .._rules.risk import risk_of
from .._rules.rule import Flag
from .models import Evidence, Finding, Sentence, Status

_LONGEST_QUOTE = 240
_MOST_EVIDENCE = 3
_UNREAD_RISK = 0.5
_WORD = re.compile(r"[^\W_]")
_LAYOUT = re.compile(
    r"(?:</?\w[^<>]{0,200}>|\\[a-z]+|&\w+;|[\W_]|\b\d{1,3}(?:\.\d{1,3})*[A-Z]?[.)]"
    r"|\(?\b[a-z]{1,4}\)|\[[xX]\])*+"
)


def evidence_from(
    passage: Passage, sources: Sequence[Source], focus: Span | None = None
) -> Evidence:
    """A long passage is quoted around the part that matters."""
    start, end = passage.quote_span()
    text = sources[passage.source].text
    if end - start > _LONGEST_QUOTE:
        middle = focus[0] if focus and start <= focus[0] < end else start
        first = max(start, min(middle - _LONGEST_QUOTE // 2, end - _LONGEST_QUOTE))
        last = first + _LONGEST_QUOTE
        start = first if first == start else text.find(" ", first, first + 30) + 1 or first
        end = last if last >= end else max(text.rfind(" ", last - 30, last), last - 30)
    return Evidence(source=passage.source, start=start, end=end, quote=text[start:end])


def build_sentences(
    answer: str, examined: list[tuple[Piece, list[Verdict]]], sources: Sequence[Source]
) -> list[Sentence]:
    sentences: list[Sentence] = []
    position = 0
    for piece, verdicts in examined:
        start, end = _with_markup(answer, piece.text.origin(), position)
        if start < end:
            sentences += _left_over(answer, position, start)
            sentences.append(_sentence(answer, (start, end), verdicts, sources))
            position = end
    return sentences + _left_over(answer, position, len(answer))


def _with_markup(answer: str, span: Span, floor: int) -> Span:
    start, end = max(span[0], floor), span[1]
    while start > floor and answer[start - 1] in "*_[" and span[0] - start < 3:
        start -= 1
    while end < len(answer) and answer[end] in "*_" and end - span[1] < 3:
        end += 1
    return start, end


def _left_over(answer: str, start: int, end: int) -> list[Sentence]:
    """Words that belong to no sentence, such as a fence's language, still get a verdict."""
    layout = _LAYOUT.match(answer, start, end)
    if not layout or not _WORD.search(answer, layout.end(), end):
        return []
    text = answer[layout.end() : end].rstrip()
    return [
        Sentence(text=text, start=layout.end(), end=layout.end() + len(text), status="unchecked")
    ]


def _status(verdicts: list[Verdict]) -> Status:
    if any(verdict.flags for verdict in verdicts):
        return "unsupported"
    # In a table's row, a cell with no value only names the row.
    tested = [
        v
        for v in verdicts
        if len(verdicts) == 1 or v.case.matches or v.support is not None or v is not verdicts[0]
    ]
    return "supported" if tested and all(v.support is not None for v in tested) else "unchecked"


def _sentence(
    answer: str, span: Span, verdicts: list[Verdict], sources: Sequence[Source]
) -> Sentence:
    status = _status(verdicts)
    flags = [(verdict, flag) for verdict in verdicts for flag in verdict.flags]
    findings = [_finding(verdict, flag) for verdict, flag in flags]
    details = [flag.detail for _, flag in flags]
    cited: dict[Passage, Span | None] = {}
    for _, flag in flags:
        if flag.passage:
            cited.setdefault(flag.passage, flag.source_span)
    for verdict in verdicts:
        case = verdict.case
        details += case.notes
        details += [
            f"{m.working} = {m.written}"
            for m in case.with_outcome(Outcome.DERIVED)
            if m.working not in case.statement.text
        ]
        if status == "supported":
            spans = {
                m.backings[0].passage: m.backings[0].source_span()
                for m in case.matches
                if m.backings
            }
            cited.update((passage, spans.get(passage)) for passage in verdict.support or ())
    if status != "supported" and any(verdict.is_partial for verdict in verdicts):
        details.append("Not every figure here was tested.")
    quotes = {
        (e.source, e.start): e
        for p, focus in list(cited.items())[: 2 * _MOST_EVIDENCE]
        if (e := evidence_from(p, sources, focus))
    }
    risk = 1.0 if any(flag.rule != "high_risk" for _, flag in flags) else max(map(_risk, verdicts))
    return Sentence(
        text=answer[span[0] : span[1]],
        start=span[0],
        end=span[1],
        status=status,
        reasons=list(dict.fromkeys(finding.rule for finding in findings)),
        ungrounded=[answer[finding.start : finding.end] for finding in findings],
        suggested=list(
            dict.fromkeys(
                [f.fix for _, f in flags if f.fix]
                + [each for _, f in flags for each in f.alternatives]
            )
        ),
        details=details,
        findings=findings,
        evidence=list(quotes.values())[:_MOST_EVIDENCE],
        risk=risk,
    )


def _risk(verdict: Verdict) -> float:
    if not verdict.case.statement.is_readable or (verdict.is_partial and not verdict.support):
        return _UNREAD_RISK
    return 0.0 if verdict.support is not None else risk_of(verdict.case)


def _finding(verdict: Verdict, flag: Flag) -> Finding:
    start, end = verdict.case.statement.passage.text.origin(*flag.span)
    if flag.passage is None:
        return Finding(rule=flag.rule, start=start, end=end, fix=flag.fix)
    source_start, source_end = flag.source_span or flag.passage.quote_span()
    return Finding(
        rule=flag.rule,
        start=start,
        end=end,
        source=flag.passage.source,
        source_start=source_start,
        source_end=source_end,
        fix=flag.fix,
    )
