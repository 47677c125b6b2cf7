"""Reads JSON Lines, keeping each record's place so that an error can name it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from answer_check_core import InputError

from .._io.files.decoding import decode_lines
from .._io.terminal import warn
from .result import first_problem

Model = TypeVar("Model", bound=BaseModel)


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


def read_records(path: Path) -> list[Record]:
    """Every record of a file. One bad line stops it: a score on the rest would mislead."""
    try:
        with path.open("rb") as stream:
            lines = enumerate(decode_lines(stream, str(path), warn=warn), 1)
            records = [_record(path, number, line) for number, line in lines if line.strip()]
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if not records:
        raise InputError(f"{path} is empty.")
    return records


def _record(path: Path, number: int, line: str) -> Record:
    expected = f"{path}:{number}: expected JSON Lines, with one whole object on each line"
    try:
        value = json.loads(line, strict=False)
    except json.JSONDecodeError as error:
        problem = f"{error.msg.removesuffix(' at')} at column {error.pos + 1}"
        raise InputError(f"{expected} ({problem}).") from None
    except (ValueError, RecursionError):
        raise InputError(
            f"{expected} (it is nested too deeply, or a number is too long)."
        ) from None
    if not isinstance(value, dict):
        raise InputError(f"{expected}, not {type(value).__name__}.")
    return Record(path, number, {key.strip().lower(): item for key, item in value.items()})
