"""Honours `notifications/cancelled` over stateless HTTP, where the SDK drops it.

Clients choose their own request ids, so an id alone could name another client's call. Each client
is therefore given a random session id, which it sends back. Nothing is kept under that id but the
calls that are running. Clients of protocol 2026-07-28 cancel by hanging up, and need none of this.
"""

from __future__ import annotations

import json
import secrets
from typing import Any

from anyio import CancelScope
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

SESSION_HEADER = "Mcp-Session-Id"


class HonourCancellation:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._running: dict[tuple[str, str], CancelScope] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        session = Headers(scope=scope).get(SESSION_HEADER)
        body, call = bytearray(), CancelScope()
        request: dict[str, Any] = {}
        last_sent: Message = {}

        async def read() -> Message:
            message = await receive()
            body.extend(message.get("body", b""))
            if message["type"] == "http.request" and not message.get("more_body"):
                request.update(_json_object(body))
                if session:
                    self._note(session, request, call)
            return message

        async def write(message: Message) -> None:
            nonlocal last_sent
            if message["type"] == "http.response.start" and request.get("method") == "initialize":
                MutableHeaders(scope=message)[SESSION_HEADER] = secrets.token_hex(16)
            await send(message)
            last_sent = message

        try:
            with call:
                await self._app(scope, read, write)
                return
        finally:
            self._running = {key: each for key, each in self._running.items() if each is not call}
        # The call was cancelled, so its response ends with no result.
        if not last_sent:
            await Response(status_code=202)(scope, receive, send)
        elif last_sent["type"] == "http.response.start" or last_sent.get("more_body"):
            await send({"type": "http.response.body"})

    def _note(self, session: str, request: dict[str, Any], call: CancelScope) -> None:
        match request:
            case {"method": "tools/call", "id": number}:
                self._running[session, str(number)] = call
            case {"method": "notifications/cancelled", "params": {"requestId": number}}:
                if running := self._running.get((session, str(number))):
                    running.cancel()


def _json_object(body: bytearray) -> dict[str, Any]:
    try:
        found = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}
