"""Turns a record into `check()`'s arguments, under the names that evaluation tools use."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from answer_check_core import InputError

from .._io.cells import sources_in, structure_in
from . import deepeval

ANSWER = ("answer", "response", "actual_output")
SOURCES = (
    *("sources", "retrieved_contexts", "retrieval_context", "contexts", "source", "context"),
    *("source_documents", "source_nodes", "documents"),
)
QUESTION = ("question", "user_input", "input")
MESSAGES = ("messages",)

_YES = {"true", "yes", "1"}
_NO = {"false", "no", "0", ""}
_ABSENT = object()
# Many names are tried in the same two cells.
_structure_in = lru_cache(maxsize=2)(structure_in)


@dataclass(frozen=True, slots=True)
class Columns:
    """For each role, the columns that may hold it, best first. A dot leads into an object."""

    answer: tuple[str, ...]
    sources: tuple[str, ...]
    question: tuple[str, ...]
    messages: tuple[str, ...]

    @classmethod
    def named(
        cls,
        answer: str | None = None,
        sources: str | None = None,
        question: str | None = None,
        messages: str | None = None,
    ) -> Columns:
        # An answer among the inputs is the reference, not the model's.
        return cls(
            (answer,) if answer else _also_under(ANSWER, "outputs"),
            (sources,) if sources else _also_under(SOURCES, "outputs", "inputs"),
            (question,) if question else _also_under(QUESTION, "inputs"),
            (messages,) if messages else _also_under(MESSAGES, "outputs", "inputs"),
        )

    def fit(self, header: Iterable[str]) -> bool:
        keys = {_key(name) for name in header}

        def has(names: tuple[str, ...]) -> bool:
            return any({_key(name), _key(name.partition(".")[0])} & keys for name in names)

        return has(self.messages) or (has(self.answer) and has(self.sources))

    def refuse_repeats(self, header: list[str], file: str) -> None:
        keys = [_key(name) for name in header]
        for name in (*self.answer, *self.sources, *self.question, *self.messages):
            if keys.count(_key(name)) > 1:
                raise InputError(f"{file} has two columns called {name}. Rename one.")

    def advice(self) -> str:
        answer, sources, messages = (
            ", ".join([name for name in names if "." not in name] or names)
            for names in (self.answer, self.sources, self.messages)
        )
        return (
            f"A row needs an answer ({answer}) and sources ({sources}), or {messages}."
            " For other names, give --answer-column and --sources-column."
        )

    def arguments(self, record: Mapping[str, Any], *, from_table: bool) -> dict[str, Any]:
        """With `messages` among them if the row has a conversation and lacks either of the rest."""
        values = _by_key(record)
        answers, passages = _present(values, self.answer), _present(values, self.sources)
        answer_column, answer = _first(answers)
        sources_column, sources = _first(passages)
        messages = None
        if answer is None or sources is None:
            messages = _first(_present(values, self.messages))[1]
        if messages is None:
            if not answers or not passages:
                found = ", ".join(record)[:200] or "nothing"
                raise InputError(f"The row has {found}. {self.advice()}")
            if answer is None:
                raise InputError(f"The row's {answer_column} is empty.")
        if answer_column == "answer":
            _refuse_second_answer(answers)
        if isinstance(sources, str):
            is_joined = sources_column == "retrieval_context" or (
                sources_column == "context" and (from_table or answer_column == "actual_output")
            )
            sources = sources_in(sources) or (deepeval.split(sources) if is_joined else [sources])
        if isinstance(sources, list):
            sources = [deepeval.unpack(source) for source in sources]
        return {
            "answer": str(answer) if type(answer) in (int, float) else answer,
            "sources": (sources or []) if passages else None,
            "question": _first(_present(values, self.question))[1],
            "messages": (isinstance(messages, str) and structure_in(messages)) or messages,
            "expected_facts": _list(values.get("expectedfacts")),
            "allowed_new_numbers": _list(values.get("allowednewnumbers")),
            "proofs": _list(values.get("proofs")),
            "must_abstain": _flag(values.get("mustabstain")),
        }


def row_id(record: Mapping[str, Any]) -> str | int | None:
    found = _by_key(record).get("id")
    return found if isinstance(found, str | int) and found != "" else None


def _also_under(names: tuple[str, ...], *parents: str) -> tuple[str, ...]:
    return (*names, *(f"{parent}.{name}" for parent in parents for name in names))


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    """Case, spaces, dots and underscores do not tell columns apart."""
    return "".join(filter(str.isalnum, name)).lower()


def _by_key(record: Mapping[Any, Any]) -> dict[str, Any]:
    return {_key(str(name)): value for name, value in record.items()}


def _present(values: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    found = {name: _look_up(values, name) for name in names}
    return {name: value for name, value in found.items() if value is not _ABSENT}


def _look_up(values: dict[str, Any], name: str) -> Any:
    if _key(name) in values:
        return values[_key(name)]
    head, _, rest = name.partition(".")
    if not rest or _key(head) not in values:
        return _ABSENT
    inner = values[_key(head)]
    if isinstance(inner, str):
        inner = _structure_in(inner)
    if isinstance(inner, list):
        inner = dict(enumerate(inner))
    return _look_up(_by_key(inner), rest) if isinstance(inner, dict) else _ABSENT


def _first(present: Mapping[str, Any]) -> tuple[str, Any]:
    """The first of these columns that holds something."""
    for name, value in present.items():
        if value not in (None, [], "[]") and not (isinstance(value, str) and not value.strip()):
            return name, value
    return next(iter(present), ""), None


def _refuse_second_answer(answers: Mapping[str, Any]) -> None:
    """Beside a model's response, "answer" is often the reference answer."""
    column, other = _first({name: value for name, value in answers.items() if name != "answer"})
    if other not in (None, answers["answer"]):
        raise InputError(f"The row has both answer and {column}. Choose with --answer-column.")


def _list(value: object) -> object:
    if not isinstance(value, str):
        return [value] if type(value) in (int, float) else value or []
    decoded = structure_in(value)
    return decoded if isinstance(decoded, list) else [value] * bool(value.strip())


def _flag(value: object) -> bool:
    word = "" if value is None else str(value).strip().lower()
    if word not in _YES | _NO:
        raise InputError(f"must_abstain must be true or false, not {value!r}.")
    return word in _YES
