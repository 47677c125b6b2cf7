"""Shares and their 95% intervals, from counts."""

from __future__ import annotations

from math import comb, sqrt
from statistics import NormalDist

from .result import Answers, Confusion, Metrics, UnitCounts

Fractions = dict[str, tuple[int, int]]
"""Each metric's part and whole."""

_Z = NormalDist().inv_cdf(0.975)


def metrics_of(fractions: Fractions) -> Metrics:
    return Metrics(
        **{
            name: _on_scale(name, part / whole) if whole else None
            for name, (part, whole) in fractions.items()
        }
    )


def intervals_of(fractions: Fractions, runs: int) -> dict[str, tuple[float, float]]:
    """Wilson intervals. Further runs see the same units again, so they do not narrow them."""
    intervals = {}
    for name, (part, whole) in fractions.items():
        if whole:
            low, high = _wilson(part / whole, whole / runs)
            intervals[name] = (_on_scale(name, low), _on_scale(name, high))
    return intervals


def answer_f1(answers: Answers) -> float | None:
    part, whole = answer_fractions(answers)["answer_f1"]
    return _on_scale("answer_f1", part / whole) if whole else None


def sign_test(better: int, worse: int) -> float:
    """The chance of a split at least this uneven between equal checkers (McNemar, exact)."""
    changed = better + worse
    tail = sum(comb(changed, count) for count in range(min(better, worse) + 1))
    return min(1.0, 2 * tail / (1 << changed))


def answer_fractions(answers: Answers) -> Fractions:
    return {
        "blocked": (answers.blocked, answers.right),
        "harmed": (0, 0) if answers.harmed is None else (answers.harmed, answers.right),
        "answer_f1": (answers.caught, answers.wrong + answers.blocked),
    }


def unit_fractions(confusion: Confusion, noticed: UnitCounts) -> Fractions:
    wrong, right = confusion.wrong, confusion.right
    return {
        "precision": (wrong.unsupported, wrong.unsupported + right.unsupported),
        "recall": (wrong.unsupported, wrong.total),
        "f1": (wrong.unsupported, wrong.total + right.unsupported),
        "false_alarms": (right.unsupported, right.total),
        "wrong_supported": (wrong.supported, wrong.total),
        "right_supported": (right.supported, right.total),
        "noticed": (noticed.wrong, wrong.total),
        "asked": (noticed.right, right.total),
    }


def _on_scale(name: str, share: float) -> float:
    # F1 is no proportion, but it rises with one, J = TP / (TP + FN + FP), and so do its bounds.
    return 2 * share / (1 + share) if name.endswith("f1") else share


def _wilson(share: float, size: float) -> tuple[float, float]:
    weight = _Z**2 / size
    centre = (share + weight / 2) / (1 + weight)
    margin = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(0.0, min(share, centre - margin)), min(1.0, max(share, centre + margin))
