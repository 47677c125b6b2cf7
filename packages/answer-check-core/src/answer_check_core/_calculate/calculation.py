"""The ways in which one claim may have been worked out, each scored against chance."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import log
from operator import itemgetter
from typing import NamedTuple

from .._align.claims import Claim
from .._align.library import Library
from .._align.mentions import Mention
from .._align.statements import Statement
from .._document.lazy import lazy
from .._read.reading import Value
from .._read.stance import cues_among
from .._trees import SCORES
from .._values.moments import Clock, Date, clock_agreement, date_agreement
from .._values.quantity import Quantity
from .calendar import moments_from, spans
from .operands import Pool, constants, merged, pool_for, terms_in
from .search import Search, Target, result_of
from .summaries import Summaries
from .terms import ANY, COUNT, MEASURE, MONEY, PERCENT, Derivation, Term, amount_of, kind_of

_MOST_MOMENTS = 5
_NEAR_MINUTES = 180


class Candidate(NamedTuple):
    term: Term
    result: Value
    features: dict[str, float]


class Calculation:
    def __init__(
        self,
        claim: Claim,
        pointed: Pool,
        asked: Sequence[Mention],
        said: Mapping[Mention, int],
        around: Sequence[Statement],
        library: Library,
    ) -> None:
        """`said` holds the answer's usable values, each with how many sentences away it is."""
        self.claim, self.pointed, self.said = claim, pointed, said
        self.around, self.library = around, library
        self.pool = pool_for(claim, pointed, asked, said)
        statement, figure = claim.statement, claim.mention.figure
        self.kind = kind_of(claim.mention, figure) if figure else claim.mention.family
        labels = [word for label in statement.passage.labels for word in label.words]
        self.words = statement.reading.words[:200] + labels
        self.cues = cues_among(self.words + statement.asked_words * statement.is_bare)

    @lazy
    def _search(self) -> Search:
        claim, figure = self.claim, self.claim.mention.figure
        assert figure
        summaries = Summaries(claim, self.kind, self.cues, self.library)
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

    def best_fit(self, most_steps: int) -> Derivation | None:
        assert self.claim.mention.value
        return _best(self.fits(self.claim.mention.value, most_steps), "fit")

    def best_miss(self) -> Derivation | None:
        assert self.claim.mention.value
        return _best(self.misses(self.claim.mention.value), "miss")

    def fits(self, value: Value, most_steps: int) -> list[Candidate]:
        if not isinstance(value, Quantity):
            return self._moments_at(value, 0)
        found = [
            (t, each) for each in self._targets(value) for t in self._search.fits(each, most_steps)
        ]
        return [self._of_figure(term, value, target) for term, target in found]

    def misses(self, value: Value) -> list[Candidate]:
        """The results near a value, one of which it may have been meant to be."""
        if not isinstance(value, Quantity):
            return self._moments_at(value, 1)
        taken = [amount_of(each.figure) for each in self.said if each.figure]
        found = [
            (t, each) for each in self._targets(value) for t in self._search.misses(each, taken)
        ]
        return [self._of_figure(term, value, target) for term, target in found]

    def _moments_at(self, value: Value, distance: int) -> list[Candidate]:
        found = [(t, result) for t, result in self._moments if _distance(value, result) == distance]
        return [Candidate(t, result, self._features(t)) for t, result in found[:_MOST_MOMENTS]]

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
        elif self.kind == PERCENT and any(
            not each.kind and abs(each.written) < 1 for each in operands
        ):
            powers.append(-2)
        target = Target.of(figure, self.kind)
        return [target.scaled(power) for power in dict.fromkeys(powers)]

    def _of_figure(self, term: Term, figure: Quantity, target: Target) -> Candidate:
        in_steps = term.amount / target.middle * float(abs(figure.written) / figure.step)
        is_whole = abs(in_steps - round(in_steps)) < 1e-6
        used = [each.figure for leaf in term.leaves for each in leaf.mentions[:1] if each.figure]
        features = self._features(term) | {
            "slots": log(target.slots),
            "fine_slots": log(target.middle / (target.high - target.low)),
            "operand_digits": sum(f.significant_digits for f in used) / (len(used) or 1),
            "surprise": log(term.weight * target.slots),
            "is_as_round": is_whole,
            "gap": abs(log(term.amount / target.middle)),
            "change": min(abs(log(term.amount / leaf.amount)) for leaf in term.leaves),
            "spread": abs(log(term.parts[0].amount / term.parts[1].amount)) if term.parts else 0,
            "kinds": len({leaf.kind for leaf in term.leaves}),
            "bare_in_prose": sum(
                t.kind == ANY and not t.name and not t.mentions[0].passage.cell for t in term.leaves
            ),
            "is_in_sources": f"{term.amount / target.factor:.10g}" in self.library.index.numerals,
            "is_hedged": figure.hedged or bool(figure.bound),
            "has_decimals": figure.step < 1,
            "is_rescaled": target.factor != 1,
            "same_unit": sum(bool(f.kind) and f.unit.name == figure.unit.name for f in used),
            "same_noun": sum(bool(f.noun) and f.noun[:4] == figure.noun[:4] for f in used),
            "other_nouns": len({f.noun[:4] for f in used if f.noun and not f.kind}),
            "rates": sum(bool(f.period or f.per) for f in used),
            "bounds": sum(bool(f.bound) for f in used),
            "small_operands": sum(f.is_small_count for f in used),
            "is_loosely_typed": term.kind in (ANY, MEASURE) and self.kind != ANY,
        }
        return Candidate(term, result_of(term, figure, target), features)

    def _features(self, term: Term) -> dict[str, float]:
        claim, leaves = self.claim, term.leaves
        used = [leaf.mentions[0] for leaf in leaves if leaf.mentions and not leaf.name]
        features = self._shared | {
            "prior": log(term.weight),
            "steps": term.steps,
            f"by_{term.name}": 1,
        }
        for name in [
            f"with_{each.name}" for each in (*term.parts, *leaves) if each.name and each is not term
        ]:
            features[name] = 1
        for origin in [self._origin(each) for each in used] + [
            "constant" for leaf in leaves if not leaf.mentions and not leaf.name
        ]:
            features[f"from_{origin}"] = features.get(f"from_{origin}", 0) + 1
        if used:
            pulls = [self.pool.get(each, 0) for each in used]
            ties = [self._tie(each) for each in used]
            here = [
                abs(each.start - claim.mention.start)
                for each in used
                if each.passage is claim.mention.passage
            ]
            features |= {
                "least_pull": min(pulls),
                "most_pull": max(pulls),
                "least_tie": min(ties),
                "most_tie": max(ties),
            }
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

    @lazy
    def _shared(self) -> dict[str, float]:
        statement, mention = self.claim.statement, self.claim.mention
        at = statement.reading.word_at(mention.start)
        near = cues_among(statement.reading.words[max(0, at - 3) : at + 4])
        kind = (
            self.kind if self.kind in (MONEY, PERCENT, COUNT, ANY, "date", "clock") else "measure"
        )
        form = {
            f"is_{kind}": 1.0,
            "is_bare": statement.is_bare,
            "in_table": bool(mention.passage.cell),
        }
        return self.cues | {f"near_{cue}": 1.0 for cue in near} | form

    @lazy
    def _here(self) -> set[str]:
        return {each.key for each, distance in self.said.items() if not distance and each.figure}

    def _origin(self, operand: Mention) -> str:
        if operand in self.said:
            return ("sentence", "neighbour", "answer")[min(2, self.said[operand])]
        return "question" if operand.passage.origin.is_answer else "source"

    def _tie(self, operand: Mention) -> float:
        """How much of what an operand is said of, the claim is said of too."""
        subject, near = self.claim.subject.all, operand.near
        return sum(w * subject[term] for term, w in near.items() if term in subject) / (
            sum(near.values()) or 1
        )


def _distance(claim: Value, result: Date | Clock) -> int:
    """0 if they agree, 1 if they are near, and otherwise 2."""
    if isinstance(claim, Date) and isinstance(result, Date):
        is_near = abs((result.month - claim.month + 6) % 12 - 6) < 2 and claim.year in (
            0,
            result.year,
        )
        return 0 if date_agreement(claim, result) else 2 - is_near
    assert isinstance(claim, Clock) and isinstance(result, Clock)
    return (
        0
        if clock_agreement(claim, result)
        else 2 - (abs(claim.minutes - result.minutes) <= _NEAR_MINUTES)
    )


def _best(candidates: Sequence[Candidate], score: str) -> Derivation | None:
    if not candidates:
        return None
    scored = [(SCORES[score].log_odds(each.features), each) for each in candidates]
    strength, (term, result, _) = max(scored, key=itemgetter(0))
    leaves = term.leaves
    operands = tuple(mention for leaf in leaves for mention in leaf.mentions)
    is_summary = any(leaf.name for leaf in leaves)
    return Derivation(term.working(), result, strength, term.steps, operands, False, is_summary)
