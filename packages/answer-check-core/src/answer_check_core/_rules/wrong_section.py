"""A true statement is put under the wrong section or clause.

The cited provision is in the sources and does not say it, and another one does.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._document.words import listed_terms
from .._evidence.binding import affinity, agrees
from .._evidence.counterparts import terms_in
from .._evidence.derivation import distance
from .._evidence.matches import Match, Outcome
from .._evidence.statements import Statement
from .._passages.passage import Fact, Passage
from .._values.quantity import Quantity
from .._values.references import Provision
from .restyling import described, fix_from_fact
from .rule import Case, Example, Flag, Rule

_MOST_PASSAGES = 40
_REFERRING = re.compile(
    r"(?:(?:exception|exclusion|defined|mentioned|described|set out|listed)s? in|cases covered by"
    r"|subject to|apart from|regulations under) $",
    re.IGNORECASE,
)


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    cited = [each for each in statement.reading.provisions if statement.asserts(each.start)]
    if not cited:
        return
    home = likely_home(case)
    if home and len(cited) > 1:
        # Those that the home itself refers to are part of what is said, and cite nothing.
        own = [each for each in cited if home not in case.library.provisions.mentions(each)]
        cited = own or cited
    held = {each: case.library.provisions.under(each) for each in cited}
    if len(cited) == 1 and (flag := _has_another_figure(case, cited[0], held[cited[0]])):
        yield flag
        return
    if home and any(home in passages for passages in held.values()):
        case.confirmations.append(home)
        if len(cited) == 1 and (flag := _in_another_paragraph(case, cited[0], home)):
            yield flag
        return
    for provision, passages in held.items():
        if _holds_every_value(case, passages):
            continue
        mentions = case.library.provisions.mentions(provision)
        passages = passages or [each for each in mentions if each and _opens(statement, provision)]
        if not passages or not home or home in mentions:
            continue
        case.in_doubt = True
        topic = _topic(statement)
        there = topic & frozenset().union(*(p.all_terms for p in passages))
        here = topic & home.all_terms
        figures = [
            m
            for m in case.with_outcome(Outcome.BACKED)
            if not any(f.passage in passages for f in m.backings)
        ]
        lead = len(here - there) - len(there - here) + 2 * bool(figures)
        is_paraphrased_there = _REFERRING.search(statement.text[: provision.start][-30:])
        has_none = any(_is_in_none(m, passages) for m in figures) and len(here) >= len(there) - 1
        if (
            not is_paraphrased_there
            and (lead >= 2 or has_none or (lead >= 0 and _is_worded_as(statement, home, passages)))
            and len(here) * 2 >= len(topic)
            and len(cited) == 1
        ):
            fix = cite(statement, provision, home)
            yield Flag(
                (provision.start, provision.end), f"This is in {fix}.", home, None, fix, True
            )


def _holds_every_value(case: Case, cited: list[Passage]) -> bool:
    values = [fact.value for passage in cited[:_MOST_PASSAGES] for fact in passage.facts]
    claims = [m.claim for m in case.matches if not getattr(m.claim, "is_small_count", False)]
    return len(claims) > 1 and all(any(agrees(c, value) for value in values) for c in claims)


def _opens(statement: Statement, provision: Provision) -> bool:
    return statement.reading.word_at(provision.start) < 3


def _is_worded_as(statement: Statement, home: Passage, cited: list[Passage]) -> bool:
    """Neighbouring provisions share their words, so runs of words tell them apart."""
    ours = _runs(statement.passage)
    there = ours & set().union(*map(_runs, cited[:_MOST_PASSAGES]))
    return len(ours & _runs(home)) >= 2 * len(there) + 3


def _runs(passage: Passage) -> set[tuple[str, ...]]:
    words = passage.words
    return set(zip(words, words[1:], words[2:], strict=False))


def _in_another_paragraph(case: Case, cited: Provision, home: Passage) -> Flag | None:
    """The subsection is right, and the letter after it is another paragraph's."""
    statement, letter = case.statement, cited.path[-1]
    limbs = {limb.letter: terms_in(home, limb.words) for limb in home.limbs}
    if letter not in limbs or not statement.text.endswith(f"({letter})", 0, cited.end):
        return None
    said = statement.passage.terms - listed_terms("filler")
    best = max(limbs, key=lambda each: len(said & limbs[each]))
    if len(said & limbs[best] - limbs[letter]) < 2 + 2 * len(said & limbs[letter] - limbs[best]):
        return None
    fix = f"{statement.text[cited.start : cited.end - 3]}({best})"
    return Flag((cited.start, cited.end), f"This is in {fix}.", home, None, fix, True)


