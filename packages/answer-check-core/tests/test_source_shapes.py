"""The frameworks' own objects are tested in tests/test_recipes.py; these are their saved forms."""

from collections import namedtuple
from dataclasses import dataclass
from datetime import date
from types import SimpleNamespace

import pytest
from pydantic import BaseModel

from answer_check_core import Checker, InputError, Limits, Source, check

RIGHT, WRONG = "The Pro plan costs $20 a month.", "The Pro plan costs $25 a month."
LANGCHAIN = {
    "id": "KB-7",
    "metadata": {"source": "a.pdf"},
    "page_content": RIGHT,
    "type": "Document",
}
NODE = {
    "id_": "KB-7",
    "text": RIGHT,
    "metadata": {"file_name": "a.pdf", "file_size": 25},
    "excluded_llm_metadata_keys": ["file_name", "file_size"],
    "start_char_idx": 25,
}
HAYSTACK = {"id": "KB-7", "content": RIGHT, "blob": None, "score": 0.25, "sparse_embedding": None}


@dataclass(slots=True)
class Chunk:
    id: str
    text: str
    path: str


class Model(BaseModel):
    id: str
    content: str
    url: str


@pytest.mark.parametrize(
    "source",
    [
        LANGCHAIN,
        {"lc": 1, "type": "constructor", "id": ["langchain", "Document"], "kwargs": LANGCHAIN},
        NODE,
        NODE | {"text": None, "text_resource": {"text": RIGHT}},
        {"node": NODE, "score": 0.25},
        HAYSTACK | {"meta": {"file_path": "a.pdf"}},
        HAYSTACK | {"file_path": "a.pdf", "embedding": [0.25]},
        Chunk("KB-7", RIGHT, "a.pdf"),
        Model(id="KB-7", content=RIGHT, url="a.pdf"),
        SimpleNamespace(page_content=RIGHT, metadata={"source": "a.pdf", "id": "KB-7"}),
    ],
)
def test_a_document_gives_its_text_and_names_alone_or_in_a_list(source):
    expected = (Source(RIGHT, "a.pdf", "KB-7"),)
    assert Checker(source).sources == Checker([source]).sources == expected


def test_an_id_a_file_name_and_a_title_can_be_cited():
    source = {"text": RIGHT, "id": "KB-1042", "metadata": {"title": "Rates", "source": "q3_v2.pdf"}}
    for name in ("KB-1042", "q3_v2.pdf", "Rates"):
        assert check(f"{RIGHT[:-1]} [{name}].", [source]).supported == 1
        assert not check(f"{WRONG[:-1]} [{name}].", [source]).passed


def test_a_number_for_an_id_is_not_a_section_number():
    assert Checker({"text": RIGHT, "id": 12}).sources[0].citation == "id 12"


def test_extra_keys_follow_the_text_and_are_evidence():
    source = {"text": RIGHT, "author": "Dana Whitfield", "meta": {"author": "Li", "title": 7}}
    [read] = Checker([source]).sources
    assert read.text == f"{RIGHT}\n\nauthor: Dana Whitfield\n\nmeta.author: Li\n\nmeta.title: 7"
    assert check("The author is Dana Whitfield.", [source]).passed
    assert Checker([read]).sources == (read,)


@pytest.mark.parametrize("make", [dict, namedtuple("Row", "plan price since")])
def test_a_plain_record_is_read_whole(make):
    rows = [make(plan="Pro", price="$20", since=date(2024, 5, 1))]
    assert Checker(rows).sources[0].text == '{"plan": "Pro", "price": "$20", "since": "2024-05-01"}'
    assert check("The Pro plan's price is $20.", rows).passed
    assert not check("The Pro plan's price is $25.", rows).passed


@pytest.mark.parametrize("content", [RIGHT, [{"type": "text", "text": RIGHT}]])
def test_a_tool_message_is_titled_with_its_tool(content):
    message = {"type": "tool", "content": content, "name": "prices", "tool_call_id": "25"}
    assert Checker([message]).sources == (Source(RIGHT, "prices"),)


class Frame(list):
    columns = ("text",)


def looped():
    record = {"plan": "Pro"}
    record["self"] = record
    return record


@pytest.mark.parametrize(
    ("sources", "cause"),
    [
        ([{"path": "plans.md"}], 'no "text"'),
        ({}, 'no "text"'),
        ([object()], "not object"),
        (Frame(["text"]), "not Frame"),
        ([looped()], "JSON"),
    ],
)
def test_what_holds_no_text_is_refused(sources, cause):
    with pytest.raises(InputError, match=cause):
        Checker(sources)


def test_the_large_limits():
    assert Limits.large() == Limits(sources=2_000, source_chars=5_000_000)


@pytest.mark.parametrize(
    "text",
    [
        '[{"plan": "Pro", "price": "$20"}, {"plan": "Team", "price": "$25"}]',
        "plan,price\nPro,$20\nTeam,$25\n",
        '<plans><plan name="Pro" price="$20"/><plan name="Team" price="$25"/></plans>',
    ],
)
def test_extra_keys_do_not_change_how_the_text_is_read(text):
    answer = "The Pro plan's price is $25. The Team plan's price is $25."
    report = check(answer, {"text": text, "author": "Dana <dana@example.com>"})
    findings = [each.findings for each in report.sentences]
    assert findings == [each.findings for each in check(answer, text).sentences]
    assert report.sentences[0].suggested == ["$20"]
