"""A person, place, organisation or product is in no source.

Case, possessives, initials, acronyms and demonyms are allowed for. A near miss is offered the
source's spelling.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from .._data import settings
from .._document.words import FUNCTION_WORDS, listed_terms
from .._evidence.counterparts import neighbours
from .._evidence.spellings import nearest_spelling
from .._passages.passage import Passage
from .._read.names import Name, bare, is_ordinary
from .rule import Case, Example, Flag, Rule

_SHORT_FORM = re.compile(r"(?: [\w&]{1,20}){0,5} \(([A-Z]{3,8})\)")
_LABEL = re.compile(r"[^:.]{1,60}:")


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    if statement.piece.block.kind == "code" or "\\" in statement.text:
        return
    for name in statement.passage.names:
        if not statement.asserts(name.start):
            continue
        missing = _missing(case, name) or _never_together(case, name) or _one_word_off(case, name)
        if not missing or _spells_out_an_acronym(case, name):
            continue
        written = statement.text[name.start : name.end]
        passage, nearest = _nearest(case, name, written)
        mends_typo = (
            nearest
            and all(is_ordinary(statement.reading.words[i]) for i in missing)
            and nearest_spelling(written, [nearest], 0.93)
        )
        is_unclear = not nearest and not _is_plainly_a_name(case, name, missing)
        if mends_typo or is_unclear or _adds_a_kind_of_place(case, name, missing):
            case.in_doubt = True
            continue
        if not nearest:
            passage, nearest = _in_its_place(case, name)
        detail = f'"{written}" is not in the sources' + (
            f', which have "{nearest}".' if nearest else "."
        )
        is_sure = bool(nearest and nearest_spelling(written, [nearest], 0.8))
        yield Flag((name.start, name.end), detail, passage, None, nearest, is_sure)


def _missing(case: Case, name: Name) -> list[int]:
    reading, spellings = case.statement.reading, case.library.spellings
    words = [reading.words[i] for i in name.words]
    return [
        i
        for position, i in enumerate(name.words)
        if not spellings.has_word(words[position])
        and len(words[position]) > 1
        and not {bare(words[position]), words[position]} & case.setting.given_words
        and not spellings.has_variant(
            words, position, reading.text[slice(*reading.spans[i])].removesuffix("s").isupper()
        )
    ]


def _spells_out_an_acronym(case: Case, name: Name) -> bool:
    """The name goes on to brackets with the short form, which is all that the sources have."""
    text = case.statement.text
    short = _SHORT_FORM.match(text, name.end)
    if not short or short[1].lower() not in case.index.words:
        return False
    capitals = "".join(filter(str.isupper, text[: short.start(1)]))
    own = sum(map(str.isupper, text[name.start : short.start(1)]))
    return capitals.endswith(short[1]) and own <= len(short[1])


def _never_together(case: Case, name: Name) -> list[int]:
    """A long name made of words that the sources only use apart."""
    reading = case.statement.reading
    terms = [reading.terms[i] for i in name.words]
    if len(terms) < 3 or not all(term in case.index.postings for term in terms):
        return []
    is_joined = any(case.index.holding(pair) for pair in pairwise(terms))
    return [] if is_joined else name.words


def _one_word_off(case: Case, name: Name) -> list[int]:
    """A long name is the source's with one inner word changed for one from elsewhere."""
    reading = case.statement.reading
    words = [bare(reading.words[i]) for i in name.words]
    if len(words) < 3 or case.index.has_phrase(reading.words[name.words[0] : name.words[-1] + 1]):
        return []
    for passage in case.statement.nearest[:3]:
        for other in (each for each in passage.names[:12] if len(each.words) == len(words)):
            theirs = [bare(passage.words[j]) for j in other.words]
            changed = [n for n, word in enumerate(words) if word != theirs[n]]
            if len(changed) == 1 and 0 < changed[0] < len(words) - 1:
                word = name.words[changed[0]]
                is_initial = min(len(words[changed[0]]), len(theirs[changed[0]])) < 4
                return [] if is_initial or reading.terms[word] in passage.all_terms else [word]
    return []


