"""Fits the weights in `_data/risk.toml` on answers whose wrong spans are labelled.

    uv run --with numpy python packages/answer-check-core/tools/fit_risk.py CORPUS.jsonl...

The corpora are JSON Lines as `answer-check eval` reads them. The printed figures are
cross-validated, with all the answers to one source in the same fold.
"""

import json
import sys
import zlib
from collections import defaultdict
from pathlib import Path

import numpy as np

from answer_check_core import Checker
from answer_check_core._rules.examination import Options, examine
from answer_check_core._rules.risk import features_of, model_name

WEIGHTS = Path(__file__).parents[1] / "src/answer_check_core/_data/risk.toml"
FOLDS = 5
RIDGE = 2.0


def read_answers(path):
    """Each answer's open sentences, as features with a label, and whether a rule failed it."""
    for line in path.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        library = Checker(row["sources"])._library
        examined = examine(row["answer"], library, Options(row.get("question") or ""))
        sentences = []
        for piece, verdicts in examined:
            start, end = piece.text.origin()
            is_wrong = any(span["start"] < end and start < span["end"] for span in row["spans"])
            open_cases = [v.case for v in verdicts if not v.flags and v.support is None]
            sentences += [(features_of(case), is_wrong) for case in open_cases]
        yield {
            "model": model_name(examined[0][1][0].case),
            "corpus": path.stem,
            "fold": zlib.crc32(row["sources"][0]["text"].encode()) % FOLDS,
            "is_wrong": row["label"] == "unsupported",
            "is_flagged": any(v.flags for _, verdicts in examined for v in verdicts),
            "sentences": sentences,
        }


def matrix(sentences):
    return np.array([[1.0, *features.values()] for features, _ in sentences])


def fit(answers):
    """Logistic regression by Newton's method."""
    sentences = [each for answer in answers for each in answer["sentences"]]
    x, y = matrix(sentences), np.array([is_wrong for _, is_wrong in sentences])
    weights, ridge = np.zeros(x.shape[1]), np.diag([0.0] + [RIDGE] * (x.shape[1] - 1))
    for _ in range(25):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = x.T @ (x * (p * (1 - p))[:, None]) + ridge
        weights += np.linalg.solve(curvature, x.T @ (y - p) - ridge @ weights)
    return weights


def score_out_of_fold(answers):
    for fold in range(FOLDS):
        weights = fit([answer for answer in answers if answer["fold"] != fold])
        for answer in (each for each in answers if each["fold"] == fold):
            scores = matrix(answer["sentences"]) @ weights if answer["sentences"] else np.array([])
            answer["risks"] = 1 / (1 + np.exp(-scores))


def answer_f1(answers, threshold):
    failed = [a["is_flagged"] or any(a["risks"] >= threshold) for a in answers]
    hits = sum(fails and answer["is_wrong"] for fails, answer in zip(failed, answers, strict=True))
    return 2 * hits / (sum(failed) + sum(answer["is_wrong"] for answer in answers))


def auc(answers):
    risks = np.concatenate([answer["risks"] for answer in answers])
    wrong = np.array([is_wrong for answer in answers for _, is_wrong in answer["sentences"]])
    return (risks[wrong][:, None] > risks[~wrong][None, :]).mean()


def best_threshold(corpora):
    """Neighbouring thresholds are averaged, so that a lucky one is not chosen."""

    def quality(hundredths):
        near = [(hundredths + step) / 100 for step in range(-2, 3)]
        return sum(answer_f1(answers, each) for answers in corpora.values() for each in near)

    return max(range(5, 70), key=quality) / 100


def main():
    models = defaultdict(list)
    for path in map(Path, sys.argv[1:]):
        for answer in read_answers(path):
            models[answer["model"]].append(answer)
    lines = ["# Written by tools/fit_risk.py."]
    for model, answers in sorted(models.items()):
        score_out_of_fold(answers)
        corpora = defaultdict(list)
        for answer in answers:
            corpora[answer["corpus"]].append(answer)
        threshold = best_threshold(corpora)
        for corpus, own in corpora.items():
            print(f"{model} {corpus}: AUC {auc(own):.2f}, F1 {answer_f1(own, threshold):.3f}")
        names = ["bias", *next(a["sentences"][0][0] for a in answers if a["sentences"])]
        lines += ["", f"[{model}]", f"strict_threshold = {threshold}"]
        lines += [f"{name} = {w:.3f}" for name, w in zip(names, fit(answers), strict=True)]
    WEIGHTS.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
