"""Finds tables in lines of text: piped, delimited, aligned with spaces, or flattened from a PDF."""

from .aligned import aligned_table
from .delimited import delimited_table
from .flattened import flattened_tables
from .model import Lines, Table
from .piped import piped_table
from .signs import join_signs

__all__ = ["Lines", "Table", "find_tables"]


def find_tables(lines: Lines, *, pipes_only: bool) -> dict[int, Table]:
    """The tables, by their first line."""
    tables: list[Table] = []
    number = free_from = not_aligned_before = 0
    while number + 1 < len(lines.texts):
        line = lines.texts[number]
        table = piped_table(lines, number) if "|" in line else None
        if line and not pipes_only:
            table = table or delimited_table(lines, number)
            if not table and number >= not_aligned_before and "  " in line:
                table, not_aligned_before = aligned_table(lines, number)
        if not table:
            number += 1
            continue
        if not pipes_only:
            tables += flattened_tables(lines, free_from, number)
            join_signs(table, lines.text)
        tables.append(table)
        number = free_from = table.next_line
    if not pipes_only:
        tables += flattened_tables(lines, free_from, len(lines.texts))
    return {table.first_line: table for table in tables}
