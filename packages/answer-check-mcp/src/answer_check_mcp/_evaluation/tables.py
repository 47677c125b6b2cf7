"""Plain-text tables, and the figures in them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from .._io.terminal import escape

METRIC_NAMES = {
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "false_alarms": "false alarms",
    "wrong_supported": "wrong, called supported",
    "right_supported": "right, called supported",
}


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Names on the left and figures on the right. Empty when there are no rows."""
    lines = [[printable(str(cell)) for cell in row] for row in [header, *rows]]
    if len(lines) == 1:
        return ""
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])

    def align(column: int, cell: str) -> str:
        padding = " " * (widths[column] - cell_len(cell))
        return padding + cell if column else cell + padding

    return "\n".join("  ".join(align(*cell) for cell in enumerate(line)).rstrip() for line in lines)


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