def _adds_a_kind_of_place(case: Case, name: Name, missing: list[int]) -> bool:
    """ "Kent County" may be all that the sources mean by "Kent"."""
    reading = case.statement.reading
    *rest, last = name.words
    if not rest or missing != [last] or reading.terms[last] not in listed_terms("kinds_of_place"):
        return False
    terms = [reading.terms[i] for i in rest]
    return any(
        [passage.word_terms[i] for i in other.words] == terms
        for passage in case.index.holding(terms)[:8]
        for other in passage.names[:12]
    )


def _is_plainly_a_name(case: Case, name: Name, missing: list[int]) -> bool:
    """Headings, labels and titles capitalise ordinary words."""
    statement = case.statement
    reading = statement.reading
    unusual = [i for i in missing if not is_ordinary(reading.words[i])]
    if len(name.words) == 1 and _is_own_acronym(case, statement.text[name.start : name.end]):
        return False
    if unusual:
        opens = reading.spans[unusual[0]][0] == 0 and len(name.words) == 1
        return not (
            opens and reading.words[0].endswith(("ly", "ing", "ed", "ness", "ity", "tion", "able"))
        )
    is_a_formula = "=" in statement.text or " / " in statement.text
    if is_a_formula or all(reading.terms[i] in listed_terms("parties") for i in missing):
        return False
    label = _LABEL.match(statement.text)
    content = [
        i for i, word in enumerate(reading.words) if word not in FUNCTION_WORDS and word.isalpha()
    ]
    capitalised = sum(reading.text[reading.spans[i][0]].isupper() for i in content)
    if (
        statement.passage.is_heading
        or statement.passage.cell
        or (label and name.start < label.end())
        or capitalised == len(content)
    ):
        return False
    return len(name.words) > 1 or name.start > 0


def _is_own_acronym(case: Case, written: str) -> bool:
    """The answer or the question spells it out, or it is a measure with a known meaning."""
    if not written.removesuffix("s").isupper() or len(written) > 8:
        return False
    letters = written.removesuffix("s").lower()
    spelled = r"\b" + r"\w*[ -]+(?:(?:of|and|on|to|the) )?".join(map(re.escape, letters))
    start = case.statement.passage.text.origin()[0]
    nearby = (
        f"{case.setting.question[:2000]} {case.setting.answer[max(0, start - 2000) : start + 2000]}"
    )
    return (
        letters in settings("words")["measures"]
        or f"{written} =" in nearby
        or re.search(spelled, nearby, re.IGNORECASE) is not None
    )


def _nearest(case: Case, name: Name, written: str) -> tuple[Passage | None, str | None]:
    statement = case.statement
    terms = {statement.reading.terms[i]: 1.0 for i in name.words}
    passages = [*case.index.search(terms, 3), *statement.nearest[:4]]
    names = {p.text.text[n.start : n.end]: p for p in passages for n in p.names[:12]}
    others = {text: p for text, p in names.items() if text not in statement.text}
    nearest = nearest_spelling(written, others, 0.75)
    if not nearest and len(name.words) > 1:
        ends = (written.split()[0], written.split()[-1])
        kin = [
            text
            for text in others
            if " " in text and (text.split()[0] == ends[0] or text.split()[-1] == ends[1])
        ]
        nearest = kin[0] if len(kin) == 1 and name.distinctive else None
    return (others[nearest], nearest) if nearest else (None, None)


def _in_its_place(case: Case, name: Name) -> tuple[Passage | None, str | None]:
    """The one name that the closest passage has between the same words."""
    statement = case.statement
    before, after = (
        neighbours(statement.passage, name.words[0], 3)[0],
        neighbours(statement.passage, name.words[-1], 2)[1],
    )
    for passage in statement.nearest[:2]:
        placed = set()
        for other in passage.names[:12]:
            text = passage.text.text[other.start : other.end]
            near = {
                *neighbours(passage, other.words[0], 2)[0],
                *neighbours(passage, other.words[-1], 2)[1],
            }
            if passage.cell and passage.cell.key:
                near |= passage.cell.key.terms
            if (
                text not in statement.text
                and (" " in text) == (len(name.words) > 1)
                and not near.isdisjoint(before[:2] + after[:1])
            ):
                placed.add(text)
        if len(placed) == 1:
            return passage, placed.pop()
    return None, None


RULE = Rule(
    "name_absent",
    "absent",
    "entity-fabrication",
    __doc__,
    (
        Example(
            "The order was sent with Norhaul.",
            "It was sent with Norhall.",
            "It is one of Norhaul's parcels.",
            "Norhaul",
        ),
    ),
    check,
)