def _facts_of(provision: Provision, passage: Passage) -> list[Fact]:
    """Those of the lettered paragraph, if one is cited and it has any."""
    limb = next((each for each in passage.limbs if each.letter == provision.path[-1]), None)
    inside = [f for f in passage.facts if limb and limb.holds(f.value.start)]
    return inside or passage.facts


def _has_another_figure(case: Case, provision: Provision, cited: list[Passage]) -> Flag | None:
    """The words are the cited provision's, but the figure is from somewhere else."""
    topic = _topic(case.statement)
    facts = [fact for passage in cited[:_MOST_PASSAGES] for fact in _facts_of(provision, passage)]
    for match in case.matches:
        claim = match.claim
        if match.outcome not in (Outcome.BACKED, Outcome.OPEN) or match.working:
            continue
        if not match.backings or not isinstance(claim, Quantity) or not claim.kind:
            continue
        if any(agrees(claim, fact.value) for fact in facts):
            continue
        floor = max(2, len(topic & match.backings[0].passage.all_terms) - 1)
        rivals = [
            f
            for f in facts
            if f.value.kind == claim.kind and len(topic & f.passage.all_terms) >= floor
        ]
        if rivals:
            rival = max(rivals, key=lambda fact: _likelihood(match, fact))
            detail = f"The cited provision says {described(rival)}, not {match.written}."
            flag = Flag.against(
                rival, (claim.start, claim.end), detail, fix_from_fact(match, rival), False
            )
            flag.rule = "wrong_binding"
            return flag
    return None


def _likelihood(match: Match, fact: Fact) -> float:
    assert isinstance(match.claim, Quantity) and isinstance(fact.value, Quantity)
    return affinity(match.weights, fact) - 2 * min(1, distance(match.claim, fact.value))


def _is_in_none(match: Match, passages: list[Passage]) -> bool:
    """They hold no figure of this kind, and point to no other provision that might."""
    facts = (fact for passage in passages[:_MOST_PASSAGES] for fact in passage.facts)
    refers = any(passage.reading.provisions for passage in passages[:_MOST_PASSAGES])
    return not refers and all(fact.value.kind != match.claim.kind for fact in facts)


def _topic(statement: Statement) -> frozenset[str]:
    topic = statement.topic - listed_terms("filler")
    if len(topic) < 2 and statement.before:
        return statement.topic | statement.before.topic
    return topic


def likely_home(case: Case) -> Passage | None:
    """The numbered passage that the sentence is drawn from."""
    topic = _topic(case.statement)
    backing = [m.backings[0].passage for m in case.with_outcome(Outcome.BACKED)]
    passages = [*case.statement.nearest, *backing]
    if case.statement.before and len(case.statement.topic) < 3:
        passages += case.statement.before.nearest[:2]
    scored = [
        (len(topic & p.all_terms) + 2 * (p in backing), -len(p.terms), -p.number)
        for p in passages
        if p.provision
    ]
    return case.index.passages[-max(scored)[2]] if scored and max(scored)[0] else None


def cite(statement: Statement, model: Provision, home: Passage) -> str:
    """The home's number, written as the answer wrote its own citation."""
    written = statement.text[model.number_start : model.end]
    path = home.provision[1:] if model.relative and len(home.provision) > 1 else home.provision
    parts = [
        part.upper() if part[0].isdigit() else part for part in path[: max(len(model.path), 1)]
    ]
    if "." in written:
        number = ".".join(parts)
    else:
        number = "".join(
            f"({part})" if i or written.lstrip()[0] == "(" else part for i, part in enumerate(parts)
        )
    return statement.text[model.start : model.number_start] + number


RULE = Rule(
    "wrong_section",
    "conflict",
    "attribution-shift",
    __doc__,
    (
        Example(
            "7.1 The Customer shall pay each invoice within 45 days.\n"
            "7.2 Overdue sums bear interest.",
            "Under clause 7.2, each invoice is payable within 45 days.",
            "Under clause 7.1, each invoice is payable within 45 days.",
            "clause 7.1",
        ),
    ),
    check,
)
