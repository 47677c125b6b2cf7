"""Tool results, forms and markup that must lose no text and change no value."""

from decimal import Decimal

import pytest

from answer_check_core._document.blocks import read_document
from answer_check_core._passages.siblings import noted_money


@pytest.mark.parametrize(
    "stray", ["<style>", "<script>", "<!--", "<table>", "<del>", "a <b and", "`<style>`"]
)
def test_a_stray_tag_loses_nothing(texts, stray):
    source = f"Use {stray} here.\n\nSupport costs $48 or > 3.\n\n<p>Hi</p><style>p {{}}</style>"
    assert texts(source)[-2:] == ["Support costs $48 or > 3.", "Hi"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("It costs ~~$64~~ $48.", "It costs $48."),
        ("<p>It costs <del>$64</del> <s class='x'>$60</s> $48.</p>", "It costs $48."),
        ("It costs $̶6̶4̶ $48.", "It costs $48."),
        ("<!-- It costs $99. -->\nIt costs $48.", "It costs $48."),
        ('{"note": "It costs ~~$64~~ $48."}', "It costs $48."),
        ('It costs <span style="text-decoration: line-through">$64</span> $48.', "It costs $48."),
        ("It costs $49<sup>99</sup>.", "It costs $49.99."),
        ("It holds $85² million.", "It holds $85 million."),
        ("It holds $85<sup>12</sup> million.", "It holds $85 million."),
        ("Exercise¹² helps.³", "Exercise helps."),
        ("It is 2 × 10⁻⁶ g in 5 m².", "It is 2 × 10^-6 g in 5 m²."),
        ("Term: ☐ 12 months ☑ 24 months ☐ 36 months", "24 months"),
        ("Smoker: Yes [ ] No [x]", "No"),
    ],
)
def test_markings(texts, source, expected):
    assert texts(source) == [expected]


@pytest.mark.parametrize(
    "source",
    [
        "- [x] Fire\n- [ ] Flood",
        "1. [x] Fire\n2. [ ] Flood",
        "☒ Fire\n☐ Flood",
        "Fire ☑\nFlood ☐",
        "Fire: [x]\nFlood: [ ]",
        "| Risk | Cover |\n|-|-|\n| Fire | ☑ |\n| Flood | ☐ |",
        '<p><input type="checkbox" checked>Fire</p><p><input type="checkbox">Flood</p>',
    ],
)
def test_a_box_says_yes_or_no(passages, source):
    assert [passage.truth for passage in passages(source) if passage.truth] == ["yes", "no"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("[('Leeds', 1200), ('York', 950)]", ["York"]),
        ("[('Leeds', Decimal('1200')), ('York', Decimal('950'))]", ["York"]),
        ("[(datetime.date(2024, 1, 5), 950)]", ["2024-01-05"]),
        ("[(2023,410),(2024,950)]", ["2024"]),
        ('[["Leeds",1200],["York",950]]', ["York"]),
        ("('Leeds', 1200)\n('York', 950)", ["York"]),
        ("[('Leeds', 1200), ('York', 950), ('Hu", ["York"]),
        ("[Row(city='York', orders=950)]", ["York", "orders"]),
        ('[["city", "orders"], ["York", 950]]', ["York", "orders"]),
        ('{"columns": ["city", "orders"], "data": [["York", 950]]}', ["data", "York", "orders"]),
        ("    city  orders\n0  Leeds    1200\n1   York     950", ["1", "York", "orders"]),
        ("       orders\ncity         \nLeeds    1200\nYork      950", ["city", "York", "orders"]),
        (
            "\\begin{tabular}{lc}\nCity & Orders \\\\ \\hline\nYork & \\textbf{950} \\\\\n"
            "\\end{tabular}",
            ["York", "Orders"],
        ),
        ("City,Orders,Orders\nName,Old,New\nYork,10,950", ["York", "Orders", "New"]),
        ('City,"New\norders"\n"Old\nYork",950', ["Old York", "New orders"]),
        ("City  Orders  Note\nHull  1  none\nOld York  950  late", ["Old York", "late", "Orders"]),
        ("City: Old York    Orders: 950", ["Old York", "Orders"]),
        ('City,Orders\n"Old\nYork",950', ["Old York", "Orders"]),
        ("Shop,Sales,\nCity,Orders,Note\nYork,950,", ["York", "Sales", "Orders"]),
        ("const maxOrders = 950;", ["maxOrders"]),
        ('  "orders": 950,', ["orders"]),
    ],
)
def test_a_value_keeps_its_row_and_column(labels, source, expected):
    assert labels(source, "950") == expected


