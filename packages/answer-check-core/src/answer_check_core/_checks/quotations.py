"""Words in quotation marks are not the source's words, or are cut so that they mislead."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from .._data import word_set
from .._document.words import terms_of, words_of
from .._passages.passage import Passage
from .._read.clauses import NEGATIONS
from .._read.names import read_quotations
from .counterparts import quoted
from .signal import Case, Signal, wording_signal

_OMISSION = re.compile(r"\.{3}|…|\[[^\]]{0,40}\]")
_SHORTEST = 3
_MOST_QUOTATIONS = 6


def check_quotations(case: Case) -> Iterator[Signal]:
    statement, index = case.statement, case.statement.index
    for start, end in read_quotations(statement.text)[:_MOST_QUOTATIONS]:
        parts = [
            words
            for part in _OMISSION.split(statement.text[start:end])
            if (words := words_of(part))
        ]
        words = [word for part in parts for word in part]
        if len(words) < _SHORTEST or " ".join(parts[0]) in " ".join(
            words_of(case.setting.given_text)
        ):
            continue
        nearest = index.search(dict.fromkeys(filter(None, terms_of(words)), 1.0), 3)
        share, source, wording = max(
            (_closest(words, each) for each in nearest),
            key=lambda each: each[0],
            default=(0.0, None, None),
        )
        outside = statement.reading.words[: statement.reading.word_at(start)][-8:]
        features: dict[str, float] = {
            "closeness": share,
            "clause_terms": len(words),
            "is_attributed": not word_set("saying").isdisjoint(outside),
            "capitals": statement.text[start:end].istitle(),
        }
        if not all(index.has_phrase(part) or _is_broken_in(part, case) for part in parts):
            detail = "These words are not in the sources."
            fix = wording if share >= 0.6 and len(parts) == 1 else None
            yield wording_signal(
                "quote_absent",
                "misquoted",
                (start, end),
                detail,
                features,
                source if fix else None,
                fix,
                family="reference",
            )
        elif source and (cut := _left_out(parts, source)) != []:
            denying = NEGATIONS | word_set("reversing")
            if cut is None or (not denying.isdisjoint(cut) and denying.isdisjoint(outside)):
                features |= {"they_deny": cut is not None, "parts": len(parts)}
                detail = "The quotation is cut so that it says something else."
                yield wording_signal(
                    "quote_absent",
                    "cut_quotation",
                    (start, end),
                    detail,
                    features,
                    source,
                    family="reference",
                )


def _is_broken_in(words: list[str], case: Case) -> bool:
    """Footnote marks, line numbers and hyphens break a source's words apart."""
    letters = "".join(filter(str.isalpha, "".join(words)))
    has_figure = any(map(str.isdigit, "".join(words)))
    return not has_figure and letters in case.setting.library.spellings.letters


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
    between = [
        word for (_, end), (start, _) in pairwise(places) for word in text[end:start].split()
    ]
    return text[: places[0][0]].split()[-3:] + between
