"""Which clauses go to the judge, how each is put, and how its verdict is read."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from answer_check_core import Evidence, Sentence
from answer_check_core.extend import RULES

from .._client import Client, Reply
from .._passages import Excerpt
from .._prompts import LABELS, fence
from .._replies import as_code, read_object, unreadable

_EARLIER_CHARS = 1200
_PART_MARK = re.compile(r"[()\[\]]|[;:](?=\s)")
_PASSAGE_NUMBER = re.compile(r"\[?p?(\d{1,9})(?:\.0)?\]?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Clause:
    sentence: int
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Verdict:
    label: str
    passage: Evidence | None
    reason: str


def finding_kinds(sentence: Sentence) -> set[str]:
    return {RULES[f.rule].kind if f.rule in RULES else "conflict" for f in sentence.findings}


def is_settled(sentence: Sentence) -> bool:
    """The rules found something that no judge may overrule."""
    return not finding_kinds(sentence) <= {"absent", "risk"}


def clauses_to_judge(sentences: Sequence[Sentence], scope: str) -> list[Clause]:
    """Unproven claims first, then the riskiest. Sentences whose verdict cannot change go last."""
    wanted = [index for index, sentence in enumerate(sentences) if _in_scope(sentence, scope)]
    wanted.sort(key=lambda index: _place_in_line(sentences[index]))
    clauses = []
    for index in wanted:
        text, offset = sentences[index].text, sentences[index].start
        clauses += [
            Clause(index, offset + start, offset + end, text[start:end])
            for start, end in _clause_spans(text)
            if any(character.isalnum() for character in text[start:end])
        ]
    return clauses


def _clause_spans(text: str) -> list[tuple[int, int]]:
    """Cut one sentence at ";" and ":", but not inside times, addresses or brackets."""
    cuts, depth = [0], 0
    for mark in _PART_MARK.finditer(text):
        depth = max(0, depth + (mark[0] in "([") - (mark[0] in ")]"))
        if not depth and mark[0] in ";:":
            cuts.append(mark.end())
    parts = [(start, text[start:end]) for start, end in pairwise([*cuts, len(text)])]
    return [
        (start + len(part) - len(part.lstrip()), start + len(part.rstrip(" \t\r\n;:")))
        for start, part in parts
    ]


def _place_in_line(sentence: Sentence) -> tuple[bool, bool, float]:
    return is_settled(sentence), not (sentence.unproven or sentence.findings), -sentence.risk


def _in_scope(sentence: Sentence, scope: str) -> bool:
    kinds = finding_kinds(sentence)
    if scope == "unchecked":
        # Strict mode fails what is risky or unproven without refuting it, so that is still open.
        return sentence.status == "unchecked" or (bool(kinds) and not is_settled(sentence))
    return "invented" not in kinds


def fenced_clause(clause: Clause, answer: str) -> str:
    start = max(clause.start - _EARLIER_CHARS, 0)
    earlier = ("…" if start else "") + answer[start : clause.start].strip()
    return fence("earlier", earlier) + fence("statement", clause.text)


def read_verdict(client: Client, reply: Reply, excerpt: Excerpt) -> Verdict:
    found = read_object(reply, "label")
    label = as_code(found["label"])
    if label not in LABELS:
        raise unreadable("has an unknown label")
    named = found.get("passage")
    number = _PASSAGE_NUMBER.fullmatch(str(named[0] if named and type(named) is list else named))
    passage = excerpt.shown.get(int(number[1])) if number else None
    if label == "supported" and passage is None:
        raise unreadable("says supported but names no real passage")
    reason = found.get("reason")
    return Verdict(
        label,
        passage if label in ("supported", "contradicted") else None,
        client.fit_to_show(reason) if isinstance(reason, str) else "",
    )
