"""Whether a figure is the sources' own, adjusted in a way that the sentence points to.

"Two bags cost $18" has the words of "a bag costs $9", and is no misquotation of it. This confirms
nothing, and only withholds an alarm.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations, islice, pairwise, product

from .._document.words import listed_terms
from .._passages.passage import Fact, Line, Passage
from .._values.moments import Clock
from .._values.quantity import Quantity
from .._values.units import PERIOD_ADVERBS, PERIODS
from .binding import agrees
from .matches import Match, Outcome
from .opposites import direction_of, keys_of

_Known = tuple[float, Fact]
"""A fact of the claim's kind, and its size."""

_MOST_FACTS, _MOST_NAMED, _LONGEST_COLUMN = 24, 6, 60
_MONTHS_AND_WEEKS = (12, 52)
_APART = frozenset({"left", "short", "under", "over", "sooner", "later", "apart", "go"})
_THE_REST = ("other ", "remaining ", "another ")
_SCALING = {"double": 2.0, "triple": 3.0, "half": 0.5}
_ADDING = frozenset({"including", "plus", "inclusive"})
_EACH = frozenset({"each", "apiece"})
_FROM_BEFORE = re.compile(r"\b(?:earlier|ago|before|previous|last year)\b")


def is_adjusted(match: Match, asked: list[Quantity], passages: list[Passage]) -> bool:
    """`passages` are those that the sentence points to, or all of a short source."""
    claim = match.claim
    if not isinstance(claim, Quantity) or claim.ordinal or not claim.written:
        return False
    facts = [fact for each in passages for fact in each.facts[:8]]
    like = [(_size(fact), fact) for fact in facts if _is_like(claim, fact)][:_MOST_FACTS]
    pointer = {term for term, weight in match.statement.pointer(claim).items() if weight >= 0.35}
    named = [each for each in like if each[1] is match.rival or _names(pointer, each[1])]
    named = named[:_MOST_NAMED]
    own = [each for each in match.statement.reading.figures[:6] if each is not claim] + asked[:3]
    quoted = [each for each in like if any(agrees(figure, each[1].value) for figure in own)]
    sizes = [*_multiplied(named + quoted[:2], own), *_compared(match, named, like)]
    pointed = [fact for fact in facts if _names(pointer, fact)]
    sizes += _scaled(match, named, pointed)
    if claim.kind == "points":
        sizes += _gaps_in_points(pointed)
    if claim.significant_digits > 1 or claim.kind in ("money", "percent"):
        rates = [each for each in like if claim.period and getattr(each[1].value, "period", None)]
        sizes += _at_another_rate(match, claim, named or rates[:2])
        if len(own) > 2:
            sizes.append(sum(float(each.written) for each in own) * float(claim.unit.size))
        if claim.significant_digits > 2 or not claim.scale:
            sizes += [*_combined(match, named, like, pointer), *_totalled(claim, like, passages)]
    if claim.kind == "percent" and not match.rival_is_sure:
        sizes += _shares(passages)
    size = abs(float(claim.base))
    is_rounded = claim.hedged or claim.step < 1 or claim.scale
    tolerance = float(claim.step / 2 / abs(claim.written)) * size if is_rounded else size * 1e-9
    return any(abs(abs(each) - size) <= min(tolerance, size / 50) for each in sizes)


def _is_like(claim: Quantity, fact: Fact) -> bool:
    figure = fact.value
    if not isinstance(figure, Quantity) or figure.ordinal or not figure.written:
        return False
    return figure.kind == claim.kind or (not figure.kind and fact.passage.cell is not None)


def _size(fact: Fact) -> float:
    assert isinstance(fact.value, Quantity)
    return float(fact.value.base)


def _own_terms(fact: Fact) -> set[str]:
    return {term for term, weight in fact.weights.items() if weight >= 0.9} - listed_terms("weak")


