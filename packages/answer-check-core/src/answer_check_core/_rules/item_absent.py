"""A list names a thing that no source names.

The item is a bare noun phrase of up to three words, one of which is in no source in any form,
while other items of the list are.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._document.words import part_of_speech
from .._evidence.counterparts import unsourced_terms
from .._evidence.statements import Statement
from .rule import Case, Example, Flag, Rule

_LONGEST = 3


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    if not _is_bare_item(statement) or not any(map(_is_bare_item, case.surrounding)):
        return
    new = unsourced_terms(statement)
    reading = statement.reading
    for word, term in zip(reading.words, reading.free_terms, strict=True):
        if (
            term in new
            and part_of_speech(word) in "np"
            and not case.library.spellings.has_variant([word], 0, False)
        ):
            yield Flag((0, len(statement.text)), f'"{word}" is not in the sources.')
            return


def _is_bare_item(statement: Statement) -> bool:
    piece, reading = statement.piece, statement.reading
    if piece.block.kind != "item" or statement.passage.previous:
        return False
    if ":" in statement.text or "=" in statement.text:
        return False
    words = [word for word, term in zip(reading.words, reading.free_terms, strict=True) if term]
    is_step = bool(words) and part_of_speech(words[0]) == "v" and not words[0].endswith("ed")
    return 0 < len(words) <= _LONGEST and len(reading.words) <= _LONGEST + 2 and not is_step


RULE = Rule(
    "item_absent",
    "absent",
    "entity-fabrication",
    __doc__,
    (
        Example(
            "Side effects include nausea and headache.",
            "- Nausea\n- Insomnia",
            "- Nausea\n- Headaches",
        ),
    ),
    check,
)
