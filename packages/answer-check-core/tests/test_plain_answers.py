"""Short, everyday answers: the right ones pass, and the wrong ones fail or go unconfirmed."""

import pytest

from answer_check_core import check

PLANS = """## Solo
It costs $7 a month and includes:
- 250 GB of storage
- Email support

## Studio
It costs $29 a month and includes:
- 2 TB of storage
- Custom branding
"""
TIERS = (
    "## Pro\n$12 a month. Email support.\n## Business\n$25 a month. Everything in Pro, plus SSO."
)
COVER = "## What is covered\n- Theft of luggage\n\n## What is not covered\n- Cosmetic surgery"
BILL = "Subtotal: $500.00\nTax (8%): $40.00\nTotal: $540.00"
INVOICE = """Subtotal     £3,740.00
VAT (20%)    £748.00
Total        £4,488.00
Deposit      £1,000.00
Balance due  £3,488.00"""
TRIP = "The trip costs £17 per child: £11 for entry and £6 for the coach."
BAGS = "250 g bag: $9.00\n500 g bag: $16.00"
HOURS = "Monday to Friday: 9am - 6pm\nSaturday: 10am - 4pm\nSunday: Closed"
FEATURES = """| Feature | Basic | Pro |
|---|---|---|
| Projects | 3 | Unlimited |
| Help | Email | Phone |"""
ROLES = """| Action | Viewer | Editor |
|---|---|---|
| Edit pages | No | Yes |
| Delete pages | No | No |"""
LAPTOPS = """| Model | Price | Weight |
|---|---|---|
| Aero | $899 | 1.1 kg |
| Flex | $1,099 | 1.4 kg |
| Titan | $1,599 | 2.2 kg |"""
YEARS = "year,revenue\n2021,400000\n2022,500000\n2023,450000"
RELEASES = (
    "## 3.2.0 (June 10, 2025)\n- Added CSV export\n## 3.1.1 (May 20, 2025)\n- Added dark mode"
)
PEOPLE = "Maria is the director. She lives in Madrid. Tom is the treasurer. He lives in Leeds."
SEATS = "| Plan | Price | Seats |\n|---|---|---|\n| Solo | $8 | 3 |\n| Team | $20 | 3 |"
FINES = (
    "Finch was fined $4,000 and paid $500 in costs. Weller was fined $9,000 and paid $500 in costs."
)
SAVERS = (
    "One-Year Fixed: 4.1% AER, minimum deposit £1,000, no withdrawals before maturity.\n"
    "Three-Year Fixed: 4.5% AER, minimum deposit £5,000, no withdrawals before maturity."
)
BINS = (
    "Recycling (blue bin): every Thursday.\n"
    "Garden waste (green bin): every other Friday, March to November, £45 a year.\n"
    "Put bins out by 6:30 am. Bulky items are collected for £25 for up to three items."
)

