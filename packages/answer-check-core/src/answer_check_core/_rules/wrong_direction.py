"""The figures move the other way: "rose" for a fall, "heavier" for lighter, a profit for a loss.

The direction is worked out from the figures themselves.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from .._document.words import listed_terms
from .._evidence.binding import agrees
from .._evidence.comparisons import EXTREMES, read_comparison
from .._evidence.counterparts import is_negated
from .._evidence.matches import Match, Outcome
from .._evidence.opposites import direction_of, directions, keys_of
from .._passages.passage import Fact
from .._read.attachment import OWN
from .._read.reading import Value
from .._values.quantity import Agreement, Quantity
from .bare_trends import against_the_figures
from .movement import ends_of, governing_word, is_from, movement
from .restyling import described, fix_from_fact, reversed_word
from .rule import Case, Example, Flag, Rule

_GAINS = frozenset({"profit", "income", "earnings", "gain", "surplus", "inflow"})
_LOSSES = frozenset({"loss", "losses", "lost", "deficit", "negative", "outflow", "used", "minus"})
_MOST_FIGURES = 24


def check(case: Case) -> Iterator[Flag]:
    reading = case.statement.reading
    figures = [
        m
        for m in case.matches
        if isinstance(m.claim, Quantity)
        and m.outcome in (Outcome.BACKED, Outcome.DERIVED, Outcome.OPEN)
    ]
    is_measured = any(m.claim.kind or m.working or getattr(m.claim, "bound", "") for m in figures)
    if not is_measured or not EXTREMES.keys().isdisjoint(reading.words):
        yield from _unmeasured(case)
    if len(case.matches) > 1 and "from" in reading.words:
        yield from _ends_swapped(case.matches[:_MOST_FIGURES])
    keys = keys_of(reading.words) if figures else []
    moves = not directions().isdisjoint(keys)
    flagged = set()
    for match in figures[:_MOST_FIGURES]:
        trend = _trend(case, match, figures, keys) if moves else ()
        for word, actual, fact, reason in (*trend, *_sign(match)):
            if word not in flagged and not is_negated(case.statement.passage, word):
                flagged.add(word)
                written = reading.text[slice(*reading.spans[word])]
                detail = f'"{written}" is the wrong way round: {reason}.'
                yield Flag(
                    reading.spans[word],
                    detail,
                    fact.passage if fact else None,
                    None,
                    reversed_word(written),
                    actual,
                )


def _unmeasured(case: Case) -> Iterator[Flag]:
    """A trend, comparison or superlative with no figure, against the cells that it names."""
    comparison = read_comparison(case.statement)
    if comparison is None:
        yield from against_the_figures(case) if not case.statement.reading.figures else ()
        return
    if comparison.holds:
        case.confirmations += [fact.passage for fact in comparison.facts]
        case.accounted_for.add(case.statement.reading.terms[comparison.word])
        return
    reading = case.statement.reading
    written = reading.text[slice(*reading.spans[comparison.word])]
    figures = " against ".join(map(described, comparison.facts))
    detail = f'"{written}" does not hold: the figures are {figures}.'
    fix = None if written.endswith("st") else reversed_word(written)
    yield Flag(reading.spans[comparison.word], detail, comparison.facts[0].passage, None, fix, True)


def _ends_swapped(figures: list[Match]) -> Iterator[Flag]:
    """ "From 20 to 60" where the source has "from 60 to 20"."""
    for old, new in pairwise(figures):
        text = old.statement.text
        if not (old.backings and new.backings and _goes(text, old.claim, new.claim)):
            continue
        pairs = [(a, b) for a in old.backings for b in new.backings if a.passage is b.passage]
        if pairs and all(_goes(a.passage.text.text, b.value, a.value) for a, b in pairs):
            end, start = pairs[0]
            detail = f"The source has from {start.written} to {end.written}."
            fix = f"{fix_from_fact(old, start)} to {fix_from_fact(new, end)}"
            yield Flag.against(start, (old.claim.start, new.claim.end), detail, fix, False)


def _goes(text: str, old: Value, new: Value) -> bool:
    is_range = getattr(old, "range_end", "")
    return is_from(text, old) and text[old.end : new.start] == " to " and not is_range


def _trend(
    case: Case, match: Match, figures: list[Match], keys: list[str]
) -> Iterator[tuple[int, bool, Fact | None, str]]:
    claim, reading = match.claim, match.statement.reading
    assert isinstance(claim, Quantity)
    word = governing_word(reading, claim, keys)
    if word is None:
        return
    said = direction_of(keys[word])
    if keys[word] in ("more", "less") and keys[word + 1 : word + 2] in (
        ["afford"],
        ["cheapli"],
        ["quick"],
    ):
        return
    if reading.spans[word][0] > claim.start and reading.words[word + 1 : word + 2] == ["from"]:
        return  # The word opens a change of its own.
    ends = ends_of(match, figures)
    if not ends:
        if said > 0 and (fall := _negative_change(match)):
            yield word, True, fall, f"the source has {fall.written}, a negative"
        elif other := _said_otherwise(match, said):
            yield word, True, match.backings[0], f'the source says "{other}"'
        return
    (old, old_text), (new, new_text), fact = ends
    case.accounted_for.add(keys[word])
    if movement(old, new, fact) * said < 0:
        yield word, True, fact, f"the figures are {new_text} against {old_text}"


def _said_otherwise(match: Match, said: int) -> str | None:
    """The word of the opposite direction that every source gives this very figure."""
    ours, words = match.statement, []
    for fact in match.backings if not match.working else ():
        reading = fact.passage.reading
        keys = keys_of(reading.words)
        word = governing_word(reading, fact.value, keys)
        if word is None or direction_of(keys[word]) != -said or is_negated(fact.passage, word):
            return None
        if "than" in (*reading.words[word:], *ours.reading.words):
            return None
        own = {
            term for term, weight in match.weights.items() if weight == OWN and term[0].isalpha()
        }
        subject = own - directions() - listed_terms("filler")
        if not subject or len(subject & fact.weights.keys()) * 2 <= len(subject):
            return None
        words.append(reading.words[word])
    return words[0] if words else None


def _negative_change(match: Match) -> Fact | None:
    """The cell behind "gained 11%", if it holds minus 11."""
    claim, facts = match.claim, match.backings
    assert isinstance(claim, Quantity)
    if match.outcome is not Outcome.BACKED or claim.kind != "percent" or claim.written < 0:
        return None
    if match.statement.text.endswith(("to ", "from "), 0, claim.start):
        return None
    are_negative = all(f.passage.cell and getattr(f.value, "written", 0) < 0 for f in facts[:2])
    is_outlay = not listed_terms("outlays").isdisjoint(facts[0].weights)
    return facts[0] if are_negative and not is_outlay else None


def _words_over(fact: Fact, *roles: str) -> list[str]:
    return [word for label in fact.passage.labels if label.role in roles for word in label.words]


def _sign(match: Match) -> Iterator[tuple[int, bool, Fact | None, str]]:
    """A negative in the source, given as a profit; or the reverse."""
    if not match.backings or match.outcome is Outcome.DERIVED:
        return
    if agrees(match.claim, match.backings[0].value) is not Agreement.YES:
        return
    reading, claim, fact = match.statement.reading, match.claim, match.backings[0]
    assert isinstance(claim, Quantity) and isinstance(fact.value, Quantity)
    first = reading.word_at(claim.start)
    before = range(first - 1, max(-1, first - 7), -1)
    word = next((i for i in before if reading.words[i] in _GAINS | _LOSSES), None)
    edge_words = _words_over(fact, "row", "column")
    if (
        (_GAINS | _LOSSES).isdisjoint(edge_words)
        and len(_words_over(fact, "row")) < 4
        and word is not None
    ):
        section = _words_over(fact, "section")
        edge_words += section if reading.words[word] in section else []
    labelled = set(edge_words)
    if (
        word is None
        or claim.written < 0
        or labelled.isdisjoint(_GAINS)
        or labelled & {"tax", "taxes", "expense", "expenses"}
    ):
        return
    if (
        labelled & _LOSSES
        and next(word for word in edge_words if word in _GAINS | _LOSSES) in _LOSSES
    ):
        return
    bracketed = reading.text.endswith("(", 0, claim.start)
    end = reading.word_at(claim.end) if reading.text.startswith(",", claim.end) else first + 4
    says_loss = not _LOSSES.isdisjoint(reading.words[max(0, first - 7) : end]) or bracketed
    if fact.value.written < 0 and not says_loss:
        yield word, True, fact, f"the source has {fact.written}, a negative"
    elif (
        fact.value.written > 0
        and reading.words[word] in ("loss", "deficit")
        and _GAINS.isdisjoint(reading.words[max(0, word - 2) : word])
    ):
        yield word, True, fact, f"the source has {fact.written}, a positive"


RULE = Rule(
    "wrong_direction",
    "conflict",
    "negation-flip",
    __doc__,
    (
        Example(
            "| $ million | 2024 | 2023 |\n|---|---|---|\n| Services | 188 | 204 |\n"
            "| Sensors | 842 | 761 |",
            "Services rose to $188 million in 2024.",
            "Services fell to $188 million in 2024.",
            "fell",
        ),
    ),
    check,
)
