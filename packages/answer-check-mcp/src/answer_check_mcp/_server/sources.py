"""The sources of a check_answer call: sent as text, named by path, or recalled by their id."""

from __future__ import annotations

import hashlib
import json
import sys
import threading
from collections import OrderedDict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from answer_check_core import InputError, Limits, Source
from answer_check_core.extend import read_sources

from .._io.json_text import is_source
from .roots import Roots

DEFAULT_CACHE_BYTES = 64_000_000
_ID_CHARS = 24
_BYTES_PER_OBJECT = 400


@dataclass(frozen=True)
class Gathered:
    sources: tuple[Source, ...]
    files: dict[int, str]
    """The names of those that were read from files, by position."""
    notes: tuple[str, ...]
    """What was left out, or read only in part."""

    @cached_property
    def id(self) -> str:
        texts = [(source.text, source.title, source.citation) for source in self.sources]
        content = json.dumps([texts, self.files, self.notes])
        return hashlib.sha256(content.encode()).hexdigest()[:_ID_CHARS]

    @cached_property
    def bytes_held(self) -> int:
        texts = [text for each in self.sources for text in (each.text, each.title, each.citation)]
        held = sum(map(sys.getsizeof, [*texts, *self.files.values(), *self.notes]))
        return held + _BYTES_PER_OBJECT * (len(self.sources) + 1)


class SourceStore:
    """Keeps the sources of recent calls in memory, and drops the least recently used first."""

    def __init__(self, roots: Roots | None = None, most_bytes: int = DEFAULT_CACHE_BYTES) -> None:
        self.roots = roots or Roots()
        self._most_bytes = most_bytes
        self._kept: OrderedDict[str, Gathered] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def gather(self, sources: Any, sources_id: object, draft: object, limits: Limits) -> Gathered:
        if not isinstance(sources_id, str | None):
            raise InputError("`sources_id` must be the string that an earlier report gave.")
        with self._lock:
            recalled = self._kept.get((sources_id or "").strip())
        # Some hosts fill every argument, so an empty one counts as left out.
        if sources_id and not sources:
            if recalled is None:
                raise InputError("This `sources_id` is not known here. Send the sources again.")
            return recalled
        gathered = self._read(sources, draft, limits)
        if recalled is not None and recalled.id != gathered.id:
            raise InputError(
                "Send `sources_id` alone to use the same sources, or all of the sources without it."
            )
        return gathered

    def keep(self, gathered: Gathered) -> str | None:
        """The id that recalls these sources, or None if there is no room for them."""
        if gathered.bytes_held > self._most_bytes:
            return None
        key = gathered.id
        with self._lock:
            if key not in self._kept:
                self._kept[key] = gathered
                self._bytes += gathered.bytes_held
            self._kept.move_to_end(key)
            while self._bytes > self._most_bytes:
                self._bytes -= self._kept.popitem(last=False)[1].bytes_held
        return key

    def _read(self, sources: Any, draft: object, limits: Limits) -> Gathered:
        items = sources if isinstance(sources, list) else [sources]
        paths = {at: item for at, item in enumerate(items) if _is_path(item)}
        if not paths:
            return Gathered(read_sources(sources, limits), {}, ())
        # Text that was sent keeps its own limits. A path holds its place, title and citation.
        sent = read_sources(
            [_without_path(item) if at in paths else item for at, item in enumerate(items)],
            replace(limits, sources=limits.sources + len(paths)),
        )
        notes: list[str] = []
        named = [item["path"] for item in paths.values()]
        documents = dict(zip(paths, self.roots.read(named, draft, notes.append), strict=True))
        read: list[Source] = []
        files = {}
        for at, source in enumerate(sent):
            if at not in documents:
                read.append(source)
            for document in documents.get(at, ()):
                files[len(read)] = document.name
                read.append(Source(document.text, source.title or document.title, source.citation))
        if notes and not read:
            raise InputError(f"No file could be used. {notes[0]}")
        return Gathered(tuple(read), files, tuple(notes))


def decoded(sources: Any) -> Any:
    """Some hosts send a list as a JSON string. Any other JSON in a string is itself the source."""
    if isinstance(sources, str) and sources.lstrip().startswith("["):
        try:
            items = json.loads(sources)
        except (ValueError, RecursionError):
            return sources
        if all(is_source(item) or _is_path(item) for item in items):
            return items
    return sources


def has_paths(sources: object) -> bool:
    return any(map(_is_path, sources if isinstance(sources, list) else [sources]))


def _is_path(item: object) -> bool:
    """With text or any other field beside it, `path` is only a fact about a source."""
    if not isinstance(item, dict):
        return False
    filled = {key for key, value in item.items() if value not in (None, "")}
    return isinstance(item.get("path"), str) and filled - {"title", "citation"} == {"path"}


def _without_path(item: dict[str, Any]) -> dict[str, Any]:
    return {"text": "", "title": item.get("title"), "citation": item.get("citation")}
