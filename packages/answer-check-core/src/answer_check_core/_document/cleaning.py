"""Undoes what saving, pasting and inline markup do to text."""

import html
import re
import unicodedata
from collections.abc import Iterator

from .lazy import regex
from .mapped import Edit, Mapped
from .markings import lower_raised_digits

_LOOKALIKES = {
    **dict.fromkeys("\xa0\u1680\u202f\u205f\u3000", " "),
    **dict.fromkeys(map(chr, range(0x2000, 0x200B)), " "),
    **dict.fromkeys("‘’‚‛ʼ´", "'"),
    **dict.fromkeys("“”„‟«»", '"'),
    **dict.fromkeys("‐‑‒−", "-"),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **{chr(zero + digit): str(digit) for zero in (0x660, 0x6F0, 0x966) for digit in range(10)},
    **dict.fromkeys("│┃║", "|"),
    **dict.fromkeys("─━═", "-"),
    **dict.fromkeys("┌┬┐├┼┤└┴┘┏┳┓┡╇┩╞╪╡╭╮╰╯", "+"),
    "⁄": "/",
    "！": "! ",
    "？": "? ",
}
_INVISIBLE = "\ufeff\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\xad\ufe0f"
_CONTROLS = r"\x00-\x08\x0b\r-\x1f\x7f"
_ODD_CHARACTER = regex(
    rf"[{''.join(map(re.escape, _LOOKALIKES))}{_INVISIBLE}ﬀ-ﬆ{_CONTROLS}\ud800-\udfff]"
    r"(?:(?<=\r)\n|(?<=\xad)\r?\n)?"
)
_TERMINAL_CODE = regex(r"\x1b\[[\d;?]{0,32}[A-Za-z]")
_DECOMPOSED = regex(r"[^\W\d_][\u0300-\u036f]{1,4}")
_COMBINING = regex(r"[\u0300-\u036f]")
_ENTITY = regex(r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[A-Za-z]{2,8}\d{0,2});")
_LINK = regex(r"!?\[([^\[\]\n]{1,300})\]\((?=[^\s()]{1,500}(?: \"[^\"\n]{0,100}\")?\))")
_INLINE_MARKUP = regex(
    r"(?=[`h_\[\\*])(?:`([-~]?[$£€]?\d[\d,._]{0,20}+(?: ?[A-Za-z%/]{1,9}){0,2})`"
    r"|(`[^`\n]{1,300}`|https?://[^\s*)\]]++|\b__[a-z]++__(?=[(.]| =)|\[\*\])|\\([$%&#_*\[\]().!-])"
    r"|(?<!\d)\*{2,3}|\*{2,3}(?!\d)|(?<![\w*)])\*(?=[^\s*(])|(?<=[^\s*])\*(?![\w(*$])"
    r"|(?<!\w)_{1,2}(?=[^\s_])|(?<=[^\s_])_{1,2}(?!\w))"
)
_SPACES = regex("  +")


def clean_characters(text: Mapped) -> Mapped:
    """Give look-alike characters one spelling, and drop those that cannot be seen."""
    if text.text.isascii() and text.text.replace("\n", "").isprintable():
        return text
    if "\x1b" in text.text:
        text = text.rewrite(_TERMINAL_CODE, lambda _: "")
    text = text.rewrite(_ODD_CHARACTER, lambda match: _plain(match.group()))
    if not text.text.isascii() and _COMBINING.search(text.text):
        text = text.rewrite(_DECOMPOSED, lambda match: unicodedata.normalize("NFC", match.group()))
    return lower_raised_digits(text)


def decode_entities(text: Mapped) -> Mapped:
    return text.rewrite(_ENTITY, lambda match: "".join(map(_plain, html.unescape(match.group()))))


def strip_inline_markup(text: Mapped) -> Mapped:
    """Remove emphasis and line breaks. Code keeps its backticks, though a figure does not."""
    if "](" in text.text:
        text = text.rewrite(_LINK, lambda match: f" {match.group(1)} (")
    if "*" in text.text or "_" in text.text or "`" in text.text or "\\" in text.text:
        text = text.edited(_without_markup(text.text))
    if "\n" in text.text or "\t" in text.text or "\f" in text.text:
        text = text.respelled(text.text.replace("\n", " ").replace("\t", " ").replace("\f", " "))
    return text.rewrite(_SPACES, lambda _: " ") if "  " in text.text else text


def _without_markup(text: str) -> Iterator[Edit]:
    for match in _INLINE_MARKUP.finditer(text):
        start, end = match.span()
        if match[1]:
            yield from ((start, start + 1, ""), (end - 1, end, ""))
        elif not match[2]:
            yield start, end, match[3] or ""


def _plain(character: str) -> str:
    first = character[0]
    if first in "\n\t":
        return first
    if first in "\r\v":
        return "\n"
    if "ﬀ" <= first <= "ﬆ":
        return unicodedata.normalize("NFKC", first)
    if first in _LOOKALIKES:
        return _LOOKALIKES[first]
    category = unicodedata.category(first)
    if category in ("Cc", "Cs"):
        return " "
    return "" if category == "Cf" or first == "\ufe0f" else character
