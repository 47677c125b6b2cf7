import os
import runpy
from pathlib import Path

import pytest

from answer_check_uk import UkResolver


@pytest.fixture(scope="session")
def write_index():
    return runpy.run_path(str(Path(__file__).with_name("small_index.py")))["write_index"]


@pytest.fixture(scope="session")
def resolver(write_index, tmp_path_factory):
    """On the full index if ANSWER_CHECK_UK_INDEX names it, and on the small one otherwise."""
    full = os.environ.get("ANSWER_CHECK_UK_INDEX")
    return UkResolver(full or write_index(tmp_path_factory.mktemp("index")))
