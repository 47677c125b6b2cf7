"""Walks a document, giving each passage the headings, lead-ins and clause number above it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from .._readers.conventions import Conventions, conventions_of
from .._readers.legal import number_path
from .._text.blocks import KEY, Block, Document, scan
from .._text.cleaning import strip_inline_markup
from .._text.mapped import Mapped
from .._text.sentences import sentence_spans
from .fields import Records
from .grids import Grid, GridCell
from .labels import Label, Measure, currency_named, make_label, scale_named
from .passages import Cell, Line, Passage

_CAPTION = re.compile(
    r"\bin (?:[$£€] ?)?(?:thousands|millions|billions)\b|[$£€] ?(?:'000|millions?\b)", re.I
)
_ROMAN = re.compile(r"[ivx]+")
_LONGEST_LEAD = 300
_LONGEST_FIELD_WORDS = 8
_DEEPEST = 8


@dataclass(slots=True)
class Piece:
    """One sentence or table row, with the passages that it is made of."""

    text: Mapped
    passages: list[Passage]
    block: Block


class Outline:
    def __init__(
        self,
        document: Document,
        source: int,
        *,
        title: tuple[Label, ...] = (),
        provision: tuple[str, ...] = (),
        is_answer: bool = False,
    ) -> None:
        self.document, self.source, self.is_answer = document, source, is_answer
        self.title, self.base = title, provision
        self.conventions = conventions_of(document.text.text)
        self.headings: list[tuple[int, Label]] = []
        self.leads: list[tuple[int, bool, Label]] = []
        """Each open lead-in's indent, whether it is a list item, and its label."""
        self.numbering: list[tuple[int, tuple[str, ...]]] = []
        several = sum(block.kind == "record" for block in document.blocks) > 1
        self.records = Records(document.text, several=several)
        self.pairs = Line()
        caption = _CAPTION.search(document.text.text) if "s" in document.text.text else None
        self.scale = scale_named(caption.group()) if caption else 0
        self.table_scale = 0

    def pieces(self) -> Iterator[Piece]:
        blocks = self.document.blocks
        for position, block in enumerate(blocks):
            self._close_leads(block)
            self._number(block)
            if block.table:
                yield from self._table(block, blocks[max(0, position - 3) : position])
            elif block.record:
                for cell in self.records.cells(block.record):
                    yield Piece(cell.text, self._cell_passages(cell, self.conventions), block)
            else:
                yield from self._prose(block, blocks[position + 1 : position + 2])

    def _labels(self) -> tuple[Label, ...]:
        outer = [label for _, label in self.headings] + [label for _, _, label in self.leads]
        return (*self.title, *outer[-_DEEPEST:])

    def _passage(self, text: Mapped, labels: tuple[Label, ...]) -> Passage:
        path = tuple(part for _, parts in self.numbering for part in parts)
        provision = path if path[: len(self.base)] == self.base else self.base + path
        return Passage(
            self.source,
            text,
            labels,
            self.conventions,
            None,
            provision,
            None,
            self.scale,
            False,
            self.is_answer,
        )

    def _close_leads(self, block: Block) -> None:
        while self.leads:
            indent, is_item, _ = self.leads[-1]
            listed = block.kind in ("item", "table", "record", "code") and not is_item
            lettered = is_item and block.label[:1] == "(" and not block.label[1].isdigit()
            if block.kind != "heading" and (block.level > indent or listed or lettered):
                return
            self.leads.pop()

    def _number(self, block: Block) -> None:
        if not block.label:
            return
        parts = number_path(block.label)
        if block.label[0] != "(" and parts[0][0].isdigit():
            rank = 1 if self.base and len(parts) == 1 and parts != self.base[:1] else 0
        elif parts[0][0].isdigit():
            rank = 1
        else:
            after_h = self.numbering[-1:] == [(2, ("h",))]
            rank = 3 if _ROMAN.fullmatch(parts[0]) and not after_h else 2
        self.numbering = [(r, p) for r, p in self.numbering if r < rank] + [(rank, parts)]

    def _prose(self, block: Block, following: list[Block]) -> Iterator[Piece]:
        text = self.document.text.slice(block.start, block.end)
        if block.kind != "code":
            text = strip_inline_markup(text)
        if block.kind == "heading":
            self.headings = [each for each in self.headings if each[0] < block.level]
            self.pairs = Line()
        labels = self._labels()
        key = KEY.match(text.text) if ":" in text.text or "=" in text.text else None
        if key and (
            key.group(1).count(" ") > 7 or ". " in key.group(1) or key.end() == len(text.text)
        ):
            key = None
        spans = (
            [(0, len(text.text))]
            if block.kind in ("heading", "code")
            else sentence_spans(text.text)
        )
        if key and self._is_field(block, text.text[key.end() :], len(spans)):
            yield Piece(text, [self._field(text, key, labels)], block)
        else:
            previous = None
            for start, end in spans:
                passage = self._passage(text.slice(start, end), labels)
                passage.previous, passage.is_heading = previous, block.kind == "heading"
                yield Piece(passage.text, [passage], block)
                if key and previous is None and len(spans) > 1:
                    labels = (*labels, make_label(key.group(1), "lead"))
                previous = passage
        if block.kind == "heading":
            self.headings.append((block.level, make_label(text.text[:_LONGEST_LEAD], "heading")))
        elif following and spans and _leads(block, text.text, following[0]):
            lead = text.text[spans[-1][0] :][-_LONGEST_LEAD:]
            label = make_label(lead, "lead", is_key=" " not in lead)
            self.leads.append((block.level, block.kind == "item", label))
            self.pairs = Line()

    def _is_field(self, block: Block, value: str, sentences: int) -> bool:
        short = sentences == 1 and value.count(" ") < _LONGEST_FIELD_WORDS
        return short and block.kind != "heading" and not self.is_answer and value[-1] not in "?!"

    def _field(self, text: Mapped, key: re.Match[str], labels: tuple[Label, ...]) -> Passage:
        label = make_label(key.group(1), "column", is_key=" " not in key.group(1))
        quoted = text.text[key.end()] == text.text[-1] == '"' and len(text.text) > key.end() + 2
        value = text.slice(key.end() + quoted, len(text.text) - quoted)
        passage = self._passage(value, (*labels, label))
        passage.cell = Cell(self.pairs, Line(), label, label.measure, text)
        self.pairs.cells.append(passage)
        passage.cell.column.cells.append(passage)
        return passage

    def _table(self, block: Block, above: list[Block]) -> Iterator[Piece]:
        assert block.table
        whole = self.document.text.text
        caption = " ".join(whole[max(b.start, b.end - 200) : b.end] for b in above if not b.table)
        named = _CAPTION.search(caption) or re.search(
            r"\([^()]{0,30}(?:000|illion|thousand)[^()]{0,60}\)", caption
        )
        self.table_scale = (scale_named(named.group()) if named else 0) or self.table_scale
        conventions = self.conventions
        if block.table.decimal_comma and re.search(r"\d,\d", whole[block.start : block.end]):
            conventions = replace(conventions, decimal_comma=True)
        measure = Measure(
            currency_named(caption) if named else None, self.table_scale or self.scale
        )
        for shown, cells in Grid(self.document.text, block.table, measure).rows():
            passages = [each for cell in cells for each in self._cell_passages(cell, conventions)]
            yield Piece(shown, passages, block)

    def _cell_passages(self, cell: GridCell, conventions: Conventions) -> list[Passage]:
        labels = (*self._labels(), *cell.labels)
        text = cell.text.text
        if text.count(" ") > 14 and not self.is_answer:
            return self._long_value(cell.text, labels)
        passage = self._passage(cell.text, labels)
        passage.cell, passage.conventions = cell.cell, conventions
        passage.is_heading = cell.cell is None
        if cell.cell:
            cell.cell.row.cells.append(passage)
            cell.cell.column.cells.append(passage)
        return [passage]

    def _long_value(self, text: Mapped, labels: tuple[Label, ...]) -> list[Passage]:
        """A field that holds prose is read as prose."""
        lines = scan(text, is_answer=True)
        passages: list[Passage] = []
        for block in lines.blocks:
            paragraph = strip_inline_markup(lines.text.slice(block.start, block.end))
            for span in sentence_spans(paragraph.text):
                passage = self._passage(paragraph.slice(*span), labels)
                passage.previous = passages[-1] if passages else None
                passages.append(passage)
        return passages


def _leads(block: Block, text: str, following: Block) -> bool:
    """Whether a block introduces the one after it."""
    if following.kind == "heading":
        return False
    nested = following.level > block.level and following.kind in ("item", "prose")
    if text.endswith((":", "—", "–")):
        return nested or following.kind != "prose" or text.count(" ") < 3
    return (nested and following.kind == "item") or (
        block.kind == "prose"
        and following.kind == "item"
        and text.count(" ") < 8
        and text[-1] != "."
    )
