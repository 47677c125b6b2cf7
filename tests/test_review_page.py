"""The review page in a real Chromium."""

import os
import shutil

import pytest

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Install Chromium, or set CHROMIUM to its path."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def review(browser, command, example, tmp_path):
    """Opens the page that the command writes. It must load nothing and log no error."""
    contexts, problems = [], []

    def open_page(draft=example.draft, source=example.source, name="plans.md", **device):
        (tmp_path / name).write_text(source, encoding="utf-8")
        command(
            "check",
            "-",
            "--source",
            name,
            "--html",
            "review.html",
            "--html-full-sources",
            stdin=draft,
        )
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


def note(page):
    return page.locator("#notes article:visible").inner_text()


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
    phone = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
    page = review(source=example.source + "x" * 500 + "\nMore.\n" * 100, **phone)
    page.locator(".sentence").nth(3).tap()
    box = page.locator("#notes").bounding_box()
    assert "to must" in note(page)
    assert 0 < box["y"] < box["y"] + box["height"] <= 641
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_users_text_stays_text(review, example):
    markup = '</div></script><img src="x"><script>document.title="ran"</script> &amp; 😀'
    source = f"😀 A note. {example.source}\n`{markup}`"
    page = review(f"{example.draft}\n{markup}", source, name="<i>&.md")
    assert page.locator("img, i").count() == 0
    assert page.locator("script").count() == 1
    assert page.locator("#sources .text").text_content() == source
    assert "$20" in "".join(page.locator("#sources .conflict").all_inner_texts())


def test_every_note_shows_without_scripts(review):
    assert review(java_script_enabled=False).locator("#notes article:visible").count() == 4
