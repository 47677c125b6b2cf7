"""Bytes to text. chardet names the encoding, or the kind of file that is not text."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable

from answer_check_core import InputError

Warn = Callable[[str], None]

SAMPLE_BYTES = 200_000
# The euro of ISO-8859-15, which no detector can tell. Such an amount would back any currency.
_UNKNOWN_CURRENCY = re.compile(r"¤\s?\d|\d\s?¤")
_EXPORT = "Save it as .docx, .xlsx, .pptx, PDF or plain text"
_REMEDIES = {
    "image": "Run it through OCR first",
    "application/gzip": "Unpack it first",
    "application/pdf": "It can only be a source",
    "application/zip": "It can only be a source",
    "application/octet-stream": f"{_EXPORT}, or give --encoding if it is text",
}


def decode(data: bytes, name: str, *, encoding: str | None, warn: Warn) -> str:
    """The text of a whole file, with its line ends as they were."""
    encoding = encoding_of(data, name, encoding, warn)
    try:
        return _trim(data.decode(encoding))
    except UnicodeError as error:
        raise InputError(f"{name} {_undecodable(encoding)}") from error


def encoding_of(data: bytes, name: str, given: str | None, warn: Warn) -> str:
    """`given` is for files in no UTF, so that a draft and its sources need not share one."""
    import chardet

    if data.startswith((b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise InputError(
            f"{name} is RTF, an old Office file such as .doc, or locked with a password. {_EXPORT}."
        )
    found = chardet.detect(
        data.replace(b"\x1b[", b""),  # The colours of a saved log are no sign of a binary file.
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        max_bytes=max(1, len(data)),
    )
    detected, kind = found["encoding"], found["mime_type"] or "application/octet-stream"
    if detected and codecs.lookup(detected).name.startswith("utf"):
        return detected
    if given and (detected or kind == "application/octet-stream"):
        return given
    if not detected:
        remedy = _REMEDIES.get(kind) or _REMEDIES.get(kind.partition("/")[0], _EXPORT)
        raise InputError(f"{name} is not text but {kind}. {remedy}.")
    if data.isascii() and not detected.lower().startswith("iso-2022"):
        return "utf-8"
    if _UNKNOWN_CURRENCY.search(data.decode(detected, "replace")):
        raise InputError(
            f"{name} has amounts in ¤ when read as {detected}. If they are in €, give"
            " --encoding iso-8859-15, or else name its encoding."
        )
    warn(f"{name} was read as {detected}. If it is in another encoding, give --encoding.")
    return detected


def _trim(text: str) -> str:
    """Drop a byte order mark, and the padding or Ctrl-Z that old tools end a file with."""
    return text.lstrip("\ufeff").rstrip("\x00\x1a")


def _undecodable(encoding: str) -> str:
    return f"is not all {encoding.upper()}, or is cut short. Save it as UTF-8, or give --encoding."
