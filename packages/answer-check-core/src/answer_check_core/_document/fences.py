"""Finds code fences, and tells those that hold words or data from those that hold code."""

from typing import Literal

from .lazy import regex
from .line_shapes import is_code, is_prose, key_of
from .tables import Lines

Content = Literal["words", "data", "code"]

_MARK = regex(r"\s*+(`{3,}+|~{3,}+) ?([^\s`~]*+)(?: \S*=[^`]*+)?\s*+$")
_UNTELLING = frozenset({"", "text", "txt", "plain", "plaintext"})
_CONTENTS: dict[str, Content] = {
    **dict.fromkeys(("markdown", "md", "email"), "words"),
    **dict.fromkeys(("json", "jsonc", "jsonl", "json5", "yaml", "yml", "csv", "tsv"), "data"),
}


def find_fences(lines: Lines) -> dict[int, Content | None]:
    """What the fence holds that each line is in, and None for a line that opens or closes one."""
    if "```" not in lines.text and "~~~" not in lines.text:
        return {}
    found: dict[int, Content | None] = {}
    opening, first = None, 0
    for number, line in enumerate([*lines.texts, "`" * 99, "~" * 99]):
        if not (mark := _MARK.match(line)):
            continue
        found[number] = None
        if not opening:
            opening, first = mark, number + 1
        elif mark[1].startswith(opening[1]):
            fence = _content(opening[2].lower(), lines.texts[first:number])
            found |= {inner: fence for inner in range(first, number) if inner not in found}
            opening = None
    return found


def _content(language: str, lines: list[str]) -> Content:
    if language not in _UNTELLING:
        return _CONTENTS.get(language, "code")
    filled = [line.strip() for line in lines if line.strip()]
    if not filled or filled[0].startswith(('{"', "[{")) or filled[0] in ("{", "["):
        return "data"
    if sum(map(is_code, filled)) * 3 > len(filled):
        return "code"
    worded = (is_prose(line) or (line[0].isupper() and line[-1] in ".!") for line in filled)
    if any(worded) or filled[0].count("|") > 1:
        return "words"
    is_keyed = all(": " in f"{line} " and key_of(line.lstrip("- "), 4) for line in filled)
    return "data" if is_keyed else "words" if language and filled[0][0].isupper() else "code"
