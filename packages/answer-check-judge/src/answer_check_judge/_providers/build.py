"""Turns settings into a client. This is the only place that reads a key."""

from __future__ import annotations

import os
import re
from urllib.parse import urlsplit

from answer_check_core import InputError

from .._client import Client
from .._presets import DEFAULT_PRESET, PRESETS
from .._settings import Settings, forced_verify_mode

_ANTHROPIC_URL = "https://api.anthropic.com"
_ANTHROPIC_MODEL = "claude-sonnet-5-6"
_VARIABLE_NAME = re.compile(r"[A-Z_][A-Z0-9_]{0,30}")


def build_client(settings: Settings) -> Client:
    """A client for the endpoint in `settings`. Nothing is sent until it is used."""
    # Imported here, so that a server with no judge never loads an HTTP library for one.
    from .anthropic import AnthropicClient
    from .openai import OpenAIClient

    if settings.provider == "sampling":
        raise InputError(
            "--judge-provider sampling needs an MCP host, so it works only in the server. "
            "Use --judge-url or --judge-provider anthropic."
        )
    if settings.provider == "anthropic":
        key = _read_key(settings.api_key_env or "ANTHROPIC_API_KEY")
        model = settings.model or _ANTHROPIC_MODEL
        return AnthropicClient(settings, _anthropic_url(settings), key, model)
    if settings.url is None:
        raise InputError("A judge needs --judge-url or --judge-provider anthropic.")
    optional_key = None if settings.api_key_env is None else _read_key(settings.api_key_env)
    if settings.model:
        return OpenAIClient(settings, settings.url, optional_key, settings.model)
    preset = settings.preset or DEFAULT_PRESET
    return OpenAIClient(settings, settings.url, optional_key, PRESETS[preset].model, preset)


def build_default_client() -> Client | None:
    """The client that the environment asks for, or None, with which `verify` runs the rules alone.

    A key is not a request: it takes `ANSWER_CHECK_JUDGE_URL`, `ANSWER_CHECK_JUDGE_PROVIDER` or
    `MCP_VERIFY_MODE=api` to send anything anywhere.
    """
    mode = forced_verify_mode()
    settings = Settings.from_environment(fallback_provider="anthropic" if mode == "api" else None)
    if mode == "claims":
        return None
    if mode == "sampling":
        raise InputError("MCP_VERIFY_MODE=sampling needs an MCP host, which a library has not got.")
    if mode == "api" and (settings.provider == "sampling" or not settings.names_a_judge):
        settings = settings.but(provider="anthropic", model=None)
    return build_client(settings) if settings.names_a_judge else None


def _anthropic_url(settings: Settings) -> str:
    url = settings.url
    if url is None:
        url = os.environ.get("ANTHROPIC_BASE_URL", "").strip() or _ANTHROPIC_URL
        try:
            settings.but(url=url)
        except InputError as error:
            raise InputError(str(error).replace("--judge-url", "ANTHROPIC_BASE_URL")) from None
    # By Anthropic's convention a base URL stops short of /v1, even when it has a path.
    parts = urlsplit(url)
    base = parts.path.rstrip("/").removesuffix("/messages").removesuffix("/v1")
    return parts._replace(path=base + "/v1").geturl()


def _read_key(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    # What does not look like a variable's name may be the key itself, so it is not repeated.
    name = variable if _VARIABLE_NAME.fullmatch(variable) else "named by --judge-api-key-env"
    if not key:
        raise InputError(f"The variable {name} is not set. It must hold the judge's API key.")
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise InputError(f"The variable {name} holds a space or other character that no key has.")
    return key
