"""The resolve_uk_citation tool."""

from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult, ToolAnnotations
from pydantic import Field, SkipValidation

from answer_check_core import InputError
from answer_check_uk import Resolution, UkResolver

from .results import refusal, structured

_DESCRIPTION = """\
Prefer this before you retrieve or cite a UK Act or statutory instrument: it says whether the law \
exists, but not what it says. Send one citation a call, since a call has one status.

Act on `next_action`:
- RETRIEVE_BOUNDED: it is real. Read it at `links`, and tell the user of `corrections` or a repeal.
- ASK_USER: ask `clarification`. Do not pick from `candidates` yourself.
- REFUSE: it is not in the statute book as of `index_snapshot`. Say so, and offer `suggestions`.
- DECLARE_OUT_OF_COVERAGE or VERIFY_LIVE: EU law, case law and devolved law are not indexed, so \
say that it is unverified.
- DISCOVER_THEN_BIND: no citation was recognised."""


def register(server: MCPServer, resolver: UkResolver) -> None:
    @server.tool(
        title="Resolve a UK citation",
        description=_DESCRIPTION,
        annotations=ToolAnnotations(
            read_only_hint=True, idempotent_hint=True, open_world_hint=False
        ),
    )
    def resolve_uk_citation(
        citation: Annotated[
            str,
            SkipValidation,
            Field(description='Such as "section 124 of the Employment Rights Act 1996".'),
        ],
    ) -> Annotated[CallToolResult, Resolution]:
        try:
            return structured(resolver.resolve(citation))
        except InputError as error:
            return refusal(str(error))
