import json

import pytest

from answer_check_mcp._hook import decision
from answer_check_mcp._hook.transcript import read_conversation

RIGHT, WRONG = "The Pro plan costs $20 a month.", "The Pro plan costs $25 a month."


def said(who, content, **fields):
    return {"type": who, "message": {"role": who, "content": content}, **fields}


def tool(name, shown, extra=None, **given):
    call = {"type": "tool_use", "id": name, "name": name, "input": given}
    result = {"type": "tool_result", "tool_use_id": name, "content": shown}
    return [said("assistant", [call]), said("user", [result], toolUseResult=extra)]


@pytest.fixture
def transcript(tmp_path):
    def write(records):
        path = tmp_path / "session" / "transcript.jsonl"
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(json.dumps(record) + "\n" for record in records) + '{"type": "us')
        return path

    return write


@pytest.fixture
def hook(cli, transcript):
    def run(reply, records, *options, **fields):
        event = {"transcript_path": str(transcript(records)), "last_assistant_message": reply}
        result = cli("hook", *options, stdin=json.dumps(event | fields))
        assert result.code == 0
        return result

    return run


def test_a_conflict_blocks_once_with_the_fix(hook):
    records = tool("Read", f"1\t{RIGHT}", {"file": {"content": RIGHT}}, file_path="/plans.md")
    verdict = json.loads(hook(WRONG, records).out)
    assert verdict["decision"] == "block"
    assert 'with "$20' in verdict["reason"]
    assert "/plans.md" in verdict["reason"]
    assert hook(WRONG, records, stop_hook_active=True).out == ""
    assert hook(RIGHT, records).out == ""


def test_a_prompt_is_a_source(hook):
    assert "block" in hook(WRONG, [said("user", f"{RIGHT} Draft an email.")]).out


def test_what_no_tool_said_blocks_only_on_request(hook):
    reply, records = "Water boils at 100 °C.", tool("Bash", RIGHT)
    assert hook(reply, records).out == ""
    assert "100 °C" in json.loads(hook(reply, records, "--block-on", "unsupported").out)["reason"]


def test_the_reply_can_come_from_the_transcript(hook):
    assert "block" in hook(None, [*tool("Bash", RIGHT), said("assistant", WRONG)]).out


def test_an_edit_outdates_what_was_read(hook):
    records = tool("Read", RIGHT, file_path="a")
    assert hook(WRONG, records + tool("Edit", "Done.", file_path="a", new_string=WRONG)).out == ""
    assert "block" in hook(WRONG, records + tool("Write", WRONG, file_path="b", content=WRONG)).out


@pytest.mark.parametrize("rerun", ["pytest", "pytest -q"])
def test_a_reply_may_tell_of_before_and_after(hook, rerun):
    records = tool("Bash", "2 failed, 40 passed in 3.21s", command="pytest")
    records += tool("Bash", "42 passed in 3.02s", command=rerun)
    assert hook("At first 40 tests passed. All 42 tests pass now.", records).out == ""


def test_the_fix_comes_from_the_last_run_of_a_command(hook):
    records = tool("Bash", WRONG, command="price") + tool("Bash", RIGHT, command="price")
    reason = json.loads(hook("The Pro plan costs $99 a month.", records).out)["reason"]
    assert "$20" in reason
    assert "$25" not in reason


def test_only_prompts_and_tool_results_are_sources(transcript):
    path = transcript(
        [
            said("user", [{"type": "text", "text": "prompt<system-reminder>x</system-reminder>"}]),
            said("api-request-blob", "blob"),
            said("user", "hook feedback", isMeta=True),
            said("user", "summary", isCompactSummary=True),
            said("user", "subagent", isSidechain=True),
            said("assistant", "thinking aloud"),
            *tool("mcp__answer-check__check_answer", "a report that quotes the draft"),
            *tool("Read", "     1\tnumbered\n     2\tlines", "a string"),
            *tool("Bash", "shown", {"stdout": "out", "stderr": "err"}),
            *tool("mcp__crm__find", [{"type": "image"}, {"type": "text", "text": "blocks"}], []),
        ]
    )
    texts = [entry.text for entry in read_conversation(path).entries]
    assert texts == ["prompt", "numbered\nlines", "out\nerr", "blocks"]


@pytest.mark.parametrize(("place", "read"), [("session/big.txt", True), ("elsewhere.txt", False)])
def test_a_saved_result_is_read_only_from_beside_the_transcript(transcript, tmp_path, place, read):
    stub = f"<persisted-output>\nToo large. Full output saved to: {tmp_path / place}\n\nPreview"
    path = transcript(tool("Grep", stub))
    (tmp_path / place).write_text(RIGHT)
    assert read_conversation(path).entries[0].text == (RIGHT if read else stub)


def test_a_long_conversation_keeps_its_newest_results_and_says_so(hook):
    result = hook(WRONG, [*tool("Bash", "old " * 10), *tool("Bash", RIGHT)], "--max-sources", "1")
    assert "block" in result.out
    assert "1 of 2 prompts and tool results were left out" in result.err


def test_a_lagging_transcript_is_waited_for(hook, transcript, monkeypatch):
    old, new = tool("Bash", RIGHT), tool("WebFetch", WRONG)
    monkeypatch.setattr(decision.time, "sleep", lambda wait: None)
    never = hook(WRONG, old + new[:1])
    assert (never.out, "last tool result" in never.err) == ("", True)
    monkeypatch.setattr(decision.time, "sleep", lambda wait: wait and transcript(new))
    assert "block" in hook(RIGHT, new[:1]).out


@pytest.mark.parametrize(
    ("options", "stdin"),
    [
        ([], ""),
        ([], "[]"),
        ([], "{}"),
        ([], '{"transcript_path": "absent.jsonl", "last_assistant_message": "It is 5."}'),
        (["--no-such-flag"], "{}"),
    ],
)
def test_its_own_failure_lets_the_reply_through(cli, options, stdin):
    result = cli("hook", *options, stdin=stdin)
    assert (result.code, result.out) == (0, "")
    assert "let the reply through" in result.err
