"""Follows a wrong figure into the later sentences that repeat it or calculate with it."""

from __future__ import annotations

from .._values.quantity import Quantity
from .matches import FAULTS, SOUND, Match, Outcome


def carry_faults(matches: list[Match]) -> None:
    """Sound working on a wrong figure gives a wrong result, which must not be confirmed.

    Such a result is no finding of its own, so that one false alarm does not become several.
    """
    faults: dict[str, Match] = {}
    for match in matches:
        if not (digits := _digits(match)):
            continue
        first = faults.get(digits)
        if first and first.statement is not match.statement:
            is_unexplained = match.outcome in FAULTS or (match.is_usable and not match.working)
            if is_unexplained and first.outcome is Outcome.MISCALCULATED:
                _repeat_slip(match, first)
            elif _reuses(match, first):
                match.outcome, match.rival, match.rival_is_sure = first.outcome, first.rival, False
            elif match.outcome is Outcome.DERIVED or (match.is_operand and match.outcome in SOUND):
                match.outcome = Outcome.OPEN
        if match.outcome in FAULTS or (first and match.outcome is Outcome.OPEN):
            faults.setdefault(digits, match)
            if (result := match.feeds) and result.outcome not in FAULTS:
                result.outcome = Outcome.OPEN
                faults.setdefault(_digits(result), result)


def _digits(match: Match) -> str:
    """Without its point, since 0.866 comes back as 86.6%. Empty if it could recur by chance."""
    claim = match.claim
    if not isinstance(claim, Quantity):
        return ""
    written = "".join(map(str, claim.written.as_tuple().digits))
    digits = written.strip("0")
    return digits if len(written if claim.step < 1 else digits) > 2 else ""


def _reuses(match: Match, first: Match) -> bool:
    """Working takes up the very cell that was plainly read from the wrong row or column."""
    is_plain = first.outcome is Outcome.MISBOUND and first.rival_is_sure and match.is_operand
    cells = [fact for fact in first.backings[:1] if fact.passage.cell]
    return is_plain and bool(cells) and match.backings[:1] == cells


def _repeat_slip(match: Match, first: Match) -> None:
    if getattr(match.claim, "written", None) == getattr(first.claim, "written", None):
        match.outcome, match.working, match.operands = first.outcome, first.working, first.operands
        match.expected, match.rival_is_sure = first.expected, False
