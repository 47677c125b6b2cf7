"""The answer says yes or no where the record has `null`.

A null supports neither. Saying that the information is not given is right, and so is "there is
no" of a field that would hold a value, such as a coupon or a seat.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._evidence.flags import Mention
from .flag_fields import spoken_fields
from .rule import Case, Example, Flag, Rule


def check(case: Case) -> Iterator[Flag]:
    reading = case.statement.reading
    for mention in spoken_fields(case):
        field = mention.field
        if field.truth != "unknown" or _says_it_is_unset(case, mention):
            continue
        span = (reading.spans[mention.words[0]][0], reading.spans[mention.words[-1]][1])
        yield Flag(
            span,
            f'The source has "{field.text.text}" for this, which is neither yes nor no.',
            field,
        )


def _says_it_is_unset(case: Case, mention: Mention) -> bool:
    """ "There is no coupon" or "not paid yet", of a field among values and not among flags."""
    cell, reading = mention.field.cell, case.statement.reading
    before = reading.words[max(0, mention.words[0] - 2) : mention.words[0]]
    if mention.affirms or not cell or ("no" not in before and "yet" not in reading.words):
        return False
    mates = [each for each in cell.row.cells[:24] if each.truth != "unknown"]
    return sum(bool(each.truth) for each in mates) * 2 < len(mates)


RULE = Rule(
    "field_unknown",
    "absent",
    "unstated-technical",
    __doc__,
    (
        Example(
            '{"name": "Alder Inn", "sauna": null}',
            "The inn has a sauna.",
            "The record doesn't say whether it has a sauna.",
        ),
    ),
    check,
)
