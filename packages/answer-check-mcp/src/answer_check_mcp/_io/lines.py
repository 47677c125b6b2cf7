"""A stream of any size as text, in which a damaged or endless line costs only itself."""

from __future__ import annotations

import codecs
import io
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from answer_check_core import InputError

from .files.decoding import SAMPLE_BYTES, Warn, encoding_of

# No decoder gives a lone surrogate, so these cannot be the user's.
UNDECODABLE = "\udcff"
TOO_LONG = "\udcfe"
_MARKING = "answer-check-mark"
codecs.register_error(_MARKING, lambda error: (UNDECODABLE, getattr(error, "end", 0)))


def text_blocks(stream: BinaryIO, name: str, given: str | None, warn: Warn) -> Iterator[str]:
    """A log may be ASCII for thousands of rows, so its encoding is asked for when it shows."""
    other = decoder = None
    for number, block in enumerate(_byte_blocks(stream)):
        if other is None and (number == 0 or not block.isascii()):
            other = _other_than_utf8(block, name, given, warn, is_first=number == 0)
            if other or decoder is None:
                decoder = codecs.getincrementaldecoder(other or "utf-8")(_MARKING)
        assert decoder is not None
        yield decoder.decode(block)
    if decoder is not None:
        yield decoder.decode(b"", final=True)


def _byte_blocks(stream: BinaryIO) -> Iterator[bytes]:
    """Cut at a line end, except inside a very long line, where looking for one is slow."""
    while block := stream.read(SAMPLE_BYTES):
        yield block + stream.readline(SAMPLE_BYTES) if b"\n" in block else block


def _other_than_utf8(
    block: bytes, name: str, given: str | None, warn: Warn, *, is_first: bool
) -> str | None:
    """A few damaged lines must not turn the rest of a UTF-8 file into another encoding."""
    # The block may start or end inside a character.
    text = codecs.utf_8_decode(block.lstrip(bytes(range(0x80, 0xC0))), _MARKING, False)[0]
    lines = text.replace("\r", "\n").split("\n")
    damaged = sum(UNDECODABLE in line for line in lines)
    sound = sum(not line.isascii() for line in lines) - damaged
    if sound >= damaged and (damaged or not is_first):
        return None
    try:
        encoding = encoding_of(block, name, given, warn)
    except InputError:
        if is_first and block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return "utf-16"
        if is_first and not 0 < damaged < len(lines) / 2:
            raise
        return None
    return None if codecs.lookup(encoding).name.startswith("utf-8") else encoding


def lines_of(blocks: Iterable[str], most_chars: int) -> Iterator[str]:
    """With their line ends. One that is too long comes as TOO_LONG, before the rest is read."""
    held: list[str] = []
    size = 0
    for piece in _pieces(blocks):
        was_within, size = size <= most_chars, size + len(piece)
        if size <= most_chars:
            held.append(piece)
        elif was_within:
            held.clear()
            yield f"{TOO_LONG}\n"
        if piece.endswith(("\n", "\r")):
            if held:
                yield _trim("".join(held))
            held, size = [], 0
    if held:
        yield _trim("".join(held))


def _pieces(blocks: Iterable[str]) -> Iterator[str]:
    carried = ""
    for block in blocks:
        text = carried + block
        # It may be the first half of a line end.
        text, carried = (text[:-1], "\r") if text.endswith("\r") else (text, "")
        if "\n" in text or "\r" in text:
            yield from io.StringIO(text, newline="")
        elif text:
            yield text
    if carried:
        yield carried


def _trim(line: str) -> str:
    """Joined files have a byte order mark in the middle, and old tools pad the end."""
    return line.lstrip("\ufeff").rstrip("\x00\x1a")
