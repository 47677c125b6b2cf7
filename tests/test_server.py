"""check_answer through a real MCP client that launches the installed server."""

import json
import subprocess

import pytest

from answer_check_core import check

pytestmark = pytest.mark.anyio
both_eras = pytest.mark.parametrize("mode", ["auto", "legacy"])

BAD_CALLS = [
    ({"answer": "It is 5."}, "`sources` is required. Send"),
    ({"sources": ["a"]}, "`answer` is required. Send"),
    ({"answer": "It is 5.", "sources": []}, "There are no sources. Send"),
    ({"answer": "It is 5.", "sources": None}, "There are no sources. Send"),
    ({"answer": "It is 5.", "sources": [" ", {"text": ""}]}, "Every source is blank. Send"),
    ({"answer": 5, "sources": ["a"]}, "`answer` must be a string"),
    ({"answer": "a", "sources": 5}, "`sources` must be a list"),
    ({"answer": "a", "sources": [{"title": "a"}]}, 'has no "text". Send'),
    ({"answer": "a", "sources": ["a"], "strict": "very"}, "`strict` must be true or false"),
    ({"answer": "a", "sources": ["a"], "expected_facts": "x"}, "must be a list such as"),
    ({"answer": "a", "sources": ["a"], "expectedFacts": ["x"]}, "Send it as `expected_facts`"),
    ({"answer": "a", "sources": ["a"], "disable": ["nonsense"]}, "nonsense"),
    ({"answer": "a" * 20_001, "sources": ["a"]}, "20,001 characters"),
    ({"answer": "a", "sources": ["a"] * 51}, "--max-sources"),
]


async def report_of(client, **arguments):
    result = await client.call_tool("check_answer", arguments)
    assert not result.is_error, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    assert result.structured_content.pop("sources_id")
    return result.structured_content


@both_eras
async def test_the_example_and_bad_calls(connect, example, mode):
    async with connect(mode=mode) as client:
        assert (client.protocol_version >= "2026") == (mode == "auto")
        for arguments, advice in BAD_CALLS:
            result = await client.call_tool("check_answer", arguments)
            assert result.is_error
            assert advice in result.content[0].text
        report = await report_of(client, answer=example.draft, sources=[example.source])
    assert [sentence["status"] for sentence in report["sentences"]] == example.verdicts
    assert "$20" in report["sentences"][0]["suggested"][0]
    assert "must" in report["sentences"][3]["suggested"][0]
    assert report == check(example.draft, example.source).model_dump()


async def test_what_a_host_is_told(connect):
    async with connect() as client:
        instructions = client.instructions
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    assert "never call it verified" in instructions
    assert list(tools) == ["check_answer", "check_grounding", "verify"]
    assert all("Prefer" in tool.description for tool in tools.values())
    tool = tools["check_answer"]
    assert tool.annotations.read_only_hint
    assert tool.annotations.open_world_hint is False
    assert tool.input_schema["required"] == ["answer"]
    assert "sentences" in tool.output_schema["properties"]
    for keyword in ("$ref", "anyOf", "oneOf", "null"):
        assert keyword not in json.dumps(tool.input_schema)


async def test_arguments_mean_what_they_mean_to_the_library(connect, example):
    source, draft = example.source, example.draft + "You have 12 people."
    codes = check(draft, source).sentences[0].reasons
    async with connect() as client:
        for options in [
            {"question": "We have 12 people."},
            {"question": None, "allowed_new_numbers": [12]},
            {"expected_facts": ["free trial"]},
            {"must_abstain": True},
            {"strict": True},
            {"disable": codes},
        ]:
            report = await report_of(client, answer=draft, sources=[source], **options)
            assert report == check(draft, source, **options).model_dump()
        expected = check(draft, source).model_dump()
        for sources in (source, [{"text": source}], json.dumps([{"text": source}])):
            assert await report_of(client, answer=draft, sources=sources) == expected
        for record in ('{"seats": 5}', '[{"text": "Good", "seats": 5}]'):
            report = await report_of(client, answer=record, sources=record)
            assert report == check(record, record).model_dump()


async def test_the_largest_answer_fits_a_host(connect, example):
    lines = (f"The Pro plan costs ${price} a month.\n" for price in range(100, 1000))
    answer = "".join(lines)[:20_000]
    async with connect() as client:
        report = await report_of(client, answer=answer, sources=[example.source])
    assert len(json.dumps(report)) < 50_000
    assert report["unsupported"] > 500 > len(report["sentences"]) > 20
    assert "unsupported sentences are left out" in report["checked"]


async def test_flags_choose_the_tools_and_raise_the_limits(connect):
    async with connect("--tools", "check_answer", "--max-sources", 60) as client:
        assert [tool.name for tool in (await client.list_tools()).tools] == ["check_answer"]
        assert (await report_of(client, answer="It costs $5.", sources=["It costs $5."] * 60))[
            "passed"
        ]


def test_a_burst_of_good_and_bad_calls_gets_only_protocol_messages(server_path):
    def message(method, params, **fields):
        return json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}) + "\n"

    def call(number, arguments):
        return message("tools/call", {"name": "check_answer", "arguments": arguments}, id=number)

    hello = {"protocolVersion": "2025-11-25", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    burst = message("notifications/initialized", {})
    for number in range(1, 61):
        burst += call(
            number,
            {"answer": f"The Pro plan costs ${number}.", "sources": ["The Pro plan costs $30."]},
        )
        burst += call(-number, BAD_CALLS[number % len(BAD_CALLS)][0])
        burst += ["not json\n", "\n", '{"jsonrpc": "2.0"}\n'][number % 3]
    burst += call(
        61,
        {
            "answer": "The Pro plan costs $1.",
            "sources": '["The Pro plan costs $30. Ask \\ud800 us."]',
        },
    )

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([server_path], encoding="utf-8", **pipes) as server:
        print(message("initialize", hello, id=0), end="", file=server.stdin, flush=True)
        lines = [server.stdout.readline()]
        print(burst, end="", file=server.stdin, flush=True)
        results = {}
        while len(results) < 121:
            lines.append(server.stdout.readline())
            if "result" in (reply := json.loads(lines[-1])):
                results[reply["id"]] = reply["result"]
        lines += server.communicate(timeout=60)[0].splitlines()
    assert server.returncode == 0
    assert all(json.loads(line)["jsonrpc"] == "2.0" for line in lines)
    assert all(results[-number]["isError"] for number in range(1, 61))
    assert [n for n in range(1, 62) if results[n]["structuredContent"]["passed"]] == [30]
