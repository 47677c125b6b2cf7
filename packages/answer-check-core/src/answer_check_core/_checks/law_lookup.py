"""The protocol through which a package that knows a statute book joins the check."""

from dataclasses import dataclass
from typing import Literal, Protocol


@dataclass(frozen=True, slots=True)
class LawCitation:
    """One instrument named in the answer, with the provision cited from it, if any."""

    instrument: str
    """As written, such as "Employment Rights Act 1996" or "SI 1998/1833"."""
    provision: str | None
    """Such as "section 124(1)"."""
    sentence: str
    """The sentence that holds it, which may show the jurisdiction."""
    context: str
    """The question, the answer and the sources' titles and citations, for the same purpose."""
    source_text: str = ""
    """All the sources' text."""


@dataclass(frozen=True, slots=True)
class LawStatus:
    """What the statute book says of a citation."""

    exists: Literal["yes", "no_instrument", "no_provision"]
    note: str
    """A plain sentence for the report, with the date of the index."""
    repealed: bool = False
    suggestions: tuple[str, ...] = ()
    """Close real titles, best first."""


class LawResolver(Protocol):
    """Looks citations up. It must be thread-safe."""

    def look_up(self, citation: LawCitation) -> LawStatus | None:
        """Return None for law that this resolver cannot speak for."""
