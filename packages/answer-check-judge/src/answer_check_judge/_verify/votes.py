"""Counts which findings independent runs agree on. Runs agree when they quote the same place."""

from __future__ import annotations

from collections.abc import Sequence

from answer_check_core import Finding

from .models import Failure


def tally(
    runs: Sequence[Sequence[Failure]], needed: int, known: Sequence[Finding]
) -> tuple[list[Failure], list[Failure]]:
    """Distinct findings with `needed` votes, and the rest, less those that the rules made too."""
    candidates = [
        (sum(any(_same_place(found, other) for other in voter) for voter in runs), run, found)
        for run, findings in enumerate(runs)
        for found in findings
        if not any(_overlap(found, finding) for finding in known)
    ]
    # Winners first, and the most exact quotation speaks for its place.
    candidates.sort(key=lambda candidate: (candidate[0] < needed, len(candidate[2].claim)))
    kept: list[tuple[int, Failure]] = []
    won: list[Failure] = []
    lost: list[Failure] = []
    for votes, run, found in candidates:
        # One run may find two kinds of fault in the same words.
        if any(
            _same_place(found, other) and (run != other_run or found.category == other.category)
            for other_run, other in kept
        ):
            continue
        kept.append((run, found))
        # An agent cannot mend words that are not in its draft.
        (won if votes >= needed and found.start is not None else lost).append(found)
    return won, lost


def _same_place(first: Failure, second: Failure) -> bool:
    return _overlap(first, second) or (
        first.start is None and first.claim.casefold() == second.claim.casefold()
    )


def _overlap(first: Failure, second: Failure | Finding) -> bool:
    if first.start is None or first.end is None or second.start is None or second.end is None:
        return False
    return first.start < second.end and second.start < first.end
