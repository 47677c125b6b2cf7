"""Anthropic's Messages API."""

from __future__ import annotations

from typing import Any

from .._client import Reply, Request
from .._errors import CallFailed, Remedy
from .http import HttpClient, text_of

_MENTIONS = {
    "effort": "effort|output_config(?!\\.)",
    "format": "format|json_schema|structured outputs?|output_config(?!\\.)",
}
_STOPS = {
    "refusal": ("the model declined to answer", Remedy.NONE),
    "schema_enforcement_failed": ("the reply did not keep to its schema", Remedy.RESAMPLE),
    "model_context_window_exceeded": ("the model's context ran out", Remedy.SHORTER_PROMPT),
}
_MOST_PAGES = 20


class AnthropicClient(HttpClient):
    @property
    def _headers(self) -> dict[str, str]:
        return super()._headers | {"anthropic-version": "2026-10-21"}

    async def complete(self, request: Request) -> Reply:
        blocks: list[dict[str, object]] = [{"type": "text", "text": request.question}]
        if request.sources:
            cached = {"cache_control": {"type": "ephemeral"}}
            blocks.insert(0, {"type": "text", "text": request.sources, **cached})
        # No sampling parameters: this version of the API refuses them all.
        body: dict[str, object] = {
            "model": self.model,
            "max_tokens": request.max_tokens,
            "system": request.prompt.system,
            "messages": [{"role": "user", "content": blocks}],
        }
        wanted = {
            "effort": "low",
            "format": {"type": "json_schema", "schema": request.prompt.schema},
        }
        config = {name: value for name, value in wanted.items() if name not in self._refused}
        if config:
            body["output_config"] = config
        data = await self._post("/messages", body, {n: _MENTIONS[n] for n in config}, request)
        stop = str(data.get("stop_reason"))
        if stop in _STOPS:
            raise CallFailed(*_STOPS[stop])
        return Reply(text_of(data.get("content")), cut_off=stop == "max_tokens")

    async def _listed_models(self) -> list[dict[str, Any]]:
        listed: list[dict[str, Any]] = []
        query = {"limit": "1000"}
        for _ in range(_MOST_PAGES):
            entries, page = await self._model_page(**query)
            listed += entries
            if not (entries and page.get("has_more")):
                break
            query["after_id"] = entries[-1]["id"]
        return listed
