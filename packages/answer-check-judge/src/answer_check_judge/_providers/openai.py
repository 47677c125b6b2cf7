"""Chat completions, as served by OpenAI, SGLang, vLLM, Ollama, llama.cpp and others."""

from __future__ import annotations

import re
from typing import Any

from .._client import Reply, Request
from .._errors import CallFailed, Remedy
from .._presets import PRESETS
from .._replies import after_thinking
from .http import HttpClient, dig, text_of

_MENTIONS = {
    "response_format": "response_format|json_schema|structured outputs?",
    "chat_template_kwargs": "chat_template_kwargs|enable_thinking",
}
_DRAWS_PER_SEED = 100
_WORD = re.compile(r"[^\W_]+")
_SMALLEST_CUT_CONTEXT = 2048


class OpenAIClient(HttpClient):
    async def complete(self, request: Request) -> Reply:
        optional = self._optional_parameters(request)
        user_text = request.sources + request.question
        messages = [
            {"role": "system", "content": request.prompt.system},
            {"role": "user", "content": user_text},
        ]
        data = await self._post(
            "/chat/completions",
            {"model": self.model, "messages": messages, **optional},
            {name: _MENTIONS.get(name, name) for name in optional},
            request,
        )
        _require_whole_prompt(
            request.prompt.system + user_text, dig(data, "usage", "prompt_tokens")
        )
        message, finish = (dig(data, "choices", 0, key) for key in ("message", "finish_reason"))
        if finish == "content_filter" or dig(message, "refusal"):
            raise CallFailed("the model or its content filter declined to answer")
        text = text_of(dig(message, "content"))
        if not text.strip():
            # A reasoning parser can leave the answer behind in the thinking.
            thinking = dig(message, "reasoning_content") or dig(message, "reasoning")
            text = after_thinking(text_of(thinking)) or ""
        return Reply(text, cut_off=finish == "length")

    async def _listed_models(self) -> list[dict[str, Any]]:
        entries, _ = await self._model_page()
        return entries

    def _optional_parameters(self, request: Request) -> dict[str, object]:
        limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
        parameters: dict[str, object] = {limit: request.max_tokens}
        if self.preset:
            parameters |= PRESETS[self.preset].sampling
            parameters["seed"] = self._seed * _DRAWS_PER_SEED + request.draw
        else:
            schema = {"name": "reply", "strict": True, "schema": request.prompt.schema}
            parameters["response_format"] = {"type": "json_schema", "json_schema": schema}
        return {name: value for name, value in parameters.items() if name not in self._refused}


def _require_whole_prompt(prompt: str, tokens_read: object) -> None:
    """Ollama cuts a long prompt and answers 200. Only its token count gives that away."""
    if not isinstance(tokens_read, int) or tokens_read <= 0:
        return
    if len(prompt) < _SMALLEST_CUT_CONTEXT * 3:
        return
    # No tokeniser spends less than about a token a word.
    too_few = tokens_read < 0.9 * len(_WORD.findall(prompt))
    # A slighter cut shows as a count that sits at a context size, which is a power of two.
    context = 1 << (tokens_read + 8).bit_length() - 1
    at_the_brim = context >= _SMALLEST_CUT_CONTEXT and tokens_read - context <= 8
    if too_few or (at_the_brim and tokens_read * 3 < len(prompt)):
        raise CallFailed(
            f"the server read only {tokens_read:,} tokens of the prompt",
            Remedy.SHORTER_PROMPT,
            context_tokens=max(tokens_read, _SMALLEST_CUT_CONTEXT),
        )
