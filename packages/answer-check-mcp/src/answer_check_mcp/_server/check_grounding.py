"""The check_grounding tool."""

from typing import Annotated, Any

from anyio import to_thread
from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import SkipValidation, WithJsonSchema

from answer_check_core import Grounding, InputError, Limits, check_grounding

from .._config import limit_options
from .._io.json_text import encodable
from .._io.terminal import count
from .arguments import flag_schema, strings_schema, text_schema, truth
from .results import refusal, structured
from .turns import Turns

_DESCRIPTION = """\
Prefer this for one yes or no, as in a test or a gate. An answer is GROUNDED when it states every \
expected fact, its numbers trace to what was given, and no rule finds a fault. Plain prose is not \
tested. If it is NOT GROUNDED, mend each of `issues` and check again."""

_CONTEXT = WithJsonSchema(
    {
        "description": "The text that the answer rests on, word for word: a string or a list.",
        "anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}],
    }
)


def register(server: MCPServer, limits: Limits, turns: Turns) -> None:
    @server.tool(
        name="check_grounding",
        title="Check that an answer is grounded",
        description=_DESCRIPTION,
        annotations=ToolAnnotations(
            read_only_hint=True, idempotent_hint=True, open_world_hint=False
        ),
    )
    async def tool(
        answer: Annotated[str, SkipValidation, text_schema("The answer to check.")],
        # Declared as text so that the SDK leaves a string of JSON as one passage.
        context: Annotated[str, SkipValidation, _CONTEXT],
        question: Annotated[
            str, SkipValidation, text_schema("What was asked. Its numbers count as given.")
        ] = "",
        expected_facts: Annotated[
            Any, strings_schema('Such as ["30 days", "no restocking fee"].')
        ] = (),
        allowed_new_numbers: Annotated[
            Any, strings_schema("Such as a total that was worked out.")
        ] = (),
        must_abstain: Annotated[
            Any, flag_schema("The answer has to decline. The context may then be empty.")
        ] = False,
    ) -> Annotated[CallToolResult, Grounding]:
        def run() -> Grounding:
            return check_grounding(
                answer,
                context,
                question=None if question == "" else question,
                expected_facts=expected_facts or (),
                allowed_new_numbers=allowed_new_numbers or (),
                must_abstain=truth(must_abstain, "must_abstain"),
                limits=limits,
            )

        try:
            grounding = await to_thread.run_sync(run, limiter=turns.limiter_for(answer, context))
        except InputError as error:
            return refusal(limit_options.explain(error, of="server's "))
        return CallToolResult(
            content=[TextContent(type="text", text=encodable(_verdict(grounding)))],
            structured_content=structured(grounding).structured_content,
        )


def _verdict(grounding: Grounding) -> str:
    if not grounding:
        issues = (f"- {' '.join(issue.split())}" for issue in grounding.issues)
        return "\n".join([f"NOT GROUNDED: {count(len(grounding.issues), 'issue')}.", *issues])
    if grounding.abstained:
        return "GROUNDED: the answer declines, and no issue was found."
    return "GROUNDED: no issue was found. Prose with no testable claim was not checked."
