"""Words in quotation marks are not the source's words.

Case and punctuation may differ, and an ellipsis may skip text. One changed word fails. Fewer than
three words in quotation marks are taken as a term, not a quotation.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from .._document.words import WORD, fold, terms_of
from .._passages.passage import Passage
from .._read.names import read_quotations
from .rule import Case, Example, Flag, Rule

_MESSAGE_KEYS = frozenset({"error", "messag", "msg", "reason", "comment"})
_OMISSION = re.compile(r"\.\.\.|…|\[[^\]]*\]")
_ATTRIBUTES = re.compile(
    r"\b(?:sa(?:y|ys|id|ying)|stat(?:e|es|ed|ing)|wr(?:ote|ites)|read(?:s|ing)|call(?:s|ed|ing)"
    r"|describ\w+|not(?:es|ed|ing)"
    r"|think\w*|believ\w+|conclud\w+|add(?:s|ed)|quot\w+|according|told|error|message|words|warn\w*|defin\w+"
    r"|comment\w*|mention\w*|requir\w+|must|shall)\b",
    re.IGNORECASE,
)


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    if statement.piece.block.kind == "code":
        return
    for start, end in read_quotations(statement.text):
        quoted = statement.text[start:end]
        parts = [words for part in _OMISSION.split(quoted) if (words := WORD.findall(fold(part)))]
        if sum(map(len, parts)) < 3 or not statement.asserts(start):
            continue
        nearest = case.index.search(
            dict.fromkeys(terms_of([w for part in parts for w in part]), 1.0), 2
        )
        if all(case.index.has_phrase(words) for words in parts):
            case.confirmations += nearest[:1]
        elif "question" in statement.reading.words[: statement.reading.word_at(start)][
            -3:
        ] or " ".join(parts[0]) in " ".join(WORD.findall(fold(case.setting.question))):
            continue
        elif _ATTRIBUTES.search(statement.text[:start] + statement.text[end:]) or len(parts[0]) > 5:
            passage, wording = _closest(parts[0], [*nearest[:2], *statement.nearest[:2]])
            yield Flag(
                (start, end), "These words are not in the sources.", passage, None, wording, False
            )
        else:
            case.in_doubt = True


def _closest(words: list[str], passages: list[Passage]) -> tuple[Passage | None, str | None]:
    """The stretch that was misquoted, or the source's own quotation in that place."""
    for passage in passages:
        reading = passage.reading
        blocks = SequenceMatcher(
            None, words[:80], reading.words[:200], autojunk=False
        ).get_matching_blocks()[:-1]
        if sum(block.size for block in blocks) * 5 >= len(words) * 3:
            blocks = [
                each for each in blocks if abs(each.b - each.a - blocks[-1].b + blocks[-1].a) < 4
            ]
            first = max(0, blocks[0].b - blocks[0].a)
            last = min(len(reading.words), blocks[-1].b + len(words) - blocks[-1].a) - 1
            return passage, reading.text[reading.spans[first][0] : reading.spans[last][1]]
    for passage in passages:
        if len(quotations := read_quotations(passage.text.text)) == 1:
            return passage, passage.text.text[slice(*quotations[0])]
    for passage in (mate for p in passages if p.cell for mate in p.cell.row.cells[:16]):
        if passage.cell and passage.cell.key and passage.cell.key.terms & _MESSAGE_KEYS:
            return passage, passage.text.text
    return None, None


RULE = Rule(
    "quote_absent",
    "invented",
    "attribution-shift",
    __doc__,
    (
        Example(
            "The auditor wrote that the controls were not yet effective.",
            'The auditor said the "controls were largely effective".',
            'The auditor said the "controls were not yet effective".',
        ),
    ),
    check,
)
