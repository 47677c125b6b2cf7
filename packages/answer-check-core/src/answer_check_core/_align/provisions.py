"""Where the sources hold or mention a provision or an instrument."""

from __future__ import annotations

from dataclasses import dataclass

from .._document.lazy import lazy
from .._document.words import FUNCTION_WORDS
from .._passages.passage import Passage
from .._read.legal import TRIGGER_WORDS
from .._read.reading import Reading
from .._values.references import Instrument, Provision, contains
from .index import SourceIndex

Path = tuple[str, ...]


@dataclass
class Provisions:
    index: SourceIndex

    @lazy
    def _by_head(self) -> dict[str, list[Passage]]:
        table: dict[str, list[Passage]] = {}
        for passage in self.index.passages:
            for part in dict.fromkeys(passage.provision[:2]):
                table.setdefault(part, []).append(passage)
        return table

    @lazy
    def _legal_readings(self) -> list[tuple[Reading, Passage | None]]:
        passages = [
            p
            for p in self.index.passages
            if not TRIGGER_WORDS.isdisjoint(p.words) or p.may_hold_values
        ]
        return [
            *((each, None) for each in self.index.captions),
            *((p.reading, p) for p in passages),
        ]

    @lazy
    def _mentions(self) -> dict[str, list[tuple[Path, Passage | None]]]:
        table: dict[str, list[tuple[Path, Passage | None]]] = {}
        for reading, passage in self._legal_readings:
            for each in reading.provisions:
                table.setdefault(_head(each), []).append((each.path, passage))
                if each.relative and passage and len(passage.provision) > 1:
                    path = (passage.provision[0], *each.path)
                    table.setdefault(path[0], []).append((path, passage))
        return table

    @lazy
    def instruments(self) -> dict[str, tuple[Instrument, Passage | None]]:
        """By how each is written. Titles come first."""
        found: dict[str, tuple[Instrument, Passage | None]] = {}
        for reading, passage in self._legal_readings:
            for each in reading.instruments:
                found.setdefault(reading.text[each.start : each.end], (each, passage))
        return found

    def under(self, cited: Provision) -> list[Passage]:
        """The passages that make up a provision."""
        found = []
        for passage in self._by_head.get(cited.path[0], ())[:400]:
            path = (
                passage.provision[1:]
                if cited.relative and len(passage.provision) > 1
                else passage.provision
            )
            if contains(cited.path, path) or (
                contains(path, cited.path) and _has_paragraph(passage, cited.path[len(path) :])
            ):
                found.append(passage)
        return found

    def mentions(self, cited: Provision) -> list[Passage | None]:
        """Cross-references to it. None stands for a source's title or citation."""
        return [
            passage
            for path, passage in self._mentions.get(_head(cited), ())[:400]
            if contains(cited.path, path)
            or (contains(path, cited.path) and not self.has_parts(path))
        ]

    def has_parts(self, path: Path) -> bool:
        return any(
            len(p.provision) > len(path) and contains(path, p.provision)
            for p in self._by_head.get(path[0], ())[:400]
        )

    def has_instrument(self, cited: Instrument) -> bool:
        if cited.form in ("number", "case") and self.index.has_phrase(list(cited.words)):
            return True
        for theirs, _ in self.instruments.values():
            if (not cited.year or not theirs.year or cited.year == theirs.year) and _same_title(
                cited, theirs
            ):
                return True
        words = [word for word in cited.words if word not in FUNCTION_WORDS]
        years = {
            theirs.year for theirs, _ in self.instruments.values() if _same_title(cited, theirs)
        }
        return (
            not years
            and self.index.has_phrase(words)
            and (not cited.year or str(cited.year) in self.index.words)
        )


def _head(provision: Provision) -> str:
    """Schedules are numbered apart from sections."""
    return "schedule " * (provision.word == "schedule") + provision.path[0]


def _has_paragraph(passage: Passage, rest: Path) -> bool:
    return all(f"({part})" in passage.text.text.lower() for part in rest)


def _same_title(ours: Instrument, theirs: Instrument) -> bool:
    if "acronym" in (ours.form, theirs.form) and ours.form != theirs.form:
        short, long = (ours, theirs) if ours.form == "acronym" else (theirs, ours)
        initials = iter(word[0] for word in long.words)
        return short.words[0][0] == long.words[0][0] and all(
            letter in initials for letter in short.words[0]
        )
    if ours.form != theirs.form or ours.form != "title":
        return ours.words == theirs.words
    # A title may be shortened, or have caught a word that led up to it.
    remaining = iter(theirs.words)
    return all(word in remaining for word in ours.words) or (
        ours.words[-len(theirs.words) :] == theirs.words
        and len(ours.words) == len(theirs.words) + 1
        and len(theirs.words) > 2
    )
