"""Writes docs/rules.md from the rules' own descriptions and examples."""

from pathlib import Path

from answer_check_core.extend import RULES

PAGE = Path(__file__).parents[3] / "docs/rules.md"
COMMAND = "uv run python packages/answer-check-core/tools/write_rules_page.py"
OPENING = f"""\
<!-- Generated from the rules. To update it: {COMMAND} -->

# Rules

Each finding names a rule by its code. `answer-check explain CODE` prints that rule's section of
this page. Turn rules off with `--disable CODE,...`, or `disable=[...]` in Python and the MCP tool.

| Kind | Meaning | A [judge](judges.md#judge-mode) may overrule it |
|---|---|---|
| `conflict` | A source says otherwise. | No |
| `absent` | The claim is merely not in the sources. | Yes |
| `invented` | A citation or marker points at something that is not there. | No |
| `risk` | A guess, in strict mode only. | Yes |

A rule only proposes a finding: [weights](architecture.md#how-a-sentence-gets-its-verdict) decide
whether it stands. So a rule catches the plain cases of its kind, and leaves doubtful ones
`unchecked`. A sure fix is applied in `corrected_answer`; a suggested one is only offered.

| Code | Kind | Catches |
|---|---|---|
"""


def page():
    rows = "".join(
        f"| [`{code}`](#{code}) | {rule.kind} | {rule.summary} |\n" for code, rule in RULES.items()
    )
    text = "\n".join([OPENING + rows, *(rule.explain() for rule in RULES.values())])
    return "".join(f"{line.rstrip()}\n" for line in text.splitlines())


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
