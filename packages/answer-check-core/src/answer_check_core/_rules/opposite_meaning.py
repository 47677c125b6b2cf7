"""A word is the opposite of the source's: before for after, passed for failed, more for less.

The words around it must be the same, and the source must not use both.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from .._document.words import (
    FUNCTION_WORDS,
    listed_terms,
    may_be_a_verb,
    part_of_speech,
    synonym_terms,
    terms_named,
)
from .._evidence.counterparts import (
    clause_of,
    clause_terms,
    closest,
    counterparts,
    is_negated,
    neighbours,
)
from .._evidence.matches import USABLE, Outcome
from .._evidence.opposites import direction_of, directions, keys_of, opposites, same_side
from .._passages.passage import Passage
from .._read.reading import TAKEN
from .._read.schedules import hour_ranges, read_days
from .._values.moments import WEEKDAYS
from .._values.units import PERIODS
from .restyling import in_case_of, reversed_word
from .rule import Case, Example, Flag, Rule

_TIME_NOUNS = frozenset(name + plural for name in PERIODS for plural in ("", "s"))
_NEVER = 99
_ORDER = {"before": "after", "prior": "after", "after": "before"}
_ORDERING = terms_named(_ORDER)
_RARITY = frozenset({"few", "rarely"})
_EXCEPTING = frozenset({"except", "unless", "apart"})
_SWITCHING = frozenset({"turn", "turned", "turning", "switch", "switched"})


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    ours, table = statement.passage, opposites()
    if len(statement.terms) < 2 or ours.is_heading or not statement.nearest:
        return
    own = ours.terms.union(FUNCTION_WORDS.intersection(ours.words))
    if not _ORDERING.isdisjoint(own) and (flag := _order_reversed(case)):
        yield flag
        return
    wanted = frozenset().union(*map(table.__getitem__, filter(table.__contains__, own))) - own
    small = wanted & FUNCTION_WORDS
    holders = [
        p
        for p in statement.nearest
        if not wanted.isdisjoint(p.terms) or (small and not small.isdisjoint(p.words))
    ]
    if not holders:
        return
    keys = {source: keys_of(source.words) for source in holders}
    for i, key in enumerate(keys_of(ours.words)):
        if key not in table or ours.words[i] in _ORDER:
            continue
        opposed = table[key] & wanted
        sources = [source for source in holders if not opposed.isdisjoint(keys[source])]
        for source in _closest(case, key, sources) if sources else ():
            places = [j for j, each in enumerate(keys[source]) if each in opposed]
            j = max(places, key=partial(_anchors, ours, i, source))
            if _is_reversed(case, i, key, source, j):
                yield _flag(ours, i, source, j)
                return


def _closest(case: Case, key: str, sources: list[Passage]) -> list[Passage]:
    """Those that share the sentence's other words, unless one with the word itself shares more."""
    rest = case.statement.terms - {key}
    shared = {each: len(rest & each.implied_terms) for each in case.statement.nearest}
    agreeing = [n for each, n in shared.items() if key in each.terms or key in each.words]
    fewest = max(min(2, len(rest)), *agreeing, 1)
    return sorted((each for each in sources if shared[each] >= fewest), key=lambda p: -shared[p])


def _order_reversed(case: Case) -> Flag | None:
    """ "Before" and "after" are too common to compare alone, so each goes with what follows it."""
    ours, topic = case.statement.passage, case.statement.topic - _ORDERING
    found = counterparts(case.statement, topic) if topic else []
    if not found or found[0].share < 0.7 or found[0].shared < 2:
        return None
    close = closest(found)
    for (word, event), i in _orderings(ours).items():
        theirs = [_orderings(passage) for passage in close]
        j = theirs[0].get((_ORDER[word], event))
        if j is None or any((word, event) in each for each in theirs):
            continue
        has_both = (_ORDER[word], event) in _orderings(ours) or any(
            each == word and event in neighbours(close[0], k, 2)[1]
            for k, each in enumerate(close[0].words)
        )
        if not has_both and is_negated(ours, i) == is_negated(close[0], j):
            return _flag(ours, i, close[0], j)
    return None


def _orderings(passage: Passage) -> dict[tuple[str, str], int]:
    places = [
        (i, neighbours(passage, i, 1)[1]) for i, word in enumerate(passage.words) if word in _ORDER
    ]
    return {
        (passage.words[i].replace("prior", "before"), after[0]): i for i, after in places if after
    }


