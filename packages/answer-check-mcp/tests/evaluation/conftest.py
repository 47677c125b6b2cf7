import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

SOURCE = "The Basic plan costs $10 a month. Refunds take 7 days. The office has a garden."


@pytest.fixture
def row():
    """A labelled case whose wrong text is written «like this»."""

    def make(case_id, marked, kind="quantity-distortion", **fields):
        answer, spans = "", []
        for position, part in enumerate(re.split("[«»]", marked)):
            if position % 2:
                spans.append({"start": len(answer), "end": len(answer + part), "kind": kind})
            answer += part
        label = "unsupported" if spans else "supported"
        case = {"id": case_id, "sources": [{"text": SOURCE}], "answer": answer, "label": label}
        return case | {"spans": spans} | fields

    return make


@pytest.fixture
def write(tmp_path):
    def write_rows(*rows, name="cases.jsonl"):
        path = tmp_path / name
        path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
        return path

    return write_rows


@pytest.fixture
def labelled(row, write):
    """The rules catch the figure, miss the prose, and flag nothing that is right."""
    return write(
        row("figure", "The Basic plan costs «$15» a month. Refunds take 7 days.", domain="billing"),
        row("prose", "«Everyone enjoys working there.»", "scope-inflation", domain="office"),
        row("clean", "The Basic plan costs $10 a month. Thanks for asking.", domain="billing"),
    )


@pytest.fixture
def run_eval(cli):
    """Adds `rows`: each printed line, cut into its table cells."""

    def run(*arguments):
        result = cli("eval", *map(str, arguments))
        result.rows = [re.split(r" {2,}", line) for line in result.out.splitlines()]
        return result

    return run


@pytest.fixture
def model():
    """A chat endpoint on loopback. `reply(prompt, body)` gives its JSON, or None for an error."""
    stub = SimpleNamespace(reply=None, bodies=[], names=["stub"])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.answer(200, {"data": [{"id": name} for name in stub.names]})

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            stub.bodies.append(body)
            reply = stub.reply(body["messages"][-1]["content"], body)
            if reply is None:
                self.answer(400, {"error": {"message": "out of order"}})
            else:
                self.answer(200, {"choices": [{"message": {"content": json.dumps(reply)}}]})

        def answer(self, status, content):
            data = json.dumps(content).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        stub.url = f"http://127.0.0.1:{server.server_port}"
        stub.flags = ["--judge-url", stub.url, "--judge-model", "stub"]
        yield stub
        server.shutdown()
        thread.join()
