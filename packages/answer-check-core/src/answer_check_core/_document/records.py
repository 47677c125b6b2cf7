"""Reads JSON, Python's way of printing it and one-line records, keeping every value's position."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from .cleaning import clean_characters
from .mapped import Mapped

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_TOKEN = re.compile(
    rf"""[\s,]*+(?:({_STRING}|'(?:[^'\\\n]++|\\.)*+'|\w{{1,60}}+(?=:))(\s*+:)?|([{{\[])|([}}\]])"""
    r"|(-?\d++(?:\.\d++)?(?:[eE][-+]?\d++)?|true|false|null|True|False|None|NaN))",
    re.DOTALL,
)
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})++|\\(.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "", "b": " ", "f": "\n"}
_LAST_LINES = re.compile(r"\s*+[^\n]*+\s*+[^\n]{0,80}+\s*+\Z")
_STRING_VALUE = re.compile(r'": ?"(?:[^"\\\n]++|\\.)*+(?=")')
_CURLY_QUOTE = re.compile("[“”„‟«»]")
_ASSIGNMENT = re.compile(r'([A-Za-z_][\w.-]{0,40}+)=(?:"([^"]*+)"|([^\s"=]+?))(?:[,;]? ++|$)')
_NAMED_VALUE = re.compile(r"([A-Za-z][\w ()%-]{0,30}+): ()(.{1,60}?)(?:(?: \||[,;]) |$)")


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
        string, colon, opening, closing, _ = token.groups()
        if open_nodes and open_nodes[-1].is_array:
            if colon:
                break
            key, key_start = open_nodes[-1].key, None
        position = token.end()
        if colon:
            key, key_start, has_keys = _key(string), token.start(1), True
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
        else:
            first = token.start(1 if string else 5)
            if string:
                value = _unescaped(document.slice(first + 1, position - 1))
            else:
                value = document.slice(first, position)
            first = first if key_start is None else key_start
            open_nodes[-1].fields.append(Field(key, value, bool(string), first, position))
    # A tool result that was cut short still holds whole fields.
    if has_keys and any(node.fields or node.children for node in open_nodes):
        for node in open_nodes:
            node.end = position
        return open_nodes[0] if _LAST_LINES.match(text, position) else None, position
    return None, position


def read_line_record(document: Mapped, start: int, end: int) -> Node | None:
    """A line of several pairs and nothing else: `host=a load=3` or `Name: Ann | Age: 30`."""
    pattern = _ASSIGNMENT if _ASSIGNMENT.match(document.text, start, end) else _NAMED_VALUE
    node, position = Node("", False, start, end), start
    while position < end:
        pair = pattern.match(document.text, position, end)
        if not pair:
            return None
        span = pair.span(2 if pair.group(3) is None else 3)
        value = document.slice(*span)
        if pattern is _NAMED_VALUE and (value.text.count(" ") > 4 or ": " in value.text):
            return None
        is_name = value.text[:1].isalpha()
        node.fields.append(Field(pair.group(1), value, is_name, position, span[1]))
        position = pair.end()
    return node if len(node.fields) > 1 else None


def escape_curly_quotes(text: Mapped) -> Mapped:
    """Cleaning straightens quotes, which inside a JSON string would then end it."""
    if '":' not in text.text or not _CURLY_QUOTE.search(text.text):
        return text
    return text.edited(
        (*quote.span(), '\\"')
        for string in _STRING_VALUE.finditer(text.text)
        for quote in _CURLY_QUOTE.finditer(text.text, *string.span())
    )


def _key(written: str) -> str:
    key = written[1:-1] if written[0] in "\"'" else written
    return key if key.isascii() and "\\" not in key else _unescaped(Mapped(key)).text


def _unescaped(inner: Mapped) -> Mapped:
    return clean_characters(inner.rewrite(_ESCAPE, _unescape) if "\\" in inner.text else inner)


def _unescape(match: re.Match[str]) -> str:
    if letter := match.group(1):
        return _ESCAPED.get(letter, letter)
    return bytes.fromhex(match.group().replace("\\u", "")).decode("utf-16-be", "replace")
