import pytest

from answer_check_core import Source, check
from answer_check_core._evidence.index import SourceIndex


@pytest.fixture
def passages():
    return lambda text, **named: SourceIndex([Source(text=text, **named)]).passages


@pytest.fixture
def texts(passages):
    return lambda text: [passage.text.text for passage in passages(text)]


@pytest.fixture
def find(passages):
    """The one passage with exactly this text."""

    def only(source, text, **named):
        found = passages(source, **named)
        matching = [passage for passage in found if passage.text.text == text]
        assert len(matching) == 1, [passage.text.text for passage in found]
        return matching[0]

    return only


@pytest.fixture
def labels(find):
    return lambda source, text: [label.text for label in find(source, text).labels]


@pytest.fixture
def statuses():
    return lambda answer, source: [each.status for each in check(answer, source).sentences]
