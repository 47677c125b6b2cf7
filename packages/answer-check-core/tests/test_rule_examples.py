"""The examples that `answer-check explain` and docs/rules.md show are what the rules do."""

import runpy
from pathlib import Path

import pytest

from answer_check_core import check
from answer_check_core._checks.rules import Example
from answer_check_core.extend import RULES, LawStatus

WRITER = Path(__file__).parents[1] / "tools/write_rules_page.py"

# These hold only with the statute book below, so the rule's own page cannot show them.
LAW = "Section 18 of the Lettings Act 2021 limits deposits."
LAW_EXAMPLES = (
    Example([LAW], "Section 18 of the Holiday Homes Act 2019 limits deposits.", LAW),
    Example([LAW], "Section 99 of the Lettings Act 2021 limits deposits.", LAW),
)


class OneSectionBook:
    def look_up(self, citation):
        if citation.instrument != "Lettings Act 2021":
            return LawStatus("no_instrument", "There is no such Act.")
        if citation.provision not in (None, "section 18"):
            return LawStatus("no_provision", "The Act has no such section.")
        return LawStatus("yes", "The Act is real.")


OPTIONS = {"high_risk": {"strict": True}, "invented_law": {"law_resolver": OneSectionBook()}}
EXAMPLES = {code: rule.examples for code, rule in RULES.items()}
EXAMPLES["invented_law"] += LAW_EXAMPLES


def over_examples(keep=lambda example: True):
    return pytest.mark.parametrize(
        ("code", "example"),
        [
            pytest.param(code, example, id=f"{code}-{number}")
            for code, examples in EXAMPLES.items()
            for number, example in enumerate(examples, 1)
            if keep(example)
        ],
    )


def run(code, example, answer, **options):
    return check(answer, example.sources, **OPTIONS.get(code, {}), **options)


def findings(report):
    return [finding for sentence in report.sentences for finding in sentence.findings]


def test_every_rule_has_an_example():
    assert [code for code, examples in EXAMPLES.items() if not examples] == []


@over_examples()
def test_the_wrong_answer_fails_by_its_rule(code, example):
    report = run(code, example, example.wrong)
    assert not report.passed
    assert code in [finding.rule for finding in findings(report)]


@over_examples()
def test_the_right_answer_passes(code, example):
    assert findings(run(code, example, example.right)) == []


@over_examples(lambda example: example.fix)
def test_the_fix_is_offered_and_mends_the_answer(code, example):
    report = run(code, example, example.wrong)
    finding = next(each for each in findings(report) if each.rule == code)
    assert finding.fix == example.fix
    mended = example.wrong[: finding.start] + finding.fix + example.wrong[finding.end :]
    assert findings(run(code, example, mended)) == []


@over_examples()
def test_only_a_sure_fix_is_applied(code, example):
    corrected = run(code, example, example.wrong).corrected_answer
    assert (corrected is not None) == example.sure
    assert corrected is None or example.fix in corrected


@over_examples()
def test_disabling_the_rule_silences_it_and_verifies_nothing(code, example):
    flagged = [s.start for s in run(code, example, example.wrong).sentences if code in s.reasons]
    report = run(code, example, example.wrong, disable=[code])
    assert code not in [finding.rule for finding in findings(report)]
    assert "supported" not in [s.status for s in report.sentences if s.start in flagged]


def test_the_rules_page_is_up_to_date():
    writer = runpy.run_path(str(WRITER))
    assert writer["PAGE"].read_text(encoding="utf-8") == writer["page"](), (
        f"Run: {writer['COMMAND']}"
    )
