"""What a caller hands in, and the errors for what cannot be checked."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from decimal import Decimal
from typing import Any, TypeAlias

_VISIBLE = re.compile(r"[^\s\x00\ufeff\u200b-\u200f\u2060]")
_SOURCE_SHAPE = 'a string, or an object such as {"text": "...", "title": "..."}'
_TEXT_KEYS = ("text", "page_content", "content")
_PLACE_KEYS = ("file_name", "filename", "source", "file_path", "path", "url")
_ID_KEYS = ("id", "id_", "doc_id", "document_id", "chunk_id")
_VECTOR_KEYS = ("embedding", "sparse_embedding", "vector")
_BLOCK_TYPE = re.compile(
    r"(input_|output_)?(text|image|audio|video|file)(_url|-plain)?|refusal|document|tool_reference"
    r"|\w*(thinking|reasoning|tool_use|tool_call|_result|_error|_upload)|compaction"
)


class InputError(ValueError):
    """An argument cannot be checked. The message says what to send instead."""

    def __init__(self, message: str, *, limit: str | None = None) -> None:
        super().__init__(message)
        self.limit = limit
        """The field of `Limits` that the input is past, if that is the cause."""


@dataclass(frozen=True, slots=True)
class Source:
    """A text that the answer should rest on. The answer may name its title and citation."""

    text: str
    title: str | None = None
    citation: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """The largest input accepted. Past a limit the check is refused; nothing is cut."""

    answer_chars: int = 20_000
    sources: int = 50
    source_chars: int = 200_000
    question_chars: int = 20_000
    list_items: int = 200
    """Entries in `expected_facts`, and in `allowed_new_numbers`."""
    item_chars: int = 2_000
    """One title, citation, expected fact or allowed number."""

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if not isinstance(value, int) or value < 1:
                raise InputError(f"The limit {field.name} must be 1 or more, not {value!r}.")

    @classmethod
    def large(cls) -> Limits:
        """For whole files and conversations, where the defaults suit text in a tool call."""
        return cls(sources=2_000, source_chars=5_000_000)


# One source or a list. Frameworks' objects are known by their shape, so no type can name them.
SourcesArgument: TypeAlias = object


def is_blank(text: str) -> bool:
    return _VISIBLE.search(text) is None


def read_text(value: object, name: str, limits: Limits, limit: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"`{name}` must be a string, not {type(value).__name__}.")
    _hold_to(limits, limit, len(value), f"`{name}` has {len(value):,} characters", "Send less")
    return value


def read_flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"`{name}` must be true or false, not {type(value).__name__}.")
    return value


def read_limits(limits: object) -> Limits:
    if limits is not None and not isinstance(limits, Limits):
        raise InputError(f"`limits` must be a Limits(...), not {type(limits).__name__}.")
    return limits or Limits()


def read_sources(sources: object, limits: Limits) -> tuple[Source, ...]:
    if sources is None:
        return ()
    is_one_object = not isinstance(sources, tuple) and fields_of(sources)
    if is_one_object or isinstance(sources, str | Mapping):
        sources = [sources]
    # A data frame would give its column names.
    is_list = not isinstance(sources, bytes | set | frozenset) and not hasattr(sources, "columns")
    if not is_list or not isinstance(sources, Iterable):
        raise InputError(
            f"`sources` must be a list, not {type(sources).__name__}. Each item is {_SOURCE_SHAPE}."
        )
    items = list(sources)
    _hold_to(limits, "sources", len(items), f"There are {len(items):,} sources", "Send fewer")
    read = tuple(_read_source(item, f"sources[{i}]", limits) for i, item in enumerate(items))
    size = sum(len(source.text) for source in read)
    received = f"The sources have {size:,} characters"
    _hold_to(limits, "source_chars", size, received, "Send only the passages that the answer uses")
    return read


def require_sources(sources: tuple[Source, ...]) -> None:
    if all(is_blank(source.text) for source in sources):
        problem = "Every source is blank" if sources else "There are no sources"
        raise InputError(f"{problem}. Send the text that the answer is based on in `sources`.")


def read_list(values: object, name: str, limits: Limits) -> tuple[str, ...]:
    """Read a list of short strings. Numbers are taken as they would be written."""
    if values is None:
        return ()
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise InputError(f'`{name}` must be a list such as ["30"], not {type(values).__name__}.')
    items = [
        str(item) if isinstance(item, int | float | Decimal) and type(item) is not bool else item
        for item in values
    ]
    _hold_to(limits, "list_items", len(items), f"`{name}` has {len(items):,} items", "Send fewer")
    return tuple(read_text(e, f"{name}[{i}]", limits, "item_chars") for i, e in enumerate(items))


def fields_of(item: object) -> dict[str, Any]:
    """What a mapping, a dataclass, a pydantic model or an object with a text holds."""
    if isinstance(item, Mapping):
        found = {str(key): value for key, value in item.items()}
        # As LangChain serialises its objects.
        wrapped = found.get("kwargs" if "lc" in found else "data") if "type" in found else None
        is_wrapper = isinstance(wrapped, Mapping) and ("lc" in found or len(found) == 2)
        return fields_of(wrapped) if is_wrapper and "type" in fields_of(wrapped) else found
    if is_dataclass(item) and not isinstance(item, type):
        return {field.name: getattr(item, field.name) for field in fields(item)}
    if hasattr(item, "model_dump") and isinstance(item, Iterable):
        return dict(item)
    if hasattr(item, "_asdict"):
        return dict(item._asdict())
    if isinstance(item, Iterable) or not any(hasattr(item, key) for key in _TEXT_KEYS):
        return {}
    names = (*_TEXT_KEYS, "title", "citation", "id", "metadata", *getattr(item, "__dict__", ()))
    return {key: getattr(item, key) for key in names if key[0] != "_" and hasattr(item, key)}


def as_text(value: object) -> str:
    """A string as it is, and anything else as JSON."""
    if isinstance(value, str):
        return value
    try:
        return json.dumps(value, ensure_ascii=False, default=lambda v: fields_of(v) or str(v))
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"A record cannot be written as JSON: {error}.") from error


def _read_source(item: object, name: str, limits: Limits) -> Source:
    if isinstance(item, str):
        return Source(item)
    record = _without_plumbing(fields_of(item))
    if not record and not isinstance(item, Mapping):
        raise InputError(f"`{name}` must be {_SOURCE_SHAPE}, not {type(item).__name__}.")
    if record.keys() <= {"title", "citation", *_PLACE_KEYS}:
        raise InputError(f'`{name}` has no "text". Send {_SOURCE_SHAPE}.')
    if "tool_call_id" in fields_of(item):
        return Source(text_of(blocks_of(record.get("content"))), record.get("name"))
    key = next((key for key in _TEXT_KEYS if isinstance(record.get(key), str)), None)
    if key is None and "text" in record:
        raise InputError(f"`{name}.text` must be a string, not {type(record['text']).__name__}.")
    if key is None:
        return Source(as_text(record))
    text = record.pop(key)
    for nested in ("metadata", "meta"):
        if isinstance(record.get(nested), Mapping):
            for key, value in fields_of(record.pop(nested)).items():
                is_odd = key in ("title", "citation") and not _is_name(value)
                is_taken = is_odd or record.get(key) is not None
                record[f"{nested}.{key}" if is_taken else key] = value
    title, citation = (
        None
        if (value := record.pop(key, None)) is None
        else read_text(value, f"{name}.{key}", limits, "item_chars")
        for key in ("title", "citation")
    )
    places = [record.pop(key) for key in _PLACE_KEYS if _is_name(record.get(key))]
    ids = [str(record.pop(key)) for key in _ID_KEYS if record.get(key) not in (None, "")]
    if not title and places:
        title = places.pop(0)
    if places or ids:
        # A bare number in a citation would be taken for that of a section.
        ids = [f"id {each}" if each[0].isdigit() and len(each) < 14 else each for each in ids]
        citation = ", ".join(dict.fromkeys(filter(None, [citation, *places, *ids])))
    return Source(_with_extra_keys(text, record), title, citation)


def _without_plumbing(record: dict[str, Any]) -> dict[str, Any]:
    """Leave out vectors, and the fields that a framework keeps for itself."""
    if "excluded_llm_metadata_keys" in (node := fields_of(record.get("node"))):
        record = node
    if "excluded_llm_metadata_keys" in record:  # LlamaIndex
        hidden = set(record["excluded_llm_metadata_keys"]) - {"title", *_PLACE_KEYS, *_ID_KEYS}
        shown = {k: v for k, v in fields_of(record.get("metadata")).items() if k not in hidden}
        text = record.get("text") or fields_of(record.get("text_resource")).get("text") or ""
        return {"text": text, "id": record.get("id_"), "metadata": shown}
    own: tuple[str, ...] = ("type",) if "page_content" in record else ()  # LangChain
    if "blob" in record and "sparse_embedding" in record:  # Haystack
        record, own = record | {"content": record.get("content") or ""}, ("blob", "score")
    return {key: value for key, value in record.items() if key not in (*own, *_VECTOR_KEYS)}


def _is_name(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value) <= 500 and "\n" not in value


def blocks_of(content: object) -> list[dict[str, Any]]:
    """A message's content as typed blocks. Data that a tool returned as it is becomes JSON."""
    if content is None:
        return []
    items = content if isinstance(content, list | tuple) else [content]
    blocks = [{"type": "text", "text": i} if isinstance(i, str) else fields_of(i) for i in items]
    if all(_BLOCK_TYPE.fullmatch(str(block.get("type"))) for block in blocks):
        return blocks
    return [{"type": "text", "text": as_text(content)}]


def text_of(blocks: Iterable[dict[str, Any]]) -> str:
    texts = [b for b in blocks if str(b.get("type")).endswith(("text", "refusal"))]
    # Anthropic cuts a sentence into blocks at each citation.
    joint = "" if any(block.get("citations") for block in texts) else "\n\n"
    return joint.join(as_text(block.get("text") or block.get("refusal") or "") for block in texts)


def _with_extra_keys(text: str, record: dict[str, Any]) -> str:
    """They follow the text, so that offsets into it hold."""
    kept = (key for key, value in record.items() if value is not None and key not in _VECTOR_KEYS)
    lines = [f"{key}: {as_text(record[key])}" for key in kept]
    if text.lstrip().startswith("<") and text.rstrip().endswith(">"):
        # Bare text after its last element would stop XML from being read as a record.
        lines = [f"<key>{line.replace('<', '&lt;')}</key>" for line in lines]
    return "\n\n".join([text, *lines])


def _hold_to(limits: Limits, limit: str, size: int, received: str, remedy: str) -> None:
    most = getattr(limits, limit)
    if size > most:
        message = f"{received}; the limit {limit} is {most:,}. {remedy}, or raise the limit."
        raise InputError(message, limit=limit)
