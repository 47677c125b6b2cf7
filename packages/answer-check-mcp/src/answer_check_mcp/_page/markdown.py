"""An answer's Markdown as blocks and styled characters, each with its offset in the answer.

markdown-it-py gives no offsets inside a line. But its tokens come in the order of the text, so each
character is found by searching on from the one before.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

# Not emphasis, whatever Markdown says: "2*3*4" must not read as 234, nor "__init__" as "init".
_NOT_MARKUP = re.compile(r"(?<=[\d)%])\*(?=[\d($€£])|(?<=\d)\*\*(?=\d)|__[a-z][a-z_]{0,40}__|\x00")
_MASK = "\ufffd"
_WORD = re.compile(r"[^\W_]")
_LOWER_HEADING = {"h1": "h3", "h2": "h3", "h3": "h4", "h4": "h4", "h5": "h4", "h6": "h4"}


class Glyph(NamedTuple):
    text: str
    offset: int
    styles: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Tag:
    """Opens or closes a block. No part of it is the user's text."""

    name: str
    closes: bool = False
    look: str = ""
    start: int | None = None


Part = Tag | list[Glyph]


class _Parser(MarkdownIt):
    """An address is only ever shown as text, so it stays as written."""

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        return True


_PARSER = _Parser("js-default", {"html": False}).disable(["reference", "image", "text_join"])


def formatted(text: str) -> list[Part]:
    """The text as Markdown shows it, or as written where that would hide a letter or a digit."""
    walk = _Walk(text)
    parts = [part for token in _PARSER.parse(walk.masked) for part in walk.block(token)]
    return as_written(text) if walk.hid_something() else parts


def as_written(text: str) -> list[Part]:
    glyphs = [Glyph(character, offset) for offset, character in enumerate(text)]
    return [Tag("p"), glyphs, Tag("p", closes=True)]


class _Walk:
    def __init__(self, text: str) -> None:
        self._text = text
        self.masked = _NOT_MARKUP.sub(lambda match: _MASK * len(match[0]), text)
        self._position = 0
        self._hid = False

    def hid_something(self) -> bool:
        return self._hid or bool(_WORD.search(self._text, self._position))

    def block(self, token: Token) -> Iterator[Part]:
        if token.type == "inline":
            yield list(self._inline(token.children or ()))
        elif token.type in ("fence", "code_block"):
            self._take(token.markup)
            if language := token.info.strip():
                yield from (Tag("p", look="language"), self._take(language), Tag("p", closes=True))
            yield from (Tag("pre"), self._take(token.content.rstrip("\n")), Tag("pre", closes=True))
        elif not token.hidden:
            if token.type == "list_item_open":
                self._take(token.info + token.markup)
            name = _LOWER_HEADING.get(token.tag, token.tag)
            alignment = str(token.attrs.get("style", "")).removeprefix("text-align:")
            # Each item keeps its own number, as that may be what the answer cites.
            number = int(token.info) if token.type == "list_item_open" and token.info else None
            yield Tag(name, token.nesting < 0, alignment, number)

    def _inline(self, tokens: Sequence[Token]) -> Iterator[Glyph]:
        styles: list[str] = []
        address = ""
        for token in tokens:
            if token.type == "link_open":
                target = (str(value) for value in token.attrs.values())
                address = "" if token.markup == "autolink" else " ".join(target)
            elif token.type == "link_close":
                if address:
                    yield from self._take(f" {address}", (*styles, "address"))
            elif token.nesting > 0:
                styles.append(token.tag)
            elif token.nesting < 0:
                styles.pop()
            elif token.type.endswith("break"):
                yield Glyph("\n", self._position)
            elif token.type == "text_special" and token.content != token.markup:  # Such as &amp;
                for first in self._take(token.markup)[:1]:
                    yield Glyph(token.content, first.offset, tuple(styles))
            else:
                own = ["code"] if token.type == "code_inline" else []
                yield from self._take(token.content, (*styles, *own))

    def _take(self, content: str, styles: tuple[str, ...] = ()) -> list[Glyph]:
        glyphs = []
        for character in content:
            if character.isspace():
                glyphs.append(Glyph(character, self._position, styles))
            elif self._hid or (found := self.masked.find(character, self._position)) < 0:
                self._hid = True
            else:
                self._hid = bool(_WORD.search(self._text, self._position, found))
                self._position = found + 1
                glyphs.append(Glyph(self._text[found], found, styles))
        return glyphs
