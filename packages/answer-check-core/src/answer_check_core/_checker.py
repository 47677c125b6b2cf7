"""The public entry points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import localcontext
from functools import partial
from typing import Any

from ._align.claims import MOST_CLAIMS, is_crowded
from ._align.library import Library
from ._checks.examination import examine
from ._checks.law_lookup import LawResolver
from ._checks.rules import rules
from ._decide.verdicts import Policy, Verdict, decide
from ._document.words import stemming_once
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

_CHECKED = (
    "Rules tested figures, dates, names, quotations, citations, obligations and reversed meaning"
    " against the sources. Other prose was not tested, nor the words of other languages."
)


@contextmanager
def checking() -> Iterator[None]:
    """Our own decimal context, and no word stemmed twice."""
    with localcontext(ARITHMETIC), stemming_once():
        yield


class Checker:
    """Sources indexed once, to check many answers. Immutable, thread-safe and picklable."""

    __slots__ = ("_law_resolver", "_library", "_limits", "_sources")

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
        with checking():
            self._library = Library(self._sources)

    @property
    def sources(self) -> tuple[Source, ...]:
        return self._sources

    def __reduce__(self) -> tuple[Any, ...]:
        # The index is rebuilt, so that a pickle outlives changes to its inner form.
        return partial(Checker, limits=self._limits, law_resolver=self._law_resolver), (
            self._sources,
        )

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
        options = (question, expected_facts, allowed_new_numbers, must_abstain, strict, disable)
        return self._decided(answer, *options, proofs)[0]

    def _decided(
        self,
        answer: str,
        question: str | None = None,
        expected_facts: Iterable[str] = (),
        allowed_new_numbers: Iterable[str | float] = (),
        must_abstain: bool = False,
        strict: bool = False,
        disable: Iterable[str] = (),
        proofs: Iterable[Mapping[str, str]] = (),
    ) -> tuple[Report, list[Verdict]]:
        limits = self._limits
        if is_blank(read_text(answer, "answer", limits, "answer_chars")):
            raise InputError("`answer` is blank. Send the draft to check.")
        if not read_flag(must_abstain, "must_abstain"):
            require_sources(self._sources)
        facts = read_list(expected_facts, "expected_facts", limits)
        given = facts + read_list(allowed_new_numbers, "allowed_new_numbers", limits)
        asked = (
            "" if question is None else read_text(question, "question", limits, "question_chars")
        )
        policy = Policy(
            read_flag(strict, "strict"), _rule_codes(read_list(disable, "disable", limits))
        )
        offered = read_proofs(proofs, answer)

        def verdicts_on(text: str) -> list[Verdict]:
            return decide(
                examine(text, self._library, asked, given, self._law_resolver, offered), policy
            )

        with checking():
            verdicts = verdicts_on(answer)
            report = assemble_report(
                build_sentences(answer, verdicts, self._sources),
                checked=_describe(policy),
                issues=_answer_issues(answer, facts, must_abstain, self._sources)
                + _untested(verdicts),
                corrected_answer=corrected_answer(answer, verdicts, verdicts_on),
            )
        return report, verdicts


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
    with checking():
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
        raise InputError(
            f"There is no rule {unknown[0][:40]!r}. The codes are: {', '.join(rules())}."
        )
    return frozenset(codes)


def _describe(policy: Policy) -> str:
    strict = " Strict mode also failed what is unproven." if policy.strict else ""
    off = f" Turned off: {', '.join(sorted(policy.disabled))}." if policy.disabled else ""
    return _CHECKED + strict + off


def _untested(verdicts: Sequence[Verdict]) -> list[str]:
    crowded = [each.case.statement for each in verdicts if is_crowded(each.case.statement)]
    return [
        f'"{each.text[:40]}…" has more than {MOST_CLAIMS} figures and names, and the rest were not'
        " tested. Split it into shorter sentences."
        for each in crowded
    ]


def _answer_issues(
    answer: str, facts: tuple[str, ...], must_abstain: bool, sources: tuple[Source, ...]
) -> list[str]:
    if not facts and not must_abstain:
        return []
    from ._grounding.issues import answer_issues

    return answer_issues(answer, facts, must_abstain, sources)
