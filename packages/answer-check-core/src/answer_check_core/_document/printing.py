"""Undoes what printing does to text: page headers, footers and breaks, and hyphenated line ends."""

import re
from collections import defaultdict
from collections.abc import Iterator

from .._data import is_in_dictionary
from .lazy import regex
from .mapped import Edit, Mapped, Span

_PAGE_LINE = regex(
    r"^[ \t\f]*+(?:(?:[^\n]{0,80}[|•·–—-] ?|[^\n.]{0,80}  )?Page \d{1,4}(?: ?(?:of|/) ?\d{1,4})?"
    r"(?: ?[|•·–—-][^\n]{0,80})?|[^\n.]{0,80} Page \d{1,4} of \d{1,4}"
    r"|[-–—] ?\d{1,4} ?[-–—])[ \t]*+$",
    re.MULTILINE | re.IGNORECASE,
)
_PAGE_HINTS = tuple(map(regex, (r"age \d", r"AGE \d", r"\n[ \t]*+[-–—] ?\d{1,4} ?[-–—]")))
_PAGE_BREAK = regex(r"\f(?:[ \t]*+[\n\f])*+")
_BROKEN_WORD = regex(r"-(?<=[^\W\d_]-)[ \t]*+\n\s*+(?=[^\W\d_])")
_LETTERS = regex(r"[^\W\d_]{0,30}")
_FILLED_LINE = regex(r"\S[^\n]*+")
_OUTER_NUMBER = regex(r"^\d{1,4}(?!\S)|(?<!\S)\d{1,4}$")
_CONTENT = regex(r"[$£€%:]|\d[ ,.]+\d|illion|housand|^[\W\d]*$", re.IGNORECASE)
_EDGE_LINES = 2
_LONGEST_RUNNING_LINE = 100


def undo_printing(text: Mapped) -> Mapped:
    if "\f" in text.text:
        text = text.edited((*span, "\f") for span in _running_lines(text.text))
    if any(hint.search(text.text) for hint in _PAGE_HINTS):
        text = text.rewrite(_PAGE_LINE, lambda _: "\f")
    if "\f" in text.text:
        text = text.edited(_page_breaks(text.text))
    if not _BROKEN_WORD.search(text.text):
        return text
    whole_words = frozenset(re.findall(r"[\w-]+", text.text.lower()))
    return text.rewrite(_BROKEN_WORD, lambda match: _joint(match, whole_words))


def _page_breaks(text: str) -> Iterator[Edit]:
    """A page that stops in mid-sentence runs on, as a wrapped line does."""
    floor = 0
    for gap in _PAGE_BREAK.finditer(text):
        before = text[floor : gap.start()].rstrip()
        yield floor + len(before), gap.end(), "\n\n" if before.endswith(tuple(".!?")) else "\n"
        floor = gap.end()


def _joint(match: re.Match[str], whole_words: frozenset[str]) -> str:
    """A hyphen stays when it belongs to the word, as in "low-income"."""
    before = _LETTERS.match(match.string[max(0, match.start() - 30) : match.start()][::-1])
    after = _LETTERS.match(match.string, match.end())
    assert before and after
    if after.group()[0].isupper() != before.group()[0].isupper():
        return "-"
    head, tail = before.group()[::-1].lower(), after.group().lower()
    if f"{head}-{tail}" in whole_words:
        return "-"
    if is_in_dictionary(head + tail) or head + tail in whole_words:
        return ""
    return "-" if is_in_dictionary(head) and is_in_dictionary(tail) and len(tail) > 2 else ""


def _running_lines(text: str) -> list[Span]:
    """Lines at the edges of pages that repeat, or that count the pages."""
    places: dict[tuple[bool, str, int | None], list[Span]] = defaultdict(list)
    dropped: set[Span] = set()
    pages, start = text.split("\f"), 0
    for page, content in enumerate(pages):
        lines = list(_FILLED_LINE.finditer(text, start, start + len(content)))
        start += len(content) + 1
        if len(lines) < 2:
            continue
        edge = min(_EDGE_LINES, len(lines) - 1)
        for is_top, edge_lines in ((True, lines[:edge]), (False, lines[-edge:])):
            for line in edge_lines:
                for words, first_page in _identities(line.group().rstrip(), page):
                    places[is_top, words, first_page].append(line.span())
    for (is_top, words, _), spans in places.items():
        if len(spans) > 1 and len(spans) * 3 >= len(pages):
            # One copy stays, at the end of the document where it interrupts nothing.
            dropped.update(spans if not words else spans[1:] if is_top else spans[:-1])
    return sorted(dropped)


def _identities(line: str, page: int) -> Iterator[tuple[str, int | None]]:
    """What stays the same from page to page: the line, or its words and where its count began."""
    if len(line) > _LONGEST_RUNNING_LINE:
        return
    if not _CONTENT.search(line):
        yield line, None
    for number in _OUTER_NUMBER.finditer(line):
        words = (line[: number.start()] + line[number.end() :]).strip()
        if not words or (" " in words and "$" not in words):
            yield words, int(number.group()) - page
