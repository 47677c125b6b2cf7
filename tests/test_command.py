"""The installed command, run as a user would."""

import base64
import json
import os
import pty
import subprocess
import sys

import pytest

PRICE = "The Pro plan costs $25 a month."


def test_the_example(command, example, tmp_path):
    (tmp_path / "plans.md").write_text(example.source)
    result = command("check", "-", "--source", "plans.md", "--json", stdin=example.draft)
    assert result.returncode == 1
    assert [item["status"] for item in json.loads(result.stdout)["sentences"]] == example.verdicts


def test_the_demo_shows_the_verdicts_in_any_locale(command, example):
    result = command("demo", env={"LC_ALL": "C", "PYTHONIOENCODING": "ascii"})
    assert result.returncode == 0
    shown = result.stdout.partition("draft.md:\n")[2].splitlines()[:4]
    assert [line.split()[0] for line in shown] == example.verdicts


def test_a_pdf_gives_pages_and_names_those_it_cannot_read(command, make_pdf, tmp_path):
    wrapped = ["The Pro plan, which is our most popu-", "lar one, costs $20 a month."]
    (tmp_path / "plans.pdf").write_bytes(make_pdf(["Welcome."], None, wrapped))
    result = command("check", "-", "--source", "plans.pdf", stdin=PRICE)
    assert result.returncode == 1
    assert "plans.pdf, page 3" in result.stdout
    assert "scanned pages whose pictures were not read: 2." in result.stderr


@pytest.mark.parametrize(("keep", "cause"), [(None, "scanned PDF"), (60, "damaged PDF")])
def test_an_unreadable_pdf_is_named(command, make_pdf, tmp_path, keep, cause):
    (tmp_path / "scan.pdf").write_bytes(make_pdf(None)[:keep])
    result = command("check", "-", "--source", "scan.pdf", stdin=PRICE)
    assert result.returncode == 2
    assert cause in result.stderr


def test_a_locked_pdf_is_named(command, make_pdf, tmp_path):
    key = "ab" * 32
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{key}> /U <{key}> >> /Root"
    (tmp_path / "locked.pdf").write_bytes(make_pdf([PRICE]).replace(b"/Root", lock.encode()))
    assert "with a password" in command("check", "-", "-s", "locked.pdf", stdin=PRICE).stderr


def test_a_batch_gates_on_several_jobs(command, example):
    row = json.dumps({"response": PRICE, "retrieved_contexts": [example.source]}) + "\n"
    result = command("batch", "-", "--jobs", "2", "--min-pass-rate", "50%", stdin=row * 20)
    assert result.returncode == 1
    assert "20 rows: 0 passed" in result.stderr


def test_a_terminal_gets_a_progress_bar(server_path, example, tmp_path):
    rows = tmp_path / "rows.jsonl"
    rows.write_text(json.dumps({"answer": PRICE, "sources": example.source}))
    ours, theirs = pty.openpty()
    words = [server_path.removesuffix("-mcp"), "batch", rows, "--json"]
    env = os.environ | {"TERM": "xterm"}
    result = subprocess.run(words, stdout=subprocess.PIPE, stderr=theirs, env=env, check=True)
    shown = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert b"100%" in shown
    assert json.loads(result.stdout)["line"] == 1


def test_the_hook_blocks_a_conflict(command, stop_event, example):
    result = command("hook", stdin=stop_event(PRICE, example.source))
    assert (result.returncode, json.loads(result.stdout)["decision"]) == (0, "block")


def test_the_hook_tells_of_a_pdf_past_the_limit(command, stop_event, make_pdf):
    data = base64.b64encode(make_pdf([PRICE], ["Thanks."])).decode()
    source = {"type": "base64", "media_type": "application/pdf", "data": data}
    event = stop_event(PRICE, [{"type": "document", "source": source}])
    assert "--max-pdf-pages" in command("hook", "--max-pdf-pages", "1", stdin=event).stdout


def test_the_command_starts_without_the_heavy_libraries(command):
    code = "import sys, answer_check_mcp._cli.main as m; m.main(['demo']); print(*sys.modules)"
    loaded = command("-c", code, program=[sys.executable]).stdout.splitlines()[-1].split()
    assert "answer_check_core" in loaded
    heavy = {"mcp", "httpx", "rich", "pypdfium2", "lxml", "legal_rag_router", "multiprocessing"}
    assert not heavy & set(loaded)
