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
    is_every_row_counted: bool = True
    unjudged: int = 0
    unproven: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    rules: Counter[str] = field(default_factory=Counter)
    rows_by_rule: Counter[str] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        self.rows += 1
        if outcome.report is None:
            self.bad += 1
            self.is_every_row_counted &= not outcome.may_be_several
            return
        self.passed += outcome.report.passed
        self.bad += is_undecided(outcome.report)
        self.unjudged += outcome.report.judge.unjudged if outcome.report.judge else 0
        reasons = []
        for sentence in outcome.report.sentences:
            self.statuses[sentence.status] += 1
            self.unproven += len(sentence.unproven)
            reasons += sentence.reasons
        self.rules.update(reasons)
        self.rows_by_rule.update(list(dict.fromkeys(reasons)))

    @property
    def pass_rate(self) -> float:
        return self.passed / self.rows

    @property
    def failed(self) -> int:
        return self.rows - self.passed - self.bad

    def totals(self) -> list[str]:
        sentences = (f"{self.statuses[s]:,} {s}" for s in ("supported", "unsupported", "unchecked"))
        unproven = f"; {count(self.unproven, 'unproven claim')}" if self.unproven else ""
        unjudged = f"; {self.unjudged:,} not judged" if self.unjudged else ""
        return [
            f"{count(self.rows, 'row')}: {self.passed:,} passed ({self.pass_rate:.1%}),"
            f" {self.failed:,} failed, {self.bad:,} could not be checked.",
            f"Sentences: {', '.join(sentences)}{unproven}{unjudged}.",
        ]

    def __str__(self) -> str:
        lines = self.totals()
        if self.rules:
            rules = (f"{code} {times:,}" for code, times in self.rules.most_common())
            lines.append(f"Rules: {', '.join(rules)}.")
        return "\n".join(lines)
