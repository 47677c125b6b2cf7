"""What every way of reaching a model has in common."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self

from ._measurement import read_measurement
from ._presets import PRESETS
from ._prompts import DRAFT_FAULTS, FULL_VERDICT, SHORT_VERDICT, Prompt
from ._settings import Settings, VerifyMode
from ._tokens import most_tokens

_LONGEST_SHOWN = 300


@dataclass(frozen=True, slots=True)
class Request:
    """One call. `sources` goes before `question`, so that a server can cache it."""

    name: str
    """Tells the calls of one check apart, and is the same whenever that check is repeated."""
    prompt: Prompt
    sources: str
    question: str
    max_tokens: int
    draw: int
    """Differs between calls that must be sampled independently."""

    @property
    def tokens(self) -> int:
        return most_tokens(self.prompt.system + self.sources + self.question)


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    cut_off: bool = False


class Client(ABC):
    """A model to ask. It holds no connection: share it between threads, and never close it."""

    mode: VerifyMode = "api"
    attempts = 3
    """Tries for one question, not counting those that adapt the request to the server."""

    def __init__(self, settings: Settings, model: str, preset: str | None = None) -> None:
        self.settings = settings
        self.model = model
        self.preset = preset
        self.context_tokens = settings.context_tokens
        self.measurement = read_measurement(settings.measurement) if settings.measurement else None
        self._seed = 0
        self._refused: set[str] = set()
        """Parameters that the model does not take."""

    def __repr__(self) -> str:
        return f"<{self.settings.provider} client for {self.model!r}>"

    @abstractmethod
    async def complete(self, request: Request) -> Reply:
        """Make one call, or raise `CallFailed`."""

    def check_endpoint(self) -> None:
        """Raise `JudgeError` unless the server is up and lists the model."""
        return

    def with_seed(self, seed: int) -> Self:
        """A client that samples independently of this one, even under a preset's fixed seed."""
        other = copy.copy(self)
        other._seed = seed
        return other

    def asking(self, model: str | None = None, max_tokens: int | None = None) -> Self:
        """A client of the same server, for another model or budget."""
        other = copy.copy(self)
        if max_tokens is not None:
            other.settings = self.settings.but(max_tokens=max_tokens)
        if model is not None and model != self.model:
            other.model, other.preset = model, None
            other.context_tokens = self.settings.context_tokens
            other._refused = set()
        return other

    @property
    def verdict_prompt(self) -> Prompt:
        return FULL_VERDICT if self.preset and PRESETS[self.preset].gives_reason else SHORT_VERDICT

    @property
    def prompt_sha256(self) -> str:
        return self.verdict_prompt.sha256

    @property
    def verify_prompt_sha256(self) -> str:
        return DRAFT_FAULTS.sha256

    def fit_to_show(self, text: str) -> str:
        """A server's or model's words as one short printable line."""
        line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
        return line if len(line) <= _LONGEST_SHOWN else line[:_LONGEST_SHOWN] + "…"
