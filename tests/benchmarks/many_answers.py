"""Rows a second under `batch` and under the Ray Data recipe, for one and two workers.

    uv run nox -s throughput -- [ROWS]

The rows are core's natural answers, repeated. Times are by the clock, so use an idle machine.
"""

import runpy
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import pyarrow.parquet as pq

ROOT = Path(__file__).parents[2]
ANSWERS = ROOT / "packages/answer-check-core/tests/data/natural"
run_recipe = runpy.run_path(str(ROOT / "tests/local_ray.py"))["run_recipe"]


def batch(logs, workers):
    words = [Path(sys.executable).with_name("answer-check"), "batch", logs, "--json"]
    done = subprocess.run([*words, f"--jobs={workers}"], capture_output=True, check=True)
    return done.stdout.count(b"\n")


def ray_data(logs, workers):
    reports = logs.with_name(f"{logs.stem}-reports-{workers}")
    done = run_recipe("jsonl", logs, reports, workers)
    assert done.returncode == 0, done.stderr
    return pq.read_table(reports)["error"].null_count


def seconds(run, lines, rows, workers, folder):
    logs = Path(folder, f"{rows}.jsonl")
    logs.write_bytes(b"\n".join(islice(cycle(lines), rows)))
    start = time.perf_counter()
    checked = run(logs, workers)
    assert checked == rows, f"{checked} of {rows} rows were checked"
    return time.perf_counter() - start


def main():
    rows = int(sys.argv[1]) if sys.argv[1:] else 4_000
    files = sorted(ANSWERS.glob("*.jsonl"))
    lines = [line for file in files for line in file.read_bytes().splitlines()]
    print(f"{rows:,} rows of {sum(map(len, lines)) // len(lines):,} bytes on average.\n")
    print(
        "| | Workers | Rows a second, start-up included | A job of one row |\n|---|---:|---:|---:|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, run in (("`batch`", batch), ("Ray Data", ray_data)):
            for workers in (1, 2):
                one, whole = (seconds(run, lines, size, workers, folder) for size in (1, rows))
                print(f"| {name} | {workers} | {rows / whole:.0f} | {one:.1f} s |", flush=True)


if __name__ == "__main__":
    main()
