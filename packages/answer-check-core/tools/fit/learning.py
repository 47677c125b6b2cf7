"""Fits the alignment's linear weights, and the trees of each score."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from math import copysign
from os import cpu_count

import lightgbm
import numpy as np
from corpus import FOLDS
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from answer_check_core._align.comparison import FEATURES, RIVAL_FEATURES
from answer_check_core._decide.scores import FAMILIES, backing_features

TREES = {
    "alignment": 50,
    "fit": 70,
    "miss": 60,
    "value": 200,
    "name": 120,
    "reference": 80,
    "detail": 80,
}
TREES |= {"wording": 160, "swap": 120, "statement": 100, "backed": 60, "fix": 100}
SETTINGS = {
    **{
        "objective": "binary",
        "num_leaves": 14,
        "max_depth": 5,
        "max_bin": 31,
        "use_missing": False,
    },
    **{
        "min_data_in_leaf": 10,
        "lambda_l2": 3,
        "feature_fraction": 0.4,
        "boost_from_average": False,
    },
    **{"seed": 1, "deterministic": True, "force_col_wise": True, "num_threads": 1, "verbose": -1},
}
LEARNING = 12
"""The learning rate times the number of trees."""
# For each score, the features that can only raise it and those that can only lower it.
WRONG = (
    """backing_behind_heading_named alters_a_copy rival_score rival_appeal miss_strength
    miss_shown lead closeness local left_run right_run clause_share passage_share missing_share
    missing_words unsourced unsourced_share new_count backing_other_period claims_astray says_all
    answer_new_share names_it none_agree ends_against""",
    """fit_strength margin appeal_margin backing_score backing_chance agreeing given is_aside
    stated condition_here three_passage_share shared_pairs digits_in_sources digits_nearby
    describes_another are_synonyms later_agrees rival_is_within is_of_change day_in_sources
    voices_differ in_title is_rerun later_sources admits_here they_count_none""",
)
DIRECTIONS = {
    "alignment": (
        " ".join(
            name
            for name in FEATURES
            if not name.startswith(("behind", "other", "is_", "in_", "rank", "subject"))
        ),
        " ".join(name for name in FEATURES if name.startswith(("behind", "other", "rank"))),
    ),
    "fit": (
        "prior slots fine_slots surprise is_as_round least_pull most_pull least_tie most_tie",
        "steps stray_units excess_time",
    ),
    "miss": ("prior is_as_round least_pull most_pull least_tie most_tie", "steps stray_units"),
    "backed": (WRONG[1], " ".join([WRONG[0], *(f"worst_{family}" for family in FAMILIES)])),
    "fix": ("rival_appeal rival_lead rival_score rival_own_share alters_a_copy", "other_appeal"),
}


def _minimised(loss, size):
    return minimize(loss, np.zeros(size), jac=True, method="L-BFGS-B", options={"maxiter": 80}).x


def _logistic(table, labels, weights):
    """The last weight is the bias."""
    table = sparse.hstack([table, np.ones((table.shape[0], 1))]).tocsr()

    def loss(coefficients):
        odds, held = table @ coefficients, np.append(coefficients[:-1], 0)
        error = weights @ (np.logaddexp(0, odds) - labels * odds) + held @ held
        return error, table.T @ (weights * (expit(odds) - labels)) + 2 * held

    return _minimised(loss, table.shape[1])


class Fitted:
    """One score on all the data, and on all but each fold.

    Features from 0 to 1 get a weight first, which serves the rare ones, and trees fit the rest.
    """

    def __init__(self, name, rows, names=None):
        """A row is its features, its label or None, its weight and its fold."""
        counts = Counter(
            k for features, label, *_ in rows if label is not None for k, v in features.items() if v
        )
        self.names = list(names or sorted(key for key, count in counts.items() if count >= 4))
        self.table = table = _table([row[0] for row in rows], self.names)
        known = np.array([label is not None for _, label, *_ in rows])
        labels, weights, self.folds = (
            np.array([row[i] or 0 for row in rows], float) for i in (1, 2, 3)
        )
        self.linear = np.flatnonzero((table.min(0) >= 0) & (table.max(0) <= 1) & (not names))
        raising, lowering = map(str.split, DIRECTIONS.get(name, WRONG))
        signs = [(key in raising) - (key in lowering) for key in self.names]
        settings = SETTINGS | {
            "monotone_constraints": signs,
            "learning_rate": LEARNING / TREES[name],
        }

        def train(chosen):
            part = sparse.csr_matrix(table[chosen][:, self.linear])
            line = _logistic(part, labels[chosen], weights[chosen]).round(2)
            start = part @ line[:-1] + line[-1]
            data = lightgbm.Dataset(
                table[chosen], labels[chosen], weight=weights[chosen], init_score=start
            )
            return line, lightgbm.train(settings, data, TREES[name])

        with ThreadPoolExecutor(cpu_count()) as pool:
            self.models = list(
                pool.map(train, [known & (self.folds != fold) for fold in range(FOLDS + 1)])
            )

    def log_odds(self, table, folds):
        """Each row's, by the model that did not see its fold."""
        odds = np.zeros(len(table))
        for fold, (line, booster) in enumerate(self.models[:FOLDS]):
            if (part := table[folds == fold]).size:
                trees = booster.predict(part, raw_score=True, num_threads=1)
                odds[folds == fold] = trees + part[:, self.linear] @ line[:-1] + line[-1]
        return odds

    def chances(self):
        return expit(self.log_odds(self.table, self.folds))

    def exported(self, fold):
        """The last fold leaves nothing out."""
        line, booster = self.models[fold]

        def node(tree):
            if "leaf_value" in tree:
                return round(tree["leaf_value"], 3)
            children = node(tree["left_child"]), node(tree["right_child"])
            return [
                tree["split_feature"],
                _threshold(tree["threshold"]),
                *children,
                round(tree["internal_value"], 3),
            ]

        return {
            "features": self.names,
            "bias": line[-1],
            "linear": {
                self.names[i]: w for i, w in zip(self.linear, line.tolist(), strict=False) if w
            },
            "trees": [node(each["tree_structure"]) for each in booster.dump_model()["tree_info"]],
        }


