"""Running totals of a batch."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from .._config.shell_checker import is_undecided
from .._io.terminal import count
from .checking import Outcome


@dataclass(slots=True)
class Summary:
    rows: int = 0
    passed: int = 0
    bad: int = 0
    unjudged: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    rules: Counter[str] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        self.rows += 1
        if outcome.report is None:
            self.bad += 1
            return
        self.passed += outcome.report.passed
        self.bad += is_undecided(outcome.report)
        self.unjudged += outcome.report.judge.unjudged if outcome.report.judge else 0
        for sentence in outcome.report.sentences:
            self.statuses[sentence.status] += 1
            self.rules.update(sentence.reasons)

    @property
    def pass_rate(self) -> float:
        return self.passed / self.rows

    def __str__(self) -> str:
        failed = self.rows - self.passed - self.bad
        sentences = (f"{self.statuses[s]:,} {s}" for s in ("supported", "unsupported", "unchecked"))
        unjudged = f"; {self.unjudged:,} not judged" if self.unjudged else ""
        lines = [
            f"{count(self.rows, 'row')}: {self.passed:,} passed ({self.pass_rate:.1%}),"
            f" {failed:,} failed, {self.bad:,} could not be checked.",
            f"Sentences: {', '.join(sentences)}{unjudged}.",
        ]
        if self.rules:
            rules = (f"{code} {times:,}" for code, times in self.rules.most_common())
            lines.append(f"Rules: {', '.join(rules)}.")
        return "\n".join(lines)
