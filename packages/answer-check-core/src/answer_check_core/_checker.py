"""The public entry points."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import localcontext
from functools import partial
from typing import Any

from ._align.claims import MOST_CLAIMS, is_crowded
from ._align.index import SourceIndex
from ._checks.examination import examine
from ._checks.law_lookup import LawResolver
from ._checks.rules import rules
from ._decide.verdicts import Policy, Verdict, decide
from ._inputs import (
    InputError,
    Limits,
    Source,
    SourcesArgument,
    is_blank,
    read_flag,
    read_limits,
    read_list,
    read_sources,
    read_text,
    require_sources,
)
from ._proofs import read_proofs
from ._report.assemble import assemble_report
from ._report.corrections import corrected_answer
from ._report.diagnostics import diagnostics
from ._report.models import Report
from ._report.sentences import build_sentences
from ._values.units import ARITHMETIC

_NOT_ABSTAINED = (
    "the answer did not abstain: say that the sources do not answer the question, "
    "and offer no guess"
)
_CHECKED = (
    "Rules tested figures, dates, names, quotations, citations, obligations and reversed meaning"
    " against the sources. Other prose was not tested, nor the words of other languages."
)


class Checker:
    """Sources indexed once, to check many answers. Immutable, thread-safe and picklable."""

    __slots__ = ("_index", "_law_resolver", "_limits", "_sources")

    def __init__(
        self,
        sources: SourcesArgument,
        *,
        limits: Limits | None = None,
        law_resolver: LawResolver | None = None,
    ) -> None:
        self._limits = read_limits(limits)
        self._sources = read_sources(sources, self._limits)
        self._law_resolver = law_resolver
        with localcontext(ARITHMETIC):
            self._index = SourceIndex(self._sources)

    @property
    def sources(self) -> tuple[Source, ...]:
        return self._sources

    def __reduce__(self) -> tuple[Any, ...]:
        # The index is rebuilt, so that a pickle outlives changes to its inner form.
        rebuild = partial(Checker, limits=self._limits, law_resolver=self._law_resolver)
        return rebuild, (self._sources,)

    def check(
        self,
        answer: str,
        *,
        question: str | None = None,
        expected_facts: Iterable[str] = (),
        allowed_new_numbers: Iterable[str | float] = (),
        must_abstain: bool = False,
        strict: bool = False,
        disable: Iterable[str] = (),
        proofs: Iterable[Mapping[str, str]] = (),
    ) -> Report:
        """Check one answer. The arguments are those of `check`."""
        limits, sources = self._limits, self._sources
        if is_blank(read_text(answer, "answer", limits, "answer_chars")):
            raise InputError("`answer` is blank. Send the draft to check.")
        if not read_flag(must_abstain, "must_abstain"):
            require_sources(sources)
        facts = read_list(expected_facts, "expected_facts", limits)
        given = facts + read_list(allowed_new_numbers, "allowed_new_numbers", limits)
        asked = "" if question is None else question
        read_text(asked, "question", limits, "question_chars")
        disabled = _rule_codes(read_list(disable, "disable", limits))
        policy = Policy(read_flag(strict, "strict"), disabled)
        context = (self._index, asked, given, self._law_resolver, read_proofs(proofs, answer))

        def verdicts_on(text: str, only_at: Sequence[int] = ()) -> list[Verdict]:
            return decide(examine(text, *context, only_at), policy)

        with localcontext(ARITHMETIC):
            verdicts = verdicts_on(answer)
            return assemble_report(
                build_sentences(answer, verdicts, sources),
                checked=_describe(policy),
                issues=_answer_issues(answer, facts, must_abstain, sources) + _untested(verdicts),
                corrected_answer=corrected_answer(answer, verdicts, verdicts_on),
            )


def check(
    answer: str,
    sources: SourcesArgument,
    *,
    question: str | None = None,
    expected_facts: Iterable[str] = (),
    allowed_new_numbers: Iterable[str | float] = (),
    must_abstain: bool = False,
    strict: bool = False,
    disable: Iterable[str] = (),
    proofs: Iterable[Mapping[str, str]] = (),
    limits: Limits | None = None,
    law_resolver: LawResolver | None = None,
) -> Report:
    """Check an answer against its sources, sentence by sentence.

    `sources` is a string, or a list of strings, `Source`s or mappings with `text`. Figures in
    `question`, `expected_facts` and `allowed_new_numbers` count as given. Each expected fact must
    be in the answer, and with `must_abstain` the answer must decline. `strict` also fails what is
    unproven, `proofs` give the working or the quote behind a claim, and `disable` turns rules off
    by code. Raises `InputError` for what cannot be checked.
    """
    return Checker(sources, limits=limits, law_resolver=law_resolver).check(
        answer,
        question=question,
        expected_facts=expected_facts,
        allowed_new_numbers=allowed_new_numbers,
        must_abstain=must_abstain,
        strict=strict,
        disable=disable,
        proofs=proofs,
    )


def assert_grounded(answer: str, sources: SourcesArgument, **options: Any) -> Report:
    """Fail a test with readable diagnostics unless the answer passes. Takes `check`'s options."""
    __tracebackhide__ = True
    read = read_sources(sources, read_limits(options.get("limits")))
    report = check(answer, read, **options)
    if not report.passed:
        raise AssertionError(f"The answer is not grounded.\n\n{diagnostics(report, answer, read)}")
    return report


def _rule_codes(codes: tuple[str, ...]) -> frozenset[str]:
    if unknown := [code for code in codes if code not in rules()]:
        known = ", ".join(rules())
        raise InputError(f"There is no rule {unknown[0][:40]!r}. The codes are: {known}.")
    return frozenset(codes)


def _describe(policy: Policy) -> str:
    strict = " Strict mode also failed what is unproven." if policy.strict else ""
    off = f" Turned off: {', '.join(sorted(policy.disabled))}." if policy.disabled else ""
    return _CHECKED + strict + off


def _untested(verdicts: Sequence[Verdict]) -> list[str]:
    issues = [
        f'"{each.case.statement.text[:40]}…" has more than {MOST_CLAIMS} figures and names, and the'
        " rest were not tested. Split it into shorter sentences."
        for each in verdicts
        if is_crowded(each.case.statement)
    ]
    traces = verdicts[0].case.setting.traces.values() if verdicts else ()
    if skipped := sum(each.is_skipped for each in traces):
        issues.append(f"{skipped:,} figures were too many to work out. Check the answer in parts.")
    return issues


def _answer_issues(
    answer: str, facts: tuple[str, ...], must_abstain: bool, sources: tuple[Source, ...]
) -> list[str]:
    if not facts and not must_abstain:
        return []
    from ._grounding.abstention import abstains
    from ._grounding.facts import missed_facts

    missed = missed_facts(answer, facts)
    issues = [f'missing answer fact "{fact}": the answer omits or denies it' for fact in missed]
    return issues + [_NOT_ABSTAINED] * (must_abstain and not abstains(answer, sources))
