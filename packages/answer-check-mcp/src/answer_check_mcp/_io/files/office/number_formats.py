"""A spreadsheet's or chart's value as it is shown."""

from __future__ import annotations

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from xlfmt import format_value

_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')


def shown(value: object, number_format: str | None) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).upper()
    codes = _LITERAL.sub("", number_format or "General").lower()
    # Whether 05/03/24 is in March depends on the reader's computer, and the cell knows the day.
    if isinstance(value, date) and "d" in codes and "y" in codes and "mmm" not in codes:
        clock = value.time() if isinstance(value, datetime) and "h" in codes else None
        precision = "seconds" if "s" in codes else "minutes"
        day = f"{value.year:04}-{value.month:02}-{value.day:02}"
        return day if clock is None else f"{day} {clock.isoformat(precision)}"
    # How many digits General shows depends on the column's width. Excel keeps fifteen.
    if isinstance(value, int | float) and number_format in (None, "General", "GENERAL", "@"):
        return str(value) if isinstance(value, int) else format(Decimal(f"{value:.15g}"), "f")
    if isinstance(value, timedelta):
        value = value / timedelta(days=1)
    try:
        text = " ".join(format_value(value, number_format or "General").split())
    except (ValueError, ArithmeticError):
        return value.isoformat() if isinstance(value, date | time) else str(value)
    # An accounting format pads between the sign and the amount.
    return re.sub(r"(?<=[$£€¥]) (?=[\d(])", "", text)
