import argparse
import threading

import anyio
import pytest
from mcp import Client
from starlette.testclient import TestClient

from answer_check_core import Checker, InputError, Limits
from answer_check_mcp._config.setup import Setup
from answer_check_mcp._server import http
from answer_check_mcp._server.build import build_server
from answer_check_mcp._server.main import main

TOKEN = "a-token-for-these-tests"


def server(tool="check_answer"):
    return build_server(Setup(Limits()), [tool], 45_000)


def listening(*words):
    parser = argparse.ArgumentParser()
    http.add_arguments(parser)
    return http.from_arguments(parser.parse_args(["--http", *words]))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--tools check_answer,nonsense", "no tool 'nonsense'"),
        ("--tools resolve_uk_citation", "needs --uk-index"),
        ("--port 8000", "need --http"),
        ("--http --port 70000", "between 0 and 65535"),
        ("--http --allowed-host https://a.example", "one name"),
    ],
)
def test_bad_flags_stop_the_server(words, cause, capsys):
    assert main(words.split()) == 2
    assert cause in capsys.readouterr().err


def test_only_loopback_goes_without_a_token(monkeypatch):
    assert listening().host == "127.0.0.1"
    assert listening("--host", "::1").token is None
    with pytest.raises(InputError, match="set ANSWER_CHECK_TOKEN"):
        listening("--host", "0.0.0.0")
    monkeypatch.setenv("ANSWER_CHECK_TOKEN", "short")
    with pytest.raises(InputError, match="at least 16"):
        listening("--host", "0.0.0.0")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "mcp.example:8443", "Origin": "https://app.example"}, 200),
        ({"Authorization": ""}, 401),
        ({"Authorization": f"Bearer {TOKEN}x"}, 401),
        ({"Host": "other.example"}, 421),
        ({"Origin": "https://other.example"}, 403),
    ],
)
def test_a_public_address_checks_the_token_host_and_origin(monkeypatch, headers, status):
    """The app is called directly: no socket is opened."""
    monkeypatch.setenv("ANSWER_CHECK_TOKEN", TOKEN)
    flags = "--host 0.0.0.0 --allowed-host mcp.example --allowed-origin https://app.example"
    app = http.build_app(server(), listening(*flags.split()), Limits())
    usual = {"Authorization": f"Bearer {TOKEN}", "Accept": "application/json, text/event-stream"}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    with TestClient(app, base_url="http://mcp.example") as client:
        assert client.post("/mcp", json=request, headers=usual | headers).status_code == status
        assert client.get("/health").text == "ok"


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("tool", "answer", "sources"),
    [
        ("check_answer", "answer", "sources"),
        ("check_grounding", "answer", "context"),
        ("verify", "draft", "source"),
    ],
)
async def test_large_calls_do_not_stall_a_small_one(monkeypatch, tool, answer, sources):
    running, release, index = [], threading.Event(), Checker.__init__

    def slow_when_large(checker, texts, **options):
        if len(str(texts)) > 1000:
            running.append(texts)
            assert release.wait(60)
        index(checker, "It costs $5.", **options)

    monkeypatch.setattr(Checker, "__init__", slow_when_large)
    small = {answer: "It costs $5.", sources: "It costs $5."}
    large = small | {sources: "word " * 20_000}
    async with Client(server(tool)) as client, anyio.create_task_group() as group:
        for _ in range(45):  # More than the threads that the SDK has.
            group.start_soon(client.call_tool, tool, large)
        try:
            with anyio.fail_after(30):
                while len(running) < 2:
                    await anyio.sleep(0.01)
                assert not (await client.call_tool(tool, small)).is_error
            assert len(running) == 2
        finally:
            release.set()
