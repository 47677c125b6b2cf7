import pytest

from answer_check_core import Evidence, Finding, Sentence
from answer_check_core.extend import assemble_report
from answer_check_mcp._io.json_text import to_json
from answer_check_mcp._server.fitting import DEFAULT_RESULT_BYTES, SMALLEST_RESULT_BYTES, fit
from answer_check_mcp._server.sources import Gathered
from answer_check_mcp._server.tool_report import tool_report


def report_of(*groups, issues=()):
    """Each group is a count, a status, the text of each sentence, and its number of findings."""
    sentences, answer = [], ""
    for count, status, text, faults in groups:
        for number in range(count):
            start, answer = len(answer), answer + text
            sentences.append(
                Sentence(
                    text=text,
                    start=start,
                    end=len(answer),
                    status=status,
                    findings=[Finding(rule="a_rule", start=start, end=start + 1)] * faults,
                    details=["The source says otherwise."] * faults,
                    evidence=[Evidence(source=0, start=0, end=300, quote="q" * 300)],
                    risk=number % 10 / 10,
                )
            )
    return assemble_report(
        sentences, checked="All.", issues=issues, corrected_answer=answer
    ), answer


def test_a_small_report_is_untouched():
    report, _ = report_of((3, "supported", "It is 5. ", 0))
    assert fit(report, DEFAULT_RESULT_BYTES) == report


def test_faults_and_the_riskiest_sentences_are_kept_longest():
    groups = (500, "supported", "Yes. ", 0), (500, "unchecked", "Hm. ", 0)
    report, _ = report_of(*groups, (3, "unsupported", "No. ", 1))
    short = fit(report, DEFAULT_RESULT_BYTES)
    assert short.sentences[-3:] == report.sentences[-3:]
    assert short.corrected_answer == report.corrected_answer
    assert min(sentence.risk for sentence in short.sentences[:-3]) >= 0.5
    assert "500 of 500 supported sentences are left out" in short.checked
    assert f"{503 - len(short.sentences)} least risky of 500 unchecked" in short.checked


@pytest.mark.parametrize("budget", [SMALLEST_RESULT_BYTES, DEFAULT_RESULT_BYTES])
@pytest.mark.parametrize(
    ("group", "issues"),
    [
        ((5000, "unsupported", "7.\n\n", 1), []),
        ((1, "unsupported", "7, " * 6000, 6000), []),
        ((1, "unsupported", "価" * 20_000, 1), []),
        ((1, "unsupported", "No.", 1), ["Missing: " + "é" * 2000] * 200),
    ],
    ids=["many sentences", "many findings", "wide characters", "many issues"],
)
def test_the_worst_reports_fit_and_still_show_a_fault(group, issues, budget):
    report, answer = report_of(group, issues=issues)
    short = fit(report, budget)
    assert len(to_json(short.model_dump()).encode()) <= budget
    assert "Shortened" in short.checked
    assert (short.passed, short.unsupported) == (False, report.unsupported)
    assert short.sentences[0].findings
    assert all(answer[item.start : item.end] == item.text for item in short.sentences)


def test_unproven_claims_outlast_other_unchecked_sentences():
    report, _ = report_of((400, "unchecked", "That comes to $3,800 in all. ", 0))
    first = report.sentences[0].model_copy(update={"unproven": ["$3,800"], "risk": 0.0})
    rest = [sentence.model_copy(update={"risk": 0.2}) for sentence in report.sentences[1:]]
    report = report.model_copy(update={"sentences": [*rest, first]})
    for brief in (True, False):
        shown = tool_report(report, Gathered((), {}, ()), None, SMALLEST_RESULT_BYTES, brief=brief)
        assert [sentence["unproven"] for sentence in shown["sentences"]] == [["$3,800"]]
        assert ("Shortened" in shown["checked"]) != brief
