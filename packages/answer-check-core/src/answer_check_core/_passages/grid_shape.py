"""Works out which rows of a table are its header, and which columns name its rows."""

from .._data import word_set
from .._document.lazy import regex
from .._document.tables import Table
from .measures import scale_named

Texts = list[list[str]]

_FIGURE = r"(?:up to |[~<>≤≥] ?|[A-Z]{3} )?[-+(\s$£€¥₹]{0,6}\.?\d[\d,. ]*+(?![-/:]\d)"
_RANGE = regex(r"[\d.]{1,7} ?[-–] ?(?!0\d)[\d.]{1,7}(?![\d/-])")
_PLAIN_AMOUNT = regex(r"[-($£€]{0,3}\d[\d,.]*+%?\)?")
_YEAR = regex(r"(?:19|20)\d\d(?!\d|[,.]\d)")
_DAY_AND_MONTH = (
    r"\d\d?(?:st|nd|rd|th)? ?(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"|\d\d?\.\d\d?\.\d{4}|\d+ (?i:weeks|months) (?i:end|to)|5[23] (?i:weeks)"
)
_AMOUNT = regex(f"(?!{_YEAR.pattern}|{_DAY_AND_MONTH}){_FIGURE}")
_OPENS_DATA = regex(r"\d{1,3}$|\[?\d{4}-\d\d-\d\d")
_BLANKS = word_set("null_values") | {"", "-", "–", "—", "--", "n/a"}
_MOST_HEADER_ROWS = 4
_SAMPLE_ROWS = 60


def is_amount(text: str) -> bool:
    return _AMOUNT.match(text) is not None


def count_header_rows(table: Table, texts: Texts) -> int:
    """A header goes on while its corner is empty or its cells are periods and units."""
    if table.flattened:
        return int(bool(table.has_header))
    if _has_no_header(table, texts):
        return 0
    count = 1
    for row in texts[1:_MOST_HEADER_ROWS]:
        rest = [text for text in row[1:] if text]
        above = texts[count - 1][1:]
        has_groups = not all(above) or len(set(above)) < len(above)
        below = [text for each in texts[count + 1 : count + 2] for text in each[1:]]
        names_columns = len(rest) == len(below) and any(map(is_amount, below))
        periods = has_groups and (names_columns or any(map(_YEAR.search, rest)))
        units = scale_named(row[0]) or (rest and all(map(_is_unit, rest)))
        if any(map(is_amount, rest)) or not (units or (rest and (periods or not row[0]))):
            break
        count += 1
    return count if count < len(texts) else 1


def _is_unit(text: str) -> bool:
    return text in ("$", "£", "€", "%") or (len(text) < 14 and scale_named(text) > 0)


def _has_no_header(table: Table, texts: Texts) -> bool:
    """Whether the first row is like the others, as in a list of keys and values."""
    first = texts[0]
    if len(first) < 2 or not first[0]:
        return False
    if _OPENS_DATA.match(first[0]):
        return True
    if len(first) > 2:
        figures = [text for text in first[1:] if is_amount(text) and _PLAIN_AMOUNT.fullmatch(text)]
        return not table.has_header and len(figures) * 2 >= len(first) - 1
    if first[0].endswith(":") or is_amount(first[1]):
        return True
    return not table.has_header and not _all_amounts(texts[1:], 1) and bool(first[1])


def _column(body: Texts, column: int) -> list[str]:
    cells = (row[column] for row in body[:_SAMPLE_ROWS] if column < len(row))
    return [text for text in cells if text.lower() not in _BLANKS]


def _all_amounts(body: Texts, column: int) -> bool:
    return all(map(is_amount, _column(body, column)))


def holds_names(body: Texts, column: int) -> bool:
    """Words, dates and codes can name a row. Amounts and ranges cannot."""
    cells = _column(body, column)
    figures = sum(is_amount(text) or bool(_RANGE.match(text)) for text in cells)
    return figures * 2 < len(cells)


def spread(row: list[str], width: int) -> list[str]:
    """A header row with each cell repeated over the columns it covers, first or centred."""
    row = row + [""] * (width - len(row))
    filled = [i for i in range(1, width) if row[i]]
    if not filled:
        return row
    group, extra = divmod(width - 1, len(filled))
    if not extra and all((i - 1) // group == n for n, i in enumerate(filled)):
        return [row[0], *(row[filled[i // group]] for i in range(width - 1))]
    covering = row[filled[0]]
    for i in range(1, width):
        covering = row[i] = row[i] or covering
    return row
