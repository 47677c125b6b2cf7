"""The value is in the sources, but is said of something else.

It belongs to another plan, row, column, year or party, and the sources give a different value for
the one that the sentence names. A value given to "both" or "all" must hold of each. Where the words
point both ways the sentence is left unchecked.
"""

from __future__ import annotations

from collections.abc import Iterator

from .._evidence.matches import Outcome
from .._passages.passage import Fact
from .restyling import described, fix_from_fact
from .rule import Case, Example, Flag, Rule


def check(case: Case) -> Iterator[Flag]:
    for match in case.with_outcome(Outcome.MISBOUND):
        assert match.rival
        owner = _owner(match.backings[0], match.rival)
        detail = (
            f"{match.written} is said of {owner}; here the source says {described(match.rival)}."
        )
        fix = fix_from_fact(match, match.rival) if match.rival_is_sure else None
        yield Flag.against(match.rival, (match.claim.start, match.claim.end), detail, fix, True)


def _owner(backing: Fact, rival: Fact) -> str:
    own = [label.text for label in backing.passage.labels if label not in rival.passage.labels]
    return f'"{", ".join(own[-2:])[:60]}"' if own else "something else"


RULE = Rule(
    "wrong_binding",
    "conflict",
    "attribution-shift",
    __doc__,
    (
        Example(
            "## Team\n- 250 GB of storage\n\n## Business\n- 2 TB of storage",
            "Team includes 2 TB of storage.",
            "Business includes 2 TB of storage.",
            "250 GB",
        ),
        Example(
            "| $ million | 2024 | 2023 |\n|---|---|---|\n| Revenue | 910 | 840 |\n"
            "| Profit | 75 | 62 |",
            "Profit was $62 million in 2024.",
            "Profit was $62 million in 2023.",
            "$75 million",
        ),
    ),
    check,
)
