"""Puts the chosen tools on one server."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches
from importlib.metadata import version
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.types import CallToolResult, InputRequiredResult, Tool

from .._config.setup import Setup
from . import check_answer, check_grounding, resolve_uk_citation, verify
from .results import refusal
from .schemas import trimmed_input, trimmed_output
from .sources import SourceStore
from .turns import Turns

_CHECKING_TOOLS = ("check_answer", "verify", "check_grounding")
_INSTRUCTIONS = """\
Before you send a draft that states figures, dates, citations or obligations from your sources, \
check it with {tool}. Pass the draft, and the source text exactly as you received it. Rewrite or \
remove each unsupported sentence, then check again. An unchecked sentence was not tested: never \
call it verified."""
_RECHECK_INSTRUCTIONS = """\
Reread what is `unproven`: correct it, or send its `working` or the source's `quote` in `proofs`. \
With `strict`, a pass means that every figure is traced or shown. To check again cheaply, send \
`sources_id` for the sources, and `brief`."""
_UK_INSTRUCTIONS = "Before you cite UK legislation, confirm it with resolve_uk_citation."


def build_server(
    setup: Setup, tools: Sequence[str], result_bytes: int, store: SourceStore | None = None
) -> MCPServer:
    checking = next((name for name in _CHECKING_TOOLS if name in tools), None)
    instructions = [_INSTRUCTIONS.format(tool=checking)] if checking else []
    if checking == "check_answer":
        instructions.append(_RECHECK_INSTRUCTIONS)
    if "resolve_uk_citation" in tools:
        instructions.append(_UK_INSTRUCTIONS)
    server = _Server(
        "answer-check",
        version=version("answer-check-mcp"),
        instructions=" ".join(instructions),
        # At INFO the HTTP libraries log every URL that a judge calls.
        log_level="WARNING",
    )
    turns = Turns()
    if "check_answer" in tools:
        check_answer.register(server, setup, turns, store or SourceStore(), result_bytes)
    if "check_grounding" in tools:
        check_grounding.register(server, setup.limits, turns)
    if "verify" in tools:
        verify.register(server, setup, turns)
    if "resolve_uk_citation" in tools and setup.resolver is not None:
        resolve_uk_citation.register(server, setup.resolver)
    return server


class _Server(MCPServer):
    async def list_tools(self) -> list[Tool]:
        return [
            tool.model_copy(
                update={
                    "input_schema": trimmed_input(tool.input_schema),
                    "output_schema": trimmed_output(tool.output_schema or {}),
                }
            )
            for tool in await super().list_tools()
        ]

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        """Name a missing or misspelt argument, where the SDK would drop the misspelt one unseen."""
        for tool in await super().list_tools():
            if tool.name == name and (problem := _argument_problem(tool.input_schema, arguments)):
                return refusal(problem)
        return await super().call_tool(name, arguments, context)


def _argument_problem(schema: dict[str, Any], arguments: dict[str, Any]) -> str | None:
    known = schema["properties"]
    absent = [name for name in known if name not in arguments]
    # Some hosts add arguments of their own, so only a near miss is refused.
    for name in arguments:
        if name not in known and (meant := get_close_matches(name[:100], absent, 1, 0.75)):
            return f"There is no argument `{name[:100]}`. Send it as `{meant[0]}`."
    for name in schema.get("required", ()):
        if name in absent:
            return f"`{name}` is required. Send: {known[name].get('description', 'a value.')}"
    return None
