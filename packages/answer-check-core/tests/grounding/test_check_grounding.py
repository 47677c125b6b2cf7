import pytest

from answer_check_core import Grounding, InputError, Limits, check, check_grounding

POLICY = "Customers may request a full refund within 30 days. There is no restocking fee."
PLANS = "The Basic plan costs $10 a month. The Pro plan costs $20 a month and includes 5 seats."


@pytest.mark.parametrize(
    ("answer", "numbers"),
    [
        ("There is a 90-day extension.", ["90"]),
        ("You have ninety days.", ["90"]),
        ("Repairs cost $1,200.50, or 15% of the price.", ["1200.50", "15"]),
        ("Repairs cost $45. Yes, $45.", ["45"]),
        ("We refunded $7.5 million.", ["7.5"]),
        ("You have 30 weeks to request a refund.", ["30"]),
        ("There are 3 warehouses.", ["3"]),
        ("The policy changed on 30 June 2024.", ["2024"]),
        ("See section 12 of the policy.", ["12"]),
        ("Two refunds give you 60 days in total.", ["60"]),
        ("Call by 9am.", ["9"]),
        ("## 75 reasons", ["75"]),
        ("| Fee | Days |\n|---|---|\n| $8 | 30 |", ["8"]),
        ("I don't know, but it may be 45 days.", ["45"]),
    ],
)
def test_untraced_numbers_are_bare_and_named_in_the_issues(answer, numbers):
    result = check_grounding(answer, POLICY)
    assert result.ungrounded_numbers == numbers
    assert not result
    assert all(f'ungrounded number "{n}"' in " ".join(result.issues) for n in numbers)


@pytest.mark.parametrize(
    "given",
    [
        {"question": "Is there a fee for 17 boxes?"},
        {"question": "Is there a fee for seventeen boxes?"},
        {"expected_facts": ["17 boxes"]},
        {"allowed_new_numbers": ["17"]},
        {"allowed_new_numbers": [17.0]},
    ],
)
def test_a_number_may_come_from_an_option(given):
    answer = "There is no restocking fee for 17 boxes."
    assert check_grounding(answer, POLICY).ungrounded_numbers == ["17"]
    assert check_grounding(answer, POLICY, **given).issues == []


@pytest.mark.parametrize(
    ("answer", "context"),
    [
        ("One thing to note: you have thirty days.", POLICY),
        ("1. Request a refund.\n2. Do so within 30 days [1].", POLICY),
        (
            "Revenue was $4.2 million.",
            "In millions of dollars\n\n| Item | FY |\n|-|-|\n| Revenue | 4.2 |",
        ),
        ("Sales rose in Q2 2021.", "It is 2021. Sales rose in the second quarter."),
        ("The third review is kind.", "Review: kind words."),
        ("The total is $19.99.", '{"total_cents": 1999}'),
        ("It opens on 5 March 2024 at 3pm.", "It opens on 2024-03-05 at 15:00."),
    ],
)
def test_numbers_trace_by_value_and_layout_is_no_number(answer, context):
    assert check_grounding(answer, context).issues == []


def test_a_number_from_the_wrong_place_is_an_issue_though_it_traces():
    result = check_grounding("The Basic plan costs $20 a month.", PLANS)
    assert (result.grounded, result.ungrounded_numbers) == (False, [])
    assert "$10" in result.issues[0]


def test_abstaining_is_reported_whether_or_not_it_is_asked_for():
    assert check_grounding("The policy doesn't say.", POLICY).abstained
    assert not check_grounding("You have 30 days.", POLICY).abstained


@pytest.mark.parametrize("context", ["", [], [" "], None, POLICY])
def test_must_abstain(context):
    assert check_grounding("Sorry, I can't find that.", context, must_abstain=True)
    for answer in ("It isn't stated, but it is probably $40.", "Parking is not available."):
        result = check_grounding(answer, context, must_abstain=True)
        assert (result.grounded, result.abstained) == (False, False)
        assert "did not abstain" in " ".join(result.issues)


def test_a_refusal_may_name_what_was_asked_and_repeat_the_sources():
    answer = "The price of the Enterprise plan isn't stated. The Pro plan costs $20 a month."
    question = "What does the Enterprise plan cost?"
    assert check_grounding(answer, PLANS, question=question, must_abstain=True).issues == []
    assert check(answer, PLANS, question=question, must_abstain=True).passed


def test_check_reports_a_missed_fact_as_an_issue():
    report = check("You have 30 days.", POLICY, expected_facts=["thirty days", "no restocking fee"])
    [issue] = report.issues
    assert not report.passed
    assert "no restocking fee" in issue


def test_a_saved_result_reads_back():
    result = check_grounding("You have 45 days.", POLICY, expected_facts=["30 days"])
    assert result.model_dump()["anchorsMissed"] == result.anchors_missed == ["30 days"]
    assert Grounding.model_validate_json(result.model_dump_json()) == result


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"context": " "}, "`context` is empty"),
        ({"context": {"fee": 20}}, "`context` must be a string or a list of strings, not dict"),
        ({"context": [POLICY, 20]}, r"`context\[1\]` must be a string"),
        ({"expected_facts": "30 days"}, "`expected_facts` must be a list"),
        ({"answer": None}, "`answer` must be a string"),
        ({"limits": Limits(answer_chars=5)}, "17 characters; the limit answer_chars is 5"),
    ],
)
def test_bad_input_names_the_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        check_grounding(**{"answer": "You have 30 days.", "context": POLICY, **arguments})
