import argparse
import threading

import anyio
import pytest
from mcp import Client
from starlette.testclient import TestClient

from answer_check_core import Checker, InputError, Limits
from answer_check_mcp._config.setup import Setup
from answer_check_mcp._server import check_answer, http
from answer_check_mcp._server.build import build_server
from answer_check_mcp._server.main import main

TOKEN = "a-token-for-these-tests"


def server():
    return build_server(Setup(Limits()), ["check_answer"], 45_000)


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
async def test_large_checks_do_not_stall_a_small_one(monkeypatch):
    started, release = threading.Event(), threading.Event()

    def slow_when_large(sources, **options):
        if len(sources[0]) > 1000:
            started.set()
            assert release.wait(60)
        return Checker(["It costs $5."], **options)

    monkeypatch.setattr(check_answer, "Checker", slow_when_large)
    small = {"answer": "It costs $5.", "sources": ["It costs $5."]}
    large = small | {"sources": ["word " * 20_000]}
    async with Client(server()) as client, anyio.create_task_group() as group:
        for _ in range(45):  # More than the threads that the SDK has.
            group.start_soon(client.call_tool, "check_answer", large)
        try:
            with anyio.fail_after(30):
                await anyio.to_thread.run_sync(started.wait, 30)
                result = await client.call_tool("check_answer", small)
        finally:
            release.set()
    assert result.structured_content["passed"]
