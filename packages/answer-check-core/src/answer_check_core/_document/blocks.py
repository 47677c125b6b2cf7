"""Scans a document's lines into headings, paragraphs, list items, tables, records and code."""

import re
from dataclasses import dataclass, field
from typing import Literal

from .clause_labels import ClauseLabels
from .cleaning import clean_characters, decode_entities
from .fences import Content, find_fences
from .html_layout import html_as_markdown
from .latex import latex_as_plain
from .lazy import regex
from .line_shapes import is_output, is_title
from .mapped import Mapped
from .margins import Margins, take_margins
from .markings import BOX, drop_withdrawn, is_ticked, keep_ticked_options
from .printing import undo_printing
from .records import Node, read_line_record, read_record
from .tables import Lines, Table, find_tables
from .wrapping import Joint
from .xml_layout import xml_as_lines

Kind = Literal["heading", "prose", "item", "code", "table", "record"]

_QUOTE_MARKS = regex(r"^(?:[ \t]*+>(?![=\d]))++", re.MULTILINE)
_HASHES = regex(r"(#{1,6}) +")
_SECTION = regex(r"\[{1,2}([A-Za-z][\w.: \"-]{1,60})\]{1,2}$")
_BULLET = regex(r"[-*+–—]\s++|[•◦▪●‣·■□➢\uf0b7]\s*+")
_BOXED = regex(rf"(?P<box>{BOX}) *+(?=\S)")
_LONE_MARK = regex(r"[•◦▪●\uf0b7]|\((?:[a-z]|[ivx]{2,4}|\d\d?)\)")
_RULE = regex(r"([-=_*])(?: ?\1){2,}+$|\+[-=+]{3,}+$")
_BOLD_LINE = regex(r"(\*\*|__)[^*_]{1,100}\1:?$")
_RECORD_OPENING = regex(
    r"""(?:\[ ?)?\{ ?(?:["']|$)|\[$|(?<![^\n])\((?:\d++, )?["']"""
    r"""|(?<![\w\])])\[ ?(?:[\[(] ?(?:["'A-Za-z]|-?\d[\d.]*+,)|\w+\(\w+=)"""
)
_BETWEEN_RECORDS = regex(r"[\ufeff\s,]*+")
_BOXES_AFTER = (" ☐", " ☑", " ☒", " [ ]", " [x]", " [X]")
_BOLD_HEADING_LEVEL = 7
_PLAIN_HEADING_LEVEL = 9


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
    after_blank: bool = False
    column: int = 0
    """Where its words start in their line."""
    is_data: bool = False
    """Whether its fence holds keys and values."""
    ticked: bool | None = None
    """None unless it has a box."""


@dataclass(slots=True)
class Document:
    text: Mapped
    blocks: list[Block]
    margins: Margins = field(default_factory=Margins)


def read_document(original: str, *, is_answer: bool = False) -> Document:
    """An answer's tables need pipes or a CSV fence, and its records must open a line."""
    text = Mapped(original)
    return _whole_record(text) or scan(clean_characters(text), is_answer=is_answer)


def scan(text: Mapped, *, is_answer: bool = False) -> Document:
    text, margins = (text, Margins()) if is_answer else take_margins(text)
    text = drop_withdrawn(text)
    text = latex_as_plain(html_as_markdown(text if is_answer else xml_as_lines(text)))
    if "&" in text.text:
        text = decode_entities(text)
    if ">" in text.text:
        text = text.rewrite(_QUOTE_MARKS, lambda marks: " " * len(marks.group()))
    text = keep_ticked_options(text)
    if not is_answer and ("\n" in text.text or "\f" in text.text):
        text = undo_printing(text)
    blocks = _Scanner(text, margins, is_answer).scan()
    _promote_plain_headings(text.text, blocks)
    return Document(text, blocks, margins)


