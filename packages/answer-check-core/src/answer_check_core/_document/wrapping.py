"""Decides whether a line is the rest of a hard-wrapped one."""

from dataclasses import dataclass

from .clause_labels import ClauseLabel
from .lazy import regex
from .line_shapes import (
    FIGURE_LINE,
    SHORTEST_WRAP,
    STAMP,
    is_closed,
    is_code,
    is_prose,
    is_title,
    key_of,
    last_word,
)
from .words import FUNCTION_WORDS

_CITING = regex(r"(?i:(?:sub)?(?:section|paragraph|clause)|article|regulation|schedule)s?")
_LIST_JOINTS = ("; and", "; or", ", and", ", or", ",")
_STOP_AHEAD = regex(r"(?:[^.!?:;—\n]|[.:](?=\w)|\n(?![ \t]*+\n)){0,600}+[.!?:;—]")
_REFERRING = ("It ", "Its ", "It's ", "This ", "They ", "These ", "He ", "She ", "I ", "We ")
_COLUMNS = regex(r"   \S[^\n]{0,40}?   \S")
_MOST_KEY_WORDS = 5
_LONGEST_WRAP = 200


@dataclass(slots=True)
class Joint:
    """Two lines, and what lies between them."""

    previous: str
    line: str
    label: ClauseLabel | None
    after_blank: bool
    hangs: bool
    """Whether the line is indented under a list item."""
    in_paragraph: bool
    """Whether the previous line was itself the rest of another."""

    def is_wrap(self, text: str, position: int, *, is_answer: bool, is_output: bool) -> bool:
        """`line` starts at `position` in `text`. `is_output` is for what a program printed."""
        previous, line = self.previous, self.line
        is_long = len(previous) >= SHORTEST_WRAP
        if is_output and not (is_long and is_prose(previous) and _is_rest_of_sentence(line)):
            return False
        if is_closed(previous):
            if self.after_blank or self.label or not is_long or previous[-1] == ":":
                return False
            is_first = not self.in_paragraph and not self.hangs
            is_entry = is_first and key_of(previous, _MOST_KEY_WORDS)
            if len(previous) > _LONGEST_WRAP or (is_entry and not line.startswith(_REFERRING)):
                return False
            return not (key_of(line, _MOST_KEY_WORDS + 3) or is_title(line) or STAMP.match(line))
        dangles = last_word(previous) in FUNCTION_WORDS or previous[-1] in ",(&"
        dangles = dangles and not previous.endswith((": yes", ": no", ": Yes", ": No"))
        if self.label:
            return self._label_is_a_figure(self.label, dangles, is_answer)
        if self._is_new_entry(dangles):
            return False
        if self.after_blank:
            return (dangles or (line[0].islower() and is_long)) and not is_answer
        if dangles or self.hangs or _CITING.fullmatch(last_word(previous)):
            return True
        if line[0].islower():
            return " " in previous
        if not is_long or (is_answer and line[0].isupper()) or self._ends_whole():
            return False
        # A list without bullets never comes to a full stop.
        return _STOP_AHEAD.match(text, position) is not None

    def _label_is_a_figure(self, label: ClauseLabel, dangles: bool, is_answer: bool) -> bool:
        """As in "thirty / (30) days" and "subsection / (2)"."""
        previous, last = self.previous, last_word(self.previous)
        if self.after_blank or is_answer or previous.endswith(_LIST_JOINTS):
            return False
        is_cut = len(previous) >= SHORTEST_WRAP and last.isalpha() and not is_title(previous)
        is_open = dangles and last not in ("and", "or")
        return bool(_CITING.fullmatch(last)) or is_open or (is_cut and not label.is_expected)

    def _is_new_entry(self, dangles: bool) -> bool:
        """A log's next entry, a list's next pair, or a line that opens as the last one did."""
        previous, line = self.previous, self.line
        if STAMP.match(line) and (STAMP.match(previous) or not dangles):
            return True
        if not dangles and (is_code(previous) or _COLUMNS.search(previous)):
            return True
        if FIGURE_LINE.match(previous) or (FIGURE_LINE.match(line) and not dangles):
            return True
        if key := key_of(line, _MOST_KEY_WORDS):
            if key_of(previous, _MOST_KEY_WORDS):
                return not dangles or " " not in key.group(1)
            return not dangles and (not line[0].islower() or len(previous) < SHORTEST_WRAP)
        return line[:8] == previous[:8] and " " not in line[:8] and not line[:8].isalpha()

    def _ends_whole(self) -> bool:
        previous = self.previous
        if self.in_paragraph:
            return False
        is_pair = len(previous) < 60 and key_of(previous, _MOST_KEY_WORDS)
        had_room = len(previous) + len(self.line.partition(" ")[0]) < 0.6 * len(self.line)
        return bool(is_pair or had_room or is_title(previous))


def _is_rest_of_sentence(line: str) -> bool:
    return line[0].islower() and (is_prose(line) or line[-1] == ".") and not key_of(line, 1)
