"""The public answer to "what does this citation refer to?"."""

from __future__ import annotations

from typing import Literal

import legal_rag_router
from legal_rag_router import Coordinate, RouteResult, RouteStatus
from legal_rag_router.grammars.uk import legislation_path
from pydantic import BaseModel, ConfigDict, Field

Status = Literal[
    "ROUTE_BOUNDED",
    "ROUTE_AMBIGUOUS",
    "EPISTEMIC_ABSTENTION_INSTRUMENT_NOT_FOUND",
    "EPISTEMIC_ABSTENTION_PROVISION_NOT_FOUND",
    "ROUTE_OUT_OF_COVERAGE",
    "ROUTE_UNRESOLVED",
]

_NO_CITATION = (
    "No citation was recognised. Name the Act or instrument, as in "
    '"section 124 of the Employment Rights Act 1996".'
)
_TOO_MUCH = "There are too many citations to read at once. Send one at a time."
# The router gives no message with ROUTE_UNRESOLVED, only a reason code.
_UNRESOLVED_MESSAGES = {
    "too_complex": _TOO_MUCH,
    "too_many_citations": _TOO_MUCH,
    "provision_without_instrument": "Name the Act or instrument that this provision belongs to.",
    "unsupported_pinpoint": "Only provisions can be resolved, not notes or preambles.",
    "excluded": "The text only rules law out. Send the citation by itself.",
    "internal_error": "The lookup failed inside the router, so nothing is known of this citation.",
}


class Candidate(BaseModel):
    """Real law that the citation may have meant."""

    model_config = ConfigDict(frozen=True)

    label: str
    coordinate: str
    link: str


class Resolution(BaseModel):
    """What the statute book holds for one citation."""

    model_config = ConfigDict(frozen=True)

    status: Status
    next_action: str = Field(
        description="RETRIEVE_BOUNDED, ASK_USER, REFUSE, DECLARE_OUT_OF_COVERAGE, VERIFY_LIVE "
        "or DISCOVER_THEN_BIND."
    )
    coordinates: list[str] = Field(description="The law cited, such as uk/ukpga/1996/18/s124.")
    links: list[str] = Field(description="The legislation.gov.uk page of each coordinate.")
    excluded: list[str] = Field(description='Coordinates ruled out, as by "except section 5".')
    corrections: list[list[str]] = Field(description="Pairs: as typed, as read.")
    suggestions: list[Candidate] = Field(description="Close real titles for law not found.")
    candidates: list[Candidate] = Field(description="The readings of an ambiguous citation.")
    clarification: str | None = Field(description="The question to ask the user.")
    repealed: bool
    messages: list[str]
    index_snapshot: str = Field(description="The date up to which the index is complete.")
    format_version: int = 1


def describe(result: RouteResult, notes: list[str]) -> Resolution:
    messages = [*result.messages, *notes]
    if result.status is RouteStatus.UNRESOLVED:
        messages.append(_UNRESOLVED_MESSAGES.get(result.reason or "", _NO_CITATION))
    return Resolution(
        status=result.status.value,
        next_action=result.next_action.value,
        coordinates=[str(coordinate) for coordinate in result.coordinates],
        links=[_link(coordinate) for coordinate in result.coordinates],
        excluded=[str(coordinate) for coordinate in result.excluded],
        corrections=[list(pair) for pair in result.corrections],
        suggestions=[_candidate(offer) for offer in result.suggestions],
        candidates=[_candidate(offer) for offer in result.candidates],
        clarification=result.clarification,
        repealed=result.repealed,
        messages=messages,
        index_snapshot=result.index_snapshot,
    )


def _candidate(offer: legal_rag_router.Candidate) -> Candidate:
    coordinate = offer.coordinate
    return Candidate(label=offer.label, coordinate=str(coordinate), link=_link(coordinate))


def _link(coordinate: Coordinate) -> str:
    path = "/".join([*coordinate.instrument, legislation_path(coordinate.provision)])
    return f"https://www.legislation.gov.uk/{path.rstrip('/')}"
