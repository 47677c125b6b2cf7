"""The files and folders that a command names, as a numbered list of sources."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from answer_check_core import InputError

from .decoding import Warn
from .documents import STDIN, Document, Reader, display_name, is_review_page, past, unreadable

# Any line of a source can be quoted as evidence, in a page or a report that others will read.
_SECRETS = re.compile(
    r".*\.(env(\.(local|dev|development|test|staging|prod|production))*|pem|key)"
    r"|id_(rsa|dsa|ecdsa|ed25519)|(credentials|secrets)(\.(json|ya?ml|toml|ini|csv))?",
    re.IGNORECASE,
)


def read_sources(
    paths: Sequence[str], reader: Reader, *, answer_path: str, leave_out: Warn
) -> list[Document]:
    """A named file must be readable. In a folder, one that is not is left out.

    A file that is named twice counts twice, so that "[3]" is still the third that was named.
    """
    documents: list[Document] = []
    size = 0
    for file, in_folder in _files(paths, leave_out):
        # An answer would vouch for itself, and so would a review page that quotes it.
        if _same_file(file, answer_path):
            leave_out(f"{display_name(file)} is the answer itself.")
            continue
        try:
            if in_folder and not Path(file).is_file():
                raise InputError(f"{display_name(file)} is not an ordinary file.")
            if in_folder and is_named_as_secret(file):
                raise InputError(f"{display_name(file)} may hold secrets.")
            document = reader.source(file)
        except InputError as error:
            if error.limit or not in_folder:
                raise
            leave_out(str(error))
            continue
        if is_review_page(document.text):
            leave_out(f"{document.name} is a review page written by answer-check.")
            continue
        documents.append(document)
        size += len(document.text)
        for limit, total in (("sources", len(documents)), ("source_chars", size)):
            if total > getattr(reader.limits, limit):
                raise past(reader.limits, limit, f"With {document.name} there are too many")
    return documents


def without_copies(documents: Sequence[Document], answer: str, leave_out: Warn) -> list[Document]:
    """A draft that was piped, sent or saved twice can be known only by its text."""
    words, kept = answer.split(), []
    for document in documents:
        if words and document.text.split(maxsplit=len(words)) == words:
            leave_out(f"{document.name} is a copy of the answer, which cannot vouch for itself.")
        else:
            kept.append(document)
    return kept


def _files(paths: Sequence[str], leave_out: Warn) -> Iterator[tuple[str, bool]]:
    """Each file, and whether it was found in a folder."""
    for path in paths:
        if path == STDIN or not os.path.isdir(path):  # noqa: PTH112 - Path's can raise
            yield path, False
        elif found := sorted(_walk(path, leave_out), key=_natural_order):
            yield from ((file, True) for file in found)
        else:
            raise InputError(f"The folder {display_name(path)} holds no files.")


def _natural_order(path: str) -> tuple[list[list[str | int]], str]:
    """2.md before 10.md, whatever the case, and a folder's own files before its subfolders'."""
    *folders, file = Path(path).parts
    names = [f"1_{folder}" for folder in folders] + [f"0_{file}"]
    pieces = (re.split(r"(\d+)", name.casefold()) for name in names)
    return [[int(p) if i % 2 else p for i, p in enumerate(each)] for each in pieces], path


def is_named_as_secret(file: str) -> bool:
    return any(_SECRETS.fullmatch(Path(path).name) for path in (file, os.path.realpath(file)))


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
