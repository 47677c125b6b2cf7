"""Reads pointers to sources, and the numbers that only lay an answer out."""

from __future__ import annotations

import re

from .._document.mapped import Span
from .._values.references import Marker
from .measures import unit_at
from .number_words import CARDINALS, ORDINALS
from .scanning import LatePattern, word_after, word_before

_QUOTED_WORDS = ("passage", "excerpt", "snippet")
_SOURCE_WORDS = (*_QUOTED_WORDS, "source", "document", "doc", "context", "chunk", "reference")
_LAYOUT_WORDS = ("step", "option", "method", "tip", "point", "reason", "example", "way", "scenario")
_SOURCE_TRIGGERS = frozenset(word + plural for word in _SOURCE_WORDS for plural in ("", "s"))
_LAYOUT_TRIGGERS = frozenset(word + plural for word in _LAYOUT_WORDS for plural in ("", "s"))
_ANNOUNCING = frozenset({"here", "here's", "following", "these", "below", "word", "words"})
_PAGE_TRIGGERS = frozenset({"page", "pages", "p", "pp"})
TRIGGER_WORDS = _PAGE_TRIGGERS | _SOURCE_TRIGGERS | _LAYOUT_TRIGGERS | _ANNOUNCING
WORDS_WITHOUT_DIGITS = frozenset(_QUOTED_WORDS)

_NUMBERS = {word: n for word, n in (CARDINALS | ORDINALS).items() if 0 < n <= 10}
_SMALL = "|".join(word for word in _NUMBERS if word in CARDINALS)
_SOURCE = "|".join(_SOURCE_WORDS)
_LIST = r"\d\d?(?:(?:[,;] ?(?:and )?| and | & | or | to |[-–])\d\d?){0,9}"
_ENDS = r"(?![\w%]|[.,]\d)"
_BRACKETED = LatePattern(
    rf"[\[【](?<!\w\[(?=0\]))\^?(?:(?:{_SOURCE}|ref|cite|s)s?[ :#]{{0,2}})?(?P<list>{_LIST})"
    r"(?:†[^\]】]{0,60})?[\]】]",
    re.IGNORECASE,
)
_NAMED = LatePattern(
    rf"\b(?:(?:{_SOURCE})(?P<plural>s)?(?::(?= \d\d?[,)]))? ?#?(?P<list>{_LIST}){_ENDS}"
    rf"|(?:{'|'.join(_QUOTED_WORDS)}) (?P<after>{_SMALL})\b"
    rf"|(?P<before>{'|'.join(w for w in _NUMBERS if w in ORDINALS)})"
    rf" (?:{'|'.join(_QUOTED_WORDS)})\b)",
    re.IGNORECASE,
)
_CITED_ID = (
    r"(?:@[\w:.-]{2,60}|[\w./-]{1,80}\.(?:md|pdf|txt|docx?|html?|csv|json|xlsx?|pptx?|rst)"
    rf"|(?![Ss]\d|(?i:{_SOURCE}|ref|cite)\d\d?\b)[A-Za-z]{{1,12}}[-_#]?\d[\w.#:-]{{0,40}}"
    rf"|(?i:{_SOURCE}|kb|ref)[-_][\w-]{{1,40}})"
)
_PAGE = r"(?i:pages? |pp?\. ?)(?P<page>\d{1,4})(?:[-–]\d{1,4})?"
_CITATION = LatePattern(
    r"【[\d:]{0,9}†(?!source】)(?P<file>[^】]{1,80})】"
    rf"|(?:\[(?<![\w\]]\[(?=[a-z]\d))\^?(?P<ids>{_CITED_ID}(?:[,;] ?{_CITED_ID}){{0,9}})"
    rf"|[\[(](?i:(?:{_SOURCE}|ref|cite|citation)s?(?P<by_id>[ _]?id)?|(?<=\[)(?P<id>id)): ?"
    rf"(?!{_PAGE.replace('?P<page>', '')})(?P<name>[^\[\]()]{{1,100}}?)|[\[(](?:see )?(?=[Pp]))"
    rf"(?:[,;]? ?{_PAGE})?(?<![\[( ])[\])]"
)
_PAGE_CITED = LatePattern(
    rf"(?:(?<=ccording to )|(?<=\b[Ss]ee )|(?<=\b[Oo]n )|(?<=: )|^){_PAGE}{_ENDS}(?! of \d)"
)
_ARRAY_LEAD = LatePattern(
    r"(?:=|\b(?:is|are|was|be|of|interval|range|shape|array|list|returns?|returned|gives|within"
    r"|(?:lies?|lay|falls?|is|are|be|values?) in)) $"
)
_NUMBER_OR_SPAN = LatePattern(r"(\d+)(?:(?:[-–]| to )(\d+))?")
_LABELLED = LatePattern(rf"\b(?:{'|'.join(_LAYOUT_WORDS)})s? #?{_LIST}{_ENDS}", re.IGNORECASE)
_ENUMERATED = LatePattern(r"(?:^|(?<=[:;,.] )|(?<=and )|(?<=or ))\(?\d\d?\)(?= \w)|^\d\d?\.(?= |$)")
_ANNOUNCED = LatePattern(
    rf"\b(?:here (?:are|is)|here's|the following|these(?= \d)|below are)"
    rf"(?: [a-z]+){{0,2}}? (\d\d?|{_SMALL})"
    r"(?=[ -][a-z])|\b(\d{1,3})(?=-word\b| words\b)",
    re.IGNORECASE,
)
_ALWAYS_OPEN = LatePattern(r"\b24 ?[/x×] ?7(?:[/x×]365)?\b")


