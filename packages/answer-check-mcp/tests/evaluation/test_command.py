import json
import re
from pathlib import Path

import pytest

from answer_check_mcp._evaluation.result import load_result

VERSION_1 = Path(__file__).parent / "data" / "result-v1.json"


def test_the_summary(run_eval, labelled):
    run = run_eval(labelled)
    assert (run.code, run.err) == (0, "")
    for expected in (
        ["Cases: 3 (cases.jsonl)"],
        ["Label \\ verdict", "unsupported", "unchecked", "supported"],
        ["wrong", "1", "1", "0"],
        ["right", "0", "1", "2"],
        ["precision", "100.0%", "20.7% to 100.0%"],
        ["recall", "50.0%", "9.5% to 90.5%"],
        ["F1", "66.7%", "17.3% to 95.0%"],
        ["quantity-distortion", "1", "1", "100.0%", "0"],
        ["scope-inflation", "1", "0", "0.0%", "0"],
        ["billing", "1", "100.0%", "3", "0.0%"],
        ["office", "1", "0.0%", "0", "-"],
        ["Rule", "caught", "false alarms", "precision"],
    ):
        assert expected in run.rows
    assert run.rows[-1][1:] == ["1", "0", "100.0%"]
    assert "Mistakes" not in run.out
    assert "model-labelled" not in run.out


def test_right_answers_blocked_and_harmed_come_first(run_eval, row, write):
    fixed = {"start": 21, "end": 24, "kind": "figure", "fix": "$10"}
    path = write(
        row("mislabelled", "The Basic plan costs $15 a month."),
        row("right", "The Basic plan costs $10 a month."),
        row("wrong", "The Basic plan costs «$15» a month.", spans=[fixed]),
    )
    run = run_eval(path, "--max-harmed", "1%")
    assert [cells[:2] for cells in run.rows if "% to " in cells[-1]][:3] == [
        ["right answers blocked", "50.0%"],
        ["right answers harmed", "50.0%"],
        ["answer F1", "66.7%"],
    ]
    assert run.code == 1
    assert ["right answers harmed", "-", "-"] in run_eval(path, "--tool", "verify").rows


@pytest.mark.parametrize("path", [VERSION_1, VERSION_1.with_name("result-v1-suite.json")])
def test_a_result_saved_by_the_first_release_opens_whole(run_eval, labelled, path):
    opened = load_result(path).model_dump(mode="json", exclude_unset=True)
    assert opened == json.loads(path.read_bytes())
    rows = run_eval(labelled, "--compare", path).rows
    assert ["right answers blocked", "-", "0.0% (0.0% to 79.3%)"] in rows


def test_the_default_input_is_the_suite_with_its_caveat(run_eval):
    run = run_eval("--smoke")
    assert "Cases: 20 (smoke sample of built-in suite)" in run.out
    assert "model-written and model-labelled, and the rules were developed on it" in run.out


def test_the_example_in_the_help_is_a_valid_case(run_eval, write):
    example = re.search(r'\{"id".*\]\}', run_eval("--help").out, re.DOTALL)[0]
    assert ["wrong", "1", "0", "0"] in run_eval(write(json.loads(example))).rows


def test_mistakes_are_listed_as_plain_text(run_eval, row, write):
    path = write(
        row("a\x1b[2J", "«Everyone [red]enjoys\x07 it.»", "odd\nkind"),
        row("b", "Refunds take 9 days."),
    )
    out = run_eval(path, "--mistakes").out
    assert "Mistakes: 2" in out
    assert "a\\x1b[2J [0:25] missed odd kind (called unchecked)" in out
    assert "  > Everyone [red]enjoys\\x07 it." in out
    assert re.search(r"b \[0:20\] false alarm by \w+.*\n  > Refunds take 9 days.\n  \S", out)
    assert "\x1b" not in out


def test_half_an_emoji_does_not_stop_a_run(run_eval, row, write):
    path = write(row("a", "«Everyone enjoys it \ud83d.»"))
    assert run_eval(path, "--mistakes", "--save", "saved.json").code == 0
    assert json.loads(Path("saved.json").read_bytes())["mistakes"][0]["end"] == 21


