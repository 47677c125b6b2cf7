"""Streams the records of a JSON Lines, JSON or CSV file, each with its line number."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, Protocol

from answer_check_core import InputError, Limits

from .lines import TOO_LONG, UNDECODABLE, lines_of

_HEADER_WITHIN_LINES = 20
_BETWEEN_ITEMS = re.compile(r"[\s,\ufeff\x00\x1a]*")
_DEEPEST_INDENT = 80
_NEXT_OBJECT = re.compile(rf"[,}}\n]\s{{0,{_DEEPEST_INDENT - 1}}}(?=\{{)")
_LONGEST_TOKEN = len(r"\ud83d\ude00")
_TOO_LONG_ROW = "The row is far longer than the limits allow. The flag is --max-source-chars."
_ESCAPE_CHARS = len(r"\u00e9")
_OTHER_COLUMNS_CHARS = 2**25


class Header(Protocol):
    """What a command needs of a table's columns."""

    def fit(self, header: Iterable[str]) -> bool: ...
    def refuse_repeats(self, header: list[str], file: str) -> None: ...
    def advice(self) -> str: ...


@dataclass(frozen=True, slots=True)
class Record:
    line: int
    fields: dict[str, Any] = field(default_factory=dict)
    from_table: bool = False
    """Every value is a string, so a list is written out inside one."""
    error: str | None = None
    may_be_several: bool = False
    """Broken syntax hides where the row ends, so other rows may have been lost with it."""


def read_records(
    blocks: Iterator[str], name: str, columns: Header, limits: Limits
) -> Iterator[Record]:
    """`blocks` is the file's text, cut anywhere. What is wrong with one record is its `error`."""
    checked = limits.answer_chars + limits.source_chars + limits.question_chars
    most = _ESCAPE_CHARS * checked + _OTHER_COLUMNS_CHARS
    first = next(blocks, "")
    head = list(islice(lines_of([first], most), _HEADER_WITHIN_LINES))
    blocks = chain([first], blocks)
    csv.field_size_limit(min(most, 2**31 - 1))
    if header := _find_header(head, columns):
        return _table_rows(lines_of(blocks, most), *header, name, columns)
    if _is_one_document(head):
        return _json_items(blocks, name, columns, most)
    start = next((line.strip() for line in head if line.strip()), "")
    if not start or name.lower().endswith((".jsonl", ".ndjson")) or _has_object(head):
        return _json_lines(lines_of(blocks, most))
    raise InputError(
        f"{name} is not JSON Lines, and has no CSV header with the columns that are needed."
        f" It starts {start[:120]!r}. {columns.advice()}"
    )


def _fault_in(text: str) -> str | None:
    if TOO_LONG in text:
        return _TOO_LONG_ROW
    if UNDECODABLE in text:
        return "The row has bytes that cannot be decoded. Save it as UTF-8, or give --encoding."
    return None


def _is_one_document(head: list[str]) -> bool:
    """Tell a JSON array or an indented object from JSON Lines whose first line is bad."""
    opening = "".join("".join(head)[:200].split())
    return opening.startswith(("[{", "[]")) or any(line.rstrip() == "{" for line in head[:1])


def _has_object(lines: list[str]) -> bool:
    return any(line.lstrip().startswith("{") for line in lines)


def _json_lines(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if fault := _fault_in(line):
            yield Record(number, error=fault)
            continue
        try:
            yield _json_row(number, json.loads(line, strict=False))
        except (ValueError, RecursionError) as error:
            yield Record(number, error=_not_json(error))


def _json_items(
    blocks: Iterator[str], name: str, columns: Header, most_chars: int
) -> Iterator[Record]:
    """An array of objects, or objects that each span several lines.

    After broken syntax it is lost, until an object has the columns of a row.
    """
    decoder = json.JSONDecoder(strict=False)
    text, position, line = "", 0, 1
    in_array = is_lost = False

    def read_more() -> bool:
        """Doubles what is held, so that a long item is not parsed again for every block."""
        nonlocal text, position
        parts, added = [text[position:]], 0
        while added <= len(parts[0]) and (block := next(blocks, None)) is not None:
            parts.append(block)
            added += len(block)
        if added:
            text, position = "".join(parts), 0
        return added > 0

    def move_to(place: int) -> None:
        nonlocal line, position
        line, position = line + text.count("\n", position, place), place

    def find_next_object() -> bool:
        """One that is no key's value, as `outputs` of the broken row would be."""
        while not (found := _NEXT_OBJECT.search(text, position)):
            move_to(max(position, len(text) - _DEEPEST_INDENT))
            if not read_more():
                return False
        move_to(found.end())
        return True

    while True:
        move_to(next(_BETWEEN_ITEMS.finditer(text, position)).end())
        if position == len(text):
            if read_more():
                continue
            if in_array:
                cause = f"{name} is cut short: its array is not closed."
                yield Record(line, error=cause, may_be_several=True)
            return
        if text[position] == ("]" if in_array else "["):
            in_array, position = not in_array, position + 1
            continue
        try:
            value, end = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            at = getattr(error, "pos", position)
            is_cut = at >= len(text) - _LONGEST_TOKEN or "Unterminated" in str(error)
            is_long = is_cut and len(text) - position > most_chars
            if is_cut and not is_long and read_more():
                continue
            if not is_lost:
                at_line = line + text.count("\n", position, at)
                cause = _TOO_LONG_ROW if is_long else _not_json(error, f"line {at_line}")
                cause += " Nothing is checked from this row to the next whole one."
                yield Record(line, error=cause, may_be_several=True)
            is_lost = True
        else:
            is_lost = is_lost and not columns.fit(value)
            if not is_lost:
                fault = _fault_in(text[position:end])
                yield Record(line, error=fault) if fault else _json_row(line, value)
            move_to(end)
        if is_lost and not find_next_object():
            return


def _json_row(line: int, value: object) -> Record:
    if isinstance(value, dict):
        return Record(line, value)
    return Record(line, error=f"Expected a JSON object, not {type(value).__name__}.")


def _not_json(error: Exception, place: str = "") -> str:
    if isinstance(error, json.JSONDecodeError):
        fault = error.msg.removesuffix(" at").removesuffix(" starting")
        return f"Not valid JSON: {fault} at {place or f'column {error.pos + 1}'}."
    return "Not valid JSON: it is nested too deeply, or holds too long a number."


def _find_header(head: list[str], columns: Header) -> tuple[int, str] | None:
    """The header's position and delimiter. Spreadsheets put titles and `sep=;` above it."""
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
    lines: Iterator[str], skipped: int, delimiter: str, name: str, columns: Header
) -> Iterator[Record]:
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
            cause = f"A quote is unclosed or misplaced ({error}).{span}"
            yield Record(line, error=cause, may_be_several=last > line)
            continue
        if not header:
            header = cells
            columns.refuse_repeats(header, name)
        elif cells != header and any(cell.strip() for cell in cells):
            yield _table_row(line, header, cells, delimiter)


def _table_row(line: int, header: list[str], cells: list[str], delimiter: str) -> Record:
    if fault := _fault_in("".join(cells)):
        return Record(line, error=fault)
    if any(cell.strip() for cell in cells[len(header) :]):
        return Record(
            line,
            error=f"The row has {len(cells)} cells and the header has {len(header)}."
            f" Put quotes around a cell that holds {delimiter!r}.",
        )
    padded = chain(cells, [""] * len(header))
    return Record(line, dict(zip(header, padded, strict=False)), from_table=True)
