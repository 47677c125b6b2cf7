"""Reads a sentence's clauses: what each denies, and what it obliges or allows."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from .._data import word_set
from .._document.lazy import regex
from .._document.mapped import Span
from .._document.words import FUNCTION_WORDS, part_of_speech
from .reading import Reading

Force = Literal["must", "may", "should", "must not", "need not"]

NEGATIONS = word_set("negations")

_AUXILIARY = r"(?:is|are|was|were|has|have|had|does|do|did|will|shall|must|may|can|should|would)"
_BOUNDARY = regex(
    r"[;:—()]| - |,(?! (?:[\w-]+ )?[\w-]+(?:,| (?:or|nor|and)\b))|, (?=(?:and|but) )"
    r"|\b(?:but|although|though|while|whereas|because|which|who|if|unless|when|where|so|however|yet"
    rf"|despite|except|with(?= no\b)|and(?= (?:[\w-]+ ){{0,3}}{_AUXILIARY}(?:n't|not)?\b| (?:no"
    rf"|not|it|they|the|\w+s|\w+ed)\b))\b"
)
_NOT_A_DENIAL = regex(
    r"not (?:only|just|least|limited|to mention)"
    r"|(?:no|not|cannot|can't) (?:be )?(?:more|less|fewer|later|earlier|greater|longer) than"
    r"|not (?:to )?exceed|no matter|no\.|no,|no$|without (?:limitation|prejudice|delay|undue)"
    r"|or not|not\b[^.]{0,40}\bbut also",
    re.IGNORECASE,
)
_BE = r"(?:is|are|be|was|were|'re|am)"
_MODAL = regex(
    rf"\b(?:(?P<need_not>need not|needn't|(?:do|does|will)(?: not|n't) (?:have|need) to"
    rf"|won't (?:have|need) to|(?:optional|no need|(?:not |n't |un)necessary) to"
    rf"|{_BE}(?: not|n't) (?:required|obliged|obligated) to)"
    rf"|(?P<must_not>(?:must|shall|may|can) (?:not|never)|mustn't|cannot|can't"
    rf"|(?:has|have) no (?:right|power) to"
    rf"|{_BE}(?: not|n't) (?:allowed|permitted|entitled) to|{_BE} (?:prohibited|forbidden"
    rf"|barred) from)"
    rf"|(?P<must>must|shall|(?:has|have|needs?) to|{_BE} (?:\w+ly )?(?:required|obliged"
    rf"|obligated) to)"
    rf"|(?P<should>should(?! not| never)|ought to|{_BE} (?:advised|encouraged|recommended) to)"
    rf"|(?P<may>may|can|{_BE} (?:entitled|allowed|permitted|free) to|(?:has|have) the (?:right"
    rf"|power|option) to))\b",
    re.IGNORECASE,
)
_DELAYING = frozenset({"by", "in", "at", "on", "with", "within", "as", "from", "under", "upon"})
_ASIDE = regex(r",[^,;]{1,160},")


@dataclass(slots=True)
class Clause:
    words: range
    """Indexes into the reading's words."""
    negations: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Obligation:
    span: Span
    force: Force
    action: int
    """The index of the verb that it governs."""
    subject: frozenset[str]


def read_clauses(reading: Reading) -> list[Clause]:
    cuts = [reading.word_at(mark.start()) for mark in _BOUNDARY.finditer(reading.rest)]
    clauses = [Clause(range(a, b)) for a, b in pairwise([0, *cuts, len(reading.words)]) if a < b]
    for clause in () if NEGATIONS.isdisjoint(reading.words) else clauses:
        clause.negations = [i for i in clause.words if _denies(reading, i)]
    return clauses


def _denies(reading: Reading, index: int) -> bool:
    if reading.words[index] not in NEGATIONS:
        return False
    return len(reading.words) == 1 or not _NOT_A_DENIAL.match(reading.text, reading.spans[index][0])


def read_obligations(reading: Reading) -> list[Obligation]:
    found, words, text = [], reading.words, reading.text
    for match in _MODAL.finditer(reading.rest):
        force: Force = (match.lastgroup or "").replace("_", " ")  # type: ignore[assignment]
        modal = reading.word_at(match.start())
        phrase = reading.word_at(text.rfind(",", 0, match.start()) + 1)
        if words[phrase] in ("no", "neither", "nothing", "none") and modal - phrase < 14:
            force = "must not"
        subject = frozenset(filter(None, reading.free_terms[max(phrase, modal - 4) : modal]))
        first = reading.word_at((_ASIDE.match(reading.rest, match.end()) or match).end())
        action = _action(words, first) if match.group() != "May" else None
        if action and (force != "may" or words[action] not in word_set("happenings")):
            found.append(Obligation(match.span(), force, action, subject))
    return found


def _action(words: list[str], start: int) -> int | None:
    """The verb after a modal. In "may by regulations amend" it comes after a phrase."""
    is_delayed = start < len(words) and words[start] in _DELAYING
    for i in range(start + 2 * is_delayed, min(start + (12 if is_delayed else 4), len(words))):
        is_content = words[i] not in FUNCTION_WORDS or words[i] == "have"
        if is_content and part_of_speech(words[i]) in ("v" if is_delayed else "vnap"):
            return i
    return None
