"""Which negations in a sentence bear on a run of its tokens."""

from collections.abc import Iterator

from .._data import phrases, settings
from .._document.lazy import regex
from .._document.words import FUNCTION_WORDS
from .._values.quantity import Quantity
from .tokens import Statement, Token

LISTS = {name: frozenset(phrases(words)) for name, words in settings("facts").items()}
NEGATIONS, BREAKS = LISTS["negations"], LISTS["breaks"]
_SHIELDS = BREAKS | LISTS["shields"]
_CARRIERS = tuple(LISTS["carriers"])
_FARTHEST_CONTENT_WORDS = 3
_FARTHEST_TOKENS = 16

_HOLDS = "|".join(sorted(LISTS["holding"]))
_DENIED_AFTER = regex(
    r"(?:(?:for|on|of|to|in) (?:\w+ ){1,3}?)?(?:"
    rf"(?:is|are|was|were|do|does|did|will|would|can|has|have) (?:not|never|no longer|non) "
    rf"(?:be |been |\w+ly )*(?:{_HOLDS})\b|no longer appl"
    r"|(?:, )?but (?:it |that |they )?(?:\w+ )?(?:no longer(?: \w+)?|not any ?more)$"
    r"|(?:is|are|was|were|will be|has been|have been) (?:waived|false|incorrect|wrong|untrue"
    r"|prohibited|forbidden|excluded|abolished|removed|discontinued|a myth)\b"
    rf"|[:|=—–-] (?:(?:none|no|nil|waived)(?: [|,;(]|$)|(?:not|non) (?:{_HOLDS})\b))"
)


def has_polarity(statement: Statement, first: int, last: int, negations: int) -> bool:
    """Whether the run is denied as many times as a fact with so many negations is."""
    found = negations_on(statement, first, last, wants_denial=negations > 0)
    return found == negations or (negations < 2 and found == negations + 2)


def negations_on(statement: Statement, first: int, last: int, *, wants_denial: bool) -> int:
    tokens = statement.tokens
    following = [token.word or "0" for token in tokens[last + 1 : last + 12]]
    # In "the 30-day window does not apply" the figure shares its noun's fate.
    skips = (0, 1) if tokens[last].value and following[:1] != [","] else (0,)
    after = any(_DENIED_AFTER.match(" ".join(following[skip:])) for skip in skips)
    before = 0
    for index, passed in _negations_before(tokens, first):
        if _reaches(statement, index, first, passed, wants_denial):
            before += 1
    return before + count_negations(tokens[first : last + 1]) + after


def count_negations(tokens: list[Token]) -> int:
    words = [token.word for token in tokens]
    # "Neither ... nor" is one negation.
    return sum(word in NEGATIONS for word in words) - ("neither" in words and "nor" in words)


def _negations_before(tokens: list[Token], first: int) -> Iterator[tuple[int, list[str]]]:
    """Walk left through the clause. Each negation comes with the words on the way to it."""
    passed: list[str] = []
    for index in range(first - 1, max(-1, first - _FARTHEST_TOKENS), -1):
        word, value = tokens[index].word, tokens[index].value
        earlier = [token.word for token in tokens[max(0, index - 2) : index]]
        previous = earlier[-1] if earlier else ""
        if word == "non" or (isinstance(value, Quantity) and not value.written):
            if index == first - 1 and tokens[first].value is None:
                yield index, []
        elif word in NEGATIONS or not LISTS["removing"].isdisjoint((word, f"{previous} {word}")):
            yield index, passed
            if word == "nor":
                return
            passed = []
            continue
        elif (
            word in _SHIELDS
            or (isinstance(value, Quantity) and value.ordinal)
            or (word == "," and "or" not in passed)
            or (word in LISTS["subjects"] and LISTS["reporting"].isdisjoint(earlier))
            or (word in ("with", "within") and previous not in ("not", "come", "comes"))
        ):
            return
        passed = [*passed, word]


def _reaches(
    statement: Statement, index: int, first: int, passed: list[str], wants_denial: bool
) -> bool:
    """Whether the negation at `index` denies the run that starts at `first`."""
    negation, head = statement.tokens[index], statement.tokens[first].value
    earlier = {token.word for token in statement.tokens[max(0, index - 3) : index]}
    # The other items of a list do not stand in the way: "no setup, handling or restocking fee".
    own = passed[: passed.index("or")] if "or" in passed else passed
    content = [word for word in own if word not in FUNCTION_WORDS]
    if negation.word == "without" and "not" in earlier:
        return False
    if not content:
        return wants_denial or earlier.isdisjoint(("if", "unless", "who"))
    if (
        len(content) > _FARTHEST_CONTENT_WORDS
        or statement.text.startswith("-", negation.end)
        or (isinstance(head, Quantity) and head.bound)
        or (len(content) > 1 and not earlier.isdisjoint(LISTS["side_clauses"]))
    ):
        return False
    if negation.word in ("no", "without"):
        # "No fee for returns" denies the fee alone, but "no right to a refund" denies the refund.
        if not LISTS["prepositions"].isdisjoint(own) and LISTS["entitlements"].isdisjoint(own):
            return False
        if content == own:
            return True
    elif not LISTS["copulas"].isdisjoint(own) and LISTS["reporting"].isdisjoint(own):
        return False
    # "We do not charge a fee" says "no fee". "We do not refund the fee" does not.
    return not wants_denial or any(word.startswith(_CARRIERS) for word in content)
