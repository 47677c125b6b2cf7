"""Streams the records of a JSON Lines, JSON or CSV file, each with its line number."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from answer_check_core import InputError

from .columns import Columns

_HEADER_WITHIN_LINES = 20
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_LARGEST_CELL = 2**26


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    record: dict[str, Any] = field(default_factory=dict)
    from_table: bool = False
    """Every value is a string, so a list is written out inside one."""
    error: str | None = None


def read_rows(lines: Iterable[str], name: str, columns: Columns) -> Iterator[Row]:
    lines = iter(lines)
    head = list(islice(lines, _HEADER_WITHIN_LINES))
    first = "".join(head).lstrip()[:1]
    everything = chain(head, lines)
    if header := _find_header(head, columns):
        return _table_rows(everything, *header, name, columns)
    if _is_one_document(head):
        return _json_items("".join(everything), name)
    if not first or name.lower().endswith((".jsonl", ".ndjson")) or _has_object(head):
        return _json_lines(everything)
    start = next(line.strip() for line in head if line.strip())
    raise InputError(
        f"{name} is not JSON Lines, and has no CSV header with an answer and a sources column."
        f" It starts {start[:120]!r}. {columns.advice()}"
    )


def _is_one_document(head: list[str]) -> bool:
    """Tell a JSON array or an indented object from JSON Lines whose first line is bad."""
    opening = "".join("".join(head)[:200].split())
    return opening.startswith(("[{", "[]")) or any(line.rstrip() == "{" for line in head[:1])


def _has_object(lines: list[str]) -> bool:
    return any(line.lstrip().startswith("{") for line in lines)


def _json_lines(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            yield _json_row(number, json.loads(line, strict=False))
        except (ValueError, RecursionError) as error:
            yield Row(number, error=_not_json(error))


def _json_items(text: str, name: str) -> Iterator[Row]:
    """An array of objects, or objects that each span several lines."""
    decoder = json.JSONDecoder(strict=False)
    text = text.rstrip()
    position = counted = 0
    line = 1
    if in_array := text.lstrip().startswith("["):
        position = text.index("[") + 1
    while True:
        position = next(_BETWEEN_ITEMS.finditer(text, position)).end()
        if position == len(text) - in_array and (not in_array or text.endswith("]")):
            return
        line += text.count("\n", counted, position)
        counted = position
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            at = getattr(error, "lineno", line)
            yield Row(at, error=f"{_not_json(error)} The rest of {name} cannot be read.")
            return
        yield _json_row(line, value)


def _json_row(line: int, value: object) -> Row:
    if isinstance(value, dict):
        return Row(line, value)
    return Row(line, error=f"Expected a JSON object, not {type(value).__name__}.")


def _not_json(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"Not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
    return "Not valid JSON: it is nested too deeply, or holds too long a number."


def _find_header(head: list[str], columns: Columns) -> tuple[int, str] | None:
    """The header's position and delimiter. Spreadsheets put titles and `sep=;` above it."""
    csv.field_size_limit(_LARGEST_CELL)
    for position, line in enumerate(head):
        if line.lstrip().startswith(("{", "[")):
            return None
        for delimiter in ",;\t|":
            if columns.fit(
                next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            ):
                return position, delimiter
    return None


def _table_rows(
    lines: Iterator[str], skipped: int, delimiter: str, name: str, columns: Columns
) -> Iterator[Row]:
    reader = csv.reader(
        islice(lines, skipped, None), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    header: list[str] = []
    while True:
        line = skipped + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            last = skipped + reader.line_num
            span = f" Lines {line} to {last} were not checked." if last > line else ""
            if not header:
                raise InputError(f"{name}:{line}: The header has a stray quote.") from error
            yield Row(line, error=f"A quote is unclosed or misplaced ({error}).{span}")
            continue
        if not header:
            header = cells
            columns.refuse_repeats(header, name)
        elif cells != header and any(cell.strip() for cell in cells):
            yield _table_row(line, header, cells, delimiter)


def _table_row(line: int, header: list[str], cells: list[str], delimiter: str) -> Row:
    if any(cell.strip() for cell in cells[len(header) :]):
        return Row(
            line,
            error=f"The row has {len(cells)} cells and the header has {len(header)}."
            f" Put quotes around a cell that holds {delimiter!r}.",
        )
    padded = chain(cells, [""] * len(header))
    return Row(line, dict(zip(header, padded, strict=False)), from_table=True)
