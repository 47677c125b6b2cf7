"""A claim is a mention in the answer, beside the facts of the sources that it may be about."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from math import fsum
from operator import attrgetter

from .._document.lazy import lazy
from .._document.words import terms_of
from .._passages.mentions import Mention, name_mentions
from .._passages.passage import Passage
from .._read.attachment import value_terms
from .._read.names import is_ordinary
from .._read.reading import Value
from .._values.moments import Date, moment_agreement
from .._values.quantity import Agreement, Quantity, agreement, closeness, within_bound
from .comparison import Alignment, Subject, compare
from .index import SourceIndex
from .numbering import Numbering
from .statements import Statement
from .value_lookup import thinned

MOST_CLAIMS = 100
"""In one sentence or cell. The work for each claim is bounded, so this bounds a sentence's."""
_MOST_SEARCHED = 40
_MOST_RIVALS, _FEWEST_RIVALS = 7, 3
_MOST_BACKINGS, _MOST_FACTS = 4, 24
_MOST_OTHERS = 12
_LONGEST_KEY = 60
_UNALIGNED = -6.0
_SHORTEST_COPY = 2


@dataclass(frozen=True)
class Claim:
    statement: Statement
    mention: Mention
    subject: Subject
    alignments: Sequence[Alignment]
    """Likeliest first."""

    @lazy
    def backings(self) -> list[Alignment]:
        return [each for each in self.alignments if each.agreement]

    @lazy
    def rivals(self) -> list[Alignment]:
        """The facts that could stand in its place, likeliest first."""
        others = [each for each in self.alignments if not each.agreement]
        return sorted(others, key=attrgetter("appeal"), reverse=True)

    @property
    def backing(self) -> Alignment | None:
        return self.backings[0] if self.backings else None

    @property
    def rival(self) -> Alignment | None:
        return self.rivals[0] if self.rivals else None

    def others_among(self, claims: Sequence[Claim]) -> list[Claim]:
        return [each for each in claims[:_MOST_OTHERS] if each is not self]

    def describes_any(self, claims: Sequence[Claim]) -> bool:
        """It is the name or the period of the very fact that backs another of these claims."""
        value, words = self.mention.value, self.mention.key.split()
        terms = value_terms(value) if value else list(filter(None, terms_of(words)))
        figures = [c for c in self.others_among(claims) if terms and c.mention.family == "figure"]
        facts = [each.backing.fact for each in figures if each.backing and each.margin > 0]
        return any(all(fact.weights.get(term, 0) > 0.5 for term in terms) for fact in facts)

    @lazy
    def alters_a_copy(self) -> bool:
        """But for this value, its sentence is word for word a source's, or the start of one."""
        if self.backing:
            return False
        before, after = _frame(self.mention)
        if len(before) + len(after) < _SHORTEST_COPY:
            return False
        kept = len(after) if len(after) > 1 else None
        frames = (_frame(each.fact) for each in self.rivals)
        return any(first == before and rest[:kept] == after for first, rest in frames)

    @lazy
    def margin(self) -> float:
        """How much better the best fact that agrees is aligned than the best that does not."""
        rival = max((each.score for each in self.rivals), default=_UNALIGNED)
        return (self.backing.score if self.backing else _UNALIGNED) - rival


def _frame(mention: Mention) -> tuple[list[str], list[str]]:
    reading = mention.passage.reading
    first, last = reading.word_at(mention.start), reading.word_at(mention.end)
    return reading.words[:first], reading.words[last:]


def read_claims(statements: Sequence[Statement]) -> dict[Statement, list[Claim]]:
    mentions = {each: _mentions_in(each) for each in statements}
    in_answer = Counter(mention.key for found in mentions.values() for mention in found)
    in_piece: dict[int, set[str]] = {}
    for statement, found in mentions.items():
        in_piece.setdefault(id(statement.piece), set()).update(each.key for each in found)
    claims: dict[Statement, list[Claim]] = {each: [] for each in statements}
    for statement, found in mentions.items():
        for mention in found[:MOST_CLAIMS]:
            subject = Subject(statement, mention, in_piece[id(statement.piece)], in_answer)
            alignments = compare(subject, _candidates(subject))
            claims[statement].append(Claim(statement, mention, subject, alignments))
    return claims