def read_citations(text: str) -> list[Marker]:
    """By name, identifier or page. A bracket that holds several gives a marker for each."""
    markers = []
    for match in _CITATION.compiled.finditer(text):
        names = match["ids"] or match["name"] or match["file"] or ""
        is_nth = match["name"] and not (match["by_id"] or match["id"]) and _is_numbering(names)
        if not is_nth and not text.count("`", 0, match.start()) % 2:
            markers += [
                Marker(*match.span(), (), name.strip(" @`\"'"), int(match["page"] or 0))
                for name in re.split("[,;]", names)
            ]
    return markers


def _is_numbering(names: str) -> bool:
    return re.fullmatch(rf"(?:(?:{_SOURCE})s? )?{_LIST}", names, re.IGNORECASE) is not None


def _is_array(match: re.Match[str]) -> bool:
    """As in "the shape is [3, 4]" and "between [0, 1]"."""
    if match.group() != f"[{match['list']}]" or "," not in match["list"]:
        return False
    lead = _ARRAY_LEAD.compiled.search(match.string, max(0, match.start() - 16), match.start())
    return lead is not None or match["list"].startswith("0")


def read_markers(text: str, triggers: frozenset[str]) -> list[Marker]:
    markers = []
    if "[" in text or "【" in text:
        found = _BRACKETED.compiled.finditer(text)
        markers = [Marker(*m.span(), _numbers(m["list"])) for m in found if not _is_array(m)]
    if not triggers.isdisjoint(_PAGE_TRIGGERS):
        found = _PAGE_CITED.compiled.finditer(text)
        markers += [Marker(*m.span(), (), page=int(m["page"])) for m in found]
    if triggers.isdisjoint(_SOURCE_TRIGGERS):
        return markers
    bracketed = {position for marker in markers for position in range(marker.start, marker.end)}
    for match in _NAMED.compiled.finditer(text):
        if match.start() not in bracketed and (marker := _named_marker(text, match)):
            markers.append(marker)
    return markers


def _named_marker(text: str, match: re.Match[str]) -> Marker | None:
    if word := match["after"] or match["before"]:
        return Marker(*match.span(), (_NUMBERS.get(word.lower(), 1),))
    written, end = match["list"], match.end()
    last = re.search(r"(?:,| to) ?\d+$", written)
    if last and not match["plural"] and word_after(text, end):
        # In "passage 2, 30 people came", the 30 is no passage.
        written, end = written[: last.start()], end - len(last.group())
    if unit_at(text, end) or word_before(text, match.start()) in ("to", "open"):
        is_quoted = match.group().lower().startswith(_QUOTED_WORDS)
        if not is_quoted and not text.endswith("ccording to ", 0, match.start()):
            return None
    return Marker(match.start(), end, _numbers(written))


def _numbers(written: str) -> tuple[int, ...]:
    numbers: list[int] = []
    for first, last in _NUMBER_OR_SPAN.compiled.findall(written):
        numbers += range(int(first), max(int(first), int(last or 0)) + 1)
    return tuple(numbers)


def layout_numbers(text: str, triggers: frozenset[str]) -> list[Span]:
    """Such as "Step 2", "(1)", the 3 of "Here are 3 steps", and "24/7"."""
    spans = []
    if ")" in text or text[:1].isdigit():
        spans += [match.span() for match in _ENUMERATED.compiled.finditer(text)]
    if "24" in text:
        spans += [match.span() for match in _ALWAYS_OPEN.compiled.finditer(text)]
    labels = []
    if not triggers.isdisjoint(_LAYOUT_TRIGGERS):
        labels += [
            match.span()
            for match in _LABELLED.compiled.finditer(text)
            if not text[match.start() - 4 : match.end()].lower().startswith("for example")
        ]
    if not triggers.isdisjoint(_ANNOUNCING):
        labels += [m.span(m.lastindex or 0) for m in _ANNOUNCED.compiled.finditer(text)]
    return spans + [(start, end) for start, end in labels if not unit_at(text, end)]
