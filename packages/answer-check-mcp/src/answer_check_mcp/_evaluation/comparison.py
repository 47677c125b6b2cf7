"""Several results side by side."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from .metrics import sign_test
from .result import Result, Verdicts
from .summary import cases_of, settings_of
from .tables import METRIC_NAMES, interval, percent, printable, sections, share_of, table

_DIFFERENT_CASES = (
    "Warning: these runs were not all made on the same cases, so their figures do not compare."
)
_ABOUT: dict[str, Callable[[Result], object]] = {
    "cases": lambda result: f"{result.corpus.cases:,} ({cases_of(result)})",
    "judge": lambda result: result.judge.model if result.judge else "none",
    "max tokens": lambda result: (result.judge and result.judge.max_tokens) or "-",
    "prompt": lambda result: result.judge.prompt_sha256[:12] if result.judge else "-",
    "settings": settings_of,
    "version": lambda result: result.checker_version,
    "runs": lambda result: len(result.runs),
    "answers not fully judged": lambda r: r.judge.incomplete_answers if r.judge else "-",
}


def comparison(named: Sequence[tuple[str, Result]]) -> str:
    """The first result is the baseline."""
    names = [name for name, _ in named]
    results = [result for _, result in named]
    baseline = results[0]
    same_cases = [pair for pair in named[1:] if pair[1].corpus.sha256 == baseline.corpus.sha256]
    kinds = sorted({kind for result in results for kind in result.by_error_type})
    return sections(
        _DIFFERENT_CASES if len(same_cases) < len(named) - 1 else "",
        table(["Run", *names], ([title, *map(read, results)] for title, read in _ABOUT.items())),
        table(
            ["Metric (95% interval)", *names],
            (
                [title, *(_metric(result, name) for result in results)]
                for name, title in METRIC_NAMES.items()
            ),
        ),
        table(
            ["Recall by error type", *names],
            ([kind, *(_recall(result, kind) for result in results)] for kind in kinds),
        ),
        table(
            [f"Against {printable(names[0])}", "units mended", "units broken", "p (McNemar)"],
            ([name, *_changes(baseline, result)] for name, result in same_cases),
        ),
    )


def _metric(result: Result, name: str) -> str:
    share = getattr(result.metrics, name)
    return "-" if share is None else f"{percent(share)} ({interval(result.intervals.get(name))})"


def _recall(result: Result, kind: str) -> str:
    verdicts = result.by_error_type.get(kind, Verdicts())
    return share_of(verdicts.unsupported, verdicts.total)


def _changes(baseline: Result, other: Result) -> tuple[int, int, str]:
    before, after = _usual_mistakes(baseline), _usual_mistakes(other)
    mended, broken = len(before - after), len(after - before)
    chance = sign_test(mended, broken)
    return mended, broken, "<0.001" if chance < 0.001 else f"{chance:.3f}"


def _usual_mistakes(result: Result) -> set[tuple[str, int, int]]:
    """The units that went wrong in at least half of the runs."""
    return {(m.case, m.start, m.end) for m in result.mistakes if 2 * m.runs >= len(result.runs)}
