"""The verify tool, and the library behind it."""

import json
from pathlib import Path

import pytest

from answer_check_core import InputError
from answer_check_judge import VerifyReport, build_default_client, same_claim, verify

pytestmark = pytest.mark.anyio
every_provider = pytest.mark.parametrize(
    "provider", ["openai", "anthropic", "sampling", "old-sampling"]
)

WRONG = "Refunds are available within 45 days of purchase."
DRAFT = f"You can ring us at night. {WRONG} Our staff love helping."


def failures(*claims, **fields):
    usual = {"reason": "Not so.", "error_type": "scope-inflation", "severity": "low"}
    return {"failures": [{"claim": claim} | usual | fields for claim in claims]}


def claims(found):
    return [failure["claim"] for failure in found]


@pytest.fixture
def run(call, model):
    def verified(provider, *flags, consistency=1, draft=DRAFT, **options):
        arguments = {"source": model.source, "draft": draft, "consistency": consistency}
        return call("verify", arguments, provider, *flags, **options)

    return verified


@every_provider
async def test_one_call_is_merged_with_the_rules(model, run, provider):
    quote = "support is  offered by EMAIL"
    model.script = [failures("ring us at night", "within 45 days", source_fact_checked=quote)]
    report = await run(provider)
    by_model, by_rules = report["failures"]
    assert by_model == {
        "claim": "ring us at night",
        "reason": "Not so.",
        "source_fact_checked": "Support is offered by email",
        **{"category": "distortion", "error_type": "scope-inflation", "severity": "low"},
        **{"start": 8, "end": 24},
    }
    assert (by_rules["claim"], by_rules["severity"]) == (WRONG, "high")
    assert "30 days" in by_rules["source_fact_checked"]
    assert by_rules["source_fact_checked"] in model.source
    assert (report["passed"], report["uncertain"]) == (False, [])
    assert report["mode"] == ("sampling" if "sampling" in provider else "api")
    (only,) = model.calls
    assert f"<draft>{DRAFT}</draft>" in only.prompt


async def test_a_models_quotations_are_not_trusted(model, run):
    invented = "Support never sleeps."
    model.script = [
        failures("At night you can ring", f"Bearer {model.key}", source_fact_checked=invented)
    ]
    report = await run("openai")
    assert claims(report["failures"]) == ["You can ring us at night.", WRONG]
    assert report["failures"][0]["source_fact_checked"] == ""
    assert claims(report["uncertain"]) == ["Bearer [key]"]


@every_provider
async def test_a_finding_needs_a_strict_majority(model, run, provider):
    model.script = [
        failures("You can ring us at night.", "staff love helping"),
        failures("ring us", "Our staff love"),
        failures("ring us at night"),
        failures(),
    ]
    report = await run(provider, consistency=4)
    assert claims(report["failures"]) == ["ring us", WRONG]
    assert claims(report["uncertain"]) == ["Our staff love"]


async def test_runs_under_a_preset_are_independent(model, run):
    model.script = [failures()]
    assert (await run("preset", consistency="3", draft="We care."))["passed"]
    assert len({call.body["seed"] for call in model.calls}) == 3


async def test_failed_runs_are_told_and_too_many_are_an_error(model, run):
    refused = model.Reply(status=400, body="No")
    model.script = [refused, failures()]
    assert "1 more gave no vote" in (await run("openai", consistency=3))["note"]
    model.calls.clear()
    model.script = [failures(), refused]
    assert (await run("openai", consistency=3)).startswith("judge unavailable: only 1 of 3")


async def test_a_list_that_was_cut_off_is_not_taken_for_whole(model, run):
    model.script = [model.Reply('{"failures": [{"claim": "ring us"}, {"cl', cut_off=True)]
    assert (await run("openai")).startswith("judge unavailable: the reply was cut off")


@pytest.mark.parametrize("consistency", [0, 10, 1.5, True, "many"])
async def test_consistency_is_bounded(run, consistency):
    assert "from 1 to 9" in await run("openai", consistency=consistency)


async def test_a_bad_draft_is_called_by_its_name(run):
    assert "`draft`" in await run(None, draft=7, samples=False)


@pytest.mark.parametrize("era", ["auto", "legacy"])
@pytest.mark.parametrize(
    ("provider", "samples", "forced", "mode"),
    [
        (None, False, "", "claims"),
        (None, True, "", "sampling"),
        (None, True, "claims", "claims"),
        (None, True, "api", "api"),
        ("openai", True, "claims", "claims"),
        ("openai", True, "sampling", "sampling"),
    ],
)
async def test_the_mode(model, run, monkeypatch, era, provider, samples, forced, mode):
    monkeypatch.setenv("MCP_VERIFY_MODE", forced)
    model.script = [failures()]
    report = await run(provider, samples=samples, mode=era)
    assert (report["mode"], claims(report["failures"])) == (mode, [WRONG])
    assert ("prose was not read" in report["note"]) == (mode == "claims")
    paths = [getattr(call, "path", "host") for call in model.calls]
    assert paths == {"claims": [], "sampling": ["host"], "api": ["/v1/messages"]}[mode]


