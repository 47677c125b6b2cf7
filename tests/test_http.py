"""The installed server over HTTP, on a free loopback port."""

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


@pytest.fixture(scope="module")
def url(serving):
    with serving() as url:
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


def test_a_token_that_is_set_is_required(serving):
    with serving(ANSWER_CHECK_TOKEN=TOKEN) as url:
        assert post(url).status_code == 401
        assert '"structuredContent"' in post(url, Authorization=f"Bearer {TOKEN}").text


def test_a_port_in_use_is_named(url, command, server_path):
    result = command("--http", "--port", str(httpx.URL(url).port), program=[server_path])
    assert result.returncode == 2
    assert "Cannot listen on 127.0.0.1" in result.stderr


def test_a_page_of_an_allowed_origin_can_call(serving):
    def preflight(origin):
        asked = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        asked["Access-Control-Request-Headers"] = "authorization, mcp-protocol-version"
        return httpx.options(url, headers=asked, trust_env=False)

    origin, allow = "https://app.example.com", "access-control-allow-origin"
    flags = ("--allowed-origin", f"{origin}/", "--allowed-origin", "http://dev.example:*")
    with serving(*flags, ANSWER_CHECK_TOKEN=TOKEN) as url:
        for allowed in (origin, "http://dev.example:3000"):
            response = preflight(allowed)
            assert (response.status_code, response.headers[allow]) == (200, allowed)
        assert allow not in preflight(f"{origin}.other.example").headers
        refused = post(url, Origin=origin)
        assert (refused.status_code, refused.headers[allow]) == (401, origin)
        answered = post(url, Origin=origin, Authorization=f"Bearer {TOKEN}")
        assert '"structuredContent"' in answered.text and answered.headers[allow] == origin


@pytest.mark.parametrize("origin", ["*", "https://*", "app.example.com", "https://example.com/app"])
def test_what_is_not_an_origin_is_refused(command, server_path, origin):
    result = command("--http", "--port", "0", "--allowed-origin", origin, program=[server_path])
    assert result.returncode == 2
    assert "takes one origin" in result.stderr
