"""A cached property that takes no lock."""

from __future__ import annotations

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
