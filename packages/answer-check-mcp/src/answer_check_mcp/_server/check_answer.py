"""The check_answer tool."""

import json
from typing import Annotated, Any

from anyio import to_thread
from mcp.server.mcpserver import Context, MCPServer
from mcp.types import CallToolResult, InputRequiredResult, ToolAnnotations
from pydantic import SkipValidation, WithJsonSchema

from answer_check_core import Checker, InputError, Report
from answer_check_judge import JudgeError

from .._config import limit_options
from .._config.setup import Setup
from .._io.json_text import is_source
from .arguments import flag_schema, strings_schema, text_schema, truth
from .fitting import DEFAULT_RESULT_BYTES, fit
from .judging import judge_in_tool
from .results import refusal, structured
from .turns import Turns

_DESCRIPTION = """\
Prefer this to check a draft before you send it: it gives a verdict and a fix for each sentence.

It compares the draft's figures, units, dates, names, quotations, citations and obligations with \
the sources. Each sentence is one of:
- unsupported: a claim conflicts with the sources or is absent from them. Rewrite or remove it; \
`details` says why and `suggested` gives replacements.
- supported: its claims are backed by the passage in `evidence`.
- unchecked: not tested. Never call it verified; reread those with a high `risk`.

Follow `next_step`. Limits: an answer of {answer_chars:,} characters, and {sources:,} sources with \
{source_chars:,} characters in all."""


# No $ref, anyOf or null, each of which breaks some host. Core validates, for its plainer errors.
_SOURCES = WithJsonSchema(
    {
        "type": "array",
        "description": "The texts that the draft rests on, word for word: passages, tables, CSV or"
        ' JSON, as [{"text": "..."}]. Plain strings work too. "[2]" in the draft means the second.',
        "items": {
            "type": "object",
            "properties": {
                "text": {"type": "string"},
                "title": {"type": "string", "description": "The draft may name it."},
                "citation": {"type": "string", "description": "The draft may cite it."},
            },
            "required": ["text"],
        },
    }
)


def register(server: MCPServer, setup: Setup, turns: Turns, result_bytes: int) -> None:
    limits = setup.limits

    @server.tool(
        title="Check an answer against its sources",
        description=_DESCRIPTION.format(
            answer_chars=limits.answer_chars,
            sources=limits.sources,
            source_chars=limits.source_chars,
        ),
        annotations=ToolAnnotations(
            read_only_hint=True,
            idempotent_hint=setup.judge is None,
            open_world_hint=setup.judge is not None,
        ),
        meta=_host_hints(result_bytes),
    )
    async def check_answer(
        ctx: Context,
        answer: Annotated[
            str, SkipValidation, text_schema("The whole draft, as you would send it.")
        ],
        # Declared as text so that the SDK hands over a JSON document as it came.
        sources: Annotated[str, SkipValidation, _SOURCES],
        question: Annotated[
            str,
            SkipValidation,
            text_schema("The user's question. The draft may repeat its figures."),
        ] = "",
        expected_facts: Annotated[Any, strings_schema("Facts that the draft must state.")] = (),
        allowed_new_numbers: Annotated[Any, strings_schema("Numbers that need no source.")] = (),
        must_abstain: Annotated[Any, flag_schema("The draft must decline to answer.")] = False,
        strict: Annotated[
            Any, flag_schema("Also fail prose that strays far from the sources.")
        ] = False,
        disable: Annotated[Any, strings_schema("Rule codes to turn off.")] = (),
    ) -> Annotated[CallToolResult, Report] | InputRequiredResult:
        sources = _decoded(sources)
        context: dict[str, Any] = {
            "question": None if question == "" else question,
            "allowed_new_numbers": allowed_new_numbers or (),
        }

        def apply_rules() -> tuple[Checker, Report]:
            checker = setup.checker(sources)
            return checker, checker.check(
                answer,
                expected_facts=expected_facts or (),
                must_abstain=truth(must_abstain, "must_abstain"),
                strict=truth(strict, "strict"),
                disable=disable or (),
                **context,
            )

        limiter = turns.limiter_for(answer, sources)
        try:
            checker, report = await to_thread.run_sync(apply_rules, limiter=limiter)
            if setup.judge is not None:
                judged = await judge_in_tool(
                    setup.judge, ctx, report, answer, checker, limiter, **context
                )
                if isinstance(judged, InputRequiredResult):
                    return judged
                report = judged
        except InputError as error:
            return refusal(limit_options.explain(error, of="server's "))
        except JudgeError as error:
            return refusal(str(error))
        return await to_thread.run_sync(
            lambda: structured(fit(report, result_bytes)), limiter=limiter
        )


def _host_hints(result_bytes: int) -> dict[str, Any]:
    hints: dict[str, Any] = {"anthropic/alwaysLoad": True}
    if result_bytes > DEFAULT_RESULT_BYTES:
        hints["anthropic/maxResultSizeChars"] = result_bytes
    return hints


def _decoded(sources: Any) -> Any:
    """Some hosts send a list as a JSON string. Any other JSON in a string is itself the source."""
    if isinstance(sources, str) and sources.lstrip().startswith("["):
        try:
            items = json.loads(sources)
        except (ValueError, RecursionError):
            return sources
        if all(map(is_source, items)):
            return items
    return sources
