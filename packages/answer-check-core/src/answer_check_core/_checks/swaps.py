"""A word stands where the source has its opposite, another party or another word."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

from .._align.statements import Statement
from .._data import look_up, phrases, settings, word_set
from .._document.words import part_of_speech, relatives, synonym_terms, terms_of
from .._passages.passage import Passage
from .counterparts import MOST_WORDS, around, likeness_of, local_likeness, quoted, span_of
from .restyling import in_case_of, reversed_word
from .signal import Case, Kind, Signal

_MOST_SIGNALS = 6
_PREFIXES = ("un", "non", "in", "im", "ir", "dis")
_BEING = ("is", "are", "was", "were", "be", "been")
_RULES = {"party": "wrong_party"} | dict.fromkeys(("alternative", "scope", "slot"), "wrong_term")


def _keys(passage: Passage) -> list[str]:
    """A word's term, or a function word itself."""
    pairs = zip(passage.word_terms[:MOST_WORDS], passage.words, strict=False)
    return [term or word for term, word in pairs]


def _slots(keys: list[str]) -> list[tuple[str, str]]:
    """Each word's place, known by its two neighbours."""
    return list(zip(["", *keys], [*keys[1:], ""], strict=False))[: len(keys)]


def _keys_of(listed: str) -> list[str]:
    words = phrases(listed)
    return [term or word for term, word in zip(terms_of(words), words, strict=True)]


@cache
def _listed_rivals() -> dict[str, dict[str, str]]:
    """For each word, those that cannot be meant along with it, and how they are related."""
    lists, table = settings("words"), dict[str, dict[str, str]]()
    for relation in ("alternative", "scope", "opposite"):
        for entry in lists[f"{relation}s"]:
            for one, other in combinations(map(_keys_of, entry.split(" / ")), 2):
                for key in one:
                    table.setdefault(key, {}).update(dict.fromkeys(other, relation))
                for key in other if relation != "scope" else ():
                    table.setdefault(key, {}).update(dict.fromkeys(one, relation))
    return table


@lru_cache(4096)
def _rivals_of(word: str, key: str) -> dict[str, str]:
    rivals: dict[str, str] = {}
    if word not in word_set("vague_opposites") and word.isalpha() and len(word) > 2:
        prefixed = [prefix + word for prefix in _PREFIXES]
        prefixed += map(word.removeprefix, _PREFIXES if len(word) > 6 else ())
        rivals.update(dict.fromkeys(terms_of(prefixed), "prefix"))
        rivals.update(dict.fromkeys(terms_of(relatives(word, "antonyms")), "antonym"))
    rivals |= _listed_rivals().get(key, {})
    return {other: relation for other, relation in rivals.items() if other not in ("", key)}


@lru_cache(4096)
def _is_party(word: str) -> bool:
    one = word.removesuffix("'s").removesuffix("s")
    uses = look_up("parts_of_speech", word), look_up("parts_of_speech", one)
    return "p" in uses or one in word_set("parties")


def check_swaps(case: Case) -> Iterator[Signal]:
    statement, passage = case.statement, case.statement.passage
    ours, free = _keys(passage), statement.reading.free_terms
    sources = {source: _keys(source) for source in statement.nearest}
    places: dict[str, list[tuple[Passage, int]]] = {}
    slots: dict[tuple[str, str], tuple[Passage, int]] = {}
    for source, keys in sources.items():
        for j, slot in enumerate(_slots(keys)):
            places.setdefault(keys[j], []).append((source, j))
            if source.word_terms[j] > ":" and keys[j] not in passage.terms:
                slots.setdefault(slot, (source, j))
    named, our_slots = {i for name in passage.names for i in name.words}, _slots(ours)
    found = []
    for i, (key, word) in enumerate(zip(ours, passage.words, strict=False)):
        if passage.word_terms[i] and not free[i]:
            continue
        rivals = _rivals_of(word, key)
        others = {at: rivals[each] for each in rivals if each in places for at in places[each][:4]}
        if not others and free[i] and i not in named and (at := slots.get(our_slots[i])):
            # Words with a listed rival in common are on one side, as "delivery" and "receipt" are.
            theirs = _listed_rivals().get(sources[at[0]][at[1]], {})
            others = {} if theirs.keys() & rivals.keys() else {at: "slot"}
        if free[i] and _is_party(word):
            rest = (at for other in places if other != key for at in places[other][:4])
            others |= {(source, j): "party" for source, j in rest if _is_party(source.words[j])}
        if others:
            near = around(passage, i)
            agreeing = max([local_likeness(near, *at) for at in places.get(key, ())[:8]], default=0)
            scored = {at: local_likeness(near, *at) for at in list(others)[:16]}
            best = max(scored, key=scored.__getitem__)
            if scored[best] > agreeing + 0.2:
                found.append((scored[best] - agreeing, i, best, others[best], agreeing))
    for _, i, at, relation, agreeing in sorted(found, key=lambda each: -each[0])[:_MOST_SIGNALS]:
        yield _signal(case, i, at, relation, agreeing)
    for source in statement.nearest[:2]:
        yield from _changed_places(statement, ours, source, sources[source])


