import asyncio
import json
import re

import anyio
import pytest

from answer_check_core import Checker, InputError
from answer_check_judge import Client, JudgeError, Settings, judge_report, same_claim, verify
from answer_check_judge.extend import CallFailed, Remedy, Reply

SOURCE = "Refunds are available within 30 days of purchase. Support is offered by email."
NOT_STATED = {"label": "not_stated", "passage": 0}


class Scripted(Client):
    """Gives its replies in turn, and then the last one for ever."""

    def __init__(self, *replies, **settings):
        super().__init__(Settings(**settings), "scripted")
        self.replies, self.requests = replies, []

    async def complete(self, request):
        self.requests.append(request)
        reply = self.replies[: len(self.requests)][-1]
        if isinstance(reply, Exception):
            raise reply
        return Reply(json.dumps(reply))


def judged(client, answer, sources=SOURCE, **options):
    checker = Checker(sources)
    return judge_report(client, checker.check(answer, **options), answer, checker)


@pytest.mark.parametrize(
    "source",
    [
        "# Plans\r\n\r\n| Plan | Price |\r\n|---|---|\r\n| Team | £40 |\r\n\r\n(a) Tax is extra.",
        '{"team": {"price": 40, "tags": ["a", "b"], "trial": null, "extras": {}}}',
        "plan;price\nTeam;40,5\n",
        "```\n" + "word " * 600 + "\n```\nThe end.",
    ],
)
def test_the_model_is_shown_every_word_of_a_source(source):
    client = Scripted(NOT_STATED)
    judged(client, "We care.", source)
    shown = re.sub(r"<[^>]*>", " ", client.requests[0].sources)
    assert re.findall(r"\w+", shown) == re.findall(r"\w+", source)


def test_a_passage_that_was_not_sent_cannot_be_named():
    client = Scripted({"label": "supported", "passage": 900}, context_tokens=2048)
    with pytest.raises(JudgeError, match="no real passage"):
        judged(client, "We care.", "Jam is kept in the barn. " * 1000)
    assert client.requests[0].tokens < 2048


def test_concurrency_is_a_ceiling():
    class Stalled(Scripted):
        async def complete(self, request):
            await super().complete(request)
            await anyio.sleep_forever()

    client, checker, answer = Stalled(NOT_STATED, concurrency=2), Checker(SOURCE), "We care. " * 6
    with pytest.raises(JudgeError, match="time limit"):
        judge_report(client, checker.check(answer), answer, checker, time_limit=1.5)
    assert len(client.requests) == 2


def test_an_overruled_finding_leaves_the_other_corrections():
    source = f"{SOURCE} Margaret Okafor runs the help desk."
    answer = "Margret Okafor runs the help desk. Refunds are available within 45 days of purchase."
    assert Checker(source).check(answer).unsupported == 2
    report = judged(Scripted({"label": "supported", "passage": 3}), answer, source)
    assert report.unsupported == 1
    assert report.corrected_answer == answer.replace("45", "30")


def test_retry_after_is_waited_out(monkeypatch):
    clock = [0]

    async def sleep(seconds):
        clock[0] += seconds

    monkeypatch.setattr(anyio, "current_time", lambda: clock[0])
    monkeypatch.setattr(anyio, "sleep", sleep)
    judged(Scripted(CallFailed("busy", Remedy.WAIT, retry_after=7), NOT_STATED), "We care.")
    assert clock[0] == 7


def test_the_judge_can_clear_what_strict_mode_only_suspects():
    answer = "Refunds are paid by cheque once a manager approves."
    assert not Checker(SOURCE).check(answer, strict=True).passed
    client = Scripted({"label": "supported", "passage": 2}, scope="unchecked")
    assert judged(client, answer, strict=True).passed


def test_a_refusal_with_no_sources_needs_no_call():
    client = Scripted(NOT_STATED)
    assert judged(client, "I cannot answer that.", [], must_abstain=True).passed
    assert client.requests == []


def test_a_report_of_another_answer_is_refused():
    checker = Checker(SOURCE)
    with pytest.raises(InputError, match="not the text"):
        judge_report(Scripted(NOT_STATED), checker.check("We care."), "We try.", checker)


def test_the_sync_form_works_inside_a_running_loop():
    async def notebook():
        return verify(None, source=SOURCE, draft="Refunds are available within 45 days.")

    report = asyncio.run(notebook())
    assert (report.mode, report.passed) == ("claims", False)


@pytest.mark.parametrize(("said", "same"), [(True, True), ("False", False)])
def test_same_claim(said, same):
    assert same_claim(Scripted({"same": "maybe"}, {"same": said}), "a", "b") is same


def judged_with_unproven(client, answer, claim):
    checker = Checker(SOURCE)
    report = checker.check(answer)
    sentences = [
        sentence.model_copy(update={"status": "unchecked", "findings": [], "unproven": [claim]})
        if claim in sentence.text
        else sentence.model_copy(update={"risk": 0.99})
        for sentence in report.sentences
    ]
    return judge_report(client, report.model_copy(update={"sentences": sentences}), answer, checker)


@pytest.mark.parametrize(
    ("label", "status", "unproven"),
    [
        ("supported", "supported", []),
        ("contradicted", "unsupported", []),
        ("not_stated", "unsupported", []),
        ("no_claim", "unchecked", ["720 hours"]),
    ],
)
def test_a_judge_settles_an_unproven_claim_first(label, status, unproven):
    client = Scripted({"label": label, "passage": 1}, scope="unchecked", max_calls=1)
    report = judged_with_unproven(client, "We care. That is 720 hours.", "720 hours")
    assert (report.sentences[1].status, report.sentences[1].unproven) == (status, unproven)


def test_a_verdict_on_another_clause_proves_nothing():
    client = Scripted({"label": "supported", "passage": 2}, {"label": "no_claim"}, concurrency=1)
    (sentence,) = judged_with_unproven(client, "Write to us; say 720 hours.", "720 hours").sentences
    assert (sentence.status, sentence.unproven) == ("unchecked", ["720 hours"])


def test_with_no_model_verify_lists_unproven_claims_as_uncertain(monkeypatch):
    draft = "Ask [NAME] within 720 hours."
    report = Checker(SOURCE).check(draft)
    changes = {"status": "unchecked", "findings": [], "unproven": ["NAME", "720 hours"]}
    report = report.model_copy(
        update={"sentences": [report.sentences[0].model_copy(update=changes)]}
    )
    monkeypatch.setattr(Checker, "check", lambda *_, **__: report)
    result = verify(None, SOURCE, draft)
    assert [draft[claim.start : claim.end] for claim in result.uncertain] == ["720 hours"]
    assert result.passed
