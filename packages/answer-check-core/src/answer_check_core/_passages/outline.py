"""Walks a document, giving each passage the headings, lead-ins and clause number above it."""

from collections.abc import Iterator
from dataclasses import dataclass

from .._document.blocks import Block, Document, scan
from .._document.cleaning import strip_inline_markup
from .._document.lazy import regex
from .._document.line_shapes import is_title, key_of
from .._document.mapped import Mapped
from .._document.records import Node
from .._document.sentences import sentence_spans
from .._document.tables import Table
from .._read.conventions import conventions_of
from .._read.reading import has_digit
from .._values.units import Unit
from .clause_paths import ClausePath
from .fields import Records
from .grids import Grid, GridCell
from .labels import Label, Labels
from .lead_ins import LeadIns
from .measures import NO_MEASURE, caption_scale, captioned_scales
from .pairs import MOST_KEY_WORDS, Pairs
from .passage import Cell, Line, Origin, Passage
from .siblings import in_noted_money, noted_money, other_meaning
from .speakers import speakers_of, turn_in

_LAYOUT_IN_VALUE = regex(r"""\n(?:(?<![.!?\n]\n)(?<![.!?] \n)|[^A-Z\n])|</|^[\[{] ?[\[({"']""")
_MOST_CELL_WORDS = 15
_CAPTION_BLOCKS = 3
_CAPTION_LENGTH = 200
_DEEPEST_NESTING = 2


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
        nesting: int = 0,
        money: Unit | None = None,
    ) -> None:
        """`nesting` counts the fields that this document is the value of.

        `money` is what `noted_money` finds in another source.
        """
        self.money = None if is_answer else noted_money(document.text.text) or money
        self.document, self.source, self.is_answer = document, source, is_answer
        self.nesting = nesting
        self.above, self.clause, self.labels = LeadIns(title), ClausePath(provision), Labels()
        several = sum(block.kind == "record" for block in document.blocks) > 1
        self.records = Records(document.text, self.labels, several=several)
        scales = captioned_scales(document.text.text)
        conventions = conventions_of(document.text.text)
        self.origin = Origin(source, conventions, scales[0] if scales else 0, is_answer)
        self.has_one_scale = len(set(scales)) < 2
        self.table_scale = caption_scale(title[0].text) if title else 0

    def pieces(self) -> Iterator[Piece]:
        margins, pieces = self.document.margins, self._pieces()
        return map(self._placed, pieces) if margins.lines or margins.pages else pieces

    def _placed(self, piece: Piece) -> Piece:
        margins = self.document.margins
        for passage in piece.passages:
            start = passage.quote_span()[0]
            passage.page = passage.page or margins.page_at(start)
            if not passage.line:
                passage.line, passage.change, path, _ = margins.at(start)
                if path:
                    passage.labels = (self.labels[path, "title", False], *passage.labels)
                    passage.all_terms |= passage.labels[0].terms
        return piece

    def _pieces(self) -> Iterator[Piece]:
        whole, blocks = self.document.text, self.document.blocks
        texts = {n: _words_of(whole, b) for n, b in enumerate(blocks) if not (b.table or b.record)}
        speakers = {} if self.is_answer else speakers_of(texts)
        keyed = {
            number: text
            for number, text in texts.items()
            if number not in speakers and (blocks[number].is_data or not self.is_answer)
        }
        pairs = Pairs(blocks, keyed, whole, self.labels)
        for number, block in enumerate(blocks):
            text = texts.get(number)
            self.clause.enter(block)
            self.above.enter(block, self.clause.depth, text.text if text else "")
            if block.table:
                caption = blocks[max(0, number - _CAPTION_BLOCKS) : number]
                yield from self._table(block, block.table, caption)
            elif block.record:
                yield from self._record(block, block.record)
            elif pair := pairs.pairs.get(number):
                cell = pairs.cell(number)
                passages = self._cell_passages(cell, self.origin)
                if has_digit(pair.key.text) and " " in pair.key.text:
                    # The band of "1,501-3,500 km: EUR 400" is a fact too.
                    key = pair.text.slice(
                        0, pair.text.text.find(pair.key.text) + len(pair.key.text)
                    )
                    value = self.labels[pair.value.text, "row", False]
                    passages += self._sentences(key, (*self.above.labels, value))
                if pair.comment:
                    passages += self._sentences(pair.comment, self.above.labels + cell.labels)
                yield Piece(pair.text, _boxed(passages, block), block)
            elif text:
                labels = self.above.labels + pairs.names(number)
                if speaker := speakers.get(number):
                    labels += (self.labels[speaker, "lead", False],)
                passages = _boxed(self._prose(block, text, labels), block)
                yield from [Piece(passage.text, [passage], block) for passage in passages]
                if passages and number + 1 < len(blocks):
                    last = passages[-1].text.text
                    self.above.leave(block, self.clause.depth, last, blocks[number + 1])

    def _record(self, block: Block, record: Node) -> Iterator[Piece]:
        for found in self.records.cells(record):
            assert found.cell
            if not self.is_answer:
                yield Piece(found.text, self._cell_passages(found, self.origin), block)
            elif not found.cell.is_length:
                shown = found.cell.shown if found.cell.key else found.text
                yield Piece(shown, self._cell_passages(found, self.origin), block)

    def _prose(self, block: Block, text: Mapped, labels: tuple[Label, ...]) -> list[Passage]:
        if block.kind in ("heading", "code"):
            passage = Passage(text, labels, self.origin, self.clause.path)
            passage.is_heading = block.kind == "heading"
            return [passage] if text.text.strip() else []
        passages = self._sentences(text, labels)
        if len(passages) > 1 and (topic := _topic(block, passages[0].text.text)):
            for passage in passages[1:]:
                if not block.label and (key := key_of(passage.text.text, MOST_KEY_WORDS)):
                    topic = key.group(1)
                else:
                    passage.put_under(self.labels[topic, "lead", False])
        return passages

    def _sentences(self, text: Mapped, labels: tuple[Label, ...]) -> list[Passage]:
        passages: list[Passage] = []
        for span in sentence_spans(text.text):
            last = passages[-1] if passages else None
            passages.append(Passage(text.slice(*span), labels, self.origin, self.clause.path, last))
        return passages

    def _table(self, block: Block, table: Table, above: list[Block]) -> Iterator[Piece]:
        whole = self.document.text
        preamble = strip_inline_markup(whole.slice(*table.preamble))
        if preamble.text:
            passages = self._cell_passages(GridCell(preamble, (), None), self.origin)
            yield Piece(preamble, passages, block)
        lines = [whole.text[b.start : b.end][-_CAPTION_LENGTH:] for b in above if not b.table]
        caption = " ".join([*lines, preamble.text]).replace("\n", " ")
        grid = Grid(whole, table, caption, self._table_scale(caption, above), self.labels)
        origin = self.origin
        if grid.has_decimal_commas:
            origin = origin._replace(conventions=origin.conventions._replace(decimal_comma=True))
        for shown, cells in grid.rows():
            passages = [each for cell in cells for each in self._cell_passages(cell, origin)]
            if passages:
                yield Piece(shown, passages, block)

    def _table_scale(self, caption: str, above: list[Block]) -> int:
        """From its own caption, or else from the last table's while the document agrees."""
        own = caption_scale(caption)
        follows_table = any(block.table for block in above[-2:])
        self.table_scale = own or (self.table_scale if self.has_one_scale or follows_table else 0)
        return self.table_scale

    def _cell_passages(self, found: GridCell, origin: Origin) -> list[Passage]:
        text, labels, cell = found
        labels = self.above.labels + labels
        if len(text.text) > 8 and cell and not self.is_answer:
            is_prose = text.text.count(" ") >= _MOST_CELL_WORDS
            if self._holds_layout(text.text, is_prose):
                return self._nested(text, labels)
            if is_prose:
                return self._sentences(strip_inline_markup(text), labels)
            if "\n" in text.text:
                text = text.respelled(text.text.replace("\n", " "))
        if cell and not self.is_answer and text.text[:1].isdigit():
            if self.money and cell.key and text.text.isdigit():
                cell.measure = in_noted_money(cell.measure, cell.key, self.money)
            may_mean_more = len(text.text) > 9 or text.text[-1] == "m"
            if may_mean_more and (other := other_meaning(text.text, labels)):
                # It stands both as it is written and as what it means.
                key = self.labels[other[1], "column", False] if other[1] else cell.key
                meant = Cell(Line(), Line(), key, NO_MEASURE, cell.shown)
                above = (*labels[:-1], key) if key else labels
                return [
                    self._cell(text, labels, cell, origin),
                    self._cell(text.standing_for(other[0]), above, meant, origin),
                ]
        return [self._cell(text, labels, cell, origin)]

    def _cell(
        self, text: Mapped, labels: tuple[Label, ...], cell: Cell | None, origin: Origin
    ) -> Passage:
        passage = Passage(text, labels, origin, self.clause.path, None, cell)
        if cell:
            cell.row.cells.append(passage)
            cell.column.cells.append(passage)
        else:
            passage.is_heading = True
        return passage

    def _holds_layout(self, value: str, is_prose: bool) -> bool:
        could = is_prose or value[0] in "{[" or value.count("\n") > 1
        return could and self.nesting < _DEEPEST_NESTING and bool(_LAYOUT_IN_VALUE.search(value))

    def _nested(self, text: Mapped, labels: tuple[Label, ...]) -> list[Passage]:
        """A field may hold a whole document, as a search result does."""
        nesting = self.nesting + 1
        inner = Outline(scan(text), self.source, title=labels, nesting=nesting, money=self.money)
        return [passage for piece in inner.pieces() for passage in piece.passages]


def _boxed(passages: list[Passage], block: Block) -> list[Passage]:
    for passage in passages if block.ticked is not None else ():
        passage.truth = "yes" if block.ticked else "no"
    return passages


def _words_of(whole: Mapped, block: Block) -> Mapped:
    text = whole.slice(block.start, block.end)
    if text.text.endswith(".`") and text.text.count("`") == 2 and text.text[0] == "`":
        text = text.slice(1, len(text.text) - 1)  # A whole sentence is no code.
    return text if block.kind == "code" else strip_inline_markup(text)


def _topic(block: Block, opening: str) -> str:
    """The key, speaker or clause title that opens a paragraph and covers the rest of it."""
    if (turn := turn_in(opening)) and turn.group().count(":") > 1:
        return turn["name"]
    if key := key_of(opening, MOST_KEY_WORDS):
        return key.group(1)
    is_run_in = block.label and opening.count(" ") < 5 and is_title(opening.rstrip("."))
    return opening if is_run_in else ""
