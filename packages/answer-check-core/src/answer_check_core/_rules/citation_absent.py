"""A provision, an Act, another instrument or a case is in no source.

"s124", "s. 124" and "section 124" are one. A source's title and citation count; the question does
not. A sentence that denies the citation, such as "There is no such Act", is not an error.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._evidence.spellings import nearest_spelling
from .._values.references import Instrument, Provision
from .rule import Case, Example, Flag, Rule
from .wrong_section import cite, likely_home


def check(case: Case) -> Iterator[Flag]:
    statement, known = case.statement, case.library.provisions
    for instrument in statement.reading.instruments:
        if statement.asserts(instrument.start) and not known.has_instrument(instrument):
            yield _instrument_flag(case, instrument)
    for provision in statement.reading.provisions:
        if not statement.asserts(provision.start) or known.under(provision):
            continue
        if mentions := known.mentions(provision):
            case.confirmations += [each for each in mentions if each in statement.nearest][:1]
        elif _is_spelled_out(case, provision):
            case.in_doubt = True
        else:
            home = likely_home(case)
            fix = (
                cite(statement, provision, home) if home and provision.word != "schedule" else None
            )
            cited_there = (
                {
                    p.path: home.text.text[p.start : p.end]
                    for p in home.reading.provisions
                    if not p.relative
                }
                if home
                else {}
            )
            if (
                len(cited_there) == 1
                and home
                and provision.path[0] != home.provision[0]
                and not statement.reading.instruments
            ):
                fix = cited_there.popitem()[1] if provision.start > 8 else fix
            detail = f"{statement.text[provision.start : provision.end]} is not in the sources."
            yield Flag(
                (provision.start, provision.end), detail, home if fix else None, None, fix, False
            )


def _is_spelled_out(case: Case, provision: Provision) -> bool:
    """Numbering that the sources run into their text, as in "... 4.2 Hotel costs"."""
    if provision.relative:
        return any(f"({provision.path[-1]})" in p.text.text.lower() for p in case.statement.nearest)
    number = case.statement.text[provision.number_start : provision.end].lower()
    if "." in number or provision.word in ("part", "paragraph", "rule"):
        return number in case.index.words
    return False


def _instrument_flag(case: Case, cited: Instrument) -> Flag:
    written = case.statement.text[cited.start : cited.end]
    known = {
        text: p
        for text, (each, p) in case.library.provisions.instruments.items()
        if each.form == cited.form
    }
    titles = [text for text, passage in known.items() if passage is None]
    nearest = nearest_spelling(written, known, 0.75)
    is_about_it = any(len(case.statement.topic & p.terms) > 1 for p in case.statement.nearest[:1])
    fix = nearest or (titles[0] if len(titles) == 1 and is_about_it else None)
    return Flag(
        (cited.start, cited.end),
        f"{written} is not in the sources.",
        known[fix] if fix else None,
        None,
        fix,
        bool(nearest),
    )


RULE = Rule(
    "citation_absent",
    "invented",
    "entity-fabrication",
    __doc__,
    (
        Example(
            "Section 18 of the Lettings Act 2021 limits deposits.",
            "Deposits are limited by the Holiday Homes Act 2019.",
            "Deposits are limited by s. 18 of the Lettings Act 2021.",
        ),
    ),
    check,
)
