"""Where the sources hold or mention a provision or an instrument."""

from dataclasses import dataclass

from .._document.lazy import lazy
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
        passages = self.index.passages
        legal = (p for p in passages if p.may_hold_values or not TRIGGER_WORDS.isdisjoint(p.words))
        return [*((each, None) for each in self.index.captions), *((p.reading, p) for p in legal)]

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
            path = passage.provision[cited.relative and len(passage.provision) > 1 :]
            rest, text = cited.path[len(path) :], passage.text.text.lower()
            has_rest = contains(path, cited.path) and all(f"({part})" in text for part in rest)
            if has_rest or contains(cited.path, path):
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
        paths = (each.provision for each in self._by_head.get(path[0], ())[:400])
        return any(each != path and contains(path, each) for each in paths)

    def has_instrument(self, cited: Instrument) -> bool:
        years = {each.year for each, _ in self.instruments.values() if _same_title(cited, each)}
        if years:
            return not cited.year or not years.isdisjoint((0, cited.year))
        is_dated = not cited.year or str(cited.year) in self.index.words
        return is_dated and self.index.has_phrase(list(cited.words))


def _head(provision: Provision) -> str:
    """Schedules are numbered apart from sections."""
    return "schedule " * (provision.word == "schedule") + provision.path[0]


def _same_title(ours: Instrument, theirs: Instrument) -> bool:
    if "acronym" in (ours.form, theirs.form) and ours.form != theirs.form:
        short, long = (ours, theirs) if ours.form == "acronym" else (theirs, ours)
        initials = iter(word[0] for word in long.words)
        return all(letter in initials for letter in short.words[0])
    if ours.form != "title" or theirs.form != "title":
        return ours.words == theirs.words
    # A title may be shortened, or have caught a word that led up to it.
    remaining = iter(theirs.words)
    return all(word in remaining for word in ours.words) or ours.words[1:] == theirs.words
