import json

import pytest

PLANS = [{"name": "Pro", "seats": 5}, {"name": "Team", "seats": 20}]
SAME_RECORDS = {
    "json": json.dumps({"plans": PLANS}, indent=2),
    "json lines": "\n".join(map(json.dumps, PLANS)),
    "python": repr(PLANS),
    "after words": f"The tool returned: {json.dumps(PLANS)} (2 results)",
    "fenced": f"Result:\n```json\n{json.dumps(PLANS, indent=1)}\n```",
    "inside a string": json.dumps({"text": json.dumps(PLANS)}),
    "cut short": json.dumps([*PLANS, {"note": "word " * 100}])[:-40],
    "curly quotes": 'Result:\n[{"name": "Pro", "note": "a “good”, plain one", "seats": 5},\n'
    '{"name": "Team", "seats": 20}]',
    "xml": '<?xml version="1.0"?>\n<plans><plan name="Pro"><seats>5</seats></plan>\n'
    "<plan><name>Team</name><seats>20</seats></plan></plans>",
    "yaml": "plans:\n  - name: Pro\n    seats: 5  # too few\n  - name: Team\n    seats: 20",
    "ini": "[Pro]\nseats = 5\n\n[Team]\nseats = 20",
    "paragraphs": "Name: Pro\nSeats: 5\n\nName: Team\nSeats: 20",
    "unbroken": "Seats: 5\nPlan: Pro\nSeats: 20\nPlan: Team",
    "any first key": "Bundle: Pro\nSeats: 5\n\nBundle: Team\nSeats: 20",
    "bullets": "**Pro**\n- **Seats:** 5\n\n**Team**\n- **Seats:** 20",
    "logfmt": "plan=Pro seats=5\nplan=Team seats=20",
    "one line each": "- Plan: Pro | Seats: 5\n- Plan: Team | Seats: 20",
}


@pytest.mark.parametrize("layout", SAME_RECORDS)
def test_every_layout_binds_a_value_to_its_own_record(statuses, layout):
    assert statuses("Team has 20 seats.", SAME_RECORDS[layout]) == ["supported"]
    assert statuses("Team has 5 seats.", SAME_RECORDS[layout]) == ["unsupported"]


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        (
            '{"total_cents": 4599, "currency": "eur"}',
            "The total is €45.99.",
            "The total is $45.99.",
        ),
        ('{"cost": 12, "currency": "GBP"}', "The cost is £12.", "The cost is €12."),
        ("Total: 12\nCurrency: GBP", "The total is £12.", "The total is €12."),
        ('{"size_kw": 6.5}', "The size is 6,500 W.", "The size is 6.5 MW."),
        ("export TIMEOUT_SECONDS=120", "The timeout is 2 minutes.", "The timeout is 120 minutes."),
        (
            '{"created": 1700000000}',
            "It was created on 14 November 2023.",
            "It was created in 2021.",
        ),
        (
            '{"updatedAt": 1700000000000}',
            "It was updated on 2023-11-14.",
            "It was updated in 2021.",
        ),
    ],
)
def test_keys_and_siblings_carry_meaning(statuses, source, right, wrong):
    assert statuses(right, source) == ["supported"]
    assert statuses(wrong, source) == ["unsupported"]


def test_a_long_number_is_no_time_without_a_key_that_says_so(texts):
    assert texts('{"account": 1700000000}') == ["1700000000"]


def test_escapes_are_read_and_point_back_to_the_source(find):
    source = r'{"note": "caf\u00e9 \"x\" \ud83d\ude00"}'
    start, end = find(source, 'café "x" 😀').text.origin()
    assert source[start:end] == source[10:-2]


def test_like_records_are_told_apart_by_any_short_string(labels):
    source = '{"ts": "2025-01-02", "job": "export", "rows": 4}\n{"job": "import", "rows": 9}'
    assert labels(source, "4") == ["2025-01-02", "export", "rows"]


def test_a_document_in_a_field_keeps_its_layout(labels):
    content = "# Prices\n\n| Plan | Seats |\n|---|---|\n| Pro | 5 |\n| Team | 20 |"
    assert labels(json.dumps({"body": content}), "20") == ["body", "Prices", "Team", "Seats"]


def test_nested_keys_label_their_values(labels):
    source = "web:\n  replicas: 3 # too few\n  ports:\n    - 80\ndb:\n  replicas: 1"
    assert labels(source, "80") == ["web:", "ports:"]
    assert labels(source, "1") == ["db:", "replicas"]


def test_text_after_the_last_record_is_not_about_it(labels):
    assert (
        labels("Name: Ann\nAge: 3\n\nName: Bob\nAge: 4\n\nAll get leave.", "All get leave.") == []
    )


def test_a_colon_inside_brackets_makes_no_pair(texts):
    assert texts("- Added retries (default: 5).") == ["Added retries (default: 5)."]