# The sources, an answer in which {wrong|right} marks the difference, its rule, and any question.
PAIRS = [
    (
        "Seats,Plan,Price\n3,Solo,$8\n3,Team,$20",
        "Both plans {cost $20|have 3 seats}.",
        "wrong_binding",
    ),
    (SAVERS, "The One-Year Fixed account pays {4.5%|4.1%} AER.", "wrong_binding"),
    (BINS, "It costs {£25|£45} a year.", "wrong_binding", "How much is garden waste?"),
    (
        "Plus costs $7. Studio costs $18.",
        "It costs {$18|$7}.",
        "wrong_binding",
        "How much is Plus?",
    ),
    ("Salary: £42,000 to £49,000.", "The salary tops out at {£52,000|£49,000}.", "wrong_value"),
    (
        "Sandbox keys may make 60 requests per minute; production keys may make 900.",
        "Sandbox keys are limited to {900|60} requests per minute.",
        "wrong_binding",
    ),
    (
        "The trip costs £17 per child, of which £11 is for entry.",
        "The trip costs {£11|£17} per child in total.",
        "wrong_binding",
    ),
    (TRIP, "The trip costs {£11|£17} per child in total.", "wrong_binding"),
    (TRIP, "The trip costs {£11|£17} per child.", "wrong_binding"),
    (TRIP, "The coach costs {£17|£6}.", "wrong_binding"),
    (
        "The team has 30 staff: 18 engineers and 12 designers.",
        "The team has {18|30} staff.",
        "wrong_binding",
    ),
    (INVOICE, "Including VAT, the total is {£3,740|£4,488}.", "wrong_binding"),
    (
        "Take 1 tablet every 6 hours. Do not take more than 4 tablets in 24 hours.",
        "You can take up to {6|4} tablets in 24 hours.",
        "wrong_value",
    ),
    ("Send your key in X-Drift-Key.", "Send it in {X-Api-Key|X-Drift-Key}.", "identifier_absent"),
    ("Flood damage is excluded.", "Flood damage {is|is not} covered.", "opposite_meaning"),
    (
        "Lena Okoro spotted the problem and Marek Dahl renewed the certificate.",
        "{Lena Okoro|Marek Dahl} renewed the certificate.",
        "wrong_name",
    ),
    (PLANS, "Solo and Studio both include {2 TB of storage|storage}.", "wrong_binding"),
    (SEATS, "Solo and Team each {cost $8|have 3 seats}.", "wrong_binding"),
    (SEATS, "Both plans {cost $20|have 3 seats}.", "wrong_binding"),
    (SEATS, "All plans cost {$20|$20 or less}.", "wrong_binding"),
    (
        FINES,
        "Finch, a builder, and Weller, a clerk, both {were fined $4,000|paid $500 in costs}.",
        "wrong_binding",
    ),
    (
        "The driver was convicted of speeding but not a drug charge.",
        "Despite being convicted of {a drug charge|speeding}, the driver kept his job.",
        "negation_flip",
    ),
    (
        "I think it will raise the price of paint.",
        "It {will not|will} raise the price of paint.",
        "negation_flip",
    ),
    (RELEASES, "Dark mode was added in {3.2.0|3.1.1}.", "wrong_binding"),
    (PLANS, "{Solo|Studio} comes with custom branding.", "wrong_heading"),
    (PLANS, "You get {2 TB|250 GB} of storage.", "wrong_binding", "How much storage has Solo?"),
    (PLANS, "It includes {custom branding|email support}.", "wrong_heading", "What is in Solo?"),
    ("Basic costs $10. Pro costs $20.", "It costs {$10|$20}.", "wrong_binding", "How much is Pro?"),
    (COVER, "Cosmetic surgery {is|is not} covered.", "negation_flip"),
    (COVER, "Theft of luggage is {excluded|covered}.", "negation_flip"),
    (BILL, "Including tax, the total is {$500|$540}.", "wrong_binding"),
    (HOURS, "On Saturday we open at {4pm|10am}.", "wrong_hours"),
    (HOURS, "We close at {4pm|6pm}.", "wrong_hours", "When do you close on Wednesday?"),
    (FEATURES, "Basic has {phone|email} help.", "field_contradicted"),
    (FEATURES, "{Pro|Basic} has 3 projects.", "field_contradicted"),
    (ROLES, "Editors {can|cannot} delete pages.", "field_contradicted"),
    (LAPTOPS, "The {Flex|Aero} is the cheapest model.", "wrong_direction"),
    (LAPTOPS, "The Titan is {lighter|heavier} than the Flex.", "wrong_direction"),
    (LAPTOPS, "The Titan is the {least|most} expensive.", "wrong_direction"),
    (YEARS, "Revenue {rose|fell} in 2023.", "wrong_direction"),
    (
        "Backlog was $3.1 billion, up 47%.",
        "There was {a decrease|an increase} in backlog.",
        "wrong_direction",
    ),
    (PEOPLE, "{Maria|Tom} is the treasurer.", "wrong_subject"),
    ("Alice paid Bob $50.", "{Bob paid Alice|Alice paid Bob} $50.", "parties_swapped"),
    (
        "Move $200 from checking to savings.",
        "Move $200 from {savings to checking|checking to savings}.",
        "parties_swapped",
    ),
    ("Check-in: 3pm\nCheck-out: 11am", "Check-out is at {3pm|11am}.", "wrong_binding"),
    (
        "Flu test: negative\nStrep test: positive",
        "The flu test was {positive|negative}.",
        "field_contradicted",
    ),
    (
        '{"product": "Kettle", "in_stock": true}',
        "The kettle is {out of|in} stock.",
        "field_contradicted",
    ),
    ('{"temperature": 12, "unit": "celsius"}', "The temperature is {12°F|12°C}.", "wrong_unit"),
    ("Sales rose to $5 million.", "Sales rose {by|to} $5 million.", "wrong_stage"),
    (
        "Acme plans to hire 50 engineers.",
        "Acme {hired|will hire} 50 engineers.",
        "not_yet_happened",
    ),
    (
        "Repairs are free unless the seal is broken.",
        "Repairs are free {if|unless} the seal is broken.",
        "condition_dropped",
    ),
    ("Pre-tax profit doubled in the spring.", "{Post|Pre}-tax profit doubled.", "negation_flip"),
    (
        "The drug did not improve sleep quality.",
        "It {improved|did not improve} sleep quality.",
        "negation_flip",
    ),
    (
        "Use --force to overwrite files. Use --dry-run to preview changes.",
        "Use {--force|--dry-run} to preview changes.",
        "wrong_binding",
    ),
    (
        "Install with `pip install shipctl==2.14.1`.",
        "Run `pip install shipctl=={2.41.1|2.14.1}`.",
        "identifier_absent",
    ),
    (
        ["Basic costs $10.", "Pro costs $20."],
        "Basic costs $10 {[2]|[1]} and Pro costs $20 [2].",
        "wrong_marker",
    ),
    (
        "Section 12 applies. Schedule 2 lists the fines.",
        "The fines are in Schedule {12|2}.",
        "citation_absent",
    ),
    (
        "Full-time staff get 25 days of leave. Part-time staff get 12 days.",
        "Part-time staff get {25|12} days of leave.",
        "wrong_binding",
    ),
]

