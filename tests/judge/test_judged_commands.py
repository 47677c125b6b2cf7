"""What `check` and `batch` say of a judge's work."""

import json

import pytest

ANSWER = "We care. We listen. We try."


@pytest.fixture
def judged(command, model, tmp_path):
    (tmp_path / "source.txt").write_text(model.source)

    def run(name, *flags):
        flags += ("--judge-url", model.url, "--judge-model", "judge")
        if name == "check":
            return command("check", "-", "--source", "source.txt", *flags, stdin=ANSWER)
        row = json.dumps({"answer": ANSWER, "sources": model.source}) + "\n"
        return command("batch", "-", *flags, stdin=row * 3)

    return run


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_every_row_of_a_batch_is_judged(judged, model, jobs):
    model.script = [{"label": "contradicted", "passage": 3}]
    assert "Rules: judge_contradicted 9." in judged("batch", "--jobs", jobs).stderr


@pytest.fixture
def failing_calls(model):
    good = {"label": "supported", "passage": 1}
    model.script = lambda call: good if "care" in call.statement else "No."


def test_failed_calls_are_no_pass(judged, failing_calls):
    checked = judged("check")
    assert "Passed" not in checked.stdout and "2 not judged" in checked.stdout
    assert checked.returncode == 2


def test_nor_is_a_check_that_reached_the_cap(judged):
    checked = judged("check", "--judge-max-calls", "1")
    assert "Passed" not in checked.stdout and "2 not judged" in checked.stdout
    assert "raise --judge-max-calls" in checked.stdout
    assert checked.returncode == 2


def test_a_row_with_failed_calls_passes_no_gate(judged, failing_calls):
    gated = judged("batch", "--min-pass-rate", "100%")
    assert gated.returncode == 1
    assert "0 passed" in gated.stderr and "6 not judged" in gated.stderr
    assert judged("batch").returncode == 2


def test_nor_does_a_row_that_reached_the_cap(judged):
    gated = judged("batch", "--judge-max-calls", "1", "--min-pass-rate", "100%")
    assert gated.returncode == 1 and "6 not judged" in gated.stderr
