"""JSON in and out."""

from __future__ import annotations

import json
import re

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_RAW_CONTROL = re.compile("[\x7f-\x9f\u2028-\u202e]")


def to_json(value: object, *, indent: int | None = None) -> str:
    separators = None if indent else (",", ":")
    text = json.dumps(value, ensure_ascii=False, indent=indent, separators=separators)
    # JSON allows these unescaped, but terminals obey some and line readers split at others.
    return _RAW_CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", encodable(text))


def encodable(text: str) -> str:
    """Replace what UTF-8 cannot hold, one character for one, so that offsets stay right."""
    return _LONE_SURROGATE.sub("\ufffd", text)


def is_source(item: object) -> bool:
    """Whether an item of a decoded list is a source, and not a record inside one."""
    if isinstance(item, dict):
        return "text" in item and item.keys() <= {"text", "title", "citation"}
    return isinstance(item, str)
