"""Features of a claim's best backing, its best rival, and the contest between them."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from math import exp

from .._align.claims import Claim
from .._align.comparison import FEATURES, RIVAL_FEATURES, Alignment
from .._document.words import words_of
from .._read.names import is_ordinary
from .._values.quantity import within_bound

_NONE = -8.0
_OF_BACKING = [f"backing_{name}" for name in FEATURES]
_OF_RIVAL = [f"rival_{name}" for name in FEATURES + RIVAL_FEATURES]


def rivalry_features(claim: Claim, claims: Sequence[Claim]) -> dict[str, float]:
    """`claims` are all those of its statement."""
    backing, rival, subject = claim.backing, claim.rival, claim.subject
    others = claim.others_among(claims)
    features: dict[str, float] = {
        "stated": max((each.agreement for each in claim.backings), default=0),
        "backings": len({each.fact.passage.text.text for each in claim.backings}),
        "repeats": subject.said[claim.mention.key] - 1,
        "subject_mass": subject.mass,
        "in_title": f" {' '.join(words_of(claim.mention.written))} "
        in claim.statement.index.titles,
        "rivals": len({each.fact.key for each in claim.rivals}),
        "margin": claim.margin,
        "others_margin": min((each.margin for each in others if each.backing), default=-_NONE),
        "describes_another": claim.describes_any(claims),
        "others_unbacked": sum(not each.backing for each in others),
    }
    features["backing_score"] = features["rival_score"] = features["rival_appeal"] = _NONE
    if backing:
        features.update(zip(_OF_BACKING, backing.vector, strict=False))
        odds = [(exp(min(30, each.score)), each.agreement) for each in claim.alignments]
        features["backing_chance"] = sum(o for o, fit in odds if fit) / sum(o for o, _ in odds)
        features["backing_score"] = backing.score
    if rival:
        features |= as_rival(claim, rival)
    return features


def as_rival(claim: Claim, rival: Alignment) -> dict[str, float]:
    features = dict(zip(_OF_RIVAL, rival.vector, strict=True))
    others = [each.appeal for each in claim.rivals if each.fact.key != rival.fact.key]
    features |= {
        "rival_score": rival.score,
        "rival_appeal": rival.appeal,
        "rival_lead": rival.appeal - max(others, default=_NONE),
        "rival_likeness": likeness(claim.mention.key, rival.fact.key),
    }
    ours, theirs = claim.mention.figure, rival.fact.figure
    if ours and theirs and not theirs.bound:
        features["rival_is_within"] = bool(within_bound(ours, theirs))
    if claim.mention.family == "name":
        # "The Company" and "Grants Administrator" may be other ways to name the same party.
        features["rival_is_term"] = all(map(is_ordinary, rival.fact.key.split()))
    if backing := claim.backing:
        features["rival_is_beside"] = rival.fact.passage is backing.fact.passage
        features["appeal_margin"] = backing.score - rival.appeal
    return features


def likeness(ours: str, theirs: str) -> float:
    """Of two spellings, from 0 to 1."""
    if len(ours) == len(theirs) < 8:
        same = sum(map(str.__eq__, ours, theirs)) / len(ours or "-")
        return 0.9 if sorted(ours) == sorted(theirs) and ours != theirs else same
    return SequenceMatcher(None, ours[:60], theirs[:60], autojunk=False).ratio()
