import pytest

from answer_check_core._read.reading import read
from answer_check_core._values.moments import Clock, Date, moment_agreement
from answer_check_core._values.quantity import Agreement, agreement

# claim | source
PAIRS = {
    "YES": """
about $1.45 billion | 1,446.7 million
$1.4bn | 1,446.7 million
nearly a thousand | 980
45p | £0.45
50 cents | €0.50
$750 | USD 750
12% | 12.3%
12.5% | 0.125
two-thirds of | 66.7%
50 basis points | 0.5 percentage points
72 basis points | 0.72%
0.005 g | 5 mg
2.2 pounds | 1 kg
5 miles | 8 km
1 hectare | 10,000 m²
1.5 litres | 1500 mL
68°F | 20°C
0°C | 32°F
2 TB | 2,000 GB
1.2 MWh | 1,200 kWh
62 mph | 100 km/h
two weeks | 14 days
18 months | a year and a half
90 minutes | 1.5 hours
March 2025 | 4 March 2025
3 April 2025 | 03/04/2025
March 4, 2025 | 03/04/2025
FY24 | 2024
H1 2024 | first half of 2024
2:03 PM | 14:03
""",
    "LOOSE": """
one month | 30 days
175°C | 350°F
200°C | 400°F
15°C | 60°F
1,024 GB | 1 TB
450 g | 1 lb
about 1,500 | 1,400
Q1 2025 | March 2025
""",
    "NO": """
nearly a thousand | 620
$1.5bn | 1,446.7 million
$750 | €750
US$750 | C$750
£5 | 5 lb
45p | £45
5 g | 5 mg
1,025 mg | 1 g
2% | 2 percentage points
5 days | 5 working days
four weeks | 30 days
20°C | 20°F
38°C | 104°F
-5°C | 5°C
100 MB/s | 100 Mbps
7 kW | 7 kWh
21 | 20
4 March 2025 | March 2025
Q3 2024 | Q2 2024
H1 2024 | H2 2024
9 am | 9 pm
""",
}
CASES = [(*line.split(" | "), fit) for fit, t in PAIRS.items() for line in t.strip().splitlines()]


@pytest.mark.parametrize(("claim", "fact", "expected"), CASES)
def test_agreement(claim, fact, expected):
    ours, theirs = read(claim).values[0], read(fact).values[0]
    compare = moment_agreement if isinstance(ours, Date | Clock) else agreement
    assert compare(ours, theirs).name == expected


@pytest.mark.parametrize(
    ("short", "full"), [("77K", "77 kelvin"), ("641M", "641 MB"), ("5m", "5 minutes")]
)
def test_a_letter_may_stand_for_the_other_figures_unit(short, full):
    (one,), (other,) = read(short).figures, read(full).figures
    assert agreement(one, other) == agreement(other, one) == Agreement.YES
