"""Undoes what saving, pasting and printing do to text."""

from __future__ import annotations

import html
import re
import unicodedata
from collections import Counter

from .._data import ordinary_words
from .mapped import Mapped

_LOOKALIKES = {
    **dict.fromkeys("\xa0\u1680\u202f\u205f\u3000", " "),
    **dict.fromkeys(map(chr, range(0x2000, 0x200B)), " "),
    **dict.fromkeys("‘’‚‛ʼ´", "'"),
    **dict.fromkeys("“”„‟«»", '"'),
    **dict.fromkeys("‐‑‒−", "-"),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **{chr(zero + digit): str(digit) for zero in (0x660, 0x6F0, 0x966) for digit in range(10)},
    "⁄": "/",
}
_INVISIBLE = "\ufeff\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\xad\ufe0f"
_ODD_CHARACTER = re.compile(
    rf"[{''.join(map(re.escape, _LOOKALIKES))}{_INVISIBLE}ﬀ-ﬆ\x00-\x08\x0b-\x1f\ud800-\udfff]"
    r"(?:(?<=\r)\n|(?<=\xad)\r?\n)?"
)
_DECOMPOSED = re.compile(r"[^\W\d_][\u0300-\u036f]{1,4}")
_COMBINING = re.compile(r"[\u0300-\u036f]")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[A-Za-z]{2,8}\d{0,2});")
_PAGE_LINE = re.compile(
    r"^[ \t]*+(?:(?:[^\n]{0,80}[|•·–—-] *|[^\n.]{0,80}  )?Page \d{1,4}(?: (?:of|/) \d{1,4})?"
    r"(?: *[|•·–—-][^\n]{0,80})?|[^\n.]{0,80} Page \d{1,4} of \d{1,4}"
    r"|[-–—] ?\d{1,4} ?[-–—])[ \t]*+$",
    re.MULTILINE | re.IGNORECASE,
)
_PAGE_HINT = re.compile(r"[Pp](?:age|AGE) \d|\n[ \t]*+[-–—] ?\d{1,4} ?[-–—]")
_BROKEN_WORD = re.compile(r"-(?<=[^\W\d_]-)[ \t]*+\n\s*+(?=[^\W\d_])")
_LAST_LETTERS = re.compile(r"[^\W\d_]*$")
_FIRST_LETTERS = re.compile(r"[^\W\d_]{0,30}")
_LINK = re.compile(r"!?\[([^\[\]\n]{1,300})\]\((?=[^\s()]{1,500}(?: \"[^\"\n]{0,100}\")?\))")
_INLINE_MARKUP = re.compile(
    r"(`[^`\n]{1,300}`|https?://[^\s*)\]]++)|\\([$%&#_*\[\]().!-])"
    r"|(?<!\d)\*{2,3}|\*{2,3}(?!\d)|~~|(?<![\w*)])\*(?=[^\s*(])|(?<=[^\s*])\*(?![\w(*$])"
    r"|(?<!\w)_{1,2}(?=[^\s_])|(?<=[^\s_])_{1,2}(?!\w)|[ \t\n]{2,}|[\t\n]"
)
_HAS_MARKUP = re.compile(r"[*_\\\n\t]|~~|  ")


def clean_characters(text: Mapped) -> Mapped:
    """Give look-alike characters one spelling, and drop those that cannot be seen."""
    text = text.rewrite(_ODD_CHARACTER, lambda match: _plain(match.group()))
    if not text.text.isascii() and _COMBINING.search(text.text):
        text = text.rewrite(_DECOMPOSED, lambda match: unicodedata.normalize("NFC", match.group()))
    return text


def decode_entities(text: Mapped) -> Mapped:
    return text.rewrite(_ENTITY, lambda match: "".join(map(_plain, html.unescape(match.group()))))


def undo_printing(text: Mapped) -> Mapped:
    """Drop page headers and footers, and rejoin words broken at a line's end."""
    if _PAGE_HINT.search(text.text):
        text = text.rewrite(_PAGE_LINE, lambda _: "")
    if not _BROKEN_WORD.search(text.text):
        return text
    whole_words = Counter(re.findall(r"[\w-]+", text.text.lower()))
    return text.rewrite(_BROKEN_WORD, lambda match: _joint(match, whole_words))


def strip_inline_markup(text: Mapped) -> Mapped:
    """Remove emphasis and line breaks. Code keeps its backticks, and a link its address."""
    if "](" in text.text:
        text = text.rewrite(_LINK, lambda match: f" {match.group(1)} (")
    if not _HAS_MARKUP.search(text.text):
        return text
    return text.rewrite(
        _INLINE_MARKUP,
        lambda match: match.group(1) or match.group(2) or " " * match.group().isspace(),
    )


def _plain(character: str) -> str:
    first = character[0]
    if first in "\r\f\v":
        return "\n"
    if "ﬀ" <= first <= "ﬆ":
        return unicodedata.normalize("NFKC", first)
    if first in _LOOKALIKES:
        return _LOOKALIKES[first]
    category = unicodedata.category(first)
    if category in ("Cc", "Cs"):
        return " "
    return "" if category == "Cf" or first == "\ufe0f" else character


def _joint(match: re.Match[str], whole_words: Counter[str]) -> str:
    """A hyphen stays when it belongs to the word, as in "low-income"."""
    before = _LAST_LETTERS.search(match.string, max(0, match.start() - 30), match.start())
    after = _FIRST_LETTERS.match(match.string, match.end())
    assert before and after
    head, tail = before.group().lower(), after.group()
    if whole_words[f"{head}-{tail.lower()}"] or (
        tail[0].isupper() and before.group()[-1].islower()
    ):
        return "-"
    tail, known = tail.lower(), ordinary_words()
    if head + tail in known or whole_words[head + tail]:
        return ""
    return "-" if head in known and tail in known and len(tail) > 2 else ""
