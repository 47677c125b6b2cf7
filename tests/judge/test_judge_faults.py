"""The ways in which models and their servers misbehave."""

import json
import logging

import pytest

pytestmark = pytest.mark.anyio
every_provider = pytest.mark.parametrize(
    "provider", ["openai", "anthropic", "sampling", "old-sampling"]
)
over_http = pytest.mark.parametrize("provider", ["openai", "anthropic"])

PROSE = "You can write to support."
RIGHT = "Refunds are available within 30 days of purchase."
GOOD = '{"label": "supported", "passage": 1}'
DRAFTED = '{"label": "contradicted", "passage": 2}'
FILLER = " ".join(f"Shelf {n} in the old barn holds a jar of jam." for n in range(500))
LONG = f"{FILLER}\n\nYou can write to support by email.\n\n{FILLER}"


def label(report):
    return report["sentences"][0]["judge_label"]


@every_provider
@pytest.mark.parametrize(
    "content",
    [
        f"<think>Perhaps {DRAFTED}</think>{GOOD}",
        f"Perhaps {DRAFTED}</think>\n{GOOD}",
        f"Here it is:\n```json\n{GOOD}\n```\nAnything else?",
        '{"Label": "SUPPORTED", "passage": "1"}',
    ],
)
async def test_a_verdict_is_found_in_its_wrapping(model, check, provider, content):
    model.script = [content]
    assert label(await check(provider, PROSE)) == "supported"


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
async def test_a_verdict_left_in_the_thinking_is_found(model, check, field):
    message = {"content": None, field: f"{DRAFTED}</think>{GOOD}"}
    model.script = [model.Reply(body={"choices": [{"message": message}]})]
    assert label(await check("openai", PROSE)) == "supported"


@every_provider
@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ({"content": None}, "is empty"),
        ({"content": "Looks supported to me."}, "not the JSON"),
        ({"content": '{"label": "supp', "cut_off": True}, "cut off"),
        ({"content": f"I might say {GOOD} but", "cut_off": True}, "cut off"),
        ({"content": {"label": "supported", "passage": 0}}, "no real passage"),
        ({"content": {"label": "supported", "passage": 99}}, "no real passage"),
        ({"content": {"label": "unsupported?"}}, "unknown label"),
    ],
)
async def test_a_failed_call_leaves_the_rules_verdict(model, check, provider, reply, cause):
    model.script = lambda call: model.Reply(**reply) if call.statement == PROSE else GOOD
    report = await check(provider, f"{PROSE} {RIGHT}")
    failed = report["sentences"][0]
    assert (failed["status"], failed["checked_by"], label(report)) == (
        "unchecked",
        "claims",
        "error",
    )
    assert cause in failed["details"][-1]
    assert (report["judge"]["calls"], report["judge"]["failed_calls"]) == (len(model.calls), 1)
    assert not report["passed"] and cause in report["issues"][0]
    assert "1 sentence was not judged" in report["next_step"]


@every_provider
async def test_if_every_call_fails_the_judge_is_unavailable(model, check, provider):
    model.script = ["No."]
    assert (await check(provider, f"{PROSE} {RIGHT}")).startswith("judge unavailable")


async def test_a_host_may_refuse_to_sample(model, check):
    model.script = [model.Reply(status=403)]
    assert (await check("old-sampling", PROSE)).startswith("judge unavailable: the host refused")


@over_http
async def test_a_cut_off_reply_is_given_more_room(model, check, provider):
    model.script = [model.Reply(None, cut_off=True), GOOD]
    assert label(await check(provider, PROSE)) == "supported"
    assert [call.body["max_tokens"] for call in model.calls] == [1024, 4096]


@over_http
@pytest.mark.parametrize(
    "fault",
    [
        {"status": 429, "body": {}, "headers": {"Retry-After": "0.01"}},
        {"status": 429, "body": {}, "headers": {"retry-after-ms": "5", "Retry-After": "999"}},
        {"status": 429, "body": {}, "headers": {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}},
        {"status": 529, "body": "<html>Overloaded</html>"},
        {"body": {"error": {"message": "Upstream failed", "code": 502}}},
        {"body": "<html>"},
        {"body": "", "headers": {"Content-Length": "50"}},
        {"endless": True},
    ],
)
async def test_a_passing_fault_is_retried(model, check, provider, fault):
    model.script = [model.Reply(**fault), GOOD]
    report = await check(provider, PROSE)
    assert (label(report), report["judge"]["calls"]) == ("supported", 2)


@over_http
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"status": 429, "body": {}, "headers": {"Retry-After": "55"}}, "retry after 55 s"),
        ({"status": 429, "body": {"error": {"code": "insufficient_quota"}}}, "HTTP 429"),
        ({"status": 401, "body": [{"error": {"message": "Bad key"}}]}, "HTTP 401: Bad key"),
        ({"body": {"error": {"message": "No credit", "code": 402}}}, "No credit"),
    ],
)
async def test_a_lasting_fault_stops_the_calls(model, check, provider, fault, cause):
    model.script = [model.Reply(**fault)]
    error = await check(provider, f"{PROSE} {RIGHT}", "--judge-concurrency", 1)
    assert error.startswith("judge unavailable") and cause in error
    assert len(model.calls) == 1


