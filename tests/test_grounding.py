"""check_grounding through a real MCP client, over stdio."""

import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.anyio

POLICY = "Customers may request a full refund within 30 days. There is no restocking fee."


async def call_each(connect, calls, *flags, mode="auto"):
    async with connect(*flags, mode=mode) as client:
        return [await client.call_tool("check_grounding", call) for call in calls]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_result_has_opengates_shape(connect, mode):
    options = {"context": POLICY, "expected_facts": ["30 days", "no restocking fee"]}
    good, bad = await call_each(
        connect,
        [
            {"answer": "You have thirty days, with no restocking fee.", **options},
            {"answer": "You have 30 days, plus a 90-day extension.", **options},
        ],
        mode=mode,
    )
    assert good.content[0].text.startswith("GROUNDED")
    assert good.structured_content == {
        "grounded": True,
        "issues": [],
        "anchorsMissed": [],
        "ungroundedNumbers": [],
        "abstained": False,
    }
    result, text = bad.structured_content, bad.content[0].text
    assert text.startswith("NOT GROUNDED") and not bad.is_error
    assert (result["anchorsMissed"], result["ungroundedNumbers"]) == (["no restocking fee"], ["90"])
    assert len(result["issues"]) == 2
    assert all(issue in text for issue in result["issues"])


async def test_the_calls_compared_with_opengate_get_the_documented_verdicts(connect):
    lines = Path(__file__).with_name("grounding_calls.jsonl").read_text(encoding="utf-8")
    rows = [json.loads(line) for line in lines.splitlines()]
    results = await call_each(connect, [row["call"] for row in rows])
    verdicts = [None if r.is_error else r.structured_content["grounded"] for r in results]
    assert [row for row, got in zip(rows, verdicts, strict=True) if got != row["grounded"]] == []


async def test_a_string_of_json_stays_one_passage(connect):
    contexts = ['{"fee": 20}', '["The fee is 20.", "It is due."]', '[{"fee": 20}, {"tax": 3}]']
    calls = [{"answer": "The fee is 20.", "context": context} for context in contexts]
    calls.append({"answer": "The fee is 20.", "context": ["The fee is 20.", "It is due."]})
    *strings, two_passages = await call_each(connect, calls, "--max-sources", 1)
    assert [result.structured_content["grounded"] for result in strings] == [True] * 3
    assert two_passages.is_error
    assert "--max-sources" in two_passages.content[0].text


async def test_arguments_as_hosts_send_them(connect):
    nulls = dict.fromkeys(["question", "expected_facts", "allowed_new_numbers", "must_abstain"])
    results = await call_each(
        connect,
        [
            {"answer": "You have 30 days.", "context": POLICY, **nulls},
            {"answer": "You have 30 days.", "context": POLICY, "expected_facts": '["30 days"]'},
            {"answer": "Bring 17 boxes.", "context": POLICY, "allowed_new_numbers": [17]},
            {"answer": "I don't know.", "context": [], "must_abstain": "true"},
        ],
    )
    assert [result.structured_content["grounded"] for result in results] == [True] * 4


async def test_check_answer_takes_the_same_options(connect):
    async with connect() as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        reports = [
            (await client.call_tool("check_answer", call)).structured_content
            for call in (
                {"answer": "Ask for a refund.", "sources": [POLICY], "expected_facts": ["30 days"]},
                {"answer": "Parking is not available.", "sources": [], "must_abstain": True},
                {"answer": "The sources do not say.", "sources": [], "must_abstain": True},
            )
        ]
    assert [(r["passed"], len(r["issues"])) for r in reports] == [(False, 1), (False, 1), (True, 0)]
    tool = tools["check_grounding"]
    assert tool.input_schema["required"] == ["answer", "context"]
    assert (tool.annotations.read_only_hint, tool.annotations.open_world_hint) == (True, False)
