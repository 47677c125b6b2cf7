"""Figures from financial statements, in the layouts that come out of PDFs."""

import pytest

from answer_check_core import check

INCOME = """(in millions, except per share amounts)
Year Ended December 31,
2024 2023
Net sales $ 9,318 $ 8,467
Operating expenses:
Restructuring charges — 48
Research and development 787 743
Operating income 1,209 1,098
Income before income taxes 1,123 1,023
Provision for income taxes 221 220
Net income $ 902 $ 803
Net income per share:
Diluted $ 4.80 $ 4.23
Weighted-average diluted shares 188 190"""
SEGMENTS = """Segment Information (in millions) Year Ended December 31, 2024 2023 Net revenues \
Cargo $ 2,184 $ 2,367 Ferries 1,391 1,128 Total net revenues $ 3,575 $ 3,495 Operating profit \
(loss) Cargo $ 612 $ 731 Ferries (43 ) 156 Total operating profit $ 569 $ 887"""
QUARTERS = """(in millions)
                    Three Months Ended June 30,    Six Months Ended June 30,
                            2024           2023           2024           2023
Net sales                $ 912.4        $ 838.7      $ 1,786.9      $ 1,651.2
Cost of sales              349.8          324.5          690.0          634.7
Net income               $ 153.2        $ 135.9        $ 299.1        $ 297.8"""
BALANCE = """(in millions)
\t2024\t2023
Total assets\t$ 53,858\t$ 50,628
LIABILITIES AND EQUITY
Current liabilities:
Accounts payable\t$ 6,660\t$ 5,300
Total liabilities\t33,387\t27,562
Total liabilities and equity\t$ 53,858\t$ 50,628"""
CASH = """(in millions)
2024 2023
Net income 1,081 1,345
Net cash provided by operating activities 1,563 2,357
Purchases of property and equipment (662) (944)
Proceeds from issuance of debt 559 451
Repayments of debt (316) (681)"""
RELEASE = """(in millions, except per share data)
Q3 2024 Q2 2024 Q3 2023
GAAP diluted EPS $ 0.89 $ 0.75 $ 0.53
Non-GAAP diluted EPS $ 1.21 $ 1.07 $ 0.85"""
RUN_TOGETHER = """(in millions)
2024 2023
Totaloperatingexpenses 7,935 7,759
Incomebeforeincometaxes 864 696
Netincome 661 527"""

# The source, a template, and the wrong and the right way to fill it.
CASES = {
    "a nil dash": (INCOME, "Restructuring charges were $48 million in {}.", "2024", "2023"),
    "a page number": (
        "(in millions)\n2024\n2023\nNet sales\n9,318\n8,467\nNet income\n902\n803\n52",
        "Net income was ${} million in 2024.",
        "803",
        "902",
    ),
    "words run together": (
        RUN_TOGETHER,
        "Income before income taxes was ${} million in 2024.",
        "661",
        "864",
    ),
    "a table on one line": (SEGMENTS, "Ferries revenue was ${} million in 2024.", "1,128", "1,391"),
    "growth to a figure": (
        SEGMENTS,
        "Ferries revenue grew {} to $1.39 billion.",
        "17%",
        "23%",
    ),
    "a loss under a section's title": (
        SEGMENTS,
        "Ferries had an operating {} of $43 million in 2024.",
        "profit",
        "loss",
    ),
    "the half-year for the quarter": (
        QUARTERS,
        "Second-quarter 2024 net income was ${} million.",
        "299.1",
        "153.2",
    ),
    "a longer row": (BALANCE, "Total liabilities were ${} million in 2024.", "53,858", "33,387"),
    "a non-GAAP row": (RELEASE, "GAAP diluted EPS was ${} in Q3 2024.", "1.21", "0.89"),
    "another year of a renamed row": (
        CASH,
        "Capital expenditures were ${} million in 2024.",
        "944",
        "662",
    ),
    "a hedge on an exact ratio": (
        INCOME,
        "The tax rate was about {}, on a provision of $221 million and income of $1,123 million.",
        "18.9%",
        "19.7%",
    ),
    "a hedge on shown working": (
        INCOME,
        "Turnover = 9,318 / 1,123 ≈ {}",
        "8.55",
        "8.30",
    ),
    "a row after a deduction": (
        "(in millions)\n2023 2022\nNet interest income 680.4 684.0\nProvision 48.3 21.7\n"
        "Net interest income after provision 632.1 662.3",
        "Net interest income was ${} million in 2023.",
        "632.1",
        "680.4",
    ),
    "another row for a short form": (CASH, "Capex was ${} million in 2024.", "559", "662"),
    "a rise against a baseline in prose": (
        "Net income was $14.8 million, compared with $17.3 million.",
        "Net income {} to $14.8 million.",
        "rose",
        "fell",
    ),
}