@pytest.mark.parametrize(
    ("source", "base", "unit"),
    [
        ('{"amount_milliunits": 7250, "currency": "USD"}', "7.25", "money"),
        ('{"cost_micros": 38500000}', "38.5", "money"),
        ('{"latency_micros": 40}', "0.00004", "time"),
        ('{"temp_min": 4}', "4", ""),
        ("| Team | W |\n|-|-|\n| Foxes | 12 |", "12", ""),
        ('{"fee_pence": 250}', "2.5", "money"),
        ('Amounts are in cents.\n{"total": 36000, "currency": "EUR"}', "360", "money"),
        ('Amounts are in cents.\n{"orders": 36000}', "36000", ""),
        ("USD ($), shares in thousands\n\n| | FY |\n|-|-|\n| Cash | $52 |", "52", "money"),
        ("($ in millions, shares in thousands)\n\n| | FY |\n|-|-|\n| Shares | 48 |", "48000", ""),
        ("In millions of CHF\n\n| | Sales |\n|-|-|\n| Region EUR | 640 |", "640000000", ""),
        ("Product;Stock\nKettle;1.200", "1200", ""),
        ("24G\t./logs\n13M\t./app", "13000000", "data"),
        ("       total   used\nMem:    62Gi    2Gi\nSwap:     0B     0B", "0", "data"),
    ],
)
def test_the_last_figure(passages, source, base, unit):
    figure = [each for passage in passages(source) for each in passage.reading.figures][-1]
    assert (figure.base, figure.kind) == (Decimal(base), unit)


def test_a_note_on_money_may_come_from_another_source(passages):
    money = noted_money("All money fields are integers in US cents.")
    assert passages('{"revenue": 36000}', money=money)[0].reading.figures[0].base == 360


@pytest.mark.parametrize(
    ("source", "meaning"),
    [
        ('{"due_ms": 1781784000000}', "2026-06-18T12:00:00Z"),
        ('{"last_seen": 1757419200}', "2025-09-09T12:00:00Z"),
        ('{"end_exclusive": "2026-05-01"}', "2026-04-30"),
        ("NAME   CPU(cores)\napi    250m\nweb    1", "0.25 cores"),
    ],
)
def test_a_cell_also_stands_as_what_it_means(texts, source, meaning):
    assert meaning in texts(source)


def test_an_identifier_is_no_moment(texts):
    assert texts('{"created_by_id": 1757419200}') == ["1757419200"]


def test_df_has_a_column_for_each_name(labels):
    df = "Filesystem  Size  Used Avail Use% Mounted on\n/dev/sdb1   500G   90G  130G  41% /data"
    assert labels(df, "41%") == ["/dev/sdb1", "/data", "Use%"]


def test_lines_of_output_are_not_joined_as_prose(texts):
    lines = ["asset main.js is built from src/app_main.js", "orphan modules 804 KiB", "done [ok]"]
    assert texts("\n".join(lines)) == lines


def test_figures_that_happen_to_count_up_are_no_line_numbers(texts):
    assert " ".join(texts("Taxes\n207 \n208 \n")) == "Taxes 207 208"


@pytest.mark.parametrize(
    "answer",
    [
        '{"plan": "Team", "price_usd": 40}',
        '```json\n{\n  "plan": "Team",\n  "price_usd": 40\n}\n```',
        '```\n{"plan": "Team", "price_usd": 40}\n```',
        "```csv\nplan,price_usd\nTeam,40\n```",
        "```yaml\nplan: Team\nprice_usd: 40\n```",
    ],
)
def test_an_answers_keys_are_labels(passages, answer):
    price = passages(answer, is_answer=True)[-1]
    assert [label.text for label in price.labels] == ["Team", "price_usd"]
    assert (price.reading.figures[0].unit.currency, price.reading.exacts) == ("USD", [])


@pytest.mark.parametrize(
    "answer",
    [
        "```\nDear Ana, refunds take 21 days.\n```",
        "```text\nRefunds take 21 days.\n```",
        "````markdown\n**Refunds** take 21 days.\n````",
        "Refunds take `21` days.",
        "`Refunds take 21 days.`",
        "It is so！Refunds take 21 days。",
    ],
)
def test_prose_in_a_fence_or_backticks_is_read(passages, answer):
    *_, passage = passages(answer, is_answer=True)
    assert [passage.text.text[each.start : each.end] for each in passage.reading.values] == [
        "21 days"
    ]
    assert "code" not in [block.kind for block in read_document(answer, is_answer=True).blocks]


@pytest.mark.parametrize(
    "answer", ["```sh\nsleep for 5 seconds\n```", "```\npip install -U x\n```"]
)
def test_code_stays_code(answer):
    assert [block.kind for block in read_document(answer, is_answer=True).blocks] == ["code"]
