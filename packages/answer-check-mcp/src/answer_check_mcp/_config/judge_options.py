"""The --judge flags and their variables."""

from __future__ import annotations

import argparse
import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

from answer_check_core import InputError

if TYPE_CHECKING:
    from answer_check_judge import Client, Settings


@dataclass(frozen=True, slots=True)
class JudgeSetup:
    settings: Settings
    client: Client | None
    """None when the judge is the host's model, which exists only during a tool call."""

    def check_endpoint(self) -> None:
        if self.client:
            self.client.check_endpoint()

    def shell_client(self) -> Client:
        from answer_check_judge import build_client

        # Without a client the provider is sampling, and build_client says why that cannot work.
        client = self.client or build_client(self.settings)
        client.check_endpoint()
        return client


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "model judge",
        "Off unless you give a URL or a provider; the answer and sources are then sent to that"
        " model. Each flag has a variable, such as ANSWER_CHECK_JUDGE_URL.",
    )
    for name, metavar, kind, text in (
        ("url", "URL", str, "an OpenAI-compatible endpoint, with or without /v1"),
        ("preset", "NAME", str, "qwen27-ar4 (default), gemma4-e4b or qwen27-nothink"),
        ("model", "NAME", str, "any other model, with the server's own sampling"),
        ("api-key-env", "VARIABLE", str, "the name of the variable that holds the key"),
        ("provider", "NAME", str, "openai (default), anthropic, or sampling for the host's model"),
        ("timeout", "SECONDS", float, "for one call (default 30)"),
        ("max-calls", "N", int, "for one check, retries included (default 40)"),
        ("max-tokens", "N", int, "the most output for one call (default: as much as it needs)"),
        ("concurrency", "N", int, "calls in flight for one check (default 4)"),
        ("scope", "SCOPE", str, "all (default), or unchecked for what the rules left open"),
        ("context-tokens", "N", int, "the model's context, if its server does not say"),
        ("measurement", "FILE", str, "a result of `answer-check eval --save` for this judge"),
    ):
        group.add_argument(f"--judge-{name}", metavar=metavar, type=kind, help=text)
    group.add_argument(
        "--judge-skip-model-check",
        action="store_true",
        default=None,
        help="start without asking the server for its models, as Azure needs",
    )


def from_arguments(args: argparse.Namespace) -> JudgeSetup | None:
    """Bad flags or variables raise InputError. Nothing is sent."""
    flagged = any(k.startswith("judge_") and v is not None for k, v in vars(args).items())
    if not flagged and not any(name.startswith("ANSWER_CHECK_JUDGE_") for name in os.environ):
        return None
    from answer_check_judge import Settings, build_client
    from answer_check_judge.extend import read_measurement

    given = {name: getattr(args, f"judge_{name}") for name in Settings.model_fields}
    settings = Settings.from_environment(**given)
    if not settings.names_a_judge:
        for name, value in given.items():
            if value is not None and name != "provider":
                flag = "--judge-" + name.replace("_", "-")
                raise InputError(f"{flag} needs a judge: give --judge-url or --judge-provider.")
        if given["provider"]:
            raise InputError("--judge-provider openai needs --judge-url.")
        return None
    if settings.provider != "sampling":
        return JudgeSetup(settings, build_client(settings))
    if settings.measurement:
        read_measurement(settings.measurement)  # So that a bad file stops the start, not a call.
    return JudgeSetup(settings, None)
