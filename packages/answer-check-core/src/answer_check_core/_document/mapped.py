"""Text that has been tidied, and still knows where each character came from."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass

Span = tuple[int, int]
Edit = tuple[int, int, str]


@dataclass(slots=True, eq=False)
class Mapped:
    """A string with a way back to the one it was cut or rewritten from."""

    text: str
    _parent: Mapped | None = None
    _shift: int = 0
    _edit_starts: list[int] | None = None
    _edits: list[tuple[int, int, int]] | None = None
    """For each rewrite: where it ends here, and where it starts and ends in the parent."""

    def slice(self, start: int, end: int) -> Mapped:
        return Mapped(self.text[start:end], self, start)

    def respelled(self, text: str) -> Mapped:
        """The same positions under other characters."""
        return Mapped(text, self)

    def standing_for(self, text: str) -> Mapped:
        """Other words, each of which points back to the whole of this text."""
        return Mapped(text, self, 0, [0], [(len(text), 0, len(self.text))])

    def rewrite(self, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]) -> Mapped:
        edits = [(*match.span(), replace(match)) for match in pattern.finditer(self.text)]
        return self.edited(edits) if edits else self

    def edited(self, changes: Iterable[Edit]) -> Mapped:
        """The changes are in order and do not overlap."""
        pieces: list[str] = []
        starts: list[int] = []
        edits: list[tuple[int, int, int]] = []
        read = written = 0
        for start, end, new in changes:
            pieces += (self.text[read:start], new)
            written += start - read
            if len(new) != end - start:
                starts.append(written)
                edits.append((written + len(new), start, end))
            written += len(new)
            read = end
        if not pieces:
            return self
        pieces.append(self.text[read:])
        return Mapped("".join(pieces), self, 0, starts, edits)

    def origin(self, start: int = 0, end: int | None = None) -> Span:
        """Where `text[start:end]` lies in the caller's own string."""
        end = len(self.text) if end is None else end
        node = self
        while node._parent is not None:
            if node._edits:
                first = node._in_parent(start)[0]
                start, end = first, node._in_parent(end - 1)[1] if end > start else first
            start, end, node = start + node._shift, end + node._shift, node._parent
        return start, end

    def _in_parent(self, position: int) -> Span:
        assert self._edits is not None and self._edit_starts is not None
        index = bisect_right(self._edit_starts, position) - 1
        if index >= 0:
            edit_end, old_start, old_end = self._edits[index]
            if position < edit_end:
                return old_start, old_end
            position += old_end - edit_end
        return position, position + 1
