import pytest

SAME_TABLE = {
    "markdown": "| (in millions) | 2023 | 2022 |\n|---|--:|--:|\n"
    "| Revenue | $1,240 | $1,105 |\n| Tax | (31) | 12 |\n| Profit | 310 | 275 |",
    "no border": "(in millions)\n\nItem | 2023 | 2022\n--- | --- | ---\n"
    "Revenue | $1,240 | $1,105\nTax | (31) | 12\nProfit | 310 | 275",
    "psql": "(in millions)\n  item   |  2023  |  2022\n---------+--------+--------\n"
    " Revenue | $1,240 | $1,105\n Tax     |   (31) |     12\n Profit  |    310 |    275\n(3 rows)",
    "box": "(in millions)\n┌───────┬──────┬──────┐\n"
    "│ Item │ 2023 │ 2022 │\n├───────┼──────┼──────┤\n"
    "│ Revenue │ $1,240 │ $1,105 │\n├───────┼──────┼──────┤\n│ Profit │ 310 │ 275 │\n└───────┘",
    "filing html": "<p>(in millions)</p><table><tr><td></td><td colspan=3>2023</td><td></td>"
    '<td colspan="3">2022</td></tr><tr><td>Revenue<sup>1</sup></td><td>$</td><td>1,240</td><td>'
    "</td><td></td><td>$</td><td>1,105</td><td></td></tr><tr><td>Tax</td><td colspan=2>(31</td>"
    "<td>)</td><td></td><td colspan=2>12</td><td></td></tr><tr><td><p>Profit</p></td>"
    "<td colspan=2>310</td><td></td><td></td><td colspan=2>275</td><td>&nbsp;</td></tr></table>",
    "flattened": "INCOME STATEMENT\n(In millions, except per share)\nYears ended December 31,\n"
    "2023 2022\nRevenue $ 1,240 $ 1,105\nTax (31) 12\nProfit 310 275\nSee the notes.",
    "one to a line": "Income Statement\n(Millions)\n \n2023\n \n2022\nRevenue\n$\n1,240\n \n$\n"
    "1,105\nTax\n(31\n)\n12\nProfit\n310\n275",
    "note column": "£ million Note 2023 2022\nRevenue 4 1,240 1,105\nTax 9 (31) 12\nProfit 310 275",
    "leaders": "(in millions)\n2023 2022\nRevenue......$1,240 $1,105\nProfit . . . . 310 275",
    "aligned": "(in millions)\n               2023      2022\nRevenue    $  1,240  $  1,105\n"
    "Tax             (31)       12\n\nProfit          310       275",
    "csv": 'Results (in millions),,\n,,\nItem,2023,2022\nRevenue,"1,240","1,105"\nProfit,310,275',
    "tsv": "(in millions)\n\t2023\t2022\nRevenue\t1,240\t1,105\nAfter tax\nProfit\t310\t275",
    "semicolons": "Item (in millions);2023;2022\nRevenue;1.240,0;1.105,0\nProfit;310,0;275,0",
}


@pytest.mark.parametrize("layout", SAME_TABLE)
@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("Revenue was 1,240 million in 2023.", "supported"),
        ("Profit was 275 million in 2022.", "supported"),
        ("Revenue was 1,105 million in 2023.", "unsupported"),
        ("Profit was 1,240 million in 2023.", "unsupported"),
        ("Revenue was 1,240 billion in 2023.", "unsupported"),
    ],
)
def test_every_layout_of_one_table_gives_the_same_verdict(statuses, layout, answer, status):
    assert statuses(answer, SAME_TABLE[layout]) == [status]


TWO_STATEMENTS = """\
STATEMENT OF OPERATIONS
(In millions, except per share amounts)
Three Months Ended Six Months Ended
June 30, June 30,
2024 2023 2024 2023
Net sales:
Products $ 611 $ 580 $ 1,200 $ 1,100
Total net sales 761 700 1,500 1,350
Selling, general and
administrative expenses (101) (95) (210) (190)
Disposal 17 18
Earnings per share:
Basic $ 0.61 $ 0.52 $ 1.20 $ 1.05
BALANCE SHEET
(In thousands)
June 30, December 31,
2024 2023
Cash 505 404
Balance at June 30, 2022 77 66
Inventory 70 —
"""


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("$ 580", ["Net sales:", "Products", "Three Months Ended June 30, 2023"]),
        (
            "(210)",
            ["Selling, general and administrative expenses", "Six Months Ended June 30, 2024"],
        ),
        ("18", ["Disposal"]),
        ("404", ["Cash", "December 31, 2023"]),
        ("77", ["Balance at June 30, 2022", "June 30, 2024"]),
    ],
)
def test_a_flattened_figure_is_labelled_only_as_far_as_is_sure(labels, cell, expected):
    assert labels(TWO_STATEMENTS, cell)[1:] == expected


def test_each_table_on_a_page_has_its_own_heading_and_scale(find):
    sales, cash = find(TWO_STATEMENTS, "761"), find(TWO_STATEMENTS, "505")
    assert (sales.cell.measure.scale, cash.cell.measure.scale) == (6, 3)
    assert cash.labels[0].text == "BALANCE SHEET"
    assert find(TWO_STATEMENTS, "$ 0.61").cell.measure.unscaled