# The sources, a right answer, and any question.
RIGHT = [
    (INVOICE, "Including the deposit, the total is £3,488."),
    (INVOICE, "Not including VAT, the total is £3,740."),
    (
        "Revenue was €84.2 million (2023: €76.5 million). Exports made up 62% of revenue.",
        "Revenue grew about 10% to €84.2 million.",
    ),
    ("Plan,Price,Seats\nSolo,$8.50,n/a\nTeam,$20.00,3", "Solo costs $8.50."),
    (
        "Base pay: $4,200.00\nOvertime (10 hours at $36): $360.00",
        "Overtime was paid at $36 an hour.",
    ),
    (
        [{"title": "BIO 210", "text": "The tutor is Ian Voss. Meet in Room 204."}],
        "BIO 210's tutor is Ian Voss.",
    ),
    ("region,jan_units,mar_units\nNorth,120,160\nWest,60,95", "West sold 95 units in March."),
    ("Adults $16, under-18s free.", "Anyone under 18 gets in free."),
    ("We invited 800 employees and 600 responded.", "The response rate was 75%."),
    ("We invited 800 employees and 600 responded.", "Of the 800 invited, 200 didn't respond."),
    ("Take it with food. Do not take Velorin if you are pregnant.", "Velorin is taken with food."),
    (
        "Owners should stop using the kettle.",
        "No, the maker says owners should stop using the kettle.",
    ),
    ('{"run": 7731, "tests": {"passed": 312}, "lint": "passed"}', "Lint passed in run 7731."),
    (
        "| Model | Battery |\n|---|---|\n| Feather 13 | 17 h |\n| Work 14 | 13 h |",
        "The Feather 13 has the longest battery life, at 17 hours.",
    ),
    (
        "8 July, Salary from Ostler Ltd, +$3,100.00\n12 July, Rent, -$1,250.00\nAll is settled.",
        "Rent was the largest expense, at $1,250.",
    ),
    (
        "Open Tuesday to Sunday, 10 am to 5 pm, with late opening until 9 pm on Thursdays.",
        "It stays open until 9 pm on Thursdays.",
    ),
    (
        '{"flights": [{"stops": 0}, {"stops": 1}, {"stops": 0}]}',
        "Two of the three flights are nonstop.",
    ),
    ("The market runs from Monday to Friday.", "The market runs on Wednesday."),
    ("The vote was on Tuesday. It was counted a day later.", "The vote was counted on Wednesday."),
    ("Yoga is on Monday. Yoga also runs on Friday.", "Yoga is on Friday."),
    (SEATS, "Solo and Team both cost $20 or less."),
    (SEATS, "Solo and Team are both monthly plans, starting at $8."),
    (SEATS + "\n| Max | $40 | 9 |", "Solo and Team both cost under $40."),
    (SEATS + "\n| Max | $40 | 9 |", "Both plans have 3 seats.", "Should I take Solo or Team?"),
    (SEATS + "\n| Max | $40 | 9 |", "All plans have 3 seats, except Max."),
    ("Ann joined in 2019. Bob joined in 2021.", "Ann and Bob had both joined by 2021."),
    ("Leeds opens at 9am. York opens at 10am.", "Leeds and York are both open at 10am."),
    (
        "She led the club from 2011/12 through to 2016/2017, never losing a final as manager.",
        "As manager she led the club from 2011 to 2017.",
    ),
    (
        "Rivals fear the growth of the Kelby fleet, now the largest in the region with buses "
        "at 120, to an estimated 150 by 2031.",
        "The Kelby fleet, the largest in the region, is expected to grow to 150 buses by 2031.",
    ),
    (
        "Two officers in Dunmore were suspended, the Dunmore Herald reported.",
        "Two Dunmore County officers were suspended.",
    ),
    ("The fear of failure holds people back.", "Her tips include not letting fear hold you back."),
    ("Anyone who thinks we will resign is dreaming.", "They say that they will not resign."),
    (
        "Heavy traffic crashed the shop's website.",
        "The website crashed due to the sheer volume of traffic generated by the promotion.",
    ),
    ("Not included:\n- Airport transfers\n- Lunch", "You must cover lunch yourself."),
    (
        "## Returns\nA receipt is required. Postage costs $5.\n## Refunds\nRefunds take 5 days.",
        "Refunds require a receipt.",
    ),
    ("| Team | Rank |\n|---|---|\n| Owls | 1 |\n| Bats | 2 |", "Owls have the highest rank."),
    (
        "Base URL: https://api.example.com/v2\nPOST /parcels creates a parcel.",
        "Send a POST to https://api.example.com/v2/parcels.",
    ),
    ("House blend costs $30. Subscribers get 10% off.", "Subscribers pay $27 for House blend."),
    ("The Client shall pay the Supplier $4,500 per month.", "The fees come to $54,000 a year."),
    ("unit tests: passed\nintegration tests: failed", "It did not pass the integration tests."),
    (PLANS, "Solo does not include custom branding."),
    (TIERS, "Pro doesn't include SSO."),
    (BILL, "The total before tax is $500."),
    (BILL, "With tax, it's $540."),
    (BAGS, "The 500 g bag costs $16."),
    (BAGS, "Three 250 g bags are $27."),
    (HOURS, "The shop is open six days a week."),
    (ROLES, "No, a viewer cannot edit pages."),
    ("The shop is open from 9am to 5pm.", "The shop closes at 5pm."),
    ("Dr. Sand works Mondays. Dr. Voss works Tuesday to Friday.", "Dr. Voss works on Wednesdays."),
    ("Dr. Sand works Mondays. Dr. Voss works Tuesday to Friday.", "Dr. Voss doesn't work Mondays."),
    ("Only the Owner can change billing. Admins can invite users.", "Admins can't change billing."),
    (
        "Refunds are issued after the item is inspected.",
        "Your refund won't be issued until the item is inspected.",
    ),
    (
        "A late fee of $75 applies after the 5th.",
        "Pay by the 5th and you won't be charged a late fee.",
    ),
    ("The third man has not been identified.", "Police are trying to identify the third man."),
    (
        '{"plan": "Pro", "auto_renew": true}',
        "No, your plan renews automatically.",
        "Must I renew it?",
    ),
    ("ssl: false\nport: 5432", "ssl is set to false."),
    ("Bulky items cost £15 each, maximum 3 per booking.", "Two bulky items cost £30."),
    ("Meals are reimbursed up to $60 per day.", "You can claim up to $240 for meals over 4 days."),
    ("Premium has 2 guest passes a month.", "Premium gives you 24 guest passes a year."),
    (
        "62% were satisfied, 23% were neutral and 15% were dissatisfied.",
        "38% were either neutral or dissatisfied.",
    ),
    ("1,840 of 23,000 orders failed.", "The other 21,160 orders succeeded."),
    (
        "Of 12,000 merchants, 1,800 were affected.",
        "Although 1,800 merchants were hit, no data was lost.",
    ),
    (
        "Early tickets cost €350 until 31 August; after that tickets cost €500.",
        "Tickets cost €500 from 1 September.",
    ),
    ("Recycling is collected every other Friday.", "Recycling is collected every two weeks."),
    (
        "Free cancellation up to 48 hours before arrival.",
        "You can cancel for free until 48 hours before arrival.",
    ),
    ("The Tenant shall pay rent of $1,500 on the first of each month.", "The rent is $1,500."),
    ("Start at 40 mg twice daily.", "The dose is started at 40 mg twice a day."),
    ("One widower handed over $118,000.", "One widower paid $118,000."),
    (
        [{"text": "Cash    450\nBank loan    380", "title": "Balance sheet (£ thousands)"}],
        "The bank loan is £380k.",
    ),
    (
        "The threshold for the year beginning with 6 April 2022— (a) is £481 for weekly earners, "
        "and (b) has an equivalent for other earners of— (i) £2,083 where the earnings period "
        "is a month; (ii) £25,000 where the earnings period is a year.",
        "The annual equivalent of the threshold from 6 April 2022 is £25,000.",
    ),
]

