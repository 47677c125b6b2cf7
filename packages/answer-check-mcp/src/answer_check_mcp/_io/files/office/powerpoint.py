"""A presentation as Markdown: each slide's title, text, tables, chart data and notes."""

from __future__ import annotations

import io
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from pptx import Presentation
from pptx.oxml import parse_xml

from ..extract import Cell, Extract, superscript
from .number_formats import shown

_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_C = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"


def read_powerpoint(data: bytes, extract: Extract) -> None:
    for number, slide in enumerate(Presentation(io.BytesIO(data)).slides, 1):
        place = f"slide {number}"
        title = slide.shapes.title
        heading = "" if title is None else " ".join(" ".join(_paragraphs(title.element)).split())
        extract.add(f"# {heading or 'Slide'}", place)
        for shape in _in_reading_order(slide.shapes):
            if shape != title:
                _add_shape(shape, place, extract)
        for relation in slide.part.rels.values():
            if relation.reltype.endswith("/diagramData"):
                _add_text(parse_xml(relation.target_part.blob), place, extract)
            elif relation.reltype.endswith(("/oleObject", "/package", "/chartEx")):
                extract.unread.append(f"has an embedded file or chart on {place} that was not read")
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder) is not None:
            _add_text(notes.element, f"notes of {place}", extract)


def _in_reading_order(shapes: Any) -> Iterator[Any]:
    """Top to bottom, a column at a time, so that text stays under its own heading."""
    ordered = sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0))
    while ordered:
        first = ordered.pop(0)
        column = [s for s in ordered if s.left == first.left and s.width == first.width]
        is_beside_another = any(shape.top == first.top for shape in ordered)
        column = column if is_beside_another else []
        ordered = [shape for shape in ordered if shape not in column]
        for shape in (first, *column):
            yield from _in_reading_order(shape.shapes) if hasattr(shape, "shapes") else [shape]


def _add_shape(shape: Any, place: str, extract: Extract) -> None:
    if getattr(shape, "has_table", False):
        extract.add_table(list(_table_rows(shape.table, place)))
    elif getattr(shape, "has_chart", False):
        chart = parse_xml(shape.chart.part.blob)
        _add_text(chart, place, extract)
        extract.add_table(_chart_rows(chart, place))
    else:
        _add_text(shape.element, place, extract)


def _add_text(element: Any, place: str, extract: Extract) -> None:
    for text in _paragraphs(element):
        extract.add(text, place)


def _table_rows(table: Any, place: str) -> Iterator[list[Cell]]:
    above: list[Cell] = []
    for row in table.rows:
        cells: list[Cell] = []
        for cell in (each._tc for each in row.cells):
            if cell.hMerge and cells:
                cells.append(Cell(cells[-1].text, place, continues=True))
            elif cell.vMerge and len(cells) < len(above):
                cells.append(above[len(cells)])
            else:
                cells.append(Cell(" ".join(_paragraphs(cell)), place))
        yield (above := cells)


def _chart_rows(chart: Any, place: str) -> list[list[Cell]]:
    """The values that the chart keeps: a column for its categories, and one for each series."""
    columns: list[list[str]] = []
    for series in chart.iter(f"{_C}ser"):
        name = series.findtext(f"{_C}tx//{_C}v") or "Value"
        categories = ["Category", *_points(series, "cat"), *_points(series, "xVal")]
        if categories not in columns:
            columns.append(categories)
        # The data's own format may be General where its labels or its axis show "12.5%".
        formats = [series.find(f"{_C}dLbls/{_C}numFmt"), chart.find(f".//{_C}valAx/{_C}numFmt")]
        code = next((each.get("formatCode") for each in formats if each is not None), None)
        columns.append([name, *_points(series, "val", code), *_points(series, "yVal", code)])
    return [[Cell(text, place) for text in row] for row in zip_longest(*columns, fillvalue="")]


def _points(series: Any, role: str, drawn_as: str | None = None) -> list[str]:
    points = {
        int(each.get("idx")): each for each in reversed(series.findall(f"{_C}{role}//{_C}pt"))
    }
    code = series.findtext(f"{_C}{role}//{_C}formatCode")
    code = drawn_as or code if code == "General" else code
    texts = [points[i].findtext(f"{_C}v") if i in points else "" for i in range(_end(points))]
    return [shown(float(text), code) if code and text else text or "" for text in texts]


def _end(points: dict[int, Any]) -> int:
    return min(max(points, default=-1) + 1, 2**20)  # A chart's data is a sheet, with its rows.


def _paragraphs(element: Any) -> Iterator[str]:
    for paragraph in element.iter(f"{_A}p"):
        text = ""
        for run in paragraph:
            words = "\n" if run.tag == f"{_A}br" else run.findtext(f"{_A}t") or ""
            look = run.find(f"{_A}rPr")
            if look is not None and float(look.get("baseline", "0").rstrip("%")) > 0:
                words = superscript(text, words)
            if run.get("type") != "slidenum":
                text += words
        if text.strip():
            yield text.strip()
