import argparse
import csv
import io
import itertools
import json
from pathlib import Path

import pytest

from answer_check_core import Limits
from answer_check_mcp._batch.checking import check_rows
from answer_check_mcp._batch.columns import Columns
from answer_check_mcp._cli import batch
from answer_check_mcp._io.records import read_records

PASSAGES = ["Delivery is by post.", "The Pro plan costs £20 a month."]
RIGHT, WRONG = "The Pro plan costs £20 a month.", "The Pro plan costs £25 a month."
NAMES = [
    ("answer", "sources", "question"),
    ("response", "retrieved_contexts", "user_input"),
    ("actual_output", "retrieval_context", "input"),
    ("Actual Output", "retrievalContext", " INPUT "),
]


def json_lines(*answers):
    return "".join(json.dumps({"answer": text, "sources": PASSAGES}) + "\n" for text in answers)


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def results(cli, name, content, *options):
    out = cli("batch", name, "--json", *options, files={name: content}).out
    return [json.loads(line) for line in out.splitlines()]


def verdicts(rows):
    return [(row["line"], row["report"] and row["report"]["passed"]) for row in rows]


@pytest.mark.parametrize("names", NAMES)
def test_column_names_are_known_in_both_formats(cli, names):
    rows = [(WRONG, PASSAGES, ""), ("You have 12 people.", PASSAGES, "We have 12 people.")]
    lines = "\n".join(json.dumps(dict(zip(names, row, strict=True))) for row in rows)
    assert verdicts(results(cli, "a.jsonl", lines)) == [(1, False), (2, True)]
    assert verdicts(results(cli, "a.csv", table([names, *rows]))) == [(2, False), (3, True)]


