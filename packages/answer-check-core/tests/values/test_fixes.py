from dataclasses import replace
from decimal import Decimal

import pytest

from answer_check_core import check
from answer_check_core._checks.figure_style import FigureStyle
from answer_check_core._checks.moment_style import restyled_clock, restyled_date
from answer_check_core._read.reading import read


def value(text):
    return read(text).values[0]


def rows(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


STATED = """
$25 | 20 dollars | $20
$25.00 | $20 | $20.00
$25 | $19.5 | $19.50
£1,580 | £1,850.00 | £1,850
$1.2 billion | $950 million | $950 million
$1.2bn | $950 million | $950m
$1.2B | $950 million | $950M
$5 million | $5,000 | $5,000
$500 million | $1,446.7 million | $1,446.7 million
$900,000 | $1.2 million | $1.2 million
5 billion euros | €5 million | 5 million euros
$750 | €750 | €750
750 dollars | €750 | €750
$5 million | £5 million | £5 million
£0.54 | 45p | £0.45
45p | £1.20 | £1.20
12,50 € | 1234.5 EUR | 1.234,50 €
1 200 | 3,400 | 3,400
4500 | 12,000 | 12000
$(5) million | $7 million | $7 million
5% | 0.07 | 7%
4.5% | 4.0% | 4.0%
ten percent | 12% | twelve percent
half of | 40% | 40%
half the staff | 40% | 40% of
One in three staff | 20% | 20% of
1 in 3 staff | 27% | 27% of
tripled | doubled | doubled
2% | 2 percentage points | 2 percentage points
Three | 5 | Five
sixty (60) days | 45 days | forty-five days
two weeks | 1 week | one week
1 day | 3 days | 3 days
30-day | 2 weeks | 2-week
5 days | 5 working days | 5 working days
2 hours | 42000 ms | 42,000 ms
1 hour 30 minutes | 45 minutes | 45 minutes
2 1/2 cups | 3 | 3 cups
5 g | 5 mg | 5 mg
5g | 5 mg | 5mg
5 tablespoons | 1 tbsp | 1 tablespoon
27.3 GWh | 27,300 kWh | 27,300 kWh
5°C | -3°C | -3°C
twice a day | 3 times a day | three times
three times a day | once a day | once
third | 2nd | second
3rd | 22nd | 22nd
"""
CALCULATED = """
31% | 25.77 | 26%
31.2% | 25.04 | 25.0%
3% | 2.44 | 2.4%
14% | 12.5 | 12.5%
$30 | 23.97 | $23.97
$24.97 | 24 | $24.00
$300 | 233.3333 | $233
$1.4 billion | 0.812 | $812.0 million
"""
DATES = """
March 5, 2025 | 2024-04-21 | April 21, 2024
5th of March | 2024-04-21 | 21st of April
Mar. 5 | 2024-05-21 | May 21
05-Mar-25 | 2024-04-02 | 02-Apr-24
March 2025 | 2024-04-21 | April 2024
2025-03-05 | 21 April 2024 | 2024-04-21
25/03/2025 | 2 April 2024 | 02/04/2024
3/25/25 | 2 April 2024 | 4/2/24
FY25 | 2024 | FY24
Q3 2025 | Q1 2024 | Q1 2024
third quarter of 2025 | Q1 2024 | first quarter of 2024
3Q25 | Q1 2024 | 1Q24
H1 2025 | second half of 2025 | H2 2025
"""
CLOCKS = """
9 AM | 17:30 | 5:30 PM
9:00am | 17:00 | 5:00pm
9.15 pm | 08:45 | 8.45 am
09:00 | 5pm | 17:00
"""


@pytest.mark.parametrize(("claim", "fact", "fix"), rows(STATED))
def test_a_stated_figure_takes_the_answers_style(claim, fact, fix):
    assert FigureStyle(value(claim), claim).stated(value(fact)) == fix


@pytest.mark.parametrize(("claim", "result", "fix"), rows(CALCULATED))
def test_a_result_is_rounded_as_the_answer_rounds(claim, result, fix):
    exact = replace(value(claim), written=Decimal(result), step=Decimal(0))
    assert FigureStyle(value(claim), claim).calculated(exact) == fix


@pytest.mark.parametrize(("claim", "fact", "fix"), rows(DATES))
def test_a_date_keeps_its_form(claim, fact, fix):
    assert restyled_date(value(claim), claim, value(fact)) == fix


@pytest.mark.parametrize(("claim", "fact", "fix"), rows(CLOCKS))
def test_a_time_keeps_its_form(claim, fact, fix):
    assert restyled_clock(claim, value(fact)) == fix


def test_a_tables_scale_replaces_a_wrong_one():
    table = "(in millions)\n\n| | 2024 |\n|---|---|\n| Revenue | $698.4 |\n| Costs | $410.0 |"
    report = check("Revenue was $698.4 billion in 2024.", table)
    assert report.sentences[0].suggested[0] == "$698.4 million"
