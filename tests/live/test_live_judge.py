"""The protocol, against the real endpoint in ANSWER_CHECK_JUDGE_... Accuracy is not tested."""

import os

import pytest

from answer_check_judge import JudgeError, Settings, build_client, same_claim

pytestmark = [pytest.mark.live, pytest.mark.anyio]

SOURCE = "Refunds are available within 30 days of purchase. Support is offered by email."
WRONG = "Refunds are available within 45 days of purchase."
PROSE = "You can write to support."


@pytest.fixture(autouse=True)
def settings():
    named = Settings.from_environment()
    if not named.names_a_judge:
        pytest.fail("Name an endpoint in ANSWER_CHECK_JUDGE_URL; see docs/judges.md.")
    return named


@pytest.fixture
def call(connect):
    async def run(tool, *flags, **arguments):
        async with connect(*flags, env=dict(os.environ)) as client:
            result = await client.call_tool(tool, arguments)
        assert not result.is_error, result.content[0].text
        print(result.content[0].text)
        return result.structured_content

    return run


async def test_each_sentence_gets_a_label_and_a_conflict_stands(call):
    report = await call("check_answer", answer=f"{PROSE} {WRONG}", sources=[SOURCE])
    assert report["judge"]["calls"] >= 2
    assert report["judge"]["failed_calls"] == 0
    assert report["sentences"][1]["status"] == "unsupported"
    assert all((sentence["judge_passage"] or "") in SOURCE for sentence in report["sentences"])


async def test_long_sources_are_cut_to_a_small_context(call):
    filler = " ".join(f"Shelf {n} in the old barn holds a jar of jam." for n in range(1500))
    flags = ("--judge-context-tokens", 2048)
    report = await call("check_answer", *flags, answer=PROSE, sources=[SOURCE, filler])
    assert "best passages" in report["checked"]


async def test_verify_reads_the_draft(call):
    report = await call("verify", source=SOURCE, draft=f"{PROSE} {WRONG}")
    assert report["mode"] == "api"
    assert WRONG in [failure["claim"] for failure in report["failures"]]
    assert all(failure["source_fact_checked"] in SOURCE for failure in report["failures"])


def test_two_claims_can_be_compared(settings):
    assert same_claim(build_client(settings), PROSE, PROSE) in (True, False)


def test_an_unlisted_model_is_refused(settings):
    if settings.skip_model_check:
        pytest.skip("This endpoint has no true list of models.")
    client = build_client(Settings.from_environment(model="no-such-model"))
    with pytest.raises(JudgeError, match="does not list"):
        client.check_endpoint()
