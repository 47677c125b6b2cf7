"""Fits every weight in `_data/weights`, then scores the natural answers, cross-validated.

uv run --group fit python packages/answer-check-core/tools/fit [MORE.jsonl...]
"""

import gc
import json
import sys
from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from choices import alignments_of, derivations_of
from corpus import FOLDS, fold_of, jobs, sources_of, touching
from examples import answers_of
from learning import Fitted, fit_derivations, fit_rivals, fit_scores

from answer_check_core import check
from answer_check_core._align import comparison
from answer_check_core._trees import SCORES, Trees

WEIGHTS = Path(comparison.__file__).parents[1] / "_data/weights"
by_fold = {}


def _start(scores):
    gc.set_threshold(200_000, 50, 50)
    by_fold.update({name: [Trees(each) for each in folds] for name, folds in scores.items()})


def _unseen(function, job):
    """Runs on scores that were fitted without this answer."""
    SCORES.update({name: folds[fold_of(job[0])] for name, folds in by_fold.items()})
    return function(job)


def over(function, every, scores):
    with Pool(initializer=_start, initargs=[scores]) as pool:
        return pool.map(partial(_unseen, function), every, 32)


def keep(name, fitted, scores):
    scores[name] = [fitted.exported(fold) for fold in range(FOLDS)]
    (WEIGHTS / f"{name}.json").write_text(json.dumps(fitted.exported(FOLDS), separators=(",", ":")))


def fit_alignment(every, scores):
    blank = {"features": [], "bias": 0, "linear": {}, "trees": []}
    found = over(alignments_of, every, {"alignment": [blank] * FOLDS})
    fitted = Fitted("alignment", [row for rows, _ in found for row in rows], comparison.FEATURES)
    rivals = fit_rivals(fitted, [each for _, contests in found for each in contests])
    (WEIGHTS / "rivals.json").write_text(json.dumps(rivals))
    keep("alignment", fitted, scores)


def fit_derivation(every, scores):
    found = over(derivations_of, every, scores)
    keep("fit", fit_derivations([group for fits, _ in found for group in fits]), scores)
    keep("miss", Fitted("miss", [row for _, misses in found for row in misses]), scores)


def outcomes_of(job):
    row = job[0]
    report = check(row["answer"], sources_of(row), question=row.get("question"))
    if row["label"] == "supported":
        return Counter(right=1, blocked=not report.passed, harmed=bool(report.corrected_answer))
    counts = Counter()
    for sentence in report.sentences:
        if touching(row["spans"], sentence.start, sentence.end):
            is_caught = sentence.status == "unsupported"
            counts.update(wrong=1, caught=is_caught, noticed=is_caught or bool(sentence.unproven))
    return counts


def print_totals(every, scores):
    natural = [job for job in every if job[0]["file"].startswith("natural/")]
    counts = sum(over(outcomes_of, natural, scores), Counter())
    for whole, parts in (("right", ("blocked", "harmed")), ("wrong", ("caught", "noticed"))):
        shares = (f"{part} {counts[part] / counts[whole]:.1%}" for part in parts)
        print(f"Of {counts[whole]} {whole}: {', '.join(shares)}")


def main():
    every, scores = jobs(map(Path, sys.argv[1:])), {}
    fit_alignment(every, scores)
    fit_derivation(every, scores)
    answers = [answer for found in over(answers_of, every, scores) for answer in found]
    for name, fitted in fit_scores(answers).items():
        keep(name, fitted, scores)
    print_totals(every, scores)


if __name__ == "__main__":
    main()