def _signal(case: Case, i: int, at: tuple[Passage, int], relation: str, agreeing: float) -> Signal:
    statement, passage, (source, j) = case.statement, case.statement.passage, at
    word, other = passage.words[i], source.words[j]
    term, other_term = passage.word_terms[i], source.word_terms[j]
    written, theirs = quoted(passage, i, i), quoted(source, j, j)
    features = likeness_of(statement, i, source, j)
    features |= {
        "agreeing": agreeing,
        "lead": features["local"] - agreeing,
        "also_there": word in source.words or term in source.all_terms,
        "also_here": other in passage.words or other_term in passage.all_terms,
        "known_word": term in statement.index.postings,
        "is_function_word": not term,
        "are_synonyms": other_term in synonym_terms(word) or word[:4] == other[:4],
        "same_use": part_of_speech(word) == part_of_speech(other),
        f"use_{part_of_speech(word)}": 1,
        "is_topic": term in statement.topic,
        "theirs_in_answer": other_term in case.setting.terms,
        "senses": len(synonym_terms(word)),
    }
    rule = _RULES.get(relation, "opposite_meaning")
    opposite = rule == "opposite_meaning" and reversed_word(written)
    fix = opposite or in_case_of(written, theirs if j else other)
    context = quoted(source, max(0, j - 2), min(len(source.words) - 1, j + 2))
    detail = f'The source says "{context}".'
    return Kind(relation, rule, "swap").at(span_of(passage, i, i), detail, features, source, fix)


def _changed_places(
    statement: Statement, ours: list[str], source: Passage, theirs: list[str]
) -> Iterator[Signal]:
    """Two parties stand on the other sides of the same word: "B bought A" for "A bought B"."""
    passage = statement.passage
    common = [key for key in ours if key in theirs and theirs.count(key) == 1 == ours.count(key)]
    once = {key: (ours.index(key), theirs.index(key)) for key in common}
    named = {i for name in passage.names for i in name.words}
    parties = [
        (i, j)
        for i, j in once.values()
        if passage.word_terms[i] and (i in named or _is_party(passage.words[i]) or "than" in once)
    ][:8]
    for (a, their_a), (b, their_b) in combinations(parties, 2):
        between = [(i, j) for key, (i, j) in once.items() if a < i < b and their_b < j < their_a]
        pivots = [(i, j) for i, j in between if passage.word_terms[i] or ours[i] == "than"]
        if pivots and b - a < 12 and their_a - their_b < 16:
            i, j = next((at for at in pivots if ours[at[0]] == "than"), pivots[0])
            is_passive = _is_passive(passage, i, b), _is_passive(source, j, their_a)
            features = likeness_of(statement, i, source, j) | {
                "voices_differ": is_passive[0] != is_passive[1],
                "head_is_verb": part_of_speech(passage.words[i]) == "v",
            }
            detail = f'The source says "{quoted(source, their_b, their_a)}".'
            rule = "opposite_meaning" if ours[i] == "than" else "wrong_party"
            changed = Kind("changed_places", rule, "swap")
            yield changed.at(span_of(passage, a, b), detail, features, source)
            return


def _is_passive(passage: Passage, verb: int, end: int) -> bool:
    is_participle = passage.words[verb].endswith("ed") and passage.words[verb - 1] in _BEING
    return is_participle or "by" in passage.words[verb:end]
