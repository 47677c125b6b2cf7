"""Which expected facts an answer leaves out or denies."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import localcontext
from itertools import pairwise

from .._data import phrases
from .._inputs import InputError, is_blank
from .._text.words import FUNCTION_WORDS
from .._values.moments import Date
from .._values.units import ARITHMETIC
from .abstention import declines
from .denial import BREAKS, NEGATIONS, count_negations, negations_on
from .sameness import same_token
from .tokens import Statement, Token, statements
from .wording import clauses, plain

_Run = tuple[int, int]
"""The first and last token of a match."""

_LINKS = frozenset(phrases("is are was were be been of for : | ="))
_GLUE = _LINKS | frozenset(
    phrases(
        """a an the this that these those there it its they their you your we our am being do does
        did has have had will would to in on at by with and any per each every , ( ) — - – ;"""
    )
)
_BEFORE_A_VALUE = frozenset(phrases("cost costs take takes last lasts"))
_DIRECTIONS = frozenset(phrases("to from before after than by"))
# Scripts that put no spaces between words.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_WORD_PART = rf"[^\W_{_UNSPACED}]"
_CLAUSE_REACH = 200


def missed_facts(answer: str, facts: Sequence[str]) -> list[str]:
    for position, fact in enumerate(facts):
        if is_blank(fact):
            raise InputError(
                f"`expected_facts[{position}]` is blank. Give a fact, or leave it out."
            )
    if not facts:
        return []
    with localcontext(ARITHMETIC):
        said = statements(answer)
        return [fact for fact in dict.fromkeys(facts) if not _is_stated(fact, answer, said)]


def _is_stated(fact: str, answer: str, said: list[Statement]) -> bool:
    parts = [part for part in statements(fact) if part.tokens]
    if not parts:
        return fact.strip() in answer
    return all(any(_states(sentence, part) for sentence in said) for part in parts)


def _states(sentence: Statement, fact: Statement) -> bool:
    if sentence.text.endswith("?") and not fact.text.endswith("?"):
        return False
    wanted = _key_tokens(fact)
    if not wanted:
        return any(_verbatim_runs(sentence, fact))
    expected = negations_on(fact.tokens, wanted[0], wanted[-1])
    expected = max(expected, count_negations(fact.tokens))
    for runs in (_verbatim_runs(sentence, fact), _reworded_runs(sentence, fact, wanted)):
        for first, last in runs:
            found = negations_on(sentence.tokens, first, last)
            agrees = found == expected or (expected < 2 and found == expected + 2)
            if agrees and not _only_wondered(sentence, last, fact):
                return True
    return False


def _key_tokens(fact: Statement) -> list[int]:
    """Where the fact has tokens that the answer must have too."""
    tokens = fact.tokens
    return [
        index
        for index, token in enumerate(tokens)
        if token.word not in NEGATIONS
        and (token.word not in _GLUE or _is_label(tokens, index))
        and not (
            token.word in _BEFORE_A_VALUE
            and 0 < index < len(tokens) - 1
            and tokens[index + 1].value
        )
    ]


def _is_label(tokens: list[Token], index: int) -> bool:
    """The A of "Plan A", or the IT of "the IT team"."""
    return index > 0 and tokens[index].is_capitalised and tokens[index].word in ("a", "it")


def _verbatim_runs(sentence: Statement, fact: Statement) -> Iterator[_Run]:
    """The fact's own characters. The readers may take them differently inside a sentence."""
    wording = re.escape(fact.text.rstrip(".!,;"))
    whole = rf"(?<!{_WORD_PART})(?<!\d[.,]){wording}(?!{_WORD_PART}|[.,]\d|\+\+|#|'t)"
    if wording.lower()[:1] and wording.lower() not in re.escape(sentence.text.lower()):
        return
    for match in re.finditer(whole, sentence.text, re.IGNORECASE):
        start, end = match.span()
        run = [i for i, t in enumerate(sentence.tokens) if t.start < end and t.end > start]
        # "Thirty days" is not in "one hundred and thirty days".
        if run and not any(_cuts_figure(sentence.tokens[i], start, end) for i in run):
            yield run[0], run[-1]


def _cuts_figure(token: Token, start: int, end: int) -> bool:
    is_figure = token.value is not None and not isinstance(token.value, Date)
    return is_figure and (token.start < start or token.end > end)


def _reworded_runs(sentence: Statement, fact: Statement, wanted: list[int]) -> Iterator[_Run]:
    places = {}
    for index in wanted:
        places[index] = [
            place
            for place, token in enumerate(sentence.tokens)
            if same_token(fact.tokens[index], fact, token, sentence)
        ]
        if not places[index]:
            return
    # Each turn puts the end of the fact first: "free shipping" is also "shipping is free".
    for turn in range(len(wanted)):
        order = wanted[turn:] + wanted[:turn]
        for start in places[order[0]]:
            path = [start]
            for previous, index in pairwise(order):
                place = next((place for place in places[index] if place > path[-1]), None)
                if place is None or not _follows(sentence, path[-1], place, fact, previous, index):
                    break
                path.append(place)
            else:
                if not turn or _may_part(fact, wanted[turn - 1], wanted[turn]):
                    yield start, path[-1]


def _follows(
    sentence: Statement, left: int, right: int, fact: Statement, previous: int, index: int
) -> bool:
    """Whether two tokens of the sentence are joined as the fact's `previous` and `index` are."""
    between = [token.word for token in sentence.tokens[left + 1 : right]]
    extra = [w for w in between if w not in FUNCTION_WORDS and w not in _GLUE | NEGATIONS]
    has_value = bool(fact.tokens[previous].value or fact.tokens[index].value)
    if index < previous:
        is_linked = (
            has_value
            or not _LINKS.isdisjoint(between)
            or not _LINKS.isdisjoint(t.word for t in fact.tokens)
        )
        return (
            is_linked and not _divides(between, []) and len(extra) <= has_value and "" not in extra
        )
    if _is_one_name(fact, previous, index):
        return not between
    joint = [token.word for token in fact.tokens[previous + 1 : index]]
    return not _divides(between, joint) and len(extra) <= 1 and "" not in extra


def _divides(between: list[str], joint: list[str]) -> bool:
    dividers = BREAKS | {",", "and"}
    return not dividers.isdisjoint(between) and dividers.isdisjoint(joint)


def _is_one_name(fact: Statement, previous: int, index: int) -> bool:
    first, second = fact.tokens[previous], fact.tokens[index]
    is_numbered = (
        second.value is not None
        and first.word not in FUNCTION_WORDS
        and first.is_capitalised
        and previous > 0
    )
    return index == previous + 1 and (
        (first.is_capitalised and second.is_capitalised) or is_numbered
    )


def _may_part(fact: Statement, previous: int, index: int) -> bool:
    joint = [token.word for token in fact.tokens[previous : index + 1]]
    return _DIRECTIONS.isdisjoint(joint) and not _is_one_name(fact, previous, index)


def _only_wondered(sentence: Statement, last: int, fact: Statement) -> bool:
    """ "I cannot confirm that it takes 30 days" does not state the 30 days."""
    end = sentence.tokens[last].end
    leading = clauses(plain(sentence.text[max(0, end - _CLAUSE_REACH) : end]))
    is_refusal = any(map(declines, clauses(plain(fact.text))))
    return bool(leading) and not is_refusal and declines(leading[-1])
