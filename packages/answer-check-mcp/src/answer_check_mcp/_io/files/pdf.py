"""The text layer of a PDF and its filled form fields, page by page."""

from __future__ import annotations

import ctypes
import math
import re
import threading
from collections.abc import Iterator
from typing import Any

import pypdfium2
from pypdfium2 import raw

from answer_check_core import InputError

from .extract import Extract, TooLongError, superscript

# Scanners often stamp a page number or their own name on the picture.
_STAMP_WORDS = 8
_DENSE_PAGE_CHARS = 5_000
_TICKED_FIELDS = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_BESIDE_A_DIGIT = re.compile(r"(\S)\s{0,2}(?=(\d))|(\d)(?=([^\s\d]))")
# PDFium is not thread-safe, and the server reads files in threads.
_ONE_AT_A_TIME = threading.Lock()

_Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""


def read_pdf(data: bytes, name: str, extract: Extract, most_pages: int) -> None:
    scanned, has_text = [], False
    try:
        with _ONE_AT_A_TIME, pypdfium2.PdfDocument(data) as document:
            if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
                raise InputError(f"{name} is an XFA form. Print it to a PDF from Acrobat Reader.")
            if len(document) > most_pages:
                raise InputError(
                    f"{name} has {len(document):,} pages; the limit pdf_pages is {most_pages:,}."
                    " Give less, or raise the limit.",
                    limit="pdf_pages",
                )
            _refuse_if_too_long(document, extract.most_chars)
            # Not init_forms(), which passes over forms that also have XFA.
            settings = raw.FPDF_FORMFILLINFO(version=2)
            form = raw.FPDFDOC_InitFormFillEnvironment(document, settings)
            try:
                for number, page in enumerate(document, 1):
                    text = _page_text(page, form)
                    extract.add(text, f"page {number}", "\n\f" * (number < len(document)))
                    if _is_scanned(page, text):
                        scanned.append(str(number))
                    elif text.strip():
                        has_text = True
                    page.close()
            finally:
                raw.FPDFDOC_ExitFormFillEnvironment(form)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(f"{name} is locked with a password. Save an unlocked copy.") from error
        raise InputError(f"{name} is a damaged PDF and cannot be opened.") from error
    if not has_text:
        raise InputError(
            f"{name} has no text to read: it looks like a scanned PDF. Run it through OCR first."
        )
    if scanned:
        extract.unread.append(
            f"has scanned pages whose pictures were not read: {', '.join(scanned)}"
        )


def _refuse_if_too_long(document: Any, most_chars: int) -> None:
    """Counting characters takes a quarter of the time that reading them does."""
    if len(document) * _DENSE_PAGE_CHARS <= most_chars:
        return
    size = 0
    for page in document:
        size += len(page.get_textpage().get_text_range().replace("\r\n", "\n"))
        page.close()
        if size > most_chars:
            raise TooLongError


def _page_text(page: Any, form: Any) -> str:
    layer = page.get_textpage()
    text = layer.get_text_range()
    if len(text) != layer.count_chars():
        # Positions in the text must be those of the layer's characters.
        codes = (raw.FPDFText_GetUnicode(layer, i) for i in range(layer.count_chars()))
        text = "".join(
            chr(code) if 2 < code < 0x110000 else "\ufffe\0"[code != 2] for code in codes
        )
    characters = list(text)
    _part_raised_marks(layer, text, characters)
    if fields := list(_filled_fields(page, form)):
        boxes = {
            i: layer.get_charbox(i, loose=True) for i, c in enumerate(text) if c.strip(" _\r\n")
        }
        characters.append("")
        for box, label, value in sorted(fields, key=lambda field: field[0][0]):
            _put_field(characters, text, boxes, box, label, value)
    whole = "".join(characters).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    # PDFium joins a word split across lines, and leaves U+FFFE for the hyphen.
    return whole.replace("\ufffe", "-\n").replace("\r\n", "\n").replace("\0", "")


def _part_raised_marks(layer: Any, text: str, characters: list[str]) -> None:
    """A footnote mark or an exponent is an ordinary digit that is only drawn small and high."""
    done = 0
    for match in _BESIDE_A_DIGIT.finditer(text):
        one, other = match.start(), match.end()
        if other < done:
            continue
        if _is_raised(layer, other, beside=one):
            done = other + 1
            while done < len(text) and text[done].strip() and _is_raised(layer, done, beside=one):
                done += 1
            if text[done : done + 1] in ("/", "⁄"):  # The top of a fraction.
                characters[other] = " " + text[other]
                continue
            before = text[max(0, other - 3) : other]
            characters[other:done] = [superscript(before, text[other:done])] + [""] * (
                done - other - 1
            )
            # PDFium takes the step back down for a new line.
            if text.startswith("\r\n", done) and done + 2 < len(text):
                if _is_raised(layer, other, beside=done + 2):
                    characters[done : done + 2] = ["", " " * text[done + 2].isalnum()]
                done += 3
        elif other == one + 1 and text[other].isdecimal() and _is_raised(layer, one, beside=other):
            characters[one] = superscript("", text[one]) + " " * text[one].isdecimal()


