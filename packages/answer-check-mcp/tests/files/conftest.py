import json
from pathlib import Path

import pytest

from answer_check_core import Limits
from answer_check_mcp._io.files.documents import Reader


@pytest.fixture
def samples():
    return Path(__file__).with_name("samples")


@pytest.fixture
def check(cli, samples):
    """Runs the command on a sample, or on a file of the test's own by its full path."""

    def run(answer, source, *options):
        return cli("check", "-", "-s", str(samples / source), *options, stdin=answer)

    return run


@pytest.fixture
def verdicts(check):
    def run(answer, source):
        sentences = json.loads(check(answer, source, "--json").out)["sentences"]
        return [(each["status"], each["reasons"], each["suggested"]) for each in sentences]

    return run


@pytest.fixture
def text_of(samples):
    return lambda source: Reader(Limits.large(), print).source(str(samples / source)).text
