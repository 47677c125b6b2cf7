"""A duty changes its force, or a rule loses its condition."""

import re
from collections.abc import Iterator

from .._align.statements import Statement
from .._document.lazy import regex
from .._document.words import synonym_terms, term_set
from .._passages.passage import Passage
from .._read.clauses import Obligation
from .counterparts import around, likeness_of, local_likeness, span_of
from .restyling import in_case_of
from .signal import Case, Kind, Signal

_FORCE = Kind("force", "obligation_shift", "wording")
_MOST_DUTIES = 8
_CLOSE = 2.0
_CONDITION = regex(
    r"\b(?:(?P<only>only (?:if|when|where|with|after|for|once)"
    r"|provided(?: that|,)|(?:as|so) long as)"
    r"|(?P<unless>unless|except|other than|excluding|without (?:the )?(?:prior|written|express))"
    r"|(?P<plain>if|subject to|where)"
    r"|(?P<choice>(?:lower|lesser|higher|greater|earlier|later) of|whichever is))\b",
    re.IGNORECASE,
)
_CONDITION_END = regex(r"[;.]|, (?!or\b|and\b)|$")


def check_duties(case: Case) -> Iterator[Signal]:
    statement = case.statement
    for duty in statement.passage.obligations[:_MOST_DUTIES]:
        yield from _against_sources(statement, duty)
    for source in statement.nearest[:2]:
        if statement.share_in(source) >= 0.5 and not source.cell:
            yield from _conditions(case, source)


def _against_sources(statement: Statement, duty: Obligation) -> Iterator[Signal]:
    passage = statement.passage
    action = passage.word_terms[duty.action]
    alike, near = synonym_terms(passage.words[duty.action]), around(passage, duty.action)
    scored = []
    for source in statement.nearest:
        for other in source.obligations[: 2 * _MOST_DUTIES]:
            theirs = source.word_terms[other.action]
            same = 2 if theirs == action else int(theirs in alike or action in source.terms)
            closeness = local_likeness(near, source, other.action) + same
            scored.append((closeness + bool(duty.subject & other.subject) / 2, same, source, other))
    if not scored:
        return
    closeness, same, source, other = max(scored, key=lambda s: (s[0], s[3].force == duty.force))
    defines = source.words[other.action] in ("mean", "include")
    if other.force == duty.force or not (same or closeness >= _CLOSE) or defines:
        return
    agreeing = max((each[0] for each in scored if each[3].force == duty.force), default=0.0)
    written = statement.text[slice(*duty.span)]
    is_plain = written in ("may", "must", "shall") and other.force in ("may", "must")
    is_plain &= same == 2 and duty.subject == other.subject and statement.share_in(source) == 1
    features = likeness_of(statement, duty.action, source, other.action) | {
        "closeness": closeness,
        "agreeing": agreeing,
        "lead": closeness - agreeing,
        "same_action": same,
        "same_subject": bool(duty.subject & other.subject),
        "is_plain": is_plain,
        "says_can": written == "can",
        f"we_say_{duty.force}": 1,
        f"they_say_{other.force}": 1,
    }
    detail = f'The source says "{source.text.text[slice(*other.span)]}".'
    yield _FORCE.at(duty.span, detail, features, source, in_case_of(written, other.force))


def _conditions(case: Case, source: Passage) -> Iterator[Signal]:
    statement, text = case.statement, source.text.text
    found = [(m.lastgroup or "", *m.span()) for m in _CONDITION.finditer(text, 0, 2000)][:3]
    found += [
        ("threshold", each.bound_span[0], each.end)
        for each in source.reading.figures[:2]
        if each.bound_span and each.bound_span[0] < each.end and not statement.reading.values
    ]
    for kind, start, end in found:
        if kind != "threshold":
            end = next(_CONDITION_END.finditer(text, end)).start()
        condition, rest = term_set(text[start:end]), term_set(text[:start] + " " + text[end:])
        condition -= rest
        if not condition or len(condition & statement.passage.terms) * 2 > len(condition):
            continue
        last = len(statement.reading.words) - 1
        features = likeness_of(statement, last, source, source.reading.word_at(start)) | {
            "condition_here": len(condition & statement.passage.terms) / len(condition),
            "condition_in_answer": len(condition & case.setting.terms) / len(condition),
            "condition_asked": len(condition.intersection(statement.asked)) / len(condition),
            "rule_share": len(rest & statement.passage.terms) / (len(rest) or 1),
            "we_oblige": bool(statement.passage.obligations),
            "they_deny": source.may_deny,
            "we_deny": statement.passage.may_deny,
        }
        rule = "qualifier_dropped" if kind == "choice" else "condition_dropped"
        detail = f'The source adds "{text[start:end][:160].strip()}".'
        dropped = Kind(f"condition_{kind}", rule, "wording")
        yield dropped.at(span_of(statement.passage, 0, last), detail, features, source)
