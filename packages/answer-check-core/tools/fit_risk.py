"""Fits the weights in `_data/risk.toml` on answers whose wrong spans are labelled.

    uv run --with numpy python packages/answer-check-core/tools/fit_risk.py CORPUS.jsonl...

The corpora are JSON Lines as `answer-check eval` reads them. The printed figures are
cross-validated, with all the answers to one source in the same fold.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from risk_samples import FOLDS, read_answers

WEIGHTS = Path(__file__).parents[1] / "src/answer_check_core/_data/risk.toml"
# No kind of text has enough errors to fit alone, so each departs only a little from shared weights.
SHARED_RIDGE, OWN_RIDGE = 50.0, 500.0
# Of right, unchecked sentences. Where most answers are wrong, F1 alone hardly minds false alarms.
MOST_ALARMS = 0.07


def matrix(sentences):
    return np.array([[1.0, *features.values()] for features, _ in sentences])


def fit(answers):
    """Each kind of text's weights, by logistic regression with Newton's method."""
    models = sorted({answer["model"] for answer in answers})
    sentences = [each for answer in answers for each in answer["sentences"]]
    kinds = np.array([answer["model"] for answer in answers for _ in answer["sentences"]])
    plain, y = matrix(sentences), np.array([is_wrong for _, is_wrong in sentences])
    x = np.hstack([plain, *(plain * (kinds == model)[:, None] for model in models)])
    # A feature's penalty goes with its variance, so that its scale does not matter.
    ridges = [SHARED_RIDGE] + [OWN_RIDGE] * len(models)
    ridge = np.diag(np.concatenate([each * plain.var(axis=0) + 0.001 for each in ridges]))
    weights = np.zeros(x.shape[1])
    for _ in range(25):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = x.T @ (x * (p * (1 - p))[:, None]) + ridge
        weights += np.linalg.solve(curvature, x.T @ (y - p) - ridge @ weights)
    shared, *own = np.split(weights, len(ridges))
    return {model: shared + each for model, each in zip(models, own, strict=True)}


def score_out_of_fold(answers):
    for fold in range(FOLDS):
        weights = fit([answer for answer in answers if answer["fold"] != fold])
        for answer in (each for each in answers if each["fold"] == fold):
            own = weights[answer["model"]]
            scores = matrix(answer["sentences"]) @ own if answer["sentences"] else np.array([])
            answer["risks"] = (1 / (1 + np.exp(-scores))).round(2)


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

    sentences = (
        (risk, is_wrong)
        for answers in corpora.values()
        for answer in answers
        for risk, (_, is_wrong) in zip(answer["risks"], answer["sentences"], strict=True)
    )
    right = np.array([risk for risk, is_wrong in sentences if not is_wrong])
    allowed = [each for each in range(5, 100) if (right >= each / 100).mean() <= MOST_ALARMS]
    return max(allowed, key=quality) / 100


def main():
    answers = [answer for path in sys.argv[1:] for answer in read_answers(Path(path))]
    score_out_of_fold(answers)
    names = ["bias", *next(a["sentences"][0][0] for a in answers if a["sentences"])]
    lines = ["# Written by tools/fit_risk.py."]
    for model, weights in fit(answers).items():
        corpora = defaultdict(list)
        for answer in (each for each in answers if each["model"] == model):
            corpora[answer["corpus"]].append(answer)
        threshold = best_threshold(corpora)
        for corpus, own in corpora.items():
            print(f"{model} {corpus}: AUC {auc(own):.2f}, F1 {answer_f1(own, threshold):.3f}")
        lines += ["", f"[{model}]", f"strict_threshold = {threshold}"]
        lines += [f"{name} = {weight:.3f}" for name, weight in zip(names, weights, strict=True)]
    WEIGHTS.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
