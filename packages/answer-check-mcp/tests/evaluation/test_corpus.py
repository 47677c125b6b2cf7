import csv
import json

import pytest

from answer_check_core import InputError
from answer_check_mcp._evaluation.cases import fingerprint
from answer_check_mcp._evaluation.corpus import load_corpus

RECORD = {"name": "Café Sol", "attributes": {"WiFi": None}}
QA = {"question": "how long", "passages": "passage 1:Boil 9 minutes.\n\npassage 2:Cool it.\n\n"}
SOURCES = [
    {"source_id": "1", "task_type": "QA", "source": "web", "source_info": QA, "prompt": "p"},
    {"source_id": "2", "task_type": "Summary", "source_info": "Rain fell.", "prompt": "p"},
    {"source_id": "3", "task_type": "Data2txt", "source_info": RECORD, "prompt": "p"},
]


def response(response_id, source_id, text, *labels, split="test"):
    fields = {"model": "m", "split": split, "quality": "good", "labels": labels}
    return {"id": response_id, "source_id": source_id, "response": text, **fields}


def label(start, end, text, label_type="Evident Conflict", **flags):
    return {"start": start, "end": end, "text": text, "label_type": label_type, **flags}


@pytest.fixture
def ragtruth(write, tmp_path):
    write(*SOURCES, name="source_info.jsonl")
    wifi = label(7, 11, "WiFi", "Subtle Baseless Info", implicit_true=True, due_to_null=True)
    write(
        response("10", "1", "Boil 5 minutes.", label(5, 14, "5 minutes", implicit_true=False)),
        response("11", "2", "It rained."),
        response(12, 3, "It has WiFi.", wifi),
        response("13", "2", "It poured.", split="train"),
        response("14", "2", "It was") | {"quality": "truncated"},
        response("15", "2", "I cannot say.") | {"quality": "incorrect_refusal"},
        name="response.jsonl",
    )
    return tmp_path


def test_ragtruth_is_joined_into_cases(ragtruth):
    corpus = load_corpus([ragtruth])
    qa, summary, data = corpus.cases
    assert corpus.name == "RAGTruth (test split)"
    assert (qa.id, qa.domain, qa.question, qa.label) == ("10", "QA", "how long", "unsupported")
    assert [(source.title, source.text) for source in qa.sources] == [
        ("passage 1", "Boil 9 minutes."),
        ("passage 2", "Cool it."),
    ]
    assert [(span.start, span.end, span.kind) for span in qa.spans] == [(5, 14, "evident_conflict")]
    assert (summary.sources[0].text, summary.label, summary.spans) == (
        "Rain fell.",
        "supported",
        [],
    )
    assert json.loads(data.sources[0].text) == RECORD
    assert data.spans[0].kind == "subtle_baseless_info+implicit_true+due_to_null"


@pytest.mark.parametrize("names", [["response.jsonl"], ["source_info.jsonl", "response.jsonl"]])
def test_ragtruth_can_be_named_by_its_files(ragtruth, names):
    assert load_corpus([ragtruth / name for name in names]).cases == load_corpus([ragtruth]).cases


@pytest.mark.parametrize(("split", "ids"), [("train", ["13"]), ("all", ["10", "11", "12", "13"])])
def test_ragtruth_splits(ragtruth, split, ids):
    assert [case.id for case in load_corpus([ragtruth], split).cases] == ids


def test_a_shifted_ragtruth_label_follows_its_text(ragtruth, write):
    write(response("1", "2", "Sun, then more Sun.", label(13, 16, "Sun")), name="response.jsonl")
    assert load_corpus([ragtruth]).cases[0].spans[0].start == 15


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (response("1", "9", "Text."), "response.jsonl:1: the source_id '9' is not in"),
        (response("1", "2", "Text.", label(0, 4, "Else")), "marks 'Text', but its text is 'Else'"),
        (response("1", "2", "Text.", split="train"), "no good response in the test split"),
        (response("1", "2", "Text.", split="tset"), "should be 'test' or 'train'"),
    ],
)
def test_bad_ragtruth_responses(ragtruth, write, bad, message):
    write(bad, name="response.jsonl")
    with pytest.raises(InputError, match=message):
        load_corpus([ragtruth])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"task_type": "Chat"}, "should be 'QA', 'Summary' or 'Data2txt'"),
        ({"source_info": "text"}, "must hold `question` and `passages`"),
        ({"source_id": "2"}, "was used for another source"),
    ],
)
def test_bad_ragtruth_sources(ragtruth, write, change, message):
    write(*SOURCES, SOURCES[0] | change, name="source_info.jsonl")
    with pytest.raises(InputError, match=f"source_info.jsonl:4: .*{message}"):
        load_corpus([ragtruth])


