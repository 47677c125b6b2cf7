"""Things that are right only when they are exact: identifiers, provisions, instruments, markers."""

from dataclasses import dataclass


@dataclass(slots=True, eq=False)
class Exact:
    start: int
    end: int
    kind: str
    """url, email, phone, version, flag, path, code or id."""
    key: str
    """The spelling to compare."""
    line: int = 0
    """Of a path, as in "app.py:290"."""


@dataclass(slots=True, eq=False)
class Provision:
    """A numbered part of a document: section 18(2) is ("18", "2"), and clause 7.3 ("7", "3")."""

    start: int
    end: int
    word: str
    path: tuple[str, ...]
    number_start: int
    relative: bool = False
    """As in "subsection (2)", which names no section."""


@dataclass(slots=True, eq=False)
class Instrument:
    """An Act, a set of regulations, a numbered instrument or a reported case."""

    start: int
    end: int
    words: tuple[str, ...]
    year: int
    form: str
    """title, acronym, number or case."""


@dataclass(slots=True, eq=False)
class Marker:
    """A pointer to a source, such as "[2]", "passage 2", "[returns.md]" or "(page 3)"."""

    start: int
    end: int
    numbers: tuple[int, ...]
    """Empty unless it surely means the nth source."""
    name: str = ""
    page: int = 0


def contains(outer: tuple[str, ...], inner: tuple[str, ...]) -> bool:
    return inner[: len(outer)] == outer
