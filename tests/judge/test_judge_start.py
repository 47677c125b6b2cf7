"""The installed server and command: starting, refusing to start, and staying off the network."""

import json
import socket
import sys

import pytest

from answer_check_judge import JudgeError, Settings, build_client

NO_CONNECTIONS = """
import os, sys

def forbid(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        print("tried the network", file=sys.stderr, flush=True)
        os._exit(70)

sys.addaudithook(forbid)
from answer_check_mcp._server.main import main
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.anyio
async def test_the_default_server_opens_no_connection(connect, model):
    keys = {"ANTHROPIC_API_KEY": model.key, "OPENAI_API_KEY": model.key}
    env = keys | {"ANTHROPIC_BASE_URL": model.url, "OPENAI_BASE_URL": model.url}
    async with connect("-c", NO_CONNECTIONS, program=sys.executable, env=env) as client:
        checked = await client.call_tool("check_answer", {"answer": "Hi.", "sources": ["Hello."]})
        verified = await client.call_tool("verify", {"draft": "Hi.", "source": "Hello."})
    assert checked.structured_content["judge"] is None
    assert verified.structured_content["mode"] == "claims"
    assert model.calls == model.listings == []


def test_that_guard_does_notice_a_connection(command, model):
    result = command("-c", NO_CONNECTIONS, "--judge-url", model.url, program=[sys.executable])
    assert (result.returncode, result.stderr) == (70, "tried the network\n")


@pytest.mark.anyio
async def test_variables_set_up_the_installed_server(connect, model):
    env = {"ANSWER_CHECK_JUDGE_URL": model.url, "ANSWER_CHECK_JUDGE_MODEL": "judge"}
    async with connect(env=env) as client:
        result = await client.call_tool("check_answer", {"answer": "Hi.", "sources": ["Hello."]})
    assert result.structured_content["sentences"][0]["checked_by"] == "judge"
    assert model.listings == ["/v1/models"]


def test_the_server_will_not_start_without_its_model(command, server_path, model):
    result = command("--judge-url", model.url, program=[server_path])
    assert result.returncode == 1
    assert "does not list the model" in result.stderr and "It lists judge" in result.stderr


@pytest.mark.parametrize("flag", ["--judge-model", "--judge-api-key-env"])
def test_a_flag_without_a_judge_is_bad_use(command, server_path, flag):
    result = command(flag, "x", program=[server_path])
    assert result.returncode == 2
    assert "--judge-url" in result.stderr


def test_the_command_line_takes_the_same_flags(command, model, tmp_path):
    (tmp_path / "source.txt").write_text(model.source)
    model.script = [{"label": "contradicted", "passage": 3}]
    words = ("check", "-", "--source", "source.txt")
    flags = ("--judge-url", model.url, "--judge-model", "judge")
    result = command(*words, *flags, stdin="You can ring us.")
    assert result.returncode == 1
    assert "judge_contradicted" in result.stdout
    result = command(*words, "--judge-provider", "sampling", stdin="Hi.")
    assert result.returncode == 2
    assert "needs an MCP host" in result.stderr


def test_a_saved_evaluation_makes_the_judge_measured(command, model, tmp_path):
    (tmp_path / "source.txt").write_text(model.source)
    case = {"id": "1", "sources": [{"text": model.source}], "answer": "We care."}
    (tmp_path / "cases.jsonl").write_text(json.dumps(case | {"label": "supported", "spans": []}))
    flags = ("--judge-url", model.url, "--judge-model", "judge")
    assert command("eval", "cases.jsonl", "--save", "saved.json", *flags).returncode == 0
    words = ("check", "-", "--source", "source.txt", "--json", "--judge-measurement", "saved.json")
    report = json.loads(command(*words, *flags, stdin="We care.").stdout)
    assert report["judge"]["measured"]
    assert "cases.jsonl" in report["checked"]
    assert command("eval", "cases.jsonl", "--smoke", "--save", "saved.json", *flags).returncode == 0
    assert not json.loads(command(*words, *flags, stdin="We care.").stdout)["judge"]["measured"]


@pytest.mark.parametrize(
    ("suffix", "listed", "asked"),
    [
        ("", "judge:latest", "/v1/models"),
        ("/v1/", "judge", "/v1/models"),
        ("/v1/chat/completions", "judge", "/v1/models"),
        ("/v1beta/openai?version=2", "models/judge", "/v1beta/openai/models?version=2"),
    ],
)
def test_the_model_is_found_as_servers_list_it(model, suffix, listed, asked):
    entry = {"id": listed, "meta": {"n_ctx": 2048}}
    model.listing = lambda path: model.Reply(body={"data": [entry]})
    client = build_client(Settings(url=model.url + suffix, model="judge"))
    client.check_endpoint()
    assert (model.listings, client.context_tokens) == ([asked], 2048)


def test_anthropics_list_is_read_to_its_end(model):
    model.listing = lambda path: model.Reply(
        body={"data": [{"id": "judge-20260101" if "after_id=a" in path else "a"}]}
        | {"has_more": "after_id" not in path}
    )
    build_client(Settings(provider="anthropic", url=model.url, model="judge")).check_endpoint()
    assert len(model.listings) == 2


def test_an_unreachable_endpoint_is_named_unless_the_check_is_skipped():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        build_client(Settings(url=url, skip_model_check=True)).check_endpoint()
        with pytest.raises(JudgeError, match=f"{url}/v1/models: cannot reach"):
            build_client(Settings(url=url)).check_endpoint()
