"""`brief`, `sources_id` and `path`, through a real MCP client and the installed server."""

import json
import os

import pytest

from answer_check_core import Report

pytestmark = pytest.mark.anyio

RIGHT = "The Pro plan costs $20 a month."
WRONG = "The Pro plan costs $25 a month."
SECRET = "The Pro plan costs $77 a month."
FILLER = "Jam is kept in the old barn behind the mill.\n"


async def check(client, answer=WRONG, **arguments):
    """The report, or the text of the error."""
    result = await client.call_tool("check_answer", {"answer": answer, **arguments})
    return result.content[0].text if result.is_error else result.structured_content


@pytest.fixture
def root(tmp_path):
    folder = tmp_path / "root"
    for name, text in {
        "root/docs/1-barn.txt": FILLER,
        "root/docs/2-pricing.md": RIGHT,
        "root/docs/.env": SECRET,
        "root/.git/config": SECRET,
        "root-two/other.md": SECRET,
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return folder


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_recheck_needs_only_the_id(connect, mode):
    sources = [{"text": RIGHT, "title": "Pricing"}]
    async with connect(mode=mode) as client:
        first = await check(client, sources=sources)
        known = first["sources_id"]
        assert await check(client, sources_id=known) == first
        assert await check(client, sources=[], sources_id=known) == first
        assert await check(client, sources=sources, sources_id=known) == first
        assert (await check(client, RIGHT, sources_id=known))["supported"] == 1
        assert (await check(client, sources=[RIGHT]))["sources_id"] != known
        assert "`sources_id` alone" in await check(client, sources=[FILLER], sources_id=known)
        assert "must be the string" in await check(client, sources_id=7)
    async with connect(mode=mode) as restarted:
        assert "Send the sources again" in await check(restarted, sources_id=known)
        assert await check(restarted, sources=sources, sources_id=known) == first


async def test_the_cache_drops_what_was_used_longest_ago(connect):
    async def id_of(text):
        return (await check(client, sources=[text]))["sources_id"]

    async with connect("--max-cache-bytes", 25_000) as client:
        first, second = [await id_of(f"{RIGHT} {name}. {FILLER * 200}") for name in "AB"]
        await check(client, sources_id=first)
        await id_of(FILLER * 200)
        assert (await check(client, sources_id=first))["unsupported"] == 1
        assert "Send the sources again" in await check(client, sources_id=second)
        assert await id_of(FILLER * 600) is None
    async with connect("--max-cache-bytes", 0) as client:
        assert await id_of(RIGHT) is None


async def test_brief_has_only_what_needs_action(connect):
    source, answer = f"{RIGHT} It includes 5 seats.", f"{WRONG} It includes 5 seats."
    async with connect() as client:
        whole = await check(client, answer, sources=[source])
        brief = await check(client, answer, sources=[source], brief=True)
        passing = await check(client, source, sources=[source], brief=True)
    for name in ("passed", "supported", "unsupported", "unchecked", "next_step", "sources_id"):
        assert brief[name] == whole[name]
    (sentence,) = Report.model_validate(brief).sentences
    assert (sentence.text, sentence.reasons, sentence.suggested) == (
        WRONG,
        ["wrong_value"],
        ["$20"],
    )
    assert sentence.details == whole["sentences"][0]["details"]
    assert RIGHT in sentence.evidence[0].quote
    assert (passing["passed"], passing["sentences"]) == (True, [])
    assert len(json.dumps(brief)) < 0.6 * len(json.dumps(whole))


async def test_without_a_root_no_path_is_opened(connect, root):
    path = str(root / "docs/2-pricing.md")
    async with connect() as client:
        tool = (await client.list_tools()).tools[0]
        assert "path" not in tool.input_schema["properties"]["sources"]["items"]["properties"]
        assert "no --root" in await check(client, sources=[{"path": path}])
        assert (await check(client, sources=[{"path": path, "text": WRONG}]))["passed"]


async def test_a_path_may_be_any_kind_of_file_or_a_folder(connect, root, make_pdf):
    (root / "prices.pdf").write_bytes(make_pdf([RIGHT], None))
    (root / "notepad.txt").write_text(RIGHT, encoding="utf-16")
    async with connect("--root", root.with_name("root-two"), "--root", root) as client:
        for path in ("prices.pdf", "notepad.txt", str(root / "notepad.txt"), "docs/../prices.pdf"):
            report = await check(client, sources=[FILLER, {"path": path}])
            assert report["sentences"][0]["suggested"] == ["$20"]
            assert report["files"] == {"1": os.path.basename(path)}  # noqa: PTH119
            assert ("scanned" in report["checked"]) == path.endswith(".pdf")
        report = await check(client, sources=json.dumps([{"path": "docs"}]), brief=True)
        assert report["files"] == {"1": "docs/2-pricing.md"}
        assert await check(client, sources_id=report["sources_id"], brief=True) == report
        (root / "docs/2-pricing.md").write_text(WRONG + " It is new.")
        assert (await check(client, sources=[{"path": "docs"}]))["passed"]


async def test_a_saved_draft_does_not_vouch_for_itself(connect, root):
    (root / "draft.md").write_text(WRONG + "\n")
    async with connect("--root", root) as client:
        report = await check(client, sources=[{"path": "draft.md"}, {"path": "docs"}])
        assert not report["passed"] and "draft.md is a copy of the answer" in report["checked"]
        assert "No file could be used" in await check(client, sources=[{"path": "draft.md"}])


async def test_a_pdf_has_a_limit_on_its_pages(connect, root, make_pdf):
    (root / "prices.pdf").write_bytes(make_pdf([RIGHT], ["Thanks."]))
    async with connect("--root", root, "--max-pdf-pages", 1) as client:
        assert "--max-pdf-pages" in await check(client, sources=[{"path": "prices.pdf"}])


async def test_nothing_outside_hidden_or_odd_is_read(connect, root):
    outside = root.with_name("root-two")
    (root / "docs/out.md").symlink_to(outside / "other.md")
    (root / "docs/shown.md").symlink_to(root / "docs/.env")
    (root / "elsewhere").symlink_to(outside)
    os.mkfifo(root / "docs/pipe")
    (root / "docs/prod.env").write_text(SECRET)
    (root / "docs/draft.md").write_text(WRONG + "\n")
    refusals = {
        "outside": ["../root-two/other.md", "../root-two/none.md", str(outside), "docs/out.md"],
        "is outside": ["elsewhere", "elsewhere/other.md", ".."],
        "may hold secrets": ["docs/prod.env"],
        "hidden": ["docs/.env", ".git", ".git/config", "docs/shown.md"],
        "not an ordinary file": ["docs/pipe", "missing.md", "-", "a" * 300],
        "must name a file": [" ", "a\0b"],
    }
    async with connect("--root", root) as client:
        for cause, paths in refusals.items():
            for path in paths:
                assert cause in await check(client, sources=[{"path": path}]), path
        report = await check(client, sources=[{"path": "."}])
    assert report["sentences"][0]["suggested"] == ["$20"]
    assert "$77" not in json.dumps(report)
    assert report["checked"].count("Left out") == 5 and "1 more such" in report["checked"]


async def test_files_have_their_own_limits(connect, root):
    long = FILLER * 5000 + RIGHT
    (root / "long.txt").write_text(long)
    async with connect("--root", root) as client:
        report = await check(client, sources=[{"path": "long.txt"}])
        assert report["sentences"][0]["suggested"] == ["$20"]
        assert await check(client, sources_id=report["sources_id"]) == report
        assert (await check(client, sources=[{"path": "docs/2-pricing.md"}] * 60))["unsupported"]
        for beside in ([], [{"path": "docs"}]):
            assert "--max-source-chars" in await check(client, sources=[long, *beside])
    async with connect("--root", root, "--max-path-chars", 1000, "--max-path-files", 3) as client:
        assert "--max-path-chars" in await check(client, sources=[{"path": "long.txt"}])
        assert "--max-path-files" in await check(client, sources=[{"path": "docs"}] * 2)


@pytest.mark.parametrize("folder", ["missing", ""])
def test_a_root_must_be_a_folder(command, server_path, folder):
    result = command("--root", folder, program=[server_path])
    assert result.returncode == 2
    assert "--root must be a folder" in result.stderr


def test_a_root_is_not_served_over_http_without_a_token(command, server_path, root):
    result = command("--http", "--port", "0", "--root", root, program=[server_path])
    assert result.returncode == 2
    assert "ANSWER_CHECK_TOKEN" in result.stderr


async def test_the_tool_definitions_stay_small(connect):
    async with connect() as client:
        tools = (await client.list_tools()).tools
    text = "".join(tool.model_dump_json(by_alias=True, exclude_none=True) for tool in tools)
    assert len(text) < 7000 and "$ref" not in text
