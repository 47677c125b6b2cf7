"""A cited Act or provision is not in the statute book.

It runs only with a law resolver, such as the UK index, and holds even when the question or a
source repeats the citation. Real law that the sources lack is `citation_absent`, with a note that
it is real. Repealed law gets a note.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._document.mapped import Span
from .._values.references import Instrument, Provision
from .law_lookup import LawCitation
from .rule import Case, Flag, Rule


def check(case: Case) -> Iterator[Flag]:
    statement, setting = case.statement, case.setting
    if not setting.law_resolver or not statement.reading.instruments:
        return
    text = statement.text
    titles = (caption.text for caption in case.index.captions)
    context = "\n".join((setting.question, setting.answer, *titles))
    for instrument in statement.reading.instruments:
        if instrument.form == "case" or not statement.asserts(instrument.start):
            continue
        name = text[instrument.start : instrument.end]
        for provision in _provisions_of(case, instrument) or [None]:
            part = _spelled(provision) if provision else None
            citation = LawCitation(name, part, text, context, case.index.whole_text)
            status = setting.law_resolver.look_up(citation)
            if status is None:
                continue
            if status.exists == "yes":
                if status.repealed or not _is_in_sources(case, instrument, provision):
                    case.notes += [status.note] if status.note not in case.notes else []
                continue
            span: Span = (instrument.start, instrument.end)
            if status.exists == "no_provision" and provision:
                yield Flag((provision.start, provision.end), status.note)
            else:
                yield Flag(span, status.note, alternatives=status.suggestions)
                break


def _is_in_sources(case: Case, instrument: Instrument, provision: Provision | None) -> bool:
    known = case.library.provisions
    return known.has_instrument(instrument) and (
        not provision or bool(known.under(provision) or known.mentions(provision))
    )


def _provisions_of(case: Case, instrument: Instrument) -> list[Provision | None]:
    """Those written as "section 5 of the X Act" or "the X Act, s. 5"."""
    text = case.statement.text
    provisions = [each for each in case.statement.reading.provisions if not each.relative]
    found: list[Provision | None] = []
    edge = instrument.start
    for each in reversed(provisions):
        if each.end <= edge and text[each.end : edge].strip(" ,") in (
            "of the",
            "of",
            "to the",
            "in the",
            "and",
            "or",
            "to",
            "",
        ):
            found.insert(0, each)
            edge = each.start
    if not found:
        found = [
            each
            for each in provisions
            if text[instrument.end : each.start] in (", ", " ", " (")
            and each.start > instrument.end
        ]
    return found


def _spelled(provision: Provision) -> str:
    head, *parts = (part.upper() if part[0].isdigit() else part for part in provision.path)
    return f"{provision.word} {head}{''.join(f'({part})' for part in parts)}"


RULE = Rule("invented_law", "invented", "entity-fabrication", __doc__, (), check)
