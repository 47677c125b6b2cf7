"""Whether an unexplained value may be a calculation too long or too loosely worded to follow.

This confirms nothing, and only withholds an alarm. Some calculation fits almost any figure, so
a fit counts only if the same search misses most of the figure's neighbours.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import combinations, islice, pairwise, permutations

from .._data import word_set
from .._document.words import listed_terms, term_set
from .._read.attachment import OWN
from .._read.reading import Value
from .._values.moments import WEEKDAYS, Date
from .._values.quantity import Quantity
from .adjustments import is_a_gap, is_adjusted
from .counterparts import unsourced_terms
from .derivation import cued_operations
from .index import SourceIndex
from .matches import Match, Outcome
from .offsets import between, derive_offset

_REASONING = word_set("reasoning_cues")
_FORECASTING = frozenset({"expect", "expects", "expected", "will", "guided", "forecasts"})
_ADDRESSING = frozenset({"you", "your"})
_ADDING = frozenset({"plus", "including", "with"})
_CALENDAR = (2.0, 4.0, 7.0, 12.0, 52.0)
_TIMES_A_YEAR = {"quarterly": 4, "monthly": 12, "weekly": 52}
_MOST_VALUES = 18
_LONGEST_COLUMN = 60
_FEW_PASSAGES, _FEW_WORDS = 40, 200
_NEIGHBOURS = (-5, -3, -2, -1, 1, 2, 3, 5)
_MOST_NEW_WORDS = 3

Search = Callable[[float, float], bool]
"""Whether some result lies within a tolerance of a size."""


def is_workable(match: Match, asked: list[Value], established: list[Value]) -> bool:
    """From the question's values, those that the answer has established, and the sources'."""
    claim, statement = match.claim, match.statement
    words = statement.words_near(claim)
    if _is_for_a_year(match, words) or _measures_a_sum(match):
        return True
    if _is_a_column_total(match) or _is_a_sentence_total(match):
        return True
    is_short = _is_short(statement.index)
    if _is_adjusted(match, asked):
        return True
    is_reasoning = not _REASONING.isdisjoint(words)
    is_cued = isinstance(claim, Quantity) and bool(cued_operations(words, claim))
    new_words = statement.topic.difference(statement.index.postings, statement.asked)
    if not is_reasoning and (len(new_words) > _MOST_NEW_WORDS or not (is_cued or is_short)):
        return False
    reasons_plainly = is_cued or not _REASONING.isdisjoint(set(words) - _ADDRESSING)
    if _restates(match, reasons_plainly):
        return is_short and _is_scaled(match, asked)
    values = list(islice(_operands(match, asked[:4] + established), _MOST_VALUES))
    if not isinstance(claim, Quantity):
        offset = derive_offset(claim, [(value, "") for value in values])
        return bool(offset and offset.fit) or _is_a_named_weekday(match, values)
    if claim.ordinal or not claim.written:
        return False
    # The more the wording suggests a calculation, the wider the search may go.
    if match.outcome is Outcome.MISCALCULATED:
        width = int(is_reasoning)
    elif is_reasoning or (is_cued and is_short):
        width = 3 if claim.significant_digits > 1 else 2
    else:
        width = 1
    # Where a sentence plainly reasons from a few figures, even a likely coincidence is a doubt.
    allowances = (8, 8, 4) if is_reasoning and is_short else (2, 2, 2)
    searches = islice(zip(_searches(claim, values), allowances, strict=True), width)
    return any(_stands_out(claim, search, allowance) for search, allowance in searches)


def is_there_by_chance(match: Match, asked: list[Value]) -> bool:
    """It is a sum or a gap, and only happens to equal another figure in the sources."""
    claim, stated = match.claim, match.rival.value if match.rival else None
    if not isinstance(claim, Quantity) or not isinstance(stated, Quantity):
        return False
    is_more = claim.kind == "money" and claim.base > stated.base
    is_a_sum = is_more and not _ADDING.isdisjoint(match.statement.words_near(claim))
    return (is_a_gap(match) or is_a_sum) and _is_adjusted(match, asked)


def _is_adjusted(match: Match, asked: list[Value]) -> bool:
    index = match.statement.index
    pointed = index.passages if _is_short(index) else match.statement.nearest[:4]
    return is_adjusted(match, [each for each in asked if isinstance(each, Quantity)], pointed)


def is_an_untraced_ratio(match: Match) -> bool:
    """A share or a change, in a statement's own words, for which no formula suggests itself.

    A financial statement gives rise to too many of these for any search to rule one out.
    """
    claim, statement = match.claim, match.statement
    if match.outcome is not Outcome.ABSENT or not isinstance(claim, Quantity):
        return False
    if claim.kind not in ("percent", "points") or not statement.index.has_statement:
        return False
    if claim.kind == "points" and sum(f.kind == "percent" for f in statement.reading.figures) == 2:
        return False  # It is the gap between those two.
    topic = statement.topic - listed_terms("filler")
    new = unsourced_terms(statement)
    is_forecast = not _FORECASTING.isdisjoint(statement.reading.words)
    is_cued = bool(cued_operations(statement.words_near(claim), claim))
    return bool(topic) and len(new) < 3 and is_cued and not is_forecast


def _is_for_a_year(match: Match, words: list[str]) -> bool:
    """Four times a quarterly dividend, whose period the source gives only as an adjective."""
    claim, rival = match.claim, match.rival
    if not (rival and isinstance(claim, Quantity) and isinstance(rival.value, Quantity)):
        return False
    times = [_TIMES_A_YEAR[word] for word in rival.passage.words if word in _TIMES_A_YEAR]
    is_yearly = any(word.startswith(("annual", "year")) for word in words)
    return is_yearly and any(rival.value.base * each == claim.base for each in times)


def _measures_a_sum(match: Match) -> bool:
    """ "$3,000, or two months' rent", where the rent is $1,500 a month."""
    claim, statement = match.claim, match.statement
    if not isinstance(claim, Quantity) or not statement.text.startswith("'", claim.end):
        return False
    found = statement.index.search(statement.pointer(claim), 4)
    figures = statement.reading.figures + [f for each in found for f in each.reading.figures[:4]]
    sums = {figure.base for figure in figures if figure.kind == "money"}
    return claim.kind == "time" and any(
        rate.period and abs(rate.base * claim.base / rate.period.seconds - each) < 1
        for passage in found
        for rate in passage.reading.figures[:8]
        for each in sums
    )


def _is_a_column_total(match: Match) -> bool:
    """A whole column adds up to it exactly, which needs no word to point the way."""
    claim, statement = match.claim, match.statement
    if not isinstance(claim, Quantity) or claim.significant_digits < 2 or claim.kind == "percent":
        return False
    found = statement.index.search(statement.pointer(claim), 6)[:6]
    found += [match.rival.passage] if match.rival else []
    found += statement.index.holding(term_set(claim.unit.name))[:2]
    rows = (each.cell.row.cells[:12] for each in found if each.cell)
    columns = dict.fromkeys(each.cell.column for row in rows for each in row if each.cell)
    for column in (each.cells for each in columns if 2 < len(each.cells) <= _LONGEST_COLUMN):
        figures = [f.value for cell in column for f in cell.facts[:1]]
        sizes = [each.full_amount for each in figures if isinstance(each, Quantity)]
        if len(sizes) == len(column) and sum(sizes) == claim.amount:
            return True
    return False


def _is_a_sentence_total(match: Match) -> bool:
    """Three or more like figures of one near sentence add up to it exactly."""
    claim = match.claim
    if not isinstance(claim, Quantity) or not claim.kind:
        return False
    lists = (
        [each.base for each in passage.reading.figures if each.kind == claim.kind]
        for passage in match.statement.nearest[:3]
    )
    return any(len(sizes) > 2 and sum(sizes) == claim.base for sizes in lists)


def _is_short(index: SourceIndex) -> bool:
    """In a tariff or an invoice, any figure may be an operand."""
    passages = index.passages
    return len(passages) <= _FEW_PASSAGES and sum(len(p.words) for p in passages) <= _FEW_WORDS


def _is_scaled(match: Match, asked: list[Value]) -> bool:
    """The source is for four people, and the question for six."""
    claim, stated = match.claim, match.rival.value if match.rival else None
    if not isinstance(claim, Quantity) or not isinstance(stated, Quantity) or not claim.kind:
        return False
    wanted = _counts(asked)
    facts = (fact for passage in match.statement.index.passages for fact in passage.facts[:4])
    given = _counts([fact.value for fact in facts])[:2] if wanted else []
    return any(claim.base * theirs == stated.base * ours for ours in wanted for theirs in given)


def _counts(values: list[Value]) -> list[Decimal]:
    figures = (value for value in values if isinstance(value, Quantity))
    return [each.amount for each in figures if not each.kind and each.amount and not each.ordinal]


def _restates(match: Match, is_reasoning: bool) -> bool:
    if not match.rival:
        return False
    is_plain = not is_reasoning and not match.statement.passage.has_negation
    if is_plain and match.rival_is_sure and isinstance(match.claim, Quantity):
        return True
    own = {term for term, weight in match.weights.items() if weight == OWN} - listed_terms("filler")
    new = len(own.difference(match.rival.weights))
    shared = len(own) - new
    if match.rival_is_sure and match.rival_score >= 6:
        return True
    if (
        shared
        and getattr(match.claim, "bound", "") == getattr(match.rival.value, "bound", None) != ""
    ):
        return shared >= new
    return shared >= 3 + 2 * new if is_reasoning else shared >= max(1, new)


def _operands(match: Match, own: list[Value]) -> Iterator[Value]:
    yield from own[:8]
    statement = match.statement
    passages = list(statement.index.search(statement.pointer(match.claim), 6)[:8])
    if _is_short(statement.index):
        passages += statement.index.passages
    yield from (value for caption in statement.index.captions[:2] for value in caption.values[:2])
    for passage in dict.fromkeys(passages):
        for fact in passage.facts[:8]:
            is_wanted = isinstance(fact.value, Quantity) or match.claim.kind in (
                "time",
                fact.value.kind,
            )
            if is_wanted and fact not in match.backings:
                yield fact.value


def _is_a_named_weekday(match: Match, values: list[Value]) -> bool:
    """ "By Friday", written on the 8th, may be put as a date in the week that follows."""
    claim = match.claim
    if not isinstance(claim, Date):
        return False
    for start in (value for value in values if isinstance(value, Date) and value.year):
        first, day = start.calendar_day(), claim.calendar_day(start.year)
        if first and day and 0 < (day - first).days <= 7:
            return WEEKDAYS[day.weekday()] in match.statement.index.words
    return False


def _searches(claim: Quantity, values: list[Value]) -> Iterator[Search]:
    """Ever wider: one step in the claim's own kind, one step of any kind, then two steps."""
    figures = [value for value in values if isinstance(value, Quantity) and not value.ordinal]
    figures = [each for each in figures if each.unit.same_currency(claim.unit)]
    moments = [value for value in values if not isinstance(value, Quantity)]
    spans = [span for pair in combinations(moments, 2) if (span := between(*pair))]
    sized = list(dict.fromkeys((_size(claim, each), each.kind) for each in figures if each.written))
    wanted = "percent" if claim.kind == "points" else claim.kind
    alike = [size for size, kind in sized if kind in (claim.kind, wanted, "")]
    factors = [size / 100 if kind == "percent" else size for size, kind in sized]
    results = [_size(claim, span) for span in spans if claim.kind == "time"]
    results += [x for a, b in combinations(alike, 2) for x in (a + b, abs(a - b))]
    results.append(sum(size for size, kind in sized if kind == wanted))
    same_kind = [_size(claim, each) for each in figures if each.kind == wanted]
    results += [a + b for a, b in pairwise(same_kind)]
    if claim.kind in ("percent", "multiple"):
        whole = 100 if claim.kind == "percent" else 1
        pairs = [(a, b) for (a, ours), (b, theirs) in permutations(sized, 2) if ours == theirs]
        results += [whole * x for a, b in pairs for x in (a / b, abs(a - b) / b)]
        results += [100 - size for size, kind in sized if kind == "percent"]
    else:
        others = [f for f, (_, kind) in zip(factors, sized, strict=True) if kind != claim.kind]
        results += [a * b for a in alike for b in others]
        shares = [size / 100 for size, kind in sized if kind == "percent" and wanted == "money"]
        results += [a * (1 + sign * b) for a in alike for b in shares for sign in (1, -1)]
    yield _among(results)
    if any(each.period for each in (claim, *figures)):
        results += [x for a in alike for b in _CALENDAR for x in (a * b, a / b)]
    results += [x for a in alike for x in (a * 2, a / 2)]
    results += [x for a, b in permutations(factors, 2) for x in (a * b, a / b)]
    one_step = _among(results)
    yield one_step

    def two_steps(size: float, tolerance: float) -> bool:
        return any(
            one_step(size - a, tolerance) or one_step(size + a, tolerance) for a in alike
        ) or any(
            one_step(size / f, tolerance / f) or one_step(size * f, tolerance * f) for f in factors
        )

    yield two_steps


def _size(claim: Quantity, figure: Quantity) -> float:
    if figure.kind == claim.kind or {figure.kind, claim.kind} == {"percent", "points"}:
        return abs(float(claim.unit.from_base(figure.base)))
    return abs(float(figure.base if figure.kind == "money" else figure.full_amount))


def _among(results: list[float]) -> Search:
    ordered = sorted(results)

    def holds(size: float, tolerance: float) -> bool:
        position = bisect_left(ordered, size - tolerance)
        return position < len(ordered) and ordered[position] <= size + tolerance

    return holds


def _stands_out(claim: Quantity, search: Search, allowance: int) -> bool:
    size = abs(float(claim.full_amount))
    digits = len(claim.written.normalize().as_tuple().digits)
    grain = 10.0 ** (claim.full_amount.adjusted() + 1 - max(digits, 2 if size >= 10 else 1))
    is_rounded = claim.hedged or claim.step < 1 or claim.scale or claim.kind == "percent"
    tolerance = grain / 2 if is_rounded else size * 1e-6
    if not search(size, tolerance):
        return False
    neighbours = (size + steps * grain for steps in _NEIGHBOURS)
    return sum(search(each, tolerance) for each in neighbours if each > 0) <= allowance
