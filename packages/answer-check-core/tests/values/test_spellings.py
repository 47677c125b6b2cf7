from pathlib import Path

import pytest

from answer_check_core._read.conventions import conventions_of
from answer_check_core._read.reading import read
from answer_check_core._values.moments import WEEKDAYS, Clock, Date
from answer_check_core._values.quantity import Quantity
from answer_check_core._values.references import Exact, Instrument, Provision


def lines_of(name):
    lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def figure_in_words(figure):
    looks_like_year = not figure.kind and figure.written == 2000
    return [
        f"{figure.amount.normalize():f}",
        figure.unit.name,
        "count" * looks_like_year,
        figure.period and f"per {figure.period.name}",
        figure.bound,
        "about" * figure.hedged,
        "ordinal" * figure.ordinal,
        {"min": "from", "max": "to"}.get(figure.range_end),
    ]


def in_words(item):
    match item:
        case Quantity():
            return figure_in_words(item)
        case Date(month=0):
            return [item.year, item.quarter and f"Q{item.quarter}", item.half and f"H{item.half}"]
        case Date():
            weekday = item.weekday is not None and WEEKDAYS[item.weekday]
            return [f"{item.year}-{item.month}-{item.day}", "either" * item.either_order, weekday]
        case Clock():
            zone = item.zone is not None and f"{item.zone:+}"
            time = f"{item.minutes // 60}h{item.minutes % 60:02}"
            return [time, "either" * item.either_half, zone, "seasonal" * item.either_season]
        case Exact():
            return [item.kind, item.key, item.line]
        case Provision():
            return [item.word, ".".join(item.path)]
        case Instrument():
            return [item.form, *item.words, item.year]
    return ["marker", *item.numbers, item.name, item.page and f"page {item.page}"]


def seen_in(text, document=""):
    reading = read(text, conventions_of(document), is_answer=True)
    found = reading.values + reading.exacts + reading.provisions
    found += reading.instruments + reading.markers
    found.sort(key=lambda item: item.start)
    return ", ".join(" ".join(str(part) for part in in_words(item) if part) for item in found)


@pytest.mark.parametrize("line", lines_of("spellings.txt"))
def test_every_spelling_gives_the_same_value(line):
    expected, _, spellings = line.removeprefix(">").partition(": ")
    texts = spellings.split(" | ")
    if not line.startswith(">"):
        texts += [f"We saw {text}, as planned." for text in texts]
    assert {text: seen for text in texts if (seen := seen_in(text)) != expected} == {}


@pytest.mark.parametrize("text", lines_of("no_values.txt"))
def test_everyday_words_are_no_values(text):
    assert seen_in(text) == ""


@pytest.mark.parametrize(
    ("text", "document", "expected"),
    [
        ("03/04/2025", "Signed on 25/12/2024.", "2025-4-3"),
        ("03/04/2025", "Signed on 12/25/2024.", "2025-3-4"),
        ("03-04-2025", "Signed on 25-12-2024.", "2025-4-3"),
        ("03/04/2025", "Signed on 25/12/2024 and 12/25/2024.", "2025-3-4 either"),
        ("1.250", "It costs 12,50 €.", "1250"),
        ("1,250", "It costs €12,50.", "1.25"),
        ("1.250", "It costs €12.50.", "1.25"),
        ("1.250", "Das Lager hat 1.250 Stück und ist voll.", "1250"),
        ("03/04/2025", "Le contrat est signé le 03/04/2025.", "2025-4-3"),
    ],
)
def test_the_document_settles_what_is_ambiguous(text, document, expected):
    assert seen_in(text, document) == expected
