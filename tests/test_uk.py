"""UK law through the installed server and command, and inside the checker."""

import hashlib
import json
import os
import pickle
import runpy
import shutil
from pathlib import Path

import pytest

from answer_check_core import Checker, check
from answer_check_uk import UkResolver

SMALL_INDEX = Path(__file__).parents[1] / "packages/answer-check-uk/tests/small_index.py"
CAP = {
    "title": "Employment Rights Act 1996",
    "citation": "section 124",
    "text": "The compensatory award must not exceed £118,223.",
}
OUTCOMES = {
    "section 124 of the Employment Rihgts Act 1996": "ROUTE_BOUNDED",
    "Employment Fairness Act 1996": "EPISTEMIC_ABSTENTION_INSTRUMENT_NOT_FOUND",
    "section 999 of the Employment Rights Act 1996": "EPISTEMIC_ABSTENTION_PROVISION_NOT_FOUND",
    "the Companies Act": "ROUTE_AMBIGUOUS",
    "Article 6 GDPR": "ROUTE_OUT_OF_COVERAGE",
    "how much can I claim": "ROUTE_UNRESOLVED",
}


@pytest.fixture(scope="module")
def small_index(tmp_path_factory):
    return runpy.run_path(str(SMALL_INDEX))["write_index"](tmp_path_factory.mktemp("index"))


@pytest.fixture(scope="module")
def index(small_index):
    return Path(os.environ.get("ANSWER_CHECK_UK_INDEX") or small_index).expanduser().absolute()


@pytest.fixture(scope="module")
def resolver(index):
    return UkResolver(index)


@pytest.mark.anyio
@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_tool_gives_all_six_outcomes_over_stdio(connect, index, resolver, mode):
    async with connect("--uk-index", index, mode=mode) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        results = [
            await client.call_tool("resolve_uk_citation", {"citation": citation})
            for citation in [*OUTCOMES, " ", 124]
        ]
    hints = tools["resolve_uk_citation"].annotations
    assert (hints.read_only_hint, hints.open_world_hint) == (True, False)

    *answers, blank, number = results
    assert [answer.structured_content["status"] for answer in answers] == list(OUTCOMES.values())
    real, invented, _, ambiguous, eu, _ = (answer.structured_content for answer in answers)
    assert real == {
        "status": "ROUTE_BOUNDED",
        "next_action": "RETRIEVE_BOUNDED",
        "coordinates": ["uk/ukpga/1996/18/s124"],
        "links": ["https://www.legislation.gov.uk/ukpga/1996/18/section/124"],
        "excluded": [],
        "corrections": [["rihgts", "rights"]],
        "suggestions": [],
        "candidates": [],
        "clarification": None,
        "repealed": False,
        "messages": [],
        "index_snapshot": resolver.index_snapshot,
        "format_version": 1,
    }
    assert "Employment Rights Act 1996" in [offer["label"] for offer in invented["suggestions"]]
    assert "Companies Act 2006" in [offer["label"] for offer in ambiguous["candidates"]]
    assert eu["next_action"] == "DECLARE_OUT_OF_COVERAGE"
    assert blank.is_error and "blank" in blank.content[0].text
    assert number.is_error and "must be a string" in number.content[0].text


@pytest.mark.anyio
@pytest.mark.parametrize("has_index", [True, False])
async def test_the_variable_adds_the_tool_and_the_lookup(connect, index, resolver, has_index):
    draft = "The Employment Fairness Act 1996 protects workers."
    async with connect(env={"ANSWER_CHECK_UK_INDEX": str(index) if has_index else ""}) as client:
        names = [tool.name for tool in (await client.list_tools()).tools]
        result = await client.call_tool("check_answer", {"answer": draft, "sources": [draft]})
    assert ("resolve_uk_citation" in names) is has_index
    assert result.structured_content["passed"] is not has_index
    assert (resolver.index_snapshot in result.content[0].text) is has_index


@pytest.mark.parametrize("folder", ["missing", "damaged"])
def test_a_bad_index_stops_the_server(command, server_path, small_index, tmp_path, folder):
    (shutil.copytree(small_index, tmp_path / "damaged") / "titles.tbl").write_text("cut")
    result = command("--uk-index", folder, program=[server_path])
    assert (result.returncode, result.stdout) == (2, "")
    assert f"answer-check uk download {tmp_path / folder}" in result.stderr


@pytest.mark.parametrize(
    ("citation", "code", "shown"),
    [
        ("s. 13 Equality Act 2010", 0, "legislation.gov.uk/ukpga/2010/15/section/13"),
        ("Employment Rihgts Act 1996", 0, "rihgts -> rights"),
        ("Sex Discrimination Act 1975", 0, "Repealed"),
        ("Employment Fairness Act 1996", 1, "Close real title: Employment Rights Act 1996"),
        ("Companies Act", 1, "Companies Act 2006"),
        ("Lunar \x1b Mining Act 1996", 1, "Lunar \\x1b Mining"),
    ],
)
def test_resolve_at_the_shell(command, index, citation, code, shown):
    result = command("uk", "resolve", citation, "--uk-index", index)
    assert result.returncode == code
    assert shown in result.stdout