@pytest.mark.parametrize("missing", ["response.jsonl", "source_info.jsonl"])
def test_half_of_ragtruth_names_the_other_half(ragtruth, missing):
    (ragtruth / missing).unlink()
    with pytest.raises(InputError, match=f"Give {missing} too"):
        load_corpus([ragtruth])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\n\n"])
def test_files_as_people_save_them(row, write, tmp_path, encoding, line_end):
    rows = [row("a", "The café’s fee is «€5»."), row("b", "Fine.")]
    saved = tmp_path / "saved.jsonl"
    text = line_end.join(json.dumps(each, ensure_ascii=False) for each in rows)
    saved.write_bytes(text.encode(encoding))
    assert load_corpus([saved]).cases == load_corpus([write(*rows)]).cases


def test_a_table_and_an_array_give_the_cases_of_json_lines(row, write, tmp_path):
    rows = [row("a", "It is «5»,\nI think."), row("b", "Fine."), row("c", "Fine.", spans=None)]
    (tmp_path / "a.json").write_text(json.dumps(rows, indent=1))
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows([rows[0], *(each.values() for each in rows)])
    expected = load_corpus([write(*rows)]).cases
    assert load_corpus([tmp_path / "a.json"]).cases == expected
    assert load_corpus([tmp_path / "a.csv"]).cases == expected


def test_offsets_as_data_frames_write_them(row, write):
    (case,) = load_corpus([write(row("a", "«It» is.", spans=[{"start": 0.0, "end": "2"}]))]).cases
    assert (case.spans[0].start, case.spans[0].end) == (0, 2)


def test_the_shortest_form_of_a_case(write):
    path = write({"Sources": "Text.", "answer": "Text.", "label": "Supported"})
    (case,) = load_corpus([path]).cases
    assert (case.id, case.sources[0].text, case.label, case.spans) == (
        "1",
        "Text.",
        "supported",
        None,
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"label": "wrong"}, "`label`: Input should be 'supported' or 'unsupported'"),
        ({"label": "supported"}, "the label is supported, but spans mark"),
        ({"spans": []}, "the label is unsupported, but spans is empty"),
        ({"spans": [{"start": 0, "end": 99}]}, "runs past the answer's 8 characters"),
        ({"spans": [{"start": 4, "end": 2}]}, "marks no text"),
        ({"spans": [{"start": -2, "end": 8}]}, "`spans.0.start`"),
        ({"answer": None}, "`answer`: Field required"),
        ({"sources": [{"body": "x"}]}, "`sources.0.text`"),
        ({"id": "first"}, "the id 'first' is also on line 1"),
    ],
)
def test_a_bad_case_is_named_by_its_line(row, write, change, message):
    path = write(row("first", "Fine."), row("second", "It «is» 5.") | change)
    with pytest.raises(InputError, match=f"cases.jsonl:2: .*{message}"):
        load_corpus([path])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n", "is empty"),
        (b'\n{"id": "a', ":2: Not valid JSON: Unterminated string"),
        (b"[1]", "not list"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
        (b"PK\x03\x04", "application/zip"),
    ],
)
def test_a_file_that_is_not_json_lines(tmp_path, content, message):
    (tmp_path / "bad.jsonl").write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_corpus([tmp_path])


def test_several_files_keep_their_cases_apart(row, write, tmp_path):
    first = write(row(1, "One."), name="hr.jsonl")
    write(row(1, "Two."), row(2, "Three.", domain="vat"), name="tax.jsonl")
    cases = load_corpus([first, tmp_path]).cases
    assert [(case.id, case.domain) for case in cases] == [
        ("1", "hr"),
        ("tax/1", "tax"),
        ("2", "vat"),
    ]


def test_the_fingerprint_follows_labels_and_not_order(row, write):
    def of(*rows):
        return fingerprint(load_corpus([write(*rows)]).cases)

    first, second = row("a", "«One»."), row("b", "Two.")
    assert of(first, second) == of(second, first) != of(row("a", "One."), second)
