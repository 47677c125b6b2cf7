"""Says how far a judge can be trusted, and claims no more than has been measured."""

from __future__ import annotations

from .._client import Client


def is_measured(client: Client) -> bool:
    saved = client.measurement
    return saved is not None and saved.mismatch(client.model, client.prompt_sha256) is None


def standing(client: Client) -> str:
    saved = client.measurement
    if saved and is_measured(client):
        return (
            f"It was measured by answer-check eval{': ' if saved.figures else ''}{saved.figures}."
        )
    text = "Its accuracy with this prompt is unmeasured"
    if saved:
        text += f" (the saved result {saved.mismatch(client.model, client.prompt_sha256)})"
    return text + "."
