import base64
import json
from pathlib import Path

import pytest

from answer_check_core import Limits, Source, check, read_messages
from answer_check_core.extend import diagnostics
from answer_check_mcp._hook import decision
from answer_check_mcp._hook.transcript import Transcript

RIGHT, WRONG = "The Pro plan costs $20 a month.", "The Pro plan costs $25 a month."


def said(who, content, **fields):
    return {"type": who, "message": {"role": who, "content": content}, **fields}


def tool(name, shown, extra=None, **given):
    call = {"type": "tool_use", "id": name, "name": name, "input": given}
    result = {"type": "tool_result", "tool_use_id": name, "content": shown}
    return [said("assistant", [call]), said("user", [result], toolUseResult=extra)]


def bash(command, output, *, fails=False):
    if not fails:
        return tool("Bash", output, {"stdout": output, "stderr": ""}, command=command)
    records = tool("Bash", f"Exit code 1\n{output}", f"Error: {output}", command=command)
    records[1]["message"]["content"][0]["is_error"] = True
    return records


def read(path, text, **given):
    return tool("Read", f"1\t{text}", {"file": {"content": text}}, file_path=path, **given)


def attached(kind, **fields):
    return [{"type": "attachment", "attachment": {"type": kind, **fields}}]


def mentioned(path, text):
    return attached("file", filename=path, content={"type": "text", "file": {"content": text}})


def pdf(sample):
    data = base64.b64encode((Path(__file__).parent / "files/samples" / sample).read_bytes())
    source = {"type": "base64", "media_type": "application/pdf", "data": data.decode()}
    return {"type": "document", "source": source}


def texts_in(path):
    messages = [*Transcript(path, Limits.large()).messages, ("assistant", "Done.")]
    return [source.text for source in read_messages(messages).sources]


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
        output = json.loads(result.out or "{}")
        result.reason, result.told = output.get("reason", ""), output.get("systemMessage", "")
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
            *tool("TaskCreate", "a task"),
            *attached("skill_listing", content="skills"),
            *attached("hook_blocking_error", blockingError="feedback"),
            *tool("Read", "     1\tnumbered\n     2\tlines", "a string"),
            *tool("Bash", "shown", {"stdout": "out", "stderr": "err"}),
            *tool("mcp__crm__find", [{"type": "image"}, {"type": "text", "text": "blocks"}], []),
        ]
    )
    assert texts_in(path) == ["prompt", "numbered\nlines", "out\nerr", "blocks"]


@pytest.mark.parametrize(("place", "read"), [("session/big.txt", True), ("elsewhere.txt", False)])
def test_a_saved_result_is_read_only_from_beside_the_transcript(transcript, tmp_path, place, read):
    stub = f"<persisted-output>\nToo large. Full output saved to: {tmp_path / place}\n\nPreview"
    path = transcript(tool("Grep", stub))
    (tmp_path / place).write_text(RIGHT)
    assert texts_in(path)[0] == (RIGHT if read else stub)


def test_a_long_conversation_keeps_its_newest_results_and_says_so(hook):
    result = hook(WRONG, [*tool("Bash", "old " * 10), *tool("Bash", RIGHT)], "--max-sources", "1")
    assert "block" in result.out
    assert "1 of 2 prompts and tool results were left out" in result.told


def test_a_lagging_transcript_is_waited_for(hook, transcript, monkeypatch):
    old, new = tool("Bash", RIGHT), tool("WebFetch", WRONG)
    monkeypatch.setattr(decision.time, "sleep", lambda wait: None)
    never = hook(WRONG, old + new[:1])
    assert (never.reason, "last tool result" in never.told) == ("", True)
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
    [(key, message)] = json.loads(result.out).items()
    assert (result.code, key) == (0, "systemMessage")
    assert "let the reply through" in message


