"""Figures that no source states are traced, with their working, to figures that they do."""

import pytest

from answer_check_core import check

ORDERS = "order,status,amount\n" + "\n".join(
    f"A-{n},{'refunded' if n % 5 == 0 else 'paid'},{10 + 3 * n}" for n in range(205)
)
RECIPE = "Serves 4.\n- 400 g flour\n- 250 ml milk\n- 60 g butter\n- 30 g sugar"
PRICES = "| Item | Price |\n|---|---|\n| Desk | $140 |\n| Lamp | $35 |\n| Chair | $85 |"


def last(answer, source, question=None):
    return check(answer, source, question=question).sentences[-1]


@pytest.mark.parametrize(
    ("source", "question", "answer", "working"),
    [
        ("The jacket costs $148.00. A return label is $7.50.", None,
         "Your refund is $140.50: the $148.00 price less the $7.50 label.", "$148.00 − $7.50"),
        ("Rooms are £135 a night.", "What do 7 nights cost?", "Your 7 nights cost £945.", "×"),
        ("The bill was $5,679 in May and $7,758 in June.", None,
         "The bill rose 36.6%, from $5,679 to $7,758.", "$7,758 / $5,679 − 1"),
        ("The list price is €2,340. Members get 15% off.", None,
         "With 15% off the €2,340 list price, members pay €1,989.", "€2,340 − 15%"),
        ("The invoice is dated 4 March 2026 and is payable within 45 days.", None,
         "45 days after 4 March 2026 is 18 April 2026.", "4 March 2026 + 45 days"),
        (ORDERS, None, "The refunded orders have a total amount of 12,710.", "sum(amount with"),
        (ORDERS, "How many orders were refunded?", "41 orders were refunded.", "count("),
    ],
)  # fmt: skip
def test_the_working_is_shown(source, question, answer, working):
    sentence = last(answer, source, question)
    assert (sentence.findings, sentence.unproven) == ([], [])
    assert working in " ".join(sentence.details)


def test_seats_are_never_added_to_pounds():
    sentence = last("Plus costs £15 a month.", "Plus costs £12 a month and includes 3 seats.")
    assert (sentence.reasons, sentence.suggested) == (["wrong_value"], ["£12"])


def test_a_chance_fit_confirms_nothing():
    source = "The hall costs $3,200. Catering is $45 a head. There are 40 guests and 12 staff."
    assert last("That leaves you $3,740 to pay.", source).status != "supported"


def test_the_row_that_breaks_a_columns_formula_is_the_wrong_one():
    rows = "| Desk | $140 | 3 | $420 |\n| Lamp | $35 | 7 | $265 |\n| Chair | $85 | 6 | $510 |"
    answer = f"| Item | Price | Count | Cost |\n|---|---|---|---|\n{rows}"
    report = check(answer, PRICES, question="Price 3 desks, 7 lamps and 6 chairs.")
    [wrong] = [each for each in report.sentences if each.findings]
    assert (wrong.ungrounded, wrong.suggested) == (["$265"], ["$245"])


def test_a_scaled_recipe_is_held_to_its_factor():
    right = "For six:\n- 600 g flour\n- 375 ml milk\n- 90 g butter\n- 45 g sugar"
    assert check(right, RECIPE, strict=True, disable=["high_risk"]).passed
    assert last(right.replace("45 g", "55 g"), RECIPE).suggested == ["45 g"]


def test_a_figure_built_on_a_wrong_one_is_not_reported_twice():
    answer = "A desk costs $150. For 4 desks that is 4 × $150 = $600."
    report = check(answer, PRICES, question="What do 4 desks cost?")
    assert "$600" not in [claim for each in report.sentences for claim in each.ungrounded]
    assert report.sentences[0].suggested == ["$140"]


@pytest.mark.parametrize(
    ("share", "passes"), [("27.26%", True), ("27.27%", True), ("27.72%", False)]
)
def test_a_shown_ratio_may_be_one_off_in_its_last_decimal(share, passes):
    answer = f"The margin is 1,200 / 4,400 = {share}."
    assert check(answer, "Profit was 1,200 on sales of 4,400.").passed == passes


def test_a_sum_is_rewritten_only_if_its_operands_are_right():
    source = "Profit was 1,200 on sales of 4,400."
    answer = "Profit of 1,200 / sales of 4,400 = 31.4%."
    assert check(answer, source).corrected_answer == answer.replace("31.4", "27.3")
    assert check("The margin is 1,700 / 4,400 = 27.3%.", source).corrected_answer is None


def test_the_factor_is_not_one_of_the_figures_that_it_scales():
    answer = "Multiply everything by 2.5:\n- 1,000 g flour\n- 625 ml milk\n- 150 g butter"
    report = check(answer, RECIPE, question="Scale it for 10.", strict=True, disable=["high_risk"])
    assert report.passed


def test_a_result_keeps_its_working_where_it_is_repeated():
    filler = "The order can go out this week. " * 40
    answer = f"The order costs $6,020. {filler}For the desks, 43 × $140 = $6,020."
    first = check(answer, PRICES, question="What do 43 desks cost?").sentences[0]
    assert (first.unproven, first.details) == ([], ["$140 × 43 = $6,020"])


def test_an_operand_may_come_from_anywhere_in_a_second_short_source():
    sources = ['{"balance": 58213}\nUpgrades are open.', "An upgrade takes 90,140 miles."]
    sentence = last("An upgrade takes 90,140 miles, so you are 31,927 miles short.", sources)
    assert "90,140 miles − 58213 = 31,927 miles" in sentence.details