@pytest.mark.parametrize(
    ("column", "cell", "expected"),
    [
        ("sources", '["a", {"text": "b", "title": "T"}]', ["a", {"text": "b", "title": "T"}]),
        ("contexts", "['a\\nb', \"it's\"]", ["a\nb", "it's"]),
        ("contexts", "['a'\n 'b']", ["a", "b"]),
        ("retrieval_context", "a|b", ["a", "b"]),
        ("retrieval_context", "| a | b |\n|--|--|", ["| a | b |\n|--|--|"]),
        ("retrieval_context", "Plans | Docs\na|b || c", ["Plans | Docs\na", "b || c"]),
        ("context", "a|| b |\n|--|\n| c ||d", ["a", "| b |\n|--|\n| c |", "d"]),
        ("contexts", "[Document(id=None, page_content='a')]", [{"id": None, "page_content": "a"}]),
        ("contexts", "[Run(print('a'))]", ["[Run(print('a'))]"]),
        ("sources", '[{"plan": "Pro"}]', ['[{"plan": "Pro"}]']),
        ("sources", "[1] a|b", ["[1] a|b"]),
    ],
)
def test_a_cell_of_sources_is_read_as_its_writer_meant(column, cell, expected):
    assert (
        Columns.named().arguments({"answer": "x", column: cell}, from_table=True)["sources"]
        == expected
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_spreadsheet_export_gives_the_same_verdicts(cli, encoding, delimiter):
    rows = [["Run of 3 May"], [], NAMES[0], [f"Hi,\n\n{WRONG}", PASSAGES, ""], ["", "", ""]]
    data = table([*rows, [RIGHT, PASSAGES]], delimiter=delimiter).encode(encoding)
    assert verdicts(results(cli, "a.csv", data)) == [(4, False), (8, True)]


def test_a_json_array_is_read_with_its_lines(cli):
    rows = [{"answer": text, "sources": RIGHT} for text in (RIGHT, WRONG)]
    assert verdicts(results(cli, "a.json", json.dumps(rows, indent=2))) == [(2, True), (6, False)]


@pytest.mark.parametrize("name", ["a.json", "a.csv"])
def test_rows_that_broken_syntax_may_hide_pass_no_gate(cli, name):
    row, line = json.dumps({"answer": RIGHT, "sources": RIGHT}), f"{RIGHT},{RIGHT}\n"
    files = {
        "a.json": "[" + f"{row}," * 9 + "{'answer': 'x'}," * 50 + f"{row}]",
        "a.csv": f'answer,sources\n{line * 10}"{line * 50}',
    }
    result = cli("batch", name, "--min-pass-rate", "90%", files=files)
    assert (result.code, "10 passed" in result.err) == (2, True)
    assert "pass rate is not known" in result.err


def test_bad_json_rows_are_reported_and_the_rest_go_on(cli):
    bad = ['{"answer": "cut', "[1]", '{"answer": "x"}', '{"answer": [], "sources": "x"}']
    bad += ['{"answer": "x", "sources": [7]}', '{"answer": "x", "response": "y", "sources": "z"}']
    result = cli("batch", "-", stdin="\n".join(bad) + "\n\n" + json_lines(WRONG, RIGHT))
    assert result.code == 2
    assert [line.split(":")[2] for line in result.err.splitlines()[:6]] == list("123456")
    assert result.out.startswith("<stdin>:8: ")
    assert "8 rows: 1 passed (12.5%), 1 failed, 6 could not be checked." in result.err


def test_bad_csv_rows_are_reported_and_the_rest_go_on(cli):
    text = f'answer,sources\nIt is £1,200,{RIGHT}\n"a" b,c\n{RIGHT},{RIGHT}\n"open,c\nd,e\n'
    rows = results(cli, "a.csv", text)
    assert verdicts(rows) == [(2, None), (3, None), (4, True), (5, None)]
    assert "3 cells" in rows[0]["error"]
    assert "Lines 5 to 6 were not checked" in rows[3]["error"]


def test_a_row_carries_its_id_and_grounding_options(cli):
    header = ["id", "answer", "sources", "expected_facts", "must_abstain"]
    rows = [["a", RIGHT, RIGHT, "['by post']", ""], ["b", "I don't know.", "", "", "TRUE"]]
    found = results(cli, "a.csv", table([header, *rows]))
    assert [(row["id"], row["report"]["passed"]) for row in found] == [("a", False), ("b", True)]


def test_other_columns_can_be_named(cli):
    text = table([("reply", "docs"), (WRONG, RIGHT)])
    refused = cli("batch", "a.csv", files={"a.csv": text})
    assert refused.code == 2
    assert "--answer-column" in refused.err
    named = results(cli, "a.csv", text, "--answer-column", "reply", "--sources-column", "docs")
    assert verdicts(named) == [(2, False)]


@pytest.mark.parametrize(("rate", "code"), [("0.75", 0), ("75%", 0), ("76%", 1), ("75", 2)])
def test_the_gate(cli, rate, code):
    rows = json_lines(RIGHT, RIGHT, RIGHT, WRONG)
    assert cli("batch", "-", "--min-pass-rate", rate, stdin=rows).code == code


def test_an_empty_file_does_not_pass_the_gate(cli):
    assert cli("batch", "-", "--min-pass-rate", "0", stdin="\n").code == 2


def test_jobs_keep_the_input_order(cli):
    rows = json_lines(*(f"The Pro plan costs £{price} a month." for price in range(1, 70))) + "x\n"
    assert results(cli, "a.jsonl", rows, "--jobs", "2") == results(cli, "a.jsonl", rows)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_results_come_before_the_input_ends(jobs):
    parser = argparse.ArgumentParser()
    batch.add_parser(parser.add_subparsers())
    lines = itertools.repeat(json_lines(RIGHT), 10_000)
    args = parser.parse_args(["batch", "-", "--jobs", jobs])
    outcomes = check_rows(
        read_records(lines, "f", Columns.named(), Limits()), args, Columns.named()
    )
    assert next(outcomes).report.passed
    outcomes.close()
    assert len(list(lines)) > 9_900


@pytest.mark.parametrize("name", ["deepeval.jsonl", "deepeval.csv"])
def test_deepevals_exports_give_the_reports_of_its_json(cli, name):
    def reports(file):
        content = Path(__file__).with_name("data").joinpath(file).read_bytes()
        return [row["report"] for row in results(cli, file, content)]

    expected = reports("deepeval.json")
    assert [report["passed"] for report in expected] == [
        True,
        False,
        False,
        True,
        False,
        True,
        True,
    ]
    assert expected[4]["sentences"][0]["evidence"][0]["quote"] == "Pro costs $20 a month."
    assert reports(name) == expected


def conversation(answer):
    call = {"id": "c", "type": "function", "function": {"name": "search", "arguments": "{}"}}
    return [
        {"role": "user", "content": "What does Pro cost?"},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c", "content": RIGHT},
        {"role": "assistant", "content": answer},
    ]


DOCUMENTS = [{"page_content": text, "metadata": {"source": "plans.md"}} for text in PASSAGES]
SHAPES = {
    "messages": lambda answer: {"messages": conversation(answer)},
    "history": lambda answer: {"messages": conversation("")[:-1], "response": answer},
    "chat": lambda answer: {"messages": conversation(answer)[::3], "contexts": PASSAGES},
    "documents": lambda answer: {"answer": answer, "source_documents": DOCUMENTS},
    "nested": lambda answer: {"outputs": {"answer": answer}, "inputs": {"context": PASSAGES}},
    "dotted": lambda answer: {
        "reference.answer": RIGHT,
        "inputs.answer": RIGHT,
        "outputs.answer": answer,
        "outputs.documents": DOCUMENTS,
    },
}


@pytest.mark.parametrize("shape", SHAPES)
def test_rows_as_pipelines_log_them(cli, shape):
    rows = [SHAPES[shape](answer) for answer in (RIGHT, WRONG)]
    found = results(cli, "a.jsonl", "\n".join(map(json.dumps, rows)))
    assert verdicts(found) == [(1, True), (2, False)]
    assert found[1]["report"]["sentences"][0]["reasons"] == ["wrong_value"]
    from_table = results(cli, "a.csv", table([rows[0], *(row.values() for row in rows)]))
    assert [row["report"] for row in from_table] == [row["report"] for row in found]


def test_a_named_column_may_lead_into_objects_and_lists(cli):
    row = json.dumps({"choices": [{"message": {"content": WRONG}}], "trace": {"hits": PASSAGES}})
    named = ("--answer-column", "choices.0.message.content", "--sources-column", "trace.hits")
    assert verdicts(results(cli, "a.jsonl", row, *named)) == [(1, False)]


def test_options_apply_to_a_conversation_too(cli):
    row = json.dumps({"messages": conversation(WRONG)})
    [found] = results(cli, "a.jsonl", row, "--disable", "wrong_value")
    assert "wrong_value" not in found["report"]["sentences"][0]["reasons"]
    assert (
        "--max-answer-chars" in results(cli, "a.jsonl", row, "--max-answer-chars", "5")[0]["error"]
    )


@pytest.mark.parametrize("history", [{}, {"messages": conversation("")[:1]}])
@pytest.mark.parametrize("nothing", [[], None, "", "[]", [""], [{"page_content": " "}]])
def test_with_empty_retrieval_only_a_refusal_passes(cli, nothing, history):
    answers = ["I couldn't find that in the documents.", RIGHT, "Refunds are always accepted."]
    rows = [{"response": text, "retrieved_contexts": nothing, **history} for text in answers]
    result = cli("batch", "-", stdin="\n".join(map(json.dumps, rows)))
    assert result.code == 0
    assert "3 rows: 1 passed (33.3%), 2 failed, 0 could not be checked." in result.err
