"""The public contract, which other programs depend on."""

import decimal
import inspect
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import pytest

import answer_check_core
from answer_check_core import Checker, InputError, Limits, Report, Source, assert_grounded, check
from answer_check_core._align.index import SourceIndex
from answer_check_core.extend import RULES

SOURCE = (
    "The Pro plan costs $20 a month and includes 5 seats.\n"
    "Customers must request a refund within 30 days of purchase.\n"
)
DRAFT = (
    "The Pro plan costs $25 a month. It includes 5 seats. Support is friendly.\n"
    "Customers may request a refund within 30 days.\n"
)
RIGHT = "The Pro plan costs $20 a month."
WRONG = "The Pro plan costs $25 a month."
SAVED = Path(__file__).with_name("data") / "report-v1.json"


def statuses(report):
    return [sentence.status for sentence in report.sentences]


def test_the_exported_names():
    assert set(answer_check_core.__all__) == {
        *("check", "Checker", "Source", "Limits", "InputError", "assert_grounded"),
        *("Report", "Sentence", "Finding", "Evidence", "JudgeInfo", "check_grounding", "Grounding"),
        *("check_messages", "read_messages", "Conversation"),
    }
    public = {name for name in vars(answer_check_core) if not name.startswith("_")}
    assert public - {"extend"} == set(answer_check_core.__all__)


@pytest.mark.parametrize("function", [check, Checker.check])
def test_the_options_are_keywords_with_these_defaults(function):
    parameters = inspect.signature(function).parameters.values()
    options = {p.name: p.default for p in parameters if p.kind is p.KEYWORD_ONLY}
    promised = {"question": None, "expected_facts": (), "allowed_new_numbers": (), "disable": ()}
    assert options.items() >= (promised | {"must_abstain": False, "strict": False}).items()


def test_the_pricing_example():
    report = check(DRAFT, SOURCE)
    price, seats, _, refund = report.sentences
    assert statuses(report) == ["unsupported", "supported", "unchecked", "unsupported"]
    assert (report.supported, report.unsupported, report.unchecked) == (1, 2, 1)
    assert (report.passed, report.issues, report.judge) == (False, [], None)
    assert (price.ungrounded, price.suggested[0]) == (["$25"], "$20")
    assert (refund.ungrounded, refund.suggested[0]) == (["may"], "must")
    assert SOURCE[price.findings[0].source_start : price.findings[0].source_end].startswith("$20")
    assert "5 seats" in seats.evidence[0].quote
    assert report.corrected_answer == DRAFT.replace("$25", "$20").replace("may", "must")


def test_a_right_answer_passes_and_has_no_correction():
    report = check(RIGHT, SOURCE)
    assert (report.passed, report.corrected_answer) == (True, None)


@pytest.mark.parametrize(
    "sources",
    [
        [SOURCE],
        (SOURCE,),
        iter([SOURCE]),
        Source(SOURCE),
        [Source(SOURCE)],
        [{"text": SOURCE}],
        [{"text": SOURCE, "title": None, "citation": None, "score": 0.9}],
        [SOURCE, " "],
    ],
)
def test_every_form_of_sources_gives_the_same_report(sources):
    assert check(DRAFT, sources) == check(DRAFT, SOURCE)


def test_the_answer_may_name_a_title_and_citation():
    answer = "Under section 18 of the Housing Act 1988, notice is 14 days."
    text = "Notice is 14 days."
    assert check(answer, [Source(text, "Housing Act 1988", "section 18")]).passed
    assert not check(answer, [Source(text, "Rent Act 1977", "section 4")]).passed


@pytest.mark.parametrize(
    "given", [{"question": "Is it fine for our 340 staff?"}, {"allowed_new_numbers": [340]}]
)
def test_given_figures_need_no_source(given):
    options = {"strict": True, "disable": ["high_risk"]}
    assert not check("You have 340 staff.", SOURCE, **options).passed
    assert check("You have 340 staff.", SOURCE, **options, **given).passed


def test_the_question_does_not_excuse_a_contradicted_figure():
    assert not check(WRONG, SOURCE, question="Does the Pro plan cost $25 a month?").passed


@pytest.mark.parametrize("demand", [{"expected_facts": ["5 seats"]}, {"must_abstain": True}])
def test_an_issue_fails_an_answer_whose_sentences_are_right(demand):
    report = check(RIGHT, SOURCE, **demand)
    assert (report.passed, report.unsupported, len(report.issues)) == (False, 0, 1)


def test_an_answer_that_must_abstain_needs_no_sources():
    assert check("I don't know.", [], must_abstain=True).passed


def test_disable_turns_off_only_that_rule_and_says_so():
    [code] = check(DRAFT, SOURCE).sentences[3].reasons
    report = check(DRAFT, SOURCE, disable=[code])
    assert statuses(report) == ["unsupported", "supported", "unchecked", "unchecked"]
    assert code in report.checked


