"""The manual's examples run as written, and its links resolve.

A page's `sh` and `python` blocks run in order in one empty folder, each in its own process, and
must exit 0. Two comments, on the line before a block, change that:

    <!-- not run: it installs packages -->    the block is left out, for the reason given
    <!-- output -->                           the block is what the one before it prints

In an output block, a line of three dots stands for any lines. Other languages are not run, though
`json` and `toml` must parse. Examples get a local mirror of a small UK index in `./mirror` if they
name it, and no judge.
"""

import hashlib
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("packages/*/README.md")),
]
BLOCK = re.compile(
    r"^(?:<!-- (?P<mark>[^\n]*) -->\n+)?(?P<indent> *)(?P<fence>```+)(?P<language>\w*)\n"
    r"(?P<code>.*?)^(?P=indent)(?P=fence)$",
    re.MULTILINE | re.DOTALL,
)
RUNNERS = {"sh": ["sh", "-e", "-c"], "python": [sys.executable, "-W", "error", "-c"]}
PARSERS = {"json": json.loads, "toml": tomllib.loads}
# What would install something, or reach past this machine. It is refused before anything runs.
NEEDS_A_NETWORK = re.compile(
    r"(?:^|[|;&(])\s*(?:python3? -m )?(?:pipx?|uvx?|nox|git|curl|wget|claude)\s"
    r"|uk download(?!.* --from mirror\b)|download_index\((?!.*mirror=\"mirror\")"
    r"|--judge-|ANSWER_CHECK_JUDGE|MCP_VERIFY_MODE|build_client\(",
    re.MULTILINE,
)


@dataclass
class Block:
    language: str
    code: str
    mark: str
    line: int
    output: str | None = None


def blocks(text):
    found = []
    for match in BLOCK.finditer(text):
        code = re.sub(f"(?m)^{match['indent']}", "", match["code"])
        if match["mark"] == "output":
            found[-1].output = code
        else:
            line = text.count("\n", 0, match.start("fence")) + 1
            found.append(Block(match["language"], code, match["mark"] or "", line))
    return found


def examples(text):
    return [b for b in blocks(text) if b.language in RUNNERS and not b.mark.startswith("not run: ")]


def run_examples(text, folder):
    chosen = examples(text)
    for block in chosen:
        refused = NEEDS_A_NETWORK.search(block.code)
        assert not refused, f"line {block.line}: mark it `not run`, because of {refused[0]!r}"
    if any("mirror" in block.code for block in chosen):
        write_mirror(folder / "mirror")
    # Nothing of the caller's settings, so that no example finds a judge, a key or an index.
    environment = {
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.defpath]),
        "HOME": str(folder),
        "PYTHONUTF8": "1",
    }
    for block in chosen:
        done = subprocess.run(
            [*RUNNERS[block.language], block.code],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert done.returncode == 0, f"line {block.line} failed:\n{done.stdout}{done.stderr}"
        assert "Traceback" not in done.stderr, f"line {block.line} crashed:\n{done.stderr}"
        if block.output is not None:
            assert is_shown(done.stdout, block.output), f"line {block.line} prints:\n{done.stdout}"


def is_shown(printed, shown):
    lines = [line.rstrip() for line in shown.splitlines()]
    pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)
    return re.fullmatch(pattern, "".join(f"{line.rstrip()}\n" for line in printed.splitlines()))


def write_mirror(mirror):
    small_index = runpy.run_path(str(ROOT / "packages/answer-check-uk/tests/small_index.py"))
    (mirror / "unpacked").mkdir(parents=True)
    index = small_index["write_index"](mirror / "unpacked")
    archive = Path(shutil.make_archive(mirror / "index-uk-2026-09-28", "gztar", index))
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    (mirror / "SHA256SUMS").write_text(f"{digest}  {archive.name}\n")


def read(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", BLOCK.sub("", read(page)))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def dead_links(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", read(page)))
    dead = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)", prose):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            dead.append(link)
    return dead


def over(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


# test_recipes.py runs the recipes, which need their frameworks.
@over([page for page in PAGES if examples(read(page)) and page.name != "recipes.md"])
def test_the_examples_run(page, tmp_path):
    run_examples(read(page), tmp_path)


@over(PAGES)
def test_every_block_has_a_known_language_and_data_parses(page):
    for block in blocks(read(page)):
        assert block.language in {*RUNNERS, *PARSERS, "text", "yaml"}, f"line {block.line}"
        if block.language in PARSERS:
            PARSERS[block.language](block.code)


@over(PAGES)
def test_relative_links_resolve(page):
    assert dead_links(page) == []


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```sh\nfalse\ntrue\n```", "line 1 failed"),
        ("Try:\n\n```python\nassert 1 == 2\n```", "line 3 failed"),
        ("```sh\necho 1\n```\n\n<!-- output -->\n```text\n2\n```", "prints"),
        ("```sh\necho 1\n```\n\n<!-- output -->\n```text\n...\n2\n```", "prints"),
        ("```sh\necho uk download\n```", "not run"),
    ],
)
def test_a_broken_example_is_noticed(text, complaint, tmp_path):
    with pytest.raises(AssertionError, match=complaint):
        run_examples(text, tmp_path)


def test_a_dead_link_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `b_c`\n[1](#a-b_c) [2](page.md) [3](#d) [4](gone.md) [5](https://e.test)")
    assert dead_links(page) == ["#d", "gone.md"]
