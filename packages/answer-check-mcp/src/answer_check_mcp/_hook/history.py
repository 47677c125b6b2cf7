"""Things change as an agent works: which sources still hold, and what each has replaced."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from answer_check_core import Source
from answer_check_core.extend import Entry

from .own_words import EDITING_TOOLS, changes, file_name, files_written

_TEST_RUN = re.compile(
    r"(?P<folder>cd \S+ *(?:&&|;) *)?"
    r"(?:(?:uv run|poetry run|npx|\S*python[\d.]* -m|timeout \w+) +)*(?:\S*/)?"
    r"(?P<runner>pytest|unittest|jest|vitest|mocha|rspec|phpunit"
    r"|(?:npm|pnpm|yarn|bun|cargo|go|make|mvn|gradlew?|dotnet)(?: run)? test)"
    r"(?= |$)(?P<rest>[^|;&]*)(?:\| *(?:tail|head|cat|tee)\b[^|;&]*)?"
)
_COSMETIC = re.compile(r"-[qvxs]+|--|--(?:verbose|quiet|silent|no-header|(?:tb|color)=\S+)")
_SELECTING = ("-k", "-t", "-run", "--lf", "--last-failed")
_EDITS_IN_PLACE = re.compile(r"\b(?:sed|perl)\b[^|;&]* -\w*i")


@dataclass(slots=True)
class Current:
    entry: Entry
    earlier: list[Source] = field(default_factory=list)
    """What it said, or what its command printed, before."""


def still_current(entries: Iterable[Entry]) -> list[Current]:
    """Oldest first. Each is the last run of its command, or a file as it now stands."""
    current: dict[object, Current] = {}
    for position, entry in enumerate(entries):
        path, command = _argument(entry, "file_path"), _argument(entry, "command")
        if entry.tool in EDITING_TOOLS:
            _apply_edit(current, entry, position)
        elif entry.tool == "Bash" and command and _has_run(entry):
            _forget_rewritten(current, command)
            run = _Run.of(command)
            covered = [key for key in current if isinstance(key, _Run) and run.covers(key)]
            _put(current, run, entry, covered)
        elif entry.tool == "Read" and path and not entry.is_error:
            part = [_argument(entry, name) for name in ("offset", "limit", "pages")]
            key = (path, *part)
            _put(current, key, entry, [key] if any(part) else _readings(current, path))
        else:
            _put(current, entry.source, entry, [entry.source])
    return list(current.values())


@dataclass(frozen=True, slots=True)
class _Run:
    """A command, without what only changes how a run of tests is printed."""

    command: tuple[str, ...]
    selected: frozenset[str] = frozenset()

    @classmethod
    def of(cls, command: str) -> _Run:
        plain = " ".join(command.replace("2>&1", "").split())
        if "\n" in command.strip() or not (run := _TEST_RUN.fullmatch(plain)):
            return cls((plain,))
        words = [word for word in run["rest"].split() if not _COSMETIC.fullmatch(word)]
        options = {word for word in words if word.startswith("-") and word not in _SELECTING}
        selected = frozenset(word.rstrip("/") for word in words if word not in options)
        return cls((run["folder"] or "", run["runner"], *sorted(options)), selected)

    def covers(self, other: _Run) -> bool:
        """A run of the whole suite, or of a folder, replaces one of a part of it."""
        return self.command == other.command and all(
            any(
                each == part or each.startswith((f"{part}/", f"{part}::"))
                for each in other.selected
            )
            for part in self.selected
        )


def _put(current: dict[object, Current], key: object, entry: Entry, keys: Iterable[object]) -> None:
    replaced = [current.pop(each) for each in keys if each in current]
    earlier = [source for each in replaced for source in (*each.earlier, each.entry.source)]
    current[key] = Current(entry, [each for each in earlier if each.text != entry.source.text])


def _apply_edit(current: dict[object, Current], entry: Entry, position: int) -> None:
    path = _argument(entry, "file_path")
    for number, (old, new) in enumerate(changes(dict(entry.arguments))):
        written = replace(entry, source=Source(new, entry.source.title))
        readings = _readings(current, path)
        if entry.tool == "Write":
            _put(current, (path, "", "", ""), written, readings)
            continue
        holding = [key for key in readings if old and old in current[key].entry.source.text]
        for key in holding:
            before = current[key].entry
            source = replace(before.source, text=before.source.text.replace(old, new))
            _put(current, key, replace(before, source=source), [key])
        if not holding:
            _put(current, (path, position, number), written, [])


def _readings(current: dict[object, Current], path: str) -> list[object]:
    """What shows the file, and nothing else."""
    printed = re.compile(rf"(?:cat|head|tail)(?: -\S+| \d+)* (?:\S*/)?{re.escape(file_name(path))}")
    return [
        key
        for key in current
        if (isinstance(key, tuple) and key[0] == path)
        or (isinstance(key, _Run) and printed.fullmatch(key.command[0]))
    ]


def _forget_rewritten(current: dict[object, Current], command: str) -> None:
    """A command has changed the file, and nothing has shown what it holds now."""
    names = set(files_written(command))
    if _EDITS_IN_PLACE.search(command):
        names.update(file_name(word.strip("\"';")) for word in command.split())
    paths = {key[0] for key in current if isinstance(key, tuple) and file_name(key[0]) in names}
    for path in paths | names:
        for key in _readings(current, path):
            del current[key]


def _has_run(entry: Entry) -> bool:
    """Not when the user refused it, or it was only started in the background."""
    was_refused = entry.is_error and not entry.source.text.lstrip().startswith("Exit code")
    return not was_refused and not entry.arguments.get("run_in_background")


def _argument(entry: Entry, name: str) -> str:
    return str(entry.arguments.get(name) or "")
