"""Takes off what stands beside a text and is no part of it: line numbers, diff signs, pages."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from .lazy import regex
from .line_shapes import is_code, is_prose
from .mapped import Mapped
from .tables.model import Lines

Change = Literal["", "added", "removed"]

_PAGE_MARK = regex(
    r"^[ \t\f]*+(?:(?:\[|<!--|[-=#]{2,}+) ?(?:start of )?page[ :_]{0,2}|<page (?:number|n)=\"?)"
    r"(\d{1,4})(?: ?(?:of|/) ?\d{1,4})?(?:\]|\"?>| ?-->| ?[-=]*+$)[ \t]*+",
    re.IGNORECASE | re.MULTILINE,
)
_PAGE_HINT = regex(r"age(?:[ :_]{0,2}\d| n)")
_HUNK = regex(r"@@ -(\d{1,7})(?:,(\d{1,7}))? \+(\d{1,7})(?:,(\d{1,7}))? @@ ?|@@.{0,80}@@|@@$")
_CHANGES: dict[str, Change] = {"+": "added", "-": "removed"}
_FOUND = regex(r"^([\w./\\-]{1,200}\.[A-Za-z]\w{0,5})([:-])(\d{1,6})\2(?:\d{1,3}:)?", re.M)
_FOUND_HINT = regex(r":(?<=[a-z]:)\d+:")
_FRAME = regex(r' *File "([^"]{1,300})", line (\d{1,6})')
_NUMBERED = regex(r"\n *+(\d{1,6})(\t|→| ?\| |[:-](?!\d| \S)|  ?|(?=\n))")
_NUMBERED_HINT = regex(r"\n *+\d{1,6}+(?:[\t→:-]| ++[^\s\d])")


class Margin(NamedTuple):
    line: int = 0
    change: Change = ""
    path: str = ""
    stands_alone: bool = False
    """Whether the line cannot be the rest of the one before."""


NO_MARGIN, _ALONE = Margin(), Margin(stands_alone=True)
_Marked = Iterator[tuple[int, int, Margin]]
"""A line's number, how many of its characters are margin, and what they say."""


@dataclass(slots=True)
class Margins:
    """Positions are in the caller's string, so that they outlive later rewriting."""

    lines: list[tuple[int, int, Margin]] = field(default_factory=list)
    pages: list[tuple[int, int]] = field(default_factory=list)

    def at(self, position: int) -> Margin:
        index = bisect_right(self.lines, (position + 1,)) - 1
        is_inside = index >= 0 and position < self.lines[index][1]
        return self.lines[index][2] if is_inside else NO_MARGIN

    def page_at(self, position: int) -> int:
        index = bisect_right(self.pages, (position + 1,)) - 1
        return self.pages[index][1] if index >= 0 else 0


def take_margins(text: Mapped) -> tuple[Mapped, Margins]:
    margins = Margins()
    text = _take_pages(text, margins)
    whole = text.text
    if "\n" not in whole and ":" not in whole:
        return text, margins
    readers = [
        reader
        for reader, applies in (
            (_diff, "@@" in whole or "\n+++ " in whole or "```diff" in whole),
            (_search_results, _FOUND_HINT.search(whole)),
            (_frames, '", line ' in whole),
            (_numbered, _NUMBERED_HINT.search(whole)),
        )
        if applies
    ]
    if not readers:
        return text, margins
    lines = Lines(whole)
    marked = {each[0]: each for reader in reversed(readers) for each in reader(lines)}
    edits = []
    for number, width, margin in sorted(marked.values()):
        start = lines.starts[number]
        margins.lines.append((*text.origin(start, lines.end(number)), margin))
        edits.append((start, start + width, ""))
    return text.edited(edits), margins


def _take_pages(text: Mapped, margins: Margins) -> Mapped:
    whole = text.text
    is_marked = _PAGE_HINT.search(whole) or "PAGE" in whole
    marks = list(_PAGE_MARK.finditer(whole)) if is_marked else []
    if marks:
        margins.pages = [(text.origin(*mark.span())[0], int(mark[1])) for mark in marks]
        return text.edited((*mark.span(), "\f" * bool(mark.start())) for mark in marks)
    if "\f" in whole.rstrip():
        starts = [0, *(feed.start() for feed in re.finditer("\f", whole))]
        margins.pages = [(text.origin(at, at + 1)[0], page) for page, at in enumerate(starts, 1)]
    return text


