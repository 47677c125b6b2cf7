"""Finds the JSON object in what a model wrote."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from ._client import Reply
from ._errors import CallFailed, Remedy

_THINKING_END = re.compile(r"</think(?:ing)?>", re.IGNORECASE)
_THINKING_START = re.compile(r"\s*<think(?:ing)?>", re.IGNORECASE)
_OBJECT_START = re.compile(r'\{\s*"')
_OPENS_WITH_OBJECT = re.compile(r"\s*(?:```\w*\s*)?\{")
_MOST_BROKEN_OBJECTS = 50


def after_thinking(text: str) -> str | None:
    """What follows the last closing tag, or None if there is no such tag."""
    *thoughts, rest = _THINKING_END.split(text)
    return rest if thoughts else None


def read_object(reply: Reply, key: str) -> dict[str, Any]:
    """The reply's last object that has `key`, since a model may quote or draft others first."""
    text = after_thinking(reply.text)
    if text is None:
        text = reply.text
    # Thinking need not have an opening tag, so prose that was cut off may all be thinking.
    unfinished = _THINKING_START.match(text) or (
        reply.cut_off and not _OPENS_WITH_OBJECT.match(text)
    )
    found = [] if unfinished else [item for item in _objects(text) if key in item]
    if found:
        return found[-1]
    if reply.cut_off:
        raise CallFailed("the reply was cut off before its verdict", Remedy.LONGER_REPLY)
    raise unreadable("is not the JSON that was asked for" if text.strip() else "is empty")


def unreadable(fault: str) -> CallFailed:
    return CallFailed(f"the reply {fault}", Remedy.RESAMPLE)


def as_code(value: object) -> str:
    """A label as we spell it, however the model cased or joined it."""
    return re.sub(r"[\s_-]+", "_", value.strip().lower()) if isinstance(value, str) else ""


def _objects(text: str) -> Iterator[dict[str, Any]]:
    decoder = json.JSONDecoder(strict=False)
    position = broken = 0
    while broken < _MOST_BROKEN_OBJECTS and (start := _OBJECT_START.search(text, position)):
        try:
            item, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            position, broken = start.end(), broken + 1
        else:
            yield {name.lower(): value for name, value in item.items()}
