"""Reads a sentence's clauses: what each denies, and what it obliges or allows."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from .._data import word_set
from .._document.mapped import Span
from .._document.words import FUNCTION_WORDS, part_of_speech
from .reading import Reading

Force = Literal["must", "may", "should", "must not", "need not"]

NEGATIONS = word_set("negations")
MODAL_WORDS = frozenset(
    [
        "must",
        "shall",
        "may",
        "can",
        "cannot",
        "can't",
        "should",
        "shouldn't",
        "mustn't",
        "needn't",
        "ought",
        "need",
        "needs",
        "have",
        "has",
        "required",
        "obliged",
        "free",
        "obligated",
        "entitled",
        "allowed",
        "permitted",
        "prohibited",
        "optional",
        "necessary",
        "encouraged",
        "advised",
        "unnecessary",
    ]
)

_AUXILIARY = r"(?:is|are|was|were|has|have|had|does|do|did|will|shall|must|may|can|should|would)"
_BOUNDARY = re.compile(
    r"[;:—()]| - |,(?! (?:[\w-]+ )?[\w-]+(?:,| (?:or|nor|and)\b))|, (?=(?:and|but) )"
    r"|\b(?:but|although|though|while|whereas|because|which|who|if|unless|when|where|so|however|yet"
    rf"|despite|except|with(?= no\b)|and(?= (?:[\w-]+ ){{0,3}}{_AUXILIARY}(?:n't|not)?\b| (?:no"
    rf"|not|it|they|the|\w+s|\w+ed)\b))\b"
)
_NOT_A_DENIAL = re.compile(
    r"not (?:only|just|least|limited|to mention)"
    r"|(?:no|not|cannot|can't) (?:be )?(?:more|less|fewer|later|earlier|greater|longer) than"
    r"|not (?:to )?exceed|no matter|no\.|no,|no$|without (?:limitation|prejudice|delay|undue)"
    r"|or not|not\b[^.]{0,40}\bbut also",
    re.IGNORECASE,
)
_BE = r"(?:is|are|be|was|were|'re|am)"
_MODAL = re.compile(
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
_DETERMINERS = frozenset({"a", "an", "the", "this", "that", "any", "such", "each", "its", "their"})
_PREPOSITIONS = frozenset({"to", "of", "in", "under", "for", "on", "with", "by", "from"})
_DELAYING = frozenset({"by", "in", "at", "on", "with", "within", "as", "from", "under", "upon"})
_ASIDE = re.compile(r",[^,;]{1,160},")
# With these, "may" and "can" speak of what is possible, not of what is allowed.
_HAPPENINGS = frozenset(
    [
        "have",
        "cause",
        "lead",
        "result",
        "vary",
        "differ",
        "occur",
        "help",
        "seem",
        "want",
        "need",
        "find",
        "feel",
        "experience",
        "depend",
        "affect",
        "happen",
        "become",
        "appear",
        "look",
        "see",
        "expect",
        "mean",
    ]
)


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
    subject: list[int]
    passive: bool


def read_clauses(reading: Reading) -> list[Clause]:
    cuts = [reading.word_at(mark.start()) for mark in _BOUNDARY.finditer(reading.rest)]
    clauses = [Clause(range(a, b)) for a, b in pairwise([0, *cuts, len(reading.words)]) if a < b]
    if not NEGATIONS.isdisjoint(reading.words):
        places = [
            i for i, word in enumerate(reading.words) if word in NEGATIONS and _denies(reading, i)
        ]
        for clause in clauses:
            clause.negations = [i for i in places if i in clause.words]
        _deny_each_paragraph(reading, clauses)
    return clauses


def _deny_each_paragraph(reading: Reading, clauses: list[Clause]) -> None:
    """In "does not— (a) affect ..., (b) prevent ...", the denial governs every paragraph."""
    for clause in clauses:
        last = clause.words[-1]
        if clause.negations == [last] and reading.text.startswith("— (a)", reading.spans[last][1]):
            for other in clauses:
                if other.words.start > last + 1 and _is_paragraph_letter(
                    reading, other.words.start - 1
                ):
                    other.negations = other.negations or [last]
            return


def _denies(reading: Reading, index: int) -> bool:
    start = reading.spans[index][0]
    idiom = _NOT_A_DENIAL.match(reading.text, start) and len(reading.words) > 1
    return not idiom and not reading.text.endswith("whether or ", 0, start)


def read_obligations(reading: Reading) -> list[Obligation]:
    found = []
    for match in _MODAL.finditer(reading.rest):
        if match.group() == "May" or reading.text.endswith(" a ", 0, match.start()):
            continue
        force: Force = (match.lastgroup or "").replace("_", " ")  # type: ignore[assignment]
        aside = _ASIDE.match(reading.rest, match.end())
        first = reading.word_at((aside or match).end())
        subject = _subject(reading, reading.word_at(match.start()))
        modal = reading.word_at(match.start())
        before = reading.words[subject[0] - 1] if subject and subject[0] else ""
        phrase = reading.word_at(reading.text.rfind(",", 0, match.start()) + 1)
        opening = reading.words[phrase] if modal - phrase < 14 else ""
        if subject and subject[0] == phrase:
            before = ""  # The "No," that opens a reply denies nothing after it.
        if {before, opening} & {"no", "neither", "nothing", "none"}:
            force = "must not"
        elif not NEGATIONS.isdisjoint(reading.words[max(0, modal - 1) : modal]):
            force = "must not" if force == "may" else "need not"
        elif (force == "may" and (before == "some" or opening == "some")) or (
            match.group() == "can"
            and (
                "whether" in reading.words[:modal]
                or "if" in reading.words[max(0, modal - 3) : modal]
            )
        ):
            continue
        for action, passive in _actions(reading, first):
            is_idiom = reading.words[action + 1 : action + 2] == ["regard"]
            if force != "may" or reading.words[action] not in _HAPPENINGS or is_idiom:
                found.append(Obligation(match.span(), force, action, subject, passive))
    return found


def _actions(reading: Reading, first: int) -> list[tuple[int, bool]]:
    """The verb after a modal, and that of each lettered paragraph that follows it."""
    words = reading.words
    if words[first : first + 2] in (["choose", "to"], ["opt", "to"], ["wish", "to"]):
        first += 2
    elif words[first + 1 : first + 3] == ["whether", "to"]:
        first += 3
    starts = [first]
    if first < len(words) and reading.text.startswith("(a)", reading.spans[first][0] - 1):
        starts = [i + 1 for i in range(first, len(words)) if _is_paragraph_letter(reading, i)]
    actions = []
    for start in starts:
        # "May by regulations amend": the verb comes after the phrase.
        is_delayed = start < len(words) and words[start] in _DELAYING
        for i in range(start + 2 * is_delayed, min(start + (12 if is_delayed else 4), len(words))):
            if words[i] in FUNCTION_WORDS and words[i] != "have":
                continue
            kind = part_of_speech(words[i])
            if kind == "v" or (kind != "r" and not is_delayed):
                actions.append((i, "be" in words[start:i]))
                break
    return actions


def _is_paragraph_letter(reading: Reading, index: int) -> bool:
    start, end = reading.spans[index]
    return end - start == 1 and reading.text[start - 1 : end + 1] == f"({reading.words[index]})"


def _subject(reading: Reading, modal: int) -> list[int]:
    """The noun phrase that a modal is said of, without what describes it."""
    words, terms, text = reading.words, reading.free_terms, reading.text
    end = modal
    if (
        modal
        and _is_paragraph_letter(reading, modal - 1)
        and (dash := text.rfind("—", 0, reading.spans[modal - 1][0])) > 0
    ):
        end = modal = reading.word_at(dash)
    if 0 < modal < len(words) and text.endswith(", ", 0, reading.spans[modal][0]):
        opening = text.rfind(",", 0, reading.spans[modal - 1][0])
        end = reading.word_at(opening) if opening > 0 else modal
    while end and words[end - 1] in ("also", "then", "only", "still", "will"):
        end -= 1
    floor = (
        reading.word_at(max(text.rfind(mark, 0, reading.spans[end - 1][0]) for mark in ",;—:") + 1)
        if end
        else 0
    )
    relative = next(
        (i for i in range(floor + 1, end) if words[i] in ("who", "which") and terms[i - 1]), None
    )
    end = relative or end
    subject: list[int] = []
    for _ in range(4):
        start = end
        while (
            start > floor
            and end - start < 5
            and (terms[start - 1] or (words[start - 1] == "of" and start < end))
        ):
            start -= 1
        subject = [i for i in range(start, end) if terms[i]] or subject
        while start > floor and (
            words[start - 1] in _DETERMINERS or reading.terms[start - 1] != terms[start - 1]
        ):
            start -= 1
        if start - 1 <= floor or words[start - 1] not in _PREPOSITIONS:
            break
        end = start - 1
    return subject
