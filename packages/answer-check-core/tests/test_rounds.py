"""The rules hold their score on the labelled rounds. A sentence is wrong if a span overlaps it."""

import json
from pathlib import Path

import pytest

from answer_check_core import check

ROUNDS = Path(__file__).parent / "data/rounds"

# In percent: the fewest wrong sentences caught, and the most right sentences flagged.
GATES = {
    "round-1": (85, 2),
    "round-2": (80, 2),
    "round-3": (83, 2),
    "round-4": (85, 2),
    "round-5": (72, 4),
    "round-6": (49, 3),
    "round-7": (54, 3),
    "round-8": (52, 3),
    "round-9": (78, 2),
    "round-10": (83, 4),
    "round-11": (77, 3),
    "round-12": (76, 2),
    "round-agent": (83, 2),
    "round-filings": (79, 2),
    "round-filings-2": (84, 2),
    "round-filings-3": (65, 2),
    "round-filings-4": (62, 2),
    "round-filings-5": (60, 5),
    "round-filings-6": (48, 4),
    "round-statutes": (81, 2),
    "round-statutes-2": (55, 3),
    "round-statutes-3": (67, 3),
    "round-statutes-4": (80, 3),
    "round-statutes-5": (59, 3),
    "plain-1": (60, 4),
    "plain-2": (65, 5),
    "plain-3": (61, 3),
    "plain-4": (67, 2),
    "summaries": (23, 2),
    "paraphrases": (21, 2),
    "derived": (66, 7),
}


def checked_sentences(name):
    """Each sentence's case, its verdict, and whether it is labelled wrong."""
    for line in (ROUNDS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        for sentence in check(case["answer"], case["sources"], question=case["question"]).sentences:
            is_wrong = any(
                span["start"] < sentence.end and sentence.start < span["end"]
                for span in case["spans"]
            )
            yield case["id"], sentence, is_wrong


def test_every_round_has_a_gate():
    assert {path.stem for path in ROUNDS.glob("*.jsonl")} == set(GATES)


@pytest.mark.parametrize("name", GATES)
def test_the_rules_hold_their_score(name):
    wrong, right, misses, alarms = 0, 0, [], []
    for case_id, sentence, is_wrong in checked_sentences(name):
        wrong += is_wrong
        right += not is_wrong
        if is_wrong != (sentence.status == "unsupported"):
            (misses if is_wrong else alarms).append(
                f"{case_id}: {sentence.text} {sentence.reasons}"
            )
    fewest_caught, most_alarms = GATES[name]
    assert 100 * (wrong - len(misses)) / wrong >= fewest_caught, "\n".join(["Missed:", *misses])
    assert 100 * len(alarms) / right <= most_alarms, "\n".join(["False alarms:", *alarms])
