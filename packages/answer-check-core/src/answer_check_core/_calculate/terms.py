"""Terms, the operations that join them, and which kinds of term each operation takes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .._passages.mentions import Mention
from .._read.reading import Value
from .._values.quantity import Quantity

MONEY, PERCENT, COUNT = "money", "percent", ""
ANY = "?"
"""A bare number in a table, which may be of any kind."""
MEASURE = "*"
"""A product or ratio of measures: of any kind but money or a percentage."""


@dataclass(slots=True, eq=False)
class Term:
    """An operand, or the result of an operation. Amounts have no sign."""

    amount: float
    kind: str
    weight: float
    """How likely it is to be used for the claim in hand."""
    shown: str = ""
    """Its text, or for a result a template for its parts."""
    parts: tuple[Term, ...] = ()
    name: str = ""
    """Of its operation. On an operand, it marks a count, total or span that no text states."""
    mentions: tuple[Mention, ...] = ()
    lines: frozenset[object] = frozenset()
    """The sentence, row and column that it stands in. Terms that share one go together."""

    @property
    def leaves(self) -> list[Term]:
        return [leaf for part in self.parts for leaf in part.leaves] if self.parts else [self]

    @property
    def steps(self) -> int:
        return 1 + sum(part.steps for part in self.parts) if self.parts else 0

    def working(self) -> str:
        parts = [f"({part.working()})" if part.parts else part.shown for part in self.parts]
        return self.shown.format(*parts) if parts else self.shown


class Derivation(NamedTuple):
    """One way in which a value follows, or nearly follows, from others."""

    working: str
    result: Value
    strength: float
    """Log-odds: that a fit is by intent and not by chance, or that a miss was what was meant."""
    steps: int = 1
    operands: tuple[Mention, ...] = ()
    is_shown: bool = False
    """The answer itself sets out this working."""
    is_summary: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Operation:
    name: str
    template: str
    family: str
    """Which kinds it takes."""
    prior: float
    cue: str
    """The list of `[cues]` whose words make it likelier."""
    apply: Callable[[float, float], float]
    left: Callable[[float, float], float] | None
    """The left operand, from the result and the right one. None if the order is of no account."""
    right: Callable[[float, float], float]


# fmt: off
OPERATIONS = (
    Operation("plus", "{} + {}", "like", 0.2, "sum", lambda a, b: a + b, None, lambda r, a: r - a),
    Operation("minus", "{} − {}", "like", 0.2, "difference",
              lambda a, b: a - b, lambda r, b: r + b, lambda r, a: a - r),
    Operation("halfway", "({} + {}) / 2", "like", 0.25, "mean",
              lambda a, b: (a + b) / 2, None, lambda r, a: 2 * r - a),
    Operation("times", "{} × {}", "product", 0.2, "rate",
              lambda a, b: a * b, None, lambda r, a: r / a),
    Operation("over", "{} / {}", "quotient", 0.08, "ratio",
              lambda a, b: a / b, lambda r, b: r * b, lambda r, a: a / r),
    Operation("share", "{} / {}", "share", 0.25, "ratio",
              lambda a, b: 100 * a / b, lambda r, b: r * b / 100, lambda r, a: 100 * a / r),
    Operation("rise", "{} / {} − 1", "share", 0.12, "difference", lambda a, b: 100 * (a - b) / b,
              lambda r, b: b * (1 + r / 100), lambda r, a: a / (1 + r / 100)),
    Operation("fall", "1 − {} / {}", "share", 0.1, "difference", lambda a, b: 100 * (b - a) / b,
              lambda r, b: b * (1 - r / 100), lambda r, a: a / (1 - r / 100) if r < 100 else -1),
    Operation("part", "{} × {}", "percentage", 0.4, "",
              lambda a, b: a * b / 100, lambda r, b: 100 * r / b, lambda r, a: 100 * r / a),
    Operation("markup", "{} + {}", "percentage", 0.2, "", lambda a, b: a * (1 + b / 100),
              lambda r, b: r / (1 + b / 100), lambda r, a: 100 * (r / a - 1)),
    Operation("discount", "{} − {}", "percentage", 0.2, "", lambda a, b: a * (1 - b / 100),
              lambda r, b: r / (1 - b / 100) if b < 100 else -1, lambda r, a: 100 * (1 - r / a)),
    Operation("before_markup", "{} / (1 + {})", "percentage", 0.03, "",
              lambda a, b: a / (1 + b / 100),
              lambda r, b: r * (1 + b / 100), lambda r, a: 100 * (a / r - 1)),
)
# fmt: on


def kind_of(mention: Mention, figure: Quantity) -> str:
    """Measures of one dimension are added only when they are in one unit."""
    if figure.kind in ("percent", "points"):
        return PERCENT
    if figure.kind in ("multiple", "frequency"):
        return COUNT
    if not figure.kind:
        is_data = mention.passage.cell and not mention.passage.origin.is_answer
        is_bare = not figure.noun and (is_data or not figure.is_small_count)
        return ANY if is_bare else COUNT
    return MONEY if figure.kind == MONEY else figure.unit.name


def amount_of(figure: Quantity) -> float:
    """In whole units of a currency and in per cent, and otherwise in the figure's own unit."""
    in_base = figure.kind in (MONEY, "points")
    return abs(float(figure.base if in_base else figure.full_amount))


def fits(kind: str, wanted: str) -> bool:
    if kind == wanted or ANY in (kind, wanted):
        return True
    return MEASURE in (kind, wanted) and {kind, wanted}.isdisjoint((MONEY, PERCENT))


@lru_cache(4096)
def result_kind(family: str, left: str, right: str) -> str | None:
    """None where the units do not agree: seats are never added to pounds."""
    if family == "like":
        return (right if left in (ANY, MEASURE) else left) if fits(left, right) else None
    if family == "share":
        return PERCENT if fits(left, right) else None
    if family == "percentage":
        return left if right == PERCENT else None
    if right == PERCENT:
        return MEASURE if left == PERCENT and family == "quotient" else None
    if left == PERCENT:
        return PERCENT if right not in (MONEY, ANY) else None
    if left == right == MONEY:
        return MEASURE if family == "quotient" else None
    if left == MONEY or (right == MONEY and family == "product"):
        return ANY if right == ANY and family == "quotient" else MONEY
    return ANY if ANY in (left, right) and right != MONEY else MEASURE
