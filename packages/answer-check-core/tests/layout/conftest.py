import pytest

from answer_check_core import check
from answer_check_core._document.blocks import read_document
from answer_check_core._passages.outline import Outline


@pytest.fixture
def passages():
    def read(text, is_answer=False, **named):
        document = read_document(text, is_answer=is_answer)
        pieces = Outline(document, 0, is_answer=is_answer, **named).pieces()
        return [passage for piece in pieces for passage in piece.passages]

    return read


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