def test_a_caption_may_set_shares_apart(find):
    caption = "(In millions, except shares, which are in thousands)"
    source = f"{caption}\n2023 2022\nSales 11 12\nDiluted shares 13 14"
    assert [find(source, cell).cell.measure.scale for cell in ("11", "13")] == [6, 3]


@pytest.mark.parametrize(
    ("source", "cell", "expected"),
    [
        (
            "| | Group | | Parent | |\n|-|-|-|-|-|\n| | 2019 | 2018 | 2019 | 2018 |\n"
            "| Capital | 2 | 3 | 4 | 5 |",
            "5",
            ["Capital", "Parent", "2018"],
        ),
        (
            "<table><tr><th>Region</th><th>City</th><th>Staff</th></tr><tr><td rowspan=2>North</td>"
            "<td>York</td><td>4</td></tr><tr><td>Hull</td><td>9</td></tr></table>",
            "9",
            ["North", "Hull", "Staff"],
        ),
        ("| Weight | 1.2 kg |\n| Battery | 58 Wh |", "58 Wh", ["Battery"]),
        ("| Weight | 1.2 kg |\n|---|---|\n| Battery | 58 Wh |", "1.2 kg", ["Weight"]),
        ("Colour\tSilver\nWeight\t1.2 kg\nCase\tSteel", "Silver", ["Colour"]),
        (
            "Date      Description      Paid out    Paid in    Balance\n"
            "03 Mar    Grocer              45.20                954.80\n"
            "05 Mar    Salary                      2,000.00   2,954.80",
            "2,000.00",
            ["05 Mar", "Salary", "Paid in"],
        ),
        ("NAME     STATUS    RESTARTS\nweb      Running   7", "7", ["web", "Running", "RESTARTS"]),
        (
            "Plan Monthly price Seats Storage\nPro $20 5 50 GB\nTeam $60 20 250 GB",
            "250 GB",
            ["Team", "Storage"],
        ),
        ('id,note,qty\nA,"two\nlines, ""quoted""",3\nB,x,4', "4", ["B", "x", "qty"]),
        ("plan,seats,region\nPro,5,EU\nFree,n/a,US\nTeam,20,UK", "20", ["Team", "UK", "seats"]),
        ("Wash Heat Time\nEco 50 °C 195 min\nAuto 45–65 °C 120 min", "120 min", ["Auto", "Time"]),
        (
            "Service In-network Out-of-network\n"
            "Visit $25 copay 40% coinsurance\nScan $90 copay $99 copay",
            "$99 copay",
            ["Scan", "Out-of-network"],
        ),
        ("1,Ann,30\n2,Bob,41", "30", ["1", "Ann"]),
        ("name, age\nAnn, 31\nBob, 42", "42", ["Bob", "age"]),
        (
            "Item    Qty    Amount\nBuild    20    £900.00\n\nVAT (20%)   £180.00",
            "£180.00",
            ["VAT (20%)"],
        ),
        ("Wash ........ £12 each\nFull valet . . . . . £60", "£60", ["Full valet"]),
    ],
)
def test_a_cell_knows_its_row_and_column(labels, source, cell, expected):
    assert labels(source, cell) == expected


@pytest.mark.parametrize(
    ("source", "unit", "scale"),
    [
        ("Test,Result,Unit\nWeight,70,kg\nHeight,180,cm", "kg", 0),
        ("order,total,currency\nA,70,EUR\nB,9,USD", "€", 0),
        ("| | 53 WEEKS |\n|-|-|\n| Item | 70 |", None, 0),
        ("| | 2019 |\n|-|-|\n| Sales | US$’000 |\n| Licences | 70 |", "USD", 3),
        ("| Site | Sales (£m) |\n|-|-|\n| York | 70 |", "£", 6),
    ],
)
def test_headers_and_unit_columns_give_the_measure(find, source, unit, scale):
    measure = find(source, "70").cell.measure
    assert (measure.unit and measure.unit.name, measure.scale) == (unit, scale)


@pytest.mark.parametrize(
    "prose",
    [
        "Dear Ann, hello\nThanks, Bob\nWell, then",
        "Sales rose to 1,200 units\nand then to 1,300 units\nbefore reaching 1,400 units.",
        "The  rent  is  due  on  the  first\n"
        "day  of  each month,  and  is paid\nby  bank  transfer.",
        "It is late.  We left.\nIt is dark.  We slept.\nIt is day.   We woke.",
        "1.1   The fee is due monthly\n1.2   The term is one year\n1.3   Notice is written",
        "(a)\tthe first party; and\n(b)\tthe second party",
        "[10:00:01]  INFO   api   served in 12 ms\n[10:00:02]  ERROR  api   failed in 90 ms",
        "Cheshire CW9 5BF\nTel: 0845 466 4648\nFax: 01606 810 567",
        'the "Inn," or "Lodge" brand, except for any\nwork done for, or with, any of the\nhotels',
        "that is confidential;]\n[(b) the terms; and]",
        "Home | About us\nRead more | Contact",
        "Sales 020 7946 0958\nSupport 020 7946 0959\nFax 020 7946 0960",
        "Opening hours now\nMonday 9 - 17\nTuesday 9 - 18\nFriday 9 - 16",
        "rent is due; interest runs\nfees are owed; costs follow\ntax is paid; duty is not",
    ],
)
def test_prose_is_not_a_table(passages, prose):
    assert not [each.text.text for each in passages(prose) if each.cell and each.cell.in_table]
