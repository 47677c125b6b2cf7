"""An answer cut into what the templates show: its sentences' pieces, and a note on each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from answer_check_core import Sentence
from answer_check_core.extend import unproven_spans

from .markdown import Glyph, Part, Tag, as_written, formatted


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    styles: tuple[str, ...]
    mark: str
    """"claim", "unproven" or empty."""


@dataclass(frozen=True, slots=True)
class Piece:
    """The part of one sentence that lies in one block, or the text between sentences."""

    runs: list[Run]
    number: int | None
    is_first: bool


@dataclass(frozen=True, slots=True)
class Note:
    number: int
    sentence: Sentence
    place: str
    findings: list[tuple[str, str, str, str | None]]
    """The rule, its message, the claim as written, and any fix."""
    quotes: list[tuple[str, str]]
    """A passage, and where it is."""


def marked(answer: str, sentences: Sequence[Sentence] = ()) -> list[Tag | list[Piece]]:
    numbers: list[int | None] = [None] * (len(answer) + 1)
    marks = [""] * (len(answer) + 1)
    for number, sentence in enumerate(sentences):
        numbers[sentence.start : sentence.end] = [number] * (sentence.end - sentence.start)
        for start, end in unproven_spans(sentence):
            marks[start:end] = ["unproven"] * (end - start)
        for finding in sentence.findings:
            marks[finding.start : finding.end] = ["claim"] * (finding.end - finding.start)
    seen: set[int | None] = {None}

    def pieces(glyphs: list[Glyph]) -> list[Piece]:
        found = []
        for number, group in groupby(glyphs, lambda glyph: numbers[glyph.offset]):
            runs = [
                Run("".join(glyph.text for glyph in run), *look)
                for look, run in groupby(group, lambda glyph: (glyph.styles, marks[glyph.offset]))
            ]
            found.append(Piece(runs, number, is_first=number not in seen))
            seen.add(number)
        return found

    parts = formatted(answer)
    # A sentence that is all markup would have no place to be chosen at.
    if len({numbers[offset] for offset in _offsets(parts)} - {None}) < len(sentences):
        parts = as_written(answer)
    return [part if isinstance(part, Tag) else pieces(part) for part in parts]


def _offsets(parts: list[Part]) -> list[int]:
    return [glyph.offset for part in parts if isinstance(part, list) for glyph in part]


def notes(
    answer: str,
    sentences: Sequence[Sentence],
    in_answer: Callable[[int], str],
    in_source: Callable[[int, int], str],
) -> list[Note]:
    """The two functions name the place of an offset."""
    found = []
    for number, sentence in enumerate(sentences):
        findings = [
            (finding.rule, detail, answer[finding.start : finding.end], finding.fix)
            for finding, detail in zip(sentence.findings, sentence.details, strict=False)
        ]
        quotes = [(item.quote, in_source(item.source, item.start)) for item in sentence.evidence]
        if sentence.judge_passage:
            quotes.append((sentence.judge_passage, "The passage that the judge named"))
        found.append(Note(number, sentence, in_answer(sentence.start), findings, quotes))
    return found
