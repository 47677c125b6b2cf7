"""Work put off until it is needed: a cached property that takes no lock, and a pattern."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")


class lazy(Generic[_Value]):
    """Threads that race all get the first result. On 3.11 the standard one locks per class."""

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self.compute, self.name = compute, compute.__name__

    def __get__(self, instance: Any, owner: type | None = None) -> _Value:
        value: _Value = instance.__dict__.setdefault(self.name, self.compute(instance))
        return value


class LatePattern:
    """Compiled on first use, so that an import pays for no pattern that a check never needs."""

    def __init__(self, source: str, flags: int = 0) -> None:
        self._source, self._flags = source, flags

    @lazy
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self._source, self._flags)
