"""What the checker is told of a citation in a draft.

An agent deletes law that is called invented, so every doubt ends in None.
"""

from __future__ import annotations

import re
from datetime import date

from legal_rag_router import Router, RouteResult, RouteStatus
from legal_rag_router.normalise import split_title_year, title_words

from answer_check_core.extend import LawCitation, LawStatus

from ._index import route
from ._jurisdiction import Jurisdiction, jurisdiction_of

_STATUTORY = re.compile(r"\b(?:act|regulations|order|s\.?\s?i\b|c\.\s?\d)", re.IGNORECASE)
# Titled like an instrument, but made by a firm, a college or a court.
_PRIVATE = re.compile(
    r"\b(?:(?:purchase|sales?|work|change|standing|court|consent|executive|customer)\s+order"
    r"|(?:staff|academic|university|college|school|exam\w*|assessment|student|library|club"
    r"|competition|sporting|technical|internal|company|wiring)\s+regulations)\b",
    re.IGNORECASE,
)
# Any other kind may lie inside a schedule, as "Article 8 of the Human Rights Act 1998" does.
_ACT_PROVISION = re.compile(r"s|§", re.IGNORECASE)
_SI_PROVISION = re.compile(r"reg|art|sch", re.IGNORECASE)
_AMENDED = re.compile(r"\b(?:insert|amend|add|introduc|substitut|new\b)", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(?:1[2-9]|2\d)\d\d(?!\d)")
_BRACKETS = re.compile(r"\([^()]*\)|\betc\b")
_LONGEST_TITLE = 300


def status_of(citation: LawCitation, router: Router) -> LawStatus | None:
    jurisdiction = jurisdiction_of(citation, router)
    if jurisdiction is Jurisdiction.FOREIGN:
        return None
    instrument = route(router, citation.instrument)
    if instrument.status is RouteStatus.INSTRUMENT_NOT_FOUND:
        claims_uk = jurisdiction is Jurisdiction.UK or (
            jurisdiction is Jurisdiction.UNSTATED and _garbles_real_title(citation, instrument)
        )
        if claims_uk and not _may_be_real(citation, instrument, router):
            return _no_instrument(citation, instrument)
        return None
    if instrument.status is not RouteStatus.BOUNDED:
        return None
    # Other countries have an Act of the same name and year, with other sections and fates.
    if jurisdiction is Jurisdiction.DOUBTFUL:
        return None
    if citation.provision is None:
        return _real(instrument, None, router)
    provision = route(router, f"{citation.provision} of {citation.instrument}")
    if provision.status is RouteStatus.BOUNDED and all(c.provision for c in provision.coordinates):
        return _real(instrument, citation.provision, router)
    top_level = _ACT_PROVISION if instrument.coordinates[0].series == "ukpga" else _SI_PROVISION
    if (
        provision.status is RouteStatus.PROVISION_NOT_FOUND
        and top_level.match(citation.provision)
        and not _recently_amended(citation, provision)
    ):
        return LawStatus(
            "no_provision",
            f"{_title(instrument, router)} has no {citation.provision} {_as_of(provision)}.",
            repealed=instrument.repealed,
        )
    return None


def may_be_newer(result: RouteResult) -> bool:
    """Whether the law not found dates from a year that the index does not hold in full."""
    return any(
        cited.year is not None and cited.year >= _first_open_year(result)
        for cited in result.citations
        if cited.resolution == "not_in_index"
    )


def _first_open_year(result: RouteResult) -> int:
    return date.fromisoformat(result.index_snapshot).year


def _recently_amended(citation: LawCitation, result: RouteResult) -> bool:
    return _AMENDED.search(citation.sentence) is not None and any(
        int(year) >= _first_open_year(result) for year in _YEAR.findall(citation.sentence)
    )


def _may_be_real(citation: LawCitation, result: RouteResult, router: Router) -> bool:
    written = citation.instrument
    years = _YEAR.findall(written)
    return (
        may_be_newer(result)
        # A year past 2099 or inside a URL is not one that the router reports.
        or (bool(years) and int(years[0]) >= _first_open_year(result))
        or _STATUTORY.search(written) is None
        or _PRIVATE.search(written) is not None
        or any(_without_brackets(s.label) == _without_brackets(written) for s in result.suggestions)
        # The first word of a sentence has a capital without being part of the title.
        or (result.reason == "embedded_title" and _opens_sentence(citation))
        or _ends_a_real_title(citation, router)
    )


def _without_brackets(title: str) -> tuple[str, ...]:
    return title_words(_BRACKETS.sub(" ", title))


def _opens_sentence(citation: LawCitation) -> bool:
    written = citation.instrument
    return citation.sentence.lstrip("*_#>-• ").startswith(written) and written[:4] != "The "


def _ends_a_real_title(citation: LawCitation, router: Router) -> bool:
    """Whether the words before it complete a title, as "Police, Crime," may."""
    before, found, _ = citation.sentence.partition(citation.instrument)
    if not found:
        return False
    text = before[-_LONGEST_TITLE:] + found
    return any(
        cited.resolution in ("resolved", "out_of_coverage")
        and cited.span[0] < len(text) - len(found)
        and cited.span[1] == len(text)
        for cited in router.route(text).citations
    )


def _garbles_real_title(citation: LawCitation, result: RouteResult) -> bool:
    """Whether it is a real UK title of the same year, with a word changed or words added.

    A real title with another year is no such sign: Kenya has a Data Protection Act 2019.
    """
    words, year = _name_and_year(citation.instrument)
    real_titles = (_name_and_year(suggestion.label) for suggestion in result.suggestions)
    return any(
        real < words or len(words - real) == len(real - words) == 1
        for real, real_year in real_titles
        if real_year == year and real & words
    )


def _name_and_year(title: str) -> tuple[frozenset[str], int | None]:
    name, year = split_title_year(title)
    return frozenset(title_words(name)[:-1]), year


def _no_instrument(citation: LawCitation, result: RouteResult) -> LawStatus:
    titles = tuple(suggestion.label for suggestion in result.suggestions)
    note = f'"{citation.instrument}" is not in the UK statute book {_as_of(result)}.'
    if titles:
        note += f" Close real titles: {'; '.join(titles)}."
    return LawStatus("no_instrument", note, suggestions=titles)


def _real(result: RouteResult, provision: str | None, router: Router) -> LawStatus:
    title = _title(result, router)
    if result.repealed:
        note = f"{title} is repealed or revoked {_as_of(result)}."
    else:
        law = f"{title}, {provision}," if provision else title
        note = f"{law} is in the UK statute book {_as_of(result)}."
    return LawStatus(
        "yes", note, repealed=result.repealed, suggestions=(title,) if result.corrections else ()
    )


def _title(result: RouteResult, router: Router) -> str:
    return router.index.info(result.coordinates[0].instrument_id).title


def _as_of(result: RouteResult) -> str:
    return f"(index of {result.index_snapshot})"