@pytest.mark.parametrize(
    ("gate", "complaint"),
    [
        (["--min-recall", "0.5", "--max-false-alarms", "50%"], ""),
        (["--max-blocked", "0.5"], "right answers blocked are 100.00%, above --max-blocked 50.00%"),
        (["--min-recall", "51%"], "recall is 50.00%, below --min-recall 51.00%"),
        (["--max-false-alarms", "0"], "false alarms are 50.00%, above --max-false-alarms 0.00%"),
    ],
)
def test_gates(run_eval, row, write, gate, complaint):
    wrong = row("a", "Refunds take «9» days. «Everyone enjoys it.»")
    mislabelled = row("b", "Refunds take 9 days. Thanks for asking.")
    run = run_eval(write(wrong, mislabelled), *gate, "--save", "saved.json")
    assert (run.code, run.err) == ((1, f"Gate failed: {complaint}.\n") if complaint else (0, ""))
    assert Path("saved.json").exists()


@pytest.mark.parametrize(
    ("gate", "answer"), [("--min-recall", "Hi."), ("--max-false-alarms", "«Hi.»")]
)
def test_a_gate_with_nothing_to_test_fails(run_eval, row, write, gate, answer):
    run = run_eval(write(row("a", answer)), gate, "0")
    assert run.code == 1
    assert f"{gate} cannot be tested" in run.err


def test_strict_mode_is_measured(run_eval, row, write):
    path = write(row("a", "For your whole team that would come to roughly «$8,300»."))
    assert run_eval(path, "--min-recall", "1").code == 1
    assert run_eval(path, "--min-recall", "1", "--strict").code == 0


def test_saving_gives_the_same_bytes_each_time(run_eval, labelled):
    run_eval(labelled, "--save", "first.json")
    run_eval(labelled, "--save", "second.json")
    assert Path("first.json").read_bytes() == Path("second.json").read_bytes()
    saved = json.loads(Path("first.json").read_bytes())
    assert (saved["format_version"], saved["judge"], saved["metrics"]["recall"]) == (1, None, 0.5)


def test_a_version_1_result_still_compares(run_eval, labelled):
    run = run_eval(labelled, "--compare", VERSION_1)
    assert ["judge", "stub", "none"] in run.rows
    assert ["recall", "100.0% (34.2% to 100.0%)", "50.0% (9.5% to 90.5%)"] in run.rows
    assert ["scope-inflation", "100.0%", "0.0%"] in run.rows
    assert ["this run", "0", "1", "1.000"] in run.rows
    assert "Warning" not in run.out


def test_saved_results_compare_and_the_last_is_gated(run_eval, labelled):
    run_eval(labelled, "--save", "rules.json")
    labelled.unlink()
    run = run_eval("--compare", "rules.json", VERSION_1, "--min-recall", "1")
    assert (run.code, run.rows[-1]) == (0, [str(VERSION_1), "1", "0", "1.000"])
    assert run_eval("--compare", VERSION_1, "rules.json", "--min-recall", "1").code == 1


def test_results_on_different_cases_get_a_warning_and_no_paired_test(run_eval, row, write):
    out = run_eval(write(row("a", "Hi.")), "--compare", VERSION_1).out
    assert "not all made on the same cases" in out
    assert "McNemar" not in out


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "it is not one JSON object"),
        ("[]", "it has no format_version"),
        ('{"format_version": 2}', "has format_version 2, and this version reads 1"),
        ('{"format_version": 1}', "`checker_version`: Field required"),
    ],
)
def test_a_file_that_is_no_result(run_eval, content, message):
    Path("saved.json").write_text(content)
    run = run_eval("--compare", "saved.json", VERSION_1)
    assert run.code == 2
    assert message in run.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--min-recall", "60"], "expected a share such as 0.6 or 60%"),
        (["--min-recall", "nan"], "expected a share"),
        (["--runs", "0"], "expected a whole number above 0"),
        (["--runs", "2"], "--runs needs a judge"),
        (["--match", "judge"], "--match judge needs a judge"),
        (["--consistency", "3"], "--consistency needs a judge"),
        (["--tool", "verify", "--strict"], "do not go with --strict"),
        (["--split", "all"], "--split applies only to RAGTruth"),
        (["absent.jsonl"], "Cannot read absent.jsonl"),
        (["--compare", "absent.json"], "Cannot read absent.json"),
        (["--compare", VERSION_1, VERSION_1], "PATH has no effect"),
        (["--save", "."], "is a folder"),
        (["--save", "absent/saved.json"], "the folder absent does not exist"),
        (["--save", "cases.jsonl"], "would overwrite a file that is not"),
        (["--max-answer-chars", "40"], "Case 'figure' cannot be checked"),
        (["--max-answer-chars", "40"], "The flag is --max-answer-chars"),
    ],
)
def test_bad_options(run_eval, labelled, arguments, message):
    run = run_eval(labelled, *arguments)
    assert (run.code, run.out) == (2, "")
    assert message in run.err
