"""Reads a number written in words, and tells it from a pronoun or a set phrase."""

from __future__ import annotations

import re
from decimal import Decimal

from .._data import settings
from .._document.words import FUNCTION_WORDS
from .._values.units import SCALES, unit_named
from .numbers import HUNDREDTH, ONE, Number
from .scanning import LatePattern, listed, word_after, word_before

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
_BEFORE_A_HALF, _AFTER_A_SHARE = listed("before_a_half"), listed("after_a_share")

_FIRST_WORD = re.compile(r"[A-Za-z]{1,12}\b")
_NEXT_WORD = re.compile(r"(?: - |[ -])([A-Za-z]{1,12})\b")
_AND_A_PART = LatePattern(
    r"[ -]and[ -](?:(?:a|one|(two|three))[ -])?(half|quarter|third)s?\b(?![ -]part)", re.IGNORECASE
)
_OF_A_SCALE = LatePattern(rf"(?:(?: of)?[ -]an?)?(?=[ -](?:{'|'.join(SCALES)}|dozen)\b)", re.I)
_OF_A_NUMBER = LatePattern(rf" of (?:the |its |their )?(?:\d|(?:{'|'.join(CARDINALS)})\b)")
_OF_A_YEAR = LatePattern(r" of (?:\0|fiscal|(?:the|this|last|that) (?:fiscal )?year)")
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
    if word in ("a", "an"):
        return _after_article(text, end, following)
    if word == "half":
        return _half(text, start, end, following)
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
    if text.startswith("'s", end):
        return True
    if following in _AFTER_PRONOUN:
        return not _OF_A_NUMBER.compiled.match(text, end)
    measures = following in AFTER_AN_ARTICLE or unit_named(following) or text[end : end + 1] == "-"
    return not measures and word_before(text, start) in _BEFORE_PRONOUN


def _after_article(text: str, end: int, following: str) -> Number | None:
    if following not in AFTER_AN_ARTICLE:
        return None
    if following not in _PARTS:
        return _compound(text, 1, end)
    number = _share(text, 1, following, end + 1 + len(following))
    after = word_after(text, number.end)
    is_half_of_unit = following == "half" and unit_named(after)
    if not number.fraction or is_half_of_unit or after in _AFTER_A_SHARE:
        return number
    return None if after or following.endswith("s") else number


def _half(text: str, start: int, end: int, following: str) -> Number | None:
    number = _share(text, 1, "half", end)
    if not number.fraction or unit_named(following):
        return None if following == "year" or word_before(text, start) == "per" else number
    stands_alone = not following or (following in FUNCTION_WORDS and text[end] == " ")
    return number if stands_alone and word_before(text, start) not in _BEFORE_A_HALF else None


def _share(text: str, count: int, part: str, end: int) -> Number:
    scaled = _OF_A_SCALE.compiled.match(text, end)
    step = _TENTH if part == "half" else HUNDREDTH
    share = Decimal(count) / _PARTS[part]
    return Number(share, step, scaled.end() if scaled else end, fraction=not scaled)


def _is_share(text: str, count: int, part: re.Match[str]) -> bool:
    """ "Two third parties" and "three quarters of 2019" are counts."""
    word, end = part[1].lower(), part.end()
    if not 0 < count < _PARTS[word] or is_idiom(word, word_after(text, end)):
        return False
    if part.group()[0] == "-":
        return True
    if word.startswith("quarter"):
        of_something = word_after(text, end) == "of" and not _OF_A_YEAR.compiled.match(text, end)
        return count != 2 and of_something
    return count == 1 or word.endswith("s")


def _decimals(text: str, whole: int, end: int) -> Number | None:
    """What follows "point"."""
    digits = ""
    while len(digits) < 6 and CARDINALS.get(word := word_after(text, end), 10) < 10:
        digits, end = f"{digits}{CARDINALS[word]}", end + 1 + len(word)
    return Number(Decimal(f"{whole}.{digits}"), ONE.scaleb(-len(digits)), end) if digits else None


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
            if group and (part := _AND_A_PART.compiled.match(text, end)):
                share = Decimal(CARDINALS[(part[1] or "one").lower()]) / _PARTS[part[2].lower()]
                return Number(total + group + share, _TENTH, part.end())
            if open_to < 100 or _starts_another(text, position, group, last_scale):
                break
            continue
        if CARDINALS.get(word, open_to) < open_to:
            group += CARDINALS[word]
            open_to = 10 if CARDINALS[word] >= 20 else 0
        elif word == "hundred" and 0 < group < 100:
            group, open_to = group * 100, 100
        elif word == "dozen" and group:
            group, open_to = group * 12, 0
        elif 2 < SCALES.get(word, 0) < last_scale and group:
            before_scale = None if total else Number(Decimal(group), ONE, end)
            last_scale = SCALES[word]
            total, group, open_to = total + group * 10**last_scale, 0, 100
        elif word == "point" and (number := _decimals(text, total + group, position)):
            return number
        elif word in _PARTS and not total and not open_to and _is_share(text, group, following):
            return _share(text, group, word, position)
        elif ORDINALS.get(word, open_to) < open_to and (word != "second" or text[end] == "-"):
            return Number(Decimal(total + group + ORDINALS[word]), ONE, position, ordinal=True)
        else:
            break
        end = position
    return before_scale if before_scale and not group else Number(Decimal(total + group), ONE, end)


def _starts_another(text: str, position: int, group: int, last_scale: int) -> bool:
    """Whether "and" parts two numbers, as in "between one hundred and two hundred"."""
    next_but_one = word_after(text, position + 1 + len(word_after(text, position)))
    return SCALES.get(next_but_one, 0) >= last_scale or (next_but_one == "hundred" and group > 0)
