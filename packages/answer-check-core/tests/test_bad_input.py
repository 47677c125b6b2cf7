"""Bad input gets a sound report. The benchmark times the same texts at the limits."""

import runpy
from pathlib import Path

import pytest

from answer_check_core import check

HERE = Path(__file__).parent
BAD_INPUTS = runpy.run_path(str(HERE / "bad_inputs.py"))["BAD_INPUTS"]
assert_sound = runpy.run_path(str(HERE / "soundness.py"))["assert_sound"]

SOURCE = "The Pro plan costs $20 a month and includes 5 seats."
ANSWER = "The Pro plan costs $25 a month. It includes 5 seats."
# Past Python's limits on recursion (1,000 levels) and on reading an integer (4,300 digits).
SIZE = 6_000
NESTED_SIZE = 20_000


@pytest.fixture(params=BAD_INPUTS)
def text(request):
    return BAD_INPUTS[request.param](NESTED_SIZE if "nested" in request.param else SIZE)


def test_as_the_answer(text):
    assert_sound(check(text, SOURCE), text, [SOURCE])


def test_as_a_source(text):
    assert_sound(check(ANSWER, text), ANSWER, [text])


def test_as_both_and_as_the_question(text):
    assert_sound(check(text, text, question=text, strict=True), text, [text], text)


@pytest.mark.parametrize("name", ["digits", "nested JSON objects", "unclosed fence", "NULs", "CJK"])
def test_a_bad_source_does_not_hide_a_good_one(name):
    report = check(ANSWER, [BAD_INPUTS[name](SIZE), SOURCE])
    assert [sentence.status for sentence in report.sentences] == ["unsupported", "supported"]
    assert report.sentences[0].suggested[0] == "$20"


def test_an_answer_with_too_many_figures_says_what_was_not_tested():
    source = BAD_INPUTS["one long table"](20_000)
    report = check(" ".join(f"Site {n} pays ${n * 13}." for n in range(900, 1700)), source)
    assert "check it in parts" in report.checked
    assert report.sentences[0].status == "unsupported"
    last = report.sentences[-1]
    assert (last.status, last.details) == ("unchecked", ["Not every figure here was tested."])
