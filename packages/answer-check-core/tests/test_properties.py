"""What holds for every input. For a longer search, set PROPERTY_EXAMPLES to a few thousand."""

import json
import os
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, assume, example, given, settings
from hypothesis import strategies as st

from answer_check_core import Checker, check

HERE = Path(__file__).parent
texts = SimpleNamespace(**runpy.run_path(str(HERE / "strategies.py")))
assert_sound = runpy.run_path(str(HERE / "soundness.py"))["assert_sound"]

seeded = settings(
    max_examples=int(os.environ.get("PROPERTY_EXAMPLES", "100")),
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)


def verdicts(answer, sources):
    return [(sentence.text, sentence.status) for sentence in check(answer, sources).sentences]


def sentence_at(report, position):
    return next(s for s in report.sentences if s.start <= position < s.end)


@seeded
@given(texts.any_text, st.lists(texts.any_text, min_size=1, max_size=2), st.booleans())
def test_offsets_slice_back_and_every_word_has_a_verdict(answer, sources, strict):
    assert_sound(check(answer, sources, strict=strict), answer, sources)


@seeded
@given(texts.cases(), st.data())
def test_offsets_slice_back_when_a_related_answer_and_source_are_damaged(case, data):
    answer, *sources = (data.draw(texts.damaged(st.just(text))) for text in [case[0], *case[1]])
    assume(any(map(str.isalnum, answer)))
    assert_sound(check(answer, sources), answer, sources)


@seeded
@given(texts.prose())
def test_prose_checked_against_itself_has_nothing_unsupported(source):
    report = check(source.text, source.text)
    assert [(s.text, s.details) for s in report.sentences if s.status == "unsupported"] == []
    assert report.supported


@seeded
@given(texts.prose(), st.data())
def test_changing_one_figure_to_a_new_value_is_caught(source, data):
    fact = data.draw(st.sampled_from(source.facts))
    changed = str(replace(fact, figure=data.draw(texts.new_figures(source))))
    answer = source.text.replace(str(fact), changed)
    figure_at = answer.index(changed) + len(fact.wording.partition("{n}")[0].format(who=fact.who))
    assert sentence_at(check(answer, source.text), figure_at).status == "unsupported"


def test_a_changed_figure_under_a_negated_bound_is_caught():
    source = (
        "Norvale does not accept orders of more than 2 units. "
        "Norvale charges $2 a month for its standard plan. "
        "Brightwick charges $12 a month for its standard plan."
    )
    assert check(source.replace("2 units", "5 units"), source).sentences[0].status == "unsupported"


@seeded
@given(texts.cases(), st.data())
def test_reordering_the_sources_changes_no_verdict(case, data):
    answer, sources = case
    assume(len(sources) > 1)
    reordered = data.draw(st.permutations(sources).filter(lambda order: order != sources))
    assert verdicts(answer, reordered) == verdicts(answer, sources)


@seeded
@given(texts.cases(), texts.unrelated(), st.integers(0, 3))
def test_adding_an_unrelated_source_changes_no_verdict(case, extra, place):
    answer, sources = case
    more = [*sources[:place], extra, *sources[place:]]
    assert verdicts(answer, more) == verdicts(answer, sources)


@seeded
@given(texts.cases())
def test_a_fixed_sentence_passes_a_second_check(case):
    answer, sources = case
    first = check(answer, sources)
    assume(first.corrected_answer is not None)
    pairs = zip(first.sentences, check(first.corrected_answer, sources).sentences, strict=True)
    fixed = [(before, after) for before, after in pairs if before.text != after.text]
    assert fixed
    for before, after in fixed:
        assert before.status == "unsupported"
        assert after.status != "unsupported"


PLANS = """\
| Name | Price | Seats | Storage |
| --- | --- | --- | --- |
| Norvale | $2 | 2 | 2 GB |
| Brightwick | $2 | 2 | 100 GB |"""


@seeded
@given(texts.cases())
@example(("The price of Norvale is $101.", [PLANS]))
def test_a_suggested_fix_mends_its_finding(case):
    answer, sources = case
    fixes = [f for s in check(answer, sources).sentences for f in s.findings if f.fix]
    assume(fixes)
    fix = fixes[0]
    mended = answer[: fix.start] + fix.fix + answer[fix.end :]
    again = sentence_at(check(mended, sources), fix.start).findings
    assert [f for f in again if f.start < fix.start + len(fix.fix) and fix.start < f.end] == []


PRINT_REPORTS = """
import json, locale, sys
from answer_check_core import check

try:
    locale.setlocale(locale.LC_ALL, "")
except locale.Error:
    pass  # Not installed here. Its variables are still set.
print(json.dumps([check(*case, strict=True).model_dump() for case in json.load(sys.stdin)]))
"""
DATED = (
    "It shipped on 03/04/2025 at 11:30 pm, a Thursday. İzmir paid 1.234,56 € on 1 March 2025.",
    ['{"shipped_at": "2025-04-03T23:30:00-08:00", "created": 1740787200}', "IZMIR paid €1,234.56."],
)


@pytest.fixture(scope="module")
def sample():
    """Drawn once, because a process for each example would be slow."""
    drawn = [DATED]

    @settings(seeded, max_examples=seeded.max_examples // 2)
    @given(texts.cases() | st.tuples(texts.any_text, st.lists(texts.any_text, min_size=1)))
    def draw(case):
        drawn.append(case)

    draw()
    # Through JSON, as the other processes get it: that joins adjacent surrogates.
    cases = json.loads(json.dumps(drawn))
    return cases, [json.dumps(check(*case, strict=True).model_dump()) for case in cases]


@pytest.mark.parametrize(
    "environment",
    [
        {"PYTHONHASHSEED": "0", "LC_ALL": "C", "PYTHONUTF8": "0", "TZ": "UTC0"},
        {"PYTHONHASHSEED": "1", "LC_ALL": "de_DE.UTF-8", "TZ": "EAST-14"},
        {"PYTHONHASHSEED": "4242", "LC_ALL": "tr_TR.UTF-8", "TZ": "WEST+11"},
    ],
    ids=lambda environment: environment["LC_ALL"],
)
def test_output_is_the_same_across_hash_seeds_locales_and_time_zones(sample, environment):
    cases, expected = sample
    printed = subprocess.check_output(
        [sys.executable, "-c", PRINT_REPORTS],
        input=json.dumps(cases).encode(),
        env=os.environ | environment,
    )
    assert [json.dumps(report) for report in json.loads(printed)] == expected


def test_output_is_the_same_across_threads(sample):
    cases, expected = sample
    # Neighbouring calls share a new checker, so that they race to build its lazy parts.
    calls = [(checker, a) for a, sources in cases for checker in [Checker(sources)] * 4]

    def report(call):
        return json.dumps(call[0].check(call[1], strict=True).model_dump())

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(report, calls)) == [each for each in expected for _ in range(4)]
    finally:
        sys.setswitchinterval(interval)
