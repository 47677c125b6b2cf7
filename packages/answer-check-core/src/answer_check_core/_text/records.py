"""Reads JSON, and Python's way of printing it, keeping the position of every value."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from .cleaning import clean_characters
from .mapped import Mapped

_TOKEN = re.compile(
    r"""\s*+(?:("(?:[^"\\]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+')(\s*+:)?|([{\[])|([}\]])|,"""
    r"|(-?\d++(?:\.\d++)?(?:[eE][-+]?\d++)?|true|false|null|True|False|None|NaN))",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "", "b": " ", "f": "\n"}


@dataclass(slots=True, eq=False)
class Field:
    key: str
    value: Mapped
    quoted: bool
    start: int
    """Where the key starts, or the value if it has none."""
    end: int


@dataclass(slots=True, eq=False)
class Node:
    """An object or an array. An array's items take its key."""

    key: str
    is_array: bool
    start: int
    end: int = 0
    fields: list[Field] = field(default_factory=list)
    children: list[Node] = field(default_factory=list)


def read_record(document: Mapped, start: int) -> tuple[Node | None, int]:
    """The record that opens at `start`, if it is one, and where reading stopped."""
    text, position = document.text, start
    open_nodes: list[Node] = []
    key, key_start, has_keys = "", None, False
    while token := _TOKEN.match(text, position):
        position = token.end()
        string, colon, opening, closing, literal = token.groups()
        if open_nodes and open_nodes[-1].is_array:
            key, key_start = open_nodes[-1].key, None
        if colon:
            key, key_start = _string(document, *token.span(1)).text, token.start(1)
            has_keys = True
        elif opening:
            node = Node(key, opening == "[", token.start(3) if key_start is None else key_start)
            if open_nodes:
                open_nodes[-1].children.append(node)
            open_nodes.append(node)
        elif closing:
            node = open_nodes.pop()
            node.end = position
            if not open_nodes:
                return node if has_keys else None, position
        elif string or literal:
            span = token.span(1 if string else 5)
            value = _string(document, *span) if string else document.slice(*span)
            first = span[0] if key_start is None else key_start
            open_nodes[-1].fields.append(Field(key, value, bool(string), first, span[1]))
    # A tool result that was cut short still holds whole fields.
    if has_keys and len(text) - position < 200 and "\n" not in text[position:].strip():
        for node in open_nodes:
            node.end = position
        return open_nodes[0], position
    return None, position


def _string(document: Mapped, start: int, end: int) -> Mapped:
    inner = document.slice(start + 1, end - 1)
    return clean_characters(inner.rewrite(_ESCAPE, _unescape) if "\\" in inner.text else inner)


def _unescape(match: re.Match[str]) -> str:
    code, letter = match.groups()
    return chr(int(code, 16)) if code else _ESCAPED.get(letter, letter)
