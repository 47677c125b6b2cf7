"""A score: weights on named features and a sum of small decision trees, in plain Python."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import exp
from typing import Any

from ._data import weights


class Trees:
    """A node is `[feature, threshold, at most, above, value]`, and a leaf is its value."""

    def __init__(self, fitted: Mapping[str, Any]) -> None:
        self.names: list[str] = fitted["features"]
        self.places = {name: place for place, name in enumerate(self.names)}
        self.trees: list[Any] = fitted["trees"]
        self.linear: dict[str, float] = fitted["linear"]
        self.bias: float = fitted["bias"]

    def _vector(self, features: Mapping[str, float]) -> list[float]:
        """A feature that is not given is 0."""
        vector, places = [0.0] * len(self.names), self.places
        for name, value in features.items():
            if value and name in places:
                vector[places[name]] = float(value)
        return vector

    def of_vector(self, vector: Sequence[float]) -> float:
        total = self.bias
        for node in self.trees:
            while node.__class__ is list:
                node = node[2] if vector[node[0]] <= node[1] else node[3]
            total += node
        return total

    def log_odds(self, features: Mapping[str, float]) -> float:
        linear = self.linear
        weighted = [linear[name] * value for name, value in features.items() if name in linear]
        return self.of_vector(self._vector(features)) + sum(weighted)

    def chance(self, features: Mapping[str, float]) -> float:
        return 1 / (1 + exp(-self.log_odds(features)))

    def contributions(self, features: Mapping[str, float]) -> dict[str, float]:
        """How far each feature moved the log-odds, along the paths taken. Largest first."""
        vector = self._vector(features)
        moved = {name: self.linear.get(name, 0) * value for name, value in features.items()}
        for node in self.trees:
            while node.__class__ is list:
                child = node[2] if vector[node[0]] <= node[1] else node[3]
                name, value = self.names[node[0]], child[4] if child.__class__ is list else child
                moved[name] = moved.get(name, 0.0) + value - node[4]
                node = child
        return dict(sorted(moved.items(), key=lambda each: -abs(each[1])))


class _Scores(dict[str, Trees]):
    """Each is loaded when first asked for."""

    def __missing__(self, name: str) -> Trees:
        return self.setdefault(name, Trees(weights(name)))


SCORES = _Scores()
