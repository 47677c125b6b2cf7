"""Rewrites HTML's layout as Markdown's, so that one scanner reads both."""

from __future__ import annotations

import re

from .mapped import Mapped

_LOOKS_LIKE_HTML = re.compile(
    r"</(?:p|div|t[dhr]|table|li|[uo]l|h[1-6]|span|a|b|i|em|strong|body|html|d[dt]|su[bp])>"
    r"|<(?:br ?/?|p|li|t[dr])>",
    re.IGNORECASE,
)
_MARKUP = re.compile(
    r"<(script|style)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)|<![^<>]{0,200}>"
    r"|<(/?)([a-z][a-z0-9]{0,12})(?=[\s/>])([^<>]{0,2000})>|(\s*\n\s*)|\|",
    re.IGNORECASE | re.DOTALL,
)
_SPAN = re.compile(r"(col|row)span=[\"']?(\d{1,2})", re.IGNORECASE)
_ADDRESS = re.compile(r"href=[\"'](?:mailto:|(?=http))([^\"']+)")
_BLOCKS = frozenset(
    {"p", "div", "section", "article", "header", "footer", "ul", "ol", "dl", "title", "caption"}
    | {"blockquote", "pre", "hr", "nav", "main", "body", "figure", "figcaption"}
)


def html_as_markdown(text: Mapped) -> Mapped:
    if "<" not in text.text or not _LOOKS_LIKE_HTML.search(text.text):
        return text
    return text.rewrite(_MARKUP, _Layout().replace)


class _Layout:
    """Remembers enough of the open elements to lay out the next tag."""

    def __init__(self) -> None:
        self.in_table = self.in_term = False
        self.column = 0
        self.owed = ""
        self.rows_to_span: dict[int, int] = {}
        self.address = ""

    def replace(self, match: re.Match[str]) -> str:
        _, closing, tag, attributes, line_break = match.groups()
        if line_break:
            return " " if self.in_table or self.in_term else line_break
        if match.group() == "|":
            return "/" if self.in_table else "|"
        if not tag:
            return ""
        tag = tag.lower()
        if tag in ("table", "tr", "td", "th"):
            return self._table_part(tag, bool(closing), attributes)
        if tag == "a":
            return self._link(bool(closing), attributes)
        if self.in_table:
            return " " if tag in _BLOCKS or tag in ("br", "li") else ""
        if tag in ("dt", "dd"):
            self.in_term = tag == "dt"
            return "" if closing else "\n" if self.in_term else ": "
        if tag == "li":
            return "" if closing else "\n- "
        if re.fullmatch("h[1-6]", tag):
            return "\n\n" if closing else f"\n\n{'#' * int(tag[1])} "
        return "\n\n" if tag in _BLOCKS else "\n" if tag == "br" else ""

    def _link(self, closing: bool, attributes: str) -> str:
        shown, self.address = self.address, ""
        if address := _ADDRESS.search(attributes):
            self.address = f" ({address.group(1)})"
        return shown if closing else ""

    def _table_part(self, tag: str, closing: bool, attributes: str) -> str:
        if tag == "table" or tag == "tr":
            ending = f"{self.owed}|" if self.column else ""
            self.column, self.owed = 0, ""
            if tag == "tr":
                self.in_table = True
                return ending if closing else f"{ending}\n"
            self.in_table, self.rows_to_span = not closing, {}
            return f"{ending}\n\n"
        if closing:
            return ""
        opening, self.owed = self.owed + "|", ""
        while self.rows_to_span.get(self.column):
            self.rows_to_span[self.column] -= 1
            self.column += 1
            opening += " |"
        spans = {axis.lower(): int(size) for axis, size in _SPAN.findall(attributes)}
        if spans.get("row", 1) > 1:
            self.rows_to_span[self.column] = spans["row"] - 1
        width = max(1, spans.get("col", 1))
        self.owed = "| " * (width - 1)
        self.column += width
        return opening + " "
