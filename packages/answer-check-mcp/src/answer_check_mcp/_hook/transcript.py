"""Reads a Claude Code transcript into plain Anthropic messages: what the agent saw, as it was."""

from __future__ import annotations

import base64
import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from answer_check_core import InputError, Limits

from .._config import limit_options
from .._io.files.documents import PDF_PAGES, Reader
from .own_words import OwnWords

_Json = dict[str, Any]

_NO_OUTPUT = "(no output)"
_REMINDER = re.compile(
    r"<system-reminder>(?:(?!<system-reminder>).)*?</system-reminder>", re.DOTALL
)
_LINE_NUMBER = re.compile(r"^ {0,8}\d+[\t→]", re.MULTILINE)
_SAVED_TO = re.compile(r"\A\s*<persisted-output>.*?saved to: *([^\n]+)", re.DOTALL)
_NOTICE_RESULT = re.compile(r"<result>(.*)</result>", re.DOTALL)


class Transcript:
    def __init__(self, path: Path, limits: Limits, pdf_pages: int = PDF_PAGES) -> None:
        self.messages: list[_Json] = []
        """Prompts, tool calls and their results, oldest first."""
        self.reply = ""
        self.left_out: list[str] = []
        """What could not be read, of this turn. The user was told of the rest at the time."""
        self._unanswered: set[str] = set()
        self._calls: dict[str, tuple[str, _Json]] = {}
        self._own_words = OwnWords()
        self._folder = path.parent
        self._reader = Reader(limits, self.left_out.append, pdf_pages=pdf_pages)
        with path.open(encoding="utf-8-sig", errors="replace", newline="\n") as lines:
            for line in lines:
                # The last line may still be being written.
                with self._skipping_faults(is_told=line.endswith("\n")):
                    self._add_record(json.loads(line) if line.strip() else {})

    @property
    def is_waiting(self) -> bool:
        """A tool was called in this turn and its result is not in the transcript yet."""
        return bool(self._unanswered)

    @contextmanager
    def _skipping_faults(self, *, is_told: bool = True) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.left_out.append(limit_options.explain(error))
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            if is_told:
                self.left_out.append("A part of the transcript is malformed.")

    def _add_record(self, record: _Json) -> None:
        match record:
            case {"isSidechain": True} | {"isCompactSummary": True}:
                pass
            case {"type": "attachment"}:
                self._add_attachment(record["attachment"])
            case {"type": "assistant"}:
                blocks = _blocks(record["message"]["content"])
                self.reply = "\n\n".join(filter(None, [self.reply, self._text(blocks)]))
                for block in _of_type(blocks, "tool_use"):
                    with self._skipping_faults():
                        self._calls[block["id"]] = str(block["name"]), dict(block["input"])
                        self._unanswered.add(block["id"])
            case {"type": "user"}:
                self.reply = ""
                self._add_user_record(record, _blocks(record["message"]["content"]))

    def _add_user_record(self, record: _Json, blocks: list[Any]) -> None:
        results = _of_type(blocks, "tool_result")
        for result in results:
            with self._skipping_faults():
                self._add_result(result, record.get("toolUseResult") if len(results) == 1 else None)
        if results:
            return
        if _is_notice(record):
            self._add_notice(blocks)
        elif record.get("isMeta"):
            # Hook feedback and skills are no sources, but a PDF that was read may come this way.
            if documents := _of_type(blocks, "document"):
                self._add_tool("Read", {}, self._text(documents))
        else:
            self._unanswered.clear()
            self.left_out.clear()
            self.messages.append({"role": "user", "content": self._text(blocks)})

    def _add_attachment(self, attachment: _Json) -> None:
        match attachment:
            case {"type": "file"}:
                file = attachment["content"]["file"]
                path = str(attachment.get("filename") or file.get("filePath") or "")
                given = {"file_path": path} | ({"limit": 1} if attachment.get("truncated") else {})
                self._add_tool("Read", given, self._file_text(file, path))
            case {"type": "edited_text_file", "filename": str(path), "snippet": str(snippet)}:
                self._add_tool("Read", {"file_path": path}, _LINE_NUMBER.sub("", snippet))
            case {"type": "queued_command"} if _is_notice(attachment):
                self._add_notice(_blocks(attachment["prompt"]))
            case {"type": "queued_command"}:
                text = self._text(_blocks(attachment["prompt"]))
                self.messages.append({"role": "user", "content": text})
            case {"type": "instructions"}:
                for file in attachment["files"]:
                    with self._skipping_faults():
                        path = str(file.get("path") or "CLAUDE.md")
                        self._add_tool("Read", {"file_path": path}, file["content"])

    def _add_notice(self, blocks: list[Any]) -> None:
        text = self._text(blocks)
        result = _NOTICE_RESULT.search(text)
        self._add_tool("a subagent or background job", {}, result[1] if result else text)

    def _add_result(self, result: _Json, extra: object) -> None:
        self._unanswered.discard(key := result["tool_use_id"])
        tool, given = self._calls.pop(key, ("a tool", {}))
        is_error = bool(result.get("is_error"))
        shown = self._text(_blocks(result.get("content") or ""), str(given.get("file_path") or ""))
        # What a failed command was shown as has its exit code.
        text = self._saved_output(shown) or ("" if is_error else _clean_output(extra))
        if not text and (stub := _SAVED_TO.match(shown)):
            self.left_out.append(f"Only the start of {stub[1].strip()} could be read.")
        text = text or (_LINE_NUMBER.sub("", shown) if tool == "Read" else shown)
        self._add_tool(tool, given, text, is_error=is_error)

    def _add_tool(self, tool: str, given: _Json, text: str, *, is_error: bool = False) -> None:
        evidence = self._own_words.evidence_in(tool, given, text, is_error=is_error)
        if evidence is None:
            return
        # A run that prints nothing still replaces an earlier one.
        content = evidence if evidence.strip() or tool != "Bash" else _NO_OUTPUT
        call = {"type": "tool_use", "id": "1", "name": tool, "input": given}
        result = {"type": "tool_result", "tool_use_id": "1", "content": content}
        self.messages += [
            {"role": "assistant", "content": [call]},
            {"role": "user", "content": [result | {"is_error": is_error}]},
        ]

    def _text(self, blocks: list[Any], name: str = "") -> str:
        texts = []
        for block in blocks:
            with self._skipping_faults():
                if block["type"] == "text":
                    texts.append(_REMINDER.sub("", block["text"]))
                elif block["type"] == "document":
                    source = block["source"]
                    form = "base64" if source["type"] == "base64" else "content"
                    texts.append(self._file_text({form: source["data"]}, name))
                elif block["type"] == "image":
                    self.left_out.append(f"{name or 'An image'} is not text.")
        return "\n\n".join(texts)

    def _file_text(self, file: _Json, name: str) -> str:
        if "base64" not in file:
            return _REMINDER.sub("", file["content"])
        data = io.BytesIO(base64.b64decode(file["base64"]))
        return self._reader.read(data, name or "A document", None).text

    def _saved_output(self, shown: str) -> str:
        """An oversized result is kept in a file. Any tool can print such a stub, so mind where."""
        if not (stub := _SAVED_TO.match(shown)):
            return ""
        try:
            saved = Path(stub[1].strip()).resolve()
            if not saved.is_relative_to(self._folder.resolve()) or not saved.is_file():
                return ""
            with saved.open(encoding="utf-8", errors="replace") as file:
                # One character past the limit is enough to have it left out.
                text = file.read(self._reader.limits.source_chars + 1)
        except (OSError, ValueError):
            return ""
        try:
            return "\n\n".join(block["text"] for block in json.loads(text)) or text
        except (ValueError, RecursionError, KeyError, TypeError):
            return text


def _blocks(content: Any) -> list[Any]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else list(content)


def _of_type(blocks: list[Any], kind: str) -> list[_Json]:
    return [block for block in blocks if isinstance(block, dict) and block.get("type") == kind]


def _is_notice(record: _Json) -> bool:
    match record:
        case {"origin": {"kind": "task-notification"}} | {"commandMode": "task-notification"}:
            return True
    return False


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
