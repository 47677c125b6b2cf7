"""A word is the opposite of the source's: before for after, passed for failed, more for less.

The words around it must be the same, and the source must not use both.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._evidence.counterparts import clause_of, clause_terms, counterparts, is_negated, neighbours
from .._evidence.opposites import keys_of, listed_opposites, opposite_keys, same_side
from .._evidence.passages import Passage
from .._text.words import FUNCTION_WORDS, listed_terms, part_of_speech, synonym_terms
from .._readers.reading import TAKEN
from .._values.moments import WEEKDAYS
from .._values.units import PERIODS
from .restyling import in_case_of, reversed_word
from .rule import Case, Example, Flag, Rule


_TIME_NOUNS = frozenset(name + plural for name in PERIODS for plural in ("", "s"))
_SWITCHING = frozenset({"turn", "turned", "turning", "switch", "switched"})


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    if len(statement.terms) < 2 or statement.passage.is_heading:
        return
    found = counterparts(statement, statement.topic)
    close = [each.passage for each in found[:5] if each.shared >= 2 or each.share >= 0.5]
    if not close:
        return
    ours, reading = statement.passage, statement.reading
    keys = keys_of(reading.words)
    their_keys = [keys_of(passage.reading.words) for passage in close]
    own = frozenset(keys)
    for i, (word, key) in enumerate(zip(reading.words, keys, strict=True)):
        if key in their_keys[0] or key in listed_terms("vague_opposites") or (word in FUNCTION_WORDS and not listed_opposites(key)):
            continue
        opposites = opposite_keys(word, key) - own
        for source, theirs in zip(close, their_keys, strict=True):
            if opposites.isdisjoint(theirs) or not _is_free(case, i):
                continue
            j = max(
                (j for j, each in enumerate(theirs) if each in opposites),
                key=lambda j: _anchors(ours, i, source, j),
            )
            if _is_reversed(case, i, key, source, j, theirs):
                written, other = (
                    reading.text[slice(*reading.spans[i])],
                    source.reading.text[slice(*source.reading.spans[j])],
                )
                same_form = word[-2:] == other[-2:] or word in FUNCTION_WORDS
                fix = (
                    in_case_of(written, other.lower())
                    if same_form
                    else reversed_word(written) or other
                )
                source_span = source.text.origin(*source.reading.spans[j])
                detail = f'The source says "{other}", not "{written}".'
                yield Flag(
                    reading.spans[i],
                    detail,
                    source,
                    source_span,
                    fix,
                    same_form or reversed_word(written) is not None,
                )
                return


def _is_free(case: Case, index: int) -> bool:
    """Not part of a bound such as "up to", nor of a disclaimer."""
    reading = case.statement.reading
    position = reading.spans[index][0]
    if reading.words[index].removesuffix("s") in WEEKDAYS and (len(set(WEEKDAYS) & set(reading.terms)) > 1 or case.library.timetable.days):
        return False
    if reading.rest[position] == TAKEN:
        return False
    in_bound = any(
        f.bound_span and f.bound_span[0] <= position < f.bound_span[1] for f in reading.figures
    )
    return not in_bound and case.statement.asserts(position)


def _is_same_sort(word: str, other: str) -> bool:
    """Stems make "months" one with "monthly", and "option" with "optional"."""
    if word in _TIME_NOUNS or other in _TIME_NOUNS:
        return False
    kinds = {part_of_speech(word), part_of_speech(other)}
    is_nominal = any(each.endswith(("ity", "ion", "ness", "ment")) for each in (word, other))
    return kinds != {"n", "a"} or not is_nominal or word.endswith(other) or other.endswith(word) or word[-2:] == other[-2:]


def _anchors(ours: Passage, i: int, source: Passage, j: int) -> int:
    (before, after), (their_before, their_after) = neighbours(ours, i, 3), neighbours(source, j, 3)
    near = len(
        {*before, *after}
        & {*their_before, *their_after, *(t for label in source.labels for t in label.terms)}
    )
    return (
        near
        + (bool(after) and after[:1] == their_after[:1])
        + (bool(before) and before[:1] == their_before[:1])
    )


def _is_reversed(case: Case, i: int, key: str, source: Passage, j: int, theirs: list[str]) -> bool:
    ours = case.statement.passage
    word, other = ours.reading.words[i], source.reading.words[j]
    anchors = _anchors(ours, i, source, j)
    around = sum(map(len, neighbours(ours, i, 3)))
    if not _is_same_sort(word, other) or source.reading.terms[j] in listed_terms("vague_opposites"):
        return False
    if source.text.text.endswith(("?", '?"')) or {"few", "rarely"} & set(source.words[:j]):
        return False
    is_adjacent = any(a[:1] == b[:1] != [] for a, b in zip(neighbours(ours, i, 1), neighbours(source, j, 1), strict=True))
    is_plain = is_adjacent or word.endswith(other) or part_of_speech(word) == "a"
    is_new = is_plain and key not in case.index.postings and word not in FUNCTION_WORDS
    if anchors < min(3 - is_new, around + (not source.cell)) or not anchors:
        return False
    if is_negated(ours, i) != is_negated(source, j) or not _same_comparison(ours, i, source, j):
        return False
    if (
        word in FUNCTION_WORDS
        or other in FUNCTION_WORDS
        or word in ("before", "after", "prior", "following")
    ):
        if neighbours(ours, i, 1)[1] != neighbours(source, j, 1)[1]:
            return False
    if word in ("on", "off") and not _SWITCHING.intersection(ours.words[max(0, i - 3) : i], source.words):
        return False
    if word in ("both", "either") and anchors < 5:
        return False
    case.in_doubt = True
    alike = same_side(key) | synonym_terms(word)
    for passage in case.statement.nearest:
        for k, each in enumerate(theirs if passage is source else keys_of(passage.reading.words)):
            if each in alike and each != theirs[j] and _anchors(ours, i, passage, k) >= anchors - 1:
                return False
    return True


def _same_comparison(ours: Passage, i: int, source: Passage, j: int) -> bool:
    """A is higher than B if B is lower than A, so both must compare with the same thing."""
    standard, their_standard = _after_than(ours, i), _after_than(source, j)
    if standard and their_standard:
        return standard == their_standard
    compared, other, word = (standard, source, j) if standard else (their_standard, ours, i)
    return not compared or compared[0] not in clause_terms(other, clause_of(other, word))


def _after_than(passage: Passage, index: int) -> list[str]:
    if "than" not in passage.words[index : index + 10]:
        return []
    return neighbours(passage, passage.words.index("than", index), 1)[1]


RULE = Rule(
    "opposite_meaning",
    "conflict",
    "negation-flip",
    __doc__,
    (
        Example(
            "The default request timeout was lowered to 20 seconds.",
            "The default request timeout was raised to 20 seconds.",
            "The default request timeout was reduced to 20 seconds.",
            "lowered",
        ),
    ),
    check,
)
