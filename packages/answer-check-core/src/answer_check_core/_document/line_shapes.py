"""What a single line looks like: a pair, a title, a log entry, or the rest of the line before."""

import re

from .lazy import regex
from .words import FUNCTION_WORDS

SHORTEST_WRAP = 38
STAMP = regex(
    r"[\[(]?(?:\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:\d\d"
    r"|(?:[A-Z][a-z]{2} (?:[ \d]\d )?)?\d\d?:\d\d(?::\d\d|[\])])"
    r"|(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|CRITICAL|PASSED|FAILED)\b)"
)
FIGURE_LINE = regex(
    r"(\w[^\n]{0,70}?)(?<![ .])(?:(?: {2,}+|\t)\s*+(?=[-(]?(?:[$£€] *+)?\d[\d,.]*+ ?%?\)?$)"
    r"|(?: ?\.){4,}+\s*+(?=\S.{0,40}$))"
)
"""A label and its value, parted by a gap as in an invoice, or by dots as in a price list."""

_KEY = regex(
    r"(?:(?:export|const|let|var|static|final|public|private|int|ENV|ARG) )*+"
    r"(?:[*_]{1,2}|[\"'](?=[^\"']*+[\"'] ?[:=]))?([^\s:=*][^:=\n]{0,70}?)[*_\"']{0,2}"
    r"(?: *+:[*_]{0,2}(?:[ \t]++|$)|(?<!\s)=(?=\S)|\s++= ++)"
)
_AMOUNT = regex(r"(?: at | [x×@] )[$£€]?\d")
_CODE = regex(
    r"[{}]$|\);$|[=!]=|[=-]>|::|&&|[a-z_]\((?!s\))[\w\"')]|[a-z]\[[\"']| --?[a-z]+\b(?<!-ish)|\^\^"
    r"|^(?:\$ [a-z./]|[0-9a-f]{7,40} (?<![a-f]{7} )|SELECT |INSERT |UPDATE |CREATE "
    r"|from [\w.]+ import |(?:import|def|class|const|let|var) [\w.]+(?: =|:|$))"
)
_PROSE = regex(r"(?:\b[^\W\d_]++[,.?:]? ++){3}[\w$£€]")
_SYMBOL = regex(r"[_={\[#@`/](?:(?<![_/])|(?<=[a-z].)(?=[a-z]))")
_FULL_STOP = regex(r"\.(?<=[a-z\d)]\.)(?: [A-Z]|\n|$)")
_SAMPLE = 4000
_CLOSED = regex(r"[.!?:;。][\"')\]*_]{0,3}$")
_PRICED = regex(r"[$£€] ?[\d,.]+$|\d[,.]\d{2,3}$|\d%$|  \d+$|\.{4}|   \d.*   \S")
_STATEMENT = regex(r"\d| (?:is|are|was|were) ")


def key_of(line: str, most_words: int) -> re.Match[str] | None:
    """The key that opens a line, as group 1. Its value starts where the match ends."""
    opening = line[:100]
    key = _KEY.match(line) if ":" in opening or "=" in opening else None
    if not key or (words := key.group(1)).count(" ") >= most_words or ". " in words:
        return None
    is_inside = words.count("(") > words.count(")") or words.count("`") % 2
    is_working = key.group().endswith("= ") and _AMOUNT.search(words)
    return None if is_inside or is_working else key


def is_output(text: str) -> bool:
    """Whether a program printed it, or it is one: it has many symbols and few sentences."""
    sample = text[:_SAMPLE]
    lines = sample.count("\n")
    if lines < 2 or len(_FULL_STOP.findall(sample)) * 4 > lines:
        return False
    return len(_SYMBOL.findall(sample)) * 3 > lines


def is_code(line: str) -> bool:
    return _CODE.search(line[:200]) is not None


def is_prose(line: str) -> bool:
    words = line[:200].lower().split()
    is_worded = _PROSE.search(line[:200]) and not FUNCTION_WORDS.isdisjoint(words)
    return bool(is_worded) and not is_code(line)


def is_closed(line: str) -> bool:
    return _CLOSED.search(line[-4:]) is not None


def last_word(line: str) -> str:
    return line[-20:].rpartition(" ")[2]


def is_title(line: str) -> bool:
    """Short, capitalised, and not a sentence or a key with its value."""
    if len(line) > 90 or not line[:1].isupper() or line[-1] in ".!?,;:—" or ": " in line:
        return False
    words = line.split()
    if words[-1] in FUNCTION_WORDS or "\n" in line or "=" in line or _PRICED.search(line):
        return False
    has_lower = any(word[0].islower() and word not in FUNCTION_WORDS for word in words)
    return not has_lower or (len(words) <= 4 and not _STATEMENT.search(line))
