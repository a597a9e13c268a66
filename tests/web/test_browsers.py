"""The pages in browsers that are older or stricter than the one that runs the tests."""

import re
from pathlib import Path

import pytest

import voicehost
from tests.support.evening import Evening

# What Chromium 84 (a TV of 2022) or Safari 15.0 lacks, and would break a page or its layout.
TOO_NEW = {
    ".js": r"\.at\(|\.findLast|\.toSorted|\.replaceAll|\.replaceChildren|structuredClone|Object\.(hasOwn|groupBy)"
    r"|\(\?<[=!]|(\|\||&&|\?\?)=|requestSubmit|^await ",
    ".css": r"^\s*(inset|translate|rotate|scale|(margin|padding)-(block|inline)|container(-type)?):|:has\(|:where\("
    r"|@(layer|container)|color-mix|oklch|subgrid|\dcq[wh]|^\s*&",
}


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_the_pages_use_nothing_known_to_be_too_new(suffix):
    files = list(Path(voicehost.__file__).parent.rglob(f"*{suffix}"))
    found = {str(each): re.search(TOO_NEW[suffix], each.read_text("utf-8"), re.MULTILINE) for each in files}
    assert len(files) > 10 and {name: match[0] for name, match in found.items() if match} == {}


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.mark.parametrize(("path", "cure"), [("", "HDMI cable"), ("join", "Update this phone")])
def test_an_old_browser_is_told_what_to_do(page, living_room, path, cure):
    page.add_init_script("delete window.WeakRef")
    page.goto(living_room(Evening()).screen.server.board_link + path)
    assert "too old" in page.inner_text("body") and cure in page.inner_text("body")
    assert page.locator("#page").is_hidden()


def test_a_script_that_cannot_be_read_leaves_no_blank_page(page, living_room):
    page.route("**/dom.js", lambda route: route.fulfill(body="a ?! b", content_type="text/javascript"))
    page.goto(living_room(Evening()).screen.server.board_link)
    assert "did not start" in page.inner_text("body")


def test_the_board_asks_for_the_screen_to_stay_on_whenever_it_comes_into_view(page, living_room):
    page.add_init_script("""const request = WakeLock.prototype.request; window.asked = [];
        WakeLock.prototype.request = function (kind) { asked.push(kind); return request.call(this, kind) }""")
    page.goto(living_room(Evening()).screen.server.board_link)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("asked") == ["screen"] * 2
    assert page.locator("#cannot-run").count() == 0
