"""The conditions that every index and check runs under."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import localcontext

from .._document.words import stemming_once
from .._values.units import ARITHMETIC


@contextmanager
def checking() -> Iterator[None]:
    """Our own decimal context, no word stemmed twice, and the cycle collector paused.

    A check makes many small objects and frees almost none until it ends. Collecting meanwhile
    takes a quarter of the time, and grows faster than the input.
    """
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        with localcontext(ARITHMETIC), stemming_once():
            yield
    finally:
        if was_collecting:
            gc.enable()
