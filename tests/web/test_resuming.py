"""A host is killed under its open pages."""

import re
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.browser import PHONE, TV, Tab
from tests.support.saves import VOICEHOST

expect.set_options(timeout=60_000)


@contextmanager
def killed_afterwards(*arguments):
    """Yields the host's link and the phones'."""
    command = [*VOICEHOST, "play", "--text", "--phones", "--no-browser", *arguments]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        try:
            links = (link for line in process.stderr for link in re.findall(r"http://\S+#\S+", line))
            yield next(links), next(links)
        finally:
            process.kill()


def test_the_board_resumes_and_a_phone_has_its_seat_and_its_hand_again(browser, home):
    def hand():
        phone.page.wait_for_timeout(50)
        board = phone.state["view"]["board"]
        return board and board["seats"][0]["hand"]

    with killed_afterwards("last-one", "--players", "Ana", "--cards", "phones", "--port", "0") as links:
        board, phone = Tab(browser, links[0], TV), Tab(browser, links[1], PHONE)
        phone.button("Ana").click()
        while not (phone.seat and hand() and phone.button("Draw").count()):
            phone.page.wait_for_timeout(50)
        before, token = hand(), phone.state["seat"]["token"]
    with killed_afterwards() as again:
        assert again == links
        expect(phone.button("Resume the game")).to_be_visible()
        board.picture("resume-board")
        phone.picture("resume-phone")
        board.button("Resume the game").click()
        expect(phone.button("Draw")).to_be_visible()
        assert (hand(), phone.state["seat"]["token"]) == (before, token)
        assert {file.stat().st_mode & 0o077 for file in home.glob("games.db*")} == {0}


def test_a_waiting_newcomer_outlasts_a_crash_and_a_new_game_has_new_keys(browser):
    game = "last-hand-standing", "--players", "Ana,Ben", "--port", "0"
    with killed_afterwards(*game) as links:
        board, phone = Tab(browser, links[0], TV), Tab(browser, links[1], PHONE)
        expect(board.page.get_by_text("Deadly Number: none yet")).to_be_attached()
        expect(board.button("Undo")).to_be_visible()
        phone.page.get_by_label("Your name").fill("Cleo")
        phone.button("Join").click()
        expect(board.page.get_by_text("Cleo: from the next game")).to_be_visible()
        expect(phone.page.get_by_text("You'll play from the next game. Keep")).to_be_visible()
    with killed_afterwards("--resume"):
        expect(board.page.get_by_text("Back to Last Hand Standing!")).to_be_attached()
        expect(board.page.get_by_text("Cleo: from the next game")).to_be_visible()
        expect(phone.page.get_by_text("You'll play from the next game. Keep")).to_be_visible()
    with killed_afterwards():
        expect(phone.page.get_by_text("Lost the host")).to_be_hidden()
        board.button("New game").click()
        expect(phone.page.get_by_text("A new game has begun, with a new code.")).to_be_visible()
        board.page.get_by_label("Player's name").fill("Dev")
        board.button("Add").click()  # the board that was open is still the host's
        expect(board.button("Remove Dev")).to_be_visible()
        assert board.state["invitation"]["link"] != links[1]
        old_host, old_phone = Tab(browser, links[0], TV), Tab(browser, links[1], PHONE)
        expect(old_host.page.get_by_text("To change the set-up")).to_be_visible()
        expect(old_phone.page.get_by_text("isn't the code")).to_be_visible()
