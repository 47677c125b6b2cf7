"""Judges a report during an MCP tool call."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable

from anyio import CapacityLimiter
from mcp.server.mcpserver import Context
from mcp.types import InputRequiredResult

from answer_check_core import Checker, Report
from answer_check_judge import Client, ajudge_report

from .._config.judge_options import JudgeSetup
from .sampling import HostModel, host_offers_sampling

# Hosts give up after 60 seconds, and the rules need some of them.
TIME_LIMIT_SECONDS = 50.0
# A host does not say what its model's context is, and every clause's request repeats the sources.
_HOST_CONTEXT_TOKENS = 16_000
_NO_SAMPLING = "No judge ran, because this host does not offer sampling."


async def judge_in_tool(
    setup: JudgeSetup,
    ctx: Context,
    report: Report,
    answer: str,
    checker: Checker,
    limiter: CapacityLimiter | None,
    *,
    question: str | None = None,
    allowed_new_numbers: Iterable[object] = (),
) -> Report | InputRequiredResult:
    """Raises JudgeError if no call succeeds."""

    async def judge(client: Client) -> Report:
        return await ajudge_report(
            client,
            report,
            answer,
            checker,
            question=question,
            allowed_new_numbers=allowed_new_numbers,
            time_limit=TIME_LIMIT_SECONDS,
            progress=progress_of(ctx, client),
            limiter=limiter,
        )

    if setup.client:
        return await judge(setup.client)
    if not host_offers_sampling(ctx):
        told = {
            name: f"{getattr(report, name)} {_NO_SAMPLING}" for name in ("checked", "next_step")
        }
        return report.model_copy(update=told)
    context_tokens = setup.settings.context_tokens or _HOST_CONTEXT_TOKENS
    host = HostModel(ctx, setup.settings.but(context_tokens=context_tokens))
    return await host.run(lambda: judge(host))


def progress_of(ctx: Context, client: Client) -> Callable[[int, int], Awaitable[None]] | None:
    async def send(done: int, total: int) -> None:
        await ctx.report_progress(done, total, f"The judge has finished {done} of {total}.")

    return None if isinstance(client, HostModel) and client.is_collecting else send