@pytest.mark.parametrize(
    ("provider", "reply"),
    [
        ("anthropic", {"status": 500, "body": {}, "headers": {"x-should-retry": "false"}}),
        ("anthropic", {"body": {"content": [], "stop_reason": "refusal"}}),
        ("openai", {"body": {"choices": [{"finish_reason": "content_filter"}]}}),
    ],
)
async def test_a_final_refusal_is_not_retried(model, check, provider, reply):
    model.script = [model.Reply(**reply)]
    assert (await check(provider, PROSE)).startswith("judge unavailable")
    assert len(model.calls) == 1


@pytest.mark.parametrize("provider", ["openai", "anthropic", "old-sampling"])
async def test_a_stalled_reply_times_out(model, check, provider):
    model.script = [model.Reply(stalls=True)]
    error = await check(provider, PROSE, "--judge-timeout", 0.1)
    assert error == "judge unavailable: timed out after 0.1 seconds."


@pytest.mark.parametrize(
    ("provider", "refused"),
    [
        ("preset", ["max_tokens", "temperature", "top_k", "chat_template_kwargs", "seed"]),
        ("openai", ["response_format", "store"]),
        ("anthropic", ["effort", "format"]),
    ],
)
async def test_refused_parameters_are_dropped_for_good(model, check, provider, refused):
    def strict_server(call):
        for name in refused:
            if name in call.body or name in call.body.get("output_config", ()):
                error = {"message": f"Unsupported parameter: '{name}'", "param": None}
                return model.Reply(status=400, body={"error": error})
        return GOOD

    model.script = strict_server
    report = await check(provider, f"{PROSE} {RIGHT}", "--judge-concurrency", 1)
    assert (report["supported"], report["judge"]["calls"]) == (2, len(refused) + 2)
    assert ("max_completion_tokens" in model.calls[-1].body) == ("max_tokens" in refused)


def name_the_passage(call):
    before, found, _ = call.prompt.partition('">You can write to support by email.')
    return {"label": "supported", "passage": before.rpartition('"')[2] if found else 0}


@pytest.mark.parametrize(
    ("provider", "error"),
    [
        ("openai", {"type": "exceed_context_size_error", "n_ctx": 4096}),
        ("openai", {"message": "Maximum context length is 4096 tokens; lower max_tokens."}),
        ("openai", {"code": "context_length_exceeded"}),
        ("openai", None),
        ("anthropic", {"message": "prompt is too long: 19000 tokens > 4096 maximum"}),
        ("sampling", None),
        ("old-sampling", None),
    ],
)
async def test_long_sources_are_cut_to_their_best_passages(model, check, provider, error):
    def small_context(call):
        if len(call.prompt) < 16_000 or "sampling" in provider:
            return name_the_passage(call)
        if error:
            return model.Reply(status=400, body={"error": error})
        return model.Reply({"label": "not_stated"}, prompt_tokens=4096)

    model.script = small_context
    report = await check(provider, PROSE, sources=[LONG])
    (sentence,) = report["sentences"]
    assert sentence["judge_passage"] == "You can write to support by email."
    assert "best passages" in sentence["details"][-1] and "best passages" in report["checked"]


async def test_an_honest_token_count_is_not_taken_for_a_cut(model, check):
    model.script = lambda call: model.Reply(GOOD, prompt_tokens=len(call.prompt) // 3)
    report = await check("openai", PROSE, sources=[LONG])
    assert report["judge"]["calls"] == 1
    assert "best passages" not in report["checked"]


@over_http
@pytest.mark.parametrize("where", ["error", "page", "reason", "redirect"])
async def test_an_echoed_key_is_never_shown(model, check, provider, where, caplog):
    caplog.set_level(logging.INFO)
    echo = f"{'x' * 280} {model.key}"  # Placed where a long message is clipped.
    model.script = [
        {
            "error": model.Reply(status=401, body={"error": {"message": echo}}),
            "page": model.Reply(status=500, body=echo.replace("/", r"\/")),
            "reason": model.Reply({"label": "not_stated", "reason": echo}),
            "redirect": model.Reply(status=307, body="", headers={"Location": f"/{model.key}"}),
        }[where]
    ]
    shown = json.dumps(await check(provider, PROSE)) + caplog.text
    assert "[key]" in shown and "sk-test" not in shown


@over_http
async def test_a_redirect_is_not_followed(model, check, provider):
    moved = {"Location": f"{model.url}/elsewhere"}
    model.script = [model.Reply(status=307, body="", headers=moved), GOOD]
    assert "not followed" in await check(provider, PROSE)
    assert len(model.calls) == 1
