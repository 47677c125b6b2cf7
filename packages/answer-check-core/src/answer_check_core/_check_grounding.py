"""One yes-or-no verdict on an answer, in the shape of OpenGATE's check_grounding."""

from collections.abc import Iterable
from decimal import Decimal

from pydantic import BaseModel, ConfigDict, Field

from ._checker import Checker
from ._inputs import InputError, Limits, is_blank, read_list, read_text
from ._report.models import Sentence

_NOT_GIVEN = "The context does not give it. If it is worked out, list it in `allowed_new_numbers`."


class Grounding(BaseModel):
    """Whether an answer is grounded, and if not, why. It is true exactly when `grounded` is."""

    model_config = ConfigDict(
        frozen=True, defer_build=True, validate_by_name=True, serialize_by_alias=True
    )

    grounded: bool = Field(description="There are no issues.")
    issues: list[str]
    anchors_missed: list[str] = Field(
        alias="anchorsMissed", description="Expected facts that the answer omits or denies."
    )
    ungrounded_numbers: list[str] = Field(
        alias="ungroundedNumbers", description="Numbers that trace to nothing given."
    )
    abstained: bool = Field(description="The answer declines, and offers no guess.")

    def __bool__(self) -> bool:
        return self.grounded


def check_grounding(
    answer: str,
    context: str | Iterable[str],
    *,
    question: str | None = None,
    expected_facts: Iterable[str] = (),
    allowed_new_numbers: Iterable[str | int | float | Decimal] = (),
    must_abstain: bool = False,
    limits: Limits | None = None,
) -> Grounding:
    """Check that an answer states the expected facts, and nothing that the context does not back.

    With `must_abstain` the answer has to decline, and the context may be empty.
    """
    # Importing the package does not pay for these.
    from ._grounding.abstention import abstains
    from ._grounding.facts import missed_facts
    from ._grounding.numbers import Tracer

    limits = limits or Limits()
    passages = _read_context(context, limits)
    if not must_abstain and all(map(is_blank, passages)):
        raise InputError(
            "`context` is empty. Send the text that the answer is based on, "
            "or set `must_abstain` if there is none."
        )
    facts = read_list(expected_facts, "expected_facts", limits)
    allowed = read_list(allowed_new_numbers, "allowed_new_numbers", limits)
    checker = Checker(passages, limits=limits)
    report = checker.check(
        answer,
        question=question,
        expected_facts=facts,
        allowed_new_numbers=allowed,
        must_abstain=must_abstain,
    )

    tracer = Tracer(checker._index, [question or "", *facts, *allowed])
    issues = list(report.issues)
    numbers: list[str] = []
    for sentence in report.sentences:
        untraced = tracer.untraced(sentence)
        numbers += untraced
        issues += _sentence_issues(sentence, untraced)
    return Grounding(
        grounded=not issues,
        issues=list(dict.fromkeys(issues)),
        anchorsMissed=missed_facts(answer, facts),
        ungroundedNumbers=list(dict.fromkeys(numbers)),
        abstained=abstains(answer, checker.sources),
    )


def _sentence_issues(sentence: Sentence, untraced: dict[str, str]) -> list[str]:
    """A finding about an untraced number explains that number, so the two make one issue."""
    findings = list(zip(sentence.ungrounded, sentence.details, strict=False))
    issues, explaining = [], set()
    for number, written in untraced.items():
        about = [(claim, why) for claim, why in findings if written in claim or claim in written]
        explaining.update(about[:1])
        reason = about[0][1] if about else _NOT_GIVEN
        issues.append(f'ungrounded number "{number}": {reason}')
    others = (finding for finding in findings if finding not in explaining)
    return issues + [f'unsupported claim "{claim}": {why}' for claim, why in others]


def _read_context(context: object, limits: Limits) -> list[str]:
    if context is None or isinstance(context, str):
        return [context or ""]
    if isinstance(context, bytes | dict | set | frozenset) or not isinstance(context, Iterable):
        raise InputError(
            f"`context` must be a string or a list of strings, not {type(context).__name__}. "
            "Send a JSON record as a string."
        )
    return [
        read_text(passage, f"context[{i}]", limits, "source_chars")
        for i, passage in enumerate(context)
    ]
