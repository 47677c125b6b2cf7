"""Tool results in the form that hosts show to a model."""

from __future__ import annotations

import json
from typing import Any

from mcp.types import CallToolResult, TextContent
from pydantic import BaseModel

from .._io.json_text import encodable, to_json


def structured(result: BaseModel | dict[str, Any]) -> CallToolResult:
    """The SDK's own text block is indented, which costs tokens in a host that shows it."""
    text = to_json(result if isinstance(result, dict) else result.model_dump())
    return CallToolResult(
        content=[TextContent(type="text", text=text)], structured_content=json.loads(text)
    )


def refusal(message: str) -> CallToolResult:
    return CallToolResult(
        content=[TextContent(type="text", text=encodable(message))], is_error=True
    )
