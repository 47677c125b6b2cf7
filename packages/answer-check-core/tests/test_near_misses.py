"""Pairs of answers that differ in one small thing, of which only the first is wrong."""

import pytest

from answer_check_core import check

SALES = """(in millions)   2024    2023
Net sales        712     588
Receivables      354     301
Inventories      612     296"""
SECTIONS = [
    {"text": "The Board must pay each tenant a grant of £324.", "citation": "section 4"},
    {"text": "The Board must pay each tenant a grant of £300.", "citation": "section 9"},
]

# The sources, and an answer in which {wrong|right} marks the difference.
PAIRS = {
    "the period of a bare count": (
        "Each key may make 600 requests per minute.",
        "Each key may make 600 requests per {second|minute}.",
    ),
    "a unit in an XML attribute": (
        '<parcel><weight unit="kg">18.4</weight><pieces>2</pieces></parcel>',
        "The parcel weighs 18.4 {lb|kg}.",
    ),
    "a unit in a column of its own": (
        "test\tresult\tunit\nGlucose\t92\tmg/dL\nFerritin\t9\tng/mL",
        "Glucose was 92 {mmol/L|mg/dL}.",
    ),
    "the ends of a change": (
        "The default timeout was changed from 60 seconds to 20 seconds.",
        "The default timeout went from {20 seconds to 60|60 seconds to 20} seconds.",
    ),
    "a negative given as a gain": (
        "| Return (%) | 2022 | 2023 |\n|---|---|---|\n| Fund | (11.4) | 18.2 |",
        "In 2022 the fund {gained|lost} 11.4%.",
    ),
    "the base of a percent change": (
        SALES,
        "Net sales rose by {17.4%|21.1%} from 2023 to 2024.",
    ),
    "an operand from the wrong row": (
        SALES,
        "Inventories were {$354|$612} million in 2024 and $296 million in 2023, "
        "which gives an average of {$325|$454} million.",
    ),
    "working over several lines": (
        SALES,
        "Turnover = 712 / ((612 + 296) / 2)\n= 712 / 454\n= {1.75|1.57}",
    ),
    "a comparable figure": (
        "Net sales decreased 3.4% in 2023. Comparable sales declined 4.8% in 2023.",
        "Comparable sales declined {3.4%|4.8%} in 2023.",
    ),
    "an ordinal that tells two things apart": (
        "The first review date is 30 April 2023. The second review date is 31 October 2023.",
        "The second review date is {30 April|31 October} 2023.",
    ),
    "the cited section's own figure": (
        SECTIONS,
        "Under section 4, the Board must pay a grant of {£300|£324}.",
    ),
    "a figure that some sum happens to give": (
        "The flaw has a severity score of 8.1. It needs 1 request.",
        "The flaw has a severity score of {9.1|8.1}.",
    ),
    "a count that some ratio happens to give": (
        "In all, 457 deaths have been reported in 21 countries.",
        "There have been 457 deaths reported in {22|21} countries.",
    ),
    "a floor above the figure": (
        "The mat costs $49.95.",
        "The mat costs {over|about} $50.",
    ),
    "a year that no source has": (
        "The firm was founded in 2019. It moved to Leeds in August.",
        "The firm moved to Leeds in August{ 2016|}.",
    ),
    "a pass or fail beside a key": (
        "Freezer: PASS\nAllergen records: FAIL\nPest control: PASS",
        "Pest control {failed|passed}.",
    ),
    "waived consent": (
        "Tenants may keep one cat provided that the agent's written consent is obtained.",
        "Tenants may keep one cat {without asking anyone|with the agent's written consent}.",
    ),
    "a denial of what no source denies": (
        "We sell home insurance. Ask us about the discounts that are available.",
        "They sell home insurance with flexible premiums and {no |}discounts available.",
    ),
    "one half of a mixed sentence": (
        "The firm reimburses one checked bag but does not reimburse meals or seat selection.",
        "The firm reimburses {seat selection|one checked bag}.",
    ),
    "the marker of a sentence that opens with No": (
        ["No customer data was lost or exposed.", "Credits are applied to future invoices."],
        "No customer data was lost or exposed {[2]|[1]}.",
    ),
    "a surname that is also a word": (
        "The agent called Mr. Johnson about the policy.",
        "The agent called Mr. {Smith|Johnson} about the policy.",
    ),
    "a name whose initials occur by chance": (
        "The FM station is in Fort Lauderdale.",
        "The station is in Fort {Myers|Lauderdale}.",
    ),
    "units that a record lists apart": (
        '{"units": {"wind": "km/h"}, "daily": [{"day": "Saturday", "wind": 66}]}',
        "On Saturday the wind is 66 {mph|km/h}.",
    ),
    "a unit that opens a key": (
        "customer,hours_to_first_reply\nMoorcroft,0.5\nAzimuth,9.0",
        "Moorcroft's first reply took {45|30} minutes.",
    ),
    "a word between a figure and its unit": (
        "Clean the filter every 50 operating hours.",
        "Clean the filter every 50 {days|hours}.",
    ),
    "a currency in words": (
        "Revenue rose to 1.62 billion Swedish crowns.",
        "Revenue rose to {1.62 billion euros|SEK 1.62 billion}.",
    ),
    "a rate before tax": (
        "The base salary is $132,000 a year.",
        "The base salary is {$132,000|$11,000} a month before tax.",
    ),
    "the direction that the source gives a figure": (
        "The maker said revenue rose 8% to $1.6 billion, but sales of spares fell 6%.",
        "Overall revenue {shrank|grew} by 8%.",
    ),
    "another ordinal for the same thing": (
        "All blocks of leave must be taken before the child's second birthday.",
        "The blocks of leave must be taken before your child's {first|second} birthday.",
    ),
    "what may happen, said as certain": (
        "Sall said the company may close its Tartu plant.",
        "Sall said the company {will|might} close its Tartu plant.",
    ),
    "a waived threshold": (
        "Employees with at least 12 months' service are entitled to parental leave.",
        "Employees are entitled to parental leave {regardless of|after a year of} service.",
    ),
    "an exception taken in": (
        "Bookings can be cancelled free of charge, except Saver bookings.",
        "Bookings can be cancelled free of charge, {including|apart from} Saver ones.",
    ),
    "a no in a table, under its own header": (
        "| Plan | Price | Hotspot |\n|---|---|---|\n| Mini | £7 | No |\n| Max | £13 | Yes |",
        "{Mini|Max} includes hotspot use.",
    ),
    "a no with a remark": (
        "| Boat | Vehicles |\n|---|---|\n| Swift | No (fast craft) |\n| Morra | Yes |",
        "The Swift {takes|does not take} vehicles.",
    ),
    "a party and the role that the contract gives it": (
        "Quenby Ltd (the Supplier) shall serve Tessaly Ltd (the Customer). "
        "The Supplier shall report each data breach. The Customer shall pay each invoice.",
        "{Tessaly|Quenby} must report each data breach.",
    ),
    "another row's figure behind a limit": (
        "| Plan | Contacts |\n|---|---|\n| Solo | 2,500 |\n| Team | 25,000 |",
        "Solo holds up to {25,000|2,500} contacts.",
    ),
    "a terminal's sizes": (
        "Filesystem      Size  Used Avail\n/dev/sda1        80G   59G   21G\n"
        "/dev/sdb1       500G  120G  380G",
        "/dev/sda1 has 21 {MB|GB} available.",
    ),
    "a short month in a header": (
        "| Clinic | Waiting (Aug) | Waiting (Sep) |\n|---|---|---|\n| ENT | 980 | 1,010 |",
        "In September, {980|1,010} patients were waiting for ENT.",
    ),
    "a deadline in a key": (
        "credits:\n  monthly_cap: 30%\n  claim_within_days: 30",
        "You need to claim within {60|30} days.",
    ),
    "a row named in its second column": (
        "Date,Payee,Out\n08 Mar,Greenbasket,92.40\n14 Mar,Voltway Energy,118.00",
        "You paid {92.40|118.00} to Voltway Energy.",
    ),
    "a dose by weight": (
        "He is 32 kg. The dose is 5 mg/kg, not exceeding 300 mg.",
        "At 32 kg, the dose is {190|160} mg.",
    ),
    "a fixed sum given as a daily one": (
        "The penalty is— (a) for a fixed amount, £30,000, or (b) at a daily rate, £15,000 per day.",
        "The penalty can be {£30,000|£15,000} a day.",
    ),
    "a higher ceiling than the source's": (
        "The maximum amounts of a penalty are:\n\n- 1% of turnover for a fixed penalty.",
        "A fixed penalty can be up to {10%|1%} of turnover.",
    ),
    "a duty to send a notice": (
        "The registrar may give notice to the overseas entity.",
        "The registrar {must|may} send a notice to the overseas entity.",
    ),
    "a duty put as a choice": (
        "The Ministers must publish a summary of the comments.",
        "The Ministers {may choose to|have to} publish a summary of the comments.",
    ),
    "a row's name in a terminal's colours": (
        "plan,seats\n\x1b[31mTeam\x1b[0m,5\nBusiness,25",
        "Team has {25|5} seats.",
    ),
    "a level that a difference happens to give": (
        "In 2023, revenue at Norvale rose to £7 million. "
        "In 2023, revenue at Brightwick rose to £5 million.",
        "In 2023, revenue at Norvale rose to {£2|£7} million.",
    ),
    "an added un-": (
        "The flaw lets an authenticated user read files.",
        "It allows an {unauthenticated|authenticated} user to read files.",
    ),
    "the end of a range that a sum happens to give": (
        "Grants of $2,000 to $20,000 are open to charities. Some need a 25% match.",
        "Grants range from $2,000 to {$25,000|$20,000}.",
    ),
    "a word between a count and its days": (
        "Up to 5 unused days may be carried over.",
        "You may carry over {at least|at most} five days.",
    ),
    "a date from a sentence about something else": (
        "The cloud was patched on 2 July. Reported by Ines Carvalho of Redfinch Labs on 19 June.",
        "Ines Carvalho of Redfinch Labs reported the path traversal bug on {2 July|19 June}.",
    ),
    "a column named as the title is": (
        [
            {
                "text": "| Reaction | Veltrazine | Placebo |\n|---|---|---|\n"
                "| Dry mouth | 9% | 3% |\n| Nausea | 7% | 6% |",
                "title": "Veltrazine tablets",
            }
        ],
        "Dry mouth occurred in {3%|9%} of those taking Veltrazine.",
    ),
    "an age put as a founding": (
        '{"name": "Alder Trust", "age_years": 22, "notes": "Awards last for three years."}',
        "The trust was founded {three|22} years ago.",
    ),
    "a growth against its own figures": (
        "Freight cost $68 million in 2020 and $139 million in 2021.",
        "Freight costs {tripled|doubled}, from $68 million to $139 million.",
    ),
    "a limit in other words": ("Store below 25°C.", "Keep it {above|below} 25°C."),
    "a bare flag": (
        "campaign,spend,active\nSpring,1200,true\nMakers,1800,false",
        "The {Makers|Spring} campaign is still active.",
    ),
    "a key that the answer hyphenates": (
        '{"name": "Alder Inn", "WiFi": false, "parking": true}',
        "The inn offers {Wi-Fi|parking}.",
    ),
    "a flag that prose only mentions": (
        ["fare: Light\nchecked_bag_included: false", "A checked bag costs €32."],
        "Your fare {includes|does not include} a checked bag.",
    ),
    "a prefix that denies": (
        "The deposit is non-refundable.",
        "The deposit is {refundable|non-refundable}.",
    ),
}


