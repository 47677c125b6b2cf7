"""The verify tool."""

from functools import partial
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.types import CallToolResult, InputRequiredResult, ToolAnnotations
from pydantic import SkipValidation, WithJsonSchema

from answer_check_core import InputError
from answer_check_judge import (
    Client,
    JudgeError,
    Settings,
    VerifyReport,
    averify,
    build_default_client,
)
from answer_check_judge.extend import MOST_RUNS, forced_verify_mode

from .._config import limit_options
from .._config.setup import Setup
from . import judging
from .arguments import text_schema
from .results import refusal, structured
from .sampling import HostModel, host_offers_sampling
from .turns import Turns

_DESCRIPTION = """\
Prefer this to have a model read a whole draft against one source, prose included. Rewrite or \
remove each of `failures`, and reread those in `uncertain`. When `mode` is `claims` only the rules \
ran, and prose is not verified."""
_NO_SAMPLING = (
    "this host does not offer sampling. Start the server with MCP_VERIFY_MODE=api and"
    " ANTHROPIC_API_KEY, or with MCP_VERIFY_MODE=claims for the rules alone."
)

_RUNS = WithJsonSchema(
    {
        "type": "integer",
        "minimum": 1,
        "maximum": MOST_RUNS,
        "description": "Independent readings. A model's finding needs a majority of them.",
    }
)


def register(server: MCPServer, setup: Setup, turns: Turns) -> None:
    forced, judge = forced_verify_mode(), setup.judge
    endpoint = judge.client if judge and forced in (None, "api") else None
    if forced == "api" and endpoint is None:
        endpoint = build_default_client()
    settings = judge.settings if judge else Settings.from_environment()

    async def read(ctx: Context, **arguments: Any) -> VerifyReport | InputRequiredResult:
        async def by(client: Client | None) -> VerifyReport:
            return await averify(
                client,
                **arguments,
                limits=setup.limits,
                law_resolver=setup.resolver,
                limiter=turns.limiter_for(arguments["draft"], arguments["source"]),
                time_limit=judging.TIME_LIMIT_SECONDS,
                progress=judging.progress_of(ctx, client) if client else None,
            )

        if endpoint or forced == "claims":
            return await by(endpoint)
        if not host_offers_sampling(ctx):
            if forced:
                raise JudgeError(_NO_SAMPLING)
            return await by(None)
        host = HostModel(ctx, settings)
        try:
            return await host.run(partial(by, host))
        except JudgeError as error:
            if forced or judge:
                raise
            # Nobody asked for the host's model, so its failure should not cost the rules' result.
            report = await by(None)
            return report.model_copy(update={"note": f"{report.note} ({error})"})

    @server.tool(
        title="Verify a draft against its source",
        description=_DESCRIPTION,
        annotations=ToolAnnotations(
            read_only_hint=True,
            open_world_hint=forced != "claims" and (judge is not None or forced is not None),
        ),
    )
    async def verify(
        ctx: Context,
        source: Annotated[
            str, SkipValidation, text_schema("The text that the draft rests on, word for word.")
        ],
        draft: Annotated[str, SkipValidation, text_schema("The whole draft.")],
        consistency: Annotated[Any, _RUNS] = 1,
    ) -> Annotated[CallToolResult, VerifyReport] | InputRequiredResult:
        try:
            result = await read(ctx, source=source, draft=draft, consistency=_runs(consistency))
        except InputError as error:
            return refusal(limit_options.explain(error, of="server's "))
        except JudgeError as error:
            return refusal(str(error))
        return structured(result) if isinstance(result, VerifyReport) else result


def _runs(value: object) -> object:
    """Hosts send 3 as 3.0 or "3", and an omitted argument as null."""
    whole = {str(form(runs)): runs for runs in range(MOST_RUNS + 1) for form in (int, float)}
    return 1 if value is None else whole.get(str(value), value)
