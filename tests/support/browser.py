"""Real pages in the system's Chromium, served by the real screen, around an evening that the test drives."""

import argparse
import json
import os
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from voicehost.app.screen import Screen
from voicehost.host.messages import Tap
from voicehost.web.hub import plain

TV, PHONE = (1600, 900), (390, 760)
_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_SPILLING = """() => {
    const boxes = document.querySelectorAll(".fit:not(bdi), .paper, .seat, .felt, .panel:not(dialog), .board main");
    const spills = (box) => box.scrollWidth > box.clientWidth + 25 || box.scrollHeight > box.clientHeight + 25;
    const tooWide = document.documentElement.scrollWidth > innerWidth;
    return [...[...boxes].filter(spills).map((box) => `${box.className} spills`), ...(tooWide ? ["too wide"] : [])];
}"""


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        raise RuntimeError("These tests need Chromium or Chrome on PATH. `scripts/setup --dev` installs it on Debian.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


class Tab:
    """A page with storage of its own, as on another device. It keeps every message that it is sent, and any error."""

    def __init__(self, browser, url, size, motion="reduce"):
        viewport = dict(zip(("width", "height"), size, strict=True))
        sharpness = 1 if os.environ.get("SCREENSHOTS") else 0.5  # the same layout, for a quarter of the painting
        self.context = browser.new_context(
            viewport=viewport, reduced_motion=motion, has_touch=size[0] < 500, device_scale_factor=sharpness
        )
        self.page = self.context.new_page()
        self.received, self.errors, self.state = [], [], {}
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._receive))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._log)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(url)

    def _receive(self, text):
        self.received.append(text)
        self.state |= json.loads(text)

    def _log(self, message):
        if "Content Security Policy" in message.text or "Trusted" in message.text or "404" in message.text:
            self.errors.append(message.text)

    @property
    def seat(self):
        return (self.state.get("seat") or {}).get("name")

    @property
    def text(self):
        return " ".join(self.page.locator("#page").text_content().split())

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def spills(self):
        return self.page.evaluate(_SPILLING)

    def faults(self):
        """Serious findings of axe-core, whatever spills out of its box, and errors."""
        found = Axe().run(self.page).response["violations"]
        serious = [(f["id"], n["html"]) for f in found if f["impact"] in ("serious", "critical") for n in f["nodes"]]
        return [*serious, *self.spills(), *self.errors]

    def picture(self, name):
        """Keeps a screenshot, if SCREENSHOTS names a folder."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"))


def as_sent(view):
    return json.loads(json.dumps(view, default=plain))


def screen_for(host, keys=None, **flags):
    options = {"screen": True, "phones": True, "port": None if keys else 0, "address": "127.0.0.1", "no_browser": True}
    return Screen(host, argparse.Namespace(**options | flags), print, keys)


class LivingRoom:
    """The game's clock stands still while a test waits for a page, so a slow browser changes nothing."""

    def __init__(self, evening, browser=None, **flags):
        self.evening, self.host, self._browser = evening, evening.host, browser
        self.screen = screen_for(self.host, **flags)
        self.tabs, self.taps = [], []
        self.turn()

    def turn(self):
        for event in self.screen.events():
            self.taps += [event] * isinstance(event, Tap)
            self.evening.send(event)

    def until(self, condition, what=""):
        deadline = time.monotonic() + 60
        while True:
            self.turn()
            if result := condition():
                return result
            assert time.monotonic() < deadline, (what, self.host.view(), [tab.errors for tab in self.tabs])
            # Playwright delivers a page's events only while it is being called.
            self.tabs[0].page.wait_for_timeout(15) if self.tabs else time.sleep(0.005)

    def listen(self, until):
        """Lets time pass in the simulated room."""
        self.evening.run(90, until=lambda: self.turn() or until())
        assert until(), (self.evening.lines[-8:], self.evening.heard[-5:])

    def catch_up(self):
        """Waits until every page has been sent the present."""
        for tab in self.tabs:
            self.until(lambda tab=tab: tab.state["view"] == as_sent(self.host.view(tab.seat)))

    def sees(self, tab, text):
        self.until(lambda: text in tab.text, text)

    def press(self, tab, name):
        self.until(lambda: tab.button(name).count(), name)
        tab.button(name).first.click(timeout=60_000)

    def tap(self, tab, name):
        """Presses a button, and waits for the host to act on it."""
        self.catch_up()
        before = len(self.taps)
        self.press(tab, name)
        self.until(lambda: len(self.taps) > before, name)

    def open(self, url, size, **options):
        self.tabs.append(tab := Tab(self._browser, url, size, **options))
        self.until(lambda: "view" in tab.state)
        return tab

    def board(self, as_host=False, size=TV, **options):
        return self.open(self.screen.server.host_link if as_host else self.screen.server.board_link, size, **options)

    def phone(self, name=None, size=PHONE):
        tab = self.open(self.screen.server.invitation.link, size)
        if name:
            self.press(tab, name)
            self.until(lambda: name in self.host.party.phones and tab.state["seat"])
        return tab

    def close(self):
        for tab in self.tabs:
            tab.context.close()
        self.screen.close()
