"""Turns the rules' verdicts into the report's sentences, with offsets into the caller's strings."""

from collections.abc import Sequence
from itertools import groupby

from .._checks.instruments import law_notes
from .._decide.verdicts import Fault, Verdict
from .._document.lazy import regex
from .._document.mapped import Span
from .._inputs import Source
from .._passages.passage import Passage
from .models import Evidence, Finding, Sentence, Status

_LONGEST_QUOTE = 240
_MOST_EVIDENCE = 3
_WORD = regex(r"[^\W_]")
_LAYOUT = regex(
    r"(?:</?\w[^<>]{0,200}>|\\[a-z]+|&\w+;|[\W_]|\b\d{1,3}(?:\.\d{1,3})*[A-Z]?[.)]"
    r"|\(?\b[a-z]{1,4}\)|\[[xX]\])*+"
)


def evidence_at(sources: Sequence[Source], source: int, start: int, end: int) -> Evidence:
    return Evidence(source=source, start=start, end=end, quote=sources[source].text[start:end])


def _quoted(
    passage: Passage, sources: Sequence[Source], focus: Span | None
) -> tuple[int, int, int]:
    """A long passage is quoted around the part that matters."""
    start, end = passage.quote_span()
    text = sources[passage.source].text
    if end - start > _LONGEST_QUOTE:
        middle = focus[0] if focus and start <= focus[0] < end else start
        first = max(start, min(middle - _LONGEST_QUOTE // 2, end - _LONGEST_QUOTE))
        last = first + _LONGEST_QUOTE
        start = first if first == start else text.find(" ", first, first + 30) + 1 or first
        end = last if last >= end else max(text.rfind(" ", last - 30, last), last - 30)
    return passage.source, start, end


def by_sentence(verdicts: Sequence[Verdict]) -> list[list[Verdict]]:
    """A table's row has a verdict for each cell."""
    return [list(group) for _, group in groupby(verdicts, lambda v: id(v.case.statement.piece))]


def build_sentences(
    answer: str, every: Sequence[Verdict], sources: Sequence[Source]
) -> list[Sentence]:
    sentences: list[Sentence] = []
    position = 0
    for verdicts in by_sentence(every):
        start, end = _with_markup(answer, verdicts[0].case.statement.piece.text.origin(), position)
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
    start, text = layout.end(), answer[layout.end() : end].rstrip()
    return [Sentence(text=text, start=start, end=start + len(text), status="unchecked")]


def status_of(verdicts: list[Verdict]) -> Status:
    if any(verdict.faults for verdict in verdicts):
        return "unsupported"
    first, *others = verdicts
    # In a table's row, a first cell with no value only names the row.
    is_a_name = others and not first.case.statement.reading.values and not first.doubts
    tested = others if is_a_name else verdicts
    return "supported" if all(each.support is not None for each in tested) else "unchecked"


def _sentence(
    answer: str, span: Span, verdicts: list[Verdict], sources: Sequence[Source]
) -> Sentence:
    status = status_of(verdicts)
    faults = [fault for verdict in verdicts for fault in verdict.faults]
    findings = [_finding(verdict, fault) for verdict in verdicts for fault in verdict.faults]
    cited: dict[Passage, Span | None] = {f.passage: f.source_span for f in faults if f.passage}
    for verdict in verdicts if status == "supported" else ():
        facts = [claim.backing.fact for claim in verdict.case.claims if claim.backing]
        spans = {fact.passage: fact.source_span() for fact in facts}
        cited.update((passage, spans.get(passage)) for passage in verdict.support or ())
    proved = [each.quotation for verdict in verdicts for each in verdict.proved if each.quotation]
    places = [(each.source, each.start, each.end) for each in proved]
    places += [_quoted(p, sources, focus) for p, focus in list(cited.items())[: 2 * _MOST_EVIDENCE]]
    ends = list({(source, start): end for source, start, end in places}.items())[:_MOST_EVIDENCE]
    unproven = [
        answer[slice(*each.case.statement.passage.text.origin(*claim))]
        for each in verdicts
        for claim in sorted({doubt.span for doubt in each.doubts})
    ]
    risk = 0.0 if status == "supported" else round(max(each.risk for each in verdicts), 2)
    fixes = [f.fix for f in faults if f.fix] + [each for f in faults for each in f.suggestions]
    return Sentence(
        text=answer[span[0] : span[1]],
        start=span[0],
        end=span[1],
        status=status,
        reasons=list(dict.fromkeys(finding.rule for finding in findings)),
        ungrounded=[answer[finding.start : finding.end] for finding in findings],
        unproven=unproven if status == "unchecked" else [],
        suggested=list(dict.fromkeys(fixes)),
        details=[f.detail for f in faults] + [n for each in verdicts for n in _notes(each)],
        findings=findings,
        evidence=[evidence_at(sources, *place, end) for place, end in ends],
        risk=1.0 if any(fault.rule != "high_risk" for fault in faults) else risk,
    )


def _notes(verdict: Verdict) -> list[str]:
    """The working of each figure that was worked out, where the answer does not show it."""
    case = verdict.case
    told = {f.span for f in verdict.faults} | {s for each in verdict.proved for s in each.settles}
    notes = [
        f"{trace.fit.working} = {claim.mention.written}"
        for claim in case.claims
        if (trace := case.setting.traces.get(claim.mention)) and trace.fit and trace.is_worked_out
        if not claim.backing and claim.mention.span not in told
        if trace.fit.working not in case.statement.text
    ]
    of_proofs = [each.note for each in verdict.proved if each.note]
    return list(dict.fromkeys(law_notes(case) + of_proofs + notes))


def _finding(verdict: Verdict, fault: Fault) -> Finding:
    start, end = verdict.case.statement.passage.text.origin(*fault.span)
    place: dict[str, int] = {}
    if fault.passage:
        first, last = fault.source_span or fault.passage.quote_span()
        place = {"source": fault.passage.source, "source_start": first, "source_end": last}
    return Finding(rule=fault.rule, start=start, end=end, fix=fault.fix, **place)
