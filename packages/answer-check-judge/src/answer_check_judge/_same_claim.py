"""Asks a model whether two wordings are one claim."""

from __future__ import annotations

from ._blocking import wait_for
from ._calls import Calls, Question, Unanswered
from ._client import Client, Reply
from ._errors import JudgeError
from ._passages import Excerpt
from ._prompts import SAME_CLAIM, fence
from ._replies import read_object, unreadable


def same_claim(client: Client, first: str, second: str) -> bool:
    """Whether the model takes two texts to make the same claim. Raises `JudgeError`."""
    question = Question("pair", fence("first", first) + fence("second", second), (), _read)
    (result,) = wait_for(Calls[bool](client, SAME_CLAIM).ask([question]))
    if isinstance(result, Unanswered):
        raise JudgeError(f"{result.cause}.")
    return result.value


def _read(reply: Reply, _: Excerpt) -> bool:
    same = str(read_object(reply, "same")["same"]).lower()
    if same not in ("true", "false"):
        raise unreadable("is neither true nor false")
    return same == "true"
