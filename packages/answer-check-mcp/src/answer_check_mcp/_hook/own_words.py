"""Keeps the agent's own words out of the sources, where they would vouch for its reply."""

from __future__ import annotations

import re
from typing import Any

EDITING_TOOLS = ("Edit", "MultiEdit", "Write")

_ECHOING_TOOL = re.compile(r"TodoWrite|ExitPlanMode|Task(?:Create|Update|List|Get)")
_CHECKS_A_DRAFT = re.compile(r"\banswer-check +(?:check|batch)\b")
_TYPES_TEXT = re.compile(r"\b(?:echo|printf|print)\b|<<")
_WRITTEN_TO = re.compile(r"""(?:(?<![-=<>])>>?|\btee(?: +-a)? ) *["']?([^\s"'|;&<>()]+)""")
# As grep and `cat -n` put before a line.
_LINE_PREFIX = re.compile(r"\A(?:[^\s:]*[./][^\s:]*:)?(?: *\d+[-:\t])?")


class OwnWords:
    def __init__(self) -> None:
        self._read: set[str] = set()
        """The paths of files that were there before the agent."""
        self._own_paths: set[str] = set()
        self._created: dict[str, list[str]] = {}
        """What the agent wrote into each file of its own, by the file's name."""

    def evidence_in(
        self, tool: str, given: dict[str, Any], text: str, *, is_error: bool
    ) -> str | None:
        """What the result shows that the agent did not write. Call it for each result in turn."""
        path, command = str(given.get("file_path") or ""), str(given.get("command") or "")
        file = file_name(path)
        # Only a command's files are known by name alone; many a project has two index.ts.
        is_own = path not in self._read and not self._own_paths.isdisjoint((path, file))
        if tool in EDITING_TOOLS:
            is_own |= tool == "Write" and path not in self._read
            if is_own and not is_error:
                self._own_paths.add(path)
                self._created.setdefault(file, []).extend(new for _, new in changes(given))
            return None if is_own or is_error else text or "Done."
        typed = [command] if _TYPES_TEXT.search(command) else []
        for written in files_written(command) if typed else ():
            if written not in map(file_name, self._read):
                self._own_paths.add(written)
                self._created.setdefault(written, []).append(command)
        if _ECHOING_TOOL.fullmatch(tool) or _CHECKS_A_DRAFT.search(command):
            return None
        if tool == "Read" and not is_error and not is_own:
            self._read.add(path)
        # A search or a wildcard can show a file that the call does not name.
        is_wide = tool == "Grep" or "*" in command
        for name, texts in self._created.items():
            if is_wide or (is_own and name == file) or name in command or f"{name}:" in text:
                typed += texts
        return _without(text, "\n".join(typed)) if typed else text


def changes(given: dict[str, Any]) -> list[tuple[str, str]]:
    """The old and the new text of each edit. A whole file that is written has no old text."""
    return [
        (
            str(edit.get("old_string") or ""),
            str(edit.get("new_string") or edit.get("content") or ""),
        )
        for edit in given.get("edits", [given])
    ]


def files_written(command: str) -> list[str]:
    return [file_name(path) for path in _WRITTEN_TO.findall(command) if "/dev/" not in path]


def file_name(path: str) -> str:
    """A command names a file from wherever it runs, so only the last part can be compared."""
    return path.replace("\\", "/").rpartition("/")[2]


def _without(text: str, own: str) -> str:
    own = own.replace("\\$", "$").replace('\\"', '"')
    whole_lines = {line.strip() for line in own.splitlines()} - {""}
    quoted = {part.strip() for part in re.split(r"""["\n]|\\n|(?<!\w)'|'(?!\w)""", own)}
    # A lone word or figure in quotes is as likely a pattern or a label as a claim.
    lines = whole_lines | {part for part in quoted if len(part.split()) > 2}
    lines |= {said.strip() for said in re.findall(r"\becho +([^\n;&|>]+)", own)}
    return "\n".join(
        line
        for line in text.split("\n")
        if lines.isdisjoint((line.strip(), _LINE_PREFIX.sub("", line).strip()))
    )
