"""The resolver: one loaded index, asked by a user or by the checker."""

from __future__ import annotations

import os
import shlex
from pathlib import Path

from legal_rag_router import IndexLoadError, RouteStatus
from legal_rag_router.normalise import MAX_QUERY_CHARS

from answer_check_core import InputError
from answer_check_core.extend import LawCitation, LawStatus

from ._index import UkIndexError, load_router, route
from ._resolution import Resolution, describe
from ._verdict import may_be_newer, status_of


class UkResolver:
    """Looks citations up in an index on disk. Thread-safe, picklable and offline.

    Loading hashes the whole index, so make one and keep it.
    """

    def __init__(self, index: str | os.PathLike[str]) -> None:
        self._folder = Path(index).expanduser().absolute()
        try:
            self._router = load_router(self._folder)
        except IndexLoadError as error:
            raise UkIndexError(
                f"Cannot load the UK index at {self._folder}: {error}. Name the folder that holds "
                "index-manifest.json, or fetch the index with: "
                f"answer-check uk download {shlex.quote(str(self._folder))}"
            ) from error

    def __reduce__(self) -> tuple[type[UkResolver], tuple[Path]]:
        # The router's tables are memory maps, so another process loads its own.
        return type(self), (self._folder,)

    @property
    def index_snapshot(self) -> str:
        """The ISO date up to which the index is complete."""
        return self._router.index.snapshot

    def resolve(self, citation: str) -> Resolution:
        """Say what `citation` refers to, taking it for UK law."""
        if not isinstance(citation, str):
            raise InputError(f"`citation` must be a string, not {type(citation).__name__}.")
        if not citation.strip():
            raise InputError('`citation` is blank. Send one such as "s. 13 Equality Act 2010".')
        if len(citation) > MAX_QUERY_CHARS:
            raise InputError(
                f"`citation` has {len(citation):,} characters; the limit is {MAX_QUERY_CHARS:,}. "
                "Send one citation, not the text around it."
            )
        result = route(self._router, citation)
        notes = []
        if result.status is RouteStatus.INSTRUMENT_NOT_FOUND and may_be_newer(result):
            notes.append("It may be newer than the index. Check legislation.gov.uk.")
        return describe(result, notes)

    def look_up(self, citation: LawCitation) -> LawStatus | None:
        """The checker's hook: pass the resolver to `check()` as `law_resolver`."""
        return status_of(citation, self._router)
