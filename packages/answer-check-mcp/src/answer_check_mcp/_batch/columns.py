"""Turns a record into `check()`'s arguments, under ragas's, DeepEval's or our own names."""

from __future__ import annotations

import ast
import json
import re
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from answer_check_core import InputError

from .._io.json_text import is_source

ANSWER = ("answer", "response", "actual_output")
SOURCES = ("sources", "retrieved_contexts", "retrieval_context", "contexts", "source", "context")
QUESTION = ("question", "user_input", "input")

_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""", re.DOTALL)
_QUOTED_LIST = re.compile(rf"\[\s*+(?:(?:{_QUOTED.pattern})[\s,]*+)++\]", re.DOTALL)
_TABLE_LINE = re.compile(r"^\s*\||\s\|\s|\|\s*:?--", re.MULTILINE)
_YES = {"true", "yes", "1"}
_NO = {"false", "no", "0", ""}


@dataclass(frozen=True, slots=True)
class Columns:
    answer: tuple[str, ...] = ANSWER
    sources: tuple[str, ...] = SOURCES
    question: tuple[str, ...] = QUESTION

    def fit(self, header: Iterable[str]) -> bool:
        names = {_key(name) for name in header}
        return all(names & set(map(_key, wanted)) for wanted in (self.answer, self.sources))

    def refuse_repeats(self, header: list[str], file: str) -> None:
        names = [_key(name) for name in header]
        for name in (*self.answer, *self.sources, *self.question):
            if names.count(_key(name)) > 1:
                raise InputError(f"{file} has two columns called {name}. Rename one.")

    def advice(self) -> str:
        return (
            f"A row needs an answer ({', '.join(self.answer)}) and sources"
            f" ({', '.join(self.sources)}). For other names, give --answer-column and"
            " --sources-column."
        )

    def arguments(self, record: Mapping[str, Any], *, from_table: bool) -> dict[str, Any]:
        values = {_key(name): value for name, value in record.items()}
        if not self.fit(values):
            found = ", ".join(record)[:200] or "nothing"
            raise InputError(f"The row has {found}. {self.advice()}")
        column, answer = _first(values, self.answer)
        if answer is None:
            raise InputError(f"The row's {column} is empty.")
        if _key(column) == "answer" and len(self.answer) > 1:
            _refuse_second_answer(values, self.answer[1:], answer)
        column, sources = _first(values, self.sources)
        if isinstance(sources, str):
            joined = from_table and column in ("retrieval_context", "context")
            sources = _listed(sources) or (_split_at_bars(sources) if joined else [sources])
        return {
            "answer": str(answer) if type(answer) in (int, float) else answer,
            "sources": sources or [],
            "question": _first(values, self.question)[1],
            "expected_facts": _list(values.get("expectedfacts")),
            "allowed_new_numbers": _list(values.get("allowednewnumbers")),
            "must_abstain": _flag(values.get("mustabstain")),
        }


def row_id(record: Mapping[str, Any]) -> str | int | None:
    found = next((value for name, value in record.items() if _key(name) == "id"), None)
    return found if isinstance(found, str | int) and found != "" else None


def _key(name: str) -> str:
    """Case, spaces and underscores do not tell columns apart."""
    return "".join(filter(str.isalnum, name)).lower()


def _first(values: Mapping[str, Any], names: tuple[str, ...]) -> tuple[str, Any]:
    """The first of these columns that holds something."""
    present = [name for name in names if _key(name) in values] or [names[0]]
    for name in present:
        value = values.get(_key(name))
        if value not in (None, [], "[]") and not (isinstance(value, str) and not value.strip()):
            return name, value
    return present[0], None


def _refuse_second_answer(values: Mapping[str, Any], others: tuple[str, ...], answer: Any) -> None:
    """Beside a model's response, "answer" is often the reference answer."""
    column, other = _first(values, others)
    if other not in (None, answer):
        raise InputError(f"The row has both answer and {column}. Choose with --answer-column.")


def _listed(cell: str) -> list[Any] | None:
    """A list of sources as JSON, pandas or NumPy writes it. Other JSON is itself a source."""
    cell = cell.strip()
    if not cell.startswith("["):
        return None
    try:
        items = json.loads(cell, strict=False)
    except (ValueError, RecursionError):
        return _python_strings(cell)
    return items if all(map(is_source, items)) else None


def _python_strings(cell: str) -> list[str] | None:
    if not _QUOTED_LIST.fullmatch(cell):
        return None
    # One at a time: NumPy writes no commas, and Python would join the strings into one.
    with warnings.catch_warnings(action="ignore"):
        try:
            return [ast.literal_eval(item.replace("\n", r"\n")) for item in _QUOTED.findall(cell)]
        except (ValueError, SyntaxError):
            return None


def _split_at_bars(cell: str) -> list[str]:
    """DeepEval's CSV joins passages with a bare "|", which a Markdown table also holds."""
    return [cell] if _TABLE_LINE.search(cell) else cell.split("|")


def _list(value: object) -> object:
    if not isinstance(value, str):
        return [value] if type(value) in (int, float) else value or []
    try:
        decoded = json.loads(value) if value.lstrip().startswith("[") else None
    except (ValueError, RecursionError):
        decoded = _python_strings(value.strip())
    return decoded if decoded is not None else [value] * bool(value.strip())


def _flag(value: object) -> bool:
    word = "" if value is None else str(value).strip().lower()
    if word not in _YES | _NO:
        raise InputError(f"must_abstain must be true or false, not {value!r}.")
    return word in _YES