def _whole_record(text: Mapped) -> Document | None:
    """Tried before cleaning, which is no business of the text between a record's strings."""
    position, blocks = 0, []
    while (gap := _BETWEEN_RECORDS.match(text.text, position)) and gap.end() < len(text.text):
        if text.text[gap.end()] not in "{[":
            return None
        node, position = read_record(text, gap.end())
        if node is None:
            return None
        blocks.append(Block("record", gap.end(), position, record=node))
    return Document(text, blocks)


class _Scanner:
    def __init__(self, document: Mapped, margins: Margins, is_answer: bool) -> None:
        self.margins = margins
        self.document, self.text, self.is_answer = document, document.text, is_answer
        self.lines = Lines(self.text)
        has_rows = "```csv" in self.text or "```tsv" in self.text
        self.tables = find_tables(self.lines, pipes_only=is_answer and not has_rows)
        self.labels = ClauseLabels(is_answer=is_answer)
        self.blocks: list[Block] = []
        self.previous_line = ""
        """The last line, while the next may still carry it on."""
        self.after_blank = False
        self.fences = find_fences(self.lines)
        self.fence: Content | None = None
        self.is_output = not is_answer and is_output(self.text)
        self.position = self.no_record_before = 0
        """Everything before `position` has been read."""

    def scan(self) -> list[Block]:
        for number, line in enumerate(self.lines.texts):
            start = self.lines.starts[number]
            if start + len(line) < self.position:
                continue
            self.fence = self.fences.get(number)
            if not line or line.isspace():
                self.after_blank = True
            elif not self.fence and number in self.fences:
                self.previous_line = ""
            elif self.fence == "code" and self.is_answer:
                indent = len(line) - len(line.lstrip())
                self._add(Block("code", start + indent, start + len(line.rstrip())))
            elif start >= self.position and number in self.tables:
                self._table(self.tables[number], start)
            else:
                # A PDF may leave a bullet or a clause's number on a line of its own.
                is_lone = not self.is_answer and _LONE_MARK.fullmatch(line.strip())
                goes_on = is_lone and self.lines.get(number + 1).strip()[:1].isalpha()
                last = number + bool(goes_on and number + 1 not in self.tables)
                self._line(max(start, self.position), self.lines.end(last))
        return self.blocks

    def _add(self, block: Block, previous_line: str = "") -> None:
        block.after_blank, self.after_blank = self.after_blank, False
        self.previous_line = previous_line
        block.is_data = self.fence == "data"
        self.blocks.append(block)

    def _table(self, table: Table, start: int) -> None:
        self.position = self.lines.starts[table.next_line]
        self._add(Block("table", start, self.position - 1, table=table))

    def _line(self, line_start: int, end: int) -> None:
        self.position = end + 1
        line = self.text[line_start:end].lstrip()
        start = end - len(line)
        # A spreadsheet pads its title rows with delimiters.
        line = line.rstrip(" \t\f,;" if line.rstrip().endswith((",,", ";;")) else None)
        if not line.strip(","):
            return
        if _RULE.match(line):
            if self.previous_line and not self.after_blank and line[0] in "=-":
                self._underline(1 if line[0] == "=" else 2)
            self.previous_line = ""
        elif not self._records(start, line, start - line_start):
            self._text_line(start, line, start - line_start)

    def _underline(self, level: int) -> None:
        block = self.blocks[-1]
        if block.kind == "prose" and block.end - block.start == len(self.previous_line) < 100:
            block.kind, block.level = "heading", level

    def _records(self, start: int, line: str, indent: int) -> bool:
        """Read a line that holds records, with any words before and after them."""
        position, end = start, start + len(line)
        if self.is_answer and line[0] not in "{[":
            return False
        while "{" in line or "[" in line or line[0] == "(":
            opening = _RECORD_OPENING.search(self.text, max(position, self.no_record_before), end)
            if not opening:
                break
            node, self.no_record_before = read_record(self.document, opening.start())
            if node:
                self._words_beside(position, opening.start(), indent)
                self._add(Block("record", opening.start(), node.end, record=node))
                position = node.end
                if position >= end:
                    break
        if position > end:
            self.position = position
        elif position > start:
            self._words_beside(position, end, indent)
        return position > start or (not self.is_answer and self._line_record(start, line, indent))

    def _words_beside(self, start: int, end: int, indent: int) -> None:
        words = self.text[start:end].lstrip(" ,.")
        if words.strip():
            self._text_line(end - len(words), words.rstrip(), indent)

    def _line_record(self, start: int, line: str, indent: int) -> bool:
        if (line.count("=") < 2 and line.count(": ") < 2) or line[-1] == ".":
            return False
        bullet = _BULLET.match(line)
        first, end = start + (bullet.end() if bullet else 0), start + len(line)
        if node := read_line_record(self.document, first, end):
            self._add(Block("record", first, end, indent, record=node))
        return node is not None

    def _text_line(self, start: int, line: str, indent: int) -> None:
        end = start + len(line)
        if line[0] == "[" and not self.is_answer and (section := _SECTION.match(line)):
            self._add(Block("heading", start + section.start(1), start + section.end(1), 1))
            return
        hashes = _HASHES.match(line)
        marker = hashes or _BULLET.match(line)
        skip = marker.end() if marker else 0
        label = self.labels.read(line, skip)
        if box := _BOXED.match(line, label.end if label else skip):
            marker, skip, label = box, box.end(), None
        margins = self.margins
        is_alone = margins.lines and margins.at(self.document.origin(start)[0]).stands_alone
        if self.previous_line and not marker and not is_alone:
            last = self.blocks[-1]
            hangs = last.kind == "item" and indent > last.level
            in_paragraph = last.end - last.start > len(self.previous_line)
            joint = Joint(self.previous_line, line, label, self.after_blank, hangs, in_paragraph)
            is_printed = self.is_output or self.fence in ("code", "data")
            if joint.is_wrap(self.text, start, is_answer=self.is_answer, is_output=is_printed):
                last.end, self.previous_line, self.after_blank = end, line, False
                return
        block = Block("item" if marker or label else "prose", start + skip, end, indent)
        if label:
            self.labels.accept(label)
            block.label, block.start = label.number, start + label.end
        block.column = indent + block.start - start
        if box or line.endswith(_BOXES_AFTER):
            block.kind, block.ticked = "item", is_ticked(box["box"] if box else line[-3:])
        if hashes or _BOLD_LINE.match(line):
            block.kind = "heading"
            block.level = len(hashes.group(1)) if hashes else _BOLD_HEADING_LEVEL
        self._add(block, "" if block.kind == "heading" or is_alone else line)


