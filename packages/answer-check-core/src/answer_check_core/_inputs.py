"""What a caller hands in, and the errors for what cannot be checked."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Any, TypeAlias

_VISIBLE = re.compile(r"[^\s\x00\ufeff\u200b-\u200f\u2060]")
_SOURCE_SHAPE = 'a string, or an object such as {"text": "...", "title": "..."}'


class InputError(ValueError):
    """An argument cannot be checked. The message says what to send instead."""


@dataclass(frozen=True, slots=True)
class Source:
    """A text that the answer should rest on. The answer may name its title and citation."""

    text: str
    title: str | None = None
    citation: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """The largest input accepted. Past a limit the check is refused; nothing is cut."""

    answer_chars: int = 20_000
    sources: int = 50
    source_chars: int = 200_000
    question_chars: int = 20_000
    list_items: int = 200
    """Entries in `expected_facts`, and in `allowed_new_numbers`."""
    item_chars: int = 2_000
    """One title, citation, expected fact or allowed number."""

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if not isinstance(value, int) or value < 1:
                raise InputError(f"The limit {field.name} must be 1 or more, not {value!r}.")


SourcesArgument: TypeAlias = (
    str | Source | Mapping[str, Any] | Iterable[str | Source | Mapping[str, Any]]
)


def is_blank(text: str) -> bool:
    return _VISIBLE.search(text) is None


def read_text(value: object, name: str, limits: Limits, limit: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"`{name}` must be a string, not {type(value).__name__}.")
    _hold_to(limits, limit, len(value), f"`{name}` has {len(value):,} characters", "Send less")
    return value


def read_flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"`{name}` must be true or false, not {type(value).__name__}.")
    return value


def read_limits(limits: object) -> Limits:
    if limits is not None and not isinstance(limits, Limits):
        raise InputError(f"`limits` must be a Limits(...), not {type(limits).__name__}.")
    return limits or Limits()


def read_sources(sources: object, limits: Limits) -> tuple[Source, ...]:
    if sources is None:
        return ()
    if isinstance(sources, str | Source | Mapping):
        sources = [sources]
    if isinstance(sources, bytes | set | frozenset) or not isinstance(sources, Iterable):
        raise InputError(
            f"`sources` must be a list, not {type(sources).__name__}. Each item is {_SOURCE_SHAPE}."
        )
    items = list(sources)
    _hold_to(limits, "sources", len(items), f"There are {len(items):,} sources", "Send fewer")
    read = tuple(_read_source(item, f"sources[{i}]", limits) for i, item in enumerate(items))
    size = sum(len(source.text) for source in read)
    received = f"The sources have {size:,} characters"
    _hold_to(limits, "source_chars", size, received, "Send only the passages that the answer uses")
    return read


def require_sources(sources: tuple[Source, ...]) -> None:
    if all(is_blank(source.text) for source in sources):
        problem = "Every source is blank" if sources else "There are no sources"
        raise InputError(f"{problem}. Send the text that the answer is based on in `sources`.")


def read_list(values: object, name: str, limits: Limits) -> tuple[str, ...]:
    """Read a list of short strings. Numbers are taken as they would be written."""
    if values is None:
        return ()
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise InputError(f'`{name}` must be a list such as ["30"], not {type(values).__name__}.')
    items = [
        str(item) if isinstance(item, int | float | Decimal) and type(item) is not bool else item
        for item in values
    ]
    _hold_to(limits, "list_items", len(items), f"`{name}` has {len(items):,} items", "Send fewer")
    return tuple(
        read_text(item, f"{name}[{i}]", limits, "item_chars") for i, item in enumerate(items)
    )


def _read_source(item: object, name: str, limits: Limits) -> Source:
    if isinstance(item, str):
        return Source(item)
    if isinstance(item, Source):
        item = {"text": item.text, "title": item.title, "citation": item.citation}
    if not isinstance(item, Mapping):
        raise InputError(f"`{name}` must be {_SOURCE_SHAPE}, not {type(item).__name__}.")
    if "text" not in item:
        raise InputError(
            f'`{name}` has no "text". Send {_SOURCE_SHAPE}; send a JSON record as a string.'
        )
    if not isinstance(item["text"], str):
        raise InputError(f"`{name}.text` must be a string, not {type(item['text']).__name__}.")
    title, citation = (
        None
        if item.get(key) is None
        else read_text(item[key], f"{name}.{key}", limits, "item_chars")
        for key in ("title", "citation")
    )
    return Source(item["text"], title, citation)


def _hold_to(limits: Limits, limit: str, size: int, received: str, remedy: str) -> None:
    most = getattr(limits, limit)
    if size > most:
        raise InputError(
            f"{received}; the limit {limit} is {most:,}. {remedy}, or raise the limit."
        )
