"""Tables drawn with pipes: Markdown's, a terminal's, and HTML's once rewritten."""

from .model import LIST_MARK, SENTENCE_END, Lines, Row, Table

_RULE_CHARACTERS = " \t|:+=-"


def piped_table(lines: Lines, first: int) -> Table | None:
    if not _opens_table(lines, first):
        return None
    rows: list[Row] = []
    number, has_header = first, None
    while (line := lines.get(number).strip()) and ("|" in line or line.startswith(("+-", "+="))):
        if _is_ruler(line) or (rows and "|" not in line):
            has_header = has_header or len(rows) == 1 or None
        else:
            line = line.replace("\\|", "__")
            cells = lines.cells(number, lines.texts[number].replace("\\|", "__").split("|"))
            if cells := cells[line[0] == "|" : -1 if line[-1] == "|" else None]:
                rows.append(cells)
        number += 1
        if len(rows) == 1 and _is_ruler(lines.get(number)) and "|" not in lines.get(number):
            number, has_header = number + 1, True
    return Table(rows or [[]], first, number, has_header)


def _is_ruler(line: str) -> bool:
    """A row of single dashes between spaces is a row of nil values."""
    marks = ("--", "==", "|-", ":-", "-:", "-|")
    return not line.strip(_RULE_CHARACTERS) and any(mark in line for mark in marks)


def _opens_table(lines: Lines, first: int) -> bool:
    """Without a border or a ruler, it takes three lines of one shape to be more than prose."""
    top = [lines.get(number).strip() for number in range(first, first + 3)]
    if _is_ruler(top[0]):
        return False
    if _is_ruler(top[1]):
        return "|" in top[1] or "+" in top[1]
    if top[0][0] == "|" and top[1][:1] == "|":
        return True
    pipes = {line.count("|") for line in top[: 2 if top[0].count("|") > 1 else 3]}
    is_prose = SENTENCE_END.search(top[0]) or LIST_MARK.match(top[0]) or "`" in top[0]
    return len(pipes) == 1 and not is_prose and top[0].count(": ") < 2