def _flag(ours: Passage, i: int, source: Passage, j: int) -> Flag:
    span, source_span = ours.reading.spans[i], source.reading.spans[j]
    written, other = ours.text.text[slice(*span)], source.text.text[slice(*source_span)]
    same_form = (
        written[-2:] == other[-2:]
        or other in ("before", "after")
        or ours.words[i] in FUNCTION_WORDS
    )
    fix = (
        in_case_of(written, other.lower() if written.islower() else other)
        if same_form
        else reversed_word(written)
    )
    detail = f'The source says "{other}", not "{written}".'
    return Flag(span, detail, source, source.text.origin(*source_span), fix or other, bool(fix))


def _is_free(case: Case, index: int) -> bool:
    """Not part of a bound such as "up to", nor of a disclaimer."""
    reading = case.statement.reading
    position = reading.spans[index][0]
    if reading.words[index].removesuffix("s") in WEEKDAYS and (
        len(set(WEEKDAYS) & set(reading.terms)) > 1 or case.library.timetable.days
    ):
        return False
    if reading.rest[position] == TAKEN:
        return False
    in_bound = any(
        f.bound_span and f.bound_span[0] <= position < f.bound_span[1] for f in reading.figures
    )
    return not in_bound and case.statement.asserts(position)


def _is_same_sort(word: str, other: str) -> bool:
    """Stems make "months" one with "monthly", and "option" with "optional"."""
    if word in _TIME_NOUNS or other in _TIME_NOUNS or word == f"{other}lessness":
        return False
    if "excluding" in (word, other) and not {word, other} & {"including", "includes", "included"}:
        return False  # As a preposition it only qualifies a figure.
    negative, positive = sorted((word, other), key=lambda each: not each.startswith("un"))
    if negative.startswith("un") and negative.endswith("d") and negative[2:4] == positive[:2]:
        return positive.endswith("d")  # To resolve what is unresolved reverses nothing.
    if word.endswith("ly") != other.endswith("ly") and word[:4] != other[:4]:
        return False
    kinds = {part_of_speech(word), part_of_speech(other)}
    is_nominal = any(each.endswith(("ity", "ion", "ness", "ment")) for each in (word, other))
    return (
        kinds != {"n", "a"}
        or not is_nominal
        or word.endswith(other)
        or other.endswith(word)
        or word[-2:] == other[-2:]
    )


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


def _is_reversed(case: Case, i: int, key: str, source: Passage, j: int) -> bool:
    ours = case.statement.passage
    anchors = _anchors(ours, i, source, j)
    if not anchors or anchors < _anchors_needed(case, i, key, source, j):
        return False
    if key in directions() and len(case.matches) > 2 and not ours.words[i].endswith("ed"):
        return False  # Which figure it goes with is for `wrong_direction` to work out.
    if not _is_free(case, i) or not _is_same_sort(ours.words[i], source.words[j]):
        return False
    if source.is_heading or (not source.cell and ours.terms.isdisjoint(source.terms)):
        return False
    if _follow_other_names(ours, i, source, j) or _is_the_other_part(case, i, source, j):
        return False
    if "not" in source.words[j:] and source.words[source.words.index("not", j) - 1] == "but":
        return False  # "Allowed in one but not in the other."
    if "only" in ours.words and not _EXCEPTING.isdisjoint(source.words[j:]):
        return False
    if "?" in source.text.text[-2:] or not _RARITY.isdisjoint(source.words[:j]):
        return False
    if is_negated(ours, i) != is_negated(source, j) or not _same_comparison(ours, i, source, j):
        return False
    case.in_doubt = True
    is_a_state = ours.words[i].endswith("ed") and "be" not in ours.words[:i]
    if is_a_state and source.words[max(0, j - 1)] in ("may", "can"):
        return False  # What one may enable is disabled until then.
    if "".join(ours.words[max(0, i - 1) : i + 1]) == source.words[j]:
        return False  # "Non-profit" is "nonprofit".
    if ours.words[i].startswith("un") and _is_denied_nearby(case, source.word_terms[j]):
        return False
    if _draws_a_contrast(ours, i, source.word_terms[j]):
        return False
    alike = same_side(key) | synonym_terms(ours.words[i])
    return not any(
        each in alike
        and each != source.word_terms[j]
        and _anchors(ours, i, passage, k) >= anchors - 1
        for passage in case.statement.nearest
        for k, each in enumerate(keys_of(passage.words))
    )


