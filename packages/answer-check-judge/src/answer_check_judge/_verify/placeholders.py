"""Blanks that a draft leaves to be filled in, such as $[AMOUNT]. They claim nothing."""

from __future__ import annotations

import re

# Not a marker such as [2], a link's text, or an element of a list such as items[i].
_IN_BRACKETS = r"[A-Z_][A-Z _/&'#.,-]{0,80}|(?i:insert|enter|add|your|tbd|todo)\b[^\[\]\n]{0,120}"
_PLACEHOLDER = re.compile(
    rf"(?<![\w\]])\[(?:{_IN_BRACKETS})\](?!\()"
    r"|[$£€]\[[^\[\]\d\n]{1,80}\]|\{\{[\w .]{1,80}\}\}"
)


class Placeholders:
    def __init__(self, draft: str) -> None:
        self._draft = draft
        self._blanked = _PLACEHOLDER.sub(lambda found: " " * len(found[0]), draft)

    def fill(self, start: int, end: int) -> bool:
        """Whether a span of the draft has no word but those of placeholders."""
        rest = self._blanked[start:end]
        return rest != self._draft[start:end] and not any(map(str.isalnum, rest))