def _names(pointer: set[str], fact: Fact) -> bool:
    return not pointer.isdisjoint(_own_terms(fact))


def _multiplied(named: list[_Known], own: list[Quantity]) -> Iterator[float]:
    """By a figure that the sentence or the question gives."""
    for (size, fact), factor in product(named, own):
        if factor.kind == fact.value.kind != "" or not factor.written:
            continue
        period = getattr(fact.value, "period", None)
        is_timed = period and factor.kind == "time"
        times = float(factor.base / period.seconds if period and is_timed else factor.amount)
        if times != 1 and factor.kind != "percent":
            yield from (size * times, size / times)


def _scaled(match: Match, named: list[_Known], pointed: list[Fact]) -> Iterator[float]:
    """Doubled or halved, or with a discount or surcharge that the sentence names."""
    factors = [
        _SCALING[word] for word in match.statement.words_near(match.claim) if word in _SCALING
    ]
    if match.claim.kind == "money":
        shares = [_size(fact) / 100 for fact in pointed if fact.value.kind == "percent"][:2]
        factors += [1 + sign * share for share in shares for sign in (1, -1)]
    yield from (size * factor for (size, _), factor in product(named, factors))


def _gaps_in_points(pointed: list[Fact]) -> Iterator[float]:
    """Between neighbouring percentages of one passage."""
    for passage in dict.fromkeys(fact.passage for fact in pointed):
        percentages = [each for each in passage.reading.figures[:4] if each.kind == "percent"]
        yield from (float(a.base - b.base) for a, b in pairwise(percentages))


def _shares(passages: list[Passage]) -> Iterator[float]:
    """One count as a percentage of the other, in a sentence with just two."""
    for passage in passages:
        counts = sorted(float(each.amount) for each in passage.reading.figures if not each.kind)
        if len(counts) == 2 and counts[0] > 0:
            yield 100 * counts[0] / counts[1]


def _at_another_rate(match: Match, claim: Quantity, named: list[_Known]) -> Iterator[float]:
    """For another period, or for each of something that the fact's own passage counts."""
    stated = match.rival.value if match.rival else None
    if isinstance(stated, Quantity) and (claim.per or claim.period) and _is_one_rate(claim, stated):
        return
    words = match.statement.words_near(claim)
    periods = [PERIODS.get(word) or PERIOD_ADVERBS.get(word) for word in words]
    for size, fact in named:
        assert isinstance(fact.value, Quantity)
        given = fact.value.period
        for wanted in filter(None, [claim.period, *periods] if given else ()):
            if given and wanted != given:
                times = float(wanted.seconds / given.seconds)
                yield size * round(times) if times > 1 else size / round(1 / times)
        if claim.period and not given:
            yield from (size * times for times in _MONTHS_AND_WEEKS if claim.period.name == "year")
        is_a_rate = (claim.period or claim.per) and not _is_one_rate(claim, fact.value)
        if is_a_rate or (_EACH.intersection(words).difference(fact.passage.words)):
            yield from (size / count for count in _counts_beside(fact) if count > 1)
        if _FROM_BEFORE.search(match.statement.text):
            shares = (each for each in fact.passage.reading.figures[:4] if each.kind == "percent")
            yield from (size / (1 + float(each.amount) / 100) for each in shares if each.amount > 0)


def _is_one_rate(one: Quantity, other: Quantity) -> bool:
    return (one.period, one.per) == (other.period, other.per)


def _counts_beside(fact: Fact) -> Iterator[float]:
    passage = fact.passage
    mates = passage.cell.row.cells[:8] if passage.cell else [passage]
    figures = [each for mate in mates for each in mate.reading.figures[:4]]
    figures += [each for label in passage.labels[-2:] for each in label.figures[:2]]
    yield from (float(each.amount) for each in figures if each.kind != fact.value.kind)
    clocks = [value.minutes for value in passage.reading.values[:4] if isinstance(value, Clock)]
    clocks += sorted(int(t[1:-1]) for t in fact.weights if t[0] == "#" and t[-1] == "m")[:2]
    yield from ((end - start) / 60 for start, end in pairwise(clocks))


