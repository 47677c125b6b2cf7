"""The rules: the codes that findings carry, with what each means. `rules.toml` holds their text."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import Literal, NamedTuple

from .._data import settings


class Example(NamedTuple):
    sources: list[str]
    wrong: str
    right: str
    fix: str | None = None
    sure: bool = False
    """Whether `corrected_answer` applies the fix."""

    def shown(self) -> str:
        rows = [("source", source) for source in self.sources]
        rows += [("wrong", self.wrong), ("right", self.right)]
        if self.fix:
            rows.append(("fix", f"{self.fix} ({'sure' if self.sure else 'suggested'})"))
        lines = (f"{name + ':':<8}{text}".replace("\n", "\n" + " " * 8) for name, text in rows)
        return "\n".join(line.rstrip() for line in "\n".join(lines).splitlines())


@dataclass(frozen=True, slots=True)
class Rule:
    code: str
    kind: Literal["conflict", "absent", "invented", "risk"]
    """A "conflict" has a source against it. "invented" is an absent citation."""
    error_type: str
    summary: str
    text: str
    examples: tuple[Example, ...]

    def explain(self) -> str:
        """The rule's page, in Markdown."""
        examples = [f"```text\n{example.shown()}\n```" for example in self.examples]
        return "\n\n".join([f"## `{self.code}`", self.summary, self.text.strip(), *examples]) + "\n"


@cache
def rules() -> Mapping[str, Rule]:
    found = {}
    for code, entry in settings("rules").items():
        examples = tuple(Example(**each) for each in entry.get("examples", ()))
        found[code] = Rule(code, **entry | {"examples": examples})
    return MappingProxyType(found)
