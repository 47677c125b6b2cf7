"""Builds a report from its sentences, so that counts and advice never disagree with them."""

from collections import Counter
from collections.abc import Sequence

from .._decide.verdicts import ABSENT
from .models import JudgeInfo, Report, Sentence

_MOST_NAMED, _LONGEST_NAMED = 5, 40
_PROVABLE = ABSENT | {"high_risk", "wrong_arithmetic"}
_PROVE = "send its `working` or the source's `quote` in `proofs`."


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
    if any(code in _PROVABLE for each in sentences for code in each.reasons):
        steps.append(f"If a figure, name or statement that was not found is right, {_PROVE}")
    if issues:
        steps.append("Resolve each entry of `issues`.")
    passed = not steps
    if passed:
        steps.append("Nothing to fix.")
    if unproven := list(dict.fromkeys(claim for each in sentences for claim in each.unproven)):
        named = ", ".join(f'"{_shortened(claim)}"' for claim in unproven[:_MOST_NAMED])
        more = f" and {len(unproven) - _MOST_NAMED} more" * (len(unproven) > _MOST_NAMED)
        steps.append(f"Reread what is unproven: {named}{more}. Correct it, or {_PROVE}")
    elif counts["unchecked"]:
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


def _shortened(claim: str) -> str:
    return claim if len(claim) <= _LONGEST_NAMED else f"{claim[: _LONGEST_NAMED - 1]}…"
