"""Tool results in the form that hosts show to a model."""

from __future__ import annotations

import json

from mcp.types import CallToolResult, TextContent
from pydantic import BaseModel

from .._io.json_text import encodable, to_json


def structured(model: BaseModel) -> CallToolResult:
    """The SDK's own text block is indented, which costs tokens in a host that shows it."""
    text = to_json(model.model_dump())
    return CallToolResult(
        content=[TextContent(type="text", text=text)], structured_content=json.loads(text)
    )


def refusal(message: str) -> CallToolResult:
    return CallToolResult(
        content=[TextContent(type="text", text=encodable(message))], is_error=True
    )
