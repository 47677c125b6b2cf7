"""Gathers the values that a claim may have been worked out from, each with a weight."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from .._align.claims import Claim
from .._align.statements import Statement
from .._data import settings
from .._document.words import listed_terms
from .._passages.mentions import Mention
from .._read.attachment import Weights
from .._values.moments import period_axis
from .._values.quantity import Quantity
from .terms import COUNT, MONEY, PERCENT, Term, amount_of, kind_of

Pool = dict[Mention, float]

_IN_SENTENCE, _IN_QUESTION, _NEXT_DOOR, _IN_ANSWER, _IN_SOURCES = 1.0, 0.6, 0.55, 0.25, 0.7
_MOST_PASSAGES = 24
_MOST_POINTED = 28
_MOST_IN_PASSAGE = 10
_MOST_TERMS = 40
_UNPOINTED = 0.04
_CONSTANTS = {int(n): words.split() for n, words in settings("words")["constants"].items()}


def pointed_facts(statement: Statement) -> Pool:
    """The values of the sources that a statement's words, or the question's, point to."""
    index, weak = statement.index, listed_terms("weak")
    pointer = {t: w * 0.3 if t in weak else w for t, w in statement.pointer.items()}
    passages = index.search(pointer, _MOST_PASSAGES)
    # A row is found by its name, and a rate may stand one sentence away from its subject.
    beside = [p.cell.row.cells[:12] if p.cell else index.around(p) for p in passages[:4]]
    mates = [mate for each in beside for mate in each]
    mates += index.few_around(passages)
    facts = [fact for p in dict.fromkeys(passages + mates) for fact in p.values[:_MOST_IN_PASSAGE]]
    spread = Counter([term for fact in facts for term in pointer.keys() & fact.weights.keys()])
    scores = {fact: _pointing(fact, pointer, spread) for fact in facts}
    best = max(scores.values(), default=0) or 1
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_POINTED]
    return {fact: _IN_SOURCES * (scores[fact] / best) ** 2 + _UNPOINTED for fact in ranked}


def _pointing(fact: Mention, pointer: Weights, spread: Counter[str]) -> float:
    """Rare terms count most, and so does having all of its own name named."""
    shared = sorted(pointer.keys() & fact.weights.keys())
    score: float = sum(pointer[t] * fact.weights[t] / spread[t] ** 0.25 for t in shared)
    near = {term: weight for term, weight in fact.near.items() if not period_axis(term)}
    named = sum(weight for term, weight in near.items() if term in pointer)
    return score * (0.4 + 0.6 * named / (sum(near.values()) or 1))


def pool_for(
    claim: Claim, pointed: Pool, asked: Sequence[Mention], said: Mapping[Mention, int]
) -> Pool:
    """`said` holds the answer's usable values, each with how many sentences away it is."""
    pool = dict(pointed)
    pool.update(dict.fromkeys(asked, _IN_QUESTION))
    ours = claim.mention.passage.cell
    for mention, distance in said.items():
        theirs = mention.passage.cell
        weight = _IN_SENTENCE if not distance else max(_NEXT_DOOR / distance**0.6, _IN_ANSWER / 2)
        if ours and theirs and distance:
            weight = _IN_ANSWER if ours.column is theirs.column else _IN_ANSWER / 3
        pool[mention] = weight
    pool.pop(claim.mention, None)
    return pool


def terms_in(pool: Pool, claim: Quantity) -> Iterator[Term]:
    for mention, weight in pool.items():
        figure = mention.figure
        # A figure is not its own operand, or 30 weeks would be 30 days × 7.
        if figure and figure.written not in (0, claim.written) and not figure.ordinal:
            term = term_of(mention, figure, weight)
            if figure.kind == claim.kind != MONEY and figure.unit is not claim.unit:
                converted = abs(float(claim.unit.from_base(figure.base)))
                if converted and term.kind != PERCENT:
                    yield replace(term, amount=converted, kind=claim.unit.name)
                    term.weight /= 2
            yield term


def term_of(mention: Mention, figure: Quantity, weight: float) -> Term:
    passage = mention.passage
    lines = frozenset((passage.cell.row, passage.cell.column) if passage.cell else (passage,))
    kind = kind_of(mention, figure)
    return Term(amount_of(figure), kind, weight, mention.written, (), "", (mention,), lines)


def constants(words: frozenset[str], kind: str) -> Iterator[Term]:
    """Those that the words call for, such as 12 for "a year"."""
    for amount, cues in _CONSTANTS.items():
        if not words.isdisjoint(cues):
            yield Term(amount, COUNT, 0.2, str(amount))
        elif amount == 2:
            yield Term(amount, COUNT, 0.06, str(amount))
    if kind == PERCENT:
        yield Term(100, PERCENT, 0.2, "100%")


def merged(terms: Sequence[Term], own: float) -> list[Term]:
    """One term for each amount, other than the claim's `own`, with weights that sum to 1."""
    by_amount: dict[tuple[float, str, bool], Term] = {}
    for term in sorted(terms, key=lambda each: -each.weight):
        key = (round(term.amount, 7), term.kind, bool(term.name))
        if (term.amount == own and not term.name) or not 1e-9 < term.amount < 1e18:
            continue
        if kept := by_amount.get(key):
            kept.weight += term.weight / 4
            kept.lines |= term.lines
        else:
            by_amount[key] = term
    found = [each for each in by_amount.values() if not each.name][:_MOST_TERMS]
    total = sum(term.weight for term in found) + 0.5
    found += [each for each in by_amount.values() if each.name][:_MOST_TERMS]
    for term in found:
        term.weight /= total
    return found
