"""A cited Act or case is in no source, or is not in the statute book."""

from collections.abc import Iterator

from .._align.provisions import Provisions
from .._align.spellings import nearest_spelling
from .._values.references import Instrument, Provision
from .law_lookup import LawCitation, LawStatus
from .signal import Case, Kind, Signal

_LINKS = ("of the", "of", "to the", "in the", "and", "or", "to", "")
_MOST_CITED = 20
_ABSENT = Kind("instrument", "citation_absent", "certain")


def check_instruments(case: Case) -> Iterator[Signal]:
    statement, known = case.statement, case.statement.index.view(Provisions)
    for instrument, provision, status in _looked_up(case):
        if status.exists != "yes":
            cited = provision if status.exists == "no_provision" and provision else instrument
            span, near = (cited.start, cited.end), status.suggestions
            yield Signal("invented_law", "certain", span, status.note, {}, suggestions=near)
    for cited in statement.reading.instruments[:_MOST_CITED]:
        if statement.asserts(cited.start) and not known.has_instrument(cited):
            written = statement.text[cited.start : cited.end]
            span, detail = (cited.start, cited.end), f"{written} is not in the sources."
            alike = {t: p for t, (each, p) in known.instruments.items() if each.form == cited.form}
            nearest = nearest_spelling(written, alike, 0.75)
            yield _ABSENT.at(span, detail, {}, alike[nearest] if nearest else None, nearest)


def law_notes(case: Case) -> list[str]:
    """That a law is repealed, or that it is real though the sources lack it."""
    known = case.statement.index.view(Provisions)
    return [
        status.note
        for instrument, part, status in _looked_up(case)
        if status.exists == "yes"
        if status.repealed
        or not known.has_instrument(instrument)
        or (part and not (known.under(part) or known.mentions(part)))
    ]


def _looked_up(case: Case) -> Iterator[tuple[Instrument, Provision | None, LawStatus]]:
    statement, setting = case.statement, case.setting
    if not setting.law_resolver or not statement.reading.instruments:
        return
    titles = (caption.text for caption in statement.index.captions)
    context = "\n".join((setting.question, setting.answer, *titles))
    for instrument in statement.reading.instruments:
        is_disclaimed = statement.disclaims and not statement.asserts(instrument.start)
        if instrument.form == "case" or is_disclaimed:
            continue
        name = statement.text[instrument.start : instrument.end]
        for provision in _provisions_of(case, instrument) or [None]:
            part = _spelled(provision) if provision else None
            citation = LawCitation(name, part, statement.text, context, statement.index.whole_text)
            if status := setting.law_resolver.look_up(citation):
                yield instrument, provision, status


def _provisions_of(case: Case, instrument: Instrument) -> list[Provision | None]:
    """Those written as "section 5 of the X Act" or "the X Act, s. 5"."""
    text = case.statement.text
    provisions = [each for each in case.statement.reading.provisions if not each.relative]
    found: list[Provision | None] = []
    edge = instrument.start
    for each in reversed(provisions):
        if each.end <= edge and text[each.end : edge].strip(" ,") in _LINKS:
            found.insert(0, each)
            edge = each.start
    return found or [p for p in provisions if text[instrument.end : p.start] in (", ", " ", " (")]


def _spelled(provision: Provision) -> str:
    head, *parts = (part.upper() if part[0].isdigit() else part for part in provision.path)
    return f"{provision.word} {head}{''.join(f'({part})' for part in parts)}"
