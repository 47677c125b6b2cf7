"""Which model to ask and how much to spend, from arguments or the environment."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, fields
from typing import Any, Literal
from urllib.parse import urlsplit

from answer_check_core import InputError

from ._presets import PRESETS

VerifyMode = Literal["api", "sampling", "claims"]

_PREFIX = "ANSWER_CHECK_JUDGE_"
_SMALLEST_CONTEXT = 1024
_SWITCH = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(
    ("0", "false", "no", "off"), False
)
_READERS: dict[str, tuple[Callable[[str], object], str]] = {
    "timeout": (float, "a number of seconds"),
    "max_calls": (int, "a whole number"),
    "concurrency": (int, "a whole number"),
    "context_tokens": (int, "a whole number"),
    "skip_model_check": (lambda text: _SWITCH[text.lower()], "1 or 0"),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """One field for each `--judge-...` flag. It holds the key's variable, never the key."""

    provider: Literal["openai", "anthropic", "sampling"] = "openai"
    url: str | None = field(default=None, repr=False)  # Its query may hold a token.
    preset: str | None = None
    model: str | None = None
    api_key_env: str | None = field(default=None, repr=False)  # People paste the key here.
    timeout: float = 30.0
    max_calls: int = 40
    concurrency: int = 4
    scope: Literal["all", "unchecked"] = "all"
    context_tokens: int | None = None
    measurement: str | os.PathLike[str] | None = None
    skip_model_check: bool = False

    @classmethod
    def from_environment(cls, **given: Any) -> Settings:
        """Read the `ANSWER_CHECK_JUDGE_...` variables. An argument that is not None wins."""
        given = {name: value for name, value in given.items() if value is not None}
        decided = set(given)
        if decided & {"model", "preset"}:
            decided |= {"model", "preset"}
        for name in (setting.name for setting in fields(cls)):
            variable = _PREFIX + name.upper()
            text = os.environ.get(variable, "").strip()
            if text and name not in decided:
                read, expected = _READERS.get(name, (str, "text"))
                try:
                    given[name] = read(text)
                except (KeyError, ValueError):
                    raise InputError(f"{variable} must be {expected}, not {text!r}.") from None
        return cls(**given)

    @property
    def names_a_judge(self) -> bool:
        return self.provider != "openai" or self.url is not None

    def __post_init__(self) -> None:
        _require_choice("--judge-provider", self.provider, ("openai", "anthropic", "sampling"))
        _require_choice("--judge-scope", self.scope, ("all", "unchecked"))
        _require_count("--judge-max-calls", self.max_calls, 1)
        _require_count("--judge-concurrency", self.concurrency, 1)
        if self.context_tokens is not None:
            _require_count("--judge-context-tokens", self.context_tokens, _SMALLEST_CONTEXT)
        if not isinstance(self.timeout, int | float) or not 0 < self.timeout < math.inf:
            raise InputError(f"--judge-timeout must be over 0 seconds, not {self.timeout!r}.")
        if self.preset is not None:
            _require_choice("--judge-preset", self.preset, PRESETS)
        if self.model is not None and not self.model.strip():
            raise InputError("--judge-model is blank. Give the name that the server lists.")
        if self.url is not None:
            _require_url(self.url)
        self._require_agreement()

    def _require_agreement(self) -> None:
        if self.preset and self.model:
            raise InputError("Give --judge-preset or --judge-model, not both.")
        if self.preset and self.provider != "openai":
            raise InputError(f"--judge-preset is for the openai provider, not {self.provider}.")
        if (self.preset or self.model) and not self.names_a_judge:
            flag = "--judge-preset" if self.preset else "--judge-model"
            raise InputError(f"{flag} needs --judge-url, the address of the model's server.")
        if self.provider == "sampling" and (self.url or self.api_key_env):
            raise InputError(
                "--judge-provider sampling asks the host's model, "
                "so it takes no --judge-url or --judge-api-key-env."
            )


def forced_verify_mode() -> VerifyMode | None:
    modes: dict[str, VerifyMode] = {"api": "api", "sampling": "sampling", "claims": "claims"}
    text = os.environ.get("MCP_VERIFY_MODE", "").strip().lower()
    if text:
        _require_choice("MCP_VERIFY_MODE", text, modes)
    return modes.get(text)


def _require_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")


def _require_count(name: str, value: object, least: int) -> None:
    if not isinstance(value, int) or value < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def _require_url(url: str) -> None:
    # The messages leave the URL out, since it may hold a secret.
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not url.isprintable() or " " in url:
        raise InputError("--judge-url must be an http(s) address, such as http://localhost:8000.")
    if "@" in parts.netloc:
        raise InputError(
            "--judge-url must not hold a user name or password. "
            "Put the key in a variable, and name that with --judge-api-key-env."
        )
