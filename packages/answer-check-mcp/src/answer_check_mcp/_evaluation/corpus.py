"""Finds the cases to measure on: the built-in suite, or the user's files and folders."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from answer_check_core import InputError, Limits

from . import ragtruth
from .cases import Case
from .records import Record, read_labelled

SUITE = Path(__file__).with_name("suite")
SUITE_NAME = "built-in suite"


@dataclass(frozen=True, slots=True)
class Corpus:
    name: str
    cases: list[Case]


def load_corpus(
    paths: Sequence[Path],
    split: str | None = None,
    *,
    limits: Limits | None = None,
    encoding: str | None = None,
) -> Corpus:
    read_records = partial(read_labelled, limits=limits or Limits(), encoding=encoding)
    files = {path: read_records(path) for path in _files(paths or [SUITE])}
    responses = [path for path, records in files.items() if ragtruth.holds_responses(records)]
    sources = [path for path, records in files.items() if ragtruth.holds_sources(records)]
    if sources and not responses:
        raise InputError(f"{sources[0]} holds only RAGTruth's sources. Give response.jsonl too.")
    if split and not responses:
        raise InputError("--split applies only to RAGTruth's files.")
    if responses and not sources:
        sources = [_sources_beside(responses[0])]
        files[sources[0]] = read_records(sources[0])

    plain = [path for path in files if path not in responses + sources]
    names = [path.name for path in plain]
    read = [pair for path in plain for pair in _cases(files[path], several=len(files) > 1)]
    if responses:
        split = split or "test"
        names.append("RAGTruth" if split == "all" else f"RAGTruth ({split} split)")
        read += ragtruth.read_ragtruth(
            [record for path in responses for record in files[path]],
            [record for path in sources for record in files[path]],
            split,
        )
    return Corpus(", ".join(names) if paths else SUITE_NAME, _with_unique_ids(read))


def _files(paths: Sequence[Path]) -> list[Path]:
    files: dict[Path, Path] = {}
    for path in paths:
        found = [path]
        if path.is_dir():
            found = sorted(path.glob("[!.]*.[jJ][sS][oO][nN][lL]"))
            if not found:
                raise InputError(f"The folder {path} holds no .jsonl file.")
        for file in found:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _sources_beside(responses: Path) -> Path:
    path = responses.with_name(ragtruth.SOURCES_FILE)
    if not path.exists():
        raise InputError(f"{responses} holds RAGTruth's responses. Give {path.name} too.")
    return path


def _cases(records: Sequence[Record], *, several: bool) -> Iterator[tuple[Record, Case]]:
    for number, record in enumerate(records, 1):
        defaults = {"id": str(number), "domain": record.path.stem if several else None}
        given = {key: value for key, value in record.fields.items() if value is not None}
        yield record, record.build(Case, defaults | given)


def _with_unique_ids(read: Iterable[tuple[Record, Case]]) -> list[Case]:
    """Saved results name cases by id. Files that share ids are told apart by their names."""
    first_line: dict[tuple[Path, str], int] = {}
    cases: dict[str, Case] = {}
    for record, case in read:
        line = first_line.setdefault((record.path, case.id), record.line)
        if line != record.line:
            raise record.error(f"the id {case.id!r} is also on line {line}")
        unique = case.id
        while unique in cases:
            unique = f"{record.path.stem}/{unique}"
        cases[unique] = case.model_copy(update={"id": unique})
    return list(cases.values())
