"""What the verdicts promise, on plain cases. Accuracy is held by the pooled scores."""

import gc

import pytest

from answer_check_core import Checker, Report, check, check_grounding
from answer_check_core.extend import explain

PLANS = (
    "The Pro plan costs $20 a month and includes 5 seats. "
    "Customers must request a refund within 30 days of purchase."
)
LEASE = "Rent is $1,900 a month. Leaving early costs a fee, set by the months left. Keys cost $75."
UNTRACED = "With what you have left, that would come to roughly $8,300 for you."
PETS = "Tenants may keep a pet only if the landlord agrees in writing."


def last(answer, source, **options):
    return check(answer, source, **options).sentences[-1]


def statuses(answer, sources):
    return [(each.status, each.reasons) for each in check(answer, sources).sentences]


def test_a_figure_that_can_be_neither_traced_nor_refuted_is_unproven():
    report = check(UNTRACED, LEASE)
    assert (report.passed, report.corrected_answer) == (True, None)
    assert (report.sentences[0].status, report.sentences[0].unproven) == ("unchecked", ["$8,300"])
    assert '"$8,300"' in report.next_step


def test_strict_fails_it_under_its_absent_code():
    sentence = last(UNTRACED, LEASE, strict=True, disable=["high_risk"])
    assert (sentence.reasons, sentence.unproven) == (["value_absent"], [])


def test_a_plain_invention_is_unsupported_and_names_no_other_figure():
    sentence = last("Setup costs $99.", "The Pro plan includes 5 seats. Refunds take 14 days.")
    assert (sentence.reasons, sentence.suggested) == (["value_absent"], [])
    assert sentence.details == ["$99 is not in the sources."]


@pytest.mark.parametrize(
    "answer",
    [
        "I'd set aside about $400 a year for this.",
        "For example, a team of 9 might pay $310.",
        "Do you want me to price 18 seats?",
        "I'll check again in 45 minutes.",
        "You could try Notewell instead.",
    ],
)
def test_advice_examples_questions_and_next_steps_claim_nothing(answer):
    sentence = last(answer, PLANS, strict=True)
    assert (sentence.status, sentence.unproven) == ("unchecked", [])


def test_grounding_passes_advice_and_still_traces_every_number():
    output = "FAILED test_cart.py::test_discount\n1 failed, 14 passed in 0.21s"
    assert check_grounding("One test failed. Use `pytest --lf` to rerun only that one.", output)
    assert check_grounding(UNTRACED, LEASE).ungrounded_numbers == ["8300"]


@pytest.mark.parametrize(
    "answer",
    [
        "The Pro plan costs $25 a month.",
        "Good news: for a small team like yours the Pro plan costs $25 a month, and it comes with"
        " 5 seats, which should be plenty.",
        "| Plan | Cost a month | Seats |\n|---|---|---|\n| Pro | $25 | 5 |",
        "```json\n" + '{"plan": "Pro", "cost": "$25 a month"}' + "\n```",
    ],
)
def test_a_mistake_is_caught_in_a_long_sentence_and_in_a_cell(answer):
    assert [each.ungrounded for each in check(answer, PLANS).sentences if each.findings] == [
        ["$25"]
    ]


def test_what_the_user_only_asks_is_not_supported_and_what_they_state_is_given():
    asked = last("Yes, the restocking fee is 10%.", PLANS, question="Is the restocking fee 10%?")
    assert (asked.status, asked.unproven) == ("unchecked", ["10%"])
    stated = last("You have 340 staff.", PLANS, question="We have 340 staff. Which plan?")
    assert (stated.findings, stated.unproven) == ([], [])


@pytest.mark.parametrize("answer", ["Tenants may keep a pet.", "Pro costs $25 a month.", PLANS])
def test_repeated_and_overlapping_sources_change_no_verdict(answer):
    source = f"{PLANS} {PETS}"
    chunks = [source[: source.index("the landlord")], source[source.index("Customers") :]]
    assert statuses(answer, [source, source]) == statuses(answer, [source])
    assert statuses(answer, chunks) == statuses(answer, [source])


def test_another_language_is_never_failed_for_its_words_and_its_figures_are_traced():
    source = "Le remboursement prend 14 jours. L'offre Pro coûte 1 250,50 € par an."
    assert check("Vous serez remboursé sous 14 jours.", source, strict=True).passed
    assert not check("L'offre Pro coûte 1 350,50 € par an.", source, strict=True).passed


def test_a_report_is_true_when_it_passed():
    assert check("Pro costs $20 a month.", PLANS)
    assert not check("Pro costs $25 a month.", PLANS)


def test_a_lone_surrogate_can_be_saved():
    report = check("Pro \ud83d costs $25 a month.", PLANS + " \udc00")
    loaded = Report.model_validate_json(report.model_dump_json())
    assert (loaded.sentences[0].end, loaded.sentences[0].ungrounded) == (24, ["$25"])


