"""Generated sources and answers. The same sizes and seed always give the same text."""

import random
from dataclasses import dataclass

STARTS = "Al Bren Cor Dun El Fen Gar Hal Is Kel Lin Mar Nor Or Pen Quar Ros Sel Tor Wes"
MIDDLES = "a e i o an en ing er ar on el is"
ENDS = "ford wick ton mere dale bury holt gate stead combe worth field"
TRADES = "Logistics Foods Energy Software Clinics Shipping Textiles Robotics Insurance Mining"
MONTHS = "January February March April May June July August September October November December"

# What a source says, and how an answer restates it. `a` is the figure that an answer may get wrong.
STATEMENTS = [
    (
        "{who} reported revenue of ${a} million in {year}, up {p}% on the year before.",
        "In {year}, {who} had revenue of ${a} million, a rise of {p}%.",
    ),
    (
        "On {date}, {who} employed {a} people across {n} sites.",
        "{who} employed {a} people at {n} sites on {date}.",
    ),
    (
        "The standard plan from {who} costs £{a} a month and includes {n} seats.",
        "{who}'s standard plan is £{a} per month, with {n} seats.",
    ),
    (
        "Customers of {who} must request a refund within {a} days of delivery.",
        "{who} customers have to request a refund within {a} days.",
    ),
    (
        "Under clause {n}.{m}, the liability of {who} shall not exceed €{a},000 in any year.",
        "The liability of {who} is capped at €{a},000 in any year.",
    ),
    (
        "Each crate shipped by {who} weighs {a} kg and holds up to {b} units.",
        "A crate from {who} weighs {a} kg and holds at most {b} units.",
    ),
    (
        "{who} opened a {a} MW solar farm on {date}, at a cost of ${b} million.",
        "The {a} MW solar farm that {who} opened on {date} cost ${b} million.",
    ),
    (
        "Complaints to {who} fell from {b}{m} to {a} after {n} advisers were hired.",
        "Complaints to {who} dropped to {a}, from {b}{m}.",
    ),
    (
        "{who} may charge interest of {p}% a year on invoices of more than ${a}.",
        "On invoices over ${a}, {who} can charge {p}% interest a year.",
    ),
    (
        "The fleet of {who} covered {a},{b} km in Q{q} {year} and used {b} litres of fuel a day.",
        "In Q{q} {year} the {who} fleet covered {a},{b} km.",
    ),
    (
        "{who} keeps backups for at least {a} days and allows {n} GB of storage per user.",
        "Backups at {who} are kept for a minimum of {a} days.",
    ),
    (
        "A survey of {b} clients gave {who} a score of {a} points, against a target of {b}.",
        "{who} scored {a} points in a survey of {b} clients.",
    ),
]
LINE_ITEMS = [
    "Operating profit",
    "Net debt",
    "Capital spending",
    "Inventories",
    "Wages",
    "Cash",
    "Goodwill",
    "Dividends",
    "Receivables",
    "Depreciation",
]
PROSE = [
    ["The board", "A spokesperson", "The regulator", "Local residents", "The union", "Analysts"],
    ["welcomed", "questioned", "described", "had expected", "later defended", "did not discuss"],
    ["the merger", "the new timetable", "a plan to cut waste", "the move abroad", "the pay offer"],
    ["at a public meeting", "in a written statement", "after months of talks", "before the vote"],
    [
        "although costs are unclear",
        "and promised a review",
        "while orders slowed",
        "as prices rose",
    ],
]


@dataclass(frozen=True)
class Claim:
    right: str
    wrong: str


def statement(rng, who, wording):
    figures = {
        "who": who,
        "a": rng.randint(101, 899),
        "b": rng.randint(101, 999),
        "n": rng.randint(2, 60),
        "m": rng.randint(1, 9),
        "q": rng.randint(1, 4),
        "p": rng.randint(11, 299) / 10,
        "year": rng.randint(2012, 2025),
        "date": f"{rng.randint(1, 28)} {rng.choice(MONTHS.split())} {rng.randint(2012, 2025)}",
    }
    said, restated = (text.format(**figures) for text in wording)
    wrong = wording[1].format(**figures | {"a": figures["a"] + rng.randint(17, 99)})
    return said, Claim(restated, wrong)


def table(rng, who):
    last = rng.randint(2016, 2025)
    years = range(last - 3, last + 1)
    lines = [f"| $ million | {' | '.join(map(str, years))} |", "|---" * 5 + "|"]
    claims = []
    for item in rng.sample(LINE_ITEMS, rng.randint(4, 8)):
        cells = {year: rng.randint(100, 49_999) / 10 for year in years}
        lines.append(f"| {item} | {' | '.join(f'{cell:,}' for cell in cells.values())} |")
        year, other = rng.sample(years, 2)
        wording = f"{item} at {who} came to ${{:,}} million in {year}."
        claims.append(Claim(wording.format(cells[year]), wording.format(cells[other])))
    return "\n".join(lines), rng.sample(claims, 3)


def prose(rng):
    subject, verb, thing, when, aside = map(rng.choice, PROSE)
    said = f"{subject} {verb} {thing} {when}, {aside}."
    return said, Claim(f"{subject} {verb} {thing} {when}.", f"{subject} {verb} the Oslo lawsuit.")


def company_names(rng):
    places = [a + b + c for a in STARTS.split() for b in MIDDLES.split() for c in ENDS.split()]
    rng.shuffle(places)
    return (f"{place} {rng.choice(TRADES.split())}" for place in places)


def dense_section(rng, who):
    said, claims = zip(*(statement(rng, who, s) for s in rng.sample(STATEMENTS, 8)), strict=True)
    grid, cells = table(rng, who)
    return f"## {who}\n\n{' '.join(said[:4])}\n\n{grid}\n\n{' '.join(said[4:])}", [*claims, *cells]


def prose_section(rng, who):
    parts = [statement(rng, who, rng.choice(STATEMENTS)), *(prose(rng) for _ in range(3))]
    said, claims = zip(*parts, strict=True)
    return " ".join(said), claims


def generate(section, answer_size, source_size, source_count, seed):
    """An answer that restates the sources, with every fifth sentence wrong."""
    rng = random.Random(seed)
    sections, claims, room = [], [], source_size
    for who in company_names(rng):
        text, made = section(rng, who)
        room -= len(text) + 2
        if room < 0:
            break
        sections.append(text)
        claims += made
    sentences, room = [], answer_size
    for n, claim in enumerate(rng.sample(claims, len(claims)), 1):
        text = claim.right + " " if n % 5 else claim.wrong + "\n\n"
        room -= len(text)
        if room < 0:
            break
        sentences.append(text)
    sources = [{"text": "\n\n".join(sections[i::source_count])} for i in range(source_count)]
    return {"answer": "".join(sentences), "sources": sources}


def dense(answer_size=20_000, source_size=200_000, seed=0):
    """Company reports in which every sentence and table row has figures."""
    return generate(dense_section, answer_size, source_size, 10, seed)


def ordinary(seed):
    """News-like prose, of the mean size of a RAGTruth answer and its sources."""
    return generate(prose_section, 800, 2_700, 3, seed)