def _promote_plain_headings(text: str, blocks: list[Block]) -> None:
    """A title is a heading when something other than more titles comes under it."""
    titles = [_title_of(text, block) for block in blocks]
    for number, (block, title) in enumerate(zip(blocks[:-1], titles, strict=False)):
        if not title:
            continue
        before, following = blocks[number - 1], blocks[number + 1]
        is_loud = title.isupper()
        opens_list = titles[number + 1] and following.kind == block.kind and not block.label
        ends_list = number > 1 and titles[number - 1] and before.kind == block.kind
        is_last = ends_list and not block.after_blank and following.after_blank
        is_listed = is_last or (opens_list and (number or not following.after_blank))
        if is_loud or not (is_listed or (titles[number + 1] and block.label and following.label)):
            block.kind = "heading"
            depth = block.label.count(".") + (not is_loud)
            block.level = _PLAIN_HEADING_LEVEL + depth
            if number and titles[number - 1] and before.level == block.level:
                before.level -= 1


def _title_of(text: str, block: Block) -> str:
    is_numbered = block.kind == "item" and block.label[:1].isdigit()
    can_head = is_numbered or (block.kind == "prose" and not block.is_data)
    line = text[block.start : block.end] if can_head and block.end - block.start <= 90 else ""
    return line if is_title(line) else ""
