"""Installs outside the checkout, in each way that the docs give."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

pytestmark = [pytest.mark.install, pytest.mark.anyio]
ROOT = Path(__file__).parent.parent


def run(*words, cwd):
    subprocess.run(words, cwd=cwd, check=True, timeout=900)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a git repository, so that uncommitted changes are tested too."""
    copy = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT / "packages", copy / "packages")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    run("git", "init", "--quiet", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", *author, "commit", "--quiet", "--no-gpg-sign", "--no-verify", "-m", "Copy", cwd=copy)
    return copy


@pytest.fixture(scope="module")
def wheels(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run("uv", "build", "--quiet", "--all-packages", "--out-dir", folder, cwd=repository)
    return folder


@pytest.fixture(scope="module")
def pins(tmp_path_factory):
    """So that a new release of a dependency cannot fail a change that is sound."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    path = tmp_path_factory.mktemp("pins") / "constraints.txt"
    path.write_text("\n".join(project["tool"]["uv"]["constraint-dependencies"]))
    return path


@pytest.fixture
def install(wheels, pins, tmp_path):
    def into_new_environment(pattern):
        run("uv", "venv", "--quiet", "--python", sys.executable, "env", cwd=tmp_path)
        chosen = ["--python", "env", "--constraints", pins, *wheels.glob(pattern)]
        run("uv", "pip", "install", "--quiet", *chosen, cwd=tmp_path)
        return tmp_path / "env" / "bin"

    return into_new_environment


async def verdicts(client, example):
    async with client:
        arguments = {"answer": example.draft, "sources": [example.source]}
        report = (await client.call_tool("check_answer", arguments)).structured_content
    return [sentence["status"] for sentence in report["sentences"]]


async def test_the_server_runs_from_a_git_url(repository, pins, connect, example, monkeypatch):
    monkeypatch.chdir(repository.parent)
    words = ["--constraints", pins, "--from", f"git+{repository.as_uri()}", "answer-check-mcp"]
    client = connect(*words, program="uvx", env=dict(os.environ))
    assert await verdicts(client, example) == example.verdicts


async def test_everything_runs_from_wheels(
    install, connect, command, example, make_pdf, stop_event, tmp_path
):
    scripts = install("answer_check_*.whl")
    program = [scripts / "answer-check"]
    client = connect(program=scripts / "answer-check-mcp")
    assert await verdicts(client, example) == example.verdicts

    (tmp_path / "plans.pdf").write_bytes(make_pdf(example.source.splitlines()))
    words = ["check", "-", "--source", "plans.pdf", "--html", "review.html"]
    assert "plans.pdf, page 1" in command(*words, stdin=example.draft, program=program).stdout
    assert "Support is friendly." in (tmp_path / "review.html").read_text(encoding="utf-8")

    row = json.dumps({"answer": example.draft, "sources": example.source})
    assert "1 failed" in command("batch", "-", "--jobs", "2", stdin=row, program=program).stderr
    event = stop_event(example.draft, example.source)
    assert '"block"' in command("hook", stdin=event, program=program).stdout
    assert "recall" in command("eval", "--smoke", program=program).stdout.lower()


def test_core_works_alone(install, command, example):
    code = (
        "import sys; from importlib.util import find_spec; from answer_check_core import check\n"
        "assert not any(map(find_spec, ['mcp', 'httpx', 'httpx2', 'answer_check_mcp']))\n"
        "print(*(sentence.status for sentence in check(*sys.argv[1:]).sentences))"
    )
    python = install("answer_check_core-*.whl") / "python"
    result = command("-c", code, example.draft, example.source, program=[python])
    assert result.stdout.split() == example.verdicts
