"""A word stands where the source has its opposite, another party or another word."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, permutations

from .._align.statements import Statement
from .._data import phrases, settings, word_set
from .._document.words import (
    listed_terms,
    part_of_speech,
    person_words,
    relatives,
    synonym_terms,
    terms_of,
)
from .._passages.passage import Passage
from .._read.names import is_ordinary
from .counterparts import MOST_WORDS, around, likeness_of, local_likeness, quoted, span_of
from .restyling import in_case_of, reversed_word
from .signal import Case, Signal, wording_signal

_MOST_PASSAGES = 3
_MOST_SIGNALS = 6
_PREFIXES = ("un", "non", "in", "im", "ir", "dis")
_RULES = {
    "party": "wrong_party",
    "slot": "wrong_term",
    "alternative": "wrong_term",
    "scope": "wrong_term",
}


def _keys(passage: Passage) -> list[str]:
    """A word's term, or a function word itself."""
    return [
        term or word
        for term, word in zip(passage.word_terms[:MOST_WORDS], passage.words, strict=False)
    ]


def _keys_of(listed: str) -> list[str]:
    words = phrases(listed)
    return [term or word for term, word in zip(terms_of(words), words, strict=True)]


@cache
def _listed_rivals() -> dict[str, dict[str, str]]:
    """For each word, those that cannot be meant along with it, and how they are related."""
    lists, table = settings("words"), dict[str, dict[str, str]]()
    for name, relation in (
        ("alternatives", "alternative"),
        ("scopes", "scope"),
        ("opposites", "opposite"),
    ):
        for entry in lists[name]:
            for one, other in combinations(map(_keys_of, entry.split(" / ")), 2):
                for key in one:
                    table.setdefault(key, {}).update(dict.fromkeys(other, relation))
                for key in other if relation != "scope" else ():
                    table.setdefault(key, {}).update(dict.fromkeys(one, relation))
    return table


@cache
def _listed_kin() -> frozenset[tuple[str, str]]:
    """Words on the same side of a list, such as "delivery" and "receipt"."""
    entries = settings("words")["alternatives"] + settings("words")["opposites"]
    sides = [_keys_of(side) for entry in entries for side in entry.split(" / ")]
    return frozenset(pair for side in sides for pair in permutations(side, 2))


@lru_cache(4096)
def _rivals_of(word: str, key: str) -> dict[str, str]:
    rivals: dict[str, str] = {}
    if word not in word_set("vague_opposites") and word.isalpha() and len(word) > 2:
        prefixed = [prefix + word for prefix in _PREFIXES]
        prefixed += [
            word.removeprefix(p) for p in _PREFIXES if word.startswith(p) and len(word) > 6
        ]
        rivals.update(dict.fromkeys(terms_of(prefixed), "prefix"))
        rivals.update(dict.fromkeys(terms_of(relatives(word, "antonyms")), "antonym"))
    rivals |= _listed_rivals().get(key, {})
    return {other: relation for other, relation in rivals.items() if other not in ("", key)}


def _is_party(word: str) -> bool:
    return word in person_words() or word.removesuffix("s") in word_set("parties")


def check_swaps(case: Case) -> Iterator[Signal]:
    statement, passage = case.statement, case.statement.passage
    ours, free = _keys(passage), statement.reading.free_terms
    sources = {source: _keys(source) for source in statement.nearest}
    places: dict[str, list[tuple[Passage, int]]] = {}
    slots: dict[tuple[str, str], list[tuple[Passage, int]]] = {}
    for rank, (source, keys) in enumerate(sources.items()):
        for j, key in enumerate(keys):
            places.setdefault(key, []).append((source, j))
            if (
                rank < _MOST_PASSAGES
                and source.word_terms[j]
                and key not in passage.terms
                and key[0] > "9"
            ):
                for slot in _slots(keys, j):
                    slots.setdefault(slot, []).append((source, j))
    found = []
    claimed = {i for name in passage.names for i in name.words}
    parties = [
        (source, j)
        for source in list(sources)[:_MOST_PASSAGES]
        for j, word in enumerate(source.words[:MOST_WORDS])
        if _is_party(word)
    ]
    for i, key in enumerate(ours):
        if passage.word_terms[i] and not free[i]:
            continue
        rivals = _rivals_of(passage.words[i], key)
        others = {
            at: rivals[other] for other in rivals if other in places for at in places[other][:4]
        }
        for slot in _slots(ours, i) if free[i] and i not in claimed else ():
            others |= {
                (source, j): "slot"
                for source, j in slots.get(slot, ())[:4]
                if (source, j) not in others and (key, sources[source][j]) not in _listed_kin()
            }
        if free[i] and _is_party(passage.words[i]):
            others |= {(each, j): "party" for each, j in parties if sources[each][j] != key}
        if not others:
            continue
        near = around(passage, i)
        agreeing = max((local_likeness(near, *at) for at in places.get(key, ())[:8]), default=0.0)
        scored = {at: local_likeness(near, *at) for at in list(others)[:16]}
        best = max(scored, key=lambda at: scored[at] + (others[at] != "slot") / 2)
        if scored[best] > agreeing + 0.2:
            found.append(
                (
                    scored[best] - agreeing + (others[best] != "slot"),
                    i,
                    best,
                    others[best],
                    agreeing,
                )
            )
    for _, i, (source, j), relation, agreeing in sorted(found, key=lambda each: -each[0])[
        :_MOST_SIGNALS
    ]:
        yield _signal(statement, case.setting.terms, i, source, j, relation, agreeing)
    for source in statement.nearest[:2]:
        yield from _changed_places(statement, ours, source, sources[source])


