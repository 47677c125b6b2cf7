"""Score the checker beside its two peers on labelled answers, and print a Markdown table.

    uv run nox -s accuracy -- CORPUS.jsonl...

Each file or folder is one corpus. All are scored on the units of `answer-check eval`.
"""

import argparse
from collections import Counter
from functools import partial
from pathlib import Path

from checkers import CHECKERS, ours

from answer_check_mcp._evaluation.corpus import load_corpus
from answer_check_mcp._evaluation.units import Verdict, units_of, verdict_on

SCORED = {"answer-check": ours, "strict": partial(ours, strict=True)} | CHECKERS


def count_verdicts(cases, checker):
    """By whether the unit is wrong, and its status."""
    counts = Counter()
    for case in cases:
        row = case.model_dump(exclude_none=True)
        verdicts = [Verdict(*verdict) for verdict in checker(row)]
        for unit in units_of(case):
            counts[bool(unit.error_types), verdict_on(unit, verdicts).status] += 1
    return counts


def units(counts, is_wrong):
    return sum(count for (wrong, _), count in counts.items() if wrong == is_wrong)


def shares(counts):
    cells = [(True, "unsupported"), (False, "unsupported"), (True, "supported")]
    return " / ".join(f"{100 * counts[at] / max(1, units(counts, at[0])):.1f}" for at in cells)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", nargs="+", type=Path)
    paths = parser.parse_args().corpora
    print("In percent: wrong units caught / right units flagged / wrong units called supported.\n")
    print(f"| Corpus | Wrong | Right | {' | '.join(SCORED)} |")
    print("|---|---:|---:|" + "---|" * len(SCORED))
    for path in paths:
        cases = load_corpus([path]).cases
        counts = [count_verdicts(cases, checker) for checker in SCORED.values()]
        sizes = f"{units(counts[0], True)} | {units(counts[0], False)}"
        print(f"| {path.stem} | {sizes} | {' | '.join(map(shares, counts))} |", flush=True)


if __name__ == "__main__":
    main()
