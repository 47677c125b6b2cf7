"""Measure one case in this process and print the result as JSON. run.py starts it.

The arguments are a checker, a case and the case's own arguments. Times are processor seconds, so
that other work on the machine counts for little.
"""

import json
import resource
import runpy
import sys
import time
from collections import Counter
from pathlib import Path

import documents
import floors
from checkers import CHECKERS

CORE_TESTS = Path(__file__).parents[2] / "packages/answer-check-core/tests"
BAD_INPUTS = runpy.run_path(str(CORE_TESTS / "bad_inputs.py"))["BAD_INPUTS"]
ANSWER_SIZE, SOURCE_SIZE, QUESTION_SIZE = 20_000, 200_000, 20_000
FIRST_CHECK = {
    "answer": "The Pro plan costs $25 a month. Customers may request a refund within 30 days.",
    "sources": [
        {"text": "The Pro plan costs $20 a month. Customers must request a refund within 30 days."}
    ],
}


def timed(work):
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def per_answer(checker, rows):
    """Each row is checked once, after a small one has paid for imports and word lists."""
    checker(documents.dense(1_000, 15_000, seed=-1))
    seconds, verdicts = timed(lambda: [each[2] for row in rows for each in checker(row)])
    return {"seconds": seconds / len(rows), "verdicts": Counter(verdicts)}


def rows_of(name):
    """The dense case, generated prose, or a labelled file."""
    if name == "dense":
        return [documents.dense()]
    if name == "ordinary":
        return [documents.ordinary(seed) for seed in range(2, 202)]
    with Path(name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def corpus(checker, name):
    return per_answer(checker, rows_of(name))


def floor(checker, stage, name=None):
    if stage == "importing":
        return {"seconds": floors.importing()}
    checker(documents.dense(1_000, 15_000, seed=-1))
    rows = rows_of(name)
    return {"seconds": sum(map(floors.STAGES[stage], rows)) / len(rows)}


def dense(checker, times="1"):
    sizes = {"answer_chars": ANSWER_SIZE, "source_chars": SOURCE_SIZE * int(times)}
    return per_answer(checker, [documents.dense(*sizes.values()) | {"limits": sizes}])


def bad(checker, name, place):
    """What is not bad is the dense case's."""
    row = documents.dense()
    if place == "question":
        row["question"] = BAD_INPUTS[name](QUESTION_SIZE)
    if place in ("answer", "both"):
        row["answer"] = BAD_INPUTS[name](ANSWER_SIZE)
    if place in ("source", "both"):
        row["sources"] = [{"text": BAD_INPUTS[name](SOURCE_SIZE)}]
    return per_answer(checker, [row])


def second_answer(checker):
    """Two different one-paragraph answers on the dense sources; the first pays for the index."""
    from answer_check_core import Checker

    checker(documents.dense(1_000, 15_000, seed=-1))
    row = documents.dense()
    first, second = row["answer"].split("\n\n")[:2]
    indexing, indexed = timed(lambda: Checker(row["sources"]))
    checking, _ = timed(lambda: indexed.check(first))
    return {"first": indexing + checking, "seconds": timed(lambda: indexed.check(second))[0]}


def first_check(checker):
    return {"seconds": timed(lambda: checker(FIRST_CHECK))[0]}


CASES = {case.__name__: case for case in (corpus, floor, dense, bad, second_answer, first_check)}


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


if __name__ == "__main__":
    name, case, *arguments = sys.argv[1:]
    print(json.dumps(CASES[case](CHECKERS[name], *arguments) | {"megabytes": peak_megabytes()}))
