"""A true statement is put under the wrong section or clause.

The cited provision is in the sources and does not say it, and another one does.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._evidence.matches import Outcome
from .._evidence.passages import Passage
from .._evidence.statements import Statement
from .._text.words import listed_terms
from .._values.references import Provision
from .rule import Case, Example, Flag, Rule


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    cited = [each for each in statement.reading.provisions if statement.asserts(each.start)]
    if not cited:
        return
    home = likely_home(case)
    held = {each: case.library.provisions.under(each) for each in cited}
    if home and any(home in passages for passages in held.values()):
        case.confirmations.append(home)
        return
    for provision, passages in held.items():
        if not passages or not home or home in case.library.provisions.mentions(provision):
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
        is_paraphrased_there = statement.text.endswith(
            ("exception in ", "defined in ", "mentioned in ", "set out in ", "listed in "),
            0,
            provision.start,
        )
        if (
            not is_paraphrased_there
            and lead >= 2
            and len(here) * 2 >= len(topic)
            and len(cited) == 1
        ):
            fix = cite(statement, provision, home)
            yield Flag(
                (provision.start, provision.end), f"This is in {fix}.", home, None, fix, True
            )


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
