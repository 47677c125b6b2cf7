"""Marks that change what a text says: striking out, tick boxes and raised digits."""

import re

from .lazy import regex
from .mapped import Mapped

_RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
RAISE = str.maketrans("0123456789-+", _RAISED_DIGITS)
_LOWER = str.maketrans(_RAISED_DIGITS, "0123456789-+")
_RAISED = regex(rf"[{_RAISED_DIGITS}]++(?:[,˒][{_RAISED_DIGITS}]++)*+")
_BASE = regex(r"(?<![\w$£€.,])(?:10|2)$|(?<=[x×·*])10$")
_PRICE = regex(r"[$£€] ?\d[\d,]*$")
_SYMBOL = regex(r"(?<![^\W\d])(?:[^\W\d]{1,2}|sec)$")
_WITHDRAWN = regex(
    r"`[^`\n]{1,300}`|( ?(?:(?<!~)~~(?![\s~])(?:[^~\n]|~(?!~)|\n(?!\n)){1,2000}+~~(?!~)"
    r"|<!--(?:(?!<!--|-->).)*+-->|<(del|s|strike)(?: [^<>]{0,200})?>(?:(?!</?\2[ >]).)*+</\2>"
    r"|<span [^<>]{0,200}line-through[^<>]{0,200}>[^<>]*+</span>|(?:.\u0336)++))",
    re.DOTALL | re.IGNORECASE,
)
_WITHDRAWN_HINTS = ("~~", "-->", "</del>", "</s>", "</strike>", "line-through", "\u0336")
BOX = r"(?:[☐☑☒🗹]|(?<![\w\]])\[[ xX✓✔]\](?!\()|(?<!\S)\([ X•]\)(?= ))"
_BOX = regex(BOX)
_CHOICE = regex(rf"(?<![^\n|\t:?])[^\n|\t:?]*?{BOX}[^\n|\t:?]*+")
_EMPTY_BOXES = ("☐", "[ ]", "( )")


def lower_raised_digits(text: Mapped) -> Mapped:
    return text if text.text.isascii() else text.rewrite(_RAISED, _lowered)


def _lowered(match: re.Match[str]) -> str:
    """A power, the cents of a price, part of a unit, or else a footnote's mark."""
    text, digits = match.string, match.group().translate(_LOWER)
    before = text[max(0, match.start() - 12) : match.start()]
    is_in_a_sum = before[-1:].isdigit() and text.startswith((" + ", " × ", " = "), match.end())
    if is_in_a_sum or _BASE.search(before):
        return f"^{digits}"
    is_scaled = "illion" in text[match.end() : match.end() + 9]
    if len(digits) == 2 and digits.isdigit() and _PRICE.search(before) and not is_scaled:
        return f".{digits}"
    return match.group() if _SYMBOL.search(before) and len(digits) < 3 else ""


def drop_withdrawn(text: Mapped) -> Mapped:
    """What is struck out or commented out is no longer said."""
    if not any(map(text.text.__contains__, _WITHDRAWN_HINTS)):
        return text
    found = _WITHDRAWN.finditer(text.text)
    gone = (match for match in found if match[1])
    return text.edited((*match.span(), _gap_left(match)) for match in gone)


def _gap_left(match: re.Match[str]) -> str:
    """One space, as two would make columns."""
    return " " * (match[1][0] == " " and match.string[match.end() : match.end() + 1] not in " .,")


def is_ticked(box: str) -> bool:
    return not any(map(box.__contains__, _EMPTY_BOXES))


def keep_ticked_options(text: Mapped) -> Mapped:
    """Of several options on one line, as in "☐ Yes ☒ No", only the ticked ones stand."""
    if is_ticked(text.text):
        return text
    edits = []
    for choice in _CHOICE.finditer(text.text):
        boxes = list(_BOX.finditer(text.text, *choice.span()))
        if len(boxes) < 2:
            continue
        if choice.group().rstrip().endswith(boxes[-1].group()):
            cuts = [choice.start(), *(box.end() for box in boxes)]
        else:
            cuts = [*(box.start() for box in boxes), choice.end()]
        for box, start, end in zip(boxes, cuts, cuts[1:], strict=False):
            edits.append((*(box.span() if is_ticked(box.group()) else (start, end)), ""))
    return text.edited(edits)
