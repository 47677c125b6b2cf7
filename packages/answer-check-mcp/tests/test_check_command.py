import json

import pytest

from answer_check_core.extend import RULES

SOURCE = "# Plans\n\nThe Pro plan costs $20 a month and includes 5 seats.\n"
RIGHT = "The Pro plan costs $20 a month."
WRONG = "The Pro plan costs $25 a month."
FILES = {"plans.md": SOURCE, "right.md": RIGHT, "wrong.md": f"Hello.\r\n\r\n{WRONG}\r\n"}


def test_a_right_answer_passes(cli):
    assert cli("check", "right.md", "--source", "plans.md", files=FILES).code == 0


def test_diagnostics_give_the_line_in_both_files(cli):
    result = cli("check", "wrong.md", "--source", "plans.md", files=FILES)
    assert result.code == 1
    assert "wrong.md:3" in result.out
    assert "plans.md:3" in result.out


def test_either_side_can_be_standard_input(cli):
    assert cli("check", "-", "-s", "plans.md", files=FILES, stdin=WRONG).code == 1
    assert cli("check", "right.md", "-s", "-", stdin=SOURCE).code == 0


def test_fix_prints_only_the_answer_and_keeps_its_line_ends(cli):
    result = cli("check", "wrong.md", "-s", "plans.md", "--fix", files=FILES)
    assert (result.code, result.out) == (1, f"Hello.\r\n\r\n{RIGHT}\r\n")
    assert "wrong.md:3" in result.err
    assert cli("check", "right.md", "-s", "plans.md", "--fix").out == RIGHT


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("plans.csv", "Plan,Monthly price\nBasic,$10\nPro,$20\n"),
        ("plans.csv", "Plan;Monthly price\r\nBasic;$10,00\r\nPro;$20,00\r\n"),
        ("plans.tsv", "Plan\tMonthly price\nBasic\t$10\nPro\t$20\n"),
        ("plans.json", '[{"plan": "Pro", "monthly_price": "$20"}]'),
        ("plans.html", "<html><body><p>The <b>Pro</b> plan costs &#36;20 a month.</p></body>"),
    ],
)
def test_each_kind_of_file_is_a_source(cli, name, text):
    files = {**FILES, name: text.encode("utf-16")}
    assert cli("check", "right.md", "-s", name, files=files).code == 0
    assert cli("check", "wrong.md", "-s", name).code == 1


def test_the_answer_may_name_a_file(cli):
    answer = "According to `plans_v2.md`, the Pro plan costs $20 a month."
    files = {"plans_v2.md": SOURCE, "other.md": SOURCE}
    assert cli("check", "-", "--strict", "-s", "plans_v2.md", files=files, stdin=answer).code == 0
    assert cli("check", "-", "--strict", "-s", "other.md", stdin=answer).code == 1


def test_a_folder_leaves_out_what_must_not_vouch_for_the_answer(cli):
    files = {
        "docs/deep/plans.md": SOURCE,
        "docs/draft.md": WRONG,
        "docs/.old/plans.md": WRONG,
        "docs/logo.png": b"\x89PNG\r\n\x1a\n",
    }
    first = cli("check", "docs/draft.md", "-s", "docs", "--html", "docs/review.html", files=files)
    assert first.code == 1
    assert "docs/deep/plans.md:3" in first.out
    assert "logo.png is not text but image/png" in first.err
    again = cli("check", "docs/draft.md", "-s", "docs", "--html", "docs/review.html")
    assert (again.code, again.out) == (1, first.out.replace("2 files", "3 files"))


@pytest.mark.parametrize(
    ("answer", "options", "codes"),
    [
        (RIGHT, ["--expected-fact", "5 seats"], (0, 1)),
        (RIGHT, ["--must-abstain"], (0, 1)),
        ("For your whole team that would come to roughly $8,300.", ["--strict"], (0, 1)),
    ],
)
def test_each_option_changes_the_verdict(cli, answer, options, codes):
    words = ("check", "-", "-s", "plans.md")
    without = cli(*words, files=FILES, stdin=answer)
    assert (without.code, cli(*words, *options, stdin=answer).code) == codes


