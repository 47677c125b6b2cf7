"""Cheap looks at a text, which spare most sentences most of the readers' patterns."""

import string
from collections.abc import Iterable

from .._data import phrases, settings
from .._document.lazy import regex

_CHARACTERS = string.digits + string.ascii_lowercase + string.ascii_uppercase
_SHAPES = bytes.maketrans(_CHARACTERS.encode(), b"0" * 10 + b"a" * 26 + b"A" * 26)


def listed(name: str) -> frozenset[str]:
    """A list from `qualifiers.toml`."""
    return frozenset(phrases(settings("qualifiers")[name]))


def shape_of(text: str) -> str:
    """ "Q3 was 4.5€" as "A0 aaa 0.0?", in which a substring test stands for a pattern."""
    return text.encode("ascii", "replace").translate(_SHAPES).decode()


def word_starts(text: str, words: Iterable[str]) -> list[int]:
    """Where any of these lower-case words begins a run of letters, in any case."""
    lowered = text.encode("ascii", "replace").lower().decode()
    starts = set()
    for word in words:
        start = lowered.find(word)
        while start >= 0:
            if not text[start - 1 : start].isalpha():
                starts.add(start)
            start = lowered.find(word, start + 1)
    return sorted(starts)


def word_before(text: str, position: int) -> str:
    before = text[position - 20 if position > 20 else 0 : position]
    return before.rstrip(" -").rpartition(" ")[2].lstrip('("').lower()


_WORD_AFTER = regex(r"[ -]([^\W\d_]{1,20})")


def word_after(text: str, position: int) -> str:
    match = _WORD_AFTER.match(text, position)
    return match[1].lower() if match else ""


def counts_things(text: str, position: int) -> bool:
    """Whether the next word looks like a plural."""
    following = word_after(text, position)
    return following == "people" or (len(following) > 3 and following.endswith("s"))
