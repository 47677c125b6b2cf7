"""Whose law a citation is, going by the words around it."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import lru_cache
from itertools import islice

from legal_rag_router import Router, RouteStatus
from legal_rag_router.normalise import title_words

from answer_check_core.extend import LawCitation

from ._places import FOREIGN_ACTS, FOREIGN_SIGN, UK_NAME, UK_SIGN

# "Act of 1964" is American; "Act, 2013" is Indian, Canadian or South African.
_FOREIGN_STYLE = re.compile(r"\b(?:Act|Code)(?:\s+of|\s*,)\s+\d{4}")
_UK_NUMBER = re.compile(r"\bS\.?\s?I\.?\s*(?:No\.?\s*)?\d{4}\s*(?:/|No\.?)\s*\d|\d{4},?\s+c\.\s?\d")
_DATED_TITLE_END = re.compile(r"\b(?:Act|Regulations|Order|[A-Z]{3,6})\s+\d{4}\b")
_TITLE_CHARS = 120
_MOST_TITLES = 40
_MOST_MENTIONS = 8
_NEARBY_CHARS = 300


class Jurisdiction(Enum):
    UK = auto()
    FOREIGN = auto()
    DOUBTFUL = auto()
    """Another country is in the picture, and the sentence does not say which is meant."""
    UNSTATED = auto()


def jurisdiction_of(citation: LawCitation, router: Router) -> Jurisdiction:
    """The nearest sign decides: the citation, its sentence, the conversation, the sources."""
    written = citation.instrument
    before, _, after = citation.sentence.partition(written)
    if _labelled_uk(before, written, after):
        return Jurisdiction.UK
    if _FOREIGN_STYLE.search(written) or _is_known_foreign(written):
        return Jurisdiction.FOREIGN
    # A real UK title can name another country, as the Australia Act 1986 does.
    own_words = written if router.route(written).status is RouteStatus.BOUNDED else ""

    def is_foreign(text: str) -> bool:
        return any(sign not in own_words for sign in _foreign_signs(text))

    sources = citation.source_text
    if is_foreign(citation.sentence):
        return Jurisdiction.FOREIGN
    if UK_NAME.search(citation.sentence):
        return Jurisdiction.UK
    if is_foreign(citation.context):
        return Jurisdiction.DOUBTFUL
    sources_are_foreign = is_foreign(sources)
    if sources_are_foreign and is_foreign(_around(written, sources)):
        return Jurisdiction.DOUBTFUL
    if _shows_uk(citation.context, router):
        return Jurisdiction.UK
    if sources_are_foreign:
        return Jurisdiction.DOUBTFUL
    return Jurisdiction.UK if _shows_uk(sources, router) else Jurisdiction.UNSTATED


def _labelled_uk(before: str, written: str, after: str) -> bool:
    return bool(
        re.search(r"\b(?:UK|United Kingdom|Britain)(?:['’]s)?\s+$", before[-30:])
        or re.match(r"(?:[Tt]he )?UK\b", written)
        or re.match(r"\s*\(UK\)", after)
        or _UK_NUMBER.search(written)
    )


def _is_known_foreign(written: str) -> bool:
    title = " ".join(title_words(written))
    return any(f" {known} " in f" {title} " for known in FOREIGN_ACTS)


def _around(written: str, text: str) -> str:
    mentions = islice(re.finditer(re.escape(written), text), _MOST_MENTIONS)
    return "\n".join(
        text[max(0, mention.start() - _NEARBY_CHARS) : mention.end() + _NEARBY_CHARS]
        for mention in mentions
    )


# Every citation of a draft brings the same long context and sources.
@lru_cache(maxsize=8)
def _foreign_signs(text: str) -> frozenset[str]:
    return frozenset(FOREIGN_SIGN.findall(text))


@lru_cache(maxsize=8)
def _shows_uk(text: str, router: Router) -> bool:
    if UK_NAME.search(text) or UK_SIGN.search(text) or _UK_NUMBER.search(text):
        return True
    for end in islice(_DATED_TITLE_END.finditer(text), _MOST_TITLES):
        window = text[max(0, end.start() - _TITLE_CHARS) : end.end()].rpartition("\n")[2]
        if any(c.resolution == "resolved" for c in router.route(window).citations):
            return True
    return False
