"""A duty changes its force or its party, or a rule loses its condition."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._align.statements import Statement
from .._document.words import listed_terms, synonym_terms, term_set
from .._passages.passage import Passage
from .._read.clauses import Obligation
from .counterparts import around, likeness_of, local_likeness, quoted, span_of
from .restyling import in_case_of
from .signal import Case, Signal, wording_signal

_MOST_DUTIES = 8
_CLOSE = 2.0
_CONDITION = re.compile(
    r"\b(?:(?P<only>only (?:if|when|where|with|after|for|once)"
    r"|provided(?: that|,)|(?:as|so) long as)"
    r"|(?P<unless>unless|except|other than|excluding|without (?:the )?(?:prior|written|express))"
    r"|(?P<plain>if|subject to|where)"
    r"|(?P<choice>(?:lower|lesser|higher|greater|earlier|later) of|whichever is))\b",
    re.IGNORECASE,
)
_CONDITION_END = re.compile(r"[;.]|, (?!or\b|and\b)|$")


def check_duties(case: Case) -> Iterator[Signal]:
    statement = case.statement
    for duty in statement.passage.obligations[:_MOST_DUTIES]:
        yield from _against_sources(statement, duty)
    for source in statement.nearest[:2]:
        if statement.share_in(source) >= 0.5 and not source.cell:
            yield from _conditions(case, source)


def _subject(passage: Passage, duty: Obligation) -> frozenset[str]:
    return frozenset(passage.word_terms[i] for i in duty.subject)


def _against_sources(statement: Statement, duty: Obligation) -> Iterator[Signal]:
    passage = statement.passage
    action, subject = passage.word_terms[duty.action], _subject(passage, duty)
    alike, near = synonym_terms(passage.words[duty.action]), around(passage, duty.action)
    scored = [
        (
            local_likeness(near, source, other.action)
            + same
            + (bool(subject & _subject(source, other))) / 2,
            same,
            source,
            other,
        )
        for source in statement.nearest
        for other in source.obligations[: 2 * _MOST_DUTIES]
        for theirs in [source.word_terms[other.action]]
        for same in [
            2.0 if theirs == action else 1.0 if theirs in alike or action in source.terms else 0.0
        ]
    ]
    if not scored:
        return
    closeness, same, source, other = max(
        scored, key=lambda each: (each[0], each[3].force == duty.force)
    )
    their_subject = _subject(source, other)
    features = likeness_of(statement, duty.action, source, other.action) | {
        "closeness": closeness,
        "same_action": same,
        "same_subject": bool(subject & their_subject),
        "has_subject": bool(subject),
        "voices_differ": duty.passive != other.passive,
    }
    written = statement.text[slice(*duty.span)]
    defines = source.words[other.action] in ("mean", "include")
    if other.force != duty.force and (same or closeness >= _CLOSE) and not defines:
        agreeing = max((each[0] for each in scored if each[3].force == duty.force), default=0.0)
        features |= {
            "agreeing": agreeing,
            "lead": closeness - agreeing,
            "says_can": written == "can",
        }
        features |= {f"we_say_{duty.force}": 1, f"they_say_{other.force}": 1}
        detail = f'The source says "{source.text.text[slice(*other.span)]}".'
        is_plain = written in ("may", "must", "shall") and other.force in ("may", "must")
        is_plain &= same == 2 and subject == their_subject and features["passage_share"] == 1
        fix = in_case_of(written, other.force)
        yield wording_signal(
            "obligation_shift", "force", duty.span, detail, features, source, fix, is_plain=is_plain
        )
    elif same and subject and their_subject and subject.isdisjoint(their_subject):
        agreeing = max((s for s, _, p, o in scored if subject & _subject(p, o)), default=0.0)
        parties = listed_terms("parties")
        features |= {"agreeing": agreeing, "lead": closeness - agreeing}
        features["parties"] = bool(subject & parties) + bool(their_subject & parties)
        features["known_word"] = subject <= statement.index.postings.keys()
        party = quoted(source, other.subject[0], other.subject[-1])
        span = span_of(passage, duty.subject[0], duty.subject[-1])
        yield wording_signal(
            "wrong_party",
            "bearer",
            span,
            f'The source says this of "{party}".',
            features,
            source,
            party,
        )


def _conditions(case: Case, source: Passage) -> Iterator[Signal]:
    statement, text = case.statement, source.text.text
    if not statement.reading.words:
        return
    beside = frozenset().union(
        statement.passage.all_terms, *(each.terms for each in case.surrounding)
    )
    found = [(m.lastgroup or "", m.start(), m.end()) for m in _CONDITION.finditer(text, 0, 2000)][
        :3
    ]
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
        features = likeness_of(
            statement, len(statement.reading.words) - 1, source, source.reading.word_at(start)
        ) | {
            "condition_here": len(condition & statement.passage.terms) / len(condition),
            "condition_beside": len(condition & beside) / len(condition),
            "condition_in_answer": len(condition & case.setting.terms) / len(condition),
            "condition_asked": len(condition.intersection(statement.asked)) / len(condition),
            "rule_share": len(rest & statement.passage.terms) / (len(rest) or 1),
            "we_oblige": bool(statement.passage.obligations),
            "they_deny": source.may_deny,
            "we_deny": statement.passage.may_deny,
        }
        rule = "qualifier_dropped" if kind == "choice" else "condition_dropped"
        detail = f'The source adds "{text[start:end][:160].strip()}".'
        span = span_of(statement.passage, 0, len(statement.reading.words) - 1)
        yield wording_signal(rule, f"condition_{kind}", span, detail, features, source)
