import textwrap

import pytest

CLEAN = (
    'The tenant\'s deposit is £1,200 and is "held in trust" by the agent. The tenant must give '
    "thirty (30) days of notice under section 4.2 of the lease. The landlord may inspect the "
    "flat 2 times a year. Late payment costs a fixed fee of £35."
)
ANSWER = (
    'The tenant\'s deposit is £1,200. It is "held in trust". The tenant may give 30 days of '
    "notice. The landlord may inspect the flat 3 times a year. Late payment costs a fee of £35."
)


def paged(footer):
    first, rest = CLEAN.split(" £1,200 ")
    second, third = rest.split(" 2 times ")
    pages = [first, f"£1,200 {second}", f"2 times {third}"]
    return "\n\f".join(
        f"{textwrap.fill(page, 60)}\n{footer.format(number)}"
        for number, page in enumerate(pages, 7)
    )


DIRTY = {
    **{f"wrapped at {width}": textwrap.fill(CLEAN, width) for width in range(44, 100, 5)},
    "crlf": textwrap.fill(CLEAN, 60).replace("\n", "\r\n"),
    "quoted": textwrap.indent(textwrap.fill(CLEAN, 60), "> "),
    "bom": "\ufeff" + CLEAN,
    "nbsp": CLEAN.replace(" ", "\xa0"),
    "zero width": CLEAN.replace("e", "e\u200b").replace("1,", "1\u2060,"),
    "curly": CLEAN.replace("'", "’").replace('"h', "“h").replace('"', "”"),
    "ligature": CLEAN.replace("fl", "ﬂ").replace("fi", "ﬁ"),
    "hyphenated": CLEAN.replace("landlord", "land-\nlord").replace("deposit", "de\xad\nposit"),
    "html": f"<p>{CLEAN.replace('£', '&pound;').replace('tenant', '<b>tenant</b>')}</p>",
    "page numbers": paged("{}"),
    "page x of y": paged("Lease | Page {} of 12"),
    "running title": paged("Acme plc | Lease 2024 | {}"),
    "running line": paged("Private and confidential"),
}


@pytest.mark.parametrize("dirt", DIRTY)
def test_dirty_text_gives_the_verdicts_of_clean(statuses, texts, dirt):
    clean = statuses(ANSWER, CLEAN)
    assert {"supported", "unsupported"} <= set(clean)
    assert statuses(ANSWER, DIRTY[dirt]) == clean
    assert texts(DIRTY[dirt])[:4] == texts(CLEAN)


@pytest.mark.parametrize(
    "wrapped",
    [
        "Many of the largest makers of chips in the world, such as\n"
        "Intel and the Taiwan Semiconductor Manufacturing Company\n(TSMC), have had visits.",
    ],
)
def test_a_wrapped_line_that_looks_like_layout(texts, wrapped):
    assert texts(wrapped) == [wrapped.replace("\n", " ")]


def test_content_at_the_foot_of_pages_is_kept(texts):
    source = "Pro is small.\nTotal 500\n\fTeam is large.\nTotal 600\n\fThe end."
    assert {"Total 500", "Total 600"} <= set(texts(source))


def test_a_hyphen_that_belongs_to_the_word_stays(texts):
    assert texts("It helps low-\nincome homes.") == ["It helps low-income homes."]


@pytest.mark.parametrize(
    "lines",
    [
        [
            "2024-03-01 10:00:01 INFO starting a pool of 8 workers on",
            "2024-03-01 10:00:05 ERROR refused after 3 retries",
        ],
        ["tests/test_a.py::test_one passed in the usual time", "tests/test_a.py::test_two failed"],
        ["Unlimited projects for every member of staff", "24 hour support by telephone or chat"],
        ["2 TB of storage", "1.5 GB of memory", "12 Seats"],
    ],
)
def test_separate_lines_stay_whole_and_apart(texts, lines):
    assert texts("\n".join(lines)) == lines
    assert texts("\n".join(f"- {line}" for line in lines)) == lines


CONTRACT = """\
ARTICLE 5 TERMINATION
5.1 Notice. Either party may terminate if:
(a) the other party breaches section
4.2 of this Agreement; or
(b) the other party:
(i) is insolvent; or
(ii)
ceases trading.
5.2 Fees are due in 10 days.
Section 6. Law
English law governs.
7 NOTICES
Notices are written.
SIGNATURES
Both parties sign.
"""


@pytest.mark.parametrize(
    ("text", "provision"),
    [
        ("the other party breaches section 4.2 of this Agreement; or", ("5", "1", "a")),
        ("ceases trading.", ("5", "1", "b", "ii")),
        ("Fees are due in 10 days.", ("5", "2")),
        ("English law governs.", ("6",)),
        ("Notices are written.", ("7",)),
        ("Both parties sign.", ()),
    ],
)
def test_clause_numbers(find, text, provision):
    assert find(CONTRACT, text).provision == provision


def test_subsections_sit_under_the_cited_section(find):
    statute = "(3) A notice must—\n\n(h) be signed, and\n\n(i) be dated.\n\n(3A) It lapses."
    assert find(statute, "be dated.", provision=("3",)).provision == ("3", "3", "i")
    assert find(statute, "It lapses.", provision=("3",)).provision == ("3", "3a")


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        (
            CONTRACT,
            "ceases trading.",
            ["ARTICLE 5 TERMINATION", "Either party may terminate if:", "the other party:"],
        ),
        (CONTRACT, "Fees are due in 10 days.", ["ARTICLE 5 TERMINATION"]),
        (
            "Refunds\nAsk in 30 days.\n\nShipping\nIt takes 2 days.",
            "It takes 2 days.",
            ["Shipping"],
        ),
        ("What does Pro cost?\nIt is $20.", "It is $20.", ["What does Pro cost?"]),
        ("<h2>\n  Pro\n</h2><ul>\n<li>\n  <p>5 seats</p></li></ul>", "5 seats", ["Pro"]),
        ("Ann: We have 40 open\nBob: I closed 12\nAnn: Good", "Bob: I closed 12", ["Bob"]),
        ("Plans\n=====\nPro\n---\nIt is small.", "It is small.", ["Plans", "Pro"]),
        ("The Pro plan includes:\n5 seats\n9 GB\n\nIt renews.", "9 GB", ["The Pro plan includes:"]),
        ("Pro includes:\n\n- 5 seats\n\nIt renews.", "It renews.", []),
        ("[00:01:10] Ann: We have 40. Half are old.\n[00:01:20] Bob: Ok", "Half are old.", ["Ann"]),
        (
            "From: Ann\nSubject: Quote\n\nIt is $5.\n\nFrom: Bob\nSubject: Re\n\nIt is $4.",
            "It is $4.",
            ["Bob"],
        ),
        (
            "From: Ann\nTo: Bob\n\nNo.\n\nOn Monday, Bob wrote:\n> It is $4.",
            "It is $4.",
            ["On Monday, Bob wrote:"],
        ),
    ],
)
def test_headings_lead_ins_and_speakers(labels, source, text, expected):
    assert labels(source, text) == expected
