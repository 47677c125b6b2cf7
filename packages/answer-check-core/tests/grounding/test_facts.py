from pathlib import Path

import pytest

from answer_check_core import InputError
from answer_check_core._grounding.facts import missed_facts

# An expected fact, then answers that state it (+) and answers that do not (-).
CASES = Path(__file__).with_name("expected_facts.txt").read_text(encoding="utf-8")


def cases():
    fact = None
    for line in CASES.strip().splitlines():
        if line[:2] in ("+ ", "- "):
            yield fact, line[2:], line[0] == "+"
        else:
            fact = line


@pytest.mark.parametrize(("fact", "answer", "is_stated"), list(cases()))
def test_a_fact_is_matched_by_value_and_whole_words(fact, answer, is_stated):
    assert missed_facts(answer, [fact]) == ([] if is_stated else [fact])


def test_every_answer_states_itself():
    assert [answer for _, answer, _ in cases() if missed_facts(answer, [answer])] == []


def test_layout_does_not_hide_a_fact():
    answer = "## Terms\r\n- You have thirty\r\ndays.\r\n- No fee\r\n- Free shipping\r\n"
    assert missed_facts(answer, ["30 days", "no fee", "free shipping"]) == []


def test_missed_facts_keep_their_order_and_are_named_once():
    assert missed_facts("It is red.", ["blue", "red", "amber", "blue"]) == ["blue", "amber"]


def test_a_blank_fact_is_refused():
    with pytest.raises(InputError, match=r"expected_facts\[1\]` is blank"):
        missed_facts("It is red.", ["red", " "])
