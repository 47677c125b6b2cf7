"""A conversation in OpenAI's, Anthropic's or LangChain's form, as an answer and its sources."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ._checker import check
from ._document.lazy import regex
from ._inputs import InputError, Limits, Source, as_text, blocks_of, fields_of, is_blank, text_of
from ._report.models import Report

_Fields = dict[str, Any]

_ROLES = {
    **dict.fromkeys(("assistant", "ai", "aimessagechunk"), "assistant"),
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("tool", "function"), "tool"),
}
# A report quotes the draft, which would then vouch for itself.
_VERDICT_KEY = regex(r"""["'](?:passed|grounded)\\?["']: ?(?i:true|false)""")
_REPORT_KEY = regex(r"""["'](?:next_step|sources_id|anchorsMissed|uncertain)\\?["']:""")
_DIAGNOSTIC = regex(
    r"ed: \d+ supported, \d+ unsupported|:\d+:\d+: [a-z_]+ .{0,500}\n  \| .*\n  \| +\^"
)
_LONE_QUESTION = regex(r"(?:[^.!?\n]|\.(?!\s))+\?\s*")
_QUOTED = regex(r""""[^"]*(?:"|$)|'[^']*(?:'|$)""")
_TITLE_CHARS = 200


@dataclass(frozen=True, slots=True)
class Entry:
    """One source of a conversation, and who gave it: the "user", the "system" or a "tool"."""

    source: Source
    role: str
    tool: str = ""
    arguments: Mapping[str, Any] = field(default_factory=dict)
    is_error: bool = False


@dataclass(frozen=True, slots=True)
class Conversation:
    """The last assistant message, and what came before it."""

    answer: str
    entries: tuple[Entry, ...]
    question: str | None = None
    unread: int = 0
    """Images, files and the like, which hold no text."""

    @property
    def sources(self) -> list[Source]:
        return [entry.source for entry in self.entries]

    def arguments(self, **options: Any) -> dict[str, Any]:
        """The arguments of `check`, with `options` over them."""
        limits = options.get("limits") or Limits.large()
        fits = isinstance(limits, Limits) and len(self.question or "") <= limits.question_chars
        given = {"answer": self.answer, "sources": self.sources, **options, "limits": limits}
        if given.get("question") is None and fits:
            given["question"] = self.question
        # "[2]" in a chat does not count its messages.
        if not isinstance(disabled := given.get("disable", ()), str):
            given["disable"] = [*disabled, "wrong_marker"]
        return given

    def noting_unread(self, report: Report) -> Report:
        if not self.unread:
            return report
        unread = f" Images and files in the conversation were not read: {self.unread}."
        return report.model_copy(update={"checked": report.checked + unread})


def check_messages(messages: Iterable[Any], **options: Any) -> Report:
    """Check the last assistant message against the tool results and prompts before it.

    Takes `check`'s options. The limits are `Limits.large()` unless given.
    """
    conversation = read_messages(messages)
    return conversation.noting_unread(check(**conversation.arguments(**options)))


def read_messages(messages: Iterable[Any]) -> Conversation:
    """What `check_messages` checks. A report's `source` numbers are positions in its `sources`."""
    if isinstance(messages, str | bytes | Mapping) or not isinstance(messages, Iterable):
        raise InputError(f"`messages` must be a list, not {type(messages).__name__}.")
    read = [_read_message(item, f"messages[{i}]") for i, item in enumerate(messages)]
    while read and read[-1][0] != "assistant":
        read.pop()
    if not read or is_blank(answer := text_of(read[-1][1])):
        raise InputError("`messages` must have an assistant message, and the last must have text.")
    found = list(_entries(read))
    entries = [each for each in found if each and _is_evidence(each.source.text)]
    asked = next((each for each in reversed(entries) if each.role == "user"), None)
    # "Does it cost $25?" is no evidence that it does.
    if asked and len(entries) > 1 and _LONE_QUESTION.fullmatch(asked.source.text):
        entries.remove(asked)
    question = asked.source.text if asked else None
    return Conversation(answer, tuple(entries), question, found.count(None))


def _read_message(item: object, name: str) -> tuple[str, list[_Fields]]:
    """A role, and blocks in Anthropic's form."""
    if isinstance(item, list | tuple) and len(item) == 2:
        item = {"role": item[0], "content": item[1]}
    message = fields_of(item)
    kind = str(message.get("role") or message.get("type")).lower()
    if kind.endswith(("_call", "_output")):  # An item of OpenAI's Responses API.
        key = message.get("call_id") or message.get("id")
        call = [message | {"type": "tool_use", "id": key}] * kind.endswith("_call")
        output = message.get("output") or message.get("results") or message.get("outputs")
        return "tool", [*call, {"type": "tool_result", "tool_use_id": key, "content": output}]
    if kind in ("reasoning", "compaction", "item_reference") or kind.startswith("mcp_"):
        return "tool", []
    calls = message.get("tool_calls") or []
    if kind not in _ROLES or not ("content" in message or calls) or not isinstance(calls, list):
        raise InputError(f'`{name}` must be a message such as {{"role": "user", "content": "Hi"}}.')
    if _ROLES[kind] == "tool":
        answered = message.get("tool_call_id")
        return "tool", [message | {"type": "tool_result", "tool_use_id": answered}]
    content = message.get("content")
    is_list = isinstance(content, list) and all("type" in fields_of(each) for each in content)
    blocks = [fields_of(each) for each in content or ()] if is_list else blocks_of(content)
    for each in map(fields_of, calls):
        blocks.append(each | fields_of(each.get("function")) | {"type": "tool_use"})
    return _ROLES[kind], blocks


def _entries(messages: list[tuple[str, list[_Fields]]]) -> Iterator[Entry | None]:
    """None stands for what cannot be read."""
    calls: dict[str, _Fields] = {}
    for role, blocks in messages:
        for block in blocks:
            kind = str(block.get("type"))
            if kind.endswith(("tool_use", "tool_call")):
                calls[str(block.get("id"))] = block
            elif kind.endswith("tool_result"):
                call = calls.get(str(block.get("tool_use_id")), block)
                tool, arguments = str(call.get("name") or ""), _arguments(call)
                is_error = bool(block.get("is_error")) or block.get("status") == "error"
                for source in _sources(blocks_of(block.get("content")), _title(tool, arguments)):
                    yield Entry(source, "tool", tool, arguments, is_error) if source else None
            # The API, not the model, copies these from pages that it sends encrypted.
            citations = block.get("citations")
            for cited in map(fields_of, citations if isinstance(citations, list) else ()):
                if cited.get("url") and isinstance(text := cited.get("cited_text"), str):
                    yield Entry(Source(text, cited.get("title"), cited["url"]), "tool")
        if role in ("user", "system"):
            said = [block for block in blocks if not str(block["type"]).endswith("tool_result")]
            yield from (Entry(each, role) if each else None for each in _sources(said, None))


def _sources(blocks: list[_Fields], title: str | None) -> Iterator[Source | None]:
    yield Source(text_of(blocks), title)
    for block in blocks:
        kind, inner = str(block["type"]), fields_of(block.get("source"))
        named = str(block.get("title") or title or "")[:_TITLE_CHARS] or None
        if kind == "search_result" or inner.get("type") == "content":
            place = block["source"] if isinstance(block.get("source"), str) else None
            yield Source(text_of(blocks_of((inner or block).get("content"))), named, place)
        elif inner.get("type") == "text" or kind == "text-plain":
            yield Source(as_text(inner.get("data") or block.get("text") or ""), named)
        elif kind == "web_fetch_result":
            yield from _sources(blocks_of(block.get("content")), named)
        elif kind.endswith(("_result", "_error")) and kind != "web_search_result":
            yield Source(as_text(block), named)
        elif not kind.endswith(("text", "tool_reference")):
            yield None


def _arguments(call: _Fields) -> _Fields:
    given = call.get("input") or call.get("args") or call.get("arguments") or call.get("action")
    if isinstance(given, str):
        with suppress(ValueError, RecursionError):
            given = json.loads(given)
    return fields_of(given)


def _title(tool: str, arguments: _Fields) -> str | None:
    """The call. A title is evidence, so the agent's own phrases with figures are left out of it."""
    if isinstance(command := arguments.get("command") or arguments.get("cmd"), str):
        line = command.strip().partition("\n")[0][:_TITLE_CHARS]
        return _QUOTED.sub(lambda quoted: "…" if _is_claim(quoted[0]) else quoted[0], line)
    if isinstance(path := arguments.get("file_path") or arguments.get("path"), str):
        return path[-_TITLE_CHARS:]
    values = (as_text(value) for value in arguments.values())
    shown = ", ".join(text for text in values if len(text) <= 80 and not _is_claim(text))
    return ": ".join(filter(None, (tool, shown)))[:_TITLE_CHARS] or None


def _is_claim(text: str) -> bool:
    return len(text.split()) > 1 and any(map(str.isdigit, text))


def _is_evidence(text: str) -> bool:
    is_report = _DIAGNOSTIC.search(text) or (_VERDICT_KEY.search(text) and _REPORT_KEY.search(text))
    return not is_report and not is_blank(text)
