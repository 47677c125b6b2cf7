"""Turns a JSON record into cells that know their key and the object they belong to."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .._document.mapped import Mapped
from .._document.records import Field, Node
from .._values.units import Unit
from .grids import GridCell
from .labels import Label, Labels, Role
from .measures import NO_MEASURE, Measure
from .passage import Cell, Line
from .siblings import is_identity, names_unit, stated_unit, with_sibling_unit

_LONGEST_NAME = 80
_MOST_NAME_WORDS = 6
_MOST_NAMES = 5
_MOST_ANCESTORS = 8
_LONGEST_SHOWN = 400


class _Place(NamedTuple):
    """A node, with what it inherits."""

    node: Node
    labels: tuple[Label, ...]
    measure: Measure
    currency: Unit | None
    is_listed: bool
    """Whether it is one of several like records."""


class Records:
    """The records of one source, so that the same key in each is one column."""

    def __init__(self, document: Mapped, labels: Labels, *, several: bool) -> None:
        self.document, self.labels, self.several = document, labels, several
        self.columns: dict[tuple[str, str | int], Line] = defaultdict(Line)

    def cells(self, root: Node) -> Iterator[GridCell]:
        stack = [_Place(root, (), NO_MEASURE, None, self.several)]
        while stack:
            place = stack.pop()
            node, above, measure, currency, _ = place
            keys = [self.labels[field.key, "column", True] for field in node.fields]
            units = [
                unit
                for field, key in zip(node.fields, keys, strict=True)
                if field.quoted and names_unit(key) and (unit := stated_unit(field.value.text))
            ][:2]
            units.sort(key=lambda unit: unit.size)  # Cents come before their currency.
            currency = next((unit for unit in units if unit.dimension == "money"), currency)
            names = {} if node.is_array else self._names(place, keys)
            yield from self._fields(place, keys, names, [*units, currency] if currency else units)
            if node.is_array and node.key:
                yield self._length(node, above)
            above = (*above, *names.values())[-_MOST_ANCESTORS:]
            for child in reversed(node.children):
                if child.key and not child.is_array:
                    key = self.labels[child.key, "section", True]
                    # The objects in a list of "days" are days. They are not measured in days.
                    is_list_of_them = node.is_array and child.key.isalpha()
                    inner = measure if is_list_of_them else measure.refined(key.measure)
                    stack.append(_Place(child, (*above, key), inner, currency, node.is_array))
                else:
                    stack.append(_Place(child, above, measure, currency, node.is_array))

    def _names(self, place: _Place, keys: list[Label]) -> dict[Field, Label]:
        """The fields that tell an object from others like it."""
        identities, others = [], []
        for field, key in zip(place.node.fields, keys, strict=True):
            value = field.value.text
            if 0 < len(value) <= _LONGEST_NAME:
                if is_identity(key):
                    identities.append(field)
                elif place.is_listed and field.quoted and not names_unit(key):
                    others.append(field)
        brief = [field for field in others if _is_name(field.value.text)]
        chosen = (identities + brief)[:_MOST_NAMES] or others[:1]
        if not chosen and len(keys) > 1 and not keys[0].text:
            chosen = place.node.fields[:1]  # A row of bare figures goes by its first.
        role: Role = "row" if place.is_listed else "title"
        chosen.sort(key=lambda field: field.start)
        return {field: self.labels[field.value.text, role, False] for field in chosen}

    def _fields(
        self, place: _Place, keys: list[Label], names: dict[Field, Label], units: list[Unit]
    ) -> Iterator[GridCell]:
        line, node = Line(), place.node
        named = (*place.labels, *names.values())
        for position, (field, key) in enumerate(zip(node.fields, keys, strict=True)):
            labels = named
            if field in names:
                labels = (*place.labels, *(names[other] for other in names if other is not field))
            measure = place.measure.refined(key.measure)
            for unit in units:
                measure = with_sibling_unit(measure, key, unit)
            if field.key or node.is_array:
                shown = self.document.slice(field.start, field.end)
                cell = Cell(line, self.columns[node.key, field.key], key, measure, shown)
                yield GridCell(field.value, (*labels, key), cell)
            else:
                shown = self.document.slice(node.start, node.end)
                cell = Cell(line, self.columns[node.key, position], None, measure, shown)
                yield GridCell(field.value, labels, cell)

    def _length(self, node: Node, labels: tuple[Label, ...]) -> GridCell:
        key = self.labels[node.key, "column", True]
        shown = self.document.slice(node.start, min(node.end, node.start + _LONGEST_SHOWN))
        cell = Cell(Line(), Line(), key, NO_MEASURE, shown, is_length=True)
        return GridCell(Mapped(str(len(node.fields) + len(node.children))), (*labels, key), cell)


def _is_name(value: str) -> bool:
    """A few words or a date, and not an amount that was saved as a string."""
    is_date = value[:4].isdigit() and value[4:5] == "-"
    is_brief = value.count(" ") < _MOST_NAME_WORDS and len(value) <= 40 and ": " not in value
    return is_date or (value[0].isalpha() and is_brief)