@pytest.mark.parametrize(
    ("records", "origin"),
    [
        (mentioned("/plans.md", RIGHT), "/plans.md"),
        (attached("instructions", files=[{"path": "/CLAUDE.md", "content": RIGHT}]), "/CLAUDE.md"),
        (attached("queued_command", prompt=RIGHT), "the user's message"),
        (
            [said("user", f"<result>{RIGHT}</result>", origin={"kind": "task-notification"})],
            "the result of a subagent or background job",
        ),
        (bash("./price --plan pro", RIGHT), "the result of ./price --plan pro"),
    ],
)
def test_all_that_the_agent_saw_is_a_source_under_its_own_name(hook, records, origin):
    assert f'From {origin}: "{RIGHT}"' in hook(WRONG, records).reason
    assert hook(RIGHT, records).out == ""


def test_a_pdf_that_was_read_is_a_source(hook):
    records = tool("Read", [pdf("form-field.pdf")], file_path="/lease.pdf")
    assert "From /lease.pdf" in hook("The monthly rent is $1,540.", records).reason
    assert hook("The monthly rent is $1,450.", records).out == ""


@pytest.mark.parametrize(
    "change",
    [
        mentioned("/plans.md", WRONG),
        read("/plans.md", WRONG),
        attached("edited_text_file", filename="/plans.md", snippet=f"1\t{WRONG}"),
        tool("Edit", "Done.", file_path="/plans.md", old_string="$20", new_string="$25"),
        tool("Write", "Done.", file_path="/plans.md", content=WRONG),
    ],
)
def test_a_file_that_changed_counts_as_it_now_stands(hook, change):
    records = bash("cat plans.md", RIGHT) + read("/plans.md", RIGHT) + change
    assert hook(WRONG, records).out == ""
    assert 'with "$25' in hook(RIGHT, records).reason
    assert hook(f"Before the change, the {RIGHT[4:]}", records).out == ""


@pytest.mark.parametrize("command", ["sed -i 's/20/25/' plans.md", f"echo '{WRONG}' > plans.md"])
def test_a_file_that_a_command_rewrote_no_longer_counts(hook, command):
    assert hook(WRONG, read("/plans.md", RIGHT) + bash(command, "")).out == ""


def test_one_part_of_a_file_does_not_replace_another(hook):
    records = read("/plans.md", RIGHT, limit=1) + read("/plans.md", "Hello.", offset=2)
    assert hook(WRONG, records).reason


FAILING = "FAILED tests/test_cart.py::test_total - assert 3 == 4\n2 failed, 40 passed in 3.21s"


def test_success_after_a_failing_run_is_blocked(hook):
    records = bash("pytest", "42 passed in 3.02s") + bash("pytest", FAILING, fails=True)
    assert "pytest" in hook("All tests pass.", records).reason


@pytest.mark.parametrize(
    ("first", "again", "is_replaced"),
    [
        ("pytest", "pytest", True),
        ("pytest -x", "uv run python -m pytest -q 2>&1 | tail -5", True),
        ("pytest tests/test_cart.py -k total", "pytest tests/", True),
        ("npm test -- cart", "npm test", True),
        ("pytest", "pytest tests/test_login.py", False),
        ("cd api && pytest", "cd web && pytest", False),
    ],
)
def test_a_run_replaces_the_runs_that_it_covers(hook, first, again, is_replaced):
    records = bash(first, f"{FAILING}\nThe timeout is 30 seconds.", fails=True)
    records += bash(again, "42 passed in 3.02s")
    assert bool(hook("The timeout is 60 seconds.", records).reason) != is_replaced
    assert not is_replaced or hook("All tests pass.", records).out == ""


def test_a_command_that_was_refused_replaces_nothing(hook):
    refused = tool("Bash", "The user doesn't want to proceed.", command="price")
    refused[1]["message"]["content"][0]["is_error"] = True
    assert hook(WRONG, bash("price", RIGHT) + refused).reason


@pytest.mark.parametrize(
    ("reply", "blocks"),
    [
        ("Coverage is 85%.", True),
        ("Coverage is 91%.", False),
        ("At first, coverage was 85%.", False),
        ("Coverage was 85%. After my change, coverage is 91%.", False),
        ("At first, coverage was 70%.", True),
    ],
)
def test_a_replaced_figure_passes_only_as_the_earlier_one(hook, reply, blocks):
    records = bash("./report", "Coverage is 85%.") + bash("./report", "Coverage is 91%.")
    assert bool(hook(reply, records).reason) == blocks