def variant(template, side):
    before, *marked = template.split("{")
    parts = (part.partition("}") for part in marked)
    return before + "".join(options.split("|")[side] + rest for options, _, rest in parts)


@pytest.mark.parametrize(("sources", "template"), PAIRS.values(), ids=PAIRS)
def test_only_the_wrong_one_fails(sources, template):
    wrong, right = (check(variant(template, side), sources) for side in (0, 1))
    assert not wrong.passed
    assert right.passed, right.sentences


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        (
            "We expect revenue of $5.70 billion to $5.90 billion.",
            "Revenue has a midpoint of $5.80 billion.",
        ),
        (SALES, "The two-year total of net sales is $1,300 million."),
        (SALES, "DSO = 365 × 354 / 712 = 181.5\nA DSO of 181.5 days is long."),
        (SALES, "Growth = (712 / 588)^(1/2) - 1\nGrowth = (1.2109)^0.5 - 1\nGrowth ≈ 0.1004"),
        ('{"merged": false, "state": "conflicts"}', "It has merge conflicts."),
        ("[08:02] Ana: The truck is late, now ETA 14:30.", "The truck is now due at 14:30."),
        ("The tank holds 1.8 L. Replace the filter after 60 L.", "Change the filter at 60 litres."),
        ("lint ... passed (14s)\ntests ... failed (3m 12s)", "The tests failed after 192 seconds."),
        ("INFO recovered failed_requests=1874", "There were nearly 1,900 failed requests."),
        ("`--out` is renamed to `--output`.", "The `--out` flag is now `--output`."),
        ("A note is needed for sickness of more than 3 days.", "You don't need a note for 2 days."),
        (
            "A referral is required for cardiology but not for dermatology.",
            "Dermatology needs no referral.",
        ),
        ("No deliveries come on 25 or 26 January.", "No deliveries come on 25 January."),
        ("Homeowners association dues are $240.", "The HOA dues are $240."),
        ("Entry is £38. An entry may be transferred for a £5 fee.", "Entry costs £38."),
        ("Headphones are banned, except open ones.", "The only headphones allowed are open ones."),
        ("Students may spread the cost over four installments.", "There are four installments."),
        ("Milk is collected every other day.", "Milk is collected every two days."),
        ("You can return it within 30 days.", "You must return it within 30 days."),
        ("van,km\nA1,18000\nB2,15000\nC3,38000", "The vans covered 71,000 km."),
        ("field,area_ha,yield\nLong Acre,24,8.9\nBrook,15,5.8", "Long Acre is 24 hectares."),
        ("Staff get 24 days of leave, rising to 27 days after three years.", "Leave is 27 days."),
        ("The council voted 19 to 8 to approve it.", "The council approved it by 19 votes to 8."),
        ("Register once turnover exceeds £55,000.", "You are below the £55,000 threshold."),
        (
            "From: Ann\nDate: 3 Feb\n\nThe base salary is $142,000.\n\n"
            "From: Bo\nDate: 5 Feb\n\nWe can go to $150,000.",
            "The base salary is $150,000.",
        ),
        ("Pay within 30 days of the invoice.", "It is late once 30 days have passed."),
        (
            "Quill Ltd      INVOICE 417\nIssued 17 April 2025      Due 17 May 2025\n"
            "Description       Qty     Unit     Amount\nBrochures         2000    0.32     640.00\n"
            "Banners           3       85.00    255.00",
            "It is due on 17 May 2025.",
        ),
        (
            "Liability is capped at the fees paid, save in cases of fraud.",
            "The cap doesn't apply to fraud.",
        ),
        (
            "Flights longer than 7 hours may be in premium; all other flights must be in economy.",
            "Flights of seven hours or less must be in economy.",
        ),
        (
            "region,orders,returns\nNorth,9300,279\nSouth,6080,365",
            "The return rate in South was about 6%.",
        ),
        (
            "iso_27001_certified: true\nvendor: Cinder\ncost: 27,600",
            "It is ISO 27001 certified.",
        ),
        ("The window is 22:00 to 02:00 UTC.", "The four-hour window opens at 10 pm UTC."),
        (
            "Rent is $1,450 per month. The deposit is $2,175.",
            "The deposit is $2,175, equal to one and a half months' rent.",
        ),
        (
            "We randomised 360 patients. Skin was clear in 132 patients (55%) given the cream.",
            "In a trial of 360 patients, 55% of those given the cream had clear skin.",
        ),
        ('{"id": "A1", "purchase_order": null}', "There is no purchase order on file."),
        ('{"id": "A1", "total": 40, "items": 2, "coupon": null}', "No coupon was applied."),
        ("Waves of up to 5 metres are possible.", "Waves could reach 5 metres."),
        ("Sales and debt are given below.", "- Gearing = debt\n- Debt\n- Sales"),
        ("Applicants must be aged 18 or over.", "Applicants must be over 17."),
        ("Section 24 does not apply to these regulations.", "Section 24 is disapplied for them."),
        (
            "The line costs €310 million. The state gives €190 million and the city the remainder.",
            "The state gives €190 million of the €310 million. "
            "The city gives the other €120 million.",
        ),
    ],
)
def test_a_right_answer_passes(source, answer):
    report = check(answer, source)
    assert report.passed, report.sentences