# The sources, and an answer that no rule can refute and that must not be confirmed.
UNCONFIRMED = [
    ("Price,Seats\n$8,3\n$20,3", "Both plans cost $20."),
    (
        "Lumora Systems has agreed to buy Pinwheel Labs for $340 million.",
        "Pinwheel Labs is buying Lumora Systems for $340 million.",
    ),
    (PLANS, "Solo and Studio include 2 TB of storage."),
    (PLANS, "Enterprise costs $29 a month."),
    ("Marie Curie was born in 1867.", "Marie Curie died in 1867."),
    ("Tom Baker joined Acme in 2019.", "Tom Baker founded Acme in 2019."),
    ("The hotel has 120 rooms and a gym.", "The hotel has 120 rooms and a pool."),
    ("Adults may take 400 mg every 6 hours.", "Children may take 400 mg every 6 hours."),
    ("The trial enrolled 240 patients.", "The trial enrolled fewer than 240 patients."),
    ("The company expects revenue of $6 million in Q3.", "Revenue was $6 million in Q3."),
    ('{"balance": -120.5}', "Your balance is $120.50."),
    ("Design: $400\nHosting: $120", "The total is $400."),
    ("Required: SQL\nOptional: Python", "Python is required."),
    (
        "Easy Saver pays 2.1% interest.\n\nFixed Saver pays 4.3% interest. "
        "It needs a deposit of £5,000.",
        "Easy Saver needs a deposit of £5,000.",
    ),
]


