import pytest

DIFF = "--- a/app.py\n+++ b/app.py\n@@ -3,3 +7,3 @@\n keep it\n-drop this one\n+take that one\n"


def test_each_line_of_a_diff_is_a_passage_that_knows_its_change(passages):
    lines = [(p.text.text, p.change, p.labels[0].text, p.line) for p in passages(DIFF) if p.line]
    assert lines == [
        ("keep it", "", "app.py", 7),
        ("drop this one", "removed", "app.py", 4),
        ("take that one", "added", "app.py", 8),
    ]


def test_a_diffs_marker_is_no_sign(find):
    assert find("@@ -1 +1 @@\n-30\n+90", "30").reading.values[0].amount == 30


@pytest.mark.parametrize(
    "listing",
    [
        "    11\timport os\n    12\tTIMEOUT = 30",
        "11→import os\n12→TIMEOUT = 30",
        "11 | import os\n12 | TIMEOUT = 30",
        "3:import os\n12:TIMEOUT = 30",
        "app.py-11-import os\napp.py:12:TIMEOUT = 30",
        '  File "app.py", line 12, in main\n    TIMEOUT = 30',
    ],
)
def test_a_line_number_is_kept_apart_from_the_text(find, listing):
    value = find(listing, "30")
    assert (value.line, value.labels[-1].text) == (12, "TIMEOUT")


def test_a_sentence_runs_across_numbered_lines(texts):
    numbered = "14  The witness said she had never\n15  seen the van."
    assert texts(numbered) == ["The witness said she had never seen the van."]


def test_numbered_rows_keep_their_numbers(texts):
    assert "2" in texts("id\tname\n1\tAnn\n2\tBo")
    assert "2" in texts("1\t120\n2\t340")


@pytest.mark.parametrize(
    ("source", "pages"),
    [
        ("[Page 3]\nIt is red.\n\n[Page 4]\nIt is new.", [3, 4]),
        ("<!-- page 5 -->\nIt is red.\n<!-- page 6 -->\nIt is new.", [5, 6]),
        ("--- Page 1 ---\nIt is red.\n--- Page 2 ---\nIt is new.", [1, 2]),
        ("It is red.\f\fIt is new.", [1, 3]),
        ("It is red.\n\nIt is new.", [0, 0]),
    ],
)
def test_pages(passages, source, pages):
    assert [passage.page for passage in passages(source)] == pages


def test_every_sentence_of_a_turn_is_under_its_speaker(passages):
    found = passages("Ana: Will you pay? Say so.\nBen: Yes.\nAna: I thank you.")
    assert [p.labels[-1].text for p in found] == ["Ana", "Ana", "Ben", "Ana"]
    assert {p.labels[-1].role for p in found} == {"lead"}


def test_a_key_is_no_speaker(passages):
    assert all(p.cell for p in passages("Name: Ana\nNote: I will pay."))
