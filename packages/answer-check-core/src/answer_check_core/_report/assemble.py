"""Builds a report from its sentences, so that counts and advice never disagree with them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from .models import JudgeInfo, Report, Sentence


def assemble_report(
    sentences: Sequence[Sentence],
    *,
    checked: str,
    issues: Sequence[str] = (),
    corrected_answer: str | None = None,
    judge: JudgeInfo | None = None,
) -> Report:
    """Make a report whose `passed`, counts and `next_step` follow from its parts."""
    counts = Counter(sentence.status for sentence in sentences)
    steps = []
    if counts["unsupported"]:
        steps.append("Rewrite or remove each unsupported sentence, then check again.")
    if issues:
        steps.append("Resolve each entry of `issues`.")
    passed = not steps
    if passed:
        steps.append("Nothing to fix.")
    if counts["unchecked"]:
        steps.append("Unchecked sentences are not verified: reread those with a high risk.")
    return Report(
        passed=passed,
        supported=counts["supported"],
        unsupported=counts["unsupported"],
        unchecked=counts["unchecked"],
        next_step=" ".join(steps),
        checked=checked,
        issues=list(issues),
        sentences=list(sentences),
        corrected_answer=corrected_answer,
        judge=judge,
    )