def test_download_then_resolve_with_no_folder_named(command, small_index, tmp_path):
    mirror = tmp_path / "mirror"
    archive = Path(shutil.make_archive(mirror / "index-uk-2026-09-28", "gztar", small_index))
    settings = {"XDG_DATA_HOME": str(tmp_path / "data"), "ANSWER_CHECK_UK_INDEX": ""}

    (mirror / "SHA256SUMS").write_text(f"{'0' * 64}  {archive.name}\n")
    refused = command("uk", "download", "--from", mirror, env=settings)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "does not match SHA256SUMS" in refused.stderr
    without = command("uk", "resolve", "Equality Act 2010", env=settings)
    assert without.returncode == 2
    assert "answer-check uk download" in without.stderr

    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    (mirror / "SHA256SUMS").write_text(f"{digest}  {archive.name}\n")
    fetched = command("uk", "download", "--from", mirror, env=settings)
    assert fetched.returncode == 0
    assert f"--uk-index {tmp_path / 'data/answer-check/uk-index'}" in fetched.stdout
    assert "kB" in fetched.stderr
    found = command("uk", "resolve", "--json", "Equality", "Act", "2010", env=settings)
    assert json.loads(found.stdout)["coordinates"] == ["uk/ukpga/2010/15"]


@pytest.mark.parametrize(
    "law",
    [
        "the Employment Fairness Act 1996",
        "section 3 of the Lunar Mining Act 2019",
        "section 999 of the Employment Rights Act 1996",
        "Employment Rights Act 1996, s. 999",
        "SI 2011/9999",
    ],
)
@pytest.mark.parametrize("repeated_in", ["nothing", "question", "source"])
def test_invented_law_is_unsupported_whoever_repeats_it(resolver, law, repeated_in):
    draft = f"Workers are protected by {law}."
    report = check(
        draft,
        [CAP, draft] if repeated_in == "source" else [CAP],
        question=f"Am I protected by {law}?" if repeated_in == "question" else None,
        law_resolver=resolver,
    )
    [sentence] = report.sentences
    assert sentence.status == "unsupported"
    rules = [finding.rule for finding in sentence.findings]
    assert resolver.index_snapshot in sentence.details[rules.index("invented_law")]


def test_each_citation_of_a_sentence_is_looked_up_alone(resolver):
    draft = "See the Employment Rights Act 1996 and the Lunar Mining Act 2019."
    [sentence] = check(draft, [CAP, draft], law_resolver=resolver).sentences
    assert sentence.ungrounded == ["Lunar Mining Act 2019"]


def test_real_law_in_the_sources_passes(resolver):
    draft = f"Under section 124 of the Employment Rights Act 1996, {CAP['text'].lower()}"
    assert check(draft, [CAP], law_resolver=resolver).sentences[0].status == "supported"


def test_real_law_that_the_sources_lack_is_reported_as_that(resolver):
    draft = "Section 13 of the Equality Act 2010 also applies."
    [sentence] = check(draft, [CAP], law_resolver=resolver).sentences
    assert sentence.status == "unsupported"
    assert "invented_law" not in sentence.reasons
    assert "is in the UK statute book" in " ".join(sentence.details)


def test_repealed_law_is_noted_and_passes(resolver):
    draft = "The Sex Discrimination Act 1975 covered job adverts."
    report = check(draft, [draft], law_resolver=resolver)
    assert report.passed
    assert "is repealed" in " ".join(report.sentences[0].details)


@pytest.mark.parametrize(
    ("draft", "more"),
    [
        ("The Lunar Mining Act 2019 (Cth) protects workers.", ""),
        ("The Lunar Mining Act of 2019 protects workers.", ""),
        ("The Lunar Mining Act 2019 protects workers.", "This guide is for staff in Kenya."),
        ("The Lunar Mining Act 2099 protects workers.", ""),
        ("The Police, Crime, Sentencing and Courts Act 2022 covers protests.", ""),
        ("The Equality Act 2010 and Data Protection Act 2018 both apply.", ""),
        ("Following Equality Act 2010 guidance, staff are trained.", ""),
        ("Under the UK's Equality Act 2010, staff are protected.", ""),
        ("Section 4 of the handbook reflects section 13 of the Equality Act 2010.", ""),
        ("Clause 77 of the contract is subject to the Equality Act 2010.", ""),
        ("Section 77 of the handbook reflects the Equality Act 2010.", ""),
        ("Paragraph 2 of Schedule 1 to the Equality Act 2010 defines it.", ""),
        ("Article 8 of the Equality Act 2010 is cited.", ""),
        ("Article 6 GDPR applies alongside the Data Protection Act 2018.", ""),
    ],
)
def test_real_foreign_and_newer_law_is_never_called_invented(resolver, draft, more):
    assert check(draft, [CAP, f"{more} {draft}"], law_resolver=resolver).passed


def test_an_untitled_source_can_show_that_the_law_is_the_uks(resolver):
    draft = "The Lunar Mining Act 2019 protects workers."
    assert check(draft, [draft], law_resolver=resolver).passed
    assert not check(draft, [f"{draft} Ask Acas for advice."], law_resolver=resolver).passed


def test_a_checker_with_a_resolver_pickles(resolver):
    checker = pickle.loads(pickle.dumps(Checker([CAP], law_resolver=resolver)))
    assert checker.check("See the Lunar Mining Act 2019.").sentences[0].reasons == ["invented_law"]
