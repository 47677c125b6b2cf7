"""Work put off until it is needed: a cached property that takes no lock, and a pattern."""

import re
from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

_Value = TypeVar("_Value")


class lazy(Generic[_Value]):
    """Threads that race all get the first result. On 3.11 the standard one locks per class."""

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self.compute, self.name = compute, compute.__name__

    def __get__(self, instance: Any, owner: type | None = None) -> _Value:
        value: _Value = instance.__dict__.setdefault(self.name, self.compute(instance))
        return value


class _LatePattern:
    """Compiled on first use, so that an import pays for no pattern that a check never needs."""

    def __init__(self, source: str, flags: int = 0) -> None:
        self._arguments = source, flags

    def __getattr__(self, name: str) -> Any:
        return self.__dict__.setdefault(name, getattr(re.compile(*self._arguments), name))


regex = cast(Callable[..., re.Pattern[str]], _LatePattern)