def _threshold(exact):
    """A split just below zero must not be rounded to zero, which is on its other side."""
    return round(exact, 4) or copysign(1e-6, exact)


def _table(rows, names):
    places = {key: place for place, key in enumerate(names)}
    table = np.zeros((len(rows), len(names)), dtype=np.float32)
    for number, features in enumerate(rows):
        found = {places[key]: value for key, value in features.items() if value and key in places}
        table[number, list(found)] = list(found.values())
    return table


def fit_rivals(alignment, contests):
    """A conditional logit: which of a wrong claim's facts is its fix, given their alignment."""
    vectors = np.array([vector for found, _, _ in contests for vector in found], dtype=np.float32)
    right = np.array([is_it for _, marks, _ in contests for is_it in marks], dtype=float)
    owner = np.repeat(np.arange(len(contests)), [len(marks) for _, marks, _ in contests])
    folds = np.array([fold for *_, fold in contests])[owner]
    aligned, extras = (
        alignment.log_odds(vectors[:, : len(FEATURES)], folds),
        vectors[:, len(FEATURES) :],
    )
    is_rival = extras.any(1) | (right > 0)

    def loss(coefficients):
        odds = np.exp(aligned + extras @ coefficients) * is_rival
        total, chosen = np.bincount(owner, odds), np.bincount(owner, odds * right)
        return np.log(total / chosen).sum(), extras.T @ (
            odds * (1 / total[owner] - right / chosen[owner])
        )

    return dict(
        zip(RIVAL_FEATURES, _minimised(loss, len(RIVAL_FEATURES)).round(2).tolist(), strict=True)
    )


def fit_derivations(groups):
    """One of a right figure's fits is its working: first the likeliest, then the best scored."""
    scores = [[each["prior"] for each in found] for found, *_ in groups]
    for _ in range(2):
        rows = []
        for (found, is_right, weight, fold), odds in zip(groups, scores, strict=True):
            rows.append((found[int(np.argmax(odds))], is_right, weight, fold))
            rows += [(each, False, weight / 10, fold) for each in found if not is_right]
        fitted = Fitted("fit", rows)
        table = _table([each for found, *_ in groups for each in found], fitted.names)
        sizes = [len(found) for found, *_ in groups]
        odds = fitted.log_odds(table, np.repeat([fold for *_, fold in groups], sizes))
        scores = np.split(odds, np.cumsum(sizes)[:-1])
    return fitted


def fit_scores(answers):
    """`backed` is fitted on the other scores as they come out on answers that they did not see."""
    fitted = {}
    for family in FAMILIES:
        found = [
            (e, a)
            for a in answers
            for s in a.statements
            for e in s.examples
            if e.weighed.signal.family == family
        ]
        rows = [(e.weighed.features, e.is_wrong, a.weight, a.fold) for e, a in found]
        fitted[family] = Fitted(family, rows)
        for (example, _), chance in zip(found, fitted[family].chances(), strict=True):
            example.weighed = example.weighed._replace(wrong=float(chance))
    rows = [
        (
            backing_features([e.weighed for e in s.examples]),
            None if s.is_wrong is None else not s.is_wrong,
            a.weight,
            a.fold,
        )
        for a in answers
        for s in a.statements
    ]
    fitted["backed"] = Fitted("backed", rows)
    rows = [
        (*fix, a.weight, a.fold)
        for a in answers
        for s in a.statements
        for e in s.examples
        for fix in e.fixes
        if e.weighed.wrong > 0.2
    ]
    fitted["fix"] = Fitted("fix", rows)
    return fitted
