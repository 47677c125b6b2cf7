import json

import pytest


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_every_row_of_a_batch_is_judged(command, model, jobs):
    model.script = [{"label": "contradicted", "passage": 3}]
    model.script = [{"label": "contradicted", "passage": 3}]
    row = json.dumps({"answer": "You can ring us.", "sources": model.source}) + "\n"
    flags = ("--judge-url", model.url, "--judge-model", "judge", "--jobs", jobs)
    result = command("batch", "-", *flags, stdin=row * 3)
    assert "Rules: judge_contradicted 3." in result.stderr
