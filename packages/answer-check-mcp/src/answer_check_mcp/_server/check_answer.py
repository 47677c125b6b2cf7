"""The check_answer tool."""

from dataclasses import replace
from typing import Annotated, Any

from anyio import to_thread
from mcp.server.mcpserver import Context, MCPServer
from mcp.types import CallToolResult, InputRequiredResult, ToolAnnotations
from pydantic import SkipValidation

from answer_check_core import Checker, InputError, Report
from answer_check_judge import JudgeError

from .._config import limit_options
from .._config.setup import Setup
from .arguments import (
    flag_schema,
    proofs_schema,
    sources_schema,
    strings_schema,
    text_schema,
    truth,
)
from .fitting import DEFAULT_RESULT_BYTES
from .judging import judge_in_tool
from .results import refusal, structured
from .sources import Gathered, SourceStore, decoded, has_paths
from .tool_report import ToolReport, tool_report
from .turns import Turns

_DESCRIPTION = """\
Prefer this to check a draft before you send it. It tests figures, dates, names, quotations, \
citations and obligations against the sources. Each sentence is supported, unsupported (see \
`details` and `suggested`) or unchecked, which is not verified. Follow `next_step`. Limits: \
{answer_chars:,} characters of draft, and {sources:,} sources with {source_chars:,} in all."""
_NO_SOURCES = (
    '`sources` is required. Send the texts that the draft rests on, as [{"text": "..."}],'
    " or the `sources_id` of an earlier report."
)


def register(
    server: MCPServer, setup: Setup, turns: Turns, store: SourceStore, result_bytes: int
) -> None:
    limits = setup.limits
    # The store has held text and files to their own limits by the time that these apply.
    together = replace(
        limits,
        sources=limits.sources + store.roots.limits.sources,
        source_chars=limits.source_chars + store.roots.limits.source_chars,
    )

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
        answer: Annotated[str, SkipValidation, text_schema("The whole draft.")],
        # Declared as text so that the SDK hands over a JSON document as it came.
        sources: Annotated[str, SkipValidation, sources_schema(store.roots.folders)] = "",
        sources_id: Annotated[
            str, SkipValidation, text_schema("From an earlier report, in place of `sources`.")
        ] = "",
        brief: Annotated[Any, flag_schema("Return only what needs action.")] = False,
        question: Annotated[
            str, SkipValidation, text_schema("The user's question. Its figures count as given.")
        ] = "",
        expected_facts: Annotated[Any, strings_schema("Facts that the draft must state.")] = (),
        allowed_new_numbers: Annotated[Any, strings_schema("Numbers that need no source.")] = (),
        must_abstain: Annotated[Any, flag_schema("The draft must decline to answer.")] = False,
        strict: Annotated[Any, flag_schema("Also fail unproven claims and risky prose.")] = False,
        disable: Annotated[Any, strings_schema("Rule codes to turn off.")] = (),
        proofs: Annotated[Any, proofs_schema()] = (),
    ) -> Annotated[CallToolResult, ToolReport] | InputRequiredResult:
        if sources == "" and not sources_id and not must_abstain:
            return refusal(_NO_SOURCES)
        sources = decoded(sources)
        context: dict[str, Any] = {
            "question": None if question == "" else question,
            "allowed_new_numbers": allowed_new_numbers or (),
        }

        def apply_rules(gathered: Gathered) -> tuple[Checker, Report]:
            checker = replace(setup, limits=together).checker(gathered.sources)
            return checker, checker.check(
                answer,
                expected_facts=expected_facts or (),
                must_abstain=truth(must_abstain, "must_abstain"),
                strict=truth(strict, "strict"),
                disable=disable or (),
                proofs=proofs or (),
                **context,
            )

        def result() -> CallToolResult:
            kept_as = store.keep(gathered)
            return structured(tool_report(report, gathered, kept_as, result_bytes, brief=is_brief))

        try:
            is_brief = truth(brief, "brief")
            limiter = turns.reading_files if has_paths(sources) else turns.limiter_for("", sources)
            gathered = await to_thread.run_sync(
                store.gather, sources, sources_id, answer, limits, limiter=limiter
            )
            limiter = turns.limiter_for(answer, gathered.sources)
            checker, report = await to_thread.run_sync(apply_rules, gathered, limiter=limiter)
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
        return await to_thread.run_sync(result, limiter=limiter)


def _host_hints(result_bytes: int) -> dict[str, Any]:
    hints: dict[str, Any] = {"anthropic/alwaysLoad": True}
    if result_bytes > DEFAULT_RESULT_BYTES:
        hints["anthropic/maxResultSizeChars"] = result_bytes
    return hints
