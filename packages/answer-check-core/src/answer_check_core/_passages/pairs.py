"""Groups lines of a key and a value into records, each named by its own name or identifier."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from .._data import word_set
from .._document.blocks import Block
from .._document.lazy import regex
from .._document.line_shapes import FIGURE_LINE, key_of
from .._document.mapped import Mapped
from .._document.sentences import sentence_spans
from .._values.units import Unit
from .grids import GridCell
from .labels import Label, Labels, Role
from .passage import Cell, Line
from .siblings import is_identity, names_unit, stated_unit, with_sibling_unit

MOST_KEY_WORDS = 8
_COMMENT = regex(r"\s++(?:[#;]|//) (?=\w)")
_LOWER_CASE_WORD = regex(r" (?!of |and )[a-z]")
_MAIL_KEYS = frozenset({"to", "subject", "sent", "date"})
_MOST_VALUE_WORDS = 8
_MOST_NAMES = 3
_LONGEST_FIGURE_LINE = 160


@dataclass(slots=True, eq=False)
class Pair:
    text: Mapped
    key: Label
    value: Mapped
    comment: Mapped | None


@dataclass(eq=False)
class _Record:
    column: int
    parent: _Record | None
    pairs: dict[str, Pair] = field(default_factory=dict)
    names: dict[Pair, Label] = field(default_factory=dict)
    line: Line = field(default_factory=Line)
    unit: Unit | None = None
    last: Block | None = None

    @property
    def is_mail(self) -> bool:
        return "from" in self.pairs and not _MAIL_KEYS.isdisjoint(self.pairs)

    def takes(self, block: Block, key: str) -> bool:
        """A repeated key, a gap after close lines, or the dash of a list opens the next record."""
        assert self.last
        after_gap = block.after_blank and len(self.pairs) > 1 and not self.last.after_blank
        next_item = block.kind == "item" and self.last.kind != "item"
        return key not in self.pairs and not after_gap and not next_item


class Pairs:
    def __init__(
        self, blocks: list[Block], texts: dict[int, Mapped], whole: Mapped, labels: Labels
    ) -> None:
        self.labels = labels
        self.pairs: dict[int, Pair] = {}
        for number, text in texts.items():
            block = blocks[number]
            raw = whole.slice(block.start, block.end)
            if block.kind != "heading" and (pair := self._read(text, raw)):
                self.pairs[number] = pair
        self.records: dict[int, _Record] = {}
        """The record that each block is in or under."""
        self.columns: dict[Label, Line] = defaultdict(Line)
        if self.pairs:
            self._name(self._group(blocks))

    def cell(self, number: int) -> GridCell:
        pair, record = self.pairs[number], self.records[number]
        measure = pair.key.measure
        measure = with_sibling_unit(measure, pair.key, record.unit) if record.unit else measure
        cell = Cell(record.line, self.columns[pair.key], pair.key, measure, pair.text)
        return GridCell(pair.value, (*self.names(number), pair.key), cell)

    def names(self, number: int) -> tuple[Label, ...]:
        """The names of the records that a block is in, other than its own value."""
        record, own = self.records.get(number), self.pairs.get(number)
        names: list[Label] = []
        for _ in range(_MOST_NAMES):
            if record is None:
                break
            names[:0] = [label for pair, label in record.names.items() if pair is not own]
            record = record.parent
        return tuple(names)

    def _read(self, text: Mapped, raw: Mapped) -> Pair | None:
        key = key_of(text.text, MOST_KEY_WORDS)
        if not key and len(raw.text) < _LONGEST_FIGURE_LINE:
            key, text = FIGURE_LINE.match(raw.text), raw
        if not key or key.end() == len(text.text):
            return None
        start, end, comment = key.end(), len(text.text), None
        is_setting = " " not in key.group(1) and not key.group(1).istitle()
        if is_setting and (mark := _COMMENT.search(text.text, start)):
            end, comment = mark.start(), text.slice(mark.end(), end)
        end -= is_setting and text.text[end - 1] in ",;"
        value = text.text[start:end]
        if not value or value.count(" ") >= _MOST_VALUE_WORDS or value[-1] in "?!:":
            return None
        if value in ("|", ">", "|-", ">-") or len(sentence_spans(value)) > 1:
            return None
        quoted = len(value) > 2 and value[0] == value[-1] and value[0] in "\"'"
        label = self.labels[key.group(1), "column", " " not in key.group(1)]
        return Pair(text, label, text.slice(start + quoted, end - quoted), comment)

    def _group(self, blocks: list[Block]) -> list[_Record]:
        records: list[_Record] = []
        record: _Record | None = None
        for number, block in enumerate(blocks):
            pair = self.pairs.get(number)
            while record and not _reaches(record, block, is_pair=pair is not None):
                record = record.parent
            if pair:
                key = pair.key.text.lower()
                if record and record.column == block.column and not record.takes(block, key):
                    record = record.parent
                if not record or record.column != block.column:
                    record = _Record(block.column, record)
                    records.append(record)
                record.pairs[key], record.last = pair, block
                record.unit = stated_unit(pair.value.text) if names_unit(pair.key) else record.unit
            if record:
                self.records[number] = record
        return records

    def _name(self, records: list[_Record]) -> None:
        uses = Counter(key for record in records for key in record.pairs)
        for record in records:
            named = (pair for pair in record.pairs.values() if is_identity(pair.key))
            chosen = [pair for pair in named if pair.value.text.lower() not in word_set("verdicts")]
            first_key, first = next(iter(record.pairs.items()))
            if record.is_mail:
                chosen = [record.pairs["from"]]
            elif not chosen and uses[first_key] > 1 and _is_name(first.value.text):
                chosen = [first]
            for pair in chosen[:_MOST_NAMES]:
                is_one_of_many = uses[pair.key.text.lower()] > 1 and not record.is_mail
                role: Role = "row" if is_one_of_many else "title"
                record.names[pair] = self.labels[pair.value.text, role, False]


def _reaches(record: _Record, block: Block, *, is_pair: bool) -> bool:
    """A record covers what is close under it, and an e-mail's header covers its body."""
    if block.kind == "heading" or block.column < record.column:
        return False
    if record.is_mail:
        return block.column == record.column or block.kind == "item"
    return is_pair or not block.after_blank


def _is_name(value: str) -> bool:
    is_code = any(map(str.isdigit, value)) and " " not in value and value[0].isalpha()
    is_capitalised = value[0].isupper() and not _LOWER_CASE_WORD.search(value)
    is_proper = is_capitalised and value.count(" ") < 4 and value[-1].isalnum()
    return (is_code or is_proper) and value.lower() not in ("yes", "no", "true", "false", "none")
