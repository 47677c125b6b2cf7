"""Hypothesis strategies for the kinds of text that agents read and write."""

import json
from dataclasses import dataclass, replace

from hypothesis import strategies as st

COMPANIES = ["Norvale", "Brightwick", "Kestrel Foods", "Oakhurst Labs", "Tamsin Freight", "Veldora"]
STATEMENTS = [
    "{who} charges ${n} a month for its standard plan.",
    "{who} employs {n} people.",
    "Customers of {who} must request a refund within {n} days.",
    "In 2023, revenue at {who} rose to £{n} million.",
    "{who} may store up to {n} GB for each user.",
    "A pallet from {who} weighs {n} kg.",
    "The deposit at {who} is €{n}, unless the manager waives it.",
    "{who} does not accept orders of more than {n} units.",
    "On 4 March 2021, {who} opened {n} shops (mostly in Leeds).",
    "Under section 12(3), {who} shall keep records for at least {n} weeks.",
    "The warehouse of {who} is {n} km from the port; deliveries leave at 9:30 am.",
    'Dr. Amara Osei said that {who} had "turned a corner" after hiring {n} engineers.',
]
FILLER = [
    "Support is friendly.",
    "However, the outlook remains uncertain.",
    "Nobody was available for comment.",
    "Write to help@example.com or see https://example.com/terms for details.",
    "Is that a fair price?",
    "Prices may change, e.g. after a review.",
]
UNRELATED = [
    "Herons nest beside shallow lakes.",
    "The comet returns every {n} years.",
    "Basalt melts at about {n} °C.",
    "Volunteers ringed {n} swallows last spring.",
    "Knead the dough gently, and never let it dry out.",
    "Hikers should not feed the marmots.",
]
COLUMNS = {
    "Price": ("price_usd", "${n}", "The price of {who} is ${n}."),
    "Seats": ("seats", "{n}", "{who} has {n} seats."),
    "Storage": ("storage_gb", "{n} GB", "{who} includes {n} GB of storage."),
}
# Pieces that the readers give a meaning to, to be strung together with none.
TOKENS = """
0 1 7 12 2024 1,000 3.5 ½ ² ٣ one dozen million bn k % $ £ € kg mg °C days per month
March Q3 FY24 9:30 am 03/04/2025 section s. Act (a) [1] Passage v1.2 --flag a@b.co
not must may unless up to at least than from rose fell The It Norvale and of is
+ - − × / = . , ; : ! ? ( ) [ ] { } " “ ” ' * ** _ ` ``` # > | --- <td> </p> &amp;
"""
FRAGMENTS = [
    *TOKENS.split(),
    *["\n", "\n\n", "\r\n", "\t", "\n- ", "\n1. ", "-\n", "\0", "\ufeff", "\u200b", "\xa0"],
    *["\xad", "\u202e", "\ud800", "ﬁ", "İ", "ß", "e\u0301", "👍🏽", "月", "https://a.example/"],
]


@dataclass(frozen=True)
class Fact:
    wording: str
    who: str
    figure: int

    def __str__(self):
        return self.wording.format(who=self.who, n=f"{self.figure:,}")


@dataclass(frozen=True)
class Document:
    """A source, and a sentence for each figure that it gives."""

    text: str
    facts: list[Fact]


figures = st.integers(2, 99) | st.integers(100, 99_999)


def new_figures(document):
    """Values that are neither in the document nor a rounding of one that is."""
    known = [fact.figure for fact in document.facts]
    return figures.filter(lambda n: n % 10 and n not in known)


@st.composite
def laid_out(draw, sentences):
    form = draw(st.sampled_from(["{} ", "{}\n\n", "{}\r\n", "- {}\n", "1. {}\n", "**{}** "]))
    return draw(st.sampled_from(["", "## Overview\n\n"])) + "".join(map(form.format, sentences))


@st.composite
def prose(draw, companies=COMPANIES):
    topics = st.tuples(st.sampled_from(STATEMENTS), st.sampled_from(companies))
    chosen = draw(st.lists(topics, min_size=1, max_size=6, unique=True))
    facts = [Fact(*topic, draw(figures)) for topic in chosen]
    filler = draw(st.lists(st.sampled_from(FILLER), max_size=2, unique=True))
    return Document(draw(laid_out(draw(st.permutations([*facts, *filler])))), facts)


@st.composite
def records(draw, companies=COMPANIES):
    """The same kind of rows as a Markdown or HTML table, CSV, JSON or JSON Lines."""
    rows = {who: {name: draw(figures) for name in COLUMNS} for who in companies}
    cells = [["Name", *COLUMNS]] + [
        [who, *(COLUMNS[name][1].format(n=n) for name, n in row.items())]
        for who, row in rows.items()
    ]
    objects = [
        {"name": who} | {COLUMNS[name][0]: n for name, n in row.items()}
        for who, row in rows.items()
    ]
    forms = [
        "\n".join(f"| {' | '.join(row)} |" for row in [cells[0], ["---"] * 4, *cells[1:]]),
        f"<table>{''.join('<tr><td>' + '</td><td>'.join(r) + '</td></tr>' for r in cells)}</table>",
        "\n".join(map(",".join, cells)),
        json.dumps({"plans": objects}, indent=2),
        "\n".join(map(json.dumps, objects)),
    ]
    facts = [Fact(COLUMNS[name][2], who, n) for who, row in rows.items() for name, n in row.items()]
    return Document(draw(st.sampled_from(forms)), facts)


@st.composite
def cases(draw):
    """An answer with right and wrong sentences, and sources that are each about other companies."""
    groups = [COMPANIES[i : i + 2] for i in range(0, 2 * draw(st.integers(1, 3)), 2)]
    documents = [draw(prose(group) | records(group)) for group in groups]
    known = [fact for document in documents for fact in document.facts]
    facts = draw(st.lists(st.sampled_from(known), min_size=1, max_size=5, unique=True))
    said = st.sampled_from([fact.figure for fact in known])
    sentences = [replace(f, figure=draw(st.just(f.figure) | figures | said)) for f in facts]
    sentences += draw(st.lists(st.sampled_from(FILLER), max_size=1))
    return draw(laid_out(sentences)), [document.text for document in documents]


@st.composite
def unrelated(draw):
    chosen = draw(st.lists(st.sampled_from(UNRELATED), min_size=1, max_size=4, unique=True))
    return draw(laid_out([Fact(wording, "", draw(figures)) for wording in chosen]))


@st.composite
def damaged(draw, texts):
    text = draw(texts)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.integers(0, 12))
        text = text[:start] + draw(st.sampled_from(FRAGMENTS)) + text[end:]
    return text


realistic = (prose() | records(COMPANIES[:3])).map(lambda document: document.text)
jumbles = st.lists(st.tuples(st.sampled_from(FRAGMENTS), st.sampled_from([" ", ""])), max_size=30)
any_text = st.one_of(
    realistic,
    damaged(realistic),
    jumbles.map(lambda pairs: "".join(map("".join, pairs))),
    st.text(st.characters(exclude_categories=()), max_size=200),
).filter(lambda text: any(map(str.isalnum, text)))
