"""Reads an XML tool result as a record: attributes and leaf elements are its fields."""

import re
from collections import defaultdict

from .cleaning import clean_characters, decode_entities
from .lazy import regex
from .mapped import Mapped
from .records import Field, Node

_TOKEN = regex(
    r"<(?P<closing>/)?(?:[\w.-]{1,40}+:)?(?P<tag>[^\W\d][\w.-]{0,60}+)(?P<attributes>[^<>]*+)>"
    r"|<!\[CDATA\[(?P<raw>.*?)(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|<[?!][^<>]*+>|(?P<text>[^<]++)",
    re.DOTALL,
)
_ATTRIBUTE = regex(r"""(?<=\s)(?!xmlns)([\w:.-]{1,60}+)=(["'])(.{0,2000}?)\2""")


def read_xml(document: Mapped) -> Node | None:
    """None unless the whole text is well nested and holds more than one value."""
    text, position = document.text, 0
    root = Node("", False, 0, len(text))
    open_nodes, values = [root], 0
    while token := _TOKEN.match(text, position):
        position, node = token.end(), open_nodes[-1]
        if token["closing"]:
            if node is root or node.key != token["tag"]:
                return None
            _close(open_nodes, position)
        elif token["tag"]:
            open_nodes.append(_opened(document, token))
            values += len(open_nodes[-1].fields)
            if token["attributes"].endswith("/"):
                _close(open_nodes, position)
        elif token.lastgroup and (words := token[token.lastgroup].strip("\ufeff \t\r\n")):
            if node is root:
                return None
            start = text.index(words[0], token.start(token.lastgroup))
            node.fields.append(_field(document, node.key, start, start, start + len(words)))
            values += 1
    _gather(root)
    return root if position == len(text) and len(open_nodes) == 1 and values > 1 else None


def _opened(document: Mapped, token: re.Match[str]) -> Node:
    node = Node(token["tag"], False, token.start())
    for attribute in _ATTRIBUTE.finditer(document.text, *token.span("attributes")):
        node.fields.append(_field(document, attribute[1], attribute.start(), *attribute.span(3)))
    return node


def _field(document: Mapped, key: str, shown_from: int, start: int, end: int) -> Field:
    value = decode_entities(clean_characters(document.slice(start, end)))
    return Field(key, value, not value.text[:1].isdigit() or "-" in value.text, shown_from, end)


def _close(open_nodes: list[Node], end: int) -> None:
    node = open_nodes.pop()
    node.end = end
    if not node.children and [field.key for field in node.fields] == [node.key]:
        node.fields[0].start, node.fields[0].end = node.start, end
        open_nodes[-1].fields += node.fields
    else:
        _gather(node)
        open_nodes[-1].children.append(node)


def _gather(node: Node) -> None:
    """Elements of one name are an array."""
    alike: dict[str, list[Node]] = defaultdict(list)
    for child in node.children:
        alike[child.key].append(child)
    node.children = [
        Node(key, True, group[0].start, group[-1].end, [], group) if len(group) > 1 else group[0]
        for key, group in alike.items()
    ]
