"""Compiles the wording in `abstention.toml`, whose header explains the notation."""

import re
import tomllib
from functools import cache
from pathlib import Path

from .._document.lazy import regex

_GAP = regex(r"~(\d) ")
_SLOT = regex(r"<([a-z_]+)>")


@cache
def wording() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("abstention.toml").read_text(encoding="utf-8"))


@cache
def pattern(table: str) -> re.Pattern[str]:
    """Matches wherever any entry of the table does."""
    entries = "|".join(f"(?:{expand(entry)})" for entry in wording()[table].values())
    return re.compile(rf"(?<![^\W_])(?:{entries})")


def expand(entry: str) -> str:
    entry = re.sub(r"\n *", "", entry.replace("_\n", " \n"))
    entry = _GAP.sub(r"(\\S+ ){0,\1}?", entry)
    entry = re.sub(r"(?<!\\)\((?!\?)", "(?:", entry)
    return _SLOT.sub(lambda slot: _filling(slot[1]), entry)


@cache
def _filling(name: str) -> str:
    if name in wording()["phrases"]:
        return f"(?:{expand(wording()['phrases'][name])})"
    choices = (" ".join(word.split()) for word in wording()["words"][name].split(","))
    return rf"(?:{expand('|'.join(choices))})\b"
