"""Which model to ask and how much to spend, from arguments or the environment."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated, Any, Literal, get_args
from urllib.parse import urlsplit

from pydantic import Field, StringConstraints, ValidationError
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from answer_check_core import InputError

from ._presets import PRESETS

VerifyMode = Literal["api", "sampling", "claims"]

_PREFIX = "ANSWER_CHECK_JUDGE_"
_Count = Annotated[int, Field(ge=1)]


class Settings(BaseSettings):
    """One field for each `--judge-...` flag. It holds the key's variable, never the key."""

    model_config = SettingsConfigDict(env_prefix=_PREFIX, frozen=True, defer_build=True)

    provider: Literal["openai", "anthropic", "sampling"] = "openai"
    url: str | None = Field(default=None, repr=False)  # Its query may hold a token.
    preset: str | None = None
    model: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)] | None = None
    api_key_env: str | None = Field(default=None, repr=False)  # People paste the key here.
    timeout: float = Field(default=30.0, gt=0, allow_inf_nan=False)
    max_calls: _Count = 40
    max_tokens: _Count | None = None
    concurrency: _Count = 4
    scope: Literal["all", "unchecked"] = "all"
    context_tokens: Annotated[int, Field(ge=1024)] | None = None
    measurement: Path | None = None
    skip_model_check: bool = False

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            # The value is left out, since it may be a secret given to the wrong flag.
            first = error.errors()[0]
            name = str(first["loc"][0])
            setting = f"--judge-{name.replace('_', '-')} (or {_PREFIX}{name.upper()})"
            raise InputError(f"{setting}: {first['msg']}.") from None
        if self.preset is not None and self.preset not in PRESETS:
            raise InputError(f"--judge-preset must be one of {', '.join(PRESETS)}.")
        if self.url is not None:
            _require_url(self.url)
        self._require_agreement()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        *_: PydanticBaseSettingsSource,
        **__: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # A key that a variable names must not follow a URL that was given in code.
        return (init_settings,)

    @classmethod
    def from_environment(cls, *, fallback_provider: str | None = None, **given: Any) -> Settings:
        """Read the `ANSWER_CHECK_JUDGE_...` variables. An argument that is not None wins.

        `fallback_provider` is for when neither names a provider or a URL.
        """
        found = {name: text.strip() for name, text in EnvSettingsSource(cls)().items()}
        given = {name: value for name, value in given.items() if value is not None}
        if given.keys() & {"model", "preset"}:
            given = {"model": None, "preset": None} | given
        values = {name: text for name, text in found.items() if text} | given
        if fallback_provider and not values.keys() & {"provider", "url"}:
            values["provider"] = fallback_provider
        return cls(**values)

    def but(self, **changes: Any) -> Settings:
        """These settings with some changed, and all checked again."""
        return Settings(**dict(self) | changes)

    @property
    def names_a_judge(self) -> bool:
        return self.provider != "openai" or self.url is not None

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
    modes: dict[str, VerifyMode] = {mode: mode for mode in get_args(VerifyMode)}
    text = os.environ.get("MCP_VERIFY_MODE", "").strip().lower()
    if text and text not in modes:
        raise InputError(f"MCP_VERIFY_MODE must be one of {', '.join(modes)}, not {text!r}.")
    return modes.get(text)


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
