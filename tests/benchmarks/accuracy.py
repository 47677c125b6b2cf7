"""Score the checker beside its two peers on labelled answers, and print a Markdown table.

    uv run nox -s accuracy -- CORPUS.jsonl...

Each file or folder is one corpus. All are scored on the units of `answer-check eval`.
"""

import argparse
from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from checkers import CHECKERS, ours

from answer_check_mcp._evaluation.corpus import load_corpus
from answer_check_mcp._evaluation.units import Verdict, units_of, verdict_on

SCORED = {"answer-check": ours, "strict": partial(ours, strict=True)} | CHECKERS
# Each column's count, and what that is a share of.
COLUMNS = {
    "Blocked": "right answers",
    "Harmed": "right answers",
    "Caught": "wrong",
    "Noticed": "wrong",
    "Passed bad": "wrong",
    "Alarms": "right",
    "Asked": "right",
    "Confirmed": "right",
}


def count(checker, case):
    outcomes = SCORED[checker](case.model_dump(exclude_none=True))
    counts = Counter()
    if case.label == "supported":
        counts["right answers"] = 1
        counts["Blocked"] = any(each.status == "unsupported" for each in outcomes)
        counts["Harmed"] = any(each.is_rewritten for each in outcomes)
    verdicts = [Verdict(*each[:3], unproven=each.is_unproven) for each in outcomes]
    for unit in units_of(case):
        verdict = verdict_on(unit, verdicts)
        is_flagged = verdict.status == "unsupported"
        names = ("right", "Alarms", "Asked", "Confirmed")
        if unit.error_types:
            names = ("wrong", "Caught", "Noticed", "Passed bad")
        found = (1, is_flagged, is_flagged or verdict.unproven, verdict.status == "supported")
        counts.update(dict(zip(names, found, strict=True)))
    return counts


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--checker", action="append", choices=SCORED, help="may be repeated")
    args = parser.parse_args()
    print(f"| Corpus | Checker | Right answers | Wrong units | {' | '.join(COLUMNS)} |")
    print("|---|---|" + "---:|" * (2 + len(COLUMNS)))
    with Pool() as pool:
        for path in args.corpora:
            cases = load_corpus([path]).cases
            for name in args.checker or SCORED:
                counts = sum(pool.map(partial(count, name), cases), Counter())
                cells = [path.stem, name, counts["right answers"], counts["wrong"]]
                cells += [f"{100 * counts[n] / (counts[of] or 1):.1f}" for n, of in COLUMNS.items()]
                print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
