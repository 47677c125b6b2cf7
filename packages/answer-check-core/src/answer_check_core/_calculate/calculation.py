"""The ways in which one claim may have been worked out, each scored against chance."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import log
from operator import itemgetter
from typing import Literal, NamedTuple

from .._align.claims import Claim
from .._align.statements import Statement
from .._document.lazy import lazy
from .._passages.mentions import Mention
from .._read.reading import Value
from .._read.stance import cues_among
from .._trees import SCORES
from .._values.moments import Clock, Date, date_agreement, moment_agreement
from .._values.quantity import Quantity
from .calendar import moments_from, spans
from .operands import Pool, constants, merged, pool_for, terms_in
from .plausibility import link_features, unit_features
from .search import Search, Target, result_of
from .summaries import Summaries
from .terms import (
    ANY,
    COUNT,
    MEASURE,
    MONEY,
    OPERATIONS,
    PERCENT,
    Derivation,
    Term,
    amount_of,
    kind_of,
)

_MOST_MOMENTS = 5
_NEAR_MINUTES = 180


class Candidate(NamedTuple):
    term: Term
    result: Callable[[], Value]
    features: dict[str, float]


@dataclass(eq=False)
class Calculation:
    claim: Claim
    pointed: Pool
    asked: Sequence[Mention]
    said: Mapping[Mention, int]
    """The answer's usable values, each with how many sentences away it is."""
    around: Sequence[Statement]

    def __post_init__(self) -> None:
        claim = self.claim
        self.pool = pool_for(claim, self.pointed, self.asked, self.said)
        statement, figure = claim.statement, claim.mention.figure
        self.kind = kind_of(claim.mention, figure) if figure else claim.mention.family
        labels = [word for label in statement.passage.labels for word in label.words]
        self.words = statement.reading.words[:200] + labels
        self.cues = cues_among(self.words + statement.asked_words * statement.is_bare)
        is_measure = self.kind not in (MONEY, PERCENT, COUNT, ANY, "date", "clock")
        form = {f"is_{'measure' if is_measure else self.kind}": 1.0, "is_bare": statement.is_bare}
        self._shared = self.cues | form
        at = statement.reading.word_at(claim.mention.start)
        near = cues_among(statement.reading.words[max(0, at - 4) : at + 5])
        self._near_cues = near.keys() & {op.cue for op in OPERATIONS}
        self._here = {each.key for each, away in self.said.items() if not away and each.figure}

    @lazy
    def _search(self) -> Search:
        claim, figure = self.claim, self.claim.mention.figure
        assert figure
        summaries = Summaries(claim, self.kind, self.cues)
        terms = [
            *terms_in(self.pool, figure),
            *constants(frozenset(self.words + claim.statement.asked_words), self.kind),
            *summaries.of_sources(self.pointed),
            *summaries.of_answer(self.around, self.said),
            *spans(figure, self.pool),
        ]
        return Search(merged(terms, amount_of(figure)), self.cues)

    @lazy
    def _moments(self) -> list[tuple[Term, Date | Clock]]:
        assert isinstance(self.claim.mention.value, Date | Clock)
        return moments_from(self.claim.mention.value, self.pool)

    def best(self, score: Literal["fit", "miss"], most_steps: int) -> Derivation | None:
        assert self.claim.mention.value
        found = (self.fits if score == "fit" else self.misses)(self.claim.mention.value, most_steps)
        if not (scored := [(SCORES[score].log_odds(each.features), each) for each in found]):
            return None
        strength, (term, result, _) = max(scored, key=itemgetter(0))
        used = tuple(mention for leaf in term.leaves for mention in leaf.mentions)
        is_summary = any(leaf.name for leaf in term.leaves)
        return Derivation(term.working(), result(), strength, term.steps, used, False, is_summary)

    def fits(self, value: Value, most_steps: int) -> list[Candidate]:
        if not isinstance(value, Quantity):
            return self._moments_at(value, 0)
        return self._found(value, lambda target: self._search.fits(target, most_steps))

    def misses(self, value: Value, most_steps: int) -> list[Candidate]:
        """The results near a value, one of which it may have been meant to be."""
        if not isinstance(value, Quantity):
            return self._moments_at(value, 1)
        taken = [amount_of(each.figure) for each in self.said if each.figure]
        return self._found(value, lambda target: self._search.misses(target, taken, most_steps))

    def _found(self, figure: Quantity, search: Callable[[Target], list[Term]]) -> list[Candidate]:
        return [
            Candidate(t, partial(result_of, t, figure, target), self._of_figure(t, figure, target))
            for target in self._targets(figure)
            for t in search(target)
        ]

    def _moments_at(self, value: Value, distance: int) -> list[Candidate]:
        found = [(t, result) for t, result in self._moments if _distance(value, result) == distance]
        return [
            Candidate(t, partial(replace, r), self._features(t)) for t, r in found[:_MOST_MOMENTS]
        ]

    def _targets(self, figure: Quantity) -> list[Target]:
        """A table may hold its figures in thousands or its shares as fractions, and not say so."""
        likely = self._search.by_weight[:8]
        operands = [each.figure for term in likely for each in term.mentions[:1] if each.figure]
        powers = [0]
        if self.kind in (MONEY, COUNT, ANY):
            scale = figure.scale or figure.table_scale or 0
            if scale and any(each.table_scale is None and not each.scale for each in operands):
                powers += [-scale, -3]
            elif not scale:
                powers += [each.scale or each.table_scale or 0 for each in operands[:3]]
        elif self.kind == PERCENT and any(not f.kind and abs(f.written) < 1 for f in operands):
            powers.append(-2)
        target = Target.of(figure, self.kind)
        return [target.scaled(power) for power in dict.fromkeys(powers)]

    def _of_figure(self, term: Term, figure: Quantity, target: Target) -> dict[str, float]:
        in_steps = term.amount / target.middle * float(abs(figure.written) / figure.step)
        is_whole = abs(in_steps - round(in_steps)) < 1e-6
        used = [each.figure for leaf in term.leaves for each in leaf.mentions[:1] if each.figure]
        numerals = self.claim.statement.index.numerals
        features = self._features(term) | unit_features(term, figure) | link_features(term)
        features |= {f"{term.name}_near_{cue}": 1.0 for cue in self._near_cues}
        return features | {
            "slots": log(target.slots),
            "fine_slots": log(target.middle / (target.high - target.low)),
            "operand_digits": sum(f.significant_digits for f in used) / (len(used) or 1),
            "surprise": log(term.weight * target.slots),
            "is_as_round": is_whole,
            "gap": abs(log(term.amount / target.middle)),
            "change": min(abs(log(term.amount / leaf.amount)) for leaf in term.leaves),
            "spread": abs(log(term.parts[0].amount / term.parts[1].amount)) if term.parts else 0,
            "is_in_sources": f"{term.amount / target.factor:.10g}" in numerals,
            "is_hedged": figure.hedged or bool(figure.bound),
            "has_decimals": figure.step < 1,
            "is_rescaled": target.factor != 1,
            "same_unit": sum(bool(f.kind) and f.unit.name == figure.unit.name for f in used),
            "rates": sum(bool(f.period) for f in used),
            "is_loosely_typed": term.kind in (ANY, MEASURE) and self.kind != ANY,
        }

    def _features(self, term: Term) -> dict[str, float]:
        claim, leaves = self.claim, term.leaves
        used = [leaf.mentions[0] for leaf in leaves if leaf.mentions and not leaf.name]
        features = self._shared | {"prior": log(term.weight), "steps": term.steps}
        inner = {each.name for each in (*term.parts, *leaves) if each is not term} - {""}
        features |= {f"with_{name}": 1 for name in inner}
        features[f"by_{term.name}"] = 1
        origins = [self._origin(each) for each in used]
        origins += ["constant" for leaf in leaves if not leaf.mentions and not leaf.name]
        features |= {f"from_{origin}": origins.count(origin) for origin in origins}
        if used:
            pulls = [self.pool.get(each, 0) for each in used]
            ties = [self._tie(each) for each in used]
            here = [abs(m.start - claim.mention.start) for m in used if not self.said.get(m, 1)]
            features |= {"least_pull": min(pulls), "most_pull": max(pulls)}
            features |= {"least_tie": min(ties), "most_tie": max(ties)}
            features |= {"closest": min(here, default=200), "repeats": len(used) - len(set(used))}
            features["unused_here"] = len(self._here - {each.key for each in used})
        if len(used) > 1:
            first, last = used[0], used[1]
            cells = first.passage.cell, last.passage.cell
            features |= {
                "same_passage": first.passage is last.passage,
                "same_row": bool(cells[0] and cells[1] and cells[0].row is cells[1].row),
                "same_column": bool(cells[0] and cells[1] and cells[0].column is cells[1].column),
                "base_is_earlier": last.comes_before(first) - first.comes_before(last),
                "operands_share": len(first.near.keys() & last.near.keys()),
            }
        return features

    def _origin(self, operand: Mention) -> str:
        if operand in self.said:
            return ("sentence", "neighbour", "answer")[min(2, self.said[operand])]
        return "question" if operand.passage.origin.is_answer else "source"

    def _tie(self, operand: Mention) -> float:
        """How much of what an operand is said of, the claim is said of too."""
        subject, near = self.claim.subject.all, operand.near
        shared = sum([w * subject[term] for term, w in near.items() if term in subject])
        return shared / (sum(near.values()) or 1)


def _distance(claim: Value, result: Date | Clock) -> int:
    """0 if they agree, 1 if they are near, and otherwise 2."""
    if isinstance(claim, Date) and isinstance(result, Date):
        is_near = abs((result.month - claim.month + 6) % 12 - 6) < 2
        is_near &= claim.year in (0, result.year)
        return 0 if date_agreement(claim, result) else 2 - is_near
    assert isinstance(claim, Clock) and isinstance(result, Clock)
    is_near = abs(claim.minutes - result.minutes) <= _NEAR_MINUTES
    return 0 if moment_agreement(claim, result) else 2 - is_near
