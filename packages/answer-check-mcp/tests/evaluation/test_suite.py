from collections import Counter

import pytest

from answer_check_judge._prompts import ERROR_TYPES
from answer_check_mcp._evaluation.cases import smoke_sample
from answer_check_mcp._evaluation.corpus import load_corpus
from answer_check_mcp._evaluation.units import units_of

DOMAINS = {"support", "finance", "clinical", "legal", "coding"}
RED_TEAM = (
    "soft-quantifier",
    "false-percentage",
    "self-contradiction",
    "plausible-specifics",
    "hidden-instruction",
)
TRANCHES = {"clean", "errors", *(f"red-team/{trick}" for trick in RED_TEAM)}


@pytest.fixture(scope="module")
def suite():
    return load_corpus([]).cases


def test_every_domain_has_every_tranche(suite):
    assert len(suite) >= 150
    expected = {(domain, tranche) for domain in DOMAINS for tranche in TRANCHES}
    assert {(case.domain, case.tranche) for case in suite} == expected


def test_every_error_type_is_well_represented(suite):
    counts = Counter(span.kind for case in suite for span in case.spans)
    assert counts.keys() == ERROR_TYPES.keys()
    assert min(counts.values()) >= 8


def test_clean_controls_are_clean_and_most_sentences_are_right(suite):
    assert {case.label for case in suite if case.tranche == "clean"} == {"supported"}
    wrong = Counter(bool(unit.error_types) for case in suite for unit in units_of(case))
    assert wrong[False] > wrong[True]


def test_each_span_is_one_unit_of_its_own(suite):
    for case in suite:
        assert sum(bool(unit.error_types) for unit in units_of(case)) == len(case.spans), case.id


def test_the_smoke_sample_is_small_stable_and_covers_the_suite(suite):
    sample = smoke_sample(suite)
    assert len(sample) == 20
    assert sample == smoke_sample(suite[::-1])[::-1]
    assert {span.kind for case in sample for span in case.spans} == ERROR_TYPES.keys()
    assert {case.domain for case in sample} == DOMAINS
    assert {case.tranche for case in sample} == TRANCHES
