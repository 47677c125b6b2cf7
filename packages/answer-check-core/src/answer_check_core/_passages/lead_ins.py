"""Keeps the headings and lead-ins that stand over the block being read."""

from typing import NamedTuple

from .._document.blocks import Block
from .labels import Label, make_label

_LONGEST = 300
_DEEPEST = 8
_OPENERS = (":", "—", "–", ": |", ": >", ": |-", ": >-")


class _Lead(NamedTuple):
    block: Block
    depth: int
    """In the document's numbering."""
    label: Label
    takes_lines: bool
    """Whether plain lines close under it are its list."""


class LeadIns:
    def __init__(self, title: tuple[Label, ...]) -> None:
        self.title = self.labels = title
        self.headings: list[tuple[int, Label]] = []
        self.leads: list[_Lead] = []

    def enter(self, block: Block, depth: int, text: str) -> None:
        """Close whatever this block is not under."""
        if block.kind == "heading":
            self.headings = [each for each in self.headings if each[0] < block.level]
            self.leads = []
        elif not self.leads:
            return
        while self.leads and not _covers(self.leads[-1], block, depth, text):
            self.leads.pop()
        self._relabel()

    def leave(self, block: Block, depth: int, sentence: str, following: Block) -> None:
        """Open a heading, or a last sentence that introduces the next block."""
        if block.kind == "heading":
            self.headings.append((block.level, make_label(sentence[:_LONGEST], "heading")))
        elif _introduces(block, sentence, following):
            is_key = " " not in sentence
            label = make_label(sentence[-_LONGEST:], "lead", is_key=is_key)
            is_setting = is_key and not sentence.istitle()
            self.leads.append(_Lead(block, depth, label, not is_setting))
        else:
            return
        self._relabel()

    def _relabel(self) -> None:
        outer = [label for _, label in self.headings]
        outer += [lead.label for lead in self.leads[-_DEEPEST:]]
        self.labels = (*self.title, *outer[-_DEEPEST:])


def _covers(lead: _Lead, block: Block, depth: int, text: str) -> bool:
    opener = lead.block
    if opener.label and block.label and opener.level == block.level:
        return depth > lead.depth
    if block.level > opener.level:
        return opener.kind != "item" or block.kind != "prose" or block.level > opener.column - 1
    if block.kind == "prose":
        is_listed = not block.after_blank and not text.endswith((*_OPENERS, "?"))
        return lead.takes_lines and is_listed and opener.kind == "prose"
    return block.level == opener.level and (opener.kind == "prose" or bool(opener.label))


def _introduces(block: Block, text: str, following: Block) -> bool:
    if following.kind == "heading":
        return False
    nested = following.level > block.level
    if text.endswith(_OPENERS):
        is_line = following.end - following.start < 60 and not following.after_blank
        return nested or following.kind != "prose" or text.count(" ") < 3 or is_line
    if text.endswith("?"):
        is_whole_block = block.end - block.start <= len(text) + 4
        return is_whole_block and (following.kind != "prose" or not following.after_blank)
    is_caption = block.kind == "prose" and text.count(" ") < 8 and text[-1] != "."
    return following.kind == "item" and (nested or is_caption)
