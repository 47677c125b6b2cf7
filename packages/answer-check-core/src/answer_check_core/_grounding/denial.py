"""Which negations in a sentence bear on a run of its tokens."""

from __future__ import annotations

import re

from .._data import phrases
from .._text.words import FUNCTION_WORDS
from .._values.quantity import Quantity
from .tokens import Token

NEGATIONS = frozenset(phrases("not no never neither nor none nothing nobody without non"))
BREAKS = frozenset(phrases("; ( ) — - – but however although though whereas while because so"))

_REMOVING = frozenset(
    phrases("avoid avoids waive waives waived lack lacks excludes excluding false untrue unable")
)
_ALTERNATIVES = ("instead of", "rather than", "exempt from", "free of", "free from")
# "No refunds after 30 days" and "do not forget the receipt" deny neither the days nor the receipt.
_SHIELDS = BREAKS | frozenset(
    phrases(
        """: | and after before until till unless if when once than beyond past outside except
        provided during since only just exceed exceeding forget miss worry hesitate lose doubt
        matter who which where"""
    )
)
_PREPOSITIONS = frozenset(phrases("for to of in on at by with from within under over"))
_SUBJECTS = frozenset(phrases("i you we they he she it there"))
_REPORTING = frozenset(phrases("think believe true case mean correct say false untrue"))
_ENTITLEMENTS = frozenset(phrases("right entitlement need option access longer"))
_SIDE_CLAUSES = frozenset(phrases("who which that if when unless with"))
_FARTHEST_CONTENT_WORDS = 3

_HOLDS = (
    "available|offered|charged|required|appl(?:y|ied|icable)|included|allowed|permitted|provided"
    "|true|correct|right|possible|exists?|needed|given|due|payable|accepted|supported|valid|the"
    "|an option|necessary|covered|levied|added|issued|guaranteed|something|part"
)
_DENIED_AFTER = re.compile(
    r"(?:(?:for|on|of|to|in) (?:\w+ ){1,3}?)?(?:"
    rf"(?:is|are|was|were|do|does|did|will|would|can|has|have) (?:not|never|no longer|non) "
    rf"(?:be |been |\w+ly )*(?:{_HOLDS})\b|no longer appl"
    r"|(?:is|are|was|were|will be|has been|have been) (?:waived|false|incorrect|wrong|untrue"
    r"|prohibited|forbidden|excluded|abolished|removed|discontinued|a myth)\b"
    rf"|[:|=—–-] (?:(?:none|no|nil|waived)(?: [|,;(]|$)|(?:not|non) (?:{_HOLDS})\b))"
)


def negations_on(tokens: list[Token], first: int, last: int) -> int:
    inside = count_negations(tokens[first : last + 1])
    following = " ".join(token.word or "0" for token in tokens[last + 1 : last + 12])
    return _before(tokens, first) + inside + bool(_DENIED_AFTER.match(following))


def count_negations(tokens: list[Token]) -> int:
    words = [token.word for token in tokens]
    # "Neither ... nor" is one negation.
    return sum(word in NEGATIONS for word in words) - ("neither" in words and "nor" in words)


def _before(tokens: list[Token], first: int) -> int:
    """Walk left from the run, counting negations until something shields it from them."""
    count = content = 0
    head = tokens[first].value
    # A bound such as "within" is part of its figure, and has no token.
    passed = ["within"] if isinstance(head, Quantity) and head.bound else []
    for index in range(first - 1, -1, -1):
        word, value = tokens[index].word, tokens[index].value
        earlier = [token.word for token in tokens[max(0, index - 2) : index]]
        previous = earlier[-1] if earlier else ""
        is_zero = isinstance(value, Quantity) and not value.written
        if word == "non" or is_zero:
            count += not passed and tokens[first].value is None
        elif f"{previous} {word}" in _ALTERNATIVES:
            return count + 1
        elif word in NEGATIONS or word in _REMOVING:
            if content > 1 and not _SIDE_CLAUSES.isdisjoint(earlier):
                break
            if word in ("no", "without") and _noun_phrase_ended(passed):
                break
            count += 1
            if word in ("nor", "without"):
                break
            content = 0
        elif word == ",":
            if "or" not in passed:
                break
            content = 0
        elif word in _SHIELDS or (word in _SUBJECTS and _REPORTING.isdisjoint(earlier)):
            break
        elif word in ("with", "within") and previous not in ("not", "come", "comes"):
            break
        elif word == "or":
            content = 0
        elif word not in FUNCTION_WORDS:
            content += 1
        if content > _FARTHEST_CONTENT_WORDS:
            break
        passed.append(word)
    return count


def _noun_phrase_ended(passed: list[str]) -> bool:
    """ "No fee for returns" denies the fee alone, but "no right to a refund" denies the refund."""
    return not _PREPOSITIONS.isdisjoint(passed) and _ENTITLEMENTS.isdisjoint(passed)
