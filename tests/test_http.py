"""The installed server over HTTP, on a free loopback port."""

import os
import subprocess
from contextlib import contextmanager

import httpx
import pytest
from mcp import Client

TOKEN = "a-token-for-these-tests"
ACCEPT = {"Accept": "application/json, text/event-stream"}
CALL = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "tools/call",
    "params": {"name": "check_answer", "arguments": {"answer": "It is $5.", "sources": ["$5"]}},
}


@contextmanager
def serving(server_path, **variables):
    env = {name: value for name, value in os.environ.items() if "ANSWER_CHECK" not in name}
    words = [server_path, "--http", "--port", "0"]
    with subprocess.Popen(words, env=env | variables, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield server.stderr.readline().removeprefix("Serving ").strip()
        finally:
            server.terminate()
            server.communicate(timeout=30)


@pytest.fixture(scope="module")
def url(server_path):
    with serving(server_path) as url:
        assert url.startswith("http://127.0.0.1:")
        yield url


def post(url, **headers):
    return httpx.post(url, json=CALL, headers=ACCEPT | headers, timeout=60, trust_env=False)


@pytest.mark.anyio
@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_example(url, example, mode):
    async with Client(url, mode=mode) as client:
        arguments = {"answer": example.draft, "sources": [example.source]}
        report = (await client.call_tool("check_answer", arguments)).structured_content
    assert [sentence["status"] for sentence in report["sentences"]] == example.verdicts


def test_a_call_needs_no_session(url):
    response = post(url)
    assert '"structuredContent"' in response.text
    assert "mcp-session-id" not in response.headers


def test_a_foreign_host_or_origin_is_refused(url):
    assert post(url, Host="other.example").status_code == 421
    assert post(url, Origin="https://other.example").status_code == 403


def test_a_token_that_is_set_is_required(server_path):
    with serving(server_path, ANSWER_CHECK_TOKEN=TOKEN) as url:
        assert post(url).status_code == 401
        assert '"structuredContent"' in post(url, Authorization=f"Bearer {TOKEN}").text


def test_a_port_in_use_is_named(url, command, server_path):
    result = command("--http", "--port", str(httpx.URL(url).port), program=[server_path])
    assert result.returncode == 2
    assert "Cannot listen on 127.0.0.1" in result.stderr
