from decimal import localcontext

import pytest

from answer_check_core._values.units import ARITHMETIC


@pytest.fixture(autouse=True)
def arithmetic_of_a_check():
    with localcontext(ARITHMETIC):
        yield
