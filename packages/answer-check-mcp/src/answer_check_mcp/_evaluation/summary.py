"""One result as text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from statistics import stdev

from .corpus import SUITE_NAME
from .metrics import answer_f1
from .result import Confusion, Result
from .tables import (
    ANSWER_METRICS,
    METRIC_NAMES,
    UNIT_METRICS,
    interval,
    percent,
    printable,
    sections,
    share_of,
    table,
)

_SUITE_CAVEAT = (
    "The suite is model-written and model-labelled, and the rules were developed on it.\n"
    "Measure on your own answers before you rely on these figures."
)
_RULE_COLUMNS = ("caught", "false alarms", "precision")


def summary(result: Result) -> str:
    return sections(
        "\n".join(_heading(result)),
        _metrics("Whole answers", ANSWER_METRICS, result),
        table(
            ["Label \\ verdict", "unsupported", "unchecked", "supported"],
            ([name, *dict(verdicts).values()] for name, verdicts in result.confusion),
        ),
        _metrics("Units", UNIT_METRICS, result),
        _variance(result),
        table(
            ["Error type", "wrong", "caught", "recall", "called supported"],
            (
                [kind, n.total, n.unsupported, share_of(n.unsupported, n.total), n.supported]
                for kind, n in result.by_error_type.items()
            ),
        ),
        _answers_by_domain(result),
        _by_group("Domain", result.by_domain),
        _by_group("Tranche", result.by_tranche),
        table(
            ["Type reported" if result.settings.tool == "verify" else "Rule", *_RULE_COLUMNS],
            (
                [rule, n.wrong, n.right, share_of(n.wrong, n.wrong + n.right)]
                for rule, n in result.by_rule.items()
            ),
        ),
    )


def mistakes(result: Result) -> str:
    lines = [f"Mistakes: {len(result.mistakes)}"]
    for mistake in result.mistakes:
        if mistake.outcome == "missed":
            what = f"missed {', '.join(mistake.error_types)} (called {mistake.verdict})"
        else:
            what = f"false alarm by {', '.join(mistake.rules)}"
        runs = f" in {mistake.runs} of {len(result.runs)} runs" if len(result.runs) > 1 else ""
        lines += ["", f"{mistake.case} [{mistake.start}:{mistake.end}] {what}{runs}"]
        lines += [f"  > {mistake.text}", *(f"  {detail}" for detail in mistake.details)]
    return "\n".join(map(printable, lines))


def cases_of(result: Result) -> str:
    sample = "smoke sample of " if result.settings.smoke else ""
    return f"{sample}{result.corpus.name}"


def settings_of(result: Result) -> str:
    settings, scope = result.settings, result.judge.scope if result.judge else None
    options = {
        "strict": settings.strict,
        f"scope {scope}": scope is not None,
        f"consistency {settings.consistency}": (settings.consistency or 1) > 1,
        "matched by judge": settings.match == "judge",
    }
    return ", ".join([settings.tool, *(name for name, used in options.items() if used)])


def _heading(result: Result) -> Iterator[str]:
    runs, judge = len(result.runs), result.judge
    wrong, right = (verdicts.total // runs for _, verdicts in result.confusion)
    reader = f"the rules and the judge {judge.model}" if judge else "the rules alone"
    yield printable(f"Measured: {reader} ({settings_of(result)})")
    yield printable(f"Cases: {result.corpus.cases:,} ({cases_of(result)})")
    yield f"Units: {wrong:,} wrong, {right:,} right (sentences, or answers labelled as a whole)"
    if runs > 1:
        yield f"Runs: {runs}. The counts below are summed over them."
    if judge and judge.incomplete_answers:
        yield (
            f"Warning: the judge left {judge.incomplete_answers} of {result.corpus.cases * runs} "
            "answers partly or wholly unread (failed calls, or the call cap). "
            "The rules' verdicts stand there."
        )
    if result.corpus.name == SUITE_NAME:
        yield _SUITE_CAVEAT


def _metrics(title: str, names: Mapping[str, str], result: Result) -> str:
    return table(
        [title, "value", "95% interval"],
        (
            [label, percent(getattr(result.metrics, name)), interval(result.intervals.get(name))]
            for name, label in names.items()
        ),
    )


def _answers_by_domain(result: Result) -> str:
    return table(
        ["Answers by domain", "right", "blocked", "harmed", "wrong", "caught", "answer F1"],
        (
            [
                domain,
                n.right,
                share_of(n.blocked, n.right),
                "-" if n.harmed is None else share_of(n.harmed, n.right),
                n.wrong,
                share_of(n.caught, n.wrong),
                percent(answer_f1(n)),
            ]
            for domain, n in result.answers_by_domain.items()
        ),
    )


def _variance(result: Result) -> str:
    rows = []
    for name, title in METRIC_NAMES.items():
        shares = [share for run in result.runs if (share := getattr(run, name)) is not None]
        if len(shares) > 1:
            rows.append([title, *map(percent, (min(shares), max(shares), stdev(shares)))])
    return table(["Across runs", "lowest", "highest", "standard deviation"], rows)


def _by_group(title: str, groups: Mapping[str, Confusion]) -> str:
    return table(
        [title, "wrong", "recall", "right", "false alarms"],
        (
            [
                name,
                counts.wrong.total,
                share_of(counts.wrong.unsupported, counts.wrong.total),
                counts.right.total,
                share_of(counts.right.unsupported, counts.right.total),
            ]
            for name, counts in groups.items()
        ),
    )
