"""Scores how likely each fact is to be what a claim is about, whatever its value."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import takewhile
from math import log
from operator import eq, mul, sub
from typing import NamedTuple

from .._data import weights as fitted
from .._document.words import listed_terms
from .._passages.mentions import Mention, periods_in
from .._read.attachment import OWN, Weights, overlay
from .._trees import SCORES
from .._values.moments import Date
from .._values.quantity import Agreement, Quantity
from .statements import Statement

_RELATIVE = (
    *("own_share", "distinct", "near", "row_named", "column_named", "heading_named"),
    "passage_share",
)
FEATURES = (
    *_RELATIVE,
    *("own_mass", "inherited", "their_share", "left_run", "right_run", "same_period"),
    *("other_period", "company", "same_previous", "same_next", "rank"),
    *("is_cell", "in_table", "is_named", "subject_mass", "same_noun", "same_unit"),
    *("other_unit", "other_rate", "same_bound", "same_step", "same_end"),
    *("same_stage", "other_stage", "is_latest"),
    *(f"behind_{name}" for name in _RELATIVE),
)
"""What a claim and a fact have in common, and how far behind the best fact that is."""
RIVAL_FEATURES = ("gap", "used_here", "used_elsewhere")
"""What makes a fact that disagrees a likely replacement, besides."""

_WEAK = 0.3
_FIRM = 0.7
_WIDEST_GAP = 3.0


class Alignment(NamedTuple):
    fact: Mention
    agreement: Agreement
    vector: tuple[float, ...]
    """In the order of `FEATURES`, then `RIVAL_FEATURES`."""
    score: float
    """The log-odds that the claim is about this fact."""
    appeal: float

    @property
    def features(self) -> dict[str, float]:
        return dict(zip(FEATURES + RIVAL_FEATURES, self.vector, strict=True))


class Subject:
    """What a claim is said of: by its sentence and labels, and by the text before it."""

    def __init__(
        self, statement: Statement, claim: Mention, beside: set[str], said: Counter[str]
    ) -> None:
        """`beside` holds the keys of its sentence's or row's mentions, and `said` the answer's."""
        self.statement, self.claim, self.beside, self.said = statement, claim, beside, said
        own = claim.weights
        if statement.is_bare:
            own = overlay(dict.fromkeys(statement.carried, _FIRM), own)
        weak = listed_terms("weak")
        self.own: Weights = {t: w * _WEAK if t in weak else w for t, w in own.items()}
        self.mass = sum(self.own.values())
        self.all = overlay(statement.carried, self.own)
        self.inherited = {term: w for term, w in self.all.items() if term not in own}
        self.query = {term: w + claim.near.get(term, 0) for term, w in self.all.items()}
        self.periods = periods_in(self.all, 0.5)


@cache
def _as_rival() -> list[float]:
    return list(map(fitted("rivals").__getitem__, RIVAL_FEATURES))


def compare(subject: Subject, facts: Mapping[Mention, Agreement]) -> list[Alignment]:
    """Likeliest first. A term that all the facts share tells little, so it counts for less."""
    shared = {fact: sorted(subject.all.keys() & fact.weights.keys()) for fact in facts}
    spread: Weights = {}
    for fact, terms in shared.items():
        for term in terms:
            spread[term] = spread.get(term, 0.0) + fact.weights[term]
    rarity = {term: max(OWN, weight) ** -0.5 for term, weight in spread.items()}
    vectors = [_in_words(subject, f, shared[f], rarity) + _in_form(subject.claim, f) for f in facts]
    best = [max(column) for column, _ in zip(zip(*vectors, strict=True), _RELATIVE, strict=False)]
    score_of, alignments = SCORES["alignment"].of_vector, []
    for (fact, fit), own in zip(facts.items(), vectors, strict=True):
        vector = (*own, *map(sub, best, own))
        score = score_of(vector)
        extra = (0.0,) * len(RIVAL_FEATURES) if fit else _as_replacement(subject, fact)
        appeal = score + sum(map(mul, _as_rival(), extra))
        alignments.append(Alignment(fact, fit, vector + extra, score, appeal))
    # The text settles ties, so that the order of the sources does not.
    return sorted(alignments, key=lambda a: (-a.score, -a.agreement, a.fact.passage.text.text))