def _slots(keys: list[str], at: int) -> list[tuple[str, str]]:
    """Ways to know a place by two of its neighbours."""
    left2, left, right, right2 = (
        keys[i] if 0 <= i < len(keys) else "" for i in (at - 2, at - 1, at + 1, at + 2)
    )
    return [(left, right), (f"<{left2}", left), (right, f">{right2}")]


def _signal(
    statement: Statement,
    said: frozenset[str],
    i: int,
    source: Passage,
    j: int,
    relation: str,
    agreeing: float,
) -> Signal:
    passage, index = statement.passage, statement.index
    word, other = passage.words[i], source.words[j]
    term, other_term = passage.word_terms[i], source.word_terms[j]
    written, theirs = quoted(passage, i, i), quoted(source, j, j)
    features = likeness_of(statement, i, source, j)
    features |= {
        "agreeing": agreeing,
        "lead": features["local"] - agreeing,
        "also_there": word in source.words or term in source.all_terms,
        "also_here": other in passage.words or other_term in passage.all_terms,
        "known_word": term in index.postings,
        "asked_word": term in statement.asked,
        "is_function_word": not term,
        "are_synonyms": other_term in synonym_terms(word) or word[:4] == other[:4],
        "same_use": part_of_speech(word) == part_of_speech(other),
        f"use_{part_of_speech(word)}": 1,
        "capitals": (written[0].isupper() and i > 0) + (theirs[0].isupper() and j > 0),
        "is_topic": term in statement.topic,
        "theirs_is_topic": other_term not in listed_terms("filler"),
        "theirs_in_answer": other_term in said,
        "is_part_of": word in other or other in word,
        "is_rare": not is_ordinary(word),
        "senses": len(synonym_terms(word)),
    }
    rule = _RULES.get(relation, "opposite_meaning")
    fix = (rule == "opposite_meaning" and reversed_word(written)) or in_case_of(
        written, other if not j else theirs
    )
    detail = (
        f'The source says "{quoted(source, max(0, j - 2), min(len(source.words) - 1, j + 2))}".'
    )
    return wording_signal(
        rule, relation, span_of(passage, i, i), detail, features, source, fix, family="swap"
    )


def _changed_places(
    statement: Statement, ours: list[str], source: Passage, theirs: list[str]
) -> Iterator[Signal]:
    """Two parties stand on the other sides of the same word: "B bought A" for "A bought B"."""
    passage = statement.passage
    once = {
        key: (i, theirs.index(key))
        for i, key in enumerate(ours)
        if ours.count(key) == 1 == theirs.count(key)
    }
    named = {i for name in passage.names for i in name.words}
    has_than = "than" in once
    parties = [
        at
        for key, at in once.items()
        if passage.word_terms[at[0]]
        and (at[0] in named or _is_party(passage.words[at[0]]) or has_than)
    ][:8]
    for (a, their_a), (b, their_b) in combinations(parties, 2):
        between = [(i, j) for key, (i, j) in once.items() if a < i < b and their_b < j < their_a]
        pivots = [(i, j) for i, j in between if passage.word_terms[i] or ours[i] == "than"]
        if pivots and b - a < 12 and their_a - their_b < 16:
            i, j = next((at for at in pivots if ours[at[0]] == "than"), pivots[0])
            features = likeness_of(statement, i, source, j) | {
                "voices_differ": ("by" in ours[a:b]) != ("by" in theirs[their_b:their_a]),
                "head_is_verb": part_of_speech(passage.words[i]) == "v",
                "is_comparison": ours[i] == "than",
                "distance": b - a + their_a - their_b,
            }
            detail = f'The source says "{quoted(source, their_b, their_a)}".'
            rule = "opposite_meaning" if ours[i] == "than" else "wrong_party"
            yield wording_signal(
                rule,
                "changed_places",
                span_of(passage, a, b),
                detail,
                features,
                source,
                family="swap",
            )
            return
