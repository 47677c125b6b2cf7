"""The review page and the review queue in a real Chromium."""

import json
import os
import shutil

import pytest

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
WRONG = "The Pro plan costs $25 a month."
MARKUP = '</div></script><img src="x"><script>document.title="ran"</script> &amp; 😀'


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Install Chromium, or set CHROMIUM to its path."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens the page that a command wrote. It must load nothing and log no error."""
    contexts, problems = [], []

    def open_page(**device):
        url = (tmp_path / "review.html").as_uri()
        contexts.append(browser.new_context(offline=True, **device))
        page = contexts[-1].new_page()
        page.on("request", lambda request: request.url == url or problems.append(request.url))
        page.on("console", problems.append)
        page.on("pageerror", problems.append)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def review(open_page, command, example, tmp_path):
    def write(draft=example.draft, source=example.source, name="plans.md", **device):
        (tmp_path / name).write_text(source, encoding="utf-8")
        options = ("--html", "review.html", "--html-full-sources")
        command("check", "-", "--source", name, *options, stdin=draft)
        return open_page(**device)

    return write


@pytest.fixture
def queue(open_page, command, example):
    def write(*rows, **device):
        sources = [{"text": example.source, "title": "plans.md"}]
        lines = "\n".join(json.dumps({"sources": sources} | row) for row in rows)
        command("batch", "-", "--html", "review.html", stdin=lines)
        return open_page(**device)

    return write


def note(page):
    return page.locator(".note:visible").inner_text()


def test_choosing_a_sentence_shows_its_finding_fix_and_evidence(review):
    page = review()
    assert "Change $25" in note(page)
    assert "plans.md:1" in note(page)
    assert "$20" in "".join(page.locator("#sources .conflict").all_inner_texts())
    page.locator(".sentence").nth(1).click()
    assert "Supported" in note(page)
    assert "5 seats" in "".join(page.locator("#sources .evidence").all_inner_texts())
    assert page.locator("#sources .conflict").count() == 0


def test_the_keyboard_reaches_every_sentence(review, example):
    page = review()
    shown = []
    for key in ("Tab", "ArrowDown", "Tab", "End"):
        page.keyboard.press(key)
        shown.append(note(page).split()[1].lower())
    assert shown == example.verdicts
    assert "to must" in note(page)


def test_verdicts_differ_by_more_than_colour(review, example):
    page = review(forced_colors="active")
    looks = page.locator(".sentence").evaluate_all(
        "all => all.map(s => [s.firstChild.textContent, getComputedStyle(s).textDecorationStyle])"
    )
    assert len({symbol for symbol, _ in looks}) == len({stroke for _, stroke in looks}) == 3
    assert page.get_by_role("link", name="unchecked: Support is friendly.").count() == 1


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_is_legible_in_both_schemes(review, scheme):
    def luminance(colour):
        red, green, blue = (int(part) / 255 for part in colour[4:-1].split(","))
        return 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2 + 0.05

    pairs = review(color_scheme=scheme).evaluate(
        """[...document.querySelectorAll(".sentence, .badge, .sentence mark, .conflict")].map(e => [
            getComputedStyle(e).color,
            getComputedStyle(e.closest(".sentence, .conflict, section, body")).backgroundColor])"""
    )
    assert len(pairs) > 8
    for ink, paper in pairs:
        ratio = luminance(ink) / luminance(paper)
        assert (ratio if scheme == "dark" else 1 / ratio) >= 4.5


def test_a_phone_shows_the_note_without_scrolling(review, example):
    page = review(source=example.source + "x" * 500 + "\nMore.\n" * 100, **PHONE)
    page.locator(".sentence").nth(3).tap()
    box = page.locator("#notes").bounding_box()
    assert "to must" in note(page)
    assert 0 < box["y"] < box["y"] + box["height"] <= 641
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_users_text_stays_text(review, example):
    source = f"😀 A note. {example.source}\n`{MARKUP}`"
    links = '![a](b.png) [c](javascript:d "e") <https://f.example> {{ 7 * 7 }}'
    page = review(f"{example.draft}\n{MARKUP}\n\n{links}", source, name="<i>&.md")
    assert page.locator("a:not([href^='#note-'])").count() == 0
    assert "{{ 7 * 7 }}" in page.locator("#answer").inner_text()
    assert page.locator("img, i").count() == 0
    assert page.locator("script").count() == 1
    assert page.locator("#sources .text").text_content() == source
    assert "$20" in "".join(page.locator("#sources .conflict").all_inner_texts())


def test_every_note_shows_without_scripts(review):
    assert review(java_script_enabled=False).locator("#notes article:visible").count() == 4


def test_markdown_shows_as_formatted_text_and_tables(review):
    draft = "## Plans\n\nThe **Pro** plan costs **$25** a month.\n\n- It includes `5` seats.\n\n"
    page = review(
        draft + f"| Plan | Seats | Notes |\n|--|--:|--|\n| Pro | 5 | {'x' * 99} |", **PHONE
    )
    answer = page.locator("#answer > .formatted")
    assert not set("*|#`") & set(answer.inner_text())
    assert answer.locator("h3, li, th, td").count() == 8
    assert answer.locator(".claim").first.inner_text() == "$25"
    assert (
        answer.get_by_text("Pro", exact=True).first.evaluate("e => getComputedStyle(e).fontWeight")
        == "700"
    )
    answer.locator("td .piece").nth(1).tap()
    assert "<stdin>:9" in note(page)
    assert answer.locator("td [aria-current]").count() == 3
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_row_of_the_queue_opens_to_its_sentences_and_evidence(queue):
    page = queue(
        {"id": "one", "answer": f"It includes 5 seats. {WRONG}"},
        {"id": "right", "answer": "It includes 5 seats."},
        {"id": "two", "answer": f"{WRONG}\n\n{WRONG}"},
    )
    assert page.locator(".row b").all_inner_texts() == ["Line 3 (id two)", "Line 1 (id one)"]
    assert page.locator("#rules td").all_inner_texts() == ["wrong_value", "2", "3"]
    assert page.locator(".note:visible").count() == 0
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert "The Pro plan costs $20 a month" in note(page)
    assert "[1] plans.md" in note(page)
    page.keyboard.press("Tab")
    assert "Supported" in note(page)
    page.keyboard.press("ArrowDown")
    assert "Unsupported" in note(page)


def test_the_queue_fits_a_phone_and_users_text_stays_text(queue):
    sources = [{"text": f"The Pro plan {MARKUP} costs $20 a month.", "title": MARKUP}]
    row = {"id": MARKUP + "x" * 99, "question": MARKUP, "sources": sources}
    answer = f"{WRONG} {MARKUP}" + "\n\nMore." * 40
    page = queue(row | {"answer": answer}, {"answer": None, "id": MARKUP}, **PHONE)
    page.locator(".row summary").tap()
    page.locator(".sentence").first.tap()
    assert MARKUP in page.locator(".question").inner_text()
    assert MARKUP in page.locator("#bad").inner_text()
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    box = page.locator(".notes").bounding_box()
    assert 0 < box["y"] < box["y"] + box["height"] <= 641
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_queue_opens_without_scripts(queue):
    page = queue({"answer": f"It includes 5 seats. {WRONG}"}, java_script_enabled=False)
    page.locator(".row summary").click()
    assert page.locator(".note:visible").count() == 2
