import argparse
import csv
import io
import itertools
import json

import pytest

from answer_check_mcp._batch.checking import check_rows
from answer_check_mcp._batch.columns import Columns
from answer_check_mcp._batch.rows import read_rows
from answer_check_mcp._cli import batch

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
        ("sources", '[{"plan": "Pro"}]', ['[{"plan": "Pro"}]']),
        ("sources", "[1] a|b", ["[1] a|b"]),
    ],
)
def test_a_cell_of_sources_is_read_as_its_writer_meant(column, cell, expected):
    assert (
        Columns().arguments({"answer": "x", column: cell}, from_table=True)["sources"] == expected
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
    outcomes = check_rows(read_rows(lines, "f", Columns()), args, Columns())
    assert next(outcomes).report.passed
    outcomes.close()
    assert len(list(lines)) > 9_900
