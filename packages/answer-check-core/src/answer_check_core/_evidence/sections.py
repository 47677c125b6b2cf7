"""Headings and lead-ins that stand side by side, such as one for each plan, person or release."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import chain, takewhile

from .._document.lazy import lazy
from .._document.words import listed_terms, term_set, terms_named
from .._passages.labels import Label
from .._passages.passage import Passage
from .._read.names import is_ordinary

_Path = tuple[Label, ...]

_OVER_BLOCKS = ("title", "heading", "lead")
_TAKING_IN = re.compile(r"(?:[Ee]verything|[Aa]ll(?: \w+){0,2}) (?:in|from|of) ([^,.;]{1,40})")
_LONGEST_NAME = 5
_MOST_PASSAGES, _MOST_ALIKE, _MOST_TERMS = 200, 8, 40


@dataclass(eq=False)
class Section:
    label: Label
    parent: _Path
    passages: list[Passage] = field(default_factory=list)

    @lazy
    def terms(self) -> frozenset[str]:
        """Of all that stands under it."""
        above = frozenset().union(self.label.terms, *(each.terms for each in self.parent))
        return frozenset().union(
            *(each.terms | (each.all_terms - above) for each in self.passages[:_MOST_PASSAGES])
        )

    @property
    def opens_with_a_price(self) -> bool:
        figures = (each for passage in self.passages[:2] for each in passage.reading.figures)
        return any(each.kind == "money" and each.period for each in figures)

    @property
    def is_a_list(self) -> bool:
        last = self.passages[-1]
        has_no_subject = bool(last.words) and last.words[0].endswith("ed")
        return last.cell is not None or has_no_subject or not last.text.text.endswith(".")

    def is_parallel_to(self, other: Section) -> bool:
        """They are two of a kind, such as plans, and not two topics of one document."""
        pair, labels = (self, other), (self.label, other.label)
        if all(each.opens_with_a_price for each in pair):
            return True
        shared = len(self.terms & other.terms)
        are_alike = shared > 1 and shared * 3 >= min(len(self.terms), len(other.terms))
        are_lists = all(each.is_a_list for each in pair)
        are_named = all(map(_holds_a_name, labels)) or not labels[0].terms.isdisjoint(
            labels[1].terms
        )
        are_outcomes = all(len(each.words) == 1 and each.words[0][-2:] == "ed" for each in labels)
        if are_named or are_outcomes:
            return are_lists or shared > 0
        return are_alike and (are_lists or self.label.role == "lead")


def _holds_a_name(label: Label) -> bool:
    return len(label.words) <= _LONGEST_NAME and not all(map(is_ordinary, label.words))


def names_label(said: Set[str], label: Label, apart: frozenset[str]) -> bool:
    """`apart` is what sets the label apart from its like. Of a proper name, one word will do."""
    if not apart or apart <= said:
        return bool(apart)
    if not _holds_a_name(label):
        return False
    own = [word for word in label.words if word.isalpha() and not is_ordinary(word)]
    return not (terms_named(label.words[:1] + own if own else []) & apart).isdisjoint(said)


@dataclass
class Sections:
    passages: Sequence[Passage]

    @lazy
    def _by_path(self) -> dict[_Path, Section]:
        table: dict[_Path, Section] = {}
        for passage in self.passages:
            for path in _paths(passage):
                if path not in table:
                    table[path] = Section(path[-1], path[:-1])
                table[path].passages.append(passage)
        return table

    @lazy
    def _by_term(self) -> dict[tuple[_Path, str], list[Section]]:
        table: dict[tuple[_Path, str], list[Section]] = {}
        for section in self._by_path.values():
            for term in section.label.terms:
                table.setdefault((section.parent, term), []).append(section)
        return table

    @lazy
    def terms(self) -> frozenset[str]:
        """Of the sections' labels."""
        labels = set(chain.from_iterable(each.labels for each in self.passages))
        return frozenset().union(*(each.terms for each in labels if _heads_a_section(each)))

    def named_instead(self, said: Set[str], passage: Passage) -> tuple[Section, Section] | None:
        """A section over the passage that `said` does not name, and its like that it does."""
        paths = list(_paths(passage))
        inherited = _TAKING_IN.search(passage.text.text) if paths else None
        own_terms = passage.all_terms - term_set(inherited[1] if inherited else "")
        others = sorted(said - own_terms)[:_MOST_TERMS] if paths else []
        for path in paths if others else ():
            own = self._by_path[path]
            for term in others:
                for other in self._by_term.get((own.parent, term), ())[:_MOST_ALIKE]:
                    if _is_named_instead(said, own, other):
                        return own, other
        return None


def _paths(passage: Passage) -> Iterator[_Path]:
    labels = tuple(takewhile(lambda label: label.role in _OVER_BLOCKS, passage.labels))
    return (labels[: i + 1] for i, label in enumerate(labels) if _heads_a_section(label))


def _heads_a_section(label: Label) -> bool:
    """A title counts only as the name of a model, since most name a topic."""
    is_a_model = label.role == "title" and bool(label.exacts) and len(label.words) < _LONGEST_NAME
    return is_a_model or label.role in ("heading", "lead")


def _is_named_instead(said: Set[str], own: Section, other: Section) -> bool:
    ours, theirs, weak = own.label, other.label, listed_terms("weak")
    is_one_source = own.passages[0].source == other.passages[0].source
    if ours.role != theirs.role or not (is_one_source or ours.role == "title"):
        return False
    apart = ours.terms - theirs.terms - weak
    return (
        bool(apart)
        and apart.isdisjoint(said)
        and names_label(said, theirs, theirs.terms - ours.terms - weak)
        and own.is_parallel_to(other)
    )
