"""Flat schemas for tool arguments, which core then validates."""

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


def truth(value: object, name: str) -> bool:
    word = "false" if value is None else str(value).lower()
    if word not in ("true", "false"):
        raise InputError(f"`{name}` must be true or false.")
    return word == "true"
