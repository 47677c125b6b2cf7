"""The Ray Data recipe gives the reports of `batch`, and a bad row does not stop it."""

import json
import runpy
from pathlib import Path

import pytest

pytestmark = pytest.mark.ray

run_recipe = runpy.run_path(str(Path(__file__).with_name("local_ray.py")))["run_recipe"]
SOURCES = [{"text": "The Pro plan costs £20 a month.", "title": "plans.md"}]
ROWS = [
    *(
        {"answer": f"The Pro plan costs £{15 + n % 10} a month.", "sources": SOURCES}
        for n in range(450)
    ),
    {"answer": "You have 12 people.", "sources": SOURCES, "question": "We have 12 people."},
    {"answer": "I don't know.", "sources": []},
    {"answer": "It costs £5.", "sources": None},
    {"answer": None, "sources": SOURCES},
    {"answer": "Long. " * 5_000, "sources": SOURCES},
]
ROWS = [{"id": f"row-{number}", "question": None} | row for number, row in enumerate(ROWS)]
BAD_LINES = [b'{"answer": "cut', b'{"answer": "caf\xe9", "sources": "x"}', b"[1]"]


@pytest.mark.parametrize("kind", ["jsonl", "parquet"])
def test_the_recipe_agrees_with_batch(command, tmp_path, kind):
    import pyarrow as pa
    import pyarrow.parquet as pq

    lines = [json.dumps(row, ensure_ascii=False).encode() for row in ROWS]
    lines[5:5] = BAD_LINES * (kind == "jsonl")
    logs = tmp_path / "logs.jsonl"
    logs.write_bytes(b"\n".join(lines))
    printed = command("batch", str(logs), "--json").stdout.splitlines()
    expected = {
        row["id"] or f"{logs}:{row['line']}": row["report"] for row in map(json.loads, printed)
    }
    if kind == "parquet":
        logs = tmp_path / "logs"
        pq.write_to_dataset(pa.Table.from_pylist(ROWS), logs)

    done = run_recipe(kind, logs, tmp_path / "reports", workers=2)

    assert done.returncode == 0, done.stderr
    results = pq.read_table(tmp_path / "reports").to_pylist()
    assert len(results) == len(lines)
    assert {row["id"]: json.loads(row["report"] or "null") for row in results} == expected
    assert sum(bool(row["error"]) for row in results) == 2 + len(lines) - len(ROWS)
    assert sum(bool(row["passed"]) for row in results) == 45 + 2
