"""Lists and objects as programs write them into one cell of a table."""

from __future__ import annotations

import ast
import json
import re
import warnings
from typing import Any

_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""", re.DOTALL)
_QUOTED_LIST = re.compile(rf"\[\s*+(?:(?:{_QUOTED.pattern})[\s,]*+)++\]", re.DOTALL)
_LIKE_PYTHON = re.compile(r"\[\s*(?:[{(]|[A-Z]\w*\()|\{\s*['\"]")
# Where frameworks keep a document's text, or the document itself.
_DOCUMENT_KEYS = {"text", "page_content", "content", "node", "kwargs", "text_resource"}


def structure_in(cell: str) -> Any:
    """The list or object that JSON, pandas or NumPy wrote, or None if the cell is plain text."""
    cell = cell.strip()
    if not cell.startswith(("[", "{")):
        return None
    try:
        return json.loads(cell, strict=False)
    except (ValueError, RecursionError):
        pass
    try:
        with warnings.catch_warnings(action="ignore"):
            if _QUOTED_LIST.fullmatch(cell):
                # One at a time: NumPy writes no commas, and Python would join the strings.
                quoted = _QUOTED.findall(cell)
                return [ast.literal_eval(item.replace("\n", r"\n")) for item in quoted]
            if _LIKE_PYTHON.match(cell):
                return ast.literal_eval(_CallsAsRecords().visit(ast.parse(cell, mode="eval")))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        pass
    return None


def sources_in(cell: str) -> list[Any] | None:
    """A list of passages or documents. Other JSON, such as a table's records, is one source."""
    items = structure_in(cell)
    return items if isinstance(items, list) and all(map(_is_passage, items)) else None


def _is_passage(item: object) -> bool:
    return isinstance(item, str) or (isinstance(item, dict) and bool(item.keys() & _DOCUMENT_KEYS))


class _CallsAsRecords(ast.NodeTransformer):
    """Reads `Document(page_content='...')`, as pandas writes an object, without running it."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if node.args:
            return node
        keys: list[ast.expr | None] = [ast.Constant(keyword.arg) for keyword in node.keywords]
        values = [self.visit(keyword.value) for keyword in node.keywords]
        # LangChain's messages show their role only in the name of their class.
        if isinstance(node.func, ast.Name) and node.func.id.endswith("Message"):
            keys.insert(0, ast.Constant("role"))
            values.insert(0, ast.Constant(node.func.id.removesuffix("Message")))
        return ast.Dict(keys, values)
