"""Models with known sampling settings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

DEFAULT_PRESET = "qwen27-ar4"

_COMMON: dict[str, object] = {"seed": 0, "chat_template_kwargs": {"enable_thinking": False}}
_QWEN = {"temperature": 0.7, "top_p": 0.8, "top_k": 20, "min_p": 0.0, "presence_penalty": 1.5}
_GEMMA = {"temperature": 1.0, "top_p": 0.95, "top_k": 64}


@dataclass(frozen=True, slots=True)
class Preset:
    model: str
    sampling: Mapping[str, object]
    gives_reason: bool


PRESETS = {
    "qwen27-ar4": Preset("Vishva007/Qwen3.8-27B-W4A16-AutoRound-GPTQ", _COMMON | _QWEN, False),
    "gemma4-e4b": Preset("google/gemma-4-E4B-it", _COMMON | _GEMMA, False),
    "qwen27-nothink": Preset("Qwen/Qwen3.8-27B-FP8", _COMMON | _QWEN, True),
}
