"""What the two pages hold. How they behave is tested in a browser, in tests/test_review_page.py."""

import html
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from answer_check_mcp._page import queue
from answer_check_mcp._page.markdown import Tag, formatted

RIGHT, WRONG = "The Pro plan costs $20 a month.", "The Pro plan costs $25 a month."
MARKUP = ["**", "*", "_", "`", "```", "~~", "|", "|-|-|", "\n", "\r\n", "\n\n", "    ", " ", "> "]
MARKUP += ["# ", "- ", "1. ", "[", "](", ")", "]: ", "<", ">", "\\", "===", "\t", "\0", "!"]


def shown(text):
    return "".join(
        f"<{'/' * part.closes}{part.name}>"
        if isinstance(part, Tag)
        else "".join(glyph.text for glyph in part)
        for part in formatted(text)
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# **Pro** is `$20`", "<h3>Pro is $20</h3>"),
        ("1. 1 seat\r\n2. two", "<ol><li>1 seat</li><li>two</li></ol>"),
        ("R&amp;D \\* 2", "<p>R&D * 2</p>"),
        ("See [docs](https://a.example/é).", "<p>See docs https://a.example/é.</p>"),
        ("2*3*4 and 2**3**4 in __init__.py", "<p>2*3*4 and 2**3**4 in __init__.py</p>"),
        ("[1]: plans.md", "<p>[1]: plans.md</p>"),
        ("a|b\n-|-\n1|2|3", "<p>a|b\n-|-\n1|2|3</p>"),
    ],
)
def test_markdown_is_formatted_and_nothing_is_hidden(text, expected):
    assert shown(text) == expected


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from([*MARKUP, *"aab"]), max_size=30).map("".join))
def test_every_letter_is_shown_once_and_in_its_place(text):
    glyphs = [glyph for part in formatted(text) if not isinstance(part, Tag) for glyph in part]
    letters = [(glyph.offset, glyph.text) for glyph in glyphs if glyph.text.isalpha()]
    assert letters == [pair for pair in enumerate(text) if pair[1].isalpha()]


def test_an_unproven_claim_is_marked(cli, unproven_75):
    answer = "Of 175, **75** remain."
    cli("check", "-", "-s", "a.md", "--html", "p.html", files={"a.md": RIGHT}, stdin=answer)
    page = Path("p.html").read_text("utf-8")
    assert 'Of 175, <mark class="unproven"><span class="strong">75</span></mark> remain.' in page
    assert "1 unproven claim" in page


def queue_of(cli, *answers, source=RIGHT):
    rows = [json.dumps({"answer": answer, "sources": [source]}) for answer in answers]
    cli("batch", "-", "--html", "queue.html", stdin="\n".join(rows))
    return Path("queue.html").read_text("utf-8")


def lines_in(page):
    return [int(line) for line in re.findall(r"<b>Line (\d+)</b>", page)]


def test_the_queue_has_the_worst_rows_first_and_bad_rows_last(cli, unproven_75):
    page = queue_of(cli, None, "75 remain.", WRONG, RIGHT, f"{WRONG}\n\n{WRONG}", WRONG)
    assert lines_in(page) == [5, 3, 6, 2, 1]
    text = " ".join(html.unescape(re.sub("<.*?>", " ", page)).split())
    assert "6 rows: 2 passed (33.3%), 3 failed, 1 could not be checked." in text
    assert "Rule Rows Sentences wrong_value 3 4" in text


def test_the_queue_is_bounded_and_says_so(cli, monkeypatch):
    monkeypatch.setattr(queue, "MOST_ROWS", 3)
    monkeypatch.setattr(queue, "MOST_BAD_ROWS", 1)
    monkeypatch.setattr(queue, "MOST_BYTES", queue._FRAME_BYTES + 4_000)
    page = queue_of(cli, WRONG, WRONG, WRONG, f"{WRONG}\n\n" * 9, None, None)
    assert lines_in(page) == [4, 1, 2, 5]
    assert "3 of 4 rows" in page
    assert "1 of 2" in page
    assert (page.count("no room for this row"), page.count('class="opened"')) == (1, 2)


def test_the_queue_holds_only_evidence_and_replaces_only_a_page(cli):
    assert "swordfish" not in queue_of(cli, WRONG, source=f"{RIGHT}\n\nPASSWORD=swordfish")
    assert lines_in(queue_of(cli, RIGHT)) == []
    rows = json.dumps({"answer": RIGHT, "sources": RIGHT})
    assert cli("batch", "a.jsonl", "--html", "a.jsonl", files={"a.jsonl": rows}).code == 2
    assert Path("a.jsonl").read_text() == rows
