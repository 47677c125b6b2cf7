"""A scripted model, reachable as an OpenAI endpoint, as Anthropic's API or as an MCP host."""

import argparse
import json
import re
import threading
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import anyio
import pytest
from mcp import Client, types

from answer_check_judge import _calls
from answer_check_mcp._config.setup import add_setup_options, read_setup
from answer_check_mcp._server.build import build_server

KEY = "sk-test/0123456789abcdef"
SOURCE = (
    "Refunds are available within 30 days of purchase. The Team plan costs £40 a month. "
    "Support is offered by email. Customers may cancel online."
)


@dataclass
class Reply:
    """`content` is what the model says. `body` replaces the server's whole reply."""

    content: object = None
    cut_off: bool = False
    status: int = 200
    body: object = None
    headers: dict = field(default_factory=dict)
    prompt_tokens: int | None = None
    stalls: bool = False
    endless: bool = False

    @property
    def text(self):
        return json.dumps(self.content) if isinstance(self.content, dict) else self.content


class Model(ThreadingHTTPServer):
    """`script` is a function of the call, or a list of replies whose last one repeats."""

    Reply = Reply
    key = KEY
    source = SOURCE

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script = [{"label": "supported", "passage": 1}]
        self.listing = lambda path: Reply(body={"data": [{"id": "judge"}]})
        self.calls, self.listings = [], []
        self.stalled, self.hung_up = threading.Event(), threading.Event()
        self._lock = threading.Lock()

    def answer(self, prompt, **details):
        statement = re.search(r"<statement>(.*)</statement>", prompt, re.DOTALL)
        call = SimpleNamespace(prompt=prompt, statement=statement and statement[1], **details)
        with self._lock:
            self.calls.append(call)
            turn = len(self.calls)
        reply = self.script(call) if callable(self.script) else self.script[:turn][-1]
        return reply if isinstance(reply, Reply) else Reply(reply)

    async def sample(self, context, params):
        reply = self.answer(params.messages[0].content.text, params=params)
        if reply.stalls:
            await anyio.sleep_forever()
        if reply.status != 200:
            return types.ErrorData(code=-1, message="User rejected sampling request")
        content = types.ImageContent(type="image", data="", mime_type="image/png")
        if reply.text is not None:
            content = types.TextContent(type="text", text=reply.text)
        stop = "maxTokens" if reply.cut_off else "endTurn"
        return types.CreateMessageResult(
            role="assistant", content=content, model="judge", stop_reason=stop
        )


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.listings.append(self.path)
        self.send(self.server.listing(self.path))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        content = body["messages"][-1]["content"]
        prompt = content if isinstance(content, str) else "".join(b["text"] for b in content)
        self.send(self.server.answer(prompt, body=body, headers=self.headers, path=self.path))

    def send(self, reply):
        if reply.stalls:
            self.server.stalled.set()
            with suppress(OSError):
                self.rfile.read(1)
            self.server.hung_up.set()
            return
        body = self.wrapped(reply) if reply.body is None else reply.body
        with suppress(OSError):
            self.send_response(reply.status)
            for name, value in reply.headers.items():
                self.send_header(name, value)
            self.end_headers()
            while reply.endless:
                self.wfile.write(b" " * 65536)
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def wrapped(self, reply):
        if self.path.endswith("/messages"):
            thinking = {"type": "thinking", "thinking": '{"label": "no_claim", "passage": 0}'}
            text = [] if reply.text is None else [{"type": "text", "text": reply.text}]
            stop = "max_tokens" if reply.cut_off else "end_turn"
            return {"content": [thinking, *text], "stop_reason": stop}
        finish = "length" if reply.cut_off else "stop"
        return {
            "choices": [{"message": {"content": reply.text}, "finish_reason": finish}],
            "usage": {"prompt_tokens": reply.prompt_tokens},
        }

    def log_message(self, *_):
        pass


@pytest.fixture
def model(monkeypatch):
    with Model() as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.005,))
        thread.start()
        monkeypatch.setattr(_calls, "_FIRST_BACKOFF_SECONDS", 0)
        monkeypatch.setenv("JUDGE_KEY", KEY)
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        # No test may reach the real API, even by mistake.
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        yield server
        server.shutdown()
        thread.join()


@pytest.fixture
def host(model):
    """Connects an MCP client to an in-process server whose judge is `model`."""
    endpoint = ["--judge-url", model.url, "--judge-api-key-env", "JUDGE_KEY"]
    by_provider = {
        None: [],
        "preset": endpoint,
        "openai": [*endpoint, "--judge-model", "judge"],
        "anthropic": [*endpoint, "--judge-model", "judge", "--judge-provider", "anthropic"],
        "sampling": ["--judge-provider", "sampling"],
        "old-sampling": ["--judge-provider", "sampling"],
    }

    @asynccontextmanager
    async def connect(provider, *flags, mode="auto", samples=True):
        parser = argparse.ArgumentParser()
        add_setup_options(parser)
        setup = read_setup(parser.parse_args([*by_provider[provider], *map(str, flags)]))
        async with Client(
            build_server(setup, ["check_answer", "verify"], 1_000_000),
            mode="legacy" if provider == "old-sampling" else mode,
            sampling_callback=model.sample if samples else None,
        ) as client:
            yield client

    return connect


@pytest.fixture
def call(host):
    """Calls one tool, and gives its report or the text of its error."""

    async def run(tool, arguments, provider, *flags, **options):
        async with host(provider, *flags, **options) as client:
            result = await client.call_tool(tool, arguments)
        return result.content[0].text if result.is_error else result.structured_content

    return run


@pytest.fixture
def check(call):
    def run(provider, answer, *flags, sources=(SOURCE,), samples=True, **more):
        arguments = {"answer": answer, "sources": list(sources), **more}
        return call("check_answer", arguments, provider, *flags, samples=samples)

    return run
