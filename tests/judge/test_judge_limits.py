"""Servers whose limits on a prompt or a reply are not the ones that they list."""

import re

import pytest

pytestmark = pytest.mark.anyio

PROSE = "You can write to support."
NEEDLE = "You can write to support by email."
JAM = " ".join(f"Shelf {n} in the old barn holds a jar of jam." for n in range(500))


def ledger(rows):
    return " ".join(f"Entry {n * 7919**5 % 10**24:024} closed." for n in range(1, rows))


def tokens_in(call, digits=1):
    """Qwen and Gemma spend a token on each digit, and OpenAI's models one on three."""
    text = call.body["messages"][0]["content"] + call.prompt
    return len(re.findall(rf"[A-Za-z]+|\d{{1,{digits}}}|[^\w\s]{{1,2}}", text))


def verdict(call):
    before, found, _ = call.prompt.partition(f'">{NEEDLE}')
    return {"label": "supported", "passage": before.rpartition('"')[2] if found else 0}


def refusal(model, status, message):
    return model.Reply(status=status, body={"error": {"message": message}})


async def test_sglang_may_allow_less_than_the_context_that_it_lists(model, check):
    def sglang(call):
        said = f"Input length ({tokens_in(call)} tokens) exceeds the maximum allowed length"
        if tokens_in(call) > 3000:
            return refusal(model, 400, f"{said} (3000 tokens). Use a shorter input.")
        return verdict(call)

    model.script = sglang
    report = await check("preset", PROSE, "--judge-context-tokens", 65536, sources=[NEEDLE, JAM])
    assert (report["supported"], report["judge"]["calls"]) == (1, 2)


async def test_the_calls_of_a_check_share_a_minutes_tokens(model, check):
    spent = []

    def openai(call):
        wanted = tokens_in(call) + call.body["max_tokens"]
        if wanted > 9000:
            return refusal(
                model,
                429,
                "Request too large for judge in organization org-1 on tokens per min (TPM): Limit "
                f"9000, Requested {wanted}. The input or output tokens must be reduced in order to "
                "run successfully.",
            )
        spent.append(wanted)
        return verdict(call)

    model.script = openai
    answer = " ".join([PROSE] * 3)
    report = await check("openai", answer, "--judge-concurrency", 1, sources=[NEEDLE, JAM])
    assert (report["supported"], report["judge"]["calls"]) == (3, 4)
    assert sum(spent) <= 9000


async def test_a_reasoning_model_that_ran_out_is_allowed_more(model, check):
    def reasoning(call):
        if "max_tokens" in call.body:
            return refusal(model, 400, "Unsupported parameter: 'max_tokens'.")
        if call.body["max_completion_tokens"] < 5000:
            said = "Could not finish the message because max_tokens or model output limit was"
            return refusal(model, 400, f"{said} reached. Please try again with higher max_tokens.")
        return verdict(call)

    model.script = reasoning
    assert (await check("openai", PROSE, sources=[NEEDLE]))["supported"] == 1


@pytest.mark.parametrize("is_told", [False, True])
@pytest.mark.parametrize("context", [2048, 4096, 6000])
@pytest.mark.parametrize("filler", ["jam", "digits"])
async def test_no_verdict_rests_on_a_prompt_that_ollama_cut(model, check, filler, context, is_told):
    def ollama(call):
        if tokens_in(call) > context:
            return model.Reply({"label": "not_stated"}, prompt_tokens=context // 2 + 2)
        return model.Reply(verdict(call), prompt_tokens=tokens_in(call))

    model.script = ollama
    flags = ["--judge-context-tokens", context] * is_told
    sources = [NEEDLE, JAM if filler == "jam" else ledger(context // 33)]
    report = await check("openai", PROSE, *flags, sources=sources)
    assert (report["supported"], report["judge"]["calls"]) == (1, 1 if is_told else 2)
    assert tokens_in(model.calls[-1]) > context // 2


async def test_a_tokeniser_that_packs_digits_is_not_taken_for_a_cut(model, check):
    model.script = lambda call: model.Reply(verdict(call), prompt_tokens=tokens_in(call, digits=3))
    report = await check("openai", PROSE, sources=[NEEDLE, ledger(400)])
    assert (report["supported"], report["judge"]["calls"]) == (1, 1)


@pytest.mark.parametrize("provider", ["openai", "preset"])
async def test_the_server_is_asked_not_to_store_the_request(model, check, provider):
    await check(provider, PROSE)
    assert model.calls[0].body["store"] is False


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
async def test_a_budget_that_was_set_is_never_passed(model, check, provider):
    model.script = [model.Reply(None, cut_off=True)]
    error = await check(provider, PROSE, "--judge-max-tokens", 300)
    assert "cut off" in error and "max_tokens set to 300" in error
    assert [call.body["max_tokens"] for call in model.calls] == [300]