def _is_the_other_part(case: Case, i: int, source: Passage, j: int) -> bool:
    """The rest of a whole, the far end of opening hours, or a day in a range or cut short."""
    ours = case.statement.passage
    unstated = (each for each in case.matches if each.outcome in USABLE and not each.backings)
    if any(each.working or each.claim.kind == "percent" for each in unstated):
        return may_be_a_verb(ours.words[i]) and not direction_of(ours.word_terms[i])
    if ours.word_terms[i] in ("open", "close"):
        return bool(hour_ranges(source.reading))
    days = {day for each in read_days(ours.words[i]) for day in each.days}
    texts = (each.text.text for each in case.statement.nearest[:3] if days)
    named = (each for text in texts for each in read_days(text) if days & each.days)
    return any(len(each.days) > 1 or each.span[1] - each.span[0] < len("Monday") for each in named)


def _draws_a_contrast(ours: Passage, i: int, theirs: str) -> bool:
    """As in "required here and optional there", where the source is of "here"."""
    if ours.words[i] != "optional":
        return False
    return bool(ours.obligations) or not ours.terms.isdisjoint(same_side(theirs))


def _is_denied_nearby(case: Case, term: str) -> bool:
    """ "Unpaid" restates "is not paid"."""
    return any(
        is_negated(passage, k)
        for passage in case.statement.nearest[:3]
        if passage.may_deny
        for k, each in enumerate(passage.word_terms)
        if each == term
    )


def _follow_other_names(ours: Passage, i: int, source: Passage, j: int) -> bool:
    """As in "Leeds climb" beside "Leeds won, while Derby drop"."""
    if not i or not j or ours.words[i - 1] == source.words[j - 1]:
        return False
    theirs = next((name for name in source.names if j - 1 in name.words), None)
    others = {source.words[k] for name in source.names if name is not theirs for k in name.words}
    return theirs is not None and ours.words[i - 1] in others


def _anchors_needed(case: Case, i: int, key: str, source: Passage, j: int) -> int:
    """Small words need more in common around them, and a word new to the sources less."""
    ours = case.statement.passage
    word, other = ours.words[i], source.words[j]
    (before, after), (their_before, their_after) = neighbours(ours, i, 1), neighbours(source, j, 1)
    is_a_state = ours.words[max(0, i - 1)] == source.words[max(0, j - 1)] == "is"
    is_switched = _SWITCHING.intersection(ours.words[max(0, i - 3) : i], source.words)
    if word in ("on", "off") and not (is_a_state or is_switched):
        return _NEVER
    if source.words[j - 1 : j + 2] == ["the", other, "of"] and "of" not in ours.words[i : i + 2]:
        return _NEVER  # "Credits start" says nothing of "the end of the month".
    if other in ("before", "after") and ours.words[max(0, i - 1)] == "the":
        return _NEVER  # "The earlier notice" is not the opposite of "after the notice".
    if key in listed_terms("converses") and before != their_before:
        return _NEVER
    if word in ("both", "either"):
        return 5
    if (word in FUNCTION_WORDS or other in FUNCTION_WORDS) and after != their_after:
        return _NEVER
    is_adjacent = before == their_before != [] or after == their_after != []
    is_plain = is_adjacent or word.endswith(other) or part_of_speech(word) == "a"
    is_unseen = (is_plain and key not in case.index.postings) or (
        word not in case.index.words and synonym_terms(word).isdisjoint(source.terms)
    )
    backed = case.with_outcome(Outcome.BACKED)
    has_its_figures = sum(each.backings[0].passage is source for each in backed) > 1
    if has_its_figures and word.endswith("ed") and other.endswith("ed") and key not in directions():
        return 1
    around = sum(map(len, neighbours(ours, i, 3)))
    return min(3 - (is_unseen and word not in FUNCTION_WORDS), around + (not source.cell))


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
            "This release lowered the default request timeout.",
            "This release raised the default request timeout.",
            "This release reduced the default request timeout.",
            "lowered",
        ),
    ),
    check,
)
