"""Reads JSON, Python's way of printing it and one-line records, keeping every value's position."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from .cleaning import clean_characters
from .lazy import regex
from .mapped import Mapped
from .markings import drop_withdrawn

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_QUOTED = rf"{_STRING}|'(?:[^'\\\n]++|\\.)*+'"
_SCALAR = r"-?\d++(?:\.\d++)?(?:[eE][-+]?\d++)?|true|false|null|NULL|True|False|None|NaN|nan"
_TOKEN = regex(
    rf"[\s,]*+(?:({_QUOTED}|\w{{1,60}}+(?=[:=]))(\s*+[:=])?|([{{\[(])|([}}\])])|({_SCALAR})"
    rf"|(?:datetime\.)?date(?:time)?\((\d{{4}}(?:, ?\d{{1,6}}){{2,6}})(?:[^()]|\([^()]*+\))*+\)"
    rf"""|[A-Za-z][\w.]{{1,20}}+\(["']?([\w .:+-]{{1,60}}+)["']?(?:, tz=[^()]*+)?\)"""
    r"|[A-Z]\w{1,40}+(\()(?=\w+=))",
    re.DOTALL,
)
"""A string or key, a bracket, a scalar, or a Python date, `Decimal('1.5')` or `Row(a=1)`."""
_ROW_KEYS = frozenset({"columns", "cols", "headers", "header", "fields", "column_names", "schema"})
_ESCAPE = regex(r"(?:\\u[0-9a-fA-F]{4})++|\\(.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "", "b": " ", "f": "\n"}
_LAST_LINES = regex(r"\s*+[^\n]*+\s*+[^\n]{0,80}+\s*+\Z")
_ASSIGNMENT = regex(r'([A-Za-z_][\w.-]{0,40}+)=(?:"([^"]*+)"|([^\s"=]+?))(?:[,;]? ++|$)')
_NAMED_VALUE = regex(r"([A-Za-z][\w ()%/-]{0,30}+): ()(.{1,60}?)(?:(?: \||[,;]) |$)")
_SPACED_VALUE = regex(r"([A-Za-z][\w ()%/-]{0,30}+): ()(\S.{0,60}?)(?:  ++|$)")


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
        string, colon, opening, closing, _, day, _, call = token.groups()
        if open_nodes and open_nodes[-1].is_array:
            if colon:
                break
            key, key_start = open_nodes[-1].key, None
        position = token.end()
        if colon:
            key, key_start, has_keys = _key(string), token.start(1), True
        elif opening or call:
            first = position - 1 if key_start is None else key_start
            node = Node(key, opening in ("[", "("), first)
            if open_nodes:
                open_nodes[-1].children.append(node)
            open_nodes.append(node)
        elif closing:
            node = open_nodes.pop()
            node.end = position
            if not open_nodes:
                return node if _as_rows(node) or has_keys else None, position
        else:
            first, last = token.span(1 if string else token.lastindex or 0)
            value = document.slice(first + bool(string), last - bool(string))
            value = value.standing_for(_iso(day)) if day else _unescaped(value) if string else value
            first = first if key_start is None else key_start
            open_nodes[-1].fields.append(Field(key, value, bool(string or day), first, position))
    # A tool result that was cut short still holds whole fields.
    has_rows = bool(open_nodes) and _as_rows(open_nodes[0])
    if (has_keys or has_rows) and any(node.fields or node.children for node in open_nodes):
        for node in open_nodes:
            node.end = position
        return open_nodes[0] if _LAST_LINES.match(text, position) else None, position
    return None, position


def _iso(numbers: str) -> str:
    year, month, day, *time = (f"{int(number):02}" for number in numbers.split(","))
    return f"{year}-{month}-{day} {':'.join(time[:3])}".rstrip()


def _as_rows(root: Node) -> bool:
    """Make objects of the rows in arrays of arrays. Whether the root is such an array, or a row."""
    if root.is_array and not root.children:
        root.is_array = len({each.quoted for each in root.fields}) < 2
        return not root.is_array
    stack: list[tuple[Node, list[str]]] = [(root, [])]
    found = False
    while stack:
        node, names = stack.pop()
        if not node.is_array:
            header = next((each for each in node.children if each.key.lower() in _ROW_KEYS), None)
            names = _column_names(header) if header else names
        elif rows := [row for row in node.children if row.is_array and not row.children]:
            found = found or node is root
            if not names and len(rows) > 1 and _is_header(rows[0], rows[1]):
                names = _column_names(rows[0])
            for row in rows:
                row.is_array = False
                fits = len(names) == len(row.fields) and names != _column_names(row)
                for place, each in enumerate(row.fields):
                    each.key = names[place] if fits else ""
        stack += [(child, names) for child in node.children]
    return found


def _column_names(header: Node) -> list[str]:
    named = [each for child in header.children for each in child.fields if each.key == "name"]
    return [each.value.text for each in named or header.fields]


def _is_header(first: Node, second: Node) -> bool:
    figures = [[each.value.text[:1].isdigit() for each in row.fields] for row in (first, second)]
    return all(each.quoted for each in first.fields) and sum(figures[0]) < sum(figures[1])


def read_line_record(document: Mapped, start: int, end: int) -> Node | None:
    """A line of several pairs and nothing else: `host=a load=3` or `Name: Ann | Age: 30`."""
    pattern = _SPACED_VALUE if "   " in document.text[start:end] else _NAMED_VALUE
    pattern = _ASSIGNMENT if _ASSIGNMENT.match(document.text, start, end) else pattern
    node, position = Node("", False, start, end), start
    while position < end:
        pair = pattern.match(document.text, position, end)
        if not pair:
            return None
        span = pair.span(2 if pair.group(3) is None else 3)
        value = document.slice(*span)
        if pattern is not _ASSIGNMENT and (value.text.count(" ") > 4 or ": " in value.text):
            return None
        is_name = value.text[:1].isalpha()
        node.fields.append(Field(pair.group(1), value, is_name, position, span[1]))
        position = pair.end()
    return node if len(node.fields) > 1 else None


def _key(written: str) -> str:
    key = written[1:-1] if written[0] in "\"'" else written
    return key if key.isascii() and "\\" not in key else _unescaped(Mapped(key)).text


def _unescaped(inner: Mapped) -> Mapped:
    inner = clean_characters(inner.rewrite(_ESCAPE, _unescape) if "\\" in inner.text else inner)
    return drop_withdrawn(inner) if "~~" in inner.text or "</" in inner.text else inner


def _unescape(match: re.Match[str]) -> str:
    if letter := match.group(1):
        return _ESCAPED.get(letter, letter)
    return bytes.fromhex(match.group().replace("\\u", "")).decode("utf-16-be", "replace")
