"""Figures that are all their source's figure times one factor, as in a recipe for more people."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from .._align.claims import Claim
from .._align.mentions import Mention
from .._values.quantity import Quantity, closeness
from .shown import SHOWN_STRENGTH, Shown
from .terms import Derivation

_FEWEST_ALIKE = 3
_LIKELY = -1.5
"""The alignment from which a fact is taken for the claim's original."""


def scaled_figures(claims: Sequence[Claim]) -> Shown:
    pairs: list[tuple[Quantity, Mention, Quantity]] = []
    for claim in claims:
        ours = claim.mention.figure
        rivals = [
            each for each in claim.alignments[:1] if not each.agreement and each.score > _LIKELY
        ]
        for fact in (each.fact for each in rivals):
            if (
                ours
                and fact.figure
                and ours.unit is fact.figure.unit
                and ours.amount > 0 < fact.figure.amount
            ):
                pairs.append((ours, fact, fact.figure))
    # One mistake that is repeated is not three figures that agree on a factor.
    distinct = dict.fromkeys((ours.amount, theirs.amount) for ours, _, theirs in pairs)
    ratios = Counter(f"{ours / theirs:.3g}" for ours, theirs in distinct)
    factor, count = ratios.most_common(1)[0] if ratios else ("", 0)
    if count < max(_FEWEST_ALIKE, len(distinct) / 2):
        return {}
    shown: Shown = {}
    for ours, fact, theirs in pairs:
        result = replace(ours, written=theirs.amount * Decimal(factor), scale=0)
        working = f"{fact.written} × {Decimal(factor):f}"
        is_right = bool(closeness(ours, result.written))
        shown[ours] = Derivation(working, result, SHOWN_STRENGTH / 2, 1, (fact,), True), is_right
    return shown
