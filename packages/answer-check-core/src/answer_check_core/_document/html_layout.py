"""Rewrites HTML's layout as Markdown's, so that one scanner reads both."""

import re

from .lazy import regex
from .mapped import Mapped
from .markings import RAISE, lower_raised_digits

_LOOKS_LIKE_HTML = regex(
    r"</(?:p|div|t[dhr]|table|li|[uo]l|h[1-6]|span|a|b|i|em|strong|body|html|d[dt]|su[bp])>"
    r"|<(?:br ?/?|p|li|t[dr])>",
    re.IGNORECASE,
)
_MARKUP = regex(
    r"<(script|style)(?: [^<>]{0,2000})?>(?:(?!</?\1\b).)*+</\1>|<![a-z][^<>]{0,200}>"
    r"|<(/?)([a-z][a-z0-9]{0,12})((?:\s++[\w:@.-]++){1,4}=[^<>]{0,2000}+|(?: [a-z]++)?\s*+/?)>"
    r"|(\n\s*+)|\||`[^`\n]{1,300}`",
    re.IGNORECASE | re.DOTALL,
)
_RAISED = regex(r"<sup\b[^<>]{0,200}>\s*+\(?([-−]?\d[\d,]{0,8})\)?\s*+</sup>", re.IGNORECASE)
_CELL_WORDS = regex(r"\s*+((?=[^\W\d])[^<|\n]{1,80}+)\s*+</t[dh]>", re.IGNORECASE)
_FIGURE_NEXT = regex(r"</\w{1,12}><\w[^<>]{0,2000}+>[\d$£€]")
_SPAN = regex(r"(col|row)span=[\"']?(\d{1,2})", re.IGNORECASE)
_BLOCKS = frozenset(
    {"p", "div", "section", "article", "header", "footer", "ul", "ol", "dl", "title", "caption"}
    | {"blockquote", "pre", "hr", "nav", "main", "body", "figure", "figcaption"}
)
_HEADINGS = {f"h{depth}": "#" * depth for depth in range(1, 7)}
# Spans are honoured only this far across, so that a few tags cannot ask for a vast table.
_WIDEST = 60


def is_html(text: str) -> bool:
    return "<" in text and _LOOKS_LIKE_HTML.search(text) is not None


def html_as_markdown(text: Mapped) -> Mapped:
    if not is_html(text.text):
        return text
    text = text.rewrite(_RAISED, lambda match: match[1].replace("−", "-").translate(RAISE))
    return lower_raised_digits(text).rewrite(_MARKUP, _Layout().replace)


class _Layout:
    """Remembers enough of the open elements to lay out the next tag."""

    def __init__(self) -> None:
        self.in_table = False
        self.column, self.marker_end = 0, -1
        self.owed = ""
        self.only_headers = True
        self.rows_to_span: dict[int, tuple[int, str]] = {}
        """For a column, how many more rows its cell covers, and the words to repeat in them."""

    def replace(self, match: re.Match[str]) -> str:
        new, text = self._laid_out(match), match.string
        if match.start() == self.marker_end and not new.strip():
            # Nothing may come between a bullet or a heading's hashes and its words.
            self.marker_end = match.end()
            return ""
        if new.endswith(("- ", "# ")):
            self.marker_end = match.end()
        ends_label = text[match.start() - 1].isalpha() and _FIGURE_NEXT.match(text, match.start())
        return new or " " * bool(ends_label)

    def _laid_out(self, match: re.Match[str]) -> str:
        _, closing, tag, attributes, line_break = match.groups()
        if line_break:
            return " " if self.in_table else line_break
        if match.group() == "|":
            return "/" if self.in_table else "|"
        if not tag:
            return match.group() if match.group()[0] == "`" else ""
        tag = tag.lower()
        if tag in ("script", "style"):
            return match.group()  # Never closed, so it is a word of the text.
        if tag == "input" and ("checkbox" in attributes or "radio" in attributes):
            return "[x] " if "checked" in attributes else "[ ] "
        if tag in ("table", "tr"):
            return self._end_row(tag, bool(closing))
        if tag in ("td", "th"):
            return "" if closing else self._cell(tag, attributes, match)
        if self.in_table:
            return " " if tag in _BLOCKS or tag in ("br", "li") else ""
        if tag == "li":
            return "" if closing else "\n- "
        if tag in _HEADINGS:
            return "\n\n" if closing else f"\n\n{_HEADINGS[tag]} "
        inline = {"br": "\n"} if closing else {"br": "\n", "dt": "\n", "dd": ": "}
        return "\n\n" if tag in _BLOCKS else inline.get(tag, "")

    def _end_row(self, tag: str, closing: bool) -> str:
        ending = ""
        if self.column:
            ending = f"{self.owed}{self._spanned()}|" + ("\n|-|" if self.only_headers else "")
        self.column, self.owed, self.only_headers = 0, "", True
        if tag == "tr":
            self.in_table = True
            return ending if closing else f"{ending}\n"
        self.in_table, self.rows_to_span = False, {}
        return f"{ending}\n\n"

    def _spanned(self) -> str:
        """The cells here that reach down from a row above."""
        cells = ""
        while self.column in self.rows_to_span:
            rows, words = self.rows_to_span.pop(self.column)
            if rows > 1:
                self.rows_to_span[self.column] = (rows - 1, words)
            self.column += 1
            cells += f"| {words} "
        return cells

    def _cell(self, tag: str, attributes: str, match: re.Match[str]) -> str:
        opening = f"{self.owed}{self._spanned()}| "
        self.only_headers &= tag == "th"
        spans = {axis.lower(): int(size) for axis, size in _SPAN.findall(attributes)}
        width = max(1, min(spans.get("col", 1), _WIDEST - self.column))
        if spans.get("row", 1) > 1 and self.column < _WIDEST:
            words = _CELL_WORDS.match(match.string, match.end()) if tag == "td" else None
            for offset in range(width):
                repeated = words.group(1) if words and not offset else ""
                self.rows_to_span[self.column + offset] = (spans["row"] - 1, repeated)
        self.owed = "|" * (width - 1)
        self.column += width
        return opening
