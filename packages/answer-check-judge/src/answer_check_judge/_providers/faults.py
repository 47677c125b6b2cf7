"""Works out, from a server's error, what could make the next call succeed."""

from __future__ import annotations

import json
import math
import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from .._errors import CallFailed, Remedy

_TOO_LONG = re.compile(
    r"context[ _](?:size|length|window)|prompt is too long|maximum (?:model|allowed) length"
    r"|input token count|too many (?:input )?tokens|request_too_large",
    re.IGNORECASE,
)
_CONTEXT_SIZE = re.compile(
    r'(?:"n_ctx": |(?:context|allowed) (?:length|size) (?:is |of |\()|tokens > )(\d{3,9})\b',
    re.IGNORECASE,
)
# Unlike other rate limits, this one refuses the same request however long we wait.
_OVER_A_MINUTES_TOKENS = re.compile(r"request too large|tokens must be reduced", re.IGNORECASE)
_MINUTES_TOKENS = re.compile(r"\bLimit:? (\d{3,9})\b")
_OUT_OF_OUTPUT = re.compile(r"output limit was reached", re.IGNORECASE)
_NO_CREDIT = re.compile(r"insufficient_quota|spend_limit|credit balance", re.IGNORECASE)
_BAD_REQUEST = (400, 422)


class Refusal(CallFailed):
    """The server answered, but not with a result."""

    def __init__(
        self,
        cause: str,
        status: int,
        error: object = "",
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(cause)
        # An error inside a 200 carries the status that it should have had.
        code = error.get("code") if isinstance(error, dict) else None
        self.status = code if status == 200 and isinstance(code, int) and code >= 400 else status
        self.headers = headers or {}
        self.details = json.dumps(error)

    @property
    def size_remedy(self) -> Remedy | None:
        """What would help, if the error is about the length of the prompt or the reply."""
        if _OUT_OF_OUTPUT.search(self.details):
            return Remedy.LONGER_REPLY
        too_long = _OVER_A_MINUTES_TOKENS if self.status == 429 else _TOO_LONG
        if self.status == 413 or too_long.search(self.details):
            return Remedy.SHORTER_PROMPT
        return None

    def blames(self, optional: Mapping[str, str]) -> list[str]:
        """The optional parameters that the error names; `error.param` is often null."""
        if self.status not in _BAD_REQUEST or self.size_remedy:
            return []
        return [
            name
            for name, mention in optional.items()
            if re.search(rf"\b(?:{mention})\b", self.details, re.IGNORECASE)
        ]


def error_in(data: object) -> dict[str, Any] | None:
    if isinstance(data, list) and data:  # Gemini wraps its error in a list.
        data = data[0]
    if not isinstance(data, dict):
        return None
    if error := data.get("error"):
        return error if isinstance(error, dict) else {"message": error}
    return data if data.get("object") == "error" else None


def classify(refusal: Refusal, *, can_shorten: bool) -> CallFailed:
    cause, status = str(refusal), refusal.status
    if remedy := refusal.size_remedy:
        context, a_minute = (
            int(found[1]) if (found := size.search(refusal.details)) else None
            for size in (_CONTEXT_SIZE, _MINUTES_TOKENS)
        )
        if remedy is Remedy.SHORTER_PROMPT and not can_shorten:
            remedy = Remedy.NONE
        return CallFailed(cause, remedy, context_tokens=context, tokens_a_minute=a_minute)
    if 300 <= status < 400 or status in (401, 402, 403, 404) or _NO_CREDIT.search(refusal.details):
        return CallFailed(cause, Remedy.STOP)
    passing = status in (200, 408, 409, 429) or status >= 500
    if refusal.headers.get("x-should-retry", str(passing)).lower() != "true":
        return CallFailed(cause)
    wait = _retry_after(refusal.headers)
    if wait:
        cause += f" (retry after {wait:.3g} s)" if wait < 100 else f" (retry after {wait:.0f} s)"
    return CallFailed(cause, Remedy.WAIT, retry_after=wait)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        try:
            seconds = float(headers.get(name, "")) * unit
        except ValueError:
            continue
        if math.isfinite(seconds):
            return max(seconds, 0)
    try:
        date = parsedate_tz(headers.get("retry-after", ""))
        return max(mktime_tz(date) - time.time(), 0) if date else None
    except (ValueError, OverflowError):
        return None
