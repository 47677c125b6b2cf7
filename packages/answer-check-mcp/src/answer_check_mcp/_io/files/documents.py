"""Files and folders as sources, and the way back from an offset to a line or page."""

from __future__ import annotations

import os
import re
import sys
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from answer_check_core import InputError, Source

from .decoding import decode
from .pdf import is_pdf, read_pages

STDIN = "-"
REVIEW_PAGE_MARK = '<meta name="generator" content="answer-check">'
_PAGE_BREAK = "\n\f"
_LINE_END = re.compile(r"\r\n?|\n")

Warn = Callable[[str], None]


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    title: str | None = None
    page_starts: tuple[int, ...] = ()

    def as_source(self) -> Source:
        return Source(self.text, self.title)

    def locate(self, offset: int) -> str:
        if self.page_starts:
            return f"{self.name}, page {bisect_right(self.page_starts, offset)}"
        return f"{self.name}:{bisect_right(self._line_starts, offset) + 1}"

    @cached_property
    def _line_starts(self) -> list[int]:
        return [match.end() for match in _LINE_END.finditer(self.text)]


def display_name(path: str) -> str:
    return "<stdin>" if path == STDIN else os.fsencode(path).decode("utf-8", "replace")


def unreadable(path: str, error: OSError) -> InputError:
    return InputError(f"Cannot read {display_name(path)}: {error.strerror or error}.")


def read_answer(path: str) -> Document:
    name = display_name(path)
    return Document(name, decode(_read_bytes(path), name))


def is_review_page(text: str) -> bool:
    return text.startswith("<!doctype html>") and REVIEW_PAGE_MARK in text[:500]


def read_sources(
    paths: Sequence[str], *, answer_path: str, warn: Warn, leave_out: Warn
) -> list[Document]:
    """A named file must be readable. In a folder, one that is not is left out."""
    documents = []
    seen = set()
    for path in paths:
        in_folder = path != STDIN and os.path.isdir(path)  # noqa: PTH112 - Path's can raise
        found = list(_walk(path, leave_out)) if in_folder else [path]
        if not found:
            raise InputError(f"The folder {display_name(path)} holds no files.")
        for file in found:
            real = os.path.realpath(file)
            if real in seen:
                continue
            seen.add(real)
            # An answer would vouch for itself, and so would a review page that quotes it.
            if _same_file(file, answer_path):
                leave_out(f"{display_name(file)} is the answer itself.")
                continue
            for document in (
                _read_found(file, warn, leave_out) if in_folder else [_read_source(file, warn)]
            ):
                if is_review_page(document.text):
                    leave_out(f"{document.name} is a review page written by answer-check.")
                else:
                    documents.append(document)
    return documents


def _same_file(one: str, other: str) -> bool:
    """Under any name: a link, another spelling, or standard input redirected from the file."""
    try:
        stats = [os.stat(sys.stdin.fileno() if path == STDIN else path) for path in (one, other)]  # noqa: PTH116
    except OSError:
        return False
    return os.path.samestat(*stats)


def _walk(folder: str, leave_out: Warn) -> Iterator[str]:
    def report(error: OSError) -> None:
        leave_out(str(unreadable(error.filename, error)))

    def within(parent: str, names: list[str]) -> Iterator[str]:
        for name in sorted(name for name in names if not name.startswith(".")):
            path = str(Path(parent, name))
            if Path(os.path.realpath(path)).is_relative_to(root):
                yield name
            else:
                leave_out(f"{display_name(path)} is a link out of {display_name(folder)}.")

    root = os.path.realpath(folder)
    visited = set()
    for parent, folders, files in os.walk(folder, onerror=report, followlinks=True):
        real = os.path.realpath(parent)
        if real in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = within(parent, folders)
        yield from (str(Path(parent, name)) for name in within(parent, files))


def _read_found(path: str, warn: Warn, leave_out: Warn) -> Iterator[Document]:
    try:
        if not Path(path).is_file():
            raise InputError(f"{display_name(path)} is not an ordinary file.")
        yield _read_source(path, warn)
    except InputError as error:
        leave_out(str(error))


def _read_source(path: str, warn: Warn) -> Document:
    name = display_name(path)
    title = None if path == STDIN else Path(name).name
    data = _read_bytes(path)
    if not is_pdf(data, name):
        text = decode(data, name)
        if not text.strip():
            warn(f"{name} is empty.")
        return Document(name, text, title)
    pages = read_pages(data, name)
    if scanned := [str(number) for number, page in enumerate(pages, 1) if page.scanned]:
        warn(f"{name} has scanned pages whose pictures were not read: {', '.join(scanned)}.")
    starts = accumulate((len(page.text) + len(_PAGE_BREAK) for page in pages[:-1]), initial=0)
    return Document(name, _PAGE_BREAK.join(page.text for page in pages), title, tuple(starts))


def _read_bytes(path: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if path == STDIN else Path(path).read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error
