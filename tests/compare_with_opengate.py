"""Runs check_grounding and opengate-grounding on the same calls, and prints both verdicts.

uv run --with opengate-grounding==0.1.0 python tests/compare_with_opengate.py
"""

import json
from pathlib import Path

import opengate_grounding

from answer_check_core import InputError, check_grounding


def ours(call):
    try:
        return check_grounding(**call).grounded
    except InputError:
        return "error"


def theirs(call):
    return opengate_grounding.check_grounding(
        call["answer"],
        call["context"],
        question=call.get("question"),
        anchors=call.get("expected_facts"),
        allowed_new_numbers=call.get("allowed_new_numbers"),
        answerable=not call.get("must_abstain"),
    ).grounded


def main():
    lines = Path(__file__).with_name("grounding_calls.jsonl").read_text(encoding="utf-8")
    rows = [json.loads(line) for line in lines.splitlines()]
    differences = 0
    print(f"{'kind':20}{'ours':7}{'theirs':8}answer")
    for row in rows:
        our_verdict, their_verdict = ours(row["call"]), theirs(row["call"])
        differences += our_verdict != their_verdict
        print(f"{row['kind']:20}{our_verdict!s:7}{their_verdict!s:8}{row['call']['answer']!r}")
    print(f"The verdicts differ on {differences} of {len(rows)} calls.")


if __name__ == "__main__":
    main()
