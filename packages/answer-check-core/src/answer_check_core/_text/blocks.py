"""Scans a document's lines into headings, paragraphs, list items, tables, records and code."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from .cleaning import clean_characters, decode_entities, undo_printing
from .html_layout import html_as_markdown
from .mapped import Mapped, Span
from .records import Node, read_record
from .tables import Table, TableFinder
from .words import FUNCTION_WORDS

Kind = Literal["heading", "prose", "item", "code", "table", "record"]

KEY = re.compile(
    r"[*_]{0,2}([^\s:=*][^:=\n]{0,70}?)[*_]{0,2}(?::[*_]{0,2}(?: +|$)|(?<!\s)=(?=\S)|\s= )"
)
_LINE = re.compile(r"^.*$", re.MULTILINE)
_PREFIX = re.compile(r"(?:[ \t]*+>(?![=\d]))*+[ \t]*+")
_HASHES = re.compile(r"(#{1,6}) +|\[(?=[\w. -]{2,40}\]$)")
_BULLET = re.compile(r"(?:[-*+–—] +|[•◦▪●‣·■□➢] *)(?:\[[ xX]\] +)?")
_LABEL = re.compile(
    r"[*_]{0,2}(?:(\d{1,3}(?:\.\d{1,3}){1,4})\.?(?= +[*\"(]*[A-Z])|(\d{1,3}[A-Z]{0,2})[.)]"
    r"|(\((?:\d{1,3}[A-Z]{0,3}|[a-z]{1,2}|[ivx]{1,5})\))|([a-z])\)|(\d{1,3}[A-Z]?)(?= +[A-Z]))"
    r"[*_]{0,2}[ \t]+"
)
_RULE = re.compile(r"([-=_*])(?: ?\1){2,}+\s*$")
_FENCE = re.compile(r"```|~~~")
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_]{1,100}\1:?$")
_CLOSED = re.compile(r"[.!?:;。][\"')\]*_]{0,3}$")
_SHORTEST_WRAP = 38
_PLAIN_HEADING_LEVEL = 7


@dataclass(slots=True)
class Block:
    kind: Kind
    start: int
    """After any bullet, number or hashes."""
    end: int
    level: int = 0
    """A heading's depth, or another block's indent."""
    label: str = ""
    """A clause or list number, such as "7.3" or "(2)"."""
    table: Table | None = None
    record: Node | None = None


@dataclass(slots=True)
class Document:
    text: Mapped
    blocks: list[Block]


def read_document(original: str, *, is_answer: bool = False) -> Document:
    """An answer's tables must be drawn with pipes, and its records are read as lines."""
    text = Mapped(original)
    if not is_answer and (record := _whole_record(text)):
        return record
    return scan(clean_characters(text), is_answer=is_answer)


def scan(text: Mapped, *, is_answer: bool = False) -> Document:
    text = html_as_markdown(text)
    if "&" in text.text:
        text = decode_entities(text)
    if "\n" in text.text and not is_answer:
        text = undo_printing(text)
    return Document(text, _Scanner(text, is_answer).scan())


def _whole_record(text: Mapped) -> Document | None:
    """Tried before cleaning, which would turn curly quotes inside strings into delimiters."""
    body = text.text.lstrip("\ufeff \t\r\n")
    position, blocks = len(text.text) - len(body), []
    while position < len(text.text):
        if text.text[position] not in "{[":
            return None
        node, end = read_record(text, position)
        if node is None:
            return None
        blocks.append(Block("record", position, end, record=node))
        position = end
        while position < len(text.text) and text.text[position] in " \t\r\n,":
            position += 1
    return Document(text, blocks)