@pytest.mark.parametrize(
    "given", [["--question", "We have 12 people. Which plan?"], ["--allowed-new-number", "12"]]
)
def test_a_given_figure_needs_no_source(cli, given):
    words = ("check", "-", "-s", "plans.md", "--strict", "--disable", "high_risk")
    assert cli(*words, files=FILES, stdin="You have 12 people.").code == 1
    assert cli(*words, *given, stdin="You have 12 people.").code == 0


def test_abstaining_needs_no_source(cli):
    assert cli("check", "-", "--must-abstain", stdin="I don't know.").code == 0


def test_a_rule_can_be_explained_and_turned_off(cli):
    words = ("check", "wrong.md", "-s", "plans.md", "--json")
    [code] = json.loads(cli(*words, files=FILES).out)["sentences"][-1]["reasons"]
    assert cli("explain", code).out.strip() == RULES[code].explain().strip()
    assert code not in json.loads(cli(*words, "--disable", code).out)["sentences"][-1]["reasons"]
    assert f"did you mean {code}" in cli("explain", code + "x").err


def test_explain_lists_every_rule(cli):
    assert [line.split()[0] for line in cli("explain").out.splitlines()] == sorted(RULES)


def test_a_limit_names_the_flag_that_raises_it(cli, monkeypatch):
    monkeypatch.setenv("ANSWER_CHECK_MAX_SOURCE_CHARS", "10")
    refused = cli("check", "right.md", "-s", "plans.md", files=FILES)
    assert refused.code == 2
    assert "--max-source-chars" in refused.err
    assert cli("check", "right.md", "-s", "plans.md", "--max-source-chars", "1,000").code == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("right.md", "--source FILE"),
        ("absent.md -s plans.md", "Cannot read absent.md"),
        ("right.md -s absent.md", "Cannot read absent.md"),
        (". -s plans.md", "Cannot read ."),
        ("right.md -s empty.txt", "None of the sources holds any text"),
        ("right.md -s plans.md book.xlsx", "book.xlsx is a damaged Office file"),
        ("- -s -", "read once"),
        ("right.md -s plans.md --fix --json", "not both"),
        ("right.md -s plans.md --html plans.md", "would overwrite"),
        ("right.md -s plans.md --html no/folder.html", "does not exist"),
        ("right.md -s plans.md --disable nonsense", "no rule 'nonsense'"),
        ("right.md -s plans.md --max-sources 0", "above 0"),
    ],
)
def test_bad_use_exits_2_with_the_cause(cli, words, cause):
    result = cli("check", *words.split(), files={**FILES, "empty.txt": "", "book.xlsx": b"PK\3\4"})
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_control_characters_never_reach_the_terminal(cli, options):
    answer = "The Pro plan \x1b[2J\x9b costs $25 a month."
    result = cli("check", "-", "-s", "a\x1b.md", *options, files={"a\x1b.md": SOURCE}, stdin=answer)
    assert "$25" in result.out
    assert not {"\x1b", "\x9b"} & set(result.out + result.err)


@pytest.mark.parametrize("name", ["demo", "check", "batch", "explain", "hook", "eval", "uk"])
def test_every_command_has_help(cli, name):
    result = cli(name, "--help")
    assert result.code == 0
    assert result.out.startswith(f"usage: answer-check {name}")


def test_a_message_that_only_quotes_a_limit_names_no_flag(cli):
    result = cli("check", "the limit sources is 5.md", "-s", "plans.md", files=FILES)
    assert "Cannot read" in result.err
    assert "--max-sources" not in result.err


def test_an_unproven_claim_is_shown_and_passes(cli, unproven_75):
    result = cli("check", "-", "-s", "plans.md", files=FILES, stdin="Hi.\nOf 175.75, 75 remain.")
    assert result.code == 0
    assert result.out.startswith("<stdin>:2:12: unproven ")
    assert "\n  | Of 175.75, 75 remain.\n  |            ^^\n" in result.out
    assert result.out.endswith("; 1 unproven claim to reread.\n")
    batch = cli("batch", "-", stdin=json.dumps({"answer": "75 remain.", "sources": SOURCE}))
    assert batch.out == "<stdin>:1: unproven 75\n  | 75 remain.\n"
    assert "; 1 unproven claim." in batch.err
