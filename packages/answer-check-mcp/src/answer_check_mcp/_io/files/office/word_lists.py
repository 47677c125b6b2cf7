"""The bullets and numbers that Word draws before paragraphs, such as a contract's "4.2"."""

from __future__ import annotations

import re
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def setting(element: Any, path: str) -> str | None:
    """The value at a path such as "pPr/pStyle". A switch that is merely present has ""."""
    found = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else str(found.get(f"{W}val", ""))


class Lists:
    def __init__(self, numbering: Any) -> None:
        self._lists = _by(numbering, "num", "numId")
        self._shapes = _by(numbering, "abstractNum", "abstractNumId")
        # Lists of one shape share their count, until one of them restarts it.
        self._counts: dict[str | None, dict[int, int]] = {}
        self._begun: set[tuple[str | None, int]] = set()

    def next_label(self, key: str | None, depth: int) -> str:
        if key not in self._lists:
            return ""
        shape = setting(self._lists[key], "abstractNumId")
        levels = _by(self._shapes.get(shape), "lvl", "ilvl")
        overrides = _by(self._lists[key], "lvlOverride", "ilvl")
        for override in overrides.values():
            levels |= _by(override, "lvl", "ilvl")
        level = levels.get(str(depth))
        if setting(level, "numFmt") == "bullet":
            return "-"
        counts = {d: count for d, count in self._counts.get(shape, {}).items() if d <= depth}
        restart = setting(overrides.get(str(depth)), "startOverride")
        if restart and (key, depth) not in self._begun:
            counts[depth] = int(restart)
        else:
            counts[depth] = counts.get(depth, int(setting(level, "start") or 1) - 1) + 1
        self._begun.add((key, depth))
        self._counts[shape] = counts

        def written(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            count = counts.get(at, int(setting(levels.get(str(at)), "start") or 1))
            is_legal = setting(level, "isLgl") is not None
            return _number(count, "" if is_legal else setting(levels.get(str(at)), "numFmt") or "")

        return re.sub(r"%(\d)", written, setting(level, "lvlText") or "")


def _by(parent: Any, tag: str, key: str) -> dict[str | None, Any]:
    return {} if parent is None else {each.get(W + key): each for each in parent.findall(W + tag)}


def _number(count: int, style: str) -> str:
    if style.endswith("Letter") and 0 < count < 260:
        text = chr(ord("a") + (count - 1) % 26) * ((count + 25) // 26)
    elif style.endswith("Roman") and 0 < count < 100:
        text = _UNITS[count // 10].translate(str.maketrans("ivx", "xlc")) + _UNITS[count % 10]
    else:
        text = {"none": "", "decimalZero": f"{count:02}"}.get(style, str(count))
    return text.upper() if style.startswith("upper") else text
