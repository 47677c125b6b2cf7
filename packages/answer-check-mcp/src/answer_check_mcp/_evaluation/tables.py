"""Plain-text tables, and the figures in them."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence

from rich.box import Box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from .._io.terminal import escape

ANSWER_METRICS = {
    "blocked": "right answers blocked",
    "harmed": "right answers harmed",
    "answer_f1": "answer F1",
}
UNIT_METRICS = {
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "false_alarms": "false alarms",
    "wrong_supported": "wrong, called supported",
    "right_supported": "right, called supported",
    "noticed": "wrong, noticed",
    "asked": "right, asked about",
}
METRIC_NAMES = ANSWER_METRICS | UNIT_METRICS
# A rule under the header, and no other line.
_RULED = Box("    \n    \n -- \n" + "    \n" * 5, ascii=True)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Names on the left and figures on the right. Empty when there are no rows."""
    titles = [Text(printable(title)) for title in header]
    columns = [Column(title, justify="right") for title in titles[1:]]
    grid = Table(
        Column(titles[0]),
        *columns,
        box=_RULED,
        show_edge=False,
        padding=(0, 1, 0, 0),
        pad_edge=False,
    )
    for row in rows:
        grid.add_row(*(Text(printable(str(cell))) for cell in row))
    if not grid.row_count:
        return ""
    # Wide enough that no cell is wrapped or cut, whatever the terminal.
    text = io.StringIO()
    Console(file=text, width=100_000, color_system=None, force_jupyter=False).print(grid)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def sections(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def share_of(part: int, whole: int) -> str:
    return percent(part / whole if whole else None)


def interval(bounds: tuple[float, float] | None) -> str:
    return "-" if bounds is None else f"{bounds[0]:.1%} to {bounds[1]:.1%}"


def printable(text: str) -> str:
    """One line that cannot drive a terminal."""
    return escape(" ".join(text.splitlines()).replace("\t", " "))
