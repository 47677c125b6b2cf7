"""The accuracy gates: totals over labelled answers, in percent. No single case is pinned."""

import json
from collections import Counter
from pathlib import Path

import pytest

from answer_check_core import check

DATA = Path(__file__).with_name("data")
CEILINGS = ("blocked", "harmed", "passed_bad")
GATES = {
    "sealed/natural": {"blocked": 6, "harmed": 0.4, "passed_bad": 3, "caught": 24, "noticed": 58},
    "sealed/statutes": {"blocked": 5, "harmed": 0, "passed_bad": 3, "caught": 50},
    "sealed/kinds": {"blocked": 10, "harmed": 0, "passed_bad": 5, "caught": 48},
    "sealed/puzzles": {"blocked": 6, "harmed": 0.4, "passed_bad": 3, "caught": 51},
    "sealed/reports": {"blocked": 9, "harmed": 0, "passed_bad": 3, "caught": 23},
    "short/field": {"blocked": 10, "harmed": 0, "passed_bad": 5, "caught": 55},
}


def scores(paths):
    """Right answers that fail or are rewritten, and what becomes of the sentences with mistakes."""
    right, wrong = Counter(), Counter()
    lines = [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()]
    for row in map(json.loads, lines):
        report = check(row["answer"], row["sources"], question=row["question"])
        if row["label"] == "supported":
            right.update(all=1, blocked=not report.passed, harmed=bool(report.corrected_answer))
            continue
        for span in row["spans"] or [{"start": 0, "end": len(row["answer"])}]:
            found = [s for s in report.sentences if s.start < span["end"] and span["start"] < s.end]
            is_caught = any(each.status == "unsupported" for each in found)
            wrong.update(
                all=1,
                caught=is_caught,
                noticed=is_caught or any(each.unproven for each in found),
                passed_bad=all(each.status == "supported" for each in found),
            )
    return {name: 100 * n / each["all"] for each in (right, wrong) for name, n in each.items()}


@pytest.mark.parametrize("name", GATES)
def test_the_totals_hold(name):
    found = scores([*DATA.glob(f"{name}.jsonl"), *DATA.glob(f"{name}/*.jsonl")])
    short = {
        score: round(found[score], 1)
        for score, gate in GATES[name].items()
        if (found[score] > gate if score in CEILINGS else found[score] < gate)
    }
    assert short == {}
