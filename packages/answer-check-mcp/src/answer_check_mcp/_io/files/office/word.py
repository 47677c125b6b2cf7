"""A Word document as Markdown, as it reads with every tracked change accepted."""

from __future__ import annotations

import io
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import docx
from docx.oxml import parse_xml

from ..extract import Cell, Extract, superscript
from .word_lists import Lists, W, setting

_NOT_SHOWN = {"del", "moveFrom", "Fallback", "txbxContent", "pPr", "rt"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_AFTER_THE_TEXT = ("footnotes", "endnotes", "header", "footer")
_MOST_COLUMNS = 63  # Word's own limit.


def read_word(data: bytes, extract: Extract, *, with_margins: bool) -> None:
    document = docx.Document(io.BytesIO(data))
    related = [
        (relation.reltype.rpartition("/")[2], relation.target_part)
        for relation in document.part.rels.values()
        if not relation.is_external
    ]
    numbering = next((part.blob for kind, part in related if kind == "numbering"), None)
    reader = _Reader(extract, document.styles.element, numbering and parse_xml(numbering))
    reader.read(document.element.body)
    if with_margins and any(kind in _AFTER_THE_TEXT for kind, _ in related):
        extract.add("# Notes", "notes")  # Or they would seem to be of the last section.
    for kind, part in related:
        if kind in ("footnotes", "endnotes"):
            notes = {note.get(f"{W}id"): note for note in parse_xml(part.blob)}
            for number, key in enumerate(reader.notes[kind[:-1]], 1):
                reader.read(notes.get(key, ()), f"{kind[:-1]} {number}")
        elif kind in ("header", "footer") and with_margins:
            reader.read(parse_xml(part.blob), kind)
    if any(kind in ("chart", "diagramData", "oleObject", "aFChunk") for kind, _ in related):
        extract.unread.append("has charts, diagrams or embedded files, which were not read")


class _Reader:
    def __init__(self, extract: Extract, styles: Any, numbering: Any) -> None:
        self.notes: dict[str, list[str]] = {"footnote": [], "endnote": []}
        """Those that the text still refers to."""
        self._extract = extract
        self._styles = {style.get(f"{W}styleId"): style for style in styles}
        self._lists = Lists(numbering)
        self._paragraphs = self._tables = 0

    def read(self, container: Any, place: str = "") -> None:
        for block in _within(container, "p", "tbl"):
            if _name(block) == "tbl":
                self._tables += 1
                self._extract.add_table(list(self._rows(block, place or f"table {self._tables}")))
                continue
            if text := self._paragraph(block):
                self._paragraphs += 1
                heading = self._heading_marks(block)
                self._extract.add(heading + text, place or f"paragraph {self._paragraphs}")
            for box in _within(block, "txbxContent"):
                self.read(box, place)

    def _rows(self, table: Any, place: str) -> Iterator[list[Cell]]:
        above: list[Cell] = []
        kept = (row for row in _within(table, "tr") if row.find(f"{W}trPr/{W}del") is None)
        for number, row in enumerate(kept, 1):
            here = f"{place}, row {number}"
            cells = [Cell("", here)] * _count(row, "trPr/gridBefore", 0)
            for cell in _within(row, "tc"):
                text = " ".join(filter(None, map(self._paragraph, _all_paragraphs(cell))))
                if setting(cell, "tcPr/vMerge") in ("", "continue") and len(cells) < len(above):
                    text = above[len(cells)].text
                cells += [Cell(text, here, i > 0) for i in range(_count(cell, "tcPr/gridSpan", 1))]
            yield (above := cells)

    def _paragraph(self, paragraph: Any) -> str:
        text = ""
        for look, runs in groupby(_within(paragraph, "r"), self._look):
            words = "".join(map(self._run, runs))
            if look == "raised":
                text += superscript(text, words)
            elif look == "struck" and words.strip():
                text += words.replace(words.strip(), f"~~{words.strip()}~~")
            elif look != "hidden":
                text += words
        if setting(paragraph, "pPr/rPr/del") is not None and not text.strip():
            return ""
        key, level = (self._inherited(paragraph, f"pPr/numPr/{each}") for each in ("numId", "ilvl"))
        label = self._lists.next_label(key, int(level or 0))
        return f"{label} {text.strip()}".strip() if text.strip() else ""

    def _run(self, run: Any) -> str:
        text = ""
        for child in run:
            name = _name(child)
            if name in ("footnoteReference", "endnoteReference"):
                self.notes[name.removesuffix("Reference")].append(child.get(f"{W}id"))
            text += child.text or "" if name == "t" else _CHARACTERS.get(name, "")
        return text

    def _look(self, run: Any) -> str:
        for name, look in (("vanish", "hidden"), ("strike", "struck"), ("dstrike", "struck")):
            if self._inherited(run, f"rPr/{name}") not in (None, "0", "false", "off"):
                return look
        return "raised" if self._inherited(run, "rPr/vertAlign") == "superscript" else ""

    def _heading_marks(self, paragraph: Any) -> str:
        name = (setting(self._styles.get(setting(paragraph, "pPr/pStyle")), "name") or "").lower()
        level = self._inherited(paragraph, "pPr/outlineLvl") or "9"
        if name == "title":
            return "# "
        depth = int(name[8]) if name[:8] == "heading " and name[8:].isdecimal() else int(level) + 1
        return "#" * min(depth + 1, 6) + " " if depth < 10 else ""

    def _inherited(self, element: Any, path: str) -> str | None:
        """A property of the paragraph or run, or else of its style and that style's bases."""
        key = setting(element, "pPr/pStyle" if _name(element) == "p" else "rPr/rStyle")
        for _ in range(10):
            if (value := setting(element, path)) is not None or key is None:
                return value
            element = self._styles.get(key)
            key = setting(element, "basedOn")
        return None


def _within(element: Any, *names: str) -> Iterator[Any]:
    """The outermost such elements, through insertions, links, content controls and the like."""
    for child in element:
        name = _name(child)
        if name in names:
            yield child
        elif name not in _NOT_SHOWN:
            yield from _within(child, *names)


def _all_paragraphs(cell: Any) -> Iterator[Any]:
    for paragraph in _within(cell, "p"):
        yield paragraph
        for box in _within(paragraph, "txbxContent"):
            yield from _all_paragraphs(box)


def _count(element: Any, path: str, default: int) -> int:
    return min(int(setting(element, path) or default), _MOST_COLUMNS)


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
