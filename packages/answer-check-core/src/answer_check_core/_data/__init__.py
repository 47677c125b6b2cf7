"""Word lists and unit tables, and the code that loads them."""

import json
import tomllib
import zlib
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent
_GZIP_HEADER = 31


@cache
def settings(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def weights(name: str) -> dict[str, Any]:
    """As `tools/fit.py` wrote them."""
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


def _unpacked(name: str) -> str:
    return zlib.decompress((_FOLDER / f"{name}.txt.gz").read_bytes(), _GZIP_HEADER).decode()


@cache
def ordinary_words() -> frozenset[str]:
    """Lower-case dictionary words, which tell a name from a word that starts a sentence."""
    return frozenset(_unpacked("ordinary_words").split())


@cache
def word_table(name: str) -> dict[str, str]:
    """A packed table from a word to its space-separated relatives."""
    cells = _unpacked(name).replace("\n", "\t").split("\t")
    return dict(zip(cells[::2], cells[1::2], strict=True))