def is_crowded(statement: Statement) -> bool:
    reading = statement.reading
    return len(reading.values) + len(reading.exacts) + len(statement.passage.names) > MOST_CLAIMS


def _mentions_in(statement: Statement) -> list[Mention]:
    if statement.is_code:
        return []
    named, index = name_mentions(statement.passage), statement.index
    if not statement.is_english:
        named = [each for each in named if each.family == "identifier"]
    named = [each for each in named if not _is_only_a_title(each, index)]
    # Where the sources number their lines, "line 19" cites one and is no figure.
    lines = dict(statement.cited_lines)
    lines = lines if lines and index.view(Numbering).lines else {}
    return [each for each in statement.passage.values if each.span not in lines] + named


def _is_only_a_title(name: Mention, index: SourceIndex) -> bool:
    """Ordinary words that have capitals because they head something: "Main Issue: ..."."""
    passage, words = name.passage, name.key.split()
    heads = passage.is_heading or name.end <= passage.text.text.find(":", 0, _LONGEST_KEY)
    is_plain = name.family == "name" and (heads or passage.text.text.istitle())
    return is_plain and all(map(is_ordinary, words)) and not index.has_phrase(words)


def _candidates(subject: Subject) -> dict[Mention, Agreement]:
    """The facts of its kind that share most of its words, and any others that agree with it."""
    found: dict[Mention, Agreement] = {}
    claim, index, rivals = subject.claim, subject.statement.index, 0
    sharing = subject.statement.quoted + index.search(subject.query, _MOST_SEARCHED)
    nearby = list(dict.fromkeys(sharing + index.few_around(sharing)))
    for place, passage in enumerate(nearby):
        most_rivals = _MOST_RIVALS if place < len(sharing) else _FEWEST_RIVALS
        if rivals >= most_rivals or len(found) >= _MOST_FACTS:
            break
        facts = passage.values if claim.value else passage.named
        for fact in thinned(facts, claim.key):
            fit = agreement_of(claim, fact) or _enclosing(claim, fact)
            if fit or _is_comparable(claim, fact):
                found[fact] = fit
                rivals += not fit
    for passage in nearby[:_FEWEST_RIVALS] if claim.figure and not claim.figure.kind else ():
        # "3.12" is a fair account of version 3.12.4, and "job 311" of print-311.
        for fact in passage.named if passage.reading.exacts else ():
            if fact.key.startswith(f"{claim.written}.") or fact.key.endswith(f"-{claim.written}"):
                found[fact] = Agreement.LOOSE
    # A name may stand only in a label or in lower case, where the search above does not see it.
    spare = _MOST_BACKINGS - (len(found) - rivals) * (claim.value is not None)
    others: dict[Mention, Agreement] = {}
    for fact, fit in _agreeing(subject) if spare > 0 else ():
        others.update({} if fact in found else {fact: fit})
        if [*others.values()].count(Agreement.YES) == spare:
            break
    return found | {f: others[f] for f in sorted(others, key=lambda f: -others[f])[:spare]}


def _agreeing(subject: Subject) -> Iterator[tuple[Mention, Agreement]]:
    """From the passages that share most with the claim first, so that the rest need no reading."""
    claim, index, query = subject.claim, subject.statement.index, subject.query
    reading = claim.passage.reading
    terms = [
        t for t in reading.terms[reading.word_at(claim.start) : reading.word_at(claim.end)] if t
    ]
    holders = (
        index.values.holding(claim.value) if claim.value else index.holding(terms)[:_MOST_SEARCHED]
    )
    shared = {p: fsum(map(query.__getitem__, query.keys() & p.all_terms)) for p in holders}
    for passage in sorted(holders, key=shared.__getitem__, reverse=True):
        if claim.value:
            facts = thinned(passage.values, claim.key)
            yield from ((fact, fit) for fact in facts if (fit := agreement_of(claim, fact)))
        else:
            named = [f for f in passage.named if agreement_of(claim, f)]
            yield (named[0] if named else _as_written(passage, terms, claim)), Agreement.YES