def is_a_gap(match: Match) -> bool:
    """As in "$4 more" and "18 payments left"."""
    reading = match.statement.reading
    following = reading.words[reading.word_at(match.claim.end) :][:2]
    is_compared = any(direction_of(key) for key in keys_of(following) if key not in ("up", "down"))
    is_rest = match.statement.text.endswith(_THE_REST, 0, match.claim.start)
    return is_compared or is_rest or not _APART.isdisjoint(following)


def _compared(match: Match, named: list[_Known], like: list[_Known]) -> Iterator[float]:
    if is_a_gap(match):
        own = [each for each in match.statement.reading.figures[:6] if each is not match.claim]
        sizes = [float(each.base) for each in own if each.kind == match.claim.kind]
        sizes += [size for size, _ in named]
        yield from (size - other for size, (other, _) in product(sizes, like))


def _only_adds(match: Match, pointer: set[str]) -> bool:
    """ "Including tax" is not the total less the tax, which the sources have as the subtotal."""
    is_added = not _ADDING.isdisjoint(match.statement.words_near(match.claim))
    is_reduced = not pointer.isdisjoint(listed_terms("reductions"))
    return match.outcome is Outcome.MISBOUND and is_added and not is_reduced


def _combined(
    match: Match, named: list[_Known], like: list[_Known], pointer: set[str]
) -> Iterator[float]:
    """Facts that the sentence names by different words, added or set against each other."""
    only_adds = _only_adds(match, pointer)
    for count in (2, 3):
        for group in combinations(named, count):
            terms = [_own_terms(fact) & pointer for _, fact in group]
            if all(one - other and other - one for one, other in combinations(terms, 2)):
                yield sum(size for size, _ in group)
                if not only_adds:
                    yield group[0][0] - sum(size for size, _ in group[1:])
    groups: dict[tuple[str, Line], list[float]] = {}
    for size, fact in like:
        if cell := fact.passage.cell:
            for term in sorted(pointer & _own_terms(fact)):
                groups.setdefault((term, cell.column), []).append(size)
    yield from (sum(sizes) for sizes in groups.values() if len(sizes) > 1)


def _totalled(claim: Quantity, like: list[_Known], passages: list[Passage]) -> Iterator[float]:
    """A run of three or more figures, the debits of a statement, or the lines of an order."""
    if claim.significant_digits < 3 and (claim.significant_digits < 2 or claim.kind != "money"):
        return
    sizes = [size for size, fact in like if fact.value.kind == claim.kind]
    if claim.significant_digits > 2:
        yield from (sum(sizes[a:b]) for a, b in combinations(range(len(sizes) + 1), 2) if b - a > 2)
    yield sum(size for size in sizes if size < 0)
    cells = (each.cell for each in passages if each.cell)
    lines = dict.fromkeys(cell.column for cell in cells if len(cell.column.cells) > 1)
    columns = [_column(line) for line in islice(lines, 8)]
    extras = [0.0, *(size for size, fact in like if fact.passage.cell and _is_alone(fact))]
    for first, second in combinations(filter(None, columns), 2):
        if len(first) == len(second):
            products = [a * b for a, b in zip(first, second, strict=True)]
            yield from (sum(products) + extra for extra in extras[:4])
            yield from products if claim.kind == "money" else ()


def _column(line: Line) -> list[float]:
    figures = [each for cell in line.cells[:_LONGEST_COLUMN] for each in cell.reading.figures[:1]]
    return [float(each.base) for each in figures] if len(figures) == len(line.cells) else []


def _is_alone(fact: Fact) -> bool:
    return fact.passage.cell is not None and len(fact.passage.cell.column.cells) == 1
