"""Fixtures for the tests that run the installed command and server."""

import json
import os
import subprocess
import sysconfig
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

SCRIPTS = Path(sysconfig.get_path("scripts"))


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def no_settings_from_the_shell(request, monkeypatch):
    if not request.node.get_closest_marker("live"):
        for name in list(os.environ):
            if name.startswith(("ANSWER_CHECK_", "MCP_VERIFY_")) and "UK_INDEX" not in name:
                monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def example():
    return SimpleNamespace(
        source="The Pro plan costs $20 a month and includes 5 seats.\n"
        "Customers must request a refund within 30 days of purchase.\n",
        draft="The Pro plan costs $25 a month. It includes 5 seats. Support is friendly.\n"
        "Customers may request a refund within 30 days.\n",
        verdicts=["unsupported", "supported", "unchecked", "unsupported"],
    )


@pytest.fixture(scope="session")
def server_path():
    return str(SCRIPTS / "answer-check-mcp")


@pytest.fixture(scope="session")
def serving(server_path):
    """Runs the installed server over HTTP on a free loopback port, and gives its URL."""

    @contextmanager
    def serve(*flags, **variables):
        env = {name: value for name, value in os.environ.items() if "ANSWER_CHECK" not in name}
        words = [server_path, "--http", "--port", "0", *flags]
        with subprocess.Popen(words, env=env | variables, stderr=subprocess.PIPE, text=True) as run:
            try:
                yield run.stderr.readline().removeprefix("Serving ").strip()
            finally:
                run.terminate()
                log = run.communicate(timeout=30)[1]
        assert "ERROR" not in log and "Traceback" not in log

    return serve


@pytest.fixture
def command(tmp_path):
    """Runs the installed `answer-check` in an empty folder."""

    def run(*words, stdin="", env=None, program=(SCRIPTS / "answer-check",)):
        result = subprocess.run(
            [*program, *words],
            input=stdin,
            cwd=tmp_path,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert "Traceback" not in result.stderr
        return result

    return run


@pytest.fixture
def connect(server_path):
    """Makes a real MCP client, which launches the installed server over stdio."""
    from mcp import Client, StdioServerParameters

    def client(*flags, mode="auto", env=None, program=server_path, **options):
        launch = StdioServerParameters(command=str(program), args=list(map(str, flags)), env=env)
        return Client(launch, mode=mode, **options)

    return client


@pytest.fixture
def stop_event(tmp_path):
    """Makes the input of a Stop hook for a reply that follows one tool result."""

    def event(reply, result):
        call = {"type": "tool_use", "id": "1", "name": "Bash", "input": {"command": "cat plans"}}
        outcome = {"type": "tool_result", "tool_use_id": "1", "content": result}
        records = [("user", "Look it up."), ("assistant", [call]), ("user", [outcome])]
        lines = [json.dumps({"type": who, "message": {"content": said}}) for who, said in records]
        path = tmp_path / "transcript.jsonl"
        path.write_text("\n".join(lines))
        return json.dumps({"transcript_path": str(path), "last_assistant_message": reply})

    return event


@pytest.fixture(scope="session")
def make_pdf():
    """Builds a PDF with one argument a page: its lines, or None for a scanned picture."""

    def content(lines):
        if lines is None:
            return "612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI"
        return "BT /F 12 Tf 14 TL 72 720 Td " + " ".join(f"({line}) '" for line in lines) + " ET"

    def build(*pages):
        kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
        font = "/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>"
        objects = [
            "<< /Type /Catalog /Pages 2 0 R >>",
            f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        ]
        for stream in map(content, pages):
            objects += [
                f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << {font} >>"
                f" /Contents {len(objects) + 2} 0 R >>",
                f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
            ]
        body, index = "%PDF-1.4\n", "0000000000 65535 f \n"
        for number, text in enumerate(objects, 1):
            index += f"{len(body):010} 00000 n \n"
            body += f"{number} 0 obj\n{text}\nendobj\n"
        size = len(objects) + 1
        trailer = f"trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
        return f"{body}xref\n0 {size}\n{index}{trailer}".encode()

    return build
