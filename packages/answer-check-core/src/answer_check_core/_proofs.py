"""A proof is the writer's own account of a claim: its working, or the words that it rests on."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ._inputs import InputError, is_blank

_MOST_PROOFS = 50
_LONGEST = {"claim": 500, "working": 500, "quote": 2000}
_MOST_PLACES = 10
_SHAPE = '{"claim": "$3,800", "working": "$1,900 * 2"} or {"claim": "...", "quote": "..."}'
_TOKEN = re.compile(r"[^\W_]+|[$£€¥%]")
_BETWEEN_TOKENS = r"(?:[^\w$£€¥%]|_|\\[nt])*?"


class Proof(NamedTuple):
    name: str
    """How the caller knows it, such as "proofs[2]"."""
    claim: str
    working: str = ""
    quote: str = ""

    def places(self, answer: str) -> list[tuple[int, int]]:
        """Wherever the answer makes the claim, with or without emphasis."""
        found = wording_pattern(self.claim).finditer(answer)
        return [match.span() for match, _ in zip(found, range(_MOST_PLACES), strict=False)]


def wording_pattern(text: str) -> re.Pattern[str]:
    """Matches the same words and signs in any case and punctuation, but no part of a number."""
    tokens = _BETWEEN_TOKENS.join(map(re.escape, _TOKEN.findall(text)))
    opening = r"(?<![^\W_])(?<!\d[.,])" if text.lstrip("\"'*`([ ")[:1].isalnum() else ""
    return re.compile(rf"{opening}{tokens}(?![^\W_]|[.,]\d)", re.IGNORECASE)


def read_proofs(proofs: object, answer: str) -> list[Proof]:
    if proofs is None:
        return []
    if isinstance(proofs, str | bytes | Mapping) or not isinstance(proofs, Iterable):
        raise InputError(f"`proofs` must be a list, not {type(proofs).__name__}. Each is {_SHAPE}.")
    items = [item for item, _ in zip(proofs, range(_MOST_PROOFS + 1), strict=False)]
    if len(items) > _MOST_PROOFS:
        raise InputError(f"There are more than {_MOST_PROOFS} proofs. Check the answer in parts.")
    return [_read_proof(item, f"proofs[{i}]", answer) for i, item in enumerate(items)]


def _read_proof(item: object, name: str, answer: str) -> Proof:
    given = {k: v for k, v in item.items() if v is not None} if isinstance(item, Mapping) else {}
    if set(given) not in ({"claim", "working"}, {"claim", "quote"}):
        raise InputError(f"`{name}` needs a `claim` and either `working` or a `quote`: {_SHAPE}.")
    for key, value in given.items():
        if not isinstance(value, str) or is_blank(value) or not _TOKEN.search(value):
            raise InputError(f"`{name}.{key}` must be a string with words or figures: {_SHAPE}.")
        if len(value) > _LONGEST[key]:
            raise InputError(
                f"`{name}.{key}` has {len(value):,} characters. Send at most {_LONGEST[key]:,}."
            )
    proof = Proof(name, **given)
    if not proof.places(answer):
        raise InputError(
            f"`{name}.claim` is not in the answer. Copy it from the answer as it stands there."
        )
    return proof
