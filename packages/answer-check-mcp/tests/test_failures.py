"""A run that goes wrong never looks like a verdict, and leaves nothing behind."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from answer_check_core import Checker

COMMAND = Path(sys.executable).with_name("answer-check")
RIGHT = "The Pro plan costs $20 a month."
ROW = json.dumps({"answer": RIGHT, "sources": [RIGHT]}) + "\n"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and /proc")


@pytest.mark.parametrize("error", [KeyError("two\nlines"), MemoryError(), RecursionError("deep")])
@pytest.mark.parametrize("words", [("check", "-", "-s", "a.md"), ("eval", "--smoke"), ("demo",)])
def test_an_unexpected_exception_exits_2_with_one_line(cli, monkeypatch, error, words):
    def broken(*args, **options):
        raise error

    monkeypatch.setattr(Checker, "check", broken)
    result = cli(*words, files={"a.md": RIGHT}, stdin="Pro is $20.")
    assert (result.code, result.out, len(result.err.splitlines())) == (2, "", 1)
    assert "did not finish" in result.err


@on_linux
@pytest.mark.parametrize("words", [["demo"], ["batch", "-", "--json"], ["explain"]])
def test_a_full_disk_exits_2_with_one_line(words):
    with Path("/dev/full").open("w") as full:
        options = {"input": ROW, "stdout": full, "text": True}
        result = subprocess.run([COMMAND, *words], stderr=subprocess.PIPE, **options)
        assert subprocess.run([COMMAND, *words], stderr=full, **options).returncode == 2
    assert result.returncode == 2
    assert result.stderr == "error: No space left on device. The command did not finish.\n"


@pytest.fixture
def running_batch(tmp_path):
    """A batch on two workers that has printed its first row, and the workers' ids."""
    (tmp_path / "rows.jsonl").write_text(ROW * 100_000)
    words = [COMMAND, "batch", tmp_path / "rows.jsonl", "--json", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, start_new_session=True, **pipes) as batch:
        try:
            batch.stdout.readline()
            children = Path(f"/proc/{batch.pid}/task/{batch.pid}/children").read_text().split()
            commands = {int(pid): Path(f"/proc/{pid}/cmdline").read_bytes() for pid in children}
            yield batch, [pid for pid, line in commands.items() if b"spawn_main" in line]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(batch.pid, signal.SIGKILL)


@on_linux
def test_a_killed_worker_exits_2_with_one_line(running_batch):
    batch, workers = running_batch
    os.kill(workers[0], signal.SIGKILL)
    _, errors = batch.communicate(timeout=60)
    assert (batch.returncode, len(errors.splitlines())) == (2, 1)
    assert "A worker was killed" in errors


@on_linux
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_a_killed_batch(running_batch, name):
    batch, workers = running_batch
    batch.send_signal(signal.Signals[name])
    # Workers share these pipes, which stay open for as long as one of them lives.
    batch.communicate(timeout=60)
    assert (len(workers), batch.returncode) == (2, -signal.Signals[name])
