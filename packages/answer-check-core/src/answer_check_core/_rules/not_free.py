"""Something is called free that the sources put a price on.

No passage about it may say that it is ever free, included or waived.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._document.words import listed_terms, term_set
from .rule import Case, Example, Flag, Rule

_IS_FREE = re.compile(r"(?:^|, )((?:[\w-]+ ){1,3})(?:is|are|was|were) (free(?: of charge)?)\.?$")
_GRATIS = frozenset({"free", "included", "includes", "waived", "complimentary", "no", "0", "0.00"})
_MOST_HOLDERS = 20


def check(case: Case) -> Iterator[Flag]:
    statement = case.statement
    if "free" not in statement.terms or not (said := _IS_FREE.search(statement.text)):
        return
    thing = term_set(said[1]) - listed_terms("filler")
    holders = case.index.holding(thing)[:_MOST_HOLDERS]
    if statement.passage.may_deny or any(not _GRATIS.isdisjoint(each.words) for each in holders):
        return
    prices = (fact for each in holders for fact in each.facts[:12] if fact.value.kind == "money")
    for price in prices:
        if all(price.weights.get(term, 0) >= 0.9 for term in thing):
            yield Flag.against(
                price, said.span(2), f"The source says {price.written}.", None, False
            )
            return


RULE = Rule(
    "not_free",
    "conflict",
    "quantity-distortion",
    __doc__,
    (Example("Breakfast costs $18. Parking is free.", "Breakfast is free.", "Parking is free."),),
    check,
)
