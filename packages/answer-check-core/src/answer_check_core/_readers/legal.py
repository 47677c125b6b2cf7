"""Reads provisions, the names of Acts and other instruments, and case citations."""

from __future__ import annotations

import re

from .._data import ordinary_words
from .._text.words import FUNCTION_WORDS, WORD, fold
from .._values.references import Instrument, Provision

_WORDS = {
    "section": "section sections s ss sec § §§ subsection subsections sub-section",
    "regulation": "regulation regulations reg regs",
    "article": "article articles art arts",
    "schedule": "schedule schedules sch",
    "clause": "clause clauses cl",
    "paragraph": "paragraph paragraphs para paras subparagraph sub-paragraph",
    "rule": "rule rules",
    "part": "part chapter annex appendix exhibit",
}
_KIND_OF = {spelling: kind for kind, spellings in _WORDS.items() for spelling in spellings.split()}
_INSTRUMENT_WORDS = ("Act", "Regulations", "Order", "Rules", "Directive", "Code", "Measure")
TRIGGER_WORDS = frozenset(
    {*_KIND_OF, *map(str.lower, _INSTRUMENT_WORDS), "si", "v", "vs", "usc", "cfr", "c", "u", "f"}
)

_SUBS = r"(?: ?\((?:\d{1,3}[A-Z]{0,3}|[a-z]{1,2}|[ivx]{1,5})\)){1,5}"
_NUMBER = rf"(?:\d{{1,5}}[A-Z]{{0,3}}(?:\.\d{{1,4}}){{0,4}}(?:{_SUBS})?|{_SUBS})(?![\w%]|[,/]\d)"
_SPELLINGS = "|".join(sorted(_KIND_OF, key=len, reverse=True))
_PROVISION = re.compile(
    rf"(?<![\w'./-])(?:\d{{1,2}} (?:U\.?S\.?C|C\.?F\.?R)\.? ?(?:§§? ?|[Pp]art )?"
    rf"|(?P<word>(?i:{_SPELLINGS}))(?:\. ?| |(?<=[s§])(?=\d)))(?P<number>{_NUMBER})"
)
_MORE = re.compile(rf"(?:, |,? and |,? or | to |[-–])({_NUMBER})(?! (?:days|weeks|months|years))")
_PATH_PART = re.compile(r"\w+")
_NAME_WORD = (
    r"(?:[A-Z][\w'-]{0,24}+,?|\([A-Z][\w ,.'-]{1,80}+\)|and|of|the|for|from|with|in|on|to|etc\.?)"
)
_ENDING = re.compile(
    rf" (?:(?:{'|'.join(_INSTRUMENT_WORDS)})(?: \([A-Z][\w ]{{2,20}}\))?(?:,? (?:of )?(?P<year>[12]\d{{3}})\b)?"
    r"|Regulation(?! [\d(]))(?![\w-])"
)
_NAME_BEFORE = re.compile(rf"(?<![\w'-])[A-Z][\w'-]{{0,24}}+,?(?: {_NAME_WORD}){{0,12}}$")
_OTHER_FORMS = re.compile(
    r"(?P<number>\bS\.?S?\.?I\.? ?(?:No\.? ?)?\d{4}[/ ](?:No\.? ?)?\d{1,4}\b"
    r"|\b(?:Regulation|Directive) (?:\(E[UC]\) )?(?:No\.? )?\d{2,4}/\d{1,4}(?:/E[UC])?)"
    r"|(?P<case>[\[(][12]\d{3}[\])] (?:\d )?[A-Z][A-Za-z]{1,5}(?: [A-Z][a-z]{1,4})? \d{1,5}\b"
    r"|\b\d{1,4} (?:U\.S\.|S\. ?Ct\.|F\.(?: ?Supp\.)? ?(?:[234](?:d|th))?) \d{1,5}\b)"
    r"|(?P<acronym>\b[A-Z]{1,6}A (?P<year>(?:19|20)\d\d)\b)"
)


def read_provisions(text: str) -> list[Provision]:
    found = []
    for match in _PROVISION.finditer(text):
        spelling = (match["word"] or "section").lower()
        path = number_path(match["number"])
        if spelling in ("s", "art", "part", "rule", "rules", "sec") and _is_everyday(text, match):
            continue
        relative = match["number"].lstrip()[0] == "(" or spelling.startswith("sub")
        word = _KIND_OF[spelling]
        found.append(Provision(*match.span(), word, path, match.start("number"), relative))
        position = match.end()
        listed = (spelling.endswith("s") and spelling != "s") or spelling == "§§"
        while (more := _MORE.match(text, position)) and (listed or more[1][0] == "("):
            own = number_path(more[1])
            if more[1][0] == "(":
                own = path[: max(0 if relative else 1, len(path) - len(own))] + own
            found.append(Provision(*more.span(1), word, own, more.start(1), relative))
            position = more.end()
    return found


def _is_everyday(text: str, match: re.Match[str]) -> bool:
    """Such as "30 s 5" or "1 part 2 parts"."""
    after_number = text[max(0, match.start() - 2) : match.start()].strip().isdigit()
    return after_number or match.group().startswith(("S ", "art ", "part ", "rules "))


def number_path(written: str) -> tuple[str, ...]:
    return tuple(_PATH_PART.findall(written.lower()))


def read_instruments(text: str) -> list[Instrument]:
    found = []
    floor = 0
    for ending in _ENDING.finditer(text):
        name = _NAME_BEFORE.search(text, max(floor, ending.start() - 160), ending.start())
        floor = ending.end()
        if not name or not (ending["year"] or ending.group().startswith(" Act")):
            continue
        start = _title_start(text, name.start(), ending.start())
        year = int(ending["year"] or 0)
        words = title_words(text[start : ending.start("year") if year else ending.end()])
        if len(words) > 1:
            found.append(Instrument(start, ending.end(), words, year, "title"))
    for match in _OTHER_FORMS.finditer(text):
        form = next(form for form in ("number", "case", "acronym") if match[form])
        words = tuple(re.findall(r"\d+" if form == "number" else r"\w+", match.group().lower()))
        year = int(match["year"] or 0)
        found.append(Instrument(*match.span(), words[:1] if year else words, year, form))
    return found


def _title_start(text: str, start: int, end: int) -> int:
    """Drop what only leads up to the title, as in "Under the" or "In Scotland, the"."""
    before = text[start:end]
    cut = max(
        before.rfind(lead) + len(lead) if lead in before else 0 for lead in (", the ", " in the ")
    )
    first, _, rest = before[cut:].partition(" ")
    leads_in = first.lower() in ordinary_words() or first.lower() in FUNCTION_WORDS
    while rest and (
        first.lower() in FUNCTION_WORDS
        or first.rstrip(",") in ("Yes", "No")
        or (leads_in and start + cut == 0 and rest.startswith(("the ", "to the ")))
    ):
        cut += len(first) + 1
        first, _, rest = rest.partition(" ")
    return start + cut


def title_words(title: str) -> tuple[str, ...]:
    return tuple(word for word in WORD.findall(fold(title)) if word not in FUNCTION_WORDS)
