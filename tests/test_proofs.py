"""Proofs through a real MCP client, the command and a batch."""

import json

import pytest

LEASE = "Rent is $1,900 a month, and the deposit is $2,450. Leaving early costs a $75 fee."
DRAFT = "For you it would come to about $1,425."
PROOFS = [{"claim": "$1,425", "working": "$1,900 * 2 + $75 - $2,450"}]


@pytest.mark.anyio
async def test_an_agent_answers_back_with_its_working(connect):
    async with connect() as client:
        assert "`proofs`" in client.instructions

        async def checked(**arguments):
            return await client.call_tool("check_answer", {"answer": DRAFT, **arguments})

        first = (await checked(sources=[LEASE], strict=True)).structured_content
        again = {"sources_id": first["sources_id"], "strict": True, "brief": True}
        proved = (await checked(**again, proofs=PROOFS)).structured_content
        misquoted = [{"claim": "$1,425", "quote": "Leaving early costs $1,425"}]
        refuted = (await checked(**again, proofs=misquoted)).structured_content
        malformed = await checked(**again, proofs=[{"claim": "$9", "working": "3 * 3"}])
    assert (first["passed"], proved["passed"]) == (False, True)
    assert "`proofs`" in first["next_step"]
    assert refuted["sentences"][0]["reasons"] == ["quote_absent"]
    assert malformed.is_error
    assert "is not in the answer" in malformed.content[0].text


@pytest.fixture
def check_draft(command, tmp_path):
    files = {"draft.md": DRAFT, "lease.md": LEASE, "proofs.json": json.dumps(PROOFS), "cut": "[{"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return lambda *more: command("check", "draft.md", "-s", "lease.md", *more)


def test_the_command_reads_proofs_from_a_file(check_draft):
    assert check_draft("--strict").returncode == 1
    assert check_draft("--strict", "--proofs", "proofs.json").returncode == 0
    cut = check_draft("--proofs", "cut")
    assert (cut.returncode, "cut is not JSON" in cut.stderr) == (2, True)


def test_the_command_explains_its_verdicts(check_draft):
    assert '  value_absent "$1,425": wrong 0.' in check_draft("--explain").stdout
    assert json.loads(check_draft("--explain", "--json").stdout) == json.loads(
        check_draft("--json").stdout
    )


def test_a_batch_row_may_hold_proofs(command, tmp_path):
    row = {"answer": DRAFT, "sources": [LEASE]}
    rows = [row, row | {"proofs": PROOFS}, row | {"proofs": json.dumps(PROOFS)}]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    run = command("batch", "rows.jsonl", "--strict", "--json")
    passed = [json.loads(line)["report"]["passed"] for line in run.stdout.splitlines()]
    assert passed == [False, True, True]
