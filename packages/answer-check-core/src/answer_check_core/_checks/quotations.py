"""Words in quotation marks are not the source's words, or are cut so that they mislead."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from .._align.spellings import Spellings
from .._data import word_set
from .._document.lazy import regex
from .._document.words import terms_of, words_of
from .._passages.passage import Passage
from .._read.clauses import NEGATIONS
from .._read.names import read_quotations
from .counterparts import quoted
from .signal import Case, Kind, Signal

_OMISSION = regex(r"\.{3}|…|\[[^\]]{0,40}\]")
_MISQUOTED = Kind("misquoted", "quote_absent", "reference")
_CUT = Kind("cut_quotation", "quote_absent", "reference")
_SHORTEST = 3
_MOST_QUOTATIONS = 6


def check_quotations(case: Case) -> Iterator[Signal]:
    statement, index = case.statement, case.statement.index
    for start, end in read_quotations(statement.text)[:_MOST_QUOTATIONS]:
        parts = list(filter(None, map(words_of, _OMISSION.split(statement.text[start:end]))))
        words, given = [word for part in parts for word in part], words_of(case.setting.given_text)
        if len(words) < _SHORTEST or " ".join(parts[0]) in " ".join(given):
            continue
        nearest = index.search(dict.fromkeys(filter(None, terms_of(words)), 1.0), 3)
        found = [_closest(words, each) for each in nearest]
        share, source, wording = max(found, key=lambda each: each[0], default=(0.0, None, None))
        outside = statement.reading.words[: statement.reading.word_at(start)][-8:]
        features: dict[str, float] = {
            "closeness": share,
            "clause_terms": len(words),
            "is_attributed": not word_set("saying").isdisjoint(outside),
            "capitals": statement.text[start:end].istitle(),
        }
        spellings = case.statement.index.view(Spellings)
        joined = ["".join(part).replace("'", "") for part in parts]
        if not all(each in spellings.squeezed or each in spellings.letters for each in joined):
            detail = "These words are not in the sources."
            fix = wording if share >= 0.6 and len(parts) == 1 else None
            yield _MISQUOTED.at((start, end), detail, features, source if fix else None, fix)
        elif source and (cut := _left_out(parts, source)) != []:
            denying = NEGATIONS | word_set("reversing")
            if cut is None or (not denying.isdisjoint(cut) and denying.isdisjoint(outside)):
                features |= {"they_deny": cut is not None, "parts": len(parts)}
                detail = "The quotation is cut so that it says something else."
                yield _CUT.at((start, end), detail, features, source)


def _closest(words: list[str], passage: Passage) -> tuple[float, Passage, str | None]:
    """How much of a quotation a passage holds, and the stretch that it would be."""
    matcher = SequenceMatcher(None, words[:80], passage.words[:200], autojunk=False)
    blocks = matcher.get_matching_blocks()[:-1]
    if not blocks:
        return 0.0, passage, None
    longest = max(blocks, key=lambda each: each.size)
    blocks = [each for each in blocks if abs(each.b - each.a - longest.b + longest.a) < 4]
    first = max(0, blocks[0].b - blocks[0].a)
    last = min(len(passage.words), blocks[-1].b + len(words) - blocks[-1].a) - 1
    wording = quoted(passage, first, last) if last - first < 24 else None
    return sum(each.size for each in blocks) / len(words[:80]), passage, wording


def _left_out(parts: list[list[str]], source: Passage) -> list[str] | None:
    """The words just before and between the parts. None unless they are in order in one passage."""
    text = f" {' '.join(source.words)} "
    places, position = [], 0
    for part in parts:
        position = text.find(f" {' '.join(part)} ", position)
        if position < 0:
            return None if len(parts) > 1 else []
        places.append((position, position := position + len(" ".join(part)) + 1))
    between = " ".join(text[end:start] for (_, end), (start, _) in pairwise(places))
    return text[: places[0][0]].split()[-3:] + between.split()
