"""The answer says yes or no where the record has `null`.

A null supports neither. Saying that the information is not given is right.
"""

from __future__ import annotations

from collections.abc import Iterator

from .flag_fields import spoken_fields
from .rule import Case, Example, Flag, Rule


def check(case: Case) -> Iterator[Flag]:
    reading = case.statement.reading
    for mention in spoken_fields(case):
        field = mention.field
        if field.truth != "unknown":
            continue
        span = (reading.spans[mention.words[0]][0], reading.spans[mention.words[-1]][1])
        yield Flag(
            span,
            f'The source has "{field.text.text}" for this, which is neither yes nor no.',
            field,
        )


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
