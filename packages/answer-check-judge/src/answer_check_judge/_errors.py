"""What can go wrong with a model: one public error, and the failures of a single call."""

from __future__ import annotations

from enum import Enum, auto


class JudgeError(RuntimeError):
    """The model gave nothing usable. The message starts with `judge unavailable`."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)

    def __str__(self) -> str:
        return f"judge unavailable: {self.args[0]}"


class Remedy(Enum):
    """What might make a failed call succeed."""

    NONE = auto()
    STOP = auto()
    """Nothing, and every other call would fail the same way."""
    WAIT = auto()
    RESEND = auto()
    """The client has dropped a parameter that the server refused."""
    RESAMPLE = auto()
    LONGER_REPLY = auto()
    SHORTER_PROMPT = auto()


class CallFailed(Exception):
    """One call gave no usable reply. The message is fit to show."""

    def __init__(
        self,
        cause: str,
        remedy: Remedy = Remedy.NONE,
        *,
        retry_after: float | None = None,
        context_tokens: int | None = None,
        tokens_a_minute: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.remedy = remedy
        self.retry_after = retry_after
        self.context_tokens = context_tokens
        self.tokens_a_minute = tokens_a_minute
