"""Inputs on which tools/fuzz.py once found a crash or an unsound report, cut to their smallest."""

import runpy
from pathlib import Path

import pytest

from answer_check_core import check

assert_sound = runpy.run_path(str(Path(__file__).with_name("soundness.py")))["assert_sound"]

FINDINGS = {
    "a combining mark between a letter and a digit": ("t\u03012", "2", ""),
}


@pytest.mark.parametrize(("answer", "source", "question"), FINDINGS.values(), ids=FINDINGS)
def test_the_report_is_sound(answer, source, question):
    assert_sound(check(answer, source, question=question, strict=True), answer, [source], question)
