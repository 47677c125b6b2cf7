import json
import re
from pathlib import Path

import pytest

SUPPORTED = {"label": "supported", "passage": 1}
NOT_STATED = {"label": "not_stated", "passage": 0}


def inside(tag, prompt):
    return re.search(f"<{tag}>(.*)</{tag}>", prompt, re.DOTALL)[1]


def careful(prompt, _):
    return NOT_STATED if re.search(r"Everyone|\$15", inside("statement", prompt)) else SUPPORTED


def saved():
    return json.loads(Path("saved.json").read_bytes())


def test_a_judge_is_measured(run_eval, labelled, model):
    model.reply = careful
    run = run_eval(labelled, *model.flags, "--save", "saved.json")
    assert (run.code, run.err) == (0, "")
    assert "the rules and the judge stub" in run.out
    assert ["wrong", "2", "0", "0"] in run.rows
    assert ["judge_not_stated", "1", "0", "100.0%"] in run.rows
    judge = saved()["judge"]
    assert (judge["model"], judge["calls"], judge["incomplete_answers"]) == ("stub", 5, 0)


@pytest.mark.parametrize(("tool", "measured"), [("check_answer", True), ("verify", False)])
def test_a_saved_result_is_a_measurement_of_that_prompt_only(
    run_eval, labelled, model, cli, tool, measured
):
    model.reply = lambda *_: SUPPORTED | {"failures": []}
    run_eval(labelled, *model.flags, "--tool", tool, "--save", "saved.json")
    files = dict.fromkeys(["answer.txt", "source.txt"], "The office has a garden.")
    flags = [*model.flags, "--judge-measurement", "saved.json", "--json"]
    checked = cli("check", "answer.txt", "-s", "source.txt", *flags, files=files)
    assert json.loads(checked.out)["judge"]["measured"] is measured


def test_runs_show_the_variance_even_under_a_presets_fixed_seed(run_eval, labelled, model):
    model.names = ["google/gemma-4-E4B-it"]
    model.reply = lambda prompt, body: SUPPORTED if body["seed"] else careful(prompt, body)
    preset = ["--judge-url", model.url, "--judge-preset", "gemma4-e4b"]
    run = run_eval(labelled, *preset, "--runs", "2", "--mistakes")
    assert ["wrong", "3", "0", "1"] in run.rows
    assert ["recall", "50.0%", "100.0%", "35.4%"] in run.rows
    assert "missed scope-inflation (called supported) in 1 of 2 runs" in run.out


def test_an_answer_that_the_judge_fails_on_is_reported(run_eval, labelled, model):
    model.reply = lambda prompt, body: None if "Everyone" in prompt else careful(prompt, body)
    run = run_eval(labelled, *model.flags)
    assert run.code == 0
    assert "the judge left 1 of 3 answers partly or wholly unread" in run.out
    assert ["wrong", "1", "1", "0"] in run.rows


def test_the_call_cap_is_reported(run_eval, labelled, model):
    model.reply = careful
    run = run_eval(labelled, *model.flags, "--judge-max-calls", "1", "--max-blocked", "100%")
    assert "left 2 of 3 answers" in run.out
    assert (run.code, "did not finish" in run.err) == (1, True)


@pytest.mark.parametrize("names", [["stub"], ["another"]])
def test_a_judge_that_is_unavailable_gives_no_result(run_eval, model, names):
    model.reply, model.names = lambda *_: None, names
    run = run_eval(*model.flags, "--smoke", "--save", "saved.json")
    assert (run.code, run.out) == (1, "")
    assert "judge unavailable" in run.err
    assert not Path("saved.json").exists()


def test_a_bad_case_stops_the_run_before_any_call(run_eval, row, write, model):
    run = run_eval(write(row("a", "Hi there."), row("b", "Hi.", sources=[])), *model.flags)
    assert (run.code, model.bodies) == (2, [])
    assert "Case 'b' cannot be checked" in run.err


def test_verify_is_measured_without_a_judge(run_eval, labelled):
    run = run_eval(labelled, "--tool", "verify")
    assert ["wrong", "1", "1", "0"] in run.rows
    assert ["right", "0", "3", "0"] in run.rows


def test_consistency_reaches_verify(run_eval, labelled, model):
    model.reply = lambda *_: {"failures": []}
    assert "(verify, consistency 3)" in run_eval(labelled, *model.flags, "--consistency", "3").out
    assert len(model.bodies) == 9


@pytest.mark.parametrize(
    ("claim", "match", "same", "caught", "false_alarms"),
    [
        ("Staff adore the place.", "place", None, 0, 1),
        ("Staff adore the place.", "judge", True, 1, 0),
        ("Staff adore the place.", "judge", False, 0, 1),
        ("the garden", "place", None, 1, 0),
        ("the garden", "judge", False, 0, 0),
        ("Everyone enjoys the garden.", "judge", None, 1, 0),
    ],
)
def test_matching(run_eval, row, write, model, claim, match, same, caught, false_alarms):
    def reply(prompt, _):
        if "<draft>" in prompt:
            return {
                "failures": [{"claim": claim, "reason": "No.", "error_type": "scope-inflation"}]
            }
        pairs.append((inside("first", prompt), inside("second", prompt)))
        return {"same": same}

    pairs, model.reply = [], reply
    path = write(row("a", "«Everyone» enjoys the garden. Staff adore the place."))
    assert run_eval(path, *model.flags, "--match", match, "--save", "saved.json").code == 0
    confusion = saved()["confusion"]
    assert confusion["wrong"]["unsupported"] == caught
    assert confusion["right"]["unsupported"] == false_alarms
    assert pairs == ([] if same is None else [(claim, "Everyone enjoys the garden.")])
