"""Rewrites the LaTeX that models show their working in as plain arithmetic."""

import re
from collections.abc import Iterator

from .lazy import regex
from .mapped import Edit, Mapped

_SYMBOLS = {
    **{"times": "×", "cdot": "×", "div": "÷", "approx": "≈", "pm": "±", "sim": "~"},
    **{"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "quad": " ", "qquad": " "},
    **{"left": "", "right": "", "displaystyle": "", "euro": "€", "pounds": "£"},
}
_WRAPPERS = (
    "text|textbf|textit|textrm|mathrm|mathbf|mathit|boxed|emph|underline|caption|operatorname"
)
_SYMBOL = rf"\\(?P<symbol>{'|'.join(_SYMBOLS)})(?![A-Za-z\\])"
_HINT = regex(rf"\\(?:(?:[dt]?frac|{_WRAPPERS})\{{|\( ?[\d\\]|\[\s)|{_SYMBOL}")
_INLINE = regex(r"\$(?<![\\\w$]\$)(?=[^\s$])((?:[^$\n\\]|\\.){1,300}+)(?<!\s)\$(?![\d$])")
_TOKEN = regex(
    rf"`[^`\n]{{1,300}}`|\\\[\d{{1,3}}\\\]|(?P<fraction>\\[dt]?frac\{{)|{_SYMBOL}"
    rf"|(?P<wrapper>\\(?:{_WRAPPERS})\{{)|(?P<comma>\{{,\}})|\}}\{{?|\{{"
    r"|(?P<silent>\\[\[\]()!]|\$\$(?!\$)|\\(?:begin|end)\{[a-z*]{1,12}\}|&(?= ?=))"
    r"|(?P<space>\\[,;: ]|\\\\(?=\s))"
)
_OPERATOR = regex(r"\S ?[-+*/]|\\(?:times|cdot|div|[dt]?frac)")
_LONGEST_OPERAND = 300
_TABULAR = regex(
    r"\\begin\{(?:tabular|longtable)[x*]?\}(?:\{(?:[^{}]|\{[^{}]*+\})*+\}){1,2}"
    r"((?:(?!\\(?:begin|end)\{(?:tabular|longtable)).)*+)(?:\\end\{\w+\*?\})?",
    re.DOTALL,
)
_TABLE_MARK = regex(
    r"(?P<cell>(?<!\\)&)|(?P<row>\\\\(?:\[\w{1,6}\])?)|\n"
    r"|\\multi(?:column\{(?P<span>\d)\}|row\{\d\d?\})\{[^{}]*+\}\{(?P<words>(?:[^{}]|\{[^{}]*+\})*+)\}"
    r"|\\(?:hline|(?:top|mid|bottom)rule|(?:cline|cmidrule(?:\(\w+\))?)\{[\d-]+\})"
)


def latex_as_plain(text: Mapped) -> Mapped:
    if "\\begin{" in text.text:
        text = text.edited(_drawn_with_pipes(text.text))
    if "$" in text.text:
        text = text.edited(
            (position, position + 1, "")
            for match in _INLINE.finditer(text.text)
            if re.search(r"[\\=]|^[\d.]+$", match.group(1))
            for position in (match.start(), match.end() - 1)
        )
    is_latex = "\\" in text.text and _HINT.search(text.text)
    if is_latex or (text.text.count("$$") > 1 and "=" in text.text):
        return text.edited(sorted(_edits(text.text)))
    return text


def _edits(text: str) -> list[Edit]:
    edits: list[Edit] = []
    groups: list[tuple[str, Edit]] = []
    """What each open brace began, with the edit that removes it."""
    for token in _TOKEN.finditer(text):
        (start, end), kind, written = token.span(), token.lastgroup, token.group()
        if kind in ("fraction", "wrapper") or written == "{":
            groups.append((kind or "plain", (start, end, "")))
        elif kind == "symbol":
            edits.append((start, end, _SYMBOLS[token["symbol"]]))
        elif kind:
            edits.append((start, end, {"comma": ",", "space": " "}.get(kind, "")))
        elif written[0] == "}" and groups:
            opened, (first, body, joint) = groups.pop()
            if opened != "plain":
                # A lone figure gets no brackets, which would make it an accounting negative.
                operand = text[body : min(start, body + _LONGEST_OPERAND)]
                grouped = opened != "wrapper" and _OPERATOR.search(operand) is not None
                edits += [(first, body, joint + "(" * grouped), (start, start + 1, ")" * grouped)]
            if written == "}{":
                below = ("denominator", (start + 1, end, " / "))
                groups.append(below if opened == "fraction" else ("plain", (start + 1, end, "")))
    return edits


def _drawn_with_pipes(text: str) -> Iterator[Edit]:
    for table in _TABULAR.finditer(text):
        yield table.start(), table.start(1), "\n| "
        for mark in _TABLE_MARK.finditer(text, *table.span(1)):
            if mark["words"] is None:
                yield *mark.span(), "|" if mark["cell"] else "|\n|" if mark["row"] else " "
            else:
                yield mark.start(), mark.start("words"), ""
                yield mark.end("words"), mark.end(), "|" * (int(mark["span"] or 1) - 1)
        yield table.end(1), table.end(), " |\n"
