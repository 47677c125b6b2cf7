"""No command loses a user's file, or puts one where others will read it."""

import subprocess
import sys
from pathlib import Path

import pytest

from answer_check_mcp._page.excerpts import excerpts

COMMAND = Path(sys.executable).with_name("answer-check")
SOURCE = "The Pro plan costs $20 a month.\n"
WRONG = "The Pro plan costs $25 a month.\n"
SEATS = "The Pro plan includes 5 seats."
FILES = {"docs/plans.md": SOURCE, "draft.md": WRONG}
CHECK = ("check", "draft.md", "-s", "docs")
WRITERS = [(*CHECK, "--html"), ("demo", "--html"), ("eval", "--smoke", "--save")]


@pytest.mark.parametrize("words", WRITERS)
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("notes.html", b"<!doctype html><p>Mine</p>"),
        ("docs/terms.docx", b"PK\3\4\xff"),
        ("package.json", b'{"format_version": 1}'),
        ("about.md", b'Pages have <meta name="generator" content="answer-check"> in them.'),
    ],
)
def test_another_file_is_never_replaced(cli, words, name, content):
    result = cli(*words, name, files={**FILES, name: content})
    assert (result.code, Path(name).read_bytes()) == (2, content)
    assert "would overwrite" in result.err


def test_the_draft_is_not_replaced_when_it_comes_on_standard_input(cli):
    result = cli("check", "-", "-s", "docs", "--html", "draft.md", files=FILES, stdin=WRONG)
    assert (result.code, Path("draft.md").read_text()) == (2, WRONG)


@pytest.mark.parametrize("words", WRITERS)
def test_an_earlier_output_is_replaced_whole_or_not_at_all(cli, words):
    resource = pytest.importorskip("resource")

    def nearly_full_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    assert cli(*words, "out", files={**FILES, "out": ""}).code != 2
    earlier = Path("out").read_bytes() + b"\n"
    Path("out").write_bytes(earlier)
    Path("out").chmod(0o640)
    command = [sys.executable, "-B", COMMAND, *words, "out"]
    cut_short = subprocess.run(command, capture_output=True, preexec_fn=nearly_full_disk)
    assert (Path("out").read_bytes(), cut_short.returncode) == (earlier, 2)
    assert cli(*words, "out").code != 2
    assert Path("out").read_bytes() == earlier[:-1]
    assert Path("out").stat().st_mode & 0o777 == 0o640
    assert sorted(path.name for path in Path().iterdir()) == ["docs", "draft.md", "out"]


def test_the_page_holds_only_the_passages_around_evidence(cli):
    files = {
        **FILES,
        "docs/plans.md": f"Internal margin: tangerine.\n{SOURCE}Signed, Wilhelmina.\n",
        "docs/logins.txt": "PASSWORD=swordfish\n",
    }
    private = ("tangerine", "Wilhelmina", "swordfish", "logins.txt")
    cli(*CHECK, "--html", "page.html", files=files)
    page = Path("page.html").read_text("utf-8")
    assert SOURCE.strip() in page
    assert not [word for word in private if word in page]
    cli(*CHECK, "--html", "page.html", "--html-full-sources")
    assert all(word in Path("page.html").read_text("utf-8") for word in private)


@pytest.mark.parametrize(
    "name", ["prod.env", "prod.env.local", "tls/Site.PEM", "a.key", "id_rsa", "secrets.yaml"]
)
def test_a_file_of_secrets_is_a_source_only_when_named(cli, name):
    secrets = {f"docs/{name}": "The database password is swordfish, and has 9 letters.\n"}
    draft = "The database password has 9 letters."
    words = ("check", "-", "--json", "--html", "page.html", "-s")
    walked = cli(*words, "docs", files=FILES | secrets, stdin=draft)
    assert "swordfish" not in walked.out + Path("page.html").read_text("utf-8")
    assert f"docs/{name} may hold secrets" in walked.err
    assert "swordfish" in cli(*words, f"docs/{name}", stdin=draft).out


def test_a_link_to_secrets_is_left_out_and_a_page_about_them_is_not(cli):
    about = dict.fromkeys(("docs/prod.env.md", "docs/env.txt", "docs/api.key.html"), SEATS)
    cli("explain", files={**FILES, **about, "docs/.env": "PASSWORD=swordfish\n"})
    Path("docs/settings.txt").symlink_to(".env")
    result = cli(*CHECK)
    assert "docs/settings.txt may hold secrets" in result.err
    assert "Left out of the sources: 1 file." in result.out


def test_an_excerpt_of_a_long_line_ends_between_words():
    text = "1234567 " * 100
    [(start, end)] = excerpts(text, [(400, 407), (416, 423)])
    assert set(text[start:end].split()) == {"1234567"}
    assert 200 < start < 400 < 423 < end < 600


def test_a_folder_walk_follows_no_link_out_of_the_folder(cli):
    cli(
        "explain",
        files={**FILES, "private/old.md": f"{WRONG}Or it did.", "docs/.kept/seats.md": SEATS},
    )
    Path("docs/file.md").symlink_to("../private/old.md")
    Path("docs/folder").symlink_to("../private")
    Path("docs/inside.md").symlink_to(".kept/seats.md")
    Path("shortcut").symlink_to("docs")
    result = cli("check", "draft.md", "-s", "shortcut")
    assert result.code == 1
    assert result.err.count("is a link out of shortcut") == 2
    assert "Left out of the sources: 2 files." in result.out
    assert "1 supported" in cli("check", "-", "-s", "shortcut", stdin=f"{SEATS} Enjoy.").out


def test_the_summary_counts_the_files_left_out(cli):
    result = cli(*CHECK, files={**FILES, "docs/chart.png": b"\x89PNG\r\n\x1a\n" + bytes(100)})
    assert result.out.endswith("Left out of the sources: 1 file.\n")


def test_the_draft_does_not_vouch_for_itself(cli):
    cli(*CHECK, "--html", "page.html", files=FILES)
    Path("same.md").hardlink_to("draft.md")
    result = cli("check", "draft.md", "-s", "./draft.md", "same.md", "page.html", "docs/plans.md")
    assert result.code == 1
    assert result.err.count("is the answer itself") == 2
    assert "page.html is a review page" in result.err


def test_nor_when_it_is_redirected_to_standard_input(cli):
    cli("explain", files=FILES)
    with Path("draft.md").open() as draft:
        words = [COMMAND, "check", "-", "-s", "draft.md", "docs"]
        result = subprocess.run(words, stdin=draft, capture_output=True, text=True)
    assert result.returncode == 1
    assert "draft.md is the answer itself" in result.stderr


@pytest.mark.parametrize("answer", ["-", "draft.md"])
def test_nor_does_a_copy_of_it(cli, answer):
    files = {**FILES, "docs/saved.md": WRONG.replace("\n", "\r\n\r\n")}
    result = cli("check", answer, "-s", "draft.md", "docs", files=files, stdin=WRONG.strip())
    assert result.code == 1
    assert "docs/saved.md is a copy of the answer" in result.err
    assert "Left out of the sources: 2 files." in result.out


def test_a_piped_draft_that_is_its_only_source_gets_no_verdict(cli):
    result = cli("check", "-", "-s", "draft.md", files=FILES, stdin=WRONG)
    assert (result.code, result.out) == (2, "")
    assert "draft.md is a copy of the answer" in result.err


def test_a_named_draft_may_quote_its_one_source_whole(cli):
    assert cli(*CHECK, files={**FILES, "draft.md": SOURCE}).code == 0