def answer_of(case):
    return case[1]


def both_ways(marked):
    before, _, rest = marked.partition("{")
    choices, _, after = rest.partition("}")
    return [before + each + after for each in choices.split("|")]


@pytest.mark.parametrize("case", PAIRS, ids=answer_of)
def test_only_the_wrong_twin_fails(case):
    sources, marked, rule, *asked = case
    wrong, right = (check(each, sources, question="".join(asked)) for each in both_ways(marked))
    assert rule in wrong.sentences[0].reasons
    assert right.passed, right.sentences[0].details


@pytest.mark.parametrize("case", RIGHT, ids=answer_of)
def test_a_right_answer_raises_no_alarm(case):
    sources, answer, *asked = case
    report = check(answer, sources, question="".join(asked))
    assert report.passed, report.sentences[0].details


@pytest.mark.parametrize("case", UNCONFIRMED, ids=answer_of)
def test_a_changed_word_is_not_supported(case):
    sources, answer = case
    assert check(answer, sources).supported == 0


def test_a_running_total_and_its_tax_pass():
    invoice = "Labour: 14 hours at $65 per hour\nBoards: 8 at $42 each\nDelivery: $54\nTax: 8%"
    answer = (
        "Labour is 14 × $65 = $910, and the boards come to $336. "
        "With delivery, the subtotal is {}. Adding 8% tax brings it to $1,404."
    )
    assert check(answer.format("$1,300"), invoice).passed
    assert check(answer.format("$1,370"), invoice).sentences[1].status == "unsupported"


def test_each_line_of_a_test_log_is_a_passage():
    report = check("test_payment FAILED", "test_login PASSED\ntest_payment FAILED")
    assert report.sentences[0].evidence[0].quote == "test_payment FAILED"


def test_a_whole_and_its_parts_are_each_confirmed():
    report = check("The trip costs £17 per child. Entry costs £11. The coach costs £6.", TRIP)
    assert report.supported == 3


def test_a_wrong_day_is_not_also_a_wrong_subject():
    report = check("Tom works on Mondays.", "Maria works on Mondays. Tom works on Fridays.")
    assert [(each.rule, each.fix) for each in report.sentences[0].findings] == [
        ("wrong_day", "Fridays")
    ]
