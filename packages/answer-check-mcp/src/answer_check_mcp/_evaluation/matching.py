"""Turns `verify`'s failures into verdicts, by their place in the answer or by their meaning."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from answer_check_judge import Failure

from .cases import Case
from .units import Verdict, units_of, verdict_on


def by_place(failures: Sequence[Failure]) -> list[Verdict]:
    # `verify` names no rules, so the error type that it chose stands for one.
    return [
        Verdict(failure.start, failure.end, "unsupported", (failure.error_type,), (failure.reason,))
        for failure in failures
        if failure.start is not None and failure.end is not None
    ]


def by_meaning(
    flags: Sequence[Verdict], case: Case, same_claim: Callable[[str, str], bool]
) -> list[Verdict]:
    """A flag catches each wrong sentence that makes its claim, wherever in the answer it points.

    One that matches none earns nothing, and is a false alarm where it lies on a right sentence.
    """
    if case.spans is None:
        return list(flags)
    units = units_of(case)
    wrong = {unit: case.answer[unit.start : unit.end] for unit in units if unit.error_types}
    verdicts = []
    for flag in flags:
        claim = case.answer[flag.start : flag.end]
        targets = [unit for unit, text in wrong.items() if text == claim or same_claim(claim, text)]
        targets = targets or [
            unit
            for unit in units
            if unit not in wrong and verdict_on(unit, [flag]).status == "unsupported"
        ]
        verdicts += [replace(flag, start=unit.start, end=unit.end) for unit in targets]
    return verdicts