async def test_unasked_sampling_falls_back_but_forced_sampling_does_not(model, run, monkeypatch):
    model.script = [model.Reply(status=403)]
    report = await run(None, mode="legacy")
    assert (report["mode"], claims(report["failures"])) == ("claims", [WRONG])
    assert "the host refused" in report["note"]
    monkeypatch.setenv("MCP_VERIFY_MODE", "sampling")
    assert (await run(None, mode="legacy")).startswith("judge unavailable")
    assert "does not offer" in await run(None, samples=False)


def test_the_library_follows_the_environment(model, monkeypatch):
    assert build_default_client() is None
    monkeypatch.setenv("MCP_VERIFY_MODE", "api")
    client = build_default_client()
    model.script = [failures("ring us"), failures("ring us", "love"), failures(), {"same": True}]
    report = verify(client, source=model.source, draft=DRAFT, consistency=3)
    assert [failure.claim for failure in report.failures] == ["ring us", WRONG]
    assert [failure.claim for failure in report.uncertain] == ["love"]
    assert same_claim(client, "ring us", "phone us")
    assert model.calls[0].headers["Authorization"] == f"Bearer {model.key}"


@pytest.mark.parametrize(("said", "severity"), [("Medium", "medium"), ("grave", "high")])
async def test_severities_are_those_of_mcp_verify(model, run, said, severity):
    model.script = [failures("ring us", severity=said)]
    assert (await run("openai"))["failures"][0]["severity"] == severity


def test_a_result_saved_with_the_old_severities_opens():
    failure = {"claim": "45 days", "reason": "Not so.", "source_fact_checked": "30 days"}
    failure |= {"category": "distortion", "error_type": "unit-confusion", "start": 0, "end": 7}

    def result(version, worse, milder):
        return {
            **{"passed": False, "mode": "api", "note": "", "format_version": version},
            "failures": [failure | {"severity": worse}],
            "uncertain": [failure | {"severity": milder}],
        }

    opened = VerifyReport.model_validate_json(json.dumps(result(1, "block", "warn")))
    assert opened.model_dump() == result(2, "high", "low")


@pytest.mark.parametrize(
    "blank", ["$[AMOUNT]", "£[amount]", "[PLAN NAME]", "[Insert Start Date]", "{{ Team_Price }}"]
)
async def test_a_placeholder_is_left_alone(model, run, blank):
    model.script = [failures(blank)]
    report = await run("openai", draft=f"The Team plan is sold as {blank} online. {WRONG}")
    assert (claims(report["failures"]), report["uncertain"]) == ([WRONG], [])


async def test_a_claim_beside_a_placeholder_still_counts(model, run):
    model.script = [failures("Ring [NAME] at night")]
    report = await run("openai", draft="Ring [NAME] at night.")
    assert claims(report["failures"]) == ["Ring [NAME] at night"]


def test_the_library_takes_a_model_and_a_budget(model, monkeypatch):
    monkeypatch.setenv("MCP_VERIFY_MODE", "api")
    client, model.script = build_default_client(), [failures()]
    report = verify(client, model.source, DRAFT, model="small", max_tokens=512)
    verify(client, model.source, DRAFT)
    asked = [(call.body["model"], call.body["max_tokens"]) for call in model.calls]
    assert asked == [("small", 512), (client.model, 4096)]
    assert "small read the draft" in report.note
    with pytest.raises(InputError, match="`max_tokens`"):
        verify(client, model.source, DRAFT, max_tokens=0)


@pytest.mark.parametrize(
    ("has_key", "forced", "samples", "mode"),
    [
        (True, "", True, "api"),
        (False, "", True, "sampling"),
        (False, "", False, None),
        (True, "sampling", True, "sampling"),
        (True, "claims", True, "claims"),
    ],
)
async def test_the_mcp_verify_command(model, connect, server_path, has_key, forced, samples, mode):
    model.script = [failures()]
    env = {"ANTHROPIC_BASE_URL": model.url, "MCP_VERIFY_MODE": forced}
    env["ANTHROPIC_API_KEY"] = model.key if has_key else ""
    async with connect(
        *("--judge-model", "small"),
        program=Path(server_path).with_name("mcp-verify"),
        env=env,
        sampling_callback=model.sample if samples else None,
    ) as client:
        assert [tool.name for tool in (await client.list_tools()).tools] == ["verify"]
        result = await client.call_tool("verify", {"source": model.source, "draft": DRAFT})
    if mode is None:
        assert result.is_error and "ANTHROPIC_API_KEY" in result.content[0].text
    else:
        assert result.structured_content["mode"] == mode
        assert result.structured_content["failures"][0]["severity"] == "high"
    sent = [call.body["model"] for call in model.calls if hasattr(call, "body")]
    assert (sent, model.listings) == (["small"] * (mode == "api"), [])


def test_an_ablation_of_the_token_budget(command, model, tmp_path):
    case = {"sources": [model.source], "answer": "We care.", "label": "supported", "spans": []}
    (tmp_path / "cases.jsonl").write_text(json.dumps(case))
    model.script = [failures()]
    judge = ("--judge-provider", "anthropic", "--judge-model", "judge", "--tool", "verify")
    for budget in ("512", "2048"):
        flags = ("--judge-max-tokens", budget, "--save", f"{budget}.json")
        assert command("eval", "cases.jsonl", *judge, *flags).returncode == 0
    assert [call.body["max_tokens"] for call in model.calls] == [512, 2048]
    table = command("eval", "--compare", "512.json", "2048.json").stdout
    assert "max tokens 512 2048" in " ".join(table.split())
