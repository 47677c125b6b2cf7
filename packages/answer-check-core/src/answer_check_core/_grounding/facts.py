"""Which expected facts an answer leaves out or denies."""

from collections.abc import Sequence
from decimal import localcontext
from itertools import chain

from .._document.lazy import regex
from .._inputs import InputError, is_blank
from .._values.units import ARITHMETIC
from .abstention import declines
from .denial import count_negations, has_polarity, negations_on
from .runs import Wanted
from .tokens import Statement, statements
from .wording import clauses, plain

_QUESTION = regex(r"[^,]*\?$")
_CLAUSE_REACH = 200


def missed_facts(answer: str, facts: Sequence[str]) -> list[str]:
    for position, fact in enumerate(facts):
        if is_blank(fact):
            raise InputError(f"`expected_facts[{position}]` is blank. Give a fact, or drop it.")
    if not facts:
        return []
    with localcontext(ARITHMETIC):
        said = statements(answer)
        return [fact for fact in dict.fromkeys(facts) if not _is_stated(fact, answer, said)]


def _is_stated(fact: str, answer: str, said: list[Statement]) -> bool:
    parts = [part for part in statements(fact) if part.tokens]
    if not parts:
        return fact.strip() in answer
    return all(_states(said, part) for part in parts)


def _states(said: list[Statement], fact: Statement) -> bool:
    wanted = Wanted(fact)
    if not wanted.keys:
        return any(any(wanted.verbatim_runs(sentence)) for sentence in said)
    outer = negations_on(fact, wanted.keys[0], wanted.keys[-1], wants_denial=True)
    negations = max(count_negations(fact.tokens), outer)
    for sentence in said:
        if _QUESTION.match(sentence.text) and not _QUESTION.match(fact.text):
            continue
        for first, last in chain(wanted.verbatim_runs(sentence), wanted.reworded_runs(sentence)):
            is_said = has_polarity(sentence, first, last, negations)
            if is_said and not _is_doubted(sentence, last, fact):
                return True
    return False


def _is_doubted(sentence: Statement, last: int, fact: Statement) -> bool:
    """As the 30 days are in "I cannot confirm that it takes 30 days"."""
    end = sentence.tokens[last].end
    leading = clauses(plain(sentence.text[max(0, end - _CLAUSE_REACH) : end]))
    return any(map(declines, leading[-1:])) and not any(map(declines, clauses(plain(fact.text))))
