"""The text layer of a PDF, page by page."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from answer_check_core import InputError

# Scanners often stamp a page number or their own name on the picture.
_STAMP_WORDS = 8


@dataclass(frozen=True, slots=True)
class Page:
    text: str
    scanned: bool


def is_pdf(data: bytes, name: str) -> bool:
    # Readers accept a little junk before the header, and a text file may merely mention it.
    named = name.lower().endswith(".pdf")
    return data.startswith(b"%PDF-") or (named and b"%PDF-" in data[:1024])


def read_pages(data: bytes, name: str) -> list[Page]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as document:
            pages = [_read_page(page) for page in document]
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(f"{name} is locked with a password. Save an unlocked copy.") from error
        raise InputError(f"{name} is a damaged PDF and cannot be opened.") from error
    if all(page.scanned or not page.text.strip() for page in pages):
        raise InputError(
            f"{name} has no text to read: it looks like a scanned PDF. Run it through OCR first."
        )
    return pages


def _read_page(page: Any) -> Page:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    # PDFium joins a word split across lines, and leaves U+FFFE for the hyphen.
    text = page.get_textpage().get_text_range().replace("\ufffe", "-\n").replace("\r\n", "\n")
    if len(text.split()) > _STAMP_WORDS:
        return Page(text, scanned=False)
    boxes = [image.get_bounds() for image in page.get_objects(filter=[FPDF_PAGEOBJ_IMAGE])]
    pictured = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    mostly_picture = pictured > page.get_width() * page.get_height() / 2
    return Page(text, scanned=mostly_picture or (bool(boxes) and not text.strip()))