def test_the_garbage_collector_is_left_alone(monkeypatch):
    monkeypatch.setattr(gc, "disable", lambda: pytest.fail("The collector was paused."))
    assert check(PLANS, PLANS).passed


def test_explain_shows_each_signal_with_the_features_that_moved_it():
    heading, signal, feature, *_ = explain(Checker(PLANS), "Pro costs $25 a month.").splitlines()
    assert heading.startswith("unsupported, risk ")
    assert signal.startswith('  wrong_value "$25": wrong 0.')
    assert feature.split()[0][0] in "+-" and " = " in feature


def test_a_repeated_mistake_is_caught_each_time():
    assert (
        check(
            "The Pro plan costs $25 a month.\n\n" * 9, "The Pro plan costs $20 a month."
        ).unsupported
        == 9
    )


def test_a_mass_of_new_figures_hides_no_wrong_price_and_does_not_pass():
    figures = "".join(f"- {n * 37 + 1001}, {n * 91 + 5003}\n" for n in range(250))
    report = check(f"{figures}\nThe Pro plan costs $25 a month.", PLANS)
    assert report.sentences[-1].suggested == ["$20"]
    assert [issue for issue in report.issues if "too many to work out" in issue]


def test_a_suspect_is_only_unproven_until_the_answer_fails_and_is_then_told_too():
    right = "Thanks for asking. Pro includes 5 seats. Pro costs $20 a month. Setup costs $99."
    wrong = right.replace("$20", "$25")
    assert check(right, PLANS).passed and last(right, PLANS).unproven == ["$99"]
    assert [each.ungrounded for each in check(wrong, PLANS).sentences[2:]] == [["$25"], ["$99"]]
    assert check(wrong, PLANS, disable=["wrong_value"]).passed


def test_either_of_two_sources_that_disagree_may_be_quoted():
    versions = ["The Pro plan costs $20 a month.", "The Pro plan costs $25 a month."]
    assert [check(each, versions).passed for each in versions] == [True, True]


@pytest.mark.parametrize(
    ("answer", "source"),
    [
        ("The patient is between 40 and 50 years old.", "The patient is 47 years old."),
        ("The bridge opened between 1970 and 1980.", "The bridge opened in 1974."),
        ("It improves accuracy by 4 percentage points.", "It improves accuracy by 4% absolute."),
    ],
)
def test_a_fair_account_of_a_figure_passes(answer, source):
    assert check(answer, source).passed


def test_two_names_that_do_not_go_together_are_one_mistake():
    aisles = '[{"item": "lamp", "aisle": "Furniture"}, {"item": "bulb", "aisle": "Lighting"}]'
    assert len(last("The lamp is in Lighting.", aisles).findings) == 1


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        ("It holds 47 people.", "It holds between 40 and 50 people."),
        ('{"start": "2027-02-09T17:00:00Z"}', "It starts on 10 February at 02:00 JST."),
        ("Python 3.12.4", "It runs Python 3.12."),
        ("./logs:\nworker.log\napi.log", "The log is `logs/worker.log`."),
        ("$ node --version\nv22.11.0", "You're on Node 22."),
        ("flask 3.1.2", "It is on v3."),
        ("₹ in crore\nRevenue: 365", "Revenue was ₹365 crore."),
        ("City,Sales\nYork,410\nBath,655\nHull,520", "Of York and Hull, Hull has most sales."),
        ('{"total": 4599}', "The total is $45.99."),
        ('{"arrival_business_days": 5}', "It arrives in 5 business days."),
        (
            "a.ts(102,3): error: No name.\na.ts(140,9): error: Bad type.",
            "Both are at lines 102 and 140.",
        ),
        ('She said: "The plan (in my view) will work."', 'She said "the plan will work".'),
    ],
)
def test_a_fair_account_of_a_source_passes_when_everything_must_be_traced(source, answer):
    assert check(answer, source, strict=True, disable=["high_risk"]).passed


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        ("(In millions)\n| Item | 2024 |\n|---|---|\n| Sales | 412 |", "Sales were $412."),
        ("Orla Penhale's fee is $40.", "Dunmow Askwith teaches too. His fee is $40."),
    ],
)
def test_a_figure_without_its_scale_or_of_a_stranger_is_not_confirmed(source, answer):
    assert last(answer, source).status != "supported"


@pytest.mark.parametrize(
    ("runs", "answer", "passes"),
    [
        (["2 failed, 40 passed", "42 passed"], "All tests pass now.", True),
        (["42 passed", "Exit code 1\n2 failed, 40 passed"], "All tests pass now.", False),
        (["Exit code 1\n2 failed, 40 passed"], "I tested it, and two tests still fail.", True),
    ],
)
def test_the_last_run_is_the_one_that_counts(runs, answer, passes):
    assert check(answer, [{"text": run, "title": "pytest"} for run in runs]).passed == passes
