"""A limit points the other way: "at least" for "at most", "the greater of" for "the lower of".

Equivalents such as "capped at" and "shall not exceed" are not findings. Nor is the other side of
a threshold, as in "orders under $75 pay for shipping".
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._document.mapped import Span
from .._document.words import listed_terms, term_set
from .._evidence.counterparts import IMPLIED_NEGATIONS, new_terms
from .._evidence.limits import bound_words, choice_in, effective_bound, is_under_negation
from .._evidence.matches import Match, Outcome
from .._evidence.opposites import directions
from .._passages.passage import Fact, Passage
from .._read.qualifiers import OPPOSITE
from .._values.quantity import Bound, Quantity
from .restyling import in_case_of
from .rule import Case, Example, Flag, Rule

_MIRRORS = [
    *(("at least", "up to"), ("at least", "at most"), ("minimum", "maximum"), ("min", "max")),
    *(
        ("more than", "less than"),
        ("more than", "fewer than"),
        ("over", "under"),
        ("above", "below"),
    ),
    *(
        ("or more", "or less"),
        ("or more", "or fewer"),
        ("or older", "or younger"),
        ("or longer", "or shorter"),
    ),
    *(
        ("greater", "lesser"),
        ("higher", "lower"),
        ("greater than", "less than"),
        ("later", "earlier"),
    ),
    *(
        ("no less than", "no more than"),
        ("not less than", "not more than"),
        ("minimum of", "maximum of"),
    ),
    *(("older than", "younger than"), ("longer than", "shorter than"), ("longer", "shorter")),
]
_MIRROR = {b: a for a, b in _MIRRORS} | dict(reversed(_MIRRORS))
_OTHER_SIDE = re.compile(
    r"[;,] (?:and |but )?(?:all )?(?:other|shorter|smaller|longer|larger|heavier|lighter)"
    r"|; [^;]{0,40}(?:below|above|under|over) (?:that|this)\b"
    r"|; [^;]{0,60} (?:larger|smaller|longer|shorter)\b"
)
_LIMIT_NOUNS: dict[str, Bound] = {"maximum": "max", "minimum": "min", "max": "max", "min": "min"}


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    for match in filter(_has_its_source, case.matches):
        claim = match.claim
        if isinstance(claim, Quantity) and (stated := _stated_bound(match, claim)):
            bound, span = stated
            facts = [
                fact
                for fact in match.backings
                if fact.passage.number == match.backings[0].passage.number
            ]
            if all(_bound_of(fact) == OPPOSITE[bound] for fact in facts):
                yield from _flipped(case, match, span)
    if ours := choice_in(statement.passage):
        theirs = [(p, choice) for p in statement.nearest[:3] if (choice := choice_in(p))]
        if (
            theirs
            and theirs[0][1][0] != ours[0]
            and len(theirs[0][0].all_terms & statement.passage.terms) > 1
        ):
            passage, (_, span) = theirs[0]
            word = passage.text.text[slice(*span)]
            detail = f'The source says "{word}", not "{statement.text[slice(*ours[1])]}".'
            yield Flag(ours[1], detail, passage, passage.text.origin(*span), word, True)


def _has_its_source(match: Match) -> bool:
    """It is backed, or only its limit is in doubt: one fact has this very figure of this thing."""
    if match.outcome is Outcome.BACKED:
        return True
    if match.outcome not in (Outcome.OPEN, Outcome.GIVEN) or len(match.backings) != 1:
        return False
    claim, fact = match.claim, match.backings[0]
    if not isinstance(claim, Quantity) or not isinstance(fact.value, Quantity) or match.working:
        return False
    said = match.statement.topic - listed_terms("filler") - directions()
    is_same = (claim.amount, claim.unit) == (fact.value.amount, fact.value.unit)
    return is_same and said <= fact.passage.all_terms and not match.statement.passage.may_deny


def _stated_bound(match: Match, claim: Quantity) -> tuple[Bound, Span] | None:
    passage = match.statement.passage
    if claim.bound_span:
        during = claim.kind == "time" and bound_words(passage, claim) == "over"
        return None if during else (effective_bound(passage, claim), claim.bound_span)
    reading = passage.reading
    index = reading.word_at(claim.start)
    for i in (
        *range(index - 1, max(-1, index - 7), -1),
        *range(index + 2, min(index + 4, len(reading.words))),
    ):
        if reading.words[i] in _LIMIT_NOUNS and len(reading.figures) == 1:
            return _LIMIT_NOUNS[reading.words[i]], reading.spans[i]
    return None


def _bound_of(fact: Fact) -> Bound:
    figure = fact.value
    assert isinstance(figure, Quantity)
    if figure.bound:
        during = figure.kind == "time" and bound_words(fact.passage, figure) == "over"
        return "" if during else effective_bound(fact.passage, figure)
    named: dict[str, Bound] = {"minimum": "min", "maximum": "max"}
    near = [bound for term, bound in named.items() if fact.weights.get(term, 0) >= 0.9]
    return near[0] if len(near) == 1 else ""


def _denies_around(source: Passage, figure: Quantity) -> bool:
    """A denial in another lettered paragraph does not bear on the figure."""
    others = [limb.words for limb in source.limbs if not limb.holds(figure.start)]
    negations = (i for clause in source.clauses for i in clause.negations)
    return any(not any(i in words for words in others) for i in negations)


def _flipped(case: Case, match: Match, span: Span) -> Iterator[Flag]:
    statement, fact = case.statement, match.backings[0]
    figure, claim = fact.value, match.claim
    assert isinstance(figure, Quantity) and isinstance(claim, Quantity)
    ours, theirs = statement.passage, fact.passage
    words = bound_words(ours, claim) + bound_words(theirs, figure)
    counts_back = "before" in ours.words and ("later" in words or "earlier" in words)
    if counts_back or bound_words(ours, claim) == bound_words(theirs, figure) != "":
        return
    if claim.bound == figure.bound and ours.has_negation and theirs.has_negation:
        return
    case.in_doubt = True
    if _OTHER_SIDE.search(theirs.text.text, figure.end) or "too" in ours.words[:-1]:
        return
    # A case may be "below the £500 threshold", and something may follow "if it exceeds" a maximum.
    is_supposed = "if" in ours.words and bound_words(ours, claim).startswith("exceed")
    if is_supposed or (claim.bound_span and statement.text.endswith(" the ", 0, claim.start)):
        return
    denials = IMPLIED_NEGATIONS.intersection(ours.words) ^ IMPLIED_NEGATIONS.intersection(
        theirs.words
    )
    negations_differ = ours.has_negation != _denies_around(theirs, figure)
    reversed_limit = is_under_negation(theirs, figure) and any(
        o.force == "must not" for o in theirs.obligations
    )
    if denials - {"only", "unless", "except"} or (negations_differ and not reversed_limit):
        return
    strict = bound_words(ours, claim) in (
        "under",
        "below",
        "over",
        "above",
        "less than",
        "more than",
        "fewer than",
    )
    known = term_set(bound_words(ours, claim)).union(term.lstrip("!") for term in fact.weights)
    shared = len(statement.topic & known)
    allowance = 2 if shared > 4 else int(claim.noun != "" or shared > 3)
    has_same_outcome = any(
        other is not match and other.backings[0].passage is theirs
        for other in case.with_outcome(Outcome.BACKED)
    )
    if strict and not has_same_outcome and len(new_terms(statement, known) - {"non"}) > allowance:
        return
    written = statement.text[slice(*span)]
    source_words = bound_words(theirs, figure) or (
        "minimum" if _bound_of(fact) == "min" else "maximum"
    )
    fix = _MIRROR.get(written.lower())
    fits_in_place = figure.bound_span and (figure.bound_span[0] < figure.start) == (
        span[0] < claim.start
    )
    if (
        claim.bound_span
        and fits_in_place
        and source_words in ("within", "up to", "at least", "at most", "no more than")
    ):
        fix = source_words if "imum" not in written else fix
    detail = f'The source says "{source_words}" of {fact.written}, not "{written}".'
    yield Flag.against(fact, span, detail, fix and in_case_of(written, fix), True)


RULE = Rule(
    "qualifier_flipped",
    "conflict",
    "quantity-distortion",
    __doc__,
    (
        Example(
            "Liability shall not exceed €750,000.",
            "Liability is at least €750,000.",
            "Liability is capped at €750,000.",
        ),
        Example(
            "The award is the lower of £9,000 and 52 weeks' pay.",
            "The award is the higher of £9,000 and 52 weeks' pay.",
            "The award is the lesser of £9,000 and 52 weeks' pay.",
            "lower",
        ),
    ),
    check,
)