def _diff(lines: Lines) -> _Marked:
    """A removed line has its number in the old file, and any other its number in the new."""
    path, old, new, is_open = "", 0, 0, False
    for number, line in enumerate(lines.texts):
        is_old_name = line.startswith("--- ") and lines.get(number + 1).startswith("+++ ")
        if is_old_name or (line.startswith("+++ ") and lines.texts[number - 1].startswith("--- ")):
            name = line[4:].partition("\t")[0].removeprefix("a/").removeprefix("b/")
            path, is_open = path if name == "/dev/null" else name, True
            yield number, len(line) if is_old_name else len(line.partition(path or line)[0]), _ALONE
        elif hunk := _HUNK.match(line):
            old, new, is_open = int(hunk[1] or 0), int(hunk[3] or 0), True
            yield number, hunk.end(), _ALONE
        elif is_open and line[:1] in ("+", "-", " ", ""):
            change = _CHANGES.get(line[:1], "")
            margin = Margin(old if change == "removed" else new, change, path, True)
            yield number, len(line[:1]), margin
            old += bool(old) and change != "added"
            new += bool(new) and change != "removed"
        elif not line.startswith("\\"):
            is_open = line.startswith("```diff")


def _search_results(lines: Lines) -> _Marked:
    """What grep and compilers print."""
    for number, line in enumerate(lines.texts):
        if found := _FOUND.match(line):
            yield number, found.end(), Margin(int(found[3]), "", found[1], True)


def _frames(lines: Lines) -> _Marked:
    for number, line in enumerate(lines.texts):
        if frame := _FRAME.match(line):
            margin = Margin(int(frame[2]), "", frame[1], True)
            yield number, 0, margin
            if lines.get(number + 1).startswith("    "):
                yield number + 1, 0, margin


def _numbered(lines: Lines) -> _Marked:
    """Runs of lines that each open with a higher number than the last."""
    runs: list[list[tuple[int, re.Match[str]]]] = []
    for number, line in enumerate(lines.texts):
        if line[:8].lstrip()[:1].isdigit() and (mark := _NUMBERED.match(f"\n{line}\n")):
            last, before = runs[-1][-1] if runs else (-2, mark)
            if last + 1 < number or int(mark[1]) <= int(before[1]):
                runs.append([])
            runs[-1].append((number, mark))
    for run in runs:
        if len(run) > 1 and _is_listing(lines, run):
            for number, mark in run:
                stands_alone = mark[2] in (":", "-")
                yield number, mark.end() - 1, Margin(int(mark[1]), stands_alone=stands_alone)


def _is_listing(lines: Lines, run: list[tuple[int, re.Match[str]]]) -> bool:
    """Numbered steps, rows and clauses look much the same, and keep their numbers."""
    marks = [mark for _, mark in run]
    bodies = [mark.string[mark.end() : -1] for mark in marks]
    gaps = {mark[2] for mark in marks} - {""}
    above = lines.texts[run[0][0] - 1] if run[0][0] else ""
    filled = [body.strip() for body in bodies if body.strip()]
    code = sum(is_code(body) or body.endswith((";", ":")) or " = " in body for body in filled)
    is_program = code * 4 >= len(filled) > 1
    if gaps <= {":", "-"}:
        return bool(gaps) and (is_program or (":" in gaps and all(bodies)))
    if any(int(after[1]) - int(mark[1]) != 1 for mark, after in pairwise(marks)):
        return False
    if gaps == {"\t"}:
        is_text = not all(bodies) or any(map(is_prose, bodies))
        return marks[0].end(1) == 7 or is_program or (is_text and "\t" not in above + bodies[0])
    if gaps in ({"→"}, {"| "}, {" | "}):
        return gaps == {"→"} or "|" not in above + bodies[0]
    # A transcript's sentences run on from one numbered line to the next.
    cut = [after for body, after in pairwise(bodies) if is_prose(body) and body[-1].isalpha()]
    opens = any(body.lstrip()[:1].isupper() for body in bodies)
    is_transcript = opens and sum(each.lstrip()[:1].islower() for each in cut) * 5 >= len(run)
    return gaps <= {" ", "  "} and (is_program or is_transcript) and int(marks[0][1]) < 1000
