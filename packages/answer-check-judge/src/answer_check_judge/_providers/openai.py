"""Chat completions, as served by OpenAI, SGLang, vLLM, Ollama, llama.cpp and others."""

from __future__ import annotations

from typing import Any

from .._client import Reply, Request
from .._errors import CallFailed, Remedy
from .._presets import PRESETS
from .._replies import after_thinking
from .._tokens import context_that_cut
from .http import HttpClient, dig, text_of

_MENTIONS = {
    "response_format": "response_format|json_schema|structured outputs?",
    "chat_template_kwargs": "chat_template_kwargs|enable_thinking",
}
_DRAWS_PER_SEED = 100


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
        read = dig(data, "usage", "prompt_tokens")
        if isinstance(read, int) and (
            context := context_that_cut(request.prompt.system + user_text, read)
        ):
            cause = f"the server read only {read:,} tokens of the prompt"
            raise CallFailed(cause, Remedy.SHORTER_PROMPT, context_tokens=context)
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
        # Some OpenAI projects keep every request that does not say otherwise.
        parameters: dict[str, object] = {limit: request.max_tokens, "store": False}
        if self.preset:
            parameters |= PRESETS[self.preset].sampling
            parameters["seed"] = self._seed * _DRAWS_PER_SEED + request.draw
        else:
            schema = {"name": "reply", "strict": True, "schema": request.prompt.schema}
            parameters["response_format"] = {"type": "json_schema", "json_schema": schema}
        return {name: value for name, value in parameters.items() if name not in self._refused}
