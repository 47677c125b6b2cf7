import io
import os
import sys
from types import SimpleNamespace

import pytest

from answer_check_core import Checker, Sentence
from answer_check_core.extend import assemble_report


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def no_settings_from_the_shell(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("ANSWER_CHECK_", "MCP_VERIFY_")):
            monkeypatch.delenv(name)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs `answer-check` in this process, in a folder that holds `files`."""
    from answer_check_mcp._cli.main import main

    monkeypatch.chdir(tmp_path)

    def run(*words, files=None, stdin=""):
        for name, content in (files or {}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            code = main(words)
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err)

    return run


@pytest.fixture
def unproven_75(monkeypatch):
    """Whatever the rules make of it, a sentence with "75" in it passes with that claim unproven."""
    check = Checker.check

    def with_unproven(*arguments, **options):
        report = check(*arguments, **options)
        sentences = [
            Sentence(text=s.text, start=s.start, end=s.end, status="unchecked", unproven=["75"])
            if "75" in s.text
            else s
            for s in report.sentences
        ]
        return assemble_report(sentences, checked=report.checked)

    monkeypatch.setattr(Checker, "check", with_unproven)
