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


def test_many_figures_do_not_hide_a_wrong_one_after_them():
    lines = [
        f"Readings were {', '.join(str(1000 + 70 * i + 7 * j) for j in range(10))}."
        for i in range(20)
    ]
    report = check("\n".join([*lines, ANSWER]), ["\n".join(lines), SOURCE])
    assert [each.text for each in report.sentences if each.findings] == [ANSWER.partition(" It")[0]]


def test_a_sentence_with_too_many_figures_says_so_and_does_not_pass():
    crowded = f"The readings were {', '.join(map(str, range(3000, 3300, 2)))}."
    report = check(crowded, crowded)
    assert (report.passed, report.unsupported) == (False, 0)
    assert "more than 100 figures" in report.issues[0]
