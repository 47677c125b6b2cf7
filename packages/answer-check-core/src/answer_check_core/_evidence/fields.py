"""Turns a JSON record into cells that know their key and the object they belong to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from .._data import word_set
from .._text.mapped import Mapped
from .._text.records import Field, Node
from .._text.words import listed_terms
from .._values.units import CURRENCY_SIGNS, MINOR_MONEY, Unit, unit_named
from .grids import GridCell
from .labels import Label, Measure, Role, make_label
from .passages import Cell, Line

_IDENTITY_KEYS = word_set("identity_keys")
_LONGEST_NAME = 80
_MOST_NAMES = 4
_MOST_ANCESTORS = 8


class Records:
    """The records of one source, so that the same key in each is one column."""

    def __init__(self, document: Mapped, *, several: bool) -> None:
        self.document, self.several = document, several
        self.labels: dict[tuple[str, Role], Label] = {}
        self.columns: dict[tuple[str, str], Line] = defaultdict(Line)

    def cells(self, root: Node) -> Iterator[GridCell]:
        stack: list[tuple[Node, tuple[Label, ...], Unit | None, bool]] = [
            (root, (), None, self.several)
        ]
        while stack:
            node, above, currency, listed = stack.pop()
            fields = {field.key.lower(): field.value.text for field in node.fields}
            named = fields.get("currency") or fields.get("currency_code") or ""
            currency = CURRENCY_SIGNS.get(named.upper(), currency)
            names = {} if node.is_array else self._names(node, listed)
            line = Line()
            for field in node.fields:
                labels = (*above, *(label for other, label in names.items() if other is not field))
                unit = unit_named(fields.get("unit") or fields.get("units") or "")
                yield self._field(node, field, labels, line, currency, unit)
            if node.is_array and node.key:
                yield self._length(node, above)
            above = (*above, *names.values())
            for child in reversed(node.children):
                path = above
                if child.key and not child.is_array:
                    path = (*above, self._label(child.key, "section"))
                stack.append((child, path[-_MOST_ANCESTORS:], currency, node.is_array))

    def _label(self, text: str, role: Role) -> Label:
        if (text, role) not in self.labels:
            self.labels[text, role] = make_label(
                text[:_LONGEST_NAME], role, is_key=role != "row" and role != "title"
            )
        return self.labels[text, role]

    def _names(self, node: Node, listed: bool) -> dict[Field, Label]:
        """The fields that tell an object from others like it."""
        names: dict[Field, Label] = {}
        for field in node.fields:
            if not 0 < len(field.value.text) <= _LONGEST_NAME or len(names) == _MOST_NAMES:
                continue
            key_words = self._label(field.key, "column").words
            is_identity = not _IDENTITY_KEYS.isdisjoint(key_words[-1:])
            if is_identity or (listed and field.quoted and not names):
                names[field] = self._label(field.value.text, "row" if listed else "title")
        return names

    def _field(
        self,
        node: Node,
        field: Field,
        labels: tuple[Label, ...],
        line: Line,
        currency: Unit | None,
        sibling_unit: Unit | None,
    ) -> GridCell:
        key = self._label(field.key, "column")
        measure = replace(key.measure)
        for label in reversed(labels):
            if label.role == "section":
                measure.unit = measure.unit or label.measure.unit
                measure.period = measure.period or label.measure.period
                measure.scale = measure.scale or label.measure.scale
        if measure.unit is MINOR_MONEY and currency:
            measure.unit = replace(MINOR_MONEY, currency=currency.currency)
        elif not measure.unit and not key.terms.isdisjoint(listed_terms("money_keys")):
            measure.unit = currency
        if not measure.unit and key.words[-1:] in (["value"], ["amount"], ["result"], ["quantity"]):
            measure.unit = sibling_unit
        shown = self.document.slice(field.start, field.end)
        cell = Cell(line, self.columns[node.key, field.key], key, measure, shown)
        return GridCell(field.value, (*labels, key), cell)

    def _length(self, node: Node, labels: tuple[Label, ...]) -> GridCell:
        key = self._label(node.key, "column")
        shown = self.document.slice(node.start, node.end)
        cell = Cell(Line(), Line(), key, Measure(), shown, is_length=True)
        return GridCell(Mapped(str(len(node.fields) + len(node.children))), (*labels, key), cell)
