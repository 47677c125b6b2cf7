import json

import pytest

from answer_check_core import (
    InputError,
    Limits,
    Source,
    check,
    check_grounding,
    check_messages,
    read_messages,
)
from answer_check_core.extend import diagnostics

RIGHT, WRONG = "The Pro plan costs $20 a month.", "The Pro plan costs $25 a month."
ASKED = "How much is the Pro plan?"


def said(role, content, **fields):
    return {"role": role, "content": content, **fields}


def text(words, kind="text"):
    return [{"type": kind, "text": words}]


def used(result, name="prices", **given):
    call = {"type": "tool_use", "id": "1", "name": name, "input": given}
    outcome = {"type": "tool_result", "tool_use_id": "1", "content": result}
    return [said("assistant", [call]), said("user", [outcome])]


FUNCTION = {"name": "prices", "arguments": '{"plan": "Pro"}'}
LANGCHAIN = [
    {"type": "human", "content": ASKED},
    {
        "type": "ai",
        "content": "",
        "tool_calls": [{"name": "prices", "args": {"plan": "Pro"}, "id": "1"}],
    },
    {"type": "tool", "content": RIGHT, "tool_call_id": "1"},
    {"type": "ai", "content": WRONG},
]
FORMS = {
    "chat completions": [
        said("user", ASKED),
        said("assistant", None, tool_calls=[{"id": "1", "type": "function", "function": FUNCTION}]),
        said("tool", RIGHT, tool_call_id="1"),
        said("assistant", WRONG),
    ],
    "responses": [
        said("user", text(ASKED, "input_text")),
        {"type": "reasoning", "summary": text(WRONG)},
        {"type": "function_call", "call_id": "1", **FUNCTION},
        {"type": "function_call_output", "call_id": "1", "output": RIGHT},
        said("assistant", text(WRONG, "output_text"), type="message"),
    ],
    "anthropic": [
        said("user", text(ASKED)),
        *used(text(RIGHT), plan="Pro"),
        said("assistant", [{"type": "thinking", "thinking": RIGHT}, *text(WRONG)]),
    ],
    "langchain": LANGCHAIN,
    "langchain, saved": [{"type": each["type"], "data": each} for each in LANGCHAIN],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_read_alike(form):
    conversation = read_messages(FORMS[form])
    assert (conversation.answer, conversation.question) == (WRONG, ASKED)
    assert conversation.sources == [Source(RIGHT, "prices: Pro")]
    assert check_messages(FORMS[form]).corrected_answer == RIGHT


@pytest.mark.parametrize("role", ["system", "developer", "user", "human"])
def test_prompts_are_sources(role):
    assert check_messages([(role, RIGHT), ("ai", WRONG)]).corrected_answer == RIGHT


@pytest.mark.parametrize(
    "own",
    [
        [said("assistant", WRONG)],
        [said("user", "Does the Pro plan cost $25 a month?")],
        used("Nothing found.", query=WRONG),
        used("Nothing found.", command=f"grep '{WRONG}' plans.md"),
        used(check(WRONG, RIGHT).model_dump_json()),
        used(check(WRONG, RIGHT).model_dump()),
        used(json.dumps({"result": check(WRONG, RIGHT).model_dump_json()})),
        used(check_grounding(WRONG, RIGHT).model_dump_json()),
        [said("user", diagnostics(check(WRONG, RIGHT), WRONG, [Source(RIGHT)]))],
    ],
)
def test_a_draft_does_not_vouch_for_itself(own):
    messages = [said("system", RIGHT), *own, said("assistant", WRONG)]
    assert not any("25" in repr(source) for source in read_messages(messages).sources)
    assert not check_messages(messages).passed


def test_another_program_s_report_is_a_source():
    results = ['{"passed": true, "tests": 41}', "a.rs:1:2: error here\n   | x\n   | ^\n   = note"]
    messages = [*used(results[0]), *used(results[1]), said("assistant", "Done.")]
    assert [source.text for source in read_messages(messages).sources] == results


def test_what_follows_the_answer_is_no_source():
    assert not check_messages([("user", RIGHT), ("assistant", WRONG), ("user", WRONG)]).passed


def test_a_marker_does_not_count_messages():
    assert check_messages([("user", RIGHT), ("assistant", f"{RIGHT[:-1]} [7].")]).passed


def test_data_documents_and_search_results_are_read():
    document = {"type": "document", "title": "Plans", "source": {"type": "text", "data": "one"}}
    found = {"type": "search_result", "title": "Hit", "source": "a.md", "content": text("two")}
    fetched = {"type": "web_fetch_result", "content": document}
    cited = {"type": "text", "text": "It is ", "citations": [{"url": "b", "cited_text": "three"}]}
    conversation = read_messages(
        [
            said("user", [document]),
            *used([found]),
            *used([{"type": "plan", "seats": 5}]),
            said(
                "assistant",
                [{"type": "web_fetch_tool_result", "content": fetched}, cited, *text("so.")],
            ),
        ]
    )
    assert conversation.answer == "It is so."
    assert conversation.sources == [
        Source("one", "Plans"),
        Source("two", "Hit", "a.md"),
        Source('[{"type": "plan", "seats": 5}]', "prices"),
        Source("one", "Plans"),
        Source("three", None, "b"),
    ]


def test_what_cannot_be_read_is_counted():
    picture = {"type": "image_url", "image_url": {"url": "data:"}}
    report = check_messages([said("user", [*text(RIGHT), picture]), said("assistant", RIGHT)])
    assert report.checked.endswith("were not read: 1.")


def test_options_and_limits():
    messages = [*[("user", f"{RIGHT} {'x' * 30_000}")] * 60, ("assistant", RIGHT)]
    assert check_messages(messages[-3:], expected_facts=["5 seats"]).issues
    assert read_messages(messages).arguments()["limits"] == Limits.large()
    with pytest.raises(InputError, match="limit sources"):
        check_messages(messages, limits=Limits())


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ("Hello", "must be a list"),
        ([said("user", RIGHT)], "assistant message"),
        ([said("user", RIGHT), *used(RIGHT)], "must have text"),
        ([7], r"messages\[0\]"),
        ([said("user", RIGHT), {"role": "model", "parts": []}], r"messages\[1\]"),
        ([said("user", RIGHT), said("assistant", RIGHT, tool_calls=7)], r"messages\[1\]"),
    ],
)
def test_wrong_input_names_its_cause(messages, cause):
    with pytest.raises(InputError, match=cause):
        check_messages(messages)
