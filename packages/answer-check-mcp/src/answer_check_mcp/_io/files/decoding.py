"""Bytes to text: UTF-8, UTF-16, UTF-32 or Windows-1252, and a named cause for anything else."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from answer_check_core import InputError

_HEAD_BYTES = 8192
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_EXPORT = "Save it as PDF, CSV or plain text"
_OCR = "Run it through OCR first"
_SIGNATURES = (
    (b"PK\x03\x04", f"a ZIP archive or an Office file such as .docx or .xlsx. {_EXPORT}"),
    (b"\xd0\xcf\x11\xe0", f"an Office file such as .doc or .xls. {_EXPORT}"),
    (b"{\\rtf", f"an RTF document. {_EXPORT}"),
    (b"\x89PNG", f"a PNG image. {_OCR}"),
    (b"\xff\xd8\xff", f"a JPEG image. {_OCR}"),
    (b"\x1f\x8b", "compressed with gzip. Unpack it first"),
    (b"%PDF-", "a PDF, which can only be a source. Save its text instead"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# PowerShell's ">>" adds UTF-16 to a file of any encoding.
_APPENDED_UTF16 = re.compile(r"(?:[ -~]\x00){6}")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_WELL_FORMED = re.compile("[^\x00-\x7f\udc80-\udcff]")
# Western words never hold this many accented letters in a row; Cyrillic or Chinese ones do.
_OTHER_SCRIPT = re.compile(r"(?!(.)\1{4})[\xa1-\xff]{5}")
_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}


def decode(data: bytes, name: str) -> str:
    """The text of a whole file, with its line ends as they were."""
    encoding = _encoding_of(data[:_HEAD_BYTES], name)
    try:
        text = _mend(data.decode(encoding, _errors(encoding)), name)
    except UnicodeDecodeError as error:
        raise _damaged(name, encoding) from error
    text = _trim(text)
    if _is_binary(text):
        raise _binary(name)
    if _APPENDED_UTF16.search(text):
        raise InputError(f"{name} mixes UTF-16 with another encoding. Save it as UTF-8.")
    return text


def decode_lines(stream: BinaryIO, name: str) -> Iterator[str]:
    """The lines of a file of any size, with their line ends."""
    head = stream.read(_HEAD_BYTES)
    encoding = _encoding_of(head, name)
    whole = io.BufferedReader(_Rewound(head, stream))
    try:
        with io.TextIOWrapper(whole, encoding, _errors(encoding), newline="") as lines:
            for line in lines:
                yield _trim(_mend(line, name))
    except UnicodeDecodeError as error:
        raise _damaged(name, encoding) from error


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._blocks = chain([head], iter(lambda: rest.read(_HEAD_BYTES), b""))
        self._held = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        held = self._held or next(self._blocks, b"")
        size = min(len(buffer), len(held))
        buffer[:size], self._held = held[:size], held[size:]
        return size


def _encoding_of(head: bytes, name: str) -> str:
    for signature, what in _SIGNATURES:
        if head.startswith(signature):
            raise InputError(f"{name} is {what}.")
    encoding = next((encoding for mark, encoding in _MARKS if head.startswith(mark)), None)
    encoding = encoding or _unmarked_utf16(head) or "utf-8"
    sample = _trim(head.decode(encoding, "ignore"))
    if _is_binary(sample):
        raise _binary(name)
    return encoding


def _is_binary(text: str) -> bool:
    """Exports leave the odd NUL in a text, so it takes more than one."""
    return len(_CONTROL.findall(text)) > 2 + len(text) // 20


def _unmarked_utf16(head: bytes) -> str | None:
    """Latin text in UTF-16 has a zero in every other byte."""
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4 and min(even, odd) <= len(head) // 50:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _errors(encoding: str) -> str:
    return "surrogateescape" if encoding == "utf-8" else "strict"


def _mend(text: str, name: str) -> str:
    """Read the bytes that were not UTF-8 as Windows-1252."""
    strays = len(_STRAY_BYTE.findall(text))
    if not strays:
        return text
    # Two 1252 characters can form a UTF-8 one by chance; a file pasted together has many.
    if len(_WELL_FORMED.findall(text)) * 4 < strays:
        text = text.encode("utf-8", "surrogateescape").decode("ascii", "surrogateescape")
    text = text.translate(_WINDOWS_1252)
    if _OTHER_SCRIPT.search(text):
        raise InputError(f"{name} is not in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return text


def _trim(text: str) -> str:
    """Drop a byte order mark, and the padding or Ctrl-Z that old tools end a file with."""
    return text.lstrip("\ufeff").rstrip("\x00\x1a")


def _binary(name: str) -> InputError:
    return InputError(f"{name} is a binary file, not text. {_EXPORT}.")


def _damaged(name: str, encoding: str) -> InputError:
    return InputError(f"{name} starts as {encoding.upper()} but is damaged or cut short.")