def test_with_every_rule_off_a_wrong_sentence_is_unchecked():
    assert statuses(check(WRONG, SOURCE, strict=True, disable=list(RULES))) == ["unchecked"]


def test_an_unknown_rule_code_is_an_error_that_lists_the_real_ones():
    with pytest.raises(InputError, match=r"wrong_valu'.*wrong_value"):
        check(DRAFT, SOURCE, disable=["wrong_valu"])


def test_only_strict_fails_risky_prose():
    source = "Refunds are available within 30 days of purchase. Support is offered by email."
    answer = "Refunds are paid by cheque once a manager approves."
    assert statuses(check(answer, source)) == ["unchecked"]
    assert check(answer, source, strict=True).sentences[0].reasons == ["high_risk"]
    assert check(answer, source, strict=True, disable=["high_risk"]).passed


def test_assert_grounded_returns_the_report_of_a_pass():
    assert assert_grounded(RIGHT, iter([SOURCE])) == check(RIGHT, SOURCE)


def test_assert_grounded_shows_the_claim_its_rule_and_its_fix():
    with pytest.raises(AssertionError) as failure:
        assert_grounded(WRONG, SOURCE)
    assert all(part in str(failure.value) for part in ["$25", "wrong_value", "$20"])


def test_assert_grounded_takes_the_options_of_check():
    with pytest.raises(AssertionError, match="5 seats"):
        assert_grounded(RIGHT, SOURCE, expected_facts=["5 seats"])
    assert assert_grounded(RIGHT, [SOURCE] * 51, limits=Limits(sources=51)).passed


def test_a_checker_is_immutable():
    sources = [{"text": SOURCE}]
    checker = Checker(sources)
    sources[0]["text"] = WRONG
    for target, name in [(checker, "sources"), (checker, "cache"), (checker.sources[0], "text")]:
        with pytest.raises(AttributeError):
            setattr(target, name, WRONG)
    assert checker.sources == (Source(SOURCE),)
    assert checker.check(DRAFT) == check(DRAFT, SOURCE)


def test_one_check_leaves_no_trace_in_the_next():
    checker = Checker(SOURCE)
    answer = f"You have 340 staff. {DRAFT}"
    checker.check(answer, question="We have 340 staff.", strict=True, disable=["wrong_value"])
    checker.check(answer).sentences.clear()
    assert checker.check(answer) == check(answer, SOURCE)


def test_a_used_checker_pickles_with_its_limits():
    checker = Checker([Source(SOURCE, "Pricing")], limits=Limits(answer_chars=len(DRAFT)))
    report = checker.check(DRAFT)
    copy = pickle.loads(pickle.dumps(checker))
    assert (copy.sources, copy.check(DRAFT)) == (checker.sources, report)
    with pytest.raises(InputError, match="answer_chars"):
        copy.check(DRAFT + "!")


def test_threads_share_a_checker():
    answers = [DRAFT.replace("25", str(price)) for price in range(10, 42)]
    with ThreadPoolExecutor(8) as pool:
        reports = list(pool.map(Checker(SOURCE).check, answers))
    assert reports == [check(answer, SOURCE) for answer in answers]


def test_a_second_answer_does_not_index_the_sources_again(monkeypatch):
    indexed = []
    build = SourceIndex.__init__

    def counted(self, sources, *more, **options):
        indexed.extend(source.text for source in sources)
        build(self, sources, *more, **options)

    monkeypatch.setattr(SourceIndex, "__init__", counted)
    checker = Checker(SOURCE)
    assert not checker.check(DRAFT).passed
    assert checker.check(RIGHT).passed
    assert indexed.count(SOURCE) == 1


def test_the_callers_decimal_context_has_no_effect_and_is_left_alone():
    source = "Revenue was $1,446.7 million in 2024 and $1,203.9 million in 2023. It is 26.2 miles."
    answer = (
        "Revenue rose 20.2% in 2024. Revenue was $1,446.9 million in 2024. It is 42.2 km. "
        "1,446.7 / 3 = 492.2."
    )
    expected = check(answer, source)
    assert expected.supported and expected.unsupported
    traps = [decimal.Inexact, decimal.Rounded, decimal.FloatOperation, decimal.Overflow]
    hostile = decimal.Context(prec=2, rounding=decimal.ROUND_UP, Emax=3, capitals=0, traps=traps)
    with decimal.localcontext(hostile) as context:
        assert check(answer, source) == expected
        assert decimal.getcontext() is context
        assert not any(context.flags.values())


def test_the_default_limits():
    promised = {"answer_chars": 20_000, "sources": 50, "source_chars": 200_000}
    assert asdict(Limits()).items() >= promised.items()


