"""One case for each kind of verdict that the checker must get right."""

import pytest

from answer_check_core import check

PLANS = (
    "The Pro plan costs $20 a month and includes 5 seats. "
    "Customers must request a refund within 30 days of purchase."
)
INCOME = """(in millions of US dollars)
                      2025     2024
Revenue            1,512.0  1,350.0
Gross profit         604.8    513.0
Operating expenses  (420.0)  (378.0)
Operating income     184.8    135.0
Net income           128.5     94.2"""
BOOKING = """Check-in: 2026-09-10
Room rate: CHF 180 per night
Breakfast included: yes
Parking included: no
Guests: 2"""
FORECAST = (
    '{"days": [{"date": "2026-04-18", "rain_mm": 0, "rain_chance": 0.05},'
    ' {"date": "2026-04-19", "rain_mm": 14, "rain_chance": 0.8}]}'
)
SNOW = """| Sector | Snow depth | New snow (24 h) |
|---|---|---|
| Village | 45 cm | 8 cm |
| Glacier | 205 cm | 35 cm |"""
BAGGAGE = "Each checked bag may weigh 23 kg. Overweight bags are charged at €12 per kg."
LOAF = "Makes 2 loaves. You need 1 kg flour, 700 ml water and 20 g salt."
PRICES = """| Name | Price | Seats | Storage |
|---|---|---|---|
| Norvale | $2 | 2 | 2 GB |
| Brightwick | $2 | 2 | 100 GB |"""


def last_sentence(answer, source, question=None):
    return check(answer, source, question=question).sentences[-1]


def test_each_sentence_gets_its_own_verdict():
    answer = (
        "The Pro plan costs $25 a month. It includes 5 seats. Support is friendly. "
        "Customers may request a refund within 30 days."
    )
    report = check(answer, PLANS)
    assert [(each.status, each.suggested) for each in report.sentences] == [
        ("unsupported", ["$20"]),
        ("supported", []),
        ("unchecked", []),
        ("unsupported", ["must"]),
    ]
    assert report.corrected_answer == answer.replace("$25", "$20").replace("may", "must")


@pytest.mark.parametrize(
    ("source", "question", "answer", "rule", "fix"),
    [
        (
            INCOME,
            "How did profit change?",
            "Net income in 2024 was $135.0 million.",
            "wrong_binding",
            "$94.2 million",
        ),
        (PRICES, None, "The price of Norvale is $101.", "wrong_value", "$2"),
        (
            "1-year fix: 4.00% AER. 2-year fix: 4.35% AER. Interest is paid annually.",
            None,
            "The 2-year fix pays 4.5% AER.",
            "wrong_value",
            "4.35%",
        ),
        (
            "Notify residents at least 72 hours before filming. The permit lasts 4 days. "
            "Filming stops for 24 hours on holidays.",
            None,
            "Residents must be told at least 48 hours before you film.",
            "wrong_value",
            "72 hours",
        ),
        (
            "Every request must include the `X-Nimblot-Key` header. Keep the token secret.",
            None,
            "Send the `X-Nimblot-Token` header.",
            "identifier_absent",
            "`X-Nimblot-Key`",
        ),
        (
            "Applicants must be charities with annual income below £500,000.",
            None,
            "Annual income must be above £500,000.",
            "qualifier_flipped",
            "below",
        ),
        (
            '{"total_cents": 4599, "currency": "eur"}',
            None,
            "The total is $45.99.",
            "wrong_value",
            "€45.99",
        ),
    ],
)
def test_a_wrong_claim_gets_the_sources_value(source, question, answer, rule, fix):
    sentence = last_sentence(answer, source, question)
    assert (sentence.reasons, sentence.suggested[:1]) == ([rule], [fix])


@pytest.mark.parametrize(
    ("source", "answer", "rule"),
    [
        (BOOKING, "Parking is included.", "field_contradicted"),
        (
            '{"hours": {"Monday": "9:00-17:00", "Saturday": "9:00-13:00"}}',
            "It is open from 9 am to 5 pm on Saturday.",
            "wrong_hours",
        ),
        (BAGGAGE, "Lost bags are compensated at €1,375.", "value_absent"),
    ],
)
def test_a_wrong_claim_is_flagged(source, answer, rule):
    assert last_sentence(answer, source).reasons == [rule]


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        (FORECAST, "On 18 April the chance of rain is 5%."),
        (BOOKING, "Breakfast is included."),
        (
            SNOW,
            "These are the depths:\n\n| Sector | Depth | New snow |\n|---|---|---|\n"
            "| Village | 45 cm | 8 cm |",
        ),
        ("The outage lasted 75 minutes.", "The outage lasted an hour and a quarter."),
        (INCOME, "Revenue grew 12% from 2024 to 2025."),
    ],
)
def test_a_right_claim_is_supported(source, answer):
    assert last_sentence(answer, source).status == "supported"


@pytest.mark.parametrize(
    ("source", "question", "answer"),
    [
        (BAGGAGE, "My case is 27 kg.", "You are 4 kg over. That would cost you €48."),
        (LOAF, "I only want 1 loaf.", "- 500 g flour\n- 350 ml water"),
        (
            "The tenant pays rent of £18,000 a year in equal quarterly instalments.",
            "What do I pay first?",
            "So your first instalment is £4,500.",
        ),
        (
            "Issued: 4 March 2026\nTotal due: £2,592\nA 2% discount applies within 10 days.",
            "What do we owe?",
            "Settle by 14 March and you'd knock off £51.84.",
        ),
        (
            "Program 3 fires to 1,240°C and takes about 10 hours.",
            None,
            "If you start at 8 am, it should finish at around 6 pm.",
        ),
        ("Refunds are issued within 5 working days.", None, "It'll be issued in 5 working days."),
    ],
)
def test_a_right_answer_that_shows_no_working_raises_no_alarm(source, question, answer):
    assert check(answer, source, question=question).passed


def test_a_figure_that_some_calculation_happens_to_fit_is_not_confirmed():
    source = "The hall costs $3,200. Catering is $45 a head. There are 40 guests and 12 staff."
    assert last_sentence("That leaves you $3,740 to pay.", source).status != "supported"


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        ("Freezer: PASS\nAllergen records: FAIL\nPest control: PASS", "Pest control failed."),
        (PLANS, "The Pro plan's 5 seats come with unlimited legal advice from our lawyers."),
    ],
)
def test_a_wrong_claim_is_never_supported(source, answer):
    assert last_sentence(answer, source).status != "supported"


@pytest.mark.parametrize(
    ("source", "doubtful", "sound"),
    [
        (
            "A state grant will cover $300,000 of the cost.",
            "A federal grant will cover $300,000 of the cost.",
            "A state grant covers $300,000 of the cost.",
        ),
        (
            "Every runner must carry a map and a compass.",
            "Every runner must carry a map or a compass.",
            "Every runner must carry a compass and a map.",
        ),
        (
            "| Item | Excess |\n|---|---|\n| Contents | £150 |\n| Bicycles | £100 |",
            "The excess is £150.",
            "The contents excess is £150.",
        ),
        (
            "Pressure at the harbour station is 1004 hPa.",
            "Pressure at the harbour station is 1004 hPa and rising.",
            "At the harbour station, pressure is 1004 hPa.",
        ),
    ],
)
def test_a_slight_departure_is_never_supported(source, doubtful, sound):
    assert check(doubtful, source).sentences[0].status == "unchecked"
    assert check(sound, source).sentences[0].status == "supported"
