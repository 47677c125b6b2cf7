"""Reads a number written in words, and tells it from a pronoun or a set phrase."""

import re
from decimal import Decimal

from .._data import settings
from .._document.lazy import regex
from .._document.words import FUNCTION_WORDS
from .._values.units import SCALES, unit_named
from .numbers import ONE, Number
from .scanning import listed, word_after, word_before

_SMALL, _TENS, _SMALL_ORDINALS = settings("qualifiers")["numbers"].values()
CARDINALS: dict[str, int] = {word: value for value, word in enumerate(_SMALL.split())}
CARDINALS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
ORDINALS: dict[str, int] = {word: value for value, word in enumerate(_SMALL_ORDINALS.split(), 1)}
ORDINALS |= {f"{word[:-1]}ieth": CARDINALS[word] for word in _TENS.split()} | {"hundredth": 100}
_PARTS = {"half": 2, "quarter": 4} | {w: n for w, n in ORDINALS.items() if 2 < n <= 10}
_PARTS |= {f"{word}s": n for word, n in _PARTS.items()}
OPENING_WORDS = frozenset({*CARDINALS, *ORDINALS, "half"})
AFTER_AN_ARTICLE = frozenset({*SCALES, *_PARTS, "dozen"})
"""These make a number of the "a" before them."""

_IDIOMS = listed("idioms")
_BEFORE_PRONOUN, _AFTER_PRONOUN = listed("before_pronoun_one"), listed("after_pronoun_one")
_BEFORE_A_HALF = listed("before_a_half")

_FIRST_WORD = regex(r"[A-Za-z]{1,12}\b")
_NEXT_WORD = regex(r"(?: - |[ -])([A-Za-z]{1,12})\b")
_AND_A_PART = regex(
    r"[ -]and[ -](?:(?:a|one|(two|three))[ -])?(half|quarter|third)s?\b(?![ -]part)", re.IGNORECASE
)
_OF_A_SCALE = regex(rf"(?:(?: of)?[ -]an?)?(?=[ -](?:{'|'.join(SCALES)}|dozen)\b)", re.I)
_OF_A_NUMBER = regex(rf" of (?:the |its |their )?(?:\d|(?:{'|'.join(CARDINALS)})\b)")
_OF_A_YEAR = regex(r" of (?:\0|fiscal|(?:the|this|last|that) (?:fiscal )?year)")
_LONGEST_IN_WORDS = 24
_TENTH = Decimal("0.1")


def read_words(text: str, start: int) -> Number | None:
    """A closing "million" is left unread, so that it is a scale as it is after digits."""
    first = _FIRST_WORD.match(text, start)
    if not first:
        return None
    word, end = first.group().lower(), first.end()
    following = word_after(text, end)
    if is_idiom(word, following):
        return None
    if word in ("a", "an") and following in AFTER_AN_ARTICLE:
        number = _compound(text, 1, end)
        after = word_after(text, number.end)
        is_the_next = number.fraction and after not in ("of", "") and not unit_named(after)
        return None if is_the_next or (following in _PARTS and number.value == 1) else number
    if word == "half":
        stands_alone = not following or following in FUNCTION_WORDS or unit_named(following)
        is_a_period = following == "year" or word_before(text, start) in _BEFORE_A_HALF
        return _share(text, Decimal("0.5"), end) if stands_alone and not is_a_period else None
    if word in ORDINALS:
        lead = word_before(text, start)
        orders_the_answer = not lead and text[end : end + 1] == ","
        if orders_the_answer or lead in ("a", "at", "per"):
            return None
        return Number(Decimal(ORDINALS[word]), ONE, end, ordinal=True)
    if word not in CARDINALS or (word == "one" and _is_pronoun(text, start, end, following)):
        return None
    return _compound(text, CARDINALS[word], end)


def is_idiom(word: str, following: str) -> bool:
    return f"{word} {following}" in _IDIOMS


def _is_pronoun(text: str, start: int, end: int, following: str) -> bool:
    if following in _AFTER_PRONOUN or text.startswith("'s", end):
        return not _OF_A_NUMBER.match(text, end)
    measures = following in AFTER_AN_ARTICLE or unit_named(following) or text[end : end + 1] == "-"
    return not measures and word_before(text, start) in _BEFORE_PRONOUN


def _share(text: str, share: Decimal, end: int) -> Number:
    scaled = _OF_A_SCALE.match(text, end)
    return Number(share, _TENTH, scaled.end() if scaled else end, fraction=not scaled)


def _compound(text: str, group: int, end: int) -> Number:
    total, last_scale = 0, 99
    open_to = 10 if group >= 20 else 0
    """The next word may add less than this."""
    before_scale: Number | None = None
    position = end
    for _ in range(_LONGEST_IN_WORDS):
        if not (following := _NEXT_WORD.match(text, position)):
            break
        word, position = following[1].lower(), following.end()
        if word == "and":
            if group and (part := _AND_A_PART.match(text, end)):
                share = Decimal(CARDINALS[(part[1] or "one").lower()]) / _PARTS[part[2].lower()]
                return Number(total + group + share, _TENTH, part.end())
            if open_to < 100 or "between " in text[max(0, end - 40) : end]:
                break
            continue
        if CARDINALS.get(word, open_to) < open_to:
            group += CARDINALS[word]
            open_to = 10 if CARDINALS[word] >= 20 else 0
        elif word == "hundred" and 0 < group < 100:
            group, open_to = group * 100, 100
        elif word == "point" and (number := _decimals(text, total + group, position)):
            return number
        elif word == "dozen" and group:
            group, open_to = group * 12, 0
        elif 2 < SCALES.get(word, 0) < last_scale and group:
            before_scale = None if total else Number(Decimal(group), ONE, end)
            last_scale = SCALES[word]
            total, group, open_to = total + group * 10**last_scale, 0, 100
        elif group < _PARTS.get(word, 0) and not total and (group == 1) != word.endswith("s"):
            if not (is_idiom(word, word_after(text, position)) or _OF_A_YEAR.match(text, position)):
                return _share(text, Decimal(group) / _PARTS[word], position)
            break
        elif ORDINALS.get(word, open_to) < open_to and (word != "second" or text[end] == "-"):
            return Number(Decimal(total + group + ORDINALS[word]), ONE, position, ordinal=True)
        else:
            break
        end = position
    return before_scale if before_scale and not group else Number(Decimal(total + group), ONE, end)


def _decimals(text: str, whole: int, end: int) -> Number | None:
    """What follows "point"."""
    digits = ""
    while len(digits) < 6 and CARDINALS.get(word := word_after(text, end), 10) < 10:
        digits, end = f"{digits}{CARDINALS[word]}", end + 1 + len(word)
    return Number(Decimal(f"{whole}.{digits}"), ONE.scaleb(-len(digits)), end) if digits else None
