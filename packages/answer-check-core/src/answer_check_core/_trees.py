"""A score: weights on named features and a sum of small decision trees, in plain Python."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import reduce
from itertools import accumulate, repeat
from math import exp
from operator import getitem, mul, or_
from struct import Struct
from typing import Any

from ._data import weights

_MOST_LEAVES = 16


class Trees:
    """A node is `[feature, threshold, at most, above, value]`, and a leaf is its value.

    All the trees are walked at once. One integer has a bit for each leaf, each feature's value
    clears those that it rules out, and the lowest bit that a tree has left is its leaf.
    """

    def __init__(self, fitted: Mapping[str, Any]) -> None:
        self.names: list[str] = fitted["features"]
        self.trees: list[Any] = fitted["trees"]
        self.bias: float = fitted["bias"]
        self.linear: list[float] = [fitted["linear"].get(name, 0.0) for name in self.names]
        splits: list[dict[float, int]] = [{} for _ in self.names]
        self._leaves: list[dict[int, float]] = [{} for _ in self.trees]

        def gather(node: Any, leaves: dict[int, float], shift: int) -> int:
            if not isinstance(node, list):
                leaves[bit := 1 << len(leaves)] = node
                return bit
            below = gather(node[2], leaves, shift)
            splits[node[0]][node[1]] = splits[node[0]].get(node[1], 0) | below << shift
            return below | gather(node[3], leaves, shift)

        shifts = range(0, _MOST_LEAVES * len(self.trees), _MOST_LEAVES)
        for tree, leaves, shift in zip(self.trees, self._leaves, shifts, strict=True):
            gather(tree, leaves, shift)
        self._firsts, self._all = sum(1 << shift for shift in shifts), (1 << shifts.stop) - 1
        self._thresholds = [sorted(each) for each in splits]
        self._cleared = [[0, *accumulate(map(s.__getitem__, sorted(s)), or_)] for s in splits]
        self._lanes = Struct(f"<{len(self.trees)}H")

    def of_vector(self, vector: Iterable[float]) -> float:
        """Without the linear weights."""
        cleared = map(getitem, self._cleared, map(bisect_left, self._thresholds, vector))
        left = self._all ^ reduce(or_, filter(None, cleared), 0)
        reached = (left & ~(left - self._firsts)).to_bytes(self._lanes.size, "little")
        return float(sum(map(getitem, self._leaves, self._lanes.unpack(reached)), self.bias))

    def log_odds(self, features: Mapping[str, float]) -> float:
        """A feature that is not given is 0."""
        vector = list(map(features.get, self.names, repeat(0.0)))
        return self.of_vector(vector) + float(sum(map(mul, self.linear, vector)))

    def chance(self, features: Mapping[str, float]) -> float:
        return 1 / (1 + exp(-self.log_odds(features)))

    def contributions(self, features: Mapping[str, float]) -> dict[str, float]:
        """How far each feature moved the log-odds, along the paths taken. Largest first."""
        vector = [features.get(name, 0.0) for name in self.names]
        moved = dict(zip(self.names, map(mul, self.linear, vector), strict=True))
        for node in self.trees:
            while node.__class__ is list:
                child = node[2] if vector[node[0]] <= node[1] else node[3]
                name, value = self.names[node[0]], child[4] if child.__class__ is list else child
                moved[name] += value - node[4]
                node = child
        return dict(sorted(moved.items(), key=lambda each: -abs(each[1])))


class _Scores(dict[str, Trees]):
    """Each is loaded when first asked for."""

    def __missing__(self, name: str) -> Trees:
        return self.setdefault(name, Trees(weights(name)))


SCORES = _Scores()