class _Scanner:
    def __init__(self, document: Mapped, is_answer: bool) -> None:
        self.document, self.text, self.is_answer = document, document.text, is_answer
        self.lines: list[Span] = [line.span() for line in _LINE.finditer(self.text)]
        self.tables = TableFinder(self.text, self.lines, pipes_only=is_answer)
        self.blocks: list[Block] = []
        self.previous_line = ""
        self.after_blank = self.fenced = False
        self.no_record_before = 0

    def scan(self) -> list[Block]:
        number = 0
        while number < len(self.lines):
            number = self._take(number)
        for block, following in zip(self.blocks, self.blocks[1:], strict=False):
            self._promote_plain_heading(block, following)
        return self.blocks

    def _take(self, number: int) -> int:
        """Read what starts on this line, and return the next line to read."""
        line_start, end = self.lines[number]
        prefix = _PREFIX.match(self.text, line_start, end)
        assert prefix
        start = prefix.end()
        line = self.text[start:end].rstrip()
        end = start + len(line)
        if not line:
            self.after_blank = True
            return number + 1
        if _FENCE.match(line) and line.count(line[:3]) == 1 and " " not in line.rstrip():
            self.fenced, self.previous_line = not self.fenced, ""
        elif _RULE.match(line):
            if self.previous_line and not self.after_blank and line[0] in "=-":
                self._underline(1 if line[0] == "=" else 2)
            self.previous_line = ""
        elif following := self._structure(number, start, line):
            self.previous_line = ""
            return following
        elif self.fenced and self.is_answer:
            self.blocks.append(Block("code", start, end))
        else:
            self._text_line(start, end, start - line_start, line)
        self.after_blank = False
        return number + 1

    def _underline(self, level: int) -> None:
        block = self.blocks[-1]
        if block.kind == "prose" and block.end - block.start < 100:
            block.kind, block.level = "heading", level

    def _structure(self, number: int, start: int, line: str) -> int:
        if line[0] in "{[" and not self.is_answer and start >= self.no_record_before:
            node, self.no_record_before = read_record(self.document, start)
            if node:
                self.blocks.append(Block("record", start, node.end, record=node))
                while number < len(self.lines) and self.lines[number][1] <= node.end:
                    number += 1
                if number < len(self.lines) and self.lines[number][0] < node.end:
                    self.lines[number] = (node.end, self.lines[number][1])
                return number
        if table := self.tables.table_at(number):
            end = self.lines[table.next_line - 1][1]
            self.blocks.append(Block("table", start, end, table=table))
            return table.next_line
        return 0

    def _text_line(self, start: int, end: int, indent: int, line: str) -> None:
        hashes, bullet = _HASHES.match(line), _BULLET.match(line)
        marker = hashes or bullet
        skip = marker.end() if marker else 0
        label = _LABEL.match(line, skip)
        if label and label.group(5) and (self.is_answer or not _is_title(line[label.end() :])):
            label = None
        if not marker and self._continues(line, indent, label):
            self.blocks[-1].end = end
        else:
            number = next(filter(None, label.groups()), "") if label else ""
            body = start + (label.end() if label else skip)
            if hashes:
                block = Block("heading", body, end, len(hashes.group(1) or "##"), number)
            elif _BOLD_LINE.match(line):
                block = Block("heading", body, end, _PLAIN_HEADING_LEVEL, number)
            else:
                block = Block("item" if bullet or label else "prose", body, end, indent, number)
            self.blocks.append(block)
        self.previous_line = "" if self.blocks[-1].kind == "heading" else line

    def _continues(self, line: str, indent: int, label: re.Match[str] | None) -> bool:
        """Whether this line is the rest of a hard-wrapped one."""
        previous = self.previous_line
        if not previous:
            return False
        last_word = previous[-20:].rpartition(" ")[2]
        block = self.blocks[-1]
        if _CLOSED.search(previous[-4:]):
            wrapped = len(previous) >= _SHORTEST_WRAP and previous[-1] != ":"
            return wrapped and not (
                self.after_blank or label or self._is_pair(line) or _is_title(line)
            )
        dangling = last_word in FUNCTION_WORDS or previous[-1] in ",(&"
        if label:
            listed = previous.endswith(("; and", "; or", ", and", ", or", ",")) or label.group(1)
            return dangling and not listed and not self.after_blank
        if self._is_pair(line) and not dangling:
            if self._is_pair(previous) or not line[0].islower() or len(previous) < _SHORTEST_WRAP:
                return False
        if self.after_blank:
            broken = dangling or (line[0].islower() and len(previous) >= _SHORTEST_WRAP)
            return broken and not self.is_answer
        if dangling or (block.kind == "item" and indent > block.level):
            return True
        if line[0].islower():
            return " " in previous
        if self.is_answer and line[0].isupper():
            return False
        pair = self._is_pair(previous) and len(previous) < 60
        return len(previous) >= _SHORTEST_WRAP and not pair and not _is_title(previous)

    @staticmethod
    def _is_pair(line: str) -> bool:
        key = KEY.match(line)
        return key is not None and key.group(1).count(" ") < 5 and ". " not in key.group(1)

    def _promote_plain_heading(self, block: Block, following: Block) -> None:
        if block.kind not in ("prose", "item") or block.end - block.start > 90:
            return
        line = self.text[block.start : block.end]
        if (block.kind == "item" and not block.label[:1].isdigit()) or not _is_title(line):
            return
        next_line = self.text[following.start : following.end][:100]
        if following.kind == block.kind and _is_title(next_line) and not line.isupper():
            return
        block.kind = "heading"
        block.level = _PLAIN_HEADING_LEVEL + block.label.count(".") + (not line.isupper())


def _is_title(line: str) -> bool:
    """Short, capitalised, and not a sentence or a key with its value."""
    if len(line) > 90 or not line[:1].isupper() or line[-1] in ".!?,;:—" or ": " in line:
        return False
    words = line.split()
    lower = sum(word[0].islower() and word not in FUNCTION_WORDS for word in words)
    if words[-1] in FUNCTION_WORDS or "\n" in line or "=" in line:
        return False
    return not lower or (len(words) <= 4 and not re.search(r"\d| (?:is|are|was|were) ", line))
