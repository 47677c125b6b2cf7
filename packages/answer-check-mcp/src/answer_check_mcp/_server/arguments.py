"""Flat schemas for tool arguments, which core then validates, for its plainer errors.

They have no $ref, anyOf or null, each of which breaks some host.
"""

from collections.abc import Sequence
from pathlib import Path

from pydantic import WithJsonSchema

from answer_check_core import InputError


def text_schema(description: str) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "description": description})


def flag_schema(description: str) -> WithJsonSchema:
    return WithJsonSchema({"type": "boolean", "description": description})


def strings_schema(description: str) -> WithJsonSchema:
    return WithJsonSchema(
        {"type": "array", "items": {"type": "string"}, "description": description}
    )


def sources_schema(roots: Sequence[Path]) -> WithJsonSchema:
    fields = {name: {"type": "string"} for name in ("text", "title", "citation")}
    item: dict[str, object] = {"type": "object", "properties": fields}
    description = 'The texts that the draft rests on, word for word. "[2]" in it means the second.'
    if roots:
        where = " or ".join(map(str, roots))
        fields["path"] = {
            "type": "string",
            "description": f"In place of `text`: a file or folder in {where}.",
        }
    else:
        item["required"] = ["text"]
    return WithJsonSchema({"type": "array", "description": description, "items": item})


def proofs_schema() -> WithJsonSchema:
    fields = {
        "claim": {"type": "string", "description": "As written in the draft."},
        "working": {"type": "string", "description": "Such as ($1,900 * 2) + 15%."},
        "quote": {"type": "string", "description": "In place of `working`: a source's own words."},
    }
    item = {"type": "object", "properties": fields, "required": ["claim"]}
    description = "For right claims that were not found or are unproven."
    return WithJsonSchema({"type": "array", "description": description, "items": item})


def truth(value: object, name: str) -> bool:
    word = "false" if value is None else str(value).lower()
    if word not in ("true", "false"):
        raise InputError(f"`{name}` must be true or false.")
    return word == "true"
