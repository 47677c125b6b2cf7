"""Cuts a block of prose into sentences."""

import re

from .._data import settings, word_set
from .lazy import regex
from .mapped import Span
from .words import FUNCTION_WORDS

_ABBREVIATIONS = word_set("abbreviations")
_BEFORE_NUMBERS = word_set("abbreviations_before_numbers")
_MAY_END = word_set("abbreviations_that_may_end")

_GERMAN_MONTHS = tuple(names.split()[0].title() for names in settings("units")["abroad"]["months"])
_ALSO_WORDS = frozenset({"ms", "st", "ft", "ca", "al", "mt", "gen", "rep", "sr", "jr", "fr"})

_MARKERS = r"(?: ?\[\^?\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\]){0,9}+"
_SOURCE_NOTE = r"(?: \((?i:passages?|sources?|documents?):? [^()]{1,30}\)\.?(?= [A-Z]|$))?"
_ENDING = regex(
    rf"[.!?。](?<![.!?]{{2}})[.!?]*+[\"')\]]{{0,3}}+{_MARKERS}{_SOURCE_NOTE}"
    r"(?: ++|(?<=。)|(?<=[a-z]{3}\.)(?=[A-Z][a-z]{1,12} ))"
)
_NEXT_WORD = regex(r"[\"'(]?([^\W\d_]{1,20}+)(?!\.)")
_ZONE_AHEAD = regex(r"\(|(?:[A-Z]{1,3}T|UTC|Eastern|Pacific)\b")
_CODE = regex(r"`[^`]{1,300}`")
# Every later step is linear in a sentence's values and words together only up to some length.
_LONGEST = 1200


def sentence_spans(text: str) -> list[Span]:
    """Spans that cover every word of `text`, whose white space is single spaces."""
    if "`" in text:
        text = _CODE.sub(lambda match: "X" * len(match.group()), text)
    spans: list[Span] = []
    start = len(text) - len(text.lstrip())
    inner = text[:-1]
    may_end = "." in inner or "?" in inner or "!" in inner or "。" in inner
    for match in _ENDING.finditer(text) if may_end else ():
        if match.end() < len(text) and _ends_sentence(text, start, match):
            _add(spans, text, start, match.start() + len(match.group().rstrip()))
            start = match.end()
    _add(spans, text, start, len(text.rstrip()))
    return spans


def _ends_sentence(text: str, start: int, match: re.Match[str]) -> bool:
    stop, following = match.start(), text[match.end()]
    if text[stop] != "." or len(match.group().rstrip()) > 1:
        return not following.islower()
    written = text[max(start, stop - 16) : stop].rpartition(" ")[2].lstrip("(\"'[")
    word = written.lower()
    # "CA" and "ATVs" are not "ca." and "vs.", and some short forms are also names or units.
    is_short_form = word in _ABBREVIATIONS and (written[1:].islower() or word not in _ALSO_WORDS)
    is_short_form &= word != "al" or text.endswith("et al", 0, stop)
    if is_short_form and (word not in _ALSO_WORDS or not _opens(text, match)):
        return False
    if word.isdigit() and len(word) < 3 and text.startswith(_GERMAN_MONTHS, match.end()):
        # "Am 3. Mai" is a date, and "on day 3. April was dry" is not.
        return not text.endswith(("m ", "den ", "der ", "bis ", "ab ", "Ab "), 0, stop - len(word))
    if word in _BEFORE_NUMBERS and (following.isdigit() or following in "(§$"):
        return False
    if following.islower():
        return (len(word) > 4 and word.isalpha()) or word[-1:].isdigit()
    if word in ("a.m", "p.m") and _ZONE_AHEAD.match(text, match.end()):
        return False
    if word in _MAY_END or (len(word) == 1 and written.isupper()) or word[-2:-1] == ".":
        return word[-1].isdigit() or _opens(text, match) or word in ("a.m", "p.m", "etc")
    # A list number that opens the sentence belongs to it.
    return not (word.isdigit() and len(word) < 3 and stop - len(word) == start)


def _opens(text: str, match: re.Match[str]) -> bool:
    word = _NEXT_WORD.match(text, match.end())
    return word is not None and word.group(1).lower() in FUNCTION_WORDS


def _add(spans: list[Span], text: str, start: int, end: int) -> None:
    while end - start > _LONGEST:
        earliest, latest = start + _LONGEST // 2, start + _LONGEST
        cuts = (text.rfind(mark, earliest, latest) + len(mark) for mark in ("; ", ", ", " "))
        cut = next((cut for cut in cuts if cut > earliest), latest)
        spans.append((start, cut - (text[cut - 1] == " ")))
        start = cut
    if end > start:
        spans.append((start, end))
