"""The risk score ranks prose, and its weights can be fitted again."""

import runpy
from pathlib import Path

from answer_check_core import check
from answer_check_core._data import settings

TESTS = Path(__file__).parent
SOURCE = (
    "The council repaired the harbour wall. Traders welcomed the news. Winter was mild. "
    "A school opened nearby. Volunteers planted the orchard."
)


def risk(sentence):
    return check(sentence, SOURCE).sentences[0].risk


def test_invented_prose_ranks_above_a_paraphrase():
    invented = risk("Angry residents blockaded the motorway and demanded compensation.")
    assert invented > risk("The harbour wall was repaired by the council.")


def test_a_count_that_the_sources_lack_raises_the_risk():
    assert risk("Volunteers planted three orchards.") > risk("Volunteers planted orchards here.")


def test_the_fitting_script_reads_a_feature_for_every_weight():
    samples = runpy.run_path(str(TESTS.parent / "tools/risk_samples.py"))
    answers = list(samples["read_answers"](TESTS / "data/rounds/round-1.jsonl"))
    features = {name for each in answers for found, _ in each["sentences"] for name in found}
    for weights in settings("risk").values():
        assert set(weights) == features | {"bias", "strict_threshold"}