def _as_written(passage: Passage, terms: list[str], claim: Mention) -> Mention:
    """A name that a source has in lower case, or only in a label, which has no span."""
    start = end = 0
    if terms[0] in passage.terms:
        first = passage.word_terms.index(terms[0])
        spans = passage.reading.spans[first : first + len(terms)]
        start, end = spans[0][0], spans[-1][1]
    return Mention(passage, start, end, claim.family, claim.key)


def agreement_of(claim: Mention, fact: Mention) -> Agreement:
    ours, theirs = claim.value, fact.value
    if isinstance(ours, Quantity) and isinstance(theirs, Quantity):
        fit = agreement(ours, theirs)
        if not fit and ours.bound and not theirs.bound:
            return Agreement.YES if within_bound(ours, theirs) is Agreement.YES else fit
        if {ours.kind, theirs.kind} == {"percent", "points"} and "absolute" in fact.passage.words:
            return closeness(ours, theirs.amount)
        # A record may hold money in cents or micros, and say so where it is not read.
        is_bare = fact.passage.cell and fact.written.isdigit() and theirs.unit.size == 1
        if not fit and is_bare and ours.kind == "money" and theirs.table_scale == 0:
            return Agreement(theirs.written in (ours.amount * 100, ours.amount * 10**6))
        # Written as precisely and with no hedge, 500 is not a fair account of 502.
        is_other = fit is Agreement.LOOSE and theirs.written != ours.written < 1000
        is_as_precise = is_other and ours.step == theirs.step and ours.unit is theirs.unit
        return Agreement.NO if is_as_precise and not ours.hedged else fit
    if ours or theirs:
        return moment_agreement(ours, _in_zone_of(claim, fact))
    if claim.key == fact.key:
        return Agreement.YES
    if claim.family == "identifier":
        return Agreement.YES if claim.key in fact.key or fact.key in claim.key else Agreement.NO
    our_words, their_words = set(claim.key.split()), set(fact.key.split())
    if our_words <= their_words:
        return Agreement.YES
    return Agreement.LOOSE if their_words <= our_words else Agreement.NO


def _in_zone_of(claim: Mention, fact: Mention) -> Value | None:
    """17:00 UTC on the 9th is on the 10th in Tokyo."""
    ours, theirs = claim.passage.zoned_time, fact.passage.zoned_time
    if not (ours and theirs and isinstance(fact.value, Date) and moment_agreement(ours, theirs)):
        return fact.value
    days = (theirs.minutes + (ours.zone or 0) - (theirs.zone or 0)) // (24 * 60)
    day = fact.value.calendar_day()
    if not days or not day:
        return fact.value
    day += timedelta(days)
    return Date(0, 0, day.year * bool(fact.value.year), day.month, day.day)


def _enclosing(claim: Mention, fact: Mention) -> Agreement:
    """ "Between 40 and 50" is a loose account of 47."""
    ours, theirs = claim.value, fact.value
    is_an_end = ours.is_year if isinstance(ours, Date) else ours and ours.range_end
    is_single = isinstance(theirs, Date) or (theirs and not theirs.range_end)
    if not (is_an_end and is_single and _is_comparable(claim, fact)):
        return Agreement.NO
    ends = [float(key) for key in (claim.key, *claim.between) if key.replace(".", "", 1).isdigit()]
    size = theirs.year if isinstance(theirs, Date) else float(getattr(theirs, "amount", 0))
    is_inside = any((ends[0] - size) * (other - size) < 0 for other in ends[1:])
    is_a_range = not isinstance(ours, Date) or "between" in claim.passage.words
    return Agreement.LOOSE if is_inside and is_a_range else Agreement.NO


def _is_comparable(claim: Mention, fact: Mention) -> bool:
    """Whether the one could be written in place of the other."""
    ours, theirs = claim.value, fact.value
    if isinstance(ours, Quantity) and isinstance(theirs, Quantity):
        if ours.written == theirs.written and not ours.is_small_count:
            return True
        if ours.kind == theirs.kind:
            return ours.ordinal == theirs.ordinal
        is_bare = not theirs.kind and (fact.passage.cell or not theirs.noun)
        return bool(is_bare or (not ours.kind and (claim.passage.cell or not ours.noun)))
    if isinstance(ours, Date) and isinstance(theirs, Date):
        if ours.is_year:
            return bool(theirs.year)
        return bool(theirs.day if ours.day else theirs.month or theirs.quarter)
    return claim.family == fact.family
