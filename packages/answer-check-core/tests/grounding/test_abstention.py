import re
from pathlib import Path

import pytest

from answer_check_core import Source
from answer_check_core._grounding.abstention import abstains
from answer_check_core._grounding.patterns import expand, wording

SOURCES = [
    Source(
        "Check-in is at 3pm and check-out is at 11am. Breakfast costs $18. The Pro plan has a "
        "30-day trial. Orders usually ship in 2 days. Reception is open 24 hours."
    )
]


def answers(name):
    return Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()


def test_declines():
    assert [answer for answer in answers("declines.txt") if not abstains(answer, SOURCES)] == []


def test_does_not_decline():
    assert [answer for answer in answers("does_not_decline.txt") if abstains(answer, SOURCES)] == []


def test_a_refusal_wrapped_over_lines():
    assert abstains("The documents do not\r\nmention parking.", [])


def test_a_statement_beside_a_refusal_must_come_from_the_sources():
    answer = "The fee isn't stated. The garage is behind the hotel."
    assert abstains(answer, [Source("Our garage is behind the hotel.")])
    assert not abstains(answer, SOURCES)


@pytest.mark.parametrize("table", sorted(wording().keys() - {"words", "phrases"}))
def test_each_pattern_matches_its_example(table):
    entries = wording()[table].items()
    assert [example for example, entry in entries if not re.search(expand(entry), example)] == []
