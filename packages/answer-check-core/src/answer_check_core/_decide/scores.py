"""The three scores: that a claim is wrong, that a statement is backed, and that a fix is right."""

from collections.abc import Sequence
from typing import NamedTuple

from .._checks.signal import Case, Remedy, Signal
from .._trees import SCORES

FAMILIES = ("value", "name", "reference", "detail", "wording", "swap", "statement")
_OF_FIXES = ("miss_", "fit_strength", "is_", "stated", "rivals", "missing_", "nearest_", "alters_")


class Weighed(NamedTuple):
    signal: Signal
    features: dict[str, float]
    wrong: float


def features_of(case: Case, signal: Signal) -> dict[str, float]:
    statement = case.statement
    return {**statement.cues, **signal.features, "is_aside": not statement.asserts(signal.span[0])}


def weigh(case: Case, signal: Signal) -> Weighed:
    features = features_of(case, signal)
    wrong = 1.0 if signal.family == "certain" else SCORES[signal.family].chance(features)
    return Weighed(signal, features, wrong)


def fix_features(weighed: Weighed, remedy: Remedy) -> dict[str, float]:
    """The remedy's own features, with what the signal knows of the others."""
    kept = {name: value for name, value in weighed.features.items() if name.startswith(_OF_FIXES)}
    return {**kept, **remedy.features, f"is_{weighed.signal.family}_signal": 1.0}


def backing_features(weighed: Sequence[Weighed]) -> dict[str, float]:
    """The statement's own features, with the worst score of each family of signals."""
    features = next((dict(w.features) for w in weighed if w.signal.family == "statement"), {})
    # The name or period of a figure's own fact stands or falls with that figure.
    weighed = [each for each in weighed if not each.features.get("describes_another")]
    for family in FAMILIES:
        own = [each.wrong for each in weighed if each.signal.family == family]
        features[f"worst_{family}"] = max(own, default=0)
    stated = [w.features for w in weighed if w.features.get("stated")]
    features["untraced"] = sum(each.signal.is_untraced for each in weighed)
    features["least_margin"] = min((each["margin"] for each in stated), default=20)
    features["least_backing"] = min((each["backing_score"] for each in stated), default=20)
    return features