def _in_words(
    subject: Subject, fact: Mention, shared: list[str], rarity: Weights
) -> tuple[float, ...]:
    claim, statement, passage = subject.claim, subject.statement, fact.passage
    theirs, our_near, their_near = fact.weights, claim.near, fact.near
    own = distinct = near = inherited = covered = 0.0
    for term in shared:
        if term in subject.own:
            own += subject.own[term] * theirs[term]
            distinct += subject.own[term] * theirs[term] * rarity[term]
        else:
            inherited += subject.inherited[term] * theirs[term] * rarity[term]
        if term in their_near:
            covered += their_near[term]
            near += their_near[term] * our_near.get(term, 0) * rarity[term]
    periods = fact.periods if subject.periods else {}
    agreeing = [bool(ours & periods[a]) for a, ours in subject.periods.items() if a in periods]
    named = {"row": 0.0, "column": 0.0, "heading": 0.0}
    for label in passage.labels:
        if common := label.terms.intersection(shared):
            role = label.role if label.role in named else "heading"
            firmness = max(map(subject.all.__getitem__, common))
            named[role] = max(named[role], firmness * len(common) / len(label.terms))
    beside = passage.keys if len(subject.beside) > 1 else set()
    nearest = statement.nearest
    return (
        own / (subject.mass or 1),
        distinct,
        near,
        named["row"],
        named["column"],
        named["heading"],
        statement.share_in(passage),
        own,
        inherited,
        covered / (sum(their_near.values()) or 1),
        *map(common_run, claim.sides, fact.sides),
        any(agreeing),
        not all(agreeing),
        len((subject.beside & beside) - {fact.key, claim.key}),
        claim.between[0] == fact.between[0] != "",
        claim.between[1] == fact.between[1] != "",
        nearest.index(passage) if passage in nearest else len(nearest) + 2,
        bool(passage.cell),
        bool(claim.passage.cell),
        claim.value is None,
        subject.mass,
    )


def common_run(ours: Sequence[str], theirs: Sequence[str]) -> int:
    """How many words two lists start with in common."""
    return sum(takewhile(bool, map(eq, ours, theirs)))


def _in_form(claim: Mention, fact: Mention) -> tuple[float, ...]:
    ours, theirs = claim.value, fact.value
    end = getattr(ours, "range_end", "")
    same_end = bool(end) and end == getattr(theirs, "range_end", "")
    is_other_stage = (claim.stage < 0) != (fact.stage < 0) and fact.stage != 0
    stages = claim.stage == fact.stage != 0, is_other_stage, fact.stage > 0
    if not isinstance(ours, Quantity) or not isinstance(theirs, Quantity):
        # A name is like another that is written like it, as a figure is like one of its unit.
        is_alike = not ours and fact.start < fact.end and claim.shape == fact.shape
        return (0, is_alike, 0, 0, 0, 0, same_end, *stages)
    return (
        bool(ours.noun) and ours.noun[:4] == theirs.noun[:4],
        bool(ours.kind) and ours.unit.name == theirs.unit.name,
        ours.unit.name != theirs.unit.name and not fact.passage.cell,
        bool(ours.period and theirs.period) and ours.period is not theirs.period,
        bool(ours.bound) and ours.bound == theirs.bound,
        ours.step == theirs.step,
        same_end,
        *stages,
    )


def _as_replacement(subject: Subject, fact: Mention) -> tuple[float, ...]:
    is_other, is_here = fact.key != subject.claim.key, fact.key in subject.beside
    is_elsewhere = not is_here and fact.key in subject.said
    return gap_between(subject.claim, fact), is_other and is_here, is_other and is_elsewhere


def gap_between(claim: Mention, fact: Mention) -> float:
    """How far apart two values are, from 0 to 3. Mistakes are mostly near."""
    ours, theirs = claim.value, fact.value
    if isinstance(ours, Quantity) and isinstance(theirs, Quantity):
        pairs = zip(claim.sizes, fact.sizes, strict=True)
        return min(_WIDEST_GAP, *[abs(log(a / b)) if a and b else 2.0 for a, b in pairs])
    if isinstance(ours, Date) and isinstance(theirs, Date):
        parts = (ours.year, theirs.year), (ours.month, theirs.month), (ours.day, theirs.day)
        return max(0, sum(a != b for a, b in parts if a and b) - 1)
    return 0.0
