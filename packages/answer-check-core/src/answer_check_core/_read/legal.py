"""Reads provisions, the names of Acts and other instruments, and case citations."""

import re

from .._data import is_in_dictionary, settings
from .._document.lazy import regex
from .._document.words import FUNCTION_WORDS, WORD, fold
from .._values.references import Instrument, Provision
from .measures import unit_at
from .scanning import listed, word_before

_WORDS = settings("qualifiers")["provisions"]
_KIND_OF = {spelling: kind for kind, spellings in _WORDS.items() for spelling in spellings.split()}
_INSTRUMENT_WORDS = ("Act", "Regulations", "Order", "Rules", "Directive", "Code", "Measure")
_PROVISION_TRIGGERS = frozenset({*_KIND_OF, "usc", "cfr", "c"})
_TITLE_TRIGGERS = frozenset(map(str.lower, _INSTRUMENT_WORDS))
_NUMBER_TRIGGERS = {"si", "ssi", "sr", "s", "us", "u", "f", "l", "regulation", "directive"}
TRIGGER_WORDS = _PROVISION_TRIGGERS | _TITLE_TRIGGERS | _NUMBER_TRIGGERS
WORDS_WITHOUT_DIGITS = frozenset({"act", *(word for word in _KIND_OF if len(word) > 3)})
"""Enough for "the Clean Air Act", "Part IV" and "paragraph (a)"."""

_SUBS = r"(?: ?\((?:\d{1,3}[A-Z]{0,3}|[a-z]{1,3}(?<![a-z]{3})|[ivx]{1,5}|(?<=\)\()[A-Z])\)){1,6}"
_LEAD = r"\d{1,5}(?:[A-Z]{1,3}\d?|(?!st|nd|rd|th)[a-z](?:-\d{1,2})?)?(?:\.\d{1,4}){0,4}"
_NUMBER = rf"(?:{_LEAD}(?:{_SUBS})?|{_SUBS})(?![\w%]|[,/.]\d)"
_SPELLINGS = "|".join(sorted(_KIND_OF, key=len, reverse=True))
_PROVISION = regex(
    r"(?<![\w'./-])(?![a-z]++ [a-z])"
    r"(?:\d{1,2} (?:U\.? ?S\.? ?C|C\.? ?F\.? ?R)\.? ?(?:§§? ?|[Pp]art |[Ss]ection )?"
    rf"|(?P<word>(?i:{_SPELLINGS}))(?:\. ?| |(?<=[s§¶])(?=\d)|(?<=reg|art|[Ss]ch)(?=\d)))"
    rf"(?P<number>{_NUMBER}|(?<=[a-zA-Z]{{4}} )(?:[IVX]{{2,6}}|[VX]|I(?! [a-z]{{3}}|'))(?![\w-]))"
)
_MORE = regex(rf"(?:, |,? and |,? or | to | through |[-–])({_NUMBER})")
_PATH_PART = regex(r"\w+")
_ROMAN = {"I": 1, "V": 5, "X": 10}
_LEADS_TO_A_VERB = frozenset({"can", "please", "should", "must", "will", "may", "we", "you"})

_LINKING_WORDS = "and|of|the|for|from|with|in|on|to|at|by|against|&|etc\\.?"
_NAME_WORD = rf"(?:[A-Z][\w'-]{{0,24}}+,?|\([A-Z][\w ,.'&-]{{1,120}}+\)|{_LINKING_WORDS})"
_ENDING = regex(
    rf" (?:{'|'.join(_INSTRUMENT_WORDS)})"
    r"(?:(?: \([A-Z][\w ]{2,20}\))?,? (?:of |\()?(?P<year>[12]\d{3})\b(?:(?<=\(\d{4})\))?)?"
    r"(?![\w-])"
)
_NAME_BEFORE = regex(rf"(?<![\w'-])[A-Z][\w'-]{{0,24}}+,?(?: {_NAME_WORD}){{0,16}}$")
_SUBTITLES = regex(r"(?: \([A-Z][^()]{1,120}\)){1,4}")
"""As in "the Housing Act 1996 (Amendment) Order 2015"."""
_LEAD_IN = regex(
    r"^.*(?:, the | (?:in|and|with|by|to|from|for) the (?![^(]*\))"
    r"|\b(?:Part|Chapter|Schedule|Title|Article|Section)(?: [A-Z]{1,5}){0,2} of (?:the )?)"
)
_NUMBERED = regex(
    r"(?P<number>\b(?:S\.?S?\.?I|S\.?R)\.? ?(?:No\.? ?)?\d{4}[/ ](?:No\.? ?)?\d{1,4}\b"
    r"|\b(?:Regulation|Directive) (?:\(EE?[UC]\) )?(?:No\.? )?\d{2,4}/\d{1,4}(?:/EE?[UC])?"
    r"|\bPub(?:lic|\.) L(?:aw|\.) (?:No\. )?\d{2,3}-\d{1,3}\b)"
    r"|(?P<case>[\[(][12]\d{3}[\])] (?:\d )?(?:[A-Z]\.?[A-Z][A-Za-z.]{0,5}|All ER|Ch|Fam)"
    r"(?: (?:Civ|Crim|Admin))? \d{1,5}\b"
    r"|\b\d{1,4} (?:U\.? ?S\.?|S\. ?Ct\.|F\.(?: ?Supp\.)? ?(?:[234](?:d|th))?) \d{1,5}\b)"
    r"|(?P<acronym>\b(?P<initials>[A-Z]{1,6}A) (?P<year>(?:19|20)\d\d)\b)"
)
_NUMBERED_SHAPE = regex(r"000(?:(?<=AA 000)0|0[\])] (?:0 )?A|(?<=Aaa 000)-0)")
_NOT_ACTS = listed("not_acts")


