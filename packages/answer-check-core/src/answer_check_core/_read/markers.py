"""Reads pointers to sources, and the numbers that only lay an answer out."""

import re

from .._document.lazy import regex
from .._document.mapped import Span
from .._values.references import Marker
from .measures import unit_at
from .number_words import CARDINALS, ORDINALS
from .scanning import word_after

_SOURCE_WORDS = ("passage", "excerpt", "snippet", "source", "document", "doc", "context", "chunk")
_LAYOUT_WORDS = ("step", "option", "method", "tip", "point", "reason", "example", "way", "scenario")
_SOURCE_TRIGGERS = frozenset(word + plural for word in _SOURCE_WORDS for plural in ("", "s"))
_LAYOUT_TRIGGERS = frozenset(word + plural for word in _LAYOUT_WORDS for plural in ("", "s"))
_ANNOUNCING = frozenset({"here", "here's", "following", "these", "below", "word", "words"})
_PAGE_TRIGGERS = frozenset({"page", "pages", "p", "pp"})
TRIGGER_WORDS = _PAGE_TRIGGERS | _SOURCE_TRIGGERS | _LAYOUT_TRIGGERS | _ANNOUNCING

_SMALL = "|".join(word for word, number in CARDINALS.items() if 0 < number <= 10)
_SOURCE = "|".join(_SOURCE_WORDS)
_LIST = r"\d\d?(?:(?:[,;] ?(?:and )?| and | & | or | to |[-–])\d\d?){0,9}"
_ENDS = r"(?![\w%]|[.,]\d)"
_BRACKETED = regex(
    rf"[\[【](?<!\w\[(?=0\]))\^?(?:(?:{_SOURCE}|ref|cite|s)s?[ :#]{{0,2}})?(?P<list>{_LIST})"
    r"[\]】]",
    re.IGNORECASE,
)
_SPELLED = {word: n for word, n in (CARDINALS | ORDINALS).items() if 0 < n <= 10}
_NAMED = regex(
    rf"(?i)\b(?:(?:{_SOURCE})(?P<plural>s)?(?::(?= \d\d?[,)]))? ?#?(?P<list>{_LIST}){_ENDS}"
    rf"|passage ({_SMALL})\b|({'|'.join(word for word in _SPELLED if word in ORDINALS)}) passage\b)"
)
_COUNT_AFTER = regex(r"(?:,| to) ?\d+$")
_CITED_ID = (
    r"(?:@[\w:.-]{2,60}|[\w./-]{1,80}\.(?:md|pdf|txt|docx?|html?|csv|json|xlsx?|pptx?|rst)"
    rf"|(?![Ss]\d|(?i:{_SOURCE}|ref|cite)\d\d?\b)[A-Za-z]{{1,12}}[-_#]?\d[\w.#:-]{{0,40}}"
    rf"|(?i:{_SOURCE}|kb|ref)[-_][\w-]{{1,40}})"
)
_PAGE = r"(?i:pages? |pp?\. ?)(?P<page>\d{1,4})(?:[-–]\d{1,4})?"
_CITATION = regex(
    r"【[\d:]{0,9}†(?P<file>[^】]{1,80})】"
    rf"|(?:\[(?<![\w\]]\[(?=[a-z]\d))\^?(?P<ids>{_CITED_ID}(?:[,;] ?{_CITED_ID}){{0,9}})"
    rf"|[\[(](?i:(?:{_SOURCE}|ref|cite|citation)s?(?P<by_id>[ _]?id)?|(?<=\[)(?P<id>id)): ?"
    rf"(?!{_PAGE.replace('?P<page>', '')})(?P<name>[^\[\]()]{{1,100}}?)|[\[(](?:see )?(?=[Pp]))"
    rf"(?:[,;]? ?{_PAGE})?(?<![\[( ])[\])]"
)
_PAGE_CITED = regex(
    rf"(?:(?<=ccording to )|(?<=\b[Ss]ee )|(?<=\b[Oo]n )|(?<=: )|^){_PAGE}{_ENDS}(?! of \d)"
)
_ARRAY_LEAD = regex(
    r"(?:=|\b(?:is|are|was|be|of|interval|range|shape|array|list|returns?|returned|gives|within"
    r"|(?:lies?|lay|falls?|is|are|be|values?) in)) $"
)
_NUMBER_OR_SPAN = regex(r"(\d+)(?:(?:[-–]| to )(\d+))?")
_LABELLED = regex(rf"(?<!for )\b(?:{'|'.join(_LAYOUT_WORDS)})s? #?{_LIST}{_ENDS}", re.IGNORECASE)
_ENUMERATED = regex(r"(?:^|(?<=[:;,.] )|(?<=and )|(?<=or ))\(?\d\d?\)(?= \w)|^\d\d?\.(?= |$)")
_ANNOUNCED = regex(
    rf"\b(?:here (?:are|is)|here's|the following|these(?= \d)|below are)"
    rf"(?: [a-z]+){{0,2}}? (\d\d?|{_SMALL})"
    r"(?=[ -][a-z])|\b(\d{1,3})(?=-word\b| words\b)",
    re.IGNORECASE,
)
_ALWAYS_OPEN = regex(r"\b24 ?[/x×] ?7(?:[/x×]365)?\b")


