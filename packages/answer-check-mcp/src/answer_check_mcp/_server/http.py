"""Stateless streamable HTTP: open on loopback, behind a bearer token anywhere else."""

from __future__ import annotations

import argparse
import hmac
import ipaddress
import os
import re
import socket
import sys
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from answer_check_core import InputError, Limits

if TYPE_CHECKING:
    from mcp.server.mcpserver import MCPServer
    from starlette.types import ASGIApp, Receive, Scope, Send

TOKEN_VARIABLE = "ANSWER_CHECK_TOKEN"
_SHORTEST_TOKEN = 16
_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
_ORIGIN = re.compile(r"(?!https?://\*)[a-z][a-z0-9+.-]*://[^/\s]+", re.IGNORECASE)
# A character outside the basic plane takes 12 bytes as escaped JSON.
_BYTES_PER_CHAR = 12


@dataclass(frozen=True, slots=True)
class Listening:
    host: str
    port: int
    allowed_hosts: tuple[str, ...]
    allowed_origins: tuple[str, ...]
    """Those that the user named, whose pages may read the replies."""
    token: str | None = field(repr=False)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "HTTP",
        f"Any address but loopback needs a bearer token in {TOKEN_VARIABLE}."
        " When that is set, loopback needs the token too.",
    )
    group.add_argument("--http", action="store_true", help="serve /mcp over HTTP, not stdio")
    group.add_argument("--host", help="the address to listen on (default 127.0.0.1)")
    group.add_argument("--port", type=int, help="default 8000; 0 takes any free port")
    group.add_argument(
        "--allowed-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a host name that clients or a load balancer reach this server by; repeatable",
    )
    group.add_argument(
        "--allowed-origin",
        action="append",
        default=[],
        metavar="URL",
        help="an Origin header to accept, such as https://app.example.com; repeatable",
    )


def from_arguments(args: argparse.Namespace) -> Listening | None:
    if not args.http:
        if args.host or args.port is not None or args.allowed_host or args.allowed_origin:
            raise InputError("--host, --port, --allowed-host and --allowed-origin need --http.")
        return None
    host = (args.host or "127.0.0.1").strip("[]")
    port = 8000 if args.port is None else args.port
    if not 0 <= port <= 65535:
        raise InputError(f"--port must be between 0 and 65535, not {port}.")
    token = os.environ.get(TOKEN_VARIABLE, "").strip() or None
    if token is None and not _is_loopback(host):
        raise InputError(
            f"Other machines can reach {host}, so set {TOKEN_VARIABLE} to a secret that clients"
            " will send as a bearer token. `openssl rand -hex 32` makes one."
        )
    if token is None and getattr(args, "root", None):
        raise InputError(
            f"Any user of this machine could read the files under --root, so set {TOKEN_VARIABLE}"
            " to a secret that clients will send as a bearer token."
        )
    if token is not None and len(token) < _SHORTEST_TOKEN:
        raise InputError(f"{TOKEN_VARIABLE} must have at least {_SHORTEST_TOKEN} characters.")
    for name in args.allowed_host:
        if "/" in name or name.startswith("*"):
            raise InputError(f"--allowed-host takes one name such as mcp.example.com, not {name}.")
    names = [*_LOOPBACK_NAMES, _in_url(host), *args.allowed_host]
    origins = [origin.rstrip("/") for origin in args.allowed_origin]
    for origin in origins:
        if not _ORIGIN.fullmatch(origin):
            raise InputError(
                f"--allowed-origin takes one origin such as https://app.example.com, not {origin}."
            )
    hosts = tuple(pattern for name in names for pattern in (name, f"{name}:*"))
    return Listening(host, port, hosts, tuple(origins), token)


def build_app(server: MCPServer, listening: Listening, limits: Limits) -> ASGIApp:
    from mcp.server.transport_security import TransportSecuritySettings
    from starlette.middleware.cors import CORSMiddleware
    from starlette.requests import Request
    from starlette.responses import PlainTextResponse

    from .cancellation import SESSION_HEADER, HonourCancellation

    async def health(_: Request) -> PlainTextResponse:
        return PlainTextResponse("ok")

    server.custom_route("/health", methods=["GET"])(health)
    items = 2 * (limits.list_items + limits.sources) * limits.item_chars
    chars = limits.answer_chars + limits.source_chars + limits.question_chars + items
    local = [f"http://{name}:*" for name in _LOOPBACK_NAMES if _is_loopback(listening.host)]
    app: ASGIApp = server.streamable_http_app(
        stateless_http=True,
        max_request_body_size=chars * _BYTES_PER_CHAR,
        # Left to itself, the SDK drops both checks on any address but loopback.
        transport_security=TransportSecuritySettings(
            allowed_hosts=list(listening.allowed_hosts),
            allowed_origins=[*listening.allowed_origins, *local],
        ),
    )
    app = HonourCancellation(app)
    if listening.token is not None:
        app = _RequireToken(app, listening.token)
    if not listening.allowed_origins:
        return app
    # Outermost, since a browser's preflight carries no token.
    patterns = (
        re.sub(r"(?<=[:/])\\\*$", r"[\\w-]+", re.escape(origin))
        for origin in listening.allowed_origins
    )
    return CORSMiddleware(
        app,
        allow_origin_regex=f"(?i){'|'.join(patterns)}",
        allow_methods=["GET", "POST", "DELETE"],
        allow_headers=["*"],
        expose_headers=[SESSION_HEADER, "WWW-Authenticate"],
    )


def serve(server: MCPServer, listening: Listening, limits: Limits) -> None:
    import uvicorn

    family = socket.AF_INET6 if ":" in listening.host else socket.AF_INET
    where = _in_url(listening.host)
    try:
        listener = socket.create_server((listening.host, listening.port), family=family)
    except OSError as error:
        raise InputError(f"Cannot listen on {where}:{listening.port}: {error.strerror}.") from error
    with listener:
        app = build_app(server, listening, limits)
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=10)
        print(f"Serving http://{where}:{listener.getsockname()[1]}/mcp", file=sys.stderr)
        uvicorn.Server(config).run(sockets=[listener])


class _RequireToken:
    """A shared secret. The SDK's own check would send clients looking for an OAuth server."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app = app
        self._token = os.fsencode(token)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        from starlette.responses import PlainTextResponse

        app = self._app
        if scope["type"] != "lifespan" and scope["path"] != "/health":
            scheme, _, token = dict(scope["headers"]).get(b"authorization", b"").partition(b" ")
            if scheme.lower() != b"bearer" or not hmac.compare_digest(token.strip(), self._token):
                message = "Send the server's token as `Authorization: Bearer TOKEN`."
                app = PlainTextResponse(message, 401, {"WWW-Authenticate": "Bearer"})
        await app(scope, receive, send)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
