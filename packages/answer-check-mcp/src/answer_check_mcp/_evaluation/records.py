"""The records of a labelled file, each with its place so that an error can name it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from answer_check_core import InputError, Limits

from .._io.cells import sources_in, structure_in
from .._io.files.documents import unreadable
from .._io.lines import text_blocks
from .._io.records import read_records
from .._io.terminal import warn
from .result import first_problem

Model = TypeVar("Model", bound=BaseModel)

_NEEDED = ("answer", "sources", "label")


@dataclass(frozen=True, slots=True)
class Record:
    path: Path
    line: int
    fields: dict[str, Any]

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.path}:{self.line}: {problem}.")

    def build(self, model: type[Model], fields: dict[str, Any]) -> Model:
        try:
            return model.model_validate(fields)
        except ValidationError as error:
            raise self.error(first_problem(error)) from None


class _LabelledColumns:
    def fit(self, header: Iterable[str]) -> bool:
        return set(map(_key, header)) >= set(_NEEDED)

    def refuse_repeats(self, header: list[str], file: str) -> None:
        for name in (*_NEEDED, "spans", "question"):
            if list(map(_key, header)).count(name) > 1:
                raise InputError(f"{file} has two columns called {name}. Rename one.")

    def advice(self) -> str:
        return f"A case needs these: {', '.join(_NEEDED)}."


def read_labelled(path: Path, limits: Limits, encoding: str | None) -> list[Record]:
    """Every record of a file. One bad line stops it: a score on the rest would mislead."""
    records = []
    try:
        with path.open("rb") as stream:
            blocks = text_blocks(stream, str(path), encoding, warn)
            for row in read_records(blocks, str(path), _LabelledColumns(), limits):
                if row.error:
                    raise InputError(f"{path}:{row.line}: {row.error}")
                fields = {_key(name): value for name, value in row.fields.items()}
                records.append(
                    Record(path, row.line, _from_cells(fields) if row.from_table else fields)
                )
    except OSError as error:
        raise unreadable(str(path), error) from None
    if not records:
        raise InputError(f"{path} is empty.")
    return records


def _key(name: str) -> str:
    return name.strip().lower()


def _from_cells(cells: dict[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {name: cell for name, cell in cells.items() if cell.strip()}
    for name, read in (("sources", sources_in), ("spans", structure_in)):
        if name in fields and (value := read(fields[name])) is not None:
            fields[name] = value
    return fields