SIZED = [
    ("answer_chars", lambda n: {"answer": RIGHT.ljust(n)}),
    ("sources", lambda n: {"sources": [SOURCE] * n}),
    ("source_chars", lambda n: {"sources": [SOURCE, SOURCE.ljust(n - len(SOURCE))]}),
    ("question_chars", lambda n: {"question": "Why?".ljust(n)}),
    ("list_items", lambda n: {"expected_facts": ["$20"] * n}),
    ("list_items", lambda n: {"allowed_new_numbers": range(n)}),
    ("item_chars", lambda n: {"expected_facts": ["$20".ljust(n)]}),
    ("item_chars", lambda n: {"allowed_new_numbers": ["7".ljust(n)]}),
    ("item_chars", lambda n: {"sources": [Source(SOURCE, title="Plans".ljust(n))]}),
    ("item_chars", lambda n: {"sources": [{"text": SOURCE, "citation": "s. 1".ljust(n)}]}),
]


def check_with(**arguments):
    return check(**{"answer": RIGHT, "sources": SOURCE} | arguments)


def test_every_limit_is_tested():
    assert {name for name, _ in SIZED} == set(asdict(Limits()))


@pytest.mark.parametrize(("name", "sized"), SIZED, ids=[name for name, _ in SIZED])
def test_a_limit_is_exact_is_named_with_the_size_and_can_be_raised(name, sized):
    most = getattr(Limits(), name)
    assert check_with(**sized(most)).passed
    with pytest.raises(InputError, match=f"{most + 1:,}.*{name} is {most:,}"):
        check_with(**sized(most + 1))
    assert check_with(**sized(most + 1), limits=Limits(**{name: most + 1})).passed


@pytest.mark.parametrize("value", [0, -1, 2.5, "50", None])
def test_a_limit_is_a_positive_whole_number(value):
    with pytest.raises(InputError, match="sources"):
        Limits(sources=value)


@pytest.mark.parametrize(
    ("argument", "value", "named"),
    [
        ("answer", None, "`answer` must be a string"),
        ("answer", RIGHT.encode(), "not bytes"),
        ("answer", [RIGHT], "not list"),
        ("answer", "", "blank"),
        ("answer", "\ufeff \n\u200b", "blank"),
        ("sources", None, "no sources"),
        ("sources", [], "no sources"),
        ("sources", ["", " \n"], "blank"),
        ("sources", 7, "not int"),
        ("sources", SOURCE.encode(), "not bytes"),
        ("sources", {SOURCE}, "not set"),
        ("sources", [SOURCE, None], "sources[1]"),
        ("sources", [[SOURCE]], "sources[0]"),
        ("sources", [{"title": "Plans"}], '"text"'),
        ("sources", [{"text": 20}], "sources[0].text"),
        ("sources", [Source(None)], "sources[0].text"),
        ("sources", [{"text": SOURCE, "title": 1}], "sources[0].title"),
        ("sources", [{"text": SOURCE, "citation": ["s1"]}], "sources[0].citation"),
        ("question", 7, "`question`"),
        ("expected_facts", "5 seats", "`expected_facts` must be a list"),
        ("expected_facts", [None], "expected_facts[0]"),
        ("allowed_new_numbers", 7, "`allowed_new_numbers` must be a list"),
        ("allowed_new_numbers", [True], "allowed_new_numbers[0]"),
        ("disable", "wrong_value", "`disable` must be a list"),
        ("strict", "false", "`strict`"),
        ("must_abstain", "false", "`must_abstain`"),
        ("limits", {"sources": 100}, "`limits`"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_wrong_input_is_an_error_that_names_the_cause(argument, value, named):
    with pytest.raises(InputError) as error:
        check_with(**{argument: value})
    assert named in str(error.value)
    assert isinstance(error.value, ValueError)


def test_a_report_survives_json_and_pickle():
    report = check(DRAFT, SOURCE)
    assert Report.model_validate_json(report.model_dump_json()) == report
    assert pickle.loads(pickle.dumps(report)) == report


def test_an_error_names_the_limit_that_was_passed():
    for limit in ("answer_chars", "sources", "source_chars", "question_chars"):
        with pytest.raises(InputError) as raised:
            check(RIGHT, [RIGHT, WRONG], question="Why?", limits=Limits(**{limit: 1}))
        assert raised.value.limit == limit
    with pytest.raises(InputError) as raised:
        check(" ", RIGHT)
    assert raised.value.limit is None


def test_a_saved_version_1_report_opens_with_nothing_lost():
    saved = json.loads(SAVED.read_text(encoding="utf-8"))
    report = Report.model_validate(saved)
    assert report.format_version == 1
    assert report.model_dump(exclude_unset=True) == saved


def test_a_new_report_has_the_fields_of_version_1():
    saved = json.loads(SAVED.read_text(encoding="utf-8"))
    new = check(DRAFT, SOURCE).model_dump()
    for part in [
        lambda report: report,
        lambda report: report["sentences"][0],
        lambda report: report["sentences"][0]["findings"][0],
        lambda report: report["sentences"][0]["evidence"][0],
    ]:
        assert part(new).keys() >= part(saved).keys()