def test_another_command_s_figure_excuses_nothing(hook):
    records = bash("./report", "Coverage is 85%.")
    records += bash("ls -l", "-rw-r--r-- 1 dana staff 92 Mar  3 10:15 notes.txt")
    assert 'with "85%' in hook("Coverage is 92%.", records).reason


WROTE = tool("Write", "Done.", file_path="/tmp/draft.md", content=f"Hello.\n{WRONG}\n")


@pytest.mark.parametrize(
    "records",
    [
        WROTE + read("/tmp/draft.md", WRONG),
        WROTE + bash("cat -n draft.md", f"     2\t{WRONG}"),
        WROTE + tool("Grep", f"draft.md:2:{WRONG}", pattern="Pro"),
        WROTE
        + tool("Edit", "Done.", file_path="/tmp/draft.md", old_string="Hello.", new_string=WRONG),
        WROTE + bash("answer-check check draft.md -s other.md --fix 2>/dev/null", WRONG),
        bash(f"cat > draft.md <<'END'\n{WRONG}\nEND", "") + read("/tmp/draft.md", WRONG),
        bash(f"echo '{WRONG}'", WRONG),
        bash(f"printf '{WRONG}\\n' | tee draft.md", WRONG) + bash("cat draft.md", WRONG),
        tool("mcp__verify__run", check(WRONG, RIGHT).model_dump_json()),
        tool(
            "mcp__verify__verify",
            json.dumps({"passed": False, "failures": [{"claim": WRONG}], "uncertain": []}),
        ),
        bash("make lint-reply", diagnostics(check(WRONG, RIGHT), WRONG, [Source(RIGHT)])),
    ],
)
def test_the_agent_cannot_vouch_for_itself(hook, transcript, records):
    records = read("/plans.md", RIGHT) + records
    assert not any("$25" in text for text in texts_in(transcript(records)))
    assert 'with "$20' in hook(WRONG, records).reason


def test_a_new_file_does_not_hide_an_edit_to_its_namesake(hook):
    records = tool("Write", "Done.", file_path="/new/plans.md", content="Hello.")
    records += read("/plans.md", RIGHT)
    records += tool("Edit", "Done.", file_path="/plans.md", old_string="$20", new_string="$25")
    assert hook(WRONG, records).out == ""


def test_what_the_agent_s_own_script_works_out_is_a_source(hook):
    script = 'print(f"The Pro plan costs ${total()} a month.")'
    records = tool("Write", "Done.", file_path="/price.py", content=script)
    assert hook(WRONG, records + bash("python price.py", RIGHT)).reason


@pytest.mark.parametrize(
    "bad",
    [
        said("assistant", [{"type": "tool_use", "name": "Bash"}]),
        said("assistant", [{"type": "text", "text": None}]),
        said("user", [{"type": "tool_result", "tool_use_id": ["1"], "content": 7}]),
        {"type": "user", "message": None},
        *attached("file", content=None),
        [],
    ],
)
def test_a_malformed_block_is_skipped(hook, bad):
    result = hook(WRONG, [*bash("price", RIGHT), bad])
    assert result.reason
    assert bad == [] or "malformed" in result.told


def test_a_block_beside_a_malformed_one_is_read(hook):
    result = hook(
        WRONG, tool("mcp__crm__find", [7, {"type": "text"}, {"type": "text", "text": RIGHT}])
    )
    assert result.reason
    assert "malformed" in result.told


@pytest.mark.parametrize(
    ("shown", "cause"),
    [
        ([pdf("scan-in-a-form-object.pdf")], "scanned pages"),
        ([{"type": "image"}], "/a is not text"),
        ("<persisted-output>\nFull output saved to: /gone.txt\n\nPreview", "Only the start"),
    ],
)
def test_the_user_is_told_once_of_what_was_not_read(hook, shown, cause):
    records = bash("price", RIGHT) + tool("Read", shown, file_path="/a")
    result = hook(RIGHT, records)
    assert (result.reason, cause in result.told) == ("", True)
    assert hook(RIGHT, [*records, said("user", "Thanks.")]).out == ""
