"""Takes out of a generated schema what costs a model tokens and tells it little."""

from __future__ import annotations

from typing import Any

Schema = dict[str, Any]

_LEVELS_NAMED = 2


def trimmed_input(schema: Schema) -> Schema:
    properties = {
        name: {
            keyword: value for keyword, value in each.items() if keyword not in ("title", "default")
        }
        for name, each in schema["properties"].items()
    }
    return {"type": "object", "properties": properties, "required": schema["required"]}


def trimmed_output(schema: Schema) -> Schema:
    """The names and types of a result's fields, and of the fields of the objects that it lists."""
    definitions = schema.get("$defs", {})

    def outline(part: Schema, levels: int) -> Schema:
        if "$ref" in part:
            part = definitions[part["$ref"].rpartition("/")[2]]
        if "anyOf" in part:
            return {"type": [outline(each, 0)["type"] for each in part["anyOf"]]}
        kept = {keyword: part[keyword] for keyword in ("type", "enum") if keyword in part}
        if "items" in part:
            kept["items"] = outline(part["items"], levels)
        if levels and "properties" in part:
            fields = part["properties"].items()
            kept["properties"] = {name: outline(each, levels - 1) for name, each in fields}
        return kept

    return outline(schema, _LEVELS_NAMED)
