import random

import pytest

from answer_check_core import check
from answer_check_core._calculate.sums import read_sums, recompute
from answer_check_core._checks.figure_style import FigureStyle
from answer_check_core._checks.moment_style import restyled_clock, restyled_date
from answer_check_core._read.reading import read
from answer_check_core._values.moments import Clock, Date
from answer_check_core._values.quantity import Agreement, agreement

REPEATED = ["9", "1,", "1.", "1 ", "1-", "a.", "one ", "hundred ", "May 1 ", "s.1 ", "(1)", "A "]
REPEATED += ["[1]", "1+", "(", "`", "½", "Q1 ", "9am ", "A Act ", "passage 1 ", "/a", "1:", "٣"]
ODD = ["1e999999", "1/0 = 5", "31 February", "0/0/0000", "٣٤ ๕", "5\0%", "\ud800 5", "5😀", "²"]
ODD += [
    "שלום 5 ₪",
    "价格是5元",
    "İİİ at least 5",
    "ſix",
    "9" * 32 + " trillion",
    "0 in 0",
    "ſection 5",
]
PIECES = [
    *ODD,
    *[
        "0",
        "1",
        "2",
        "5",
        "12",
        "30",
        "100",
        "2024",
        "1,5",
        "1,234",
        "0.5",
        ".5",
        "½",
        "1/2",
        "1e9",
        "9e99",
        "5th",
        "03/04/2025",
        "9:30",
        "Q1",
        "H2",
        "FY24",
    ],
    *[
        "a",
        "an",
        "one",
        "two",
        "twenty",
        "half",
        "third",
        "quarter",
        "million",
        "dozen",
        "twice",
        "doubled",
        "point",
        "and",
        "of",
        "to",
        "in",
    ],
    *[
        "$",
        "£",
        "€",
        "%",
        "m",
        "k",
        "bn",
        "p",
        "mg",
        "°C",
        "degrees",
        "days",
        "hours",
        "pounds",
        "per",
        "times",
        "am",
        "May",
        "Dec",
        "noon",
        "the",
        "minus",
    ],
    *[
        r"(",
        r")",
        r"[",
        r"]",
        r"{",
        r"}",
        r"=",
        r"+",
        r"-",
        r"×",
        r"/",
        r"^",
        r",",
        r".",
        r"'",
        r"\frac{",
        r"}{",
        r"section",
        r"Act",
        r"§",
        r"passage",
        r"IV",
        r"over",
        r"at",
        r"least",
    ],
]


def exercise(text):
    reading = read(text, is_answer=True)
    items = reading.values + reading.exacts + reading.provisions + reading.instruments
    assert len(reading.rest) == len(text)
    assert len(reading.words) == len(reading.spans)
    assert all(0 <= item.start < item.end <= len(text) for item in items + reading.markers), text
    for expression in read_sums(reading):
        outcome = expression.result and recompute(expression, expression.result)
        assert not outcome or outcome[0].is_finite()
    return reading


@pytest.mark.parametrize("piece", REPEATED)
def test_long_repetitions_are_read(piece):
    exercise(piece * (20_000 // len(piece)))


@pytest.mark.parametrize("text", ODD, ids=ascii)
def test_odd_text_gets_a_verdict(text):
    assert check(f"The total is {text}.", f"The total is 7. It was {text}.").sentences


def test_jumbles_are_read_compared_and_rewritten():
    chance = random.Random(7)
    earlier = {}
    for _ in range(3000):
        pieces = chance.choices(PIECES, k=chance.randint(1, 9))
        text = "".join(piece + chance.choice(("", " ", " ", " ", "-")) for piece in pieces)
        for claim in exercise(text).values:
            fact, written = earlier.get(type(claim), claim), text[claim.start : claim.end]
            if isinstance(claim, Date):
                assert restyled_date(claim, written, fact)
            elif isinstance(claim, Clock):
                assert restyled_clock(written, fact)
            else:
                assert agreement(claim, claim) is Agreement.YES
                assert FigureStyle(claim, text).stated(fact)
                assert FigureStyle(claim, text).calculated(fact)
            earlier[type(claim)] = claim
