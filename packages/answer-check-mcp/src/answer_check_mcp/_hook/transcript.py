"""Reads a Claude Code transcript into sources: what the user said and what the tools returned."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

_Json = dict[str, Any]

# These results only repeat the agent's own words, which would then vouch for the reply.
_ECHOING_TOOL = re.compile(
    r"TodoWrite|ExitPlanMode|mcp__.+__(check_answer|check_grounding)|mcp__.*check.*__verify"
)
_REMINDER = re.compile(
    r"<system-reminder>(?:(?!<system-reminder>).)*?</system-reminder>", re.DOTALL
)
_LINE_NUMBER = re.compile(r"^ {0,8}\d+[\t→]", re.MULTILINE)
_SAVED_TO = re.compile(r"\A\s*<persisted-output>.*?saved to: *([^\n]+)", re.DOTALL)
_PATH_CHARS = 200


@dataclass(frozen=True, slots=True)
class Entry:
    """A prompt or a tool result."""

    text: str
    origin: str = ""
    is_file: bool = False
    command: str = ""


@dataclass
class Conversation:
    entries: list[Entry] = field(default_factory=list)
    """Oldest first."""
    reply: str = ""
    waiting: bool = False
    """A tool was called in this turn and its result is not in the transcript yet."""


def read_conversation(path: Path) -> Conversation:
    conversation = Conversation()
    calls: dict[str, _Json] = {}
    unanswered: set[str] = set()
    files_read: set[str] = set()
    for record in _records(path):
        blocks = _blocks(record["message"].get("content"))
        if record["type"] == "assistant":
            conversation.reply = "\n\n".join(filter(None, [conversation.reply, _text(blocks)]))
            used = {block["id"]: block for block in blocks if block.get("type") == "tool_use"}
            calls |= used
            unanswered |= used.keys()
            continue
        conversation.reply = ""
        results = [block for block in blocks if block.get("type") == "tool_result"]
        if not results and not record.get("isMeta") and not record.get("isCompactSummary"):
            unanswered.clear()
            conversation.entries.append(Entry(_text(blocks), "the user's message"))
        for result in results:
            call_id = result.get("tool_use_id", "")
            unanswered.discard(call_id)
            call = calls.pop(call_id, {})
            extra = record.get("toolUseResult") if len(results) == 1 else None
            conversation.entries.append(_tool_entry(call, result, extra, files_read, path.parent))
    conversation.entries = [entry for entry in conversation.entries if entry.text.strip()]
    conversation.waiting = bool(unanswered)
    return conversation


def _records(path: Path) -> Iterator[_Json]:
    with path.open(encoding="utf-8-sig", errors="replace", newline="\n") as lines:
        for line in lines:
            try:
                record = json.loads(line)
            except (ValueError, RecursionError):
                continue  # The last line may still be being written.
            if (
                isinstance(record, dict)
                and record.get("type") in ("user", "assistant")
                and isinstance(record.get("message"), dict)
                and not record.get("isSidechain")
            ):
                yield record


def _blocks(content: object) -> list[_Json]:
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    return [item for item in content if isinstance(item, dict)] if isinstance(content, list) else []


def _text(blocks: list[_Json]) -> str:
    text = "\n\n".join(block["text"] for block in blocks if block.get("type") == "text")
    return _REMINDER.sub("", text)


def _tool_entry(
    call: _Json, result: _Json, extra: object, files_read: set[str], folder: Path
) -> Entry:
    name = call.get("name", "a tool")
    given = call.get("input") or {}
    file = str(given.get("file_path", ""))
    origin = file[-_PATH_CHARS:] or f"the result of {name}"
    if _ECHOING_TOOL.fullmatch(name):
        return Entry("")
    if name in ("Edit", "MultiEdit", "Write"):
        # An edit makes an earlier reading of the file stale. A new file is only the agent's word.
        changed = not result.get("is_error") and (name != "Write" or file in files_read)
        edits = given.get("edits", [given]) if changed else []
        texts = [edit.get("new_string") or edit.get("content") or "" for edit in edits]
        return Entry("\n".join(texts), origin, bool(file))
    if name == "Read":
        files_read.add(file)
    shown = _text(_blocks(result.get("content")))
    text = _saved_output(shown, folder) or _clean_output(extra)
    text = text or (_LINE_NUMBER.sub("", shown) if name == "Read" else shown)
    return Entry(text, origin, bool(file), str(given.get("command", "")))


def _clean_output(extra: object) -> str:
    """The result as the tool gave it, without the line numbers that the model is shown."""
    match extra:
        case {"file": {"content": str(content)}}:
            return content
        case {"stdout": str(stdout), "stderr": str(stderr)}:
            return f"{stdout}\n{stderr}" if stderr else stdout
        case {"stdout": str(stdout)}:
            return stdout
    return ""


def _saved_output(shown: str, folder: Path) -> str:
    """An oversized result is kept in a file. Any tool can print such a stub, so mind where."""
    if not (stub := _SAVED_TO.match(shown)):
        return ""
    try:
        saved = Path(stub[1].strip()).resolve()
        if not saved.is_relative_to(folder.resolve()) or not saved.is_file():
            return ""
        text = saved.read_text(encoding="utf-8", errors="replace")
    except (OSError, ValueError):
        return ""
    try:
        return _text(_blocks(json.loads(text))) or text
    except (ValueError, RecursionError, KeyError, TypeError):
        return text
