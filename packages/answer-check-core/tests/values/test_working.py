import pytest

from answer_check_core import check
from answer_check_core._align.statements import read_passages
from answer_check_core._calculate.sums import read_sums, recompute

RIGHT = r"""
3 × $7.99 = $23.97
3 x 4 = 12
3x4 = 12
3² + 4 + 1 = 14
3 times $5 equals $15
$120 (12 × $10)
$35 = 3 × $10 + $5
20% of $500 = $100
(500 - 400) / 400 = 25%
(500 - 400) / 400 × 100 = 25%
(500-400)/400 * 100% = 25%
[(500 - 400) / 400] × 100 ≈ 25.0%
(500 - 400) / 400 = 100 / 400 = 0.25 = 25%
(500 - 400) / 400 × 100 = 0.25 × 100 = 25%
500 - 400 = 100 (25%)
500 - 400 / 400 = 25%
Average = (5 + 7) / 2 = 6
5 + 3 = 8 × 2 = 16
-5 + 12 = 7
2040 + 150 + 30 = 2,220
(2040 - 1200) / 1200 = 70%
1,900 + 140 = 2040
5 - (-3) = 8
5 - -3 = 8
(-20 - (-50)) / -50 = -60%
$(1,200) - $(500) = $(700)
$1.2 billion - $900 million = $300 million
$1,200 - $900 = $300 million
$2.5 million × 400 = $1 billion
Revenue ($500) - Cost ($300) = $200
Revenue of $500 + other income of $300 + fees of $200 = $1,000
$500 (2019) - $400 (2018) = $100
$500 in 2019 minus $400 in 2018 = $100
Year 1 = 500 + 20 = 520
5.2% - 3.1% = 2.1 percentage points
5.2% - 3.1% = 210 basis points
12,500 / 5,000 = 2.5 times
2 hours + 30 minutes = 2.5 hours
1,000 × (1 + 5%)^2 = 1,102.50
(121 / 100)^(1/2) - 1 = 10%
|400 - 500| / 500 = 20%
\frac{500 - 400}{400} \times 100 = 25%
[ \text{Change} = \left( \frac{1{,}500 - 1{,}200}{1{,}200} \right) \times 100 \approx 25% ]
\frac{5 + 7 + 9}{3} = \frac{21}{3} = \boxed{7}
$500 \text{ million} - 400 \text{ million} = 100 \text{ million}$
\frac{\text{Profit}}{\text{Sales}} = \frac{50}{200} = 0.25
"""
WRONG = r"""
3 × $7.99 = $24.97 | 23.97
$130 (12 × $10) | 120
(500 - 400) / 400 × 100 = 20% | 25
(500 - 400) / 400 = 100 / 400 = 30% | 25
5 - (-3) = 7 | 8
$2.5 million × 4 = $10 billion | 0.01
Revenue ($500) - Cost ($300) = $250 | 200
20% of $500 = $120 | 100
\frac{500 - 400}{400} \times 100 = 35% | 25
"""
NOT_ARITHMETIC = r"""
5 boxes of 12 + 3 = 63
2 adults + 1 child = $50
$100 + 20% = $120
Plan 2 is $20 + $5 for shipping
Year 1 = 500 + 20
2 monitors (1920 x 1080)
They won 3 games (2 - 1)
The range 10 - 20 is 50% of the scale
\sqrt{9 + 16} = 5
sqrt(9 + 16) = 5
the average of 5 + 7 = 6
Base + 20 + 30 = 150
Change (2019 - 2018) = $100
Sales in 2019 + 20 + 30 = 150
(1,200) + 500 = (700)
$500 million -$400 million = $100 million
$10/month × 2 years = $240
5 / 0 = 7
9^999^999 = 1
"""


def outcomes(text):
    """For each result: how it is written, what the working gives, and whether they agree."""
    return [
        (passage.text.text[each.result.start : each.result.end], *outcome)
        for passage in read_passages(text)
        for each in read_sums(passage.reading)
        if each.result and (outcome := recompute(each, each.result))
    ]


@pytest.mark.parametrize("text", RIGHT.strip().splitlines())
def test_right_working_holds(text):
    assert {holds for _, _, holds in outcomes(text)} == {True}


@pytest.mark.parametrize("line", WRONG.strip().splitlines())
def test_wrong_working_gets_its_result(line):
    text, _, result = line.rpartition(" | ")
    assert [float(value) for _, value, holds in outcomes(text) if not holds] == [float(result)]


@pytest.mark.parametrize("text", NOT_ARITHMETIC.strip().splitlines())
def test_what_may_be_misread_is_never_refuted(text):
    assert [value for _, value, holds in outcomes(text) if not holds] == []


def test_each_lone_figure_of_a_chain_is_a_result():
    chain = "(500 - 400) / 400 = 100 / 400 = 0.25 = 25%"
    assert {written for written, _, _ in outcomes(chain)} == {"0.25", "25%"}


def test_the_constants_of_a_formula_are_no_claims():
    source = "Revenue was $500 million in 2022 and $400 million in 2019."
    assert check("CAGR = (2022 revenue / 2019 revenue)^(1/3) - 1", source).unsupported == 0