def read_provisions(text: str, shape: str, triggers: frozenset[str]) -> list[Provision]:
    is_named = not triggers.isdisjoint(_PROVISION_TRIGGERS)
    if not (is_named or "a0" in shape or "§" in text or "¶" in text):
        return []
    found: list[Provision] = []
    position = 0
    while match := _PROVISION.search(text, position):
        spelling = (match["word"] or "section").lower()
        if not _is_everyday(text, match, spelling):
            found += _listed_from(text, match, spelling)
        position = max(match.end(), found[-1].end if found else 0)
    return found


def _listed_from(text: str, match: re.Match[str], spelling: str) -> list[Provision]:
    """The provision, and those that follow it in "sections 3, 4 and 7" or "s.2(1) or (3)"."""
    word, path = _KIND_OF.get(spelling, "section"), number_path(match["number"])
    relative = match["number"].lstrip()[0] == "(" or spelling.startswith("sub")
    found = [Provision(*match.span(), word, path, match.start("number"), relative)]
    is_plural = (spelling.endswith("s") and spelling != "s") or "§§" in match.group()
    while (more := _MORE.match(text, found[-1].end)) and not unit_at(text, more.end()):
        own = number_path(more[1])
        if more[1].lstrip()[0] == "(":
            if not _continues_brackets(text, found[-1], own):
                break
            last = found[-1].path
            own = last[: max(0 if relative else 1, len(last) - len(own))] + own
        elif not (is_plural or " or " in more.group()):
            break
        found.append(Provision(*more.span(1), word, own, more.start(1), relative))
    return found


def _continues_brackets(text: str, last: Provision, own: tuple[str, ...]) -> bool:
    """The (2) of "section 5(a), (2) the..." opens a new paragraph."""
    same_level = not own[0].isdigit() or any(part[0].isdigit() for part in last.path[-len(own) :])
    return text[last.end - 1] == ")" and same_level


def _is_everyday(text: str, match: re.Match[str], spelling: str) -> bool:
    """Such as "30 s 5", "1 part 2 parts", "we schedule 3 visits" or "the Rules 2019"."""
    number = match["number"]
    if spelling in ("regulations", "rules") and len(number) == 4 and number.isdigit():
        return True
    if spelling == "schedule":
        return word_before(text, match.start()) in _LEADS_TO_A_VERB
    if spelling not in ("s", "art", "arts", "part", "rule", "rules", "sec", "secs"):
        return False
    is_word = match.group().startswith(("S ", "art ", "arts ", "part ", "rules "))
    return number.isdigit() and (is_word or word_before(text, match.start()).isdigit())


def number_path(written: str) -> tuple[str, ...]:
    if written and not written.strip("IVX"):
        values = [_ROMAN[letter] for letter in written]
        pairs = zip(values, [*values[1:], 0], strict=True)
        return (str(sum(-value if value < after else value for value, after in pairs)),)
    return tuple(_PATH_PART.findall(written.lower()))


def read_instruments(text: str, shape: str, triggers: frozenset[str]) -> list[Instrument]:
    found = [] if triggers.isdisjoint(_TITLE_TRIGGERS) else _read_titles(text)
    is_named = "0" in shape and not triggers.isdisjoint(_NUMBER_TRIGGERS)
    if is_named or ("000" in shape and _NUMBERED_SHAPE.search(shape)):
        for match in _NUMBERED.finditer(text):
            if match["acronym"]:
                if match["initials"] not in _NOT_ACTS:
                    initials = (match["initials"].lower(),)
                    found.append(Instrument(*match.span(), initials, int(match["year"]), "acronym"))
            elif match["number"]:
                numbers = tuple(re.findall(r"\d+", match.group()))
                found.append(Instrument(*match.span(), numbers, 0, "number"))
            else:
                words = tuple(re.findall(r"\d+|[a-z]+", re.sub(r"\. ?", "", match.group().lower())))
                found.append(Instrument(*match.span(), words, 0, "case"))
    return found


def _read_titles(text: str) -> list[Instrument]:
    found: list[Instrument] = []
    floor = 0
    for ending in _ENDING.finditer(text):
        if not (ending["year"] or ending.group() == " Act"):
            continue
        name = _NAME_BEFORE.search(text, max(floor, ending.start() - 200), ending.start())
        follows = found and found[-1].end == floor
        amends = follows and _SUBTITLES.fullmatch(text, floor, ending.start())
        floor = ending.end()
        if amends:
            start = found.pop().start
        elif name and word_before(text, ending.start()) not in ("the", "of"):
            start = _title_start(text, name.start(), ending.start())
        else:
            continue
        year = int(ending["year"] or 0)
        words = title_words(text[start : ending.start("year") if year else ending.end()])
        if len(words) > 1:
            found.append(Instrument(start, ending.end(), words, year, "title"))
    return found


def _title_start(text: str, start: int, end: int) -> int:
    """Drop what only leads up to the title, as in "Under the" or "In Scotland, the"."""
    lead_in = _LEAD_IN.match(text[start:end])
    start += lead_in.end() if lead_in else 0
    first, _, rest = text[start:end].partition(" ")
    while rest and _only_leads_in(first, rest, opens_sentence=start == 0):
        start += len(first) + 1
        first, _, rest = rest.partition(" ")
    return start


def _only_leads_in(word: str, rest: str, *, opens_sentence: bool) -> bool:
    if word.lower() in FUNCTION_WORDS or word.rstrip(",") in ("Yes", "No"):
        return True
    return opens_sentence and rest.startswith("the ") and is_in_dictionary(word.lower())


def title_words(title: str) -> tuple[str, ...]:
    return tuple(word for word in WORD.findall(fold(title)) if word not in FUNCTION_WORDS)
