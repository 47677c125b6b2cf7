"""The host's model as a judge, in both eras of the protocol."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TypeVar

from mcp import types
from mcp.server.mcpserver import Context
from mcp.shared.exceptions import MCPError
from mcp.shared.message import ServerMessageMetadata
from mcp.types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import ValidationError

from answer_check_judge import Client, JudgeError, Settings
from answer_check_judge.extend import CallFailed, Reply, Request

T = TypeVar("T")

_ASKED = "asked"


def host_offers_sampling(ctx: Context) -> bool:
    capabilities = ctx.client_capabilities
    if capabilities is None or capabilities.sampling is None:
        return False
    return _is_stateless(ctx) or ctx.session.can_send_request


def _is_stateless(ctx: Context) -> bool:
    return ctx.protocol_version in MODERN_PROTOCOL_VERSIONS


class HostModel(Client):
    """Serves one tool call.

    An old-era host is asked directly. A new-era host cannot be, so the work runs twice: first to
    collect the questions, which go back as the tool's result, then again with the host's replies.
    """

    mode = "sampling"
    attempts = 1  # A host may ask its user to approve each call.

    def __init__(self, ctx: Context, settings: Settings) -> None:
        super().__init__(settings, "the host's model")
        self._ctx = ctx
        self._to_ask: dict[str, types.InputRequest] = {}
        self._models: set[str] = set()
        self.is_collecting = _is_stateless(ctx) and ctx.request_state != _ASKED

    async def run(self, work: Callable[[], Awaitable[T]]) -> T | types.InputRequiredResult:
        try:
            return await work()
        except JudgeError:
            if not self._to_ask:
                raise
        return types.InputRequiredResult(input_requests=self._to_ask, request_state=_ASKED)

    async def complete(self, request: Request) -> Reply:
        if self.is_collecting:
            self._to_ask[request.name] = self._message(request)
            raise CallFailed("the host has not been asked yet")
        if _is_stateless(self._ctx):
            result: object = (self._ctx.input_responses or {}).get(request.name)
        else:
            result = await self._send(request)
        if not isinstance(result, types.CreateMessageResult | types.CreateMessageResultWithTools):
            raise CallFailed("the host sent no reply")
        self._models.add(self.fit_to_show(result.model))
        self.model = ", ".join(sorted(self._models))
        blocks = result.content if isinstance(result.content, list) else [result.content]
        text = "".join(block.text for block in blocks if isinstance(block, types.TextContent))
        return Reply(text, cut_off=result.stop_reason == "maxTokens")

    async def _send(self, request: Request) -> object:
        try:
            # create_message sends the same request, but warns of deprecation each time.
            return await self._ctx.session.send_request(
                self._message(request),
                types.CreateMessageResult,
                metadata=ServerMessageMetadata(related_request_id=self._ctx.request_id),
            )
        except MCPError as error:
            raise CallFailed(f"the host refused: {self.fit_to_show(str(error))}") from None
        except ValidationError:
            raise CallFailed("the host's reply is malformed") from None

    def _message(self, request: Request) -> types.CreateMessageRequest:
        text = types.TextContent(type="text", text=request.sources + request.question)
        preferences = None
        if self.settings.model:
            preferences = types.ModelPreferences(hints=[types.ModelHint(name=self.settings.model)])
        return types.CreateMessageRequest(
            params=types.CreateMessageRequestParams(
                messages=[types.SamplingMessage(role="user", content=text)],
                system_prompt=request.prompt.system,
                max_tokens=request.max_tokens,
                model_preferences=preferences,
            )
        )