def _is_raised(layer: Any, position: int, *, beside: int) -> bool:
    (x, y, size, _), (base_x, base_y, base_size, up) = _pose(layer, position), _pose(layer, beside)
    height = (x - base_x) * up[0] + (y - base_y) * up[1]
    is_near = math.hypot(x - base_x, y - base_y) < 4 * base_size
    return size < 0.9 * base_size and 0.15 * base_size < height < 0.7 * base_size and is_near


def _pose(layer: Any, position: int) -> tuple[float, float, float, tuple[float, float]]:
    """A character's origin, its size as drawn, and which way is up."""
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(layer.raw, position, x, y)
    raw.FPDFText_GetMatrix(layer.raw, position, matrix)
    scale = math.hypot(matrix.c, matrix.d) or 1
    size = raw.FPDFText_GetFontSize(layer.raw, position) * scale
    return x.value, y.value, size, (matrix.c / scale, matrix.d / scale)


def _filled_fields(page: Any, form: Any) -> Iterator[tuple[_Box, str, str]]:
    """The box, name and value of each, and of any text that was typed over the page."""
    for position in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, position)
        kind, label, value = raw.FPDFAnnot_GetSubtype(annotation), "", ""
        if kind == raw.FPDF_ANNOT_FREETEXT:
            value = _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
        elif kind == raw.FPDF_ANNOT_WIDGET:
            label = _string(raw.FPDFAnnot_GetFormFieldAlternateName, form, annotation)
            label = label or _string(raw.FPDFAnnot_GetFormFieldName, form, annotation)
            if raw.FPDFAnnot_GetFormFieldType(form, annotation) in _TICKED_FIELDS:
                state = _string(raw.FPDFAnnot_GetStringValue, annotation, b"AS")
                value = "☐" if state in ("", "Off") else "☒"
            else:
                value = _string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)
        box = raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(annotation, box)
        is_hidden = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
        raw.FPDFPage_CloseAnnot(annotation)
        if value.strip() and not is_hidden:
            bottom, top = sorted((box.bottom, box.top))
            yield (box.left, bottom, box.right, top), label, " ".join(value.split())


def _string(getter: Any, *arguments: Any) -> str:
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(ctypes.c_ushort)), size)
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")


def _put_field(
    characters: list[str], text: str, boxes: dict[int, _Box], box: _Box, label: str, value: str
) -> None:
    """Where a reader sees it: in its line, after the caption above it, or else by its name."""
    left, bottom, right, top = box
    level = [i for i, each in boxes.items() if bottom <= (each[1] + each[3]) / 2 <= top]
    before = [i for i in level if boxes[i][0] < left]
    after = [i for i in level if boxes[i][0] >= left]
    above = [
        i
        for i, each in boxes.items()
        if top - 3 <= each[1] <= top + 12 and left - 3 <= each[0] <= right
    ]
    if after and value in "☒☐" and min(boxes[i][0] for i in after) < right + 20:
        before = []  # A box that is ticked stands before its label.
    if before:
        last = max(before, key=lambda i: boxes[i][0])
        is_sign = text[last] in "$£€¥" and value[0].isdecimal()
        characters[last] += value if is_sign else f" {value}"
        if blank := re.compile(r" ?_+").match(text, last + 1):
            characters[last + 1 : blank.end()] = [""] * len(blank[0])
        characters[last] += " " * text[last + 1 : last + 2].isalnum()
    elif after and (not above or value in "☒☐"):
        first = min(after, key=lambda i: boxes[i][0])
        characters[first] = f"{value} {characters[first]}"
    elif above:
        last = max(above)
        ends_line = text[last + 1 : last + 2] in "\r\n"
        characters[last] += f"{':' * (text[last] != ':')} {value}" + "\n" * (not ends_line)
    else:
        characters[-1] += f"\n{label}: {value}" if label else f"\n{value}"


def _is_scanned(page: Any, text: str) -> bool:
    if len(text.split()) > _STAMP_WORDS:
        return False
    areas = [_area(image) for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])]
    return sum(areas) > page.get_width() * page.get_height() / 2 or bool(areas and not text.strip())


def _area(image: Any) -> float:
    """On the page. An image is a unit square, scaled by its matrix and those of its containers."""
    area = 1.0
    while image is not None:
        matrix = image.get_matrix()
        area *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
        image = image.container
    return area