@pytest.mark.parametrize(("source", "template", "wrong", "right"), CASES.values(), ids=CASES)
def test_only_the_wrong_figure_fails(source, template, wrong, right):
    assert not check(template.format(wrong), source).passed
    report = check(template.format(right), source)
    assert report.passed, report.sentences


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        (INCOME, "The diluted share count was 188 million in 2024."),
        (INCOME, "Net income was $902 million in 2024. It was $803 million the year before."),
        (INCOME, "Net margins were 9.5% in 2023 and 9.7% in 2024."),
        (INCOME, "R&D was $787 million in 2024."),
        (INCOME, "Operating income increased by $111 million."),
        (
            "(in thousands)\n2024 2023\nExpense 68,806 66,029\nIncome 96,477 106,767",
            "- Expense: $68.8 million\n- Income: $96.5 million\n\nRatio = 68.8 / 96.5 ≈ 71%",
        ),
        (INCOME, "Operating margin held at 13.0%, and operating income grew 10.1%."),
        (
            CASH,
            "Net income was $1,081 million. "
            "Adding $559 million of debt and taking off $316 million gives $1,324 million.",
        ),
        (
            "(in thousands)\n2024 2023\nStock compensation 25,912 21,004\nAmortization 1,875 1,650",
            "| Item | 2024 ($M) |\n|---|---|\n| Stock compensation | 25.9 |",
        ),
        (
            "Three wholesalers accounted for 29%, 24% and 17% of revenue.",
            "Three wholesalers accounted for a combined 70%.",
        ),
        (INCOME, "That is about 47 days of sales (1,209 ÷ 9,318 × 365)."),
        (RELEASE, "Q3 2024:\n\n- GAAP diluted EPS was $0.89, versus $0.53 a year ago"),
        (CASH, "It repaid $316 million of debt in 2024. It also issued $559 million."),
        (CASH, "Operating cash flow of $1,563 million less $662 million of capex is $901 million."),
        (
            "We expect revenue of $1.95 billion, plus or minus $50 million.",
            "Revenue of $1.95 billion plus or minus $50 million is $1.90 billion to $2.00 billion.",
        ),
        (CASH, "In FY2024 it spent $662 million on capex, or 61.2% of net income."),
        (CASH, "Debt flows: 559 + 316 = $875 million. This compares with $1,132 million."),
        (INCOME, "Cover was 5.5x (operating income of $1,209 million over tax of $221 million)."),
        (INCOME, "Taking $787 million from $1,209 million, the ratio to $902 million is 0.468."),
        ("The quarterly dividend is $0.67 per share.", "That is $2.68 per share, annualized."),
        (
            "Load factor was 84.6%, compared with 83.1% in 2023. Capacity rose 5.4%.",
            "Load factor improved 1.5 points to 84.6%, and capacity grew 5.4%.",
        ),
        (
            "Revenue was $186.4 million, up 12%. Subscription revenue rose 31% to $72.1 million.",
            "Revenue climbed 12% to about $186 million.",
        ),
    ],
)
def test_a_right_answer_passes(source, answer):
    report = check(answer, source)
    assert report.passed, report.sentences


def test_a_baseline_given_as_the_current_figure_is_not_supported():
    source = "Net income was $14.8 million, compared with $17.3 million."
    assert check("Net income was $17.3 million.", source).sentences[0].status != "supported"


def test_sound_working_on_a_wrong_figure_is_not_supported():
    answer = "- Operating income: $1,123\n\nSum = 1,123 + 787 = 1,910\n\nSo the sum is 1,910."
    statuses = [sentence.status for sentence in check(answer, INCOME).sentences]
    assert statuses == ["unsupported", "unchecked", "unchecked"]


def test_working_that_takes_up_the_wrong_year_fails_too():
    answer = "Net income in 2024 was $803 million.\n\nMargin = 803 / 9,318 = 8.6%"
    assert [each.status for each in check(answer, INCOME).sentences] == ["unsupported"] * 2


def test_a_wrong_margin_gets_the_right_one():
    sentence = check("Operating margin was 14.2% in 2024.", INCOME).sentences[0]
    assert (sentence.status, sentence.suggested[:1]) == ("unsupported", ["13.0%"])


def test_a_hedge_does_not_excuse_shown_working():
    assert not check("Payout = 489 / 748 ≈ 0.68", "Dividends were 489 and income 748.").passed


def test_a_bare_figure_is_said_of_what_was_asked():
    question = "What were net sales in 2024?"
    assert check("$8,467 million.", INCOME, question=question).sentences[0].suggested[:1] == [
        "$9,318 million"
    ]


def test_a_currency_sign_may_trail_its_figure():
    source = "(in millions)\n2023 2022\nNet sales 742.6$ 671.3$\nCost of sales 238.4 201.7"
    assert not check("Net sales were $671.3 million in 2023.", source).passed
    assert check("Net sales were $742.6 million in 2023.", source).supported == 1


def test_a_header_that_lost_its_indent_keeps_its_periods():
    source = QUARTERS.replace("                    Three", "Three")
    assert not check("Net sales for the quarter in 2024 were $1,786.9 million.", source).passed
    assert check("Net sales for the quarter in 2024 were $912.4 million.", source).passed


def test_working_is_quoted_with_its_brackets():
    report = check("Average = (902 + 803) / 2 = 842.5", INCOME)
    assert report.sentences[0].details[0].startswith("(902 + 803) / 2 gives 852.5")


def test_a_fall_is_worked_from_the_earlier_figure():
    report = check("Net income fell by $264 million in 2024.", CASH)
    assert report.sentences[0].details == ["1,345 − 1,081 = $264 million"]
