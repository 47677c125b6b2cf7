"""Word lists and unit tables, and the code that loads them."""

import json
import tomllib
import zlib
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent
_GZIP_HEADER = 31


@cache
def settings(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def weights(name: str) -> dict[str, Any]:
    """As `tools/fit` wrote them."""
    fitted: dict[str, Any] = json.loads((_FOLDER / "weights" / f"{name}.json").read_bytes())
    return fitted


@cache
def word_set(name: str) -> frozenset[str]:
    """A list from `words.toml`. An underscore joins the words of a phrase."""
    return frozenset(phrases(settings("words")[name]))


def word_groups(name: str) -> list[list[str]]:
    return [phrases(group) for group in settings("words")[name]]


def phrases(listed: str) -> list[str]:
    return [entry.replace("_", " ") for entry in listed.split()]


@cache
def _sorted_lines(name: str) -> list[str]:
    packed = (_FOLDER / f"{name}.txt.gz").read_bytes()
    return zlib.decompress(packed, _GZIP_HEADER).decode().split("\n")


@lru_cache(8192)
def look_up(table: str, word: str) -> str | None:
    """What a packed table lists for a word. Bisecting spares an import the cost of a dict."""
    lines = _sorted_lines(table)
    key, _, listed = lines[min(bisect_left(lines, word), len(lines) - 1)].partition("\t")
    return listed if key == word else None


def is_in_dictionary(word: str) -> bool:
    """Lower-case dictionary words tell a name from a word that starts a sentence."""
    return look_up("ordinary_words", word) is not None
