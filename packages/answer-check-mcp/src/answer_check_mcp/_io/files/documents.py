"""A file as text, and the way back from an offset to its line, page, cell or slide."""

from __future__ import annotations

import os
import re
import sys
from bisect import bisect_right
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from typing import BinaryIO

from answer_check_core import InputError, Limits, Source

from .decoding import SAMPLE_BYTES, Warn, decode, encoding_of
from .extract import Extract, TooLongError
from .office.archive import MOST_BYTES, read_office

STDIN = "-"
# At 1,700 characters a page, a document of this length is past the limit on characters too.
PDF_PAGES = 3_000
REVIEW_PAGE_MARK = '<meta name="generator" content="answer-check">'
_LINE_END = re.compile(r"\r\n?|\n")
_ZIP = b"PK\x03\x04"
_WIDEST_CHARACTER = 4


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    title: str | None = None
    places: tuple[tuple[int, str], ...] = ()
    """Where each page, cell, slide or paragraph starts, and its name. Plain text has lines."""

    def as_source(self) -> Source:
        return Source(self.text, self.title)

    def locate(self, offset: int) -> str:
        if self.places:
            _, place = self.places[bisect_right(self.places, offset, key=itemgetter(0)) - 1]
            return f"{self.name}, {place}"
        return f"{self.name}:{bisect_right(self._line_starts, offset) + 1}"

    @cached_property
    def _line_starts(self) -> list[int]:
        return [match.end() for match in _LINE_END.finditer(self.text)]


@dataclass(frozen=True)
class Reader:
    """Reads one file, of a kind known by its content, and no further than the limits need."""

    limits: Limits
    warn: Warn
    encoding: str | None = None
    pdf_pages: int = PDF_PAGES

    def answer(self, path: str) -> Document:
        return self._open(path, "answer_chars")

    def source(self, path: str) -> Document:
        document = self._open(path, "source_chars")
        if not document.text.strip():
            self.warn(f"{document.name} has no text.")
        return document

    def _open(self, path: str, limit: str) -> Document:
        name = display_name(path)
        title = None if path == STDIN else Path(name).name
        try:
            with nullcontext(sys.stdin.buffer) if path == STDIN else Path(path).open("rb") as file:
                return self.read(file, name, title, limit)
        except OSError as error:
            raise unreadable(path, error) from error

    def read(
        self, stream: BinaryIO, name: str, title: str | None, limit: str = "source_chars"
    ) -> Document:
        head = stream.read(SAMPLE_BYTES)
        extract, is_draft = Extract(getattr(self.limits, limit)), limit == "answer_chars"
        try:
            if head.startswith(_ZIP):
                read_office(_whole(head, stream, name), name, extract, is_draft=is_draft)
            elif _is_pdf(head, name) and not is_draft:
                from .pdf import read_pdf

                read_pdf(_whole(head, stream, name), name, extract, self.pdf_pages)
            else:
                return Document(name, self._text(head, stream, name, extract.most_chars), title)
        except TooLongError:
            raise past(self.limits, limit, f"{name} has too many") from None
        for problem in extract.unread:
            self.warn(f"{name} {problem}.")
        return Document(name, extract.text, title, tuple(extract.places))

    def _text(self, head: bytes, stream: BinaryIO, name: str, most_chars: int) -> str:
        data = _up_to(_WIDEST_CHARACTER * (most_chars + 1), head, stream)
        if data is None:
            # A film in a folder is left out as no text, where a long text stops the check.
            encoding_of(head, name, self.encoding, lambda _: None)
            raise TooLongError
        return decode(data, name, encoding=self.encoding, warn=self.warn)


def display_name(path: str) -> str:
    return "<stdin>" if path == STDIN else os.fsencode(path).decode("utf-8", "replace")


def unreadable(path: str, error: OSError) -> InputError:
    return InputError(f"Cannot read {display_name(path)}: {error.strerror or error}.")


def past(limits: Limits, limit: str, too_many: str) -> InputError:
    counted = "sources" if limit == "sources" else "characters"
    return InputError(
        f"{too_many} {counted}; the limit {limit} is {getattr(limits, limit):,}."
        " Give less, or raise the limit.",
        limit=limit,
    )


def is_review_page(text: str) -> bool:
    return text.startswith("<!doctype html>") and REVIEW_PAGE_MARK in text[:500]


def _is_pdf(head: bytes, name: str) -> bool:
    # Readers accept a little junk before the header, and a text file may merely mention it.
    return head.startswith(b"%PDF-") or (name.lower().endswith(".pdf") and b"%PDF-" in head[:1024])


def _whole(head: bytes, stream: BinaryIO, name: str) -> bytes:
    if (data := _up_to(MOST_BYTES, head, stream)) is None:
        raise InputError(f"{name} is past the limit of {MOST_BYTES // 10**6} MB for one file.")
    return data


def _up_to(most: int, head: bytes, stream: BinaryIO) -> bytes | None:
    """All of the file, or None if it has more bytes than that."""
    if stream.seekable():
        position = stream.tell()
        if len(head) + stream.seek(0, os.SEEK_END) - position > most:
            return None
        stream.seek(position)
    data = bytearray(head)
    while len(data) <= most and (block := stream.read(SAMPLE_BYTES)):
        data += block
    return bytes(data) if len(data) <= most else None