def read_citations(text: str) -> list[Marker]:
    """By name, identifier or page. A bracket that holds several gives a marker for each."""
    markers = []
    for match in _CITATION.finditer(text):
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
    lead = _ARRAY_LEAD.search(match.string, max(0, match.start() - 16), match.start())
    return lead is not None or match["list"].startswith("0")


def read_markers(text: str, triggers: frozenset[str]) -> list[Marker]:
    markers = []
    if "[" in text or "【" in text:
        found = _BRACKETED.finditer(text)
        markers = [Marker(*m.span(), _numbers(m["list"])) for m in found if not _is_array(m)]
    if not triggers.isdisjoint(_PAGE_TRIGGERS):
        found = _PAGE_CITED.finditer(text)
        markers += [Marker(*m.span(), (), page=int(m["page"])) for m in found]
    if triggers.isdisjoint(_SOURCE_TRIGGERS):
        return markers
    bracketed = {position for marker in markers for position in range(marker.start, marker.end)}
    for match in _NAMED.finditer(text):
        written = match["list"] or str(_SPELLED.get(match[match.lastindex or 0].casefold()))
        # In "passage 2, 30 people came", the 30 is no passage.
        is_followed = not match["plural"] and word_after(text, match.end())
        own = _COUNT_AFTER.sub("", written) if is_followed else written
        end = match.end() - len(written) + len(own)
        if match.start() not in bracketed and not unit_at(text, end):
            markers.append(Marker(match.start(), end, _numbers(own)))
    return markers


def _numbers(written: str) -> tuple[int, ...]:
    numbers: list[int] = []
    for first, last in _NUMBER_OR_SPAN.findall(written):
        numbers += range(int(first), max(int(first), int(last or 0)) + 1)
    return tuple(numbers)


def layout_numbers(text: str, triggers: frozenset[str]) -> list[Span]:
    """Such as "Step 2", "(1)", the 3 of "Here are 3 steps", and "24/7"."""
    spans = []
    if ")" in text or text[:1].isdigit():
        spans += [match.span() for match in _ENUMERATED.finditer(text)]
    if "24" in text:
        spans += [match.span() for match in _ALWAYS_OPEN.finditer(text)]
    labels = []
    if not triggers.isdisjoint(_LAYOUT_TRIGGERS):
        labels += [match.span() for match in _LABELLED.finditer(text)]
    if not triggers.isdisjoint(_ANNOUNCING):
        labels += [m.span(m.lastindex or 0) for m in _ANNOUNCED.finditer(text)]
    return spans + [(start, end) for start, end in labels if not unit_at(text, end)]
