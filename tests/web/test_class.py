"""A class's phones behind one address, and its lobby and board in Chromium."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.support.classes import PUPILS, point_for
from tests.support.evening import Evening
from tests.support.sockets import Caller
from tests.web.test_guards import close_code, local, order, phone
from voicehost.app.games import PAGES
from voicehost.host.messages import Setup
from voicehost.web import pages
from voicehost.web.visit import WRONG_CODE

_LEAST_HEIGHT = """(selector) => Math.min(...[...document.querySelectorAll(selector)].map(
    (node) => parseFloat(getComputedStyle(node).fontSize) / innerHeight))"""


@pytest.fixture
def room(living_room):
    return living_room(Evening(players=(), lobby=True))


@pytest.mark.slow
def test_forty_phones_join_at_once_from_one_address(room):
    """As browsers do: each holds six connections, loads every file, and first tries last lesson's code."""
    address, paths = local(room), [path for path in pages.files(PAGES) if not path.endswith(".html")]

    def load(connections):
        for at, path in enumerate(["/join", *paths]):
            connections[at % 6].request("GET", path)
            assert (response := connections[at % 6].getresponse()).status == 200 and response.read()
        assert close_code(Caller(address, page="phone", code="LASTLESSON")) == WRONG_CODE
        return Caller(address, page="phone", code=room.screen.keys.code)

    with ExitStack() as stack, ThreadPoolExecutor(len(PUPILS)) as pool:
        browsers = [[stack.enter_context(closing(HTTPConnection(address))) for _ in range(6)] for _ in PUPILS]
        phones = list(pool.map(load, browsers))
    for name, each in zip(PUPILS, phones, strict=True):
        each.send(do="sit", name=name)
    room.until(lambda: all(each.read().get("seat") for each in phones) and len(room.host.party.phones) == 40)
    assert "full: 40" in phone(room, "Zed").state["problem"]
    assert not any(name in line for line in room.evening.lines for name in room.host.party.names[8:])


def test_a_pasted_list_adds_each_name_once_and_a_bad_one_adds_nobody(room):
    for _ in range(2):
        assert order(room, "names", {"text": "\n".join([*PUPILS[:23], "Sam"])}).status == 200
    for text, problem in (("Zed\nPause", "one of my commands"), ("Zed\n" * 17, "makes 41"), ("1\n2", "no names")):
        assert problem in order(room, "names", {"text": text}).text
    assert room.host.party.names == (*PUPILS[:23], "Sam 2")
    assert order(room, "clear", {}).status == 200 and room.host.party.names == ()


def test_phones_share_the_seat_of_a_team_without_names(room):
    room.evening.send(Setup(choices=(("teams", "3"),), start=True))
    room.turn()
    first, second = phone(room, "Owls"), phone(room, "Owls")
    first.send(do="leave")
    room.until(lambda: first.read()["seat"] is None)
    room.evening.round("Carl")
    room.until(lambda: second.read()["view"]["moment"] == "who")
    second.send(do="tap", control=str(room.evening.button("That was me", "Owls").id))
    room.until(lambda: room.evening.positions == {"Foxes": 0, "Owls": 1, "Bears": 0})


def test_a_class_goes_from_a_pasted_list_to_a_win_in_large_type(browser, living_room, as_played):
    room = living_room(evening := as_played("--teams", "8", "--track", "1"), browser)
    board = room.board(as_host=True, size=(1280, 720))

    def check(name, selector, share_of_height):
        room.catch_up()
        assert board.faults() == [] and share_of_height <= board.page.evaluate(_LEAST_HEIGHT, selector) < 1
        board.picture(f"class-{name}")

    room.press(board, "Paste a class list…")
    register, box = "\n".join(f"{n}. {name}" for n, name in enumerate(PUPILS, 1)), board.page.locator(".names textarea")
    box.fill(too_long := f"{register}\n41. Zed")
    room.press(board, "Add players")
    room.sees(board, "That makes 41 players")
    assert box.input_value() == too_long
    box.fill(register)
    room.press(board, "Add players")
    room.until(lambda: not box.is_visible())
    check("lobby", ".sheets bdi", 0.015)
    room.press(board, "Start")
    room.sees(board, "Get ready")
    check("teams", ".sheets bdi", 0.035)
    assert board.page.locator(".sheets > li").last.locator("bdi").all_text_contents() == list(PUPILS[7::8])
    evening.until("round")
    check("round", ".who bdi, .score, .subject h2", 0.04)
    point_for(evening, "Zebras")
    evening.until("over")
    check("win", ".champions .members", 0.025)
    assert "Zebras win!" in board.text
