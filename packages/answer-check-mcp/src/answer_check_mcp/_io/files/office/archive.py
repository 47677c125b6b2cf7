"""Tells which Office file an archive is, and refuses one that unpacks too far."""

from __future__ import annotations

import io
import warnings
import zipfile

from answer_check_core import InputError

from ..extract import Extract, TooLongError

MOST_XML_BYTES = 100_000_000
MOST_BYTES = 500_000_000


def read_office(data: bytes, name: str, extract: Extract, *, is_draft: bool = False) -> None:
    try:
        folders = _folders(data, name)
        # The libraries warn of features that they would lose on saving.
        with warnings.catch_warnings(action="ignore"):
            if "word" in folders:
                from .word import read_word

                read_word(data, extract, with_margins=not is_draft)
            elif is_draft:
                raise InputError(f"{name} cannot be the answer, which is text or a .docx file.")
            elif "xl" in folders:
                from .excel import read_excel

                read_excel(data, extract)
            elif "ppt" in folders:
                from .powerpoint import read_powerpoint

                read_powerpoint(data, extract)
            else:
                raise InputError(
                    f"{name} is an archive, and no .docx, .xlsx or .pptx file."
                    " Unpack it, or save it as one of those."
                )
    except (InputError, TooLongError):
        raise
    except Exception as error:  # The libraries have no error of their own for a bad part.
        raise InputError(
            f"{name} is a damaged Office file, or of a kind that cannot be read."
            " Save it again as .docx, .xlsx or .pptx."
        ) from error


def _folders(data: bytes, name: str) -> set[str]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        xml = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
        if xml > MOST_XML_BYTES or sum(part.file_size for part in parts) > MOST_BYTES:
            raise InputError(
                f"{name} unpacks past the limit of {MOST_XML_BYTES // 10**6} MB of XML or"
                f" {MOST_BYTES // 10**6} MB in all. Save the part that you need by itself."
            )
        # In small pieces, this also finds a part that is larger than it says.
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(damaged)
        return {part.filename.partition("/")[0] for part in parts}
